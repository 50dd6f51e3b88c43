/* Structured control flow. Each step reports all that it finds, and those that lean on it are then
 * left out.
 *
 * Once headers dominate what they declare, the constructs nest, and every rule about entering and
 * leaving them is settled edge by edge from the innermost constructs of the two ends. */
#include "validate/flow/bypasses.h"
#include "validate/flow/stray_branches.h"

/* A branch that gets past several headers has one finding, as any instruction does. */
static COLD bool report_undominated(Checker *c, uint32_t header, uint32_t node, const char *role) {
  const CfgEdge *entry =
      is_reached(&c->flow->structural, header) ? find_side_entry(c, header, node) : NULL;
  if (!entry)
    report(c, label_inst(c, node), RULE_CONSTRUCT_DOMINANCE,
           "%I is %s of %I, so every structured path to it must first pass that header",
           label_id(c, node), role, label_id(c, header));
  else if (entry->to == node)
    report(c, terminator_inst(c, entry->from), RULE_CONSTRUCT_DOMINANCE,
           "%I branches to %I, %s of %I, from outside that construct", label_id(c, entry->from),
           label_id(c, node), role, label_id(c, header));
  else
    report(c, terminator_inst(c, entry->from), RULE_CONSTRUCT_DOMINANCE,
           "%I branches to %I, into the middle of the construct of %I, and so gets to %I, %s, "
           "without that header",
           label_id(c, entry->from), label_id(c, entry->to), label_id(c, header), label_id(c, node),
           role);
  note(c, label_inst(c, header), "the one way in is the header, %I,", label_id(c, header));
  return false;
}

static bool expect_dominated(Checker *c, uint32_t header, uint32_t node, const char *role) {
  return c->flow->structural.nodes[node].parent == header ||
         report_undominated(c, header, node, role);
}

static bool expect_loop_header(Checker *c, const CfgEdge *back_edge) {
  const uint32_t target = label_id(c, back_edge->to);
  if (c->flow->cfg.nodes[back_edge->to].continue_target) return true;
  if (!first_time(c, RULE_LOOP_BACK_EDGE, target)) return false;
  report(c, terminator_inst(c, back_edge->from), RULE_LOOP_BACK_EDGE,
         "%I branches back to %I, which has no OpLoopMerge", label_id(c, back_edge->from), target);
  note_definition(c, target);
  return false;
}

static bool check_back_edge(Checker *c, const CfgEdge *edge) {
  BlockNotes *header = &c->flow->notes[edge->to];
  if (!expect_loop_header(c, edge)) return false;
  if (header->back_edge) {
    report(c, label_inst(c, edge->to), RULE_LOOP_BACK_EDGE,
           "loop %I must have one back edge, but has one from %I and one from %I",
           label_id(c, edge->to), label_id(c, header->back_edge), label_id(c, edge->from));
    note(c, terminator_inst(c, header->back_edge), "one is");
    note(c, terminator_inst(c, edge->from), "the other is");
    return false;
  }
  header->back_edge = edge->from;
  return true;
}

static COLD bool check_ways_into_loops(Checker *c) {
  const FlowState *flow = c->flow;
  bool sound = true;
  for (uint32_t node = ENTRY_NODE; node <= flow->cfg.count; node++) {
    const uint32_t target = flow->cfg.nodes[node].continue_target;
    if (target && target != node && is_reached(&flow->structural, node))
      sound &= expect_dominated(c, node, target, "the continue target");
  }
  return sound;
}

static bool check_back_edges(Checker *c) {
  const FlowState *flow = c->flow;
  bool sound = true, knows_ways_in = false;
  for (uint32_t i = 1; i < flow->cfg.edges.count; i++) {
    const CfgEdge *edge = &flow->cfg.edges.items[i];
    if (!edge->is_branch || !is_reached(&flow->structural, edge->from) ||
        !leads_back(&flow->structural, edge))
      continue;
    /* In a cycle with two ways in, any edge may seem to lead back. The second way is the cause. */
    if (UNLIKELY(!dominates(&flow->structural, edge->to, edge->from)) && !knows_ways_in) {
      if (!check_ways_into_loops(c)) return false;
      knows_ways_in = true;
    }
    sound &= check_back_edge(c, edge);
  }
  return sound;
}

/* A depth-first search of the dead blocks that `root` leads to. */
static bool check_dead_cycles(Checker *c, uint32_t root) {
  const FlowState *flow = c->flow;
  if (flow->notes[root].edges_taken) return true;
  for (uint32_t node = root; node;) {
    BlockNotes *notes = &flow->notes[node];
    const uint32_t next = flow->cfg.nodes[node].first_out + notes->edges_taken++;
    notes->is_on_path = next < flow->cfg.nodes[node].end_out;
    if (!notes->is_on_path) {
      node = notes->found_from;
      continue;
    }
    const CfgEdge *edge = &flow->cfg.edges.items[next];
    BlockNotes *target = &flow->notes[edge->to];
    if (target->is_on_path && edge->is_branch && !expect_loop_header(c, edge)) return false;
    if (target->edges_taken || is_reached(&flow->structural, edge->to)) continue;
    target->found_from = node;
    node = edge->to;
  }
  return true;
}

/* Blocks that no structured path reaches are free, but their loops must be declared, and their own.
 */
static bool check_dead_blocks(Checker *c) {
  const Cfg *cfg = &c->flow->cfg;
  const Dominators *tree = &c->flow->structural;
  for (uint32_t node = ENTRY_NODE + 1; node <= cfg->count; node++)
    if (!cfg->nodes[node].first_in && !check_dead_cycles(c, node)) return false;
  for (uint32_t node = ENTRY_NODE + 1; node <= cfg->count; node++) {
    if (is_reached(tree, node)) continue;
    const uint32_t target = cfg->nodes[node].continue_target;
    if (is_reached(tree, target)) return expect_dominated(c, node, target, "the continue target");
    if (!check_dead_cycles(c, node)) return false;
  }
  return true;
}

static bool check_loop_header(Checker *c, uint32_t header) {
  const FlowState *flow = c->flow;
  const uint32_t target = flow->cfg.nodes[header].continue_target;
  const uint32_t back_edge = flow->notes[header].back_edge;
  if (!back_edge) {
    report(c, label_inst(c, header), RULE_LOOP_BACK_EDGE,
           "loop %I must have one back edge, but no block branches back to it",
           label_id(c, header));
    note(c, label_inst(c, target), "the way back must lead from its continue target, %I,",
         label_id(c, target));
    return false;
  }
  if (target != header && !expect_dominated(c, header, target, "the continue target")) return false;
  if (target == header ? back_edge == header : dominates(&flow->structural, target, back_edge))
    return true;
  report(c, label_inst(c, back_edge), RULE_LOOP_CONTINUE,
         target == header
             ? "%I has the back edge of loop %I, but only a loop of one block can have %I as its "
               "continue target"
             : "%I has the back edge of loop %I, but can be reached without its continue target %I",
         label_id(c, back_edge), label_id(c, header), label_id(c, target));
  return false;
}

static bool check_merge_block(Checker *c, uint32_t header) {
  const CfgNode *nodes = c->flow->cfg.nodes;
  const uint32_t merge = nodes[header].merge, dominator = c->flow->structural.nodes[merge].parent;
  if (nodes[dominator].continue_target != merge || dominator == header)
    return expect_dominated(c, header, merge, "the merge block");
  report(c, label_inst(c, header), RULE_CONSTRUCT_DOMINANCE,
         "%I merges at %I, the continue target of loop %I; it needs a merge block of its own",
         label_id(c, header), label_id(c, merge), label_id(c, dominator));
  return false;
}

static bool check_header(Checker *c, uint32_t header) {
  const Cfg *cfg = &c->flow->cfg;
  const CfgNode *block = &cfg->nodes[header];
  if (block->continue_target && !check_loop_header(c, header)) return false;
  if (!check_merge_block(c, header)) return false;
  if (block->terminator == OpSwitch)
    FOR_EACH_EDGE_OUT(edge, cfg, header)
      if (!expect_dominated(c, header, edge->to, "a case")) return false;
  return true;
}

/* Without a merge instruction of its own, a block may choose only between going on and going to a
 * place that an earlier block has announced. */
static void check_choice(Checker *c, uint32_t node) {
  FlowState *flow = c->flow;
  const CfgNode *block = &flow->cfg.nodes[node];
  if (block->terminator == OpBranch && !block->merge) return;
  uint32_t new_targets = 0;
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, node) {
    if (edge->is_branch && block->terminator == OpBranch) break;
    new_targets += edge->is_branch && !flow->notes[edge->to].is_announced;
    flow->notes[edge->to].is_announced = true;
  }
  const bool is_selection = block->merge && !block->continue_target;
  if (is_selection || (new_targets < 2 && block->terminator != OpSwitch)) return;
  report(c, terminator_inst(c, node), RULE_SELECTION_UNSTRUCTURED,
         "%N starts a selection, so in a shader an OpSelectionMerge must come just before it");
}

static bool check_fall_through(Checker *c, uint32_t from_case, uint32_t to_case) {
  BlockNotes *source = &c->flow->notes[from_case], *target = &c->flow->notes[to_case];
  if (source->falls_into == to_case) return true;
  if (source->falls_into) {
    report(c, label_inst(c, from_case), RULE_SWITCH_FALL_THROUGH,
           "case %I may fall into one other case, but falls into %I and %I", label_id(c, from_case),
           label_id(c, source->falls_into), label_id(c, to_case));
    return false;
  }
  if (target->is_fallen_into) {
    report(c, label_inst(c, to_case), RULE_SWITCH_FALL_THROUGH,
           "only one case may fall into %I, but %I and another do", label_id(c, to_case),
           label_id(c, from_case));
    return false;
  }
  source->falls_into = to_case;
  return target->is_fallen_into = true;
}

/* For a branch that is no back edge, out of a block that has none. */
static bool check_forward_branch(Checker *c, const CfgEdge *edge) {
  const FlowState *flow = c->flow;
  const Construct *all = flow->constructs.all;
  const Nesting *nesting = flow->constructs.nesting;
  const uint32_t inside = nesting[edge->from].innermost, header = flow->notes[edge->to].merged_by;
  const Construct *source = &all[inside], *target = &all[nesting[edge->to].around];
  if (header && is_reached(&flow->structural, header)) {
    const uint32_t ended = nesting[header].innermost;
    return ended == inside || ended == source->loop || ended == source->breakable ||
           report_stray_branch(c, edge, &all[ended]);
  }
  if (source == target) return true;
  if (target->header != edge->to) return report_stray_branch(c, edge, target);
  if (target->kind == CONSTRUCT_CONTINUE ? target->parent == source->loop
                                         : target->parent == inside)
    return true;
  if (target->kind == CONSTRUCT_CASE && source->kind == CONSTRUCT_CASE &&
      source->parent == target->parent)
    return check_fall_through(c, source->header, edge->to);
  return report_stray_branch(c, edge, &all[target->parent]);
}

/* The block with the back edge ends the continue construct: it repeats the loop or leaves it. */
static bool check_back_edge_block(Checker *c, uint32_t node, uint32_t header) {
  const FlowState *flow = c->flow;
  const Construct *inside = innermost_construct(&flow->constructs, node);
  const bool is_last = node == header || (inside->kind == CONSTRUCT_CONTINUE &&
                                          flow->constructs.all[inside->parent].header == header);
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, node) {
    const bool fits = edge->to == header ? is_last : edge->to == flow->cfg.nodes[header].merge;
    if (edge->is_branch && !fits) return report_wrong_exit(c, edge, inside);
  }
  return true;
}

static bool check_branches(Checker *c, uint32_t node) {
  const FlowState *flow = c->flow;
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, node)
    if (flow->notes[edge->to].back_edge == node) return check_back_edge_block(c, node, edge->to);
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, node)
    if (edge->is_branch && !check_forward_branch(c, edge)) return false;
  return true;
}

/* With its exits checked, a continue construct can miss the back edge only by ending the function.
 */
static bool check_function_exit(Checker *c, uint32_t node) {
  const FlowState *flow = c->flow;
  const Construct *all = flow->constructs.all;
  const Construct *part = &all[innermost_construct(&flow->constructs, node)->continuing];
  if (part == all) return true;
  const uint32_t back_edge = flow->notes[all[part->parent].header].back_edge;
  report(c, label_inst(c, back_edge), RULE_LOOP_CONTINUE,
         "every path from the continue target %I must reach the back edge in %I, but %I ends in %P",
         label_id(c, part->header), label_id(c, back_edge), label_id(c, node),
         flow->cfg.nodes[node].terminator);
  note(c, terminator_inst(c, node), "it leaves the function");
  return false;
}

static void check_depth(Checker *c, uint32_t node) {
  const Constructs *constructs = &c->flow->constructs;
  const uint32_t limit = c->options->limits[SPVK_LIMIT_CONTROL_FLOW_NESTING_DEPTH];
  const uint32_t depth = constructs->all[constructs->nesting[node].around].depth;
  if (LIKELY(depth <= limit) || !first_time(c, RULE_LIMIT_NESTING_DEPTH, c->function)) return;
  report(c, label_inst(c, node), RULE_LIMIT_NESTING_DEPTH,
         "%I is %u constructs deep, and the limit is %u; see --max-control-flow-nesting-depth",
         label_id(c, node), depth, limit);
}

/* A case that falls into another is listed just before it. The default has no place in the list,
 * unless it is also a target, so a fall through it counts as a fall into what follows it. */
static void check_case_order(Checker *c, uint32_t header) {
  const FlowState *flow = c->flow;
  const Inst inst = terminator_inst(c, header);
  const uint32_t stride = switch_stride(c->module, inst);
  uint32_t unlisted = cfg_node_of(&flow->cfg, c->module, inst.words[2]);
  for (uint32_t word = 2 + stride; word < inst.count; word += stride)
    if (inst.words[word] == inst.words[2]) unlisted = 0;
  for (uint32_t word = 2 + stride; word < inst.count; word += stride) {
    const uint32_t node = cfg_node_of(&flow->cfg, c->module, inst.words[word]);
    const uint32_t next = word + stride < inst.count ? inst.words[word + stride] : 0;
    if (next == inst.words[word] || node == flow->cfg.nodes[header].merge) continue;
    uint32_t follower = flow->notes[node].falls_into;
    if (follower == unlisted) follower = flow->notes[unlisted].falls_into;
    if (!follower || label_id(c, follower) == next) continue;
    report(c, inst, RULE_SWITCH_CASE_ORDER, "case %I falls into %I, so %N must list it just before",
           inst.words[word], label_id(c, follower));
    return;
  }
}

static bool check_constructs(Checker *c) {
  FlowState *flow = c->flow;
  const Cfg *cfg = &flow->cfg;
  if (!constructs_build(&flow->constructs, c->arena, cfg, &flow->structural)) return false;
  bool sound = true;
  flow->has_false_nesting = false;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count && !flow->has_false_nesting; node++) {
    if (!is_reached(&flow->structural, node)) continue;
    sound &= cfg->nodes[node].first_out ? check_branches(c, node) : check_function_exit(c, node);
    check_depth(c, node);
  }
  return sound;
}

void check_structure(Checker *c) {
  const Cfg *cfg = &c->flow->cfg;
  const Dominators *tree = &c->flow->structural;
  if (!check_back_edges(c) || (tree->reached < cfg->count && !check_dead_blocks(c))) return;
  bool sound = true, has_switch = false, has_bare_switch = false;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++) {
    const CfgNode *block = &cfg->nodes[node];
    if (block->merge && is_reached(tree, node)) sound &= check_header(c, node);
    if (block->terminator != OpSwitch || !is_reached(tree, node)) continue;
    has_switch = true;
    has_bare_switch |= !block->merge;
  }
  /* Each break from a switch that lacks its merge instruction would look like a stray branch. */
  sound = sound && !has_bare_switch && check_constructs(c);
  for (uint32_t place = tree->reached; place; place--) check_choice(c, tree->finished[place]);
  for (uint32_t node = ENTRY_NODE; sound && has_switch && node <= cfg->count; node++)
    if (cfg->nodes[node].terminator == OpSwitch && is_reached(tree, node))
      check_case_order(c, node);
}
