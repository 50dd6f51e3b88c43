/* A shader that writes FragDepth or FragStencilRefEXT on one path writes it on all that keep the
 * fragment. Any way through the graph is a path here, unless a constant rules it out. */
#include "analysis/cfg.h"
#include "validate/strict/vulkan_builtins.h"

#include "validate/strict/vulkan_depth_writes.def"

/* A function, with all that it calls. Both are offsets, or 0. */
typedef struct {
  uint32_t write;
  uint32_t bare_return; /* one that a path reaches with nothing written and nothing discarded */
} Summary;

typedef struct {
  Checker *c;
  uint32_t builtin;
  Summary *summaries; /* by function index */
  bool *is_queued;    /* by block index */
  Cfg cfg;
  WordList pending;
} Search;

/* What is given the pointer may write through it. */
static bool may_write(const Search *search, Inst inst) {
  Checker *c = search->c;
  if (inst.opcode == OpLoad || base_word(inst.opcode) || only_describes(c, inst)) return false;
  bool writes = false;
  FOR_EACH_ID_WORD(word, c->module, inst)
    writes |= operand_type(c, inst, word)->storage_class == StorageClass_Output &&
              use_through(c, inst.words[word]).builtin == search->builtin;
  return writes;
}

static const Summary *callee_summary(const Search *search, Inst call) {
  return &search->summaries[function_index(search->c->module, call.words[3])];
}

/* Whether every path through a block writes or discards. */
static bool settles(const Search *search, const Block *block) {
  const Span span = {block->label, block->terminator};
  FOR_EACH_INST(inst, search->c->module, span)
    if (inst.opcode == OpDemoteToHelperInvocation || may_write(search, inst) ||
        (inst.opcode == OpFunctionCall && !callee_summary(search, inst)->bare_return))
      return true;
  return false;
}

/* The one target that a branch can take, or 0 if that is open. */
static uint32_t fixed_target(const Search *search, Inst branch) {
  const Module *module = search->c->module;
  uint32_t word = 0;
  uint64_t selector;
  if (branch.opcode == OpBranchConditional) {
    const uint32_t condition = opcode_of(module, branch.words[1]);
    word = condition == OpConstantTrue ? 2 : condition == OpConstantFalse ? 3 : 0;
  } else if (branch.opcode == OpSwitch && switch_stride(module, branch) == 2 &&
             int_constant(&search->c->types, branch.words[1], &selector)) {
    word = 2;
    for (uint32_t literal = 3; literal + 1 < branch.count; literal += 2)
      if (branch.words[literal] == selector) word = literal + 1;
  }
  return word ? cfg_node_of(&search->cfg, module, branch.words[word]) : 0;
}

static void reach(Search *search, uint32_t node) {
  bool *is_queued = &search->is_queued[search->cfg.base + node];
  if (!*is_queued) LIST_ADD(search->c->arena, search->pending, node);
  *is_queued = true;
}

static uint32_t find_bare_return(Search *search, uint32_t function) {
  const Module *module = search->c->module;
  Cfg *cfg = &search->cfg;
  /* Of a function that cannot be followed, assume the best. */
  if (!module->functions.items[function].block_count ||
      !cfg_build(cfg, search->c->arena, module, function))
    return 0;
  search->pending.count = 0;
  reach(search, ENTRY_NODE);
  while (search->pending.count) {
    const uint32_t node = search->pending.items[--search->pending.count];
    const Block *block = cfg_block(cfg, module, node);
    if (settles(search, block)) continue;
    if (opcode_is(cfg->nodes[node].terminator, CLASS(RETURN))) return block->terminator;
    const uint32_t only = fixed_target(search, inst_at(module, block->terminator));
    FOR_EACH_EDGE_OUT(edge, cfg, node)
      if (edge->is_branch && (!only || edge->to == only)) reach(search, edge->to);
  }
  return 0;
}

static uint32_t find_write(const Search *search, uint32_t function) {
  const Module *module = search->c->module;
  FOR_EACH_INST(inst, module, module->functions.items[function].span) {
    if (inst.opcode == OpStore && may_write(search, inst)) return inst.at;
    if (inst.opcode == OpFunctionCall && callee_summary(search, inst)->write)
      return callee_summary(search, inst)->write;
  }
  return 0;
}

static void check_paths(Checker *c, uint32_t builtin, uint32_t vuid) {
  const Module *module = c->module;
  Search search = {.c = c,
                   .builtin = builtin,
                   .summaries = ARENA_NEW(c->arena, Summary, module->functions.count),
                   .is_queued = ARENA_NEW(c->arena, bool, module->blocks.count)};
  if (!search.summaries || !search.is_queued) return;
  for (uint32_t i = 0; i + 1 < module->functions.count; i++) {
    const uint32_t function = c->calls.order[i];
    if (c->calls.stages[function] & STAGE_FRAGMENT)
      search.summaries[function] =
          (Summary){find_write(&search, function), find_bare_return(&search, function)};
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    const Summary summary = search.summaries[entry->function];
    if (entry->model != ExecutionModel_Fragment || !summary.write || !summary.bare_return) continue;
    const Inst write = inst_at(module, summary.write);
    if (base_pointer(c, write.words[1]).count > 4) continue; /* it has an initializer */
    report_vuid(c, write, RULE_FRAGMENT_OUTPUT_SKIPPED, vuid,
                "BuiltIn %E is written here, but another path of \"%s\" leaves it undefined",
                SPVK_KIND_BuiltIn, builtin, entry->name);
    note(c, inst_at(module, summary.bare_return), "that path returns");
  }
}

/* Helper invocations need write nothing, and which paths are theirs alone is not known. */
static bool asks_about_helpers(const Checker *c) {
  const Module *module = c->module;
  for (uint32_t i = 0; i < c->global_uses.count; i++)
    if (is_built_in(c, c->global_uses.items[i].variable, BuiltIn_HelperInvocation)) return true;
  FOR_EACH_INST(inst, module, module->sections[SECTION_FUNCTIONS])
    if (inst.opcode == OpIsHelperInvocationEXT) return true;
  return false;
}

static bool has_builtin(const Module *module, uint32_t builtin) {
  for (uint32_t i = 1; i < module->holders.count; i++)
    if (held_builtin(module, &module->holders.items[i]) == builtin) return true;
  return false;
}

void check_depth_writes(Checker *c) {
  if (!c->vulkan) return;
  const bool has_depth = has_builtin(c->module, BuiltIn_FragDepth);
  const bool has_stencil = has_builtin(c->module, BuiltIn_FragStencilRefEXT);
  if (!(has_depth || has_stencil) || asks_about_helpers(c)) return;
  if (has_depth) check_paths(c, BuiltIn_FragDepth, 8459);
  if (has_stencil) check_paths(c, BuiltIn_FragStencilRefEXT, 6686);
}
