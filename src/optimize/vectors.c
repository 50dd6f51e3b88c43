/* Rules for constructs, inserts and shuffles of vectors.
 *
 * One rule serves all three: find where each component comes from, and then choose the one
 * instruction that gathers them most directly. */
#include "optimize/simplifier.h"

enum { MOST_LANES = MOST_NUMBERS, SHUFFLE_PICKS = 2, ANY_DEPTH = 12 };

#define UNDEFINED_PICK UINT32_MAX

/* A component is at hand in a vector, as a scalar, or both. With neither, it is undefined. */
typedef struct {
  Node *vector;
  uint32_t index;
  Node *scalar;
} Lane;

static Lane lane_of_scalar(const Simplifier *s, Node *scalar) {
  if (is_plain_op(scalar, OpCompositeExtract) && scalar->count == 2) {
    Node *vector = operand(s, scalar, 0);
    if (ir_type(s->ir, vector)->opcode == OpTypeVector)
      return (Lane){vector, scalar->operands[1], scalar};
  }
  return (Lane){NULL, 0, scalar};
}

/* One step back from a lane that has only its vector. False if that is not made of others. */
static bool step_back(const Simplifier *s, Lane *lane) {
  const Node *vector = lane->vector;
  uint32_t index = lane->index;
  if (vector->opcode == OpCompositeInsert && vector->count == 3) {
    *lane = vector->operands[2] == index ? lane_of_scalar(s, operand(s, vector, 0))
                                         : (Lane){operand(s, vector, 1), index, NULL};
    return true;
  }
  if (vector->opcode == OpVectorShuffle) {
    const uint32_t pick = ir_literal(vector, SHUFFLE_PICKS + index);
    const uint32_t first_count = component_count(ir_type(s->ir, operand(s, vector, 0)));
    *lane = pick == UNDEFINED_PICK ? (Lane){0}
                                   : (Lane){operand(s, vector, pick >= first_count),
                                            pick >= first_count ? pick - first_count : pick, NULL};
    return first_count;
  }
  for (uint32_t i = 0; vector->opcode == OpCompositeConstruct && i < vector->count; i++) {
    Node *part = operand(s, vector, i);
    const Node *type = ir_type(s->ir, part);
    if (index < component_count(type)) {
      *lane = type->opcode == OpTypeVector ? (Lane){part, index, NULL} : lane_of_scalar(s, part);
      return true;
    }
    index -= component_count(type);
  }
  return false;
}

static void find_lanes(const Simplifier *s, Node *node, uint32_t depth, Lane *lanes,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = (Lane){node, i, NULL};
    for (uint32_t step = 0; step < depth && lanes[i].vector && !lanes[i].scalar; step++) {
      Lane earlier = lanes[i];
      if ((step && earlier.vector->traits & (TRAIT_OTHER | TRAIT_NON_UNIFORM)) ||
          !step_back(s, &earlier))
        break;
      lanes[i] = earlier;
    }
  }
}

static bool has_operands(const Node *node, uint32_t opcode, const Operand *operands,
                         uint32_t count) {
  if (node->opcode != opcode || node->count != count) return false;
  for (uint32_t i = 0; i < count; i++)
    if (node->operands[i] != operands[i].word) return false;
  return true;
}

typedef struct {
  uint32_t opcode, count;
  Operand operands[SHUFFLE_PICKS + MOST_LANES];
} Gathering;

static bool is_constant_lane(const Lane *lane) {
  return lane->scalar ? is_fixed_constant(lane->scalar)
                      : lane->vector && is_fixed_constant(lane->vector);
}

/* NULL if a scalar would have to be extracted. */
static Node *scalar_of(Simplifier *s, const Lane *lane) {
  if (lane->scalar) return lane->scalar;
  return lane->vector && ir_is_global(lane->vector)
             ? constant_part(s->ir, lane->vector, lane->index)
             : NULL;
}

/* How many lanes from the first on are just one whole vector; 0 if they are not. */
static uint32_t whole_vector_at(const Simplifier *s, const Lane *lanes, uint32_t count) {
  const uint32_t width = lanes->vector ? component_count(ir_type(s->ir, lanes->vector)) : 0;
  if (width > count) return 0;
  for (uint32_t i = 0; i < width; i++)
    if (lanes[i].vector != lanes->vector || lanes[i].index != i) return 0;
  return width;
}

static bool plan_shuffle(const Simplifier *s, const Lane *lanes, uint32_t count, Gathering *plan) {
  const Node *sources[2] = {NULL, NULL};
  for (uint32_t i = 0; i < count; i++) {
    const Node *vector = lanes[i].vector;
    if (!vector && lanes[i].scalar) return false;
    const bool is_second = vector && sources[0] && sources[0] != vector;
    if (is_second && sources[1] && sources[1] != vector) return false;
    if (vector) sources[is_second] = vector;
    const uint32_t offset = is_second ? component_count(ir_type(s->ir, sources[0])) : 0;
    plan->operands[SHUFFLE_PICKS + i] =
        as_literal(vector ? offset + lanes[i].index : UNDEFINED_PICK);
  }
  if (!sources[0]) return false;
  plan->operands[0] = as_id(sources[0]);
  plan->operands[1] = as_id(sources[sources[1] != NULL]);
  plan->opcode = OpVectorShuffle;
  plan->count = SHUFFLE_PICKS + count;
  return true;
}

static bool is_global_lane(const Lane *lane) { return lane->vector && ir_is_global(lane->vector); }

static bool plan_construct(Simplifier *s, const Lane *lanes, uint32_t count, bool is_constant,
                           Gathering *plan) {
  for (uint32_t i = 0, width; i < count; i += width ? width : 1)
    if (!(width = whole_vector_at(s, lanes + i, count - i)) && !lanes[i].scalar &&
        !is_global_lane(&lanes[i]))
      return false;
  plan->opcode = OpCompositeConstruct;
  plan->count = 0;
  for (uint32_t i = 0, width; i < count; i += width ? width : 1) {
    width = is_constant ? 0 : whole_vector_at(s, lanes + i, count - i);
    const Node *part = width ? lanes[i].vector : scalar_of(s, &lanes[i]);
    if (!part) return false;
    plan->operands[plan->count++] = as_id(part);
  }
  return plan->count > 1;
}

/* False if these lanes cannot be gathered by one instruction. `*result` is a rule's answer. */
static bool gather(Simplifier *s, Node *node, const Lane *lanes, uint32_t count, Node **result) {
  bool is_constant = true, has_loose_parts = false;
  for (uint32_t i = 0; i < count; i++) {
    if (lanes[i].vector == node) return false;
    is_constant &= is_constant_lane(&lanes[i]);
  }
  if (whole_vector_at(s, lanes, count) == count) {
    *result = lanes->vector;
    return true;
  }
  for (uint32_t i = 0, width; i < count; i += width ? width : 1)
    has_loose_parts |= !(width = whole_vector_at(s, lanes + i, count - i));
  Gathering plan;
  if (!(!is_constant && has_loose_parts && plan_shuffle(s, lanes, count, &plan)) &&
      !plan_construct(s, lanes, count, is_constant, &plan))
    return false;
  const Operands operands = {plan.operands, plan.count};
  *result = is_constant ? ir_intern(s->ir, OpConstantComposite, ir_type(s->ir, node), operands)
            : has_operands(node, plan.opcode, plan.operands, plan.count)
                ? NULL
                : rewritten(s, node, plan.opcode, operands);
  return true;
}

Node *simplify_vector(Simplifier *s, Node *node) {
  static const uint8_t depths[] = {ANY_DEPTH, 2, 1};
  const Node *type = ir_type(s->ir, node);
  const uint32_t count = component_count(type);
  Lane lanes[MOST_LANES];
  Node *result = NULL;
  if (count - 1 >= MOST_LANES || type->facts) return NULL;
  /* One component put into nothing is as short as it gets. */
  if (node->opcode == OpCompositeInsert && operand(s, node, 1)->opcode == OpUndef) return NULL;
  for (size_t i = 0; i < COUNT_OF(depths); i++) {
    find_lanes(s, node, depths[i], lanes, count);
    if (gather(s, node, lanes, count, &result)) break;
  }
  return result;
}
