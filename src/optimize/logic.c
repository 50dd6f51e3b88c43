/* Rules for comparisons, Boolean operations and selects. */
#include "optimize/simplifier.h"

enum { SELECT_CONDITION, SELECT_IF_TRUE, SELECT_IF_FALSE };

/* Each holds just when the other does not, and the first holds for a value and itself. Floats are
 * left out: drivers that assume there is no NaN do not always tell ordered from unordered. */
static const uint16_t opposites[][2] = {
    {OpLogicalEqual, OpLogicalNotEqual}, {OpIEqual, OpINotEqual},
    {OpULessThanEqual, OpUGreaterThan},  {OpSLessThanEqual, OpSGreaterThan},
    {OpUGreaterThanEqual, OpULessThan},  {OpSGreaterThanEqual, OpSLessThan},
};

/* OpNop for what is no comparison. */
static uint32_t opposite_of(uint32_t opcode, bool *is_first) {
  for (size_t i = 0; i < 2 * COUNT_OF(opposites); i++) {
    *is_first = i % 2 == 0;
    if (opposites[i / 2][i % 2] == opcode) return opposites[i / 2][*is_first];
  }
  return OpNop;
}

static Node *truth_like(Simplifier *s, const Node *node, bool value) {
  return splat_of(s->ir, ir_type(s->ir, node), value);
}

/* `condition` if `holds`, and otherwise its negation. */
static Node *as_or_not(Simplifier *s, Node *node, Node *condition, bool holds) {
  if (condition->type != node->type) return NULL;
  return holds ? condition : rewritten(s, node, OpLogicalNot, OPERANDS(as_id(condition)));
}

static Node *simplify_not(Simplifier *s, Node *node) {
  const Node *inner = operand(s, node, 0);
  bool is_first;
  if (is_plain_op(inner, OpLogicalNot)) return operand(s, inner, 0);
  const uint32_t opposite = opposite_of(inner->opcode, &is_first);
  return opposite && is_plain_op(inner, inner->opcode)
             ? rewritten(s, node, opposite, OPERANDS(ir_get(inner, 0), ir_get(inner, 1)))
             : NULL;
}

static Node *simplify_connective(Simplifier *s, Node *node) {
  Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  const bool dominant = node->opcode == OpLogicalOr;
  uint64_t value;
  if (a == b) return a;
  if ((is_plain_op(a, OpLogicalNot) && operand(s, a, 0) == b) ||
      (is_plain_op(b, OpLogicalNot) && operand(s, b, 0) == a))
    return truth_like(s, node, dominant);
  if (splat_bits(s->ir, b, &value)) return value == dominant ? b : a;
  if (splat_bits(s->ir, a, &value)) return value == dominant ? a : b;
  return NULL;
}

/* Compilers turn a Boolean into a number and back. */
static Node *simplify_equality(Simplifier *s, Node *node, Node *a, const Node *b) {
  const bool wants_equal = node->opcode == OpIEqual || node->opcode == OpLogicalEqual;
  uint64_t value, if_true, if_false;
  if (!splat_bits(s->ir, b, &value)) return NULL;
  if (node->opcode == OpLogicalEqual || node->opcode == OpLogicalNotEqual)
    return as_or_not(s, node, a, value == wants_equal);
  if (!is_plain_op(a, OpSelect) || !splat_bits(s->ir, operand(s, a, SELECT_IF_TRUE), &if_true) ||
      !splat_bits(s->ir, operand(s, a, SELECT_IF_FALSE), &if_false))
    return NULL;
  if ((if_true == value) == (if_false == value))
    return truth_like(s, node, (if_true == value) == wants_equal);
  return as_or_not(s, node, operand(s, a, SELECT_CONDITION), (if_true == value) == wants_equal);
}

static Node *simplify_integer_comparison(Simplifier *s, Node *node) {
  Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  bool holds_if_same;
  uint64_t value;
  if (a == b)
    return opposite_of(node->opcode, &holds_if_same) ? truth_like(s, node, holds_if_same) : NULL;
  switch (node->opcode) {
  case OpULessThan:
  case OpUGreaterThanEqual:
    return splat_bits(s->ir, b, &value) && !value ? truth_like(s, node, node->opcode != OpULessThan)
                                                  : NULL;
  case OpLogicalEqual:
  case OpLogicalNotEqual:
  case OpIEqual:
  case OpINotEqual:
    return is_fixed_constant(a) ? simplify_equality(s, node, b, a)
                                : simplify_equality(s, node, a, b);
  default: return NULL;
  }
}

static Node *select_components(Simplifier *s, Node *node, const Node *mask) {
  Operand operands[2 + MOST_NUMBERS] = {ir_get(node, SELECT_IF_TRUE),
                                        ir_get(node, SELECT_IF_FALSE)};
  Numbers picks;
  if (!read_constant(s->ir, mask, &picks) || picks.rows != component_count(ir_type(s->ir, node)))
    return NULL;
  for (uint32_t i = 0; i < picks.rows; i++)
    operands[2 + i] = as_literal(picks.bits[i] ? i : picks.rows + i);
  return rewritten(s, node, OpVectorShuffle, (Operands){operands, 2u + picks.rows});
}

static Node *select_booleans(Simplifier *s, Node *node, Node *condition, const Node *a,
                             const Node *b) {
  uint64_t if_true = true, if_false = false;
  const bool knows_true = a == condition || splat_bits(s->ir, a, &if_true);
  const bool knows_false = b == condition || splat_bits(s->ir, b, &if_false);
  if (knows_true && knows_false)
    return if_true == if_false ? truth_like(s, node, if_true)
                               : as_or_not(s, node, condition, if_true);
  if (knows_true && if_true)
    return rewritten(s, node, OpLogicalOr, OPERANDS(as_id(condition), as_id(b)));
  if (knows_false && !if_false)
    return rewritten(s, node, OpLogicalAnd, OPERANDS(as_id(condition), as_id(a)));
  return NULL;
}

static Node *simplify_select(Simplifier *s, Node *node) {
  Node *condition = operand(s, node, SELECT_CONDITION);
  Node *a = operand(s, node, SELECT_IF_TRUE), *b = operand(s, node, SELECT_IF_FALSE);
  uint64_t holds;
  if (a == b) return a;
  if (splat_bits(s->ir, condition, &holds)) return holds ? a : b;
  if (is_fixed_constant(condition)) return select_components(s, node, condition);
  if (is_plain_op(condition, OpLogicalNot))
    return rewritten(s, node, OpSelect, OPERANDS(ir_get(condition, 0), as_id(b), as_id(a)));
  if (is_plain_op(a, OpSelect) && operand(s, a, SELECT_CONDITION) == condition)
    return rewritten(s, node, OpSelect,
                     OPERANDS(as_id(condition), ir_get(a, SELECT_IF_TRUE), as_id(b)));
  if (is_plain_op(b, OpSelect) && operand(s, b, SELECT_CONDITION) == condition)
    return rewritten(s, node, OpSelect,
                     OPERANDS(as_id(condition), as_id(a), ir_get(b, SELECT_IF_FALSE)));
  /* In a kernel, the operand that is not selected may be poison. */
  return condition->type == node->type && s->o->is_structured
             ? select_booleans(s, node, condition, a, b)
             : NULL;
}

Node *simplify_logic(Simplifier *s, Node *node) {
  switch (node->opcode) {
  case OpLogicalNot: return simplify_not(s, node);
  case OpLogicalOr:
  case OpLogicalAnd: return simplify_connective(s, node);
  case OpSelect: return simplify_select(s, node);
  default:
    return node->opcode >= OpLogicalEqual && node->opcode < OpFOrdEqual
               ? simplify_integer_comparison(s, node)
               : NULL;
  }
}
