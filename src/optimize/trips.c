#include "optimize/trips.h"

enum { MOST_COUNTERS = 4, MOST_DEPTH = 8, MOST_TESTS = 8, MOST_STEPS_PER_TRIP = 128 };

/* The header's phis that the test depends on, and their values on the present trip. */
typedef struct {
  Optimizer *o;
  const Node *header, *before, *latch;
  const Node *phis[MOST_COUNTERS];
  Numbers values[MOST_COUNTERS];
  uint32_t count;
  uint32_t steps_left;
} Counters;

/* Every counter is met on the first trip, since each trip reads the same instructions. */
static bool read_counter(Counters *counters, const Node *phi, Numbers *value) {
  const Ir *ir = counters->o->ir;
  uint32_t i = 0;
  while (i < counters->count && counters->phis[i] != phi) i++;
  if (i == counters->count) {
    if (i == MOST_COUNTERS ||
        !read_constant(ir, ir_phi_value(ir, phi, counters->before), &counters->values[i]))
      return false;
    counters->phis[counters->count++] = phi;
  }
  *value = counters->values[i];
  return true;
}

static bool evaluate(Counters *counters, const Node *node, Numbers *value, uint32_t depth) {
  const Ir *ir = counters->o->ir;
  if (ir_is_global(node)) return read_constant(ir, node, value);
  if (node->opcode == OpPhi)
    return node->parent == counters->header->self && read_counter(counters, node, value);
  const uint32_t first = is_ext_inst(node->opcode) ? EXT_OPERANDS : 0, count = node->count - first;
  Numbers operands[MOST_FOLDED_OPERANDS];
  if (depth == MOST_DEPTH || !counters->steps_left-- || count - 1 >= MOST_FOLDED_OPERANDS)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (!evaluate(counters, ir_operand(ir, node, first + i), &operands[i], depth + 1)) return false;
  return shape_of_type(ir, ir_type(ir, node), value) &&
         fold_node(counters->o, node, operands, count, value);
}

static bool advance(Counters *counters) {
  Numbers next[MOST_COUNTERS];
  for (uint32_t i = 0; i < counters->count; i++)
    if (!evaluate(counters, ir_phi_value(counters->o->ir, counters->phis[i], counters->latch),
                  &next[i], 0))
      return false;
  memcpy(counters->values, next, counters->count * sizeof *next);
  return true;
}

static TripCount run_test(Optimizer *o, Loop *loop, uint64_t most_trips) {
  const FlowBlock *blocks = o->flow.blocks;
  const Node *condition = ir_operand(o->ir, ir_last(o->ir, blocks[loop->test].label), 0);
  Counters counters = {.o = o,
                       .header = blocks[loop->header].label,
                       .before = blocks[loop->before].label,
                       .latch = blocks[loop->latch].label};
  for (loop->trips = 0; loop->trips < most_trips && spend(&o->steps_left, MOST_DEPTH);
       loop->trips++) {
    Numbers holds;
    counters.steps_left = MOST_STEPS_PER_TRIP;
    if (!evaluate(&counters, condition, &holds, 0)) return TRIPS_UNKNOWN;
    if ((holds.bits[0] != 0) == (loop->exit == 1)) return TRIPS_KNOWN;
    if (!counters.count || !advance(&counters)) return TRIPS_UNKNOWN;
  }
  return TRIPS_TOO_MANY;
}

/* Either by itself, or through a block that does nothing else to the flow. */
static bool leaves(const Optimizer *o, const Node *target, uint32_t merge) {
  const Flow *flow = &o->flow;
  const FlowBlock *block = &flow->blocks[flow_number(flow, target)];
  return block == &flow->blocks[merge] ||
         (block->successor_count == 1 && flow->edges.items[block->first_successor] == merge);
}

TripCount count_trips(Optimizer *o, Loop *loop, uint64_t most_trips) {
  const FlowBlock *blocks = o->flow.blocks;
  TripCount best = TRIPS_UNKNOWN;
  uint32_t tests = 0;
  /* A test counts only if every trip meets it. */
  for (loop->test = loop->latch;
       loop->test >= loop->header && tests < MOST_TESTS && spend(&o->steps_left, 1);
       loop->test = blocks[loop->test].dominator) {
    const FlowBlock *block = &blocks[loop->test];
    const Node *branch = ir_last(o->ir, block->label);
    if (branch->opcode != OpBranchConditional ||
        (loop->test != loop->header && (block->loop != loop->header || block->continue_target)))
      continue;
    for (loop->exit = 1; loop->exit <= 2; loop->exit++) {
      if (!leaves(o, ir_operand(o->ir, branch, loop->exit), blocks[loop->header].merge)) continue;
      const TripCount count = run_test(o, loop, most_trips);
      if (count == TRIPS_KNOWN) return count;
      if (count == TRIPS_TOO_MANY) best = count;
      tests++;
    }
  }
  return best;
}
