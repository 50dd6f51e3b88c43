/* Unrolls the loops that are marked Unroll and run a known number of times, and any that is sure to
 * end on its first trip.
 *
 * The loop stays, around a row of copies of its body, as something that a break can leave. It has
 * no back edge then, so pruning takes it away unless a break needs it. In the same way, a copy
 * whose body may continue early is wrapped in a switch. */
#include "base/int_map.h"
#include "optimize/trips.h"

enum { MOST_EXITS = 16000 };

typedef enum { UNROLLS, UNKNOWN_COUNT, TOO_LARGE, ODD_SHAPE, NOT_STRUCTURED } Outcome;

typedef struct {
  Loop loop;
  uint64_t cost;
  bool continues_early;
  bool is_given_up;
} Plan;

typedef struct {
  Optimizer *o;
  Ir *ir;
  const FlowBlock *blocks;
  LIST(Plan) plans;
  uint32_t *plan_of; /* by block: 1 more than the index of the plan whose loop holds it */
  IntMap exit_phis;  /* by the value that each carries out of its loop */
} Unroller;

static bool has_control(const FlowBlock *header, uint32_t control) {
  return ir_literal(header->label, LABEL_LOOP_CONTROL) & control;
}

static bool may_unroll(const FlowBlock *block) {
  return block->continue_target && block->has_back_edge &&
         !has_control(block, LoopControl_DontUnroll);
}

/* False if a continue from inside a switch would have to become a break out of two. */
static bool find_early_continues(const Optimizer *o, Plan *plan) {
  const Flow *flow = &o->flow;
  const uint32_t header = plan->loop.header, target = flow->blocks[header].continue_target;
  if (target == header) return true;
  FOR_EACH_PARENT(parent, flow, &flow->blocks[target]) {
    const FlowBlock *block = &flow->blocks[parent];
    if (parent >= target) continue;
    if (parent != header &&
        (block->breakable != header || ir_last(o->ir, block->label)->opcode == OpSwitch ||
         block->continue_target))
      return false;
    plan->continues_early |= parent != header && (block->header != header || block->merge);
    FOR_EACH_SUCCESSOR(successor, flow, block)
      plan->continues_early |= successor != target && successor != flow->blocks[header].merge;
  }
  return true;
}

static bool has_plain_shape(const Optimizer *o, Plan *plan) {
  const Flow *flow = &o->flow;
  const uint32_t number = plan->loop.header;
  const FlowBlock *header = &flow->blocks[number];
  if (header->parent_count != 2 || header->merge <= number ||
      flow->blocks[header->merge].has_back_edge)
    return false;
  plan->loop.before = flow->edges.items[header->first_parent];
  plan->loop.latch = flow->edges.items[header->first_parent + 1];
  uint32_t ways_in = 0;
  FOR_EACH_SUCCESSOR(successor, flow, header)
    ways_in += successor != header->merge && successor != header->continue_target;
  return ways_in <= 1 && plan->loop.before < number && plan->loop.latch < header->merge &&
         find_early_continues(o, plan);
}

static Outcome plan_loop(Optimizer *o, uint32_t number, Plan *plan) {
  const FlowBlock *blocks = o->flow.blocks, *header = &blocks[number];
  *plan = (Plan){.loop.header = number};
  if (!o->is_structured) return NOT_STRUCTURED;
  if (!has_plain_shape(o, plan)) return ODD_SHAPE;
  if (!has_control(header, LoopControl_Unroll) && count_trips(o, &plan->loop, 1) != TRIPS_KNOWN)
    return UNKNOWN_COUNT;
  uint64_t size = 0;
  for (const FlowBlock *block = header; block < blocks + header->merge; block++) {
    const uint64_t before = size++;
    FOR_EACH_CHILD(node, o->ir, block->label) size++;
    if (!spend(&o->steps_left, size - before)) return TOO_LARGE;
  }
  const uint64_t most_trips =
      has_control(header, LoopControl_Unroll) ? o->unrolling_left / size : 1;
  const TripCount count = count_trips(o, &plan->loop, most_trips);
  if (count != TRIPS_KNOWN) return count == TRIPS_UNKNOWN ? UNKNOWN_COUNT : TOO_LARGE;
  plan->cost = size * (plan->loop.trips + 1);
  return (plan->loop.trips + 1ull) * blocks[header->merge].parent_count > MOST_EXITS ? TOO_LARGE
                                                                                     : UNROLLS;
}

/* Inner loops first. One around a chosen one waits for the next round. */
static void choose_loops(Unroller *unroller) {
  Optimizer *o = unroller->o;
  uint32_t first_chosen = UINT32_MAX;
  for (uint32_t number = o->flow.count; number; number--) {
    const FlowBlock *block = &unroller->blocks[number];
    Plan plan;
    if (!may_unroll(block) || block->merge > first_chosen ||
        plan_loop(o, number, &plan) != UNROLLS || !spend(&o->unrolling_left, plan.cost) ||
        !LIST_ADD(&o->scratch, unroller->plans, plan))
      continue;
    first_chosen = number;
  }
}

/* A use after the loop has to go through a phi, which can then take the value of each copy. */
static void route_through_phi(Unroller *unroller, Node *user, uint32_t index, uint32_t block) {
  Optimizer *o = unroller->o;
  Ir *ir = unroller->ir;
  const Node *value = ir_operand(ir, user, index);
  const uint32_t home =
      value->type ? unroller->plan_of[flow_number(&o->flow, ir_parent(ir, value))] : 0;
  if (!home || home == unroller->plan_of[block]) return;
  Plan *plan = &unroller->plans.items[home - 1];
  const FlowBlock *merge = &unroller->blocks[unroller->blocks[plan->loop.header].merge];
  uint32_t *phi = int_map_at(&o->scratch, &unroller->exit_phis, value->self);
  plan->is_given_up |=
      merge->parent_count > 1 && value_facts(o, value) & (FACT_HANDLE | FACT_STORAGE_ONLY);
  if (!phi || plan->is_given_up) return;
  if (!*phi) {
    Node *made = ir_insert(ir, merge->label, ir_first(ir, merge->label),
                           ir_make(ir, OpPhi, ir_type(ir, value), NO_OPERANDS));
    FOR_EACH_PARENT(parent, &o->flow, merge)
      ir_add_to_phi(ir, made, value, unroller->blocks[parent].label);
    *phi = made->self;
  }
  ir_set(user, index, (Operand){*phi, true});
}

static void route_uses(Unroller *unroller) {
  const Flow *flow = &unroller->o->flow;
  for (uint32_t i = 0; i < unroller->plans.count; i++) {
    const uint32_t header = unroller->plans.items[i].loop.header;
    for (uint32_t number = header; number < flow->blocks[header].merge; number++)
      unroller->plan_of[number] = i + 1;
  }
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++)
    FOR_EACH_CHILD(user, unroller->ir, flow->blocks[number].label)
      FOR_EACH_ID(i, user)
        route_through_phi(unroller, user, i,
                          user->opcode == OpPhi
                              ? flow_number(flow, ir_operand(unroller->ir, user, i | 1))
                              : number);
}

typedef struct {
  Node **labels; /* the loop's blocks */
  uint32_t block_count;
  Node **inputs;         /* what the header's phis hold on this trip */
  uint32_t *exit_counts; /* the operands that each phi of the merge block had at first */
} Body;

static void add_exits(Unroller *unroller, const Body *body, const Node *merge) {
  const Optimizer *o = unroller->o;
  const uint32_t *count = body->exit_counts;
  FOR_EACH_PHI(phi, unroller->ir, merge) {
    for (uint32_t i = 0; i < *count; i++)
      ir_add(unroller->ir, phi, as_id(substitute_for(o, ir_operand(unroller->ir, phi, i))));
    count++;
  }
}

/* Gives the block by which the copy is entered. */
static Node *copy_trip(Unroller *unroller, const Plan *plan, Body *body, bool is_last) {
  Optimizer *o = unroller->o;
  Ir *ir = unroller->ir;
  const FlowBlock *header = &unroller->blocks[plan->loop.header];
  Node *merge = unroller->blocks[header->merge].label, **input = body->inputs;
  start_copy(o);
  FOR_EACH_PHI(phi, ir, header->label) substitute(o, phi, *input++);
  copy_blocks(o, body->labels, body->block_count, o->function, merge);
  if (has_failed(o)) return ir_none(ir);
  add_exits(unroller, body, merge);
  input = body->inputs;
  FOR_EACH_PHI(phi, ir, header->label)
    *input++ = substitute_for(o, ir_phi_value(ir, phi, unroller->blocks[plan->loop.latch].label));
  Node *test = ir_last(ir, substitute_for(o, unroller->blocks[plan->loop.test].label));
  ir_rewrite(ir, test, OpBranch,
             OPERANDS(ir_get(test, is_last ? plan->loop.exit : 3 - plan->loop.exit)));
  Node *first = substitute_for(o, header->label);
  ir_drop_merge(first);
  if (!plan->continues_early) return first;
  Node *wrapper = ir_insert(ir, o->function, first, ir_make(ir, OpLabel, NULL, NO_OPERANDS));
  ir_make_selection(ir, wrapper,
                    substitute_for(o, unroller->blocks[header->continue_target].label));
  ir_emit((Cursor){ir, wrapper, NULL, test->place}, OpSwitch, NULL,
          OPERANDS(as_id(ir_uint(ir, 0)), as_id(first)));
  return wrapper;
}

static uint32_t count_phis(const Ir *ir, const Node *block) {
  uint32_t count = 0;
  FOR_EACH_PHI(phi, ir, block) count++;
  return count;
}

static bool read_body(Unroller *unroller, const Loop *loop, Body *body) {
  Arena *scratch = &unroller->o->scratch;
  const Ir *ir = unroller->ir;
  const FlowBlock *header = &unroller->blocks[loop->header];
  body->block_count = header->merge - loop->header;
  body->labels = ARENA_RAW(scratch, Node *, body->block_count);
  const Node *merge = unroller->blocks[header->merge].label;
  Node **input = body->inputs = ARENA_RAW(scratch, Node *, count_phis(ir, header->label));
  uint32_t *count = body->exit_counts = ARENA_RAW(scratch, uint32_t, count_phis(ir, merge));
  if (!body->labels || !input || !count) return false;
  for (uint32_t i = 0; i < body->block_count; i++) body->labels[i] = header[i].label;
  FOR_EACH_PHI(phi, ir, header->label)
    *input++ = ir_phi_value(ir, phi, unroller->blocks[loop->before].label);
  FOR_EACH_PHI(phi, ir, merge) *count++ = phi->count;
  return true;
}

static void retarget(Ir *ir, Node *branch, const Node *from, const Node *to) {
  FOR_EACH_TARGET(i, branch)
    if (ir_operand(ir, branch, i) == from) ir_set(branch, i, as_id(to));
}

static void unroll(Unroller *unroller, const Plan *plan) {
  Optimizer *o = unroller->o;
  Ir *ir = unroller->ir;
  Node *header = unroller->blocks[plan->loop.header].label;
  Node *entry = NULL, *back_edge = NULL, *copied_header = NULL;
  Body body = {0};
  if (!read_body(unroller, &plan->loop, &body)) return;
  for (uint32_t trip = 0; trip <= plan->loop.trips; trip++) {
    Node *start = copy_trip(unroller, plan, &body, trip == plan->loop.trips);
    if (has_failed(o)) return;
    if (trip) retarget(ir, back_edge, copied_header, start);
    if (!trip) entry = start;
    back_edge = ir_last(ir, substitute_for(o, unroller->blocks[plan->loop.latch].label));
    copied_header = substitute_for(o, header);
  }
  Node *stub = ir_block_after(ir, header);
  ir_emit(cursor_at_end(ir, stub), OpBranch, NULL, OPERANDS(as_id(header)));
  retarget(ir, back_edge, copied_header, stub);
  ir_set(header, LABEL_CONTINUE, as_id(stub));
  ir_set(header, LABEL_LOOP_CONTROL, as_literal(0));
  ir_truncate(header, LABEL_LOOP_CONTROL + 1);
  while (ir_first(ir, header)->next) ir_remove(ir, ir_first(ir, header));
  ir_rewrite(ir, ir_first(ir, header), OpBranch, OPERANDS(as_id(entry)));
  tally(o, LOOPS_UNROLLED);
}

void unroll_loops(Optimizer *o) {
  if (!refresh_flow(o)) return;
  arena_reset(&o->scratch);
  Unroller unroller = {.o = o, .ir = o->ir, .blocks = o->flow.blocks};
  choose_loops(&unroller);
  if (!unroller.plans.count) return;
  unroller.plan_of = ARENA_NEW(&o->scratch, uint32_t, (size_t)o->flow.count + 1);
  if (!unroller.plan_of) return;
  route_uses(&unroller);
  for (uint32_t i = 0; i < unroller.plans.count && !has_failed(o); i++) {
    const Plan *plan = &unroller.plans.items[i];
    if (plan->is_given_up) continue;
    unroll(&unroller, plan);
    o->is_flow_stale = o->wants_simplify = o->wants_promotion = true;
  }
}

void explain_loops(Optimizer *o) {
  static const char *const reasons[] = {
      [UNROLLS] = "a pointer or a resource leaves it, or too many loops are nested",
      [UNKNOWN_COUNT] = "no test of constants and counters says how often it runs",
      [TOO_LARGE] = "the module would grow past its budget",
      [ODD_SHAPE] = "it continues from inside a switch, or has an unusual shape",
      [NOT_STRUCTURED] = "a kernel's loops are left to its driver"};
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++) {
    const FlowBlock *block = &o->flow.blocks[number];
    Plan plan;
    if (may_unroll(block) && has_control(block, LoopControl_Unroll))
      job_warning(o->job, RULE_OPTIMIZE_LOOP, ir_last(o->ir, block->label),
                  "the loop is marked Unroll, but was not unrolled: %s",
                  reasons[plan_loop(o, number, &plan)]);
  }
}
