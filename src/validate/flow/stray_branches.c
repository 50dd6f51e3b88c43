#include "validate/flow/stray_branches.h"

/* 0 for a construct that has none of its own. */
static uint32_t merge_of(const FlowState *flow, const Construct *construct) {
  const bool declares_one = construct->kind == CONSTRUCT_SELECTION ||
                            construct->kind == CONSTRUCT_SWITCH ||
                            construct->kind == CONSTRUCT_LOOP;
  return declares_one ? flow->cfg.nodes[construct->header].merge : 0;
}

static void note_exit(Checker *c, uint32_t exit, const char *role, const Construct *construct) {
  if (exit)
    note(c, label_inst(c, exit), "one way out is %I, %s of the %s %I,", label_id(c, exit), role,
         construct_kind_name(construct->kind), label_id(c, construct->header));
}

static void note_exits(Checker *c, uint32_t node) {
  const FlowState *flow = c->flow;
  const Construct *all = flow->constructs.all, *own = innermost_construct(&flow->constructs, node);
  const Construct *breakable = &all[own->breakable], *loop = &all[own->loop];
  note_exit(c, merge_of(flow, own), "the merge block", own);
  if (breakable != own) note_exit(c, merge_of(flow, breakable), "the merge block", breakable);
  if (loop != breakable) note_exit(c, merge_of(flow, loop), "the merge block", loop);
  if (loop->kind == CONSTRUCT_LOOP)
    note_exit(c, flow->cfg.nodes[loop->header].continue_target, "the continue target", loop);
  if (loop->kind != CONSTRUCT_CONTINUE) return;
  const uint32_t header = all[loop->parent].header;
  note(c, label_inst(c, header),
       "only the last block of a continue construct leaves it, for the merge block %I or the "
       "header %I, which is",
       label_id(c, flow->cfg.nodes[header].merge), label_id(c, header));
}

bool report_wrong_exit(Checker *c, const CfgEdge *edge, const Construct *left) {
  report(c, terminator_inst(c, edge->from), RULE_CONSTRUCT_EXIT,
         "%I branches to %I, which is not a way out of the %s construct that starts at %I",
         label_id(c, edge->from), label_id(c, edge->to), construct_kind_name(left->kind),
         label_id(c, left->header));
  note_exits(c, edge->from);
  return false;
}

/* A branch that leaps over a merge block draws its target into the construct, and the code after
 * the merge block then seems to enter it. Where the order of the blocks says so, this is that leap.
 */
static const CfgEdge *find_leap(const FlowState *flow, const CfgEdge *edge,
                                const Construct *entered) {
  const uint32_t merge = merge_of(flow, entered);
  if (!merge || edge->to < merge || !dominates(&flow->structural, merge, edge->from)) return NULL;
  FOR_EACH_EDGE_IN(other, &flow->cfg, edge->to)
    if (other->is_branch && other->from < merge && other->from != entered->header &&
        is_reached(&flow->structural, other->from))
      return other;
  return NULL;
}

static bool report_entry(Checker *c, const CfgEdge *edge, const Construct *entered) {
  const CfgEdge *leap = find_leap(c->flow, edge, entered);
  c->flow->has_false_nesting = true;
  if (leap) return report_wrong_exit(c, leap, entered);
  report(c, terminator_inst(c, edge->from), RULE_CONSTRUCT_ENTRY,
         "%I branches to %I from outside the %s construct, which can be entered only at %I",
         label_id(c, edge->from), label_id(c, edge->to), construct_kind_name(entered->kind),
         label_id(c, entered->header));
  note_definition(c, label_id(c, entered->header));
  return false;
}

static bool is_within(const FlowState *flow, uint32_t node, const Construct *construct) {
  const uint32_t merge = merge_of(flow, construct);
  return dominates(&flow->structural, construct->header, node) &&
         !(merge && dominates(&flow->structural, merge, node));
}

bool report_stray_branch(Checker *c, const CfgEdge *edge, const Construct *target) {
  const FlowState *flow = c->flow;
  if (!is_within(flow, edge->from, target)) return report_entry(c, edge, target);
  const Construct *source = innermost_construct(&flow->constructs, edge->from);
  const Construct *loop = &flow->constructs.all[source->loop];
  return report_wrong_exit(c, edge, loop > target ? loop : source);
}
