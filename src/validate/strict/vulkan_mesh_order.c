/* A mesh shader sets its counts before it writes outputs. Which branches run is not known here, so
 * a write is at fault only if no path to it passes OpSetMeshOutputsEXT. */
#include "analysis/cfg.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_mesh_order.def"

/* A function, with all that it calls. */
typedef struct {
  bool may_set;
  uint32_t early_write; /* the offset of a write that nothing in it can precede with the counts */
} Summary;

/* Of a block's start. */
enum { UNREACHED, BEFORE_COUNTS, MAYBE_AFTER_COUNTS };

typedef struct {
  Checker *c;
  Summary *summaries; /* by function index */
  uint8_t *states;    /* by block index */
  Cfg cfg;
  WordList pending;
} Search;

/* Up to the first instruction that may set the counts. */
static Summary summarize_block(const Search *search, uint32_t node) {
  const Module *module = search->c->module;
  const Block *block = cfg_block(&search->cfg, module, node);
  const Span span = {block->label, block->terminator};
  Summary summary = {0};
  FOR_EACH_INST(inst, module, span) {
    Summary step = {.may_set = inst.opcode == OpSetMeshOutputsEXT};
    const uint32_t word = written_pointer_word(module, inst);
    if (word && operand_type(search->c, inst, word)->storage_class == StorageClass_Output)
      step.early_write = inst.at;
    if (inst.opcode == OpFunctionCall)
      step = search->summaries[function_index(module, inst.words[3])];
    if (!summary.early_write) summary.early_write = step.early_write;
    summary.may_set = step.may_set;
    if (summary.may_set) break;
  }
  return summary;
}

/* A block's state only rises, so it is queued twice at most. */
static void reach(Search *search, uint32_t node, uint8_t state) {
  uint8_t *known = &search->states[search->cfg.base + node];
  if (*known >= state) return;
  *known = state;
  LIST_ADD(search->c->arena, search->pending, node);
}

static Summary summarize_function(Search *search, uint32_t function) {
  Cfg *cfg = &search->cfg;
  /* Of a function that cannot be followed, assume the best. */
  if (!search->c->module->functions.items[function].block_count ||
      !cfg_build(cfg, search->c->arena, search->c->module, function))
    return (Summary){.may_set = true};
  Summary summary = {0};
  reach(search, ENTRY_NODE, BEFORE_COUNTS);
  while (search->pending.count) {
    const uint32_t node = search->pending.items[--search->pending.count];
    const bool is_after = search->states[cfg->base + node] == MAYBE_AFTER_COUNTS ||
                          summarize_block(search, node).may_set;
    summary.may_set |= is_after;
    FOR_EACH_EDGE_OUT(edge, cfg, node)
      if (edge->is_branch) reach(search, edge->to, is_after ? MAYBE_AFTER_COUNTS : BEFORE_COUNTS);
  }
  for (uint32_t node = ENTRY_NODE; node <= cfg->count && !summary.early_write; node++)
    if (search->states[cfg->base + node] == BEFORE_COUNTS)
      summary.early_write = summarize_block(search, node).early_write;
  return summary;
}

void check_mesh_output_order(Checker *c) {
  const Module *module = c->module;
  if (!c->vulkan || !declares(c, Capability_MeshShadingEXT)) return;
  Search search = {.c = c,
                   .summaries = ARENA_NEW(c->arena, Summary, module->functions.count),
                   .states = ARENA_NEW(c->arena, uint8_t, module->blocks.count)};
  if (!search.summaries || !search.states) return;
  for (uint32_t i = 0; i + 1 < module->functions.count; i++) {
    const uint32_t function = c->calls.order[i];
    if (c->calls.stages[function] & STAGE_MESH_EXT)
      search.summaries[function] = summarize_function(&search, function);
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    const uint32_t at = search.summaries[entry->function].early_write;
    if (entry->model != ExecutionModel_MeshEXT || !at) continue;
    report(c, inst_at(module, at), RULE_MESH_OUTPUT_ORDER,
           "%N writes an output, but no OpSetMeshOutputsEXT can have run before it");
    note_entry_point(c, entry);
  }
}
