/* Builds each function's graph, and checks what holds for any graph, structured or not. */
#include "validate/flow/state.h"
#include "validate/stage_limits.h"

#include "validate/flow/function_graph.def"

void start_flow(Checker *c) {
  c->flow = ARENA_NEW(c->arena, FlowState, 1);
  if (c->flow) c->flow->variables_end = ARENA_NEW(c->arena, uint32_t, c->module->functions.count);
}

const Dominators *plain_dominators(Checker *c) {
  FlowState *flow = c->flow;
  if (!flow->has_plain && !c->arena->failed)
    flow->has_plain = dominators_build(&flow->plain, c->arena, &flow->cfg, BRANCH_PATHS);
  return flow->has_plain ? &flow->plain : NULL;
}

/* The finding is at the function, where SPIRV-Tools puts it. */
static bool check_entry_block(Checker *c) {
  FOR_EACH_EDGE_IN(edge, &c->flow->cfg, ENTRY_NODE) {
    if (!edge->is_branch) continue;
    const Inst function = inst_at(c->module, c->module->functions.items[c->function].span.begin);
    report(c, function, RULE_BRANCH_ENTRY_BLOCK,
           "%I is the first block of %I, so nothing may branch to it, but %I does",
           label_id(c, ENTRY_NODE), function.words[2], label_id(c, edge->from));
    note(c, terminator_inst(c, edge->from), "the branch is");
    return false;
  }
  return true;
}

/* Then each block can be reached by forward branches alone, so its dominators come before it. */
static bool only_loops_branch_upward(const FlowState *flow) {
  for (uint32_t i = 1; i < flow->cfg.edges.count; i++) {
    const CfgEdge *edge = &flow->cfg.edges.items[i];
    if (edge->to < edge->from && !dominates(&flow->structural, edge->to, edge->from)) return false;
  }
  return true;
}

static bool check_block_order(Checker *c) {
  const Dominators *tree =
      SHORT_ROUTE(only_loops_branch_upward(c->flow)) ? NULL : plain_dominators(c);
  bool sound = true;
  for (uint32_t node = ENTRY_NODE; tree && node <= c->flow->cfg.count; node++) {
    const uint32_t dominator = tree->nodes[node].parent;
    if (dominator < node) continue;
    report(c, label_inst(c, dominator), RULE_LAYOUT_BLOCK_ORDER,
           "block %I dominates %I, so it must come before it", label_id(c, dominator),
           label_id(c, node));
    note_definition(c, label_id(c, node));
    sound = false;
  }
  return sound;
}

static bool check_merges_are_distinct(Checker *c) {
  FlowState *flow = c->flow;
  bool sound = true;
  for (uint32_t node = ENTRY_NODE; node <= flow->cfg.count; node++) {
    const uint32_t merge = flow->cfg.nodes[node].merge, rival = flow->notes[merge].merged_by;
    if (!merge) continue;
    flow->notes[merge].merged_by = node;
    if (!rival) continue;
    report(c, label_inst(c, merge), RULE_MERGE_SHARED,
           "%I is the merge block of both %I and %I; each header needs its own", label_id(c, merge),
           label_id(c, rival), label_id(c, node));
    sound = false;
  }
  return sound;
}

static bool reconverges_maximally(const void *checker, const EntryPoint *entry) {
  const Checker *c = checker;
  return find_mode(c->module, entry->function, ExecutionMode_MaximallyReconvergesKHR).at;
}

static bool is_declared_join(const Cfg *cfg, uint32_t node) {
  FOR_EACH_EDGE_IN(edge, cfg, node)
    if (!edge->is_branch || cfg->nodes[edge->from].terminator == OpSwitch) return true;
  return cfg->nodes[node].continue_target;
}

static void check_maximal_reconvergence(Checker *c) {
  const Cfg *cfg = &c->flow->cfg;
  if (!has_extension(c->module, SPV_KHR_maximal_reconvergence) ||
      !find_entry_reaching(c, c->function, reconverges_maximally))
    return;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++) {
    const Inst last = terminator_inst(c, node);
    if (last.opcode == OpBranchConditional && last.words[2] == last.words[3]) {
      report(c, last, RULE_RECONVERGENCE_JOIN,
             "under MaximallyReconvergesKHR the targets of %N must differ, but both are %I",
             last.words[2]);
      note_path_from_entry(c, c->function, reconverges_maximally);
    }
    if (cfg->nodes[node].parent_count > 1 && !is_declared_join(cfg, node)) {
      report(c, label_inst(c, node), RULE_RECONVERGENCE_JOIN,
             "%u blocks branch to %I, so under MaximallyReconvergesKHR it must be a merge block, a "
             "loop header, a continue target or a case",
             cfg->nodes[node].parent_count, label_id(c, node));
      note_path_from_entry(c, c->function, reconverges_maximally);
    }
  }
}

static bool build_graph(Checker *c) {
  FlowState *flow = c->flow;
  const size_t slots = (size_t)flow->cfg.count + 1;
  flow->notes = SCRATCH_RAW(c->arena, &flow->note_memory, BlockNotes, slots);
  if (!flow->notes) return false;
  memset(flow->notes, 0, slots * sizeof(BlockNotes));
  return cfg_build(&flow->cfg, c->arena, c->module, c->function) &&
         dominators_build(&flow->structural, c->arena, &flow->cfg, STRUCTURED_PATHS);
}

static bool may_branch(const Module *module, const Function *function) {
  const uint32_t terminator = module->blocks.items[function->first_block].terminator;
  return function->block_count > 1 ||
         (terminator && opcode_is(inst_at(module, terminator).opcode, CLASS(BRANCH)));
}

/* What breaks a graph is reported by the check of the instruction at fault. */
static NO_INLINE void enter_body(Checker *c, Inst label, const Function *function) {
  FlowState *flow = c->flow;
  flow->variables_end[c->function] = end_of_leading(c, label, OpVariable);
  flow->cfg.base = function->first_block - 1;
  flow->cfg.count = function->block_count;
  flow->has_plain = false;
  flow->has_graph = may_branch(c->module, function) && build_graph(c);
  if (!flow->has_graph || !check_entry_block(c) || !check_merges_are_distinct(c) ||
      !check_block_order(c))
    return;
  if (declares(c, Capability_Shader)) check_structure(c);
  check_maximal_reconvergence(c);
}

void check_label(Checker *c, Inst inst) {
  const Function *function = &c->module->functions.items[c->function];
  if (c->block && c->block == function->first_block) enter_body(c, inst, function);
}
