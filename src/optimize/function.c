/* The order of the passes over one function. Each runs again only when another has asked for it. */
#include "optimize/optimizer.h"

enum { MOST_ROUNDS = 12, MOST_ROUNDS_TO_LEGALIZE = 64, MOST_CLEAN_UPS = 3 };

void start_function(Optimizer *o, Node *function) {
  o->function = function;
  o->unverified_pass = NULL;
  o->owns_globals = o->has_own_globals = o->wants_repair = false;
  o->is_flow_stale = o->wants_simplify = o->wants_promotion = true;
}

static void run(Optimizer *o, void (*pass)(Optimizer *), uint32_t passes, const char *name) {
  if (!runs(o, passes)) return;
  pass(o);
  if (o->wants_repair) repair_dominance(o);
  o->wants_repair = false;
  o->unverified_pass = name;
  if (!o->is_flow_stale) verify_function(o);
}

static bool has_variables(const Optimizer *o) {
  return is_variable(ir_first(o->ir, ir_first(o->ir, o->function))->opcode);
}

static bool has_more(const Optimizer *o) {
  return o->wants_simplify || (o->wants_promotion && has_variables(o));
}

static bool run_round(Optimizer *o) {
  if (o->wants_promotion && (has_variables(o) || o->has_own_globals))
    run(o, promote_variables, PASS(PROMOTE) | PASS(LOCALIZE), "promotion");
  o->wants_promotion = false;
  run(o, mend_pointers, PASS(LEGALIZE), "mending pointers");
  if (o->wants_simplify) run(o, simplify, UINT32_MAX, "simplifying");
  if (o->may_have_copies) run(o, propagate_copies, PASS(PROMOTE), "propagating copies");
  o->may_have_copies = false;
  run(o, unroll_loops, PASS(UNROLL), "unrolling");
  return has_more(o);
}

void optimize_function(Optimizer *o) {
  uint32_t rounds_left = runs(o, PASS(LEGALIZE)) ? MOST_ROUNDS_TO_LEGALIZE : MOST_ROUNDS;
  o->wants_simplify = o->wants_promotion = true;
  run(o, mend_pointers, PASS(LEGALIZE), "mending pointers");
  for (uint32_t clean_ups = 0; refresh_flow(o); clean_ups++) {
    while (run_round(o) && rounds_left && refresh_flow(o)) rounds_left--;
    run(o, sweep, PASS(DEAD_CODE), "sweeping");
    run(o, flatten_branches, PASS(SELECTS), "flattening branches");
    order_blocks(o); /* merging keeps the order */
    run(o, merge_blocks, PASS(MERGE_BLOCKS), "merging blocks");
    if (!has_more(o) || clean_ups == MOST_CLEAN_UPS) return;
  }
  order_blocks(o);
}
