/* Rules of arithmetic. Each holds for scalars and for vectors, at every width. */
#include "optimize/simplifier.h"

/* A constant, with the same value in each component. */
typedef enum { NOT_SPECIAL, ZERO, ONE, MINUS_ONE } Special;

typedef enum { GIVES_OTHER, GIVES_ZERO, GIVES_CONSTANT, GIVES_NEGATION, GIVES_COMPLEMENT } Gives;

typedef enum {
  EXACT,
  LOOSE /* if there is no NaN, infinity, signed zero or denormal */
} Exactness;

/* "If this operand of this opcode is this constant, then it gives that." A constant is the second
 * operand of whatever commutes. For an integer, minus one has every bit set. */
static const struct {
  uint16_t opcode;
  uint8_t operand, special, gives, exactness;
} identities[] = {
    {OpIAdd, 1, ZERO, GIVES_OTHER, EXACT},
    {OpISub, 1, ZERO, GIVES_OTHER, EXACT},
    {OpISub, 0, ZERO, GIVES_NEGATION, EXACT},
    {OpIMul, 1, ZERO, GIVES_ZERO, EXACT},
    {OpIMul, 1, ONE, GIVES_OTHER, EXACT},
    {OpIMul, 1, MINUS_ONE, GIVES_NEGATION, EXACT},
    {OpUDiv, 1, ONE, GIVES_OTHER, EXACT},
    {OpSDiv, 1, ONE, GIVES_OTHER, EXACT},
    {OpUMod, 1, ONE, GIVES_ZERO, EXACT},
    {OpSRem, 1, ONE, GIVES_ZERO, EXACT},
    {OpSMod, 1, ONE, GIVES_ZERO, EXACT},
    {OpShiftLeftLogical, 1, ZERO, GIVES_OTHER, EXACT},
    {OpShiftLeftLogical, 0, ZERO, GIVES_ZERO, EXACT},
    {OpShiftRightLogical, 1, ZERO, GIVES_OTHER, EXACT},
    {OpShiftRightLogical, 0, ZERO, GIVES_ZERO, EXACT},
    {OpShiftRightArithmetic, 1, ZERO, GIVES_OTHER, EXACT},
    {OpShiftRightArithmetic, 0, ZERO, GIVES_ZERO, EXACT},
    {OpBitwiseOr, 1, ZERO, GIVES_OTHER, EXACT},
    {OpBitwiseOr, 1, MINUS_ONE, GIVES_CONSTANT, EXACT},
    {OpBitwiseXor, 1, ZERO, GIVES_OTHER, EXACT},
    {OpBitwiseXor, 1, MINUS_ONE, GIVES_COMPLEMENT, EXACT},
    {OpBitwiseAnd, 1, ZERO, GIVES_ZERO, EXACT},
    {OpBitwiseAnd, 1, MINUS_ONE, GIVES_OTHER, EXACT},
    {OpFAdd, 1, ZERO, GIVES_OTHER, LOOSE},
    {OpFSub, 1, ZERO, GIVES_OTHER, LOOSE},
    {OpFSub, 0, ZERO, GIVES_NEGATION, LOOSE},
    {OpFMul, 1, ZERO, GIVES_ZERO, LOOSE},
    {OpFMul, 1, ONE, GIVES_OTHER, LOOSE},
    {OpFMul, 1, MINUS_ONE, GIVES_NEGATION, LOOSE},
    {OpFDiv, 1, ONE, GIVES_OTHER, LOOSE},
    {OpFDiv, 0, ZERO, GIVES_ZERO, LOOSE},
    {OpVectorTimesScalar, 1, ZERO, GIVES_ZERO, LOOSE},
    {OpVectorTimesScalar, 0, ZERO, GIVES_ZERO, LOOSE},
    {OpVectorTimesScalar, 1, ONE, GIVES_OTHER, LOOSE},
    {OpVectorTimesScalar, 1, MINUS_ONE, GIVES_NEGATION, LOOSE},
    {OpMatrixTimesScalar, 1, ONE, GIVES_OTHER, LOOSE},
    {OpDot, 1, ZERO, GIVES_ZERO, LOOSE},
};

static uint64_t float_one(uint32_t width) {
  return width == 16 ? 0x3C00 : width == 32 ? 0x3F800000 : 0x3FF0000000000000;
}

static Special special_of(const Simplifier *s, const Node *node) {
  uint64_t bits;
  if (!splat_bits(s->ir, node, &bits)) return NOT_SPECIAL;
  const Node *type = ir_component_type(s->ir, ir_type(s->ir, node));
  const uint32_t width = scalar_width(type);
  if (!width || type->facts) return NOT_SPECIAL;
  if (type->opcode == OpTypeInt)
    return !bits ? ZERO : bits == 1 ? ONE : bits == low_bits(width) ? MINUS_ONE : NOT_SPECIAL;
  const uint64_t magnitude = bits & low_bits(width - 1);
  if (magnitude != float_one(width)) return magnitude ? NOT_SPECIAL : ZERO;
  return bits == magnitude ? ONE : MINUS_ONE;
}

static bool is_float_value(const Simplifier *s, const Node *node) {
  return ir_component_type(s->ir, ir_type(s->ir, node))->opcode == OpTypeFloat;
}

static Node *zero_like(Simplifier *s, const Node *node) {
  return splat_of(s->ir, ir_type(s->ir, node), 0);
}

static Node *apply_identity(Simplifier *s, Node *node, uint32_t index) {
  const Special special = special_of(s, operand(s, node, index));
  Node *other = operand(s, node, 1 - index);
  for (size_t i = 0; special && i < COUNT_OF(identities); i++) {
    if (identities[i].opcode != node->opcode || identities[i].operand != index ||
        identities[i].special != special ||
        (identities[i].exactness == LOOSE && !s->o->has_loose_floats))
      continue;
    switch (identities[i].gives) {
    case GIVES_OTHER: return other;
    case GIVES_ZERO: return zero_like(s, node);
    case GIVES_CONSTANT: return operand(s, node, index);
    case GIVES_COMPLEMENT: return rewritten(s, node, OpNot, OPERANDS(as_id(other)));
    default:
      return rewritten(s, node, is_float_value(s, node) ? OpFNegate : OpSNegate,
                       OPERANDS(as_id(other)));
    }
  }
  return NULL;
}

/* What an opcode gives for two constants, with the type of `node`. NULL if it does not fold. */
static Node *fold_pair(Simplifier *s, const Node *node, uint32_t opcode, const Node *a,
                       const Node *b) {
  Numbers operands[2], result;
  const Node *type = ir_type(s->ir, node);
  return read_constant(s->ir, a, &operands[0]) && read_constant(s->ir, b, &operands[1]) &&
                 shape_of_type(s->ir, type, &result) &&
                 fold_core(opcode, s->o->fold_mode, operands, 2, &result)
             ? constant_of(s->ir, type, &result)
             : NULL;
}

/* (x op a) op b is x op (a op b). Float sums are left alone, as people round by adding. */
static Node *join_constants(Simplifier *s, Node *node) {
  const uint32_t opcode = node->opcode;
  const Node *inner = operand(s, node, 0);
  if (!is_plain_op(inner, opcode) || (inner->traits ^ node->traits) & TRAIT_RELAXED) return NULL;
  const Node *joined = fold_pair(s, node, opcode, operand(s, inner, 1), operand(s, node, 1));
  if (joined && opcode == OpFMul && special_of(s, joined) == ZERO) return NULL;
  return joined ? rewritten(s, node, opcode, OPERANDS(ir_get(inner, 0), as_id(joined))) : NULL;
}

/* (x + a) - b and (x - a) + b are both one step from x. */
static Node *join_offsets(Simplifier *s, Node *node) {
  const Node *inner = operand(s, node, 0);
  if (!is_plain_op(inner, OpIAdd) && !is_plain_op(inner, OpISub)) return NULL;
  const Node *joined = fold_pair(s, node, inner->opcode == node->opcode ? OpIAdd : OpISub,
                                 operand(s, inner, 1), operand(s, node, 1));
  return joined ? rewritten(s, node, inner->opcode, OPERANDS(ir_get(inner, 0), as_id(joined)))
                : NULL;
}

static Node *join_shifts(Simplifier *s, Node *node) {
  const Node *inner = operand(s, node, 0), *amount = operand(s, node, 1);
  const uint32_t width = scalar_width(ir_component_type(s->ir, ir_type(s->ir, node)));
  uint64_t first, second;
  if (!is_plain_op(inner, node->opcode) || !splat_bits(s->ir, operand(s, inner, 1), &first) ||
      !splat_bits(s->ir, amount, &second) || first >= width || second >= width - first)
    return NULL;
  const Node *sum = splat_of(s->ir, ir_type(s->ir, amount), first + second);
  return sum ? rewritten(s, node, node->opcode, OPERANDS(ir_get(inner, 0), as_id(sum))) : NULL;
}

/* x + -y is x - y, and x - -y is x + y. That is exact for floats too. */
static Node *absorb_negation(Simplifier *s, Node *node, uint32_t negation, uint32_t sum,
                             uint32_t difference) {
  const Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  if (is_plain_op(b, negation))
    return rewritten(s, node, node->opcode == sum ? difference : sum,
                     OPERANDS(as_id(a), ir_get(b, 0)));
  if (node->opcode == sum && is_plain_op(a, negation))
    return rewritten(s, node, difference, OPERANDS(as_id(b), ir_get(a, 0)));
  return NULL;
}

static Node *simplify_integer_sum(Simplifier *s, Node *node) {
  const Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  if (is_fixed_constant(b)) return join_offsets(s, node);
  if (node->opcode == OpISub && a == b) return zero_like(s, node);
  if (node->opcode == OpISub && is_plain_op(a, OpIAdd))
    for (uint32_t i = 0; i < 2; i++)
      if (operand(s, a, i) == b) return operand(s, a, 1 - i);
  if (node->opcode == OpIAdd && is_plain_op(a, OpISub) && operand(s, a, 1) == b)
    return operand(s, a, 0);
  if (node->opcode == OpIAdd && is_plain_op(b, OpISub) && operand(s, b, 1) == a)
    return operand(s, b, 0);
  return absorb_negation(s, node, OpSNegate, OpIAdd, OpISub);
}

/* The scalar that a vector is built of alone, or NULL. */
static Node *splatted_scalar(const Simplifier *s, const Node *vector) {
  if (!is_plain_op(vector, OpCompositeConstruct) ||
      vector->count != component_count(ir_type(s->ir, vector)))
    return NULL;
  for (uint32_t i = 1; i < vector->count; i++)
    if (operand(s, vector, i) != operand(s, vector, 0)) return NULL;
  return operand(s, vector, 0);
}

static Node *simplify_float_product(Simplifier *s, Node *node) {
  Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  if (is_plain_op(a, OpFNegate) && is_plain_op(b, OpFNegate))
    return rewritten(s, node, node->opcode, OPERANDS(ir_get(a, 0), ir_get(b, 0)));
  if (node->opcode != OpFMul) return NULL;
  const Node *scalar = splatted_scalar(s, b);
  if (scalar) return rewritten(s, node, OpVectorTimesScalar, OPERANDS(as_id(a), as_id(scalar)));
  scalar = splatted_scalar(s, a);
  if (scalar) return rewritten(s, node, OpVectorTimesScalar, OPERANDS(as_id(b), as_id(scalar)));
  return s->o->has_loose_floats && is_fixed_constant(b) ? join_constants(s, node) : NULL;
}

/* A product with an axis picks one component. */
static Node *simplify_dot(Simplifier *s, Node *node) {
  const Node *axis = operand(s, node, 1);
  uint32_t picked = UINT32_MAX;
  if (axis->opcode != OpConstantComposite || !s->o->has_loose_floats) return NULL;
  for (uint32_t i = 0; i < axis->count; i++) {
    const Special special = special_of(s, operand(s, axis, i));
    if (special != ZERO && (special != ONE || picked != UINT32_MAX)) return NULL;
    if (special == ONE) picked = i;
  }
  return picked == UINT32_MAX ? NULL
                              : rewritten(s, node, OpCompositeExtract,
                                          OPERANDS(ir_get(node, 0), as_literal(picked)));
}

static Node *simplify_binary(Simplifier *s, Node *node) {
  Node *a = operand(s, node, 0), *b = operand(s, node, 1);
  if (is_fixed_constant(a) && !is_fixed_constant(b) &&
      effects_of(node->opcode).flags & EFFECT_COMMUTES)
    return rewritten(s, node, node->opcode, OPERANDS(as_id(b), as_id(a)));
  Node *result = is_fixed_constant(b) ? apply_identity(s, node, 1) : NULL;
  if (!result && is_fixed_constant(a)) result = apply_identity(s, node, 0);
  if (result) return result;
  switch (node->opcode) {
  case OpIAdd:
  case OpISub: return simplify_integer_sum(s, node);
  case OpFAdd:
  case OpFSub: return absorb_negation(s, node, OpFNegate, OpFAdd, OpFSub);
  case OpFMul:
  case OpFDiv: return simplify_float_product(s, node);
  case OpDot: return simplify_dot(s, node);
  case OpBitwiseAnd:
  case OpBitwiseOr:
  case OpBitwiseXor:
    if (a == b) return node->opcode == OpBitwiseXor ? zero_like(s, node) : a;
    return is_fixed_constant(b) ? join_constants(s, node) : NULL;
  case OpIMul: return is_fixed_constant(b) ? join_constants(s, node) : NULL;
  case OpShiftLeftLogical:
  case OpShiftRightLogical:
  case OpShiftRightArithmetic: return join_shifts(s, node);
  default: return NULL;
  }
}

static bool is_plain_data(const Simplifier *s, const Node *value) {
  return component_count(ir_type(s->ir, value)) && !value_facts(s->o, value);
}

static Node *simplify_unary(Simplifier *s, Node *node) {
  Node *inner = operand(s, node, 0), *source = operand(s, inner, 0);
  const bool repeats = is_plain_op(inner, node->opcode);
  switch (node->opcode) {
  case OpBitcast:
    if (inner->type == node->type) return inner;
    if (!repeats) return NULL;
    if (source->type == node->type) return source;
    return is_plain_data(s, source) && is_plain_data(s, node)
               ? rewritten(s, node, OpBitcast, OPERANDS(as_id(source)))
               : NULL;
  case OpSNegate:
    if (is_plain_op(inner, OpISub))
      return rewritten(s, node, OpISub, OPERANDS(ir_get(inner, 1), as_id(source)));
    return repeats ? source : NULL;
  case OpFNegate:
  case OpNot:
  case OpBitReverse:
  case OpTranspose: return repeats ? source : NULL;
  case OpUConvert:
  case OpSConvert: /* narrowing undoes widening */
    return (is_plain_op(inner, OpUConvert) || is_plain_op(inner, OpSConvert)) &&
                   source->type == node->type &&
                   scalar_width(ir_component_type(s->ir, ir_type(s->ir, inner))) >
                       scalar_width(ir_component_type(s->ir, ir_type(s->ir, node)))
               ? source
               : NULL;
  case OpCopyLogical: return repeats && source->type == node->type ? source : NULL;
  case OpImage:
    return is_plain_op(inner, OpSampledImage) && source->type == node->type ? source : NULL;
  default: return NULL;
  }
}

static Node *simplify_glsl(Simplifier *s, Node *node) {
  Node *x = operand(s, node, EXT_OPERANDS), *y = operand(s, node, EXT_OPERANDS + 1);
  const uint32_t number = ir_literal(node, EXT_NUMBER);
  const bool is_loose = s->o->has_loose_floats;
  switch (number) {
  case Glsl_FMin:
  case Glsl_FMax:
  case Glsl_UMin:
  case Glsl_SMin:
  case Glsl_SMax: return x == y ? x : NULL;
  case Glsl_UMax: return x == y || special_of(s, y) == ZERO ? x : NULL;
  case Glsl_FAbs:
  case Glsl_SAbs:
  case Glsl_Floor:
  case Glsl_Ceil:
  case Glsl_Trunc: return ir_is_ext(x, SPVK_SET_Glsl, number) ? x : NULL;
  case Glsl_Pow: return is_loose && special_of(s, y) == ONE ? x : NULL;
  case Glsl_FMix: {
    const Special blend =
        is_loose ? special_of(s, operand(s, node, EXT_OPERANDS + 2)) : NOT_SPECIAL;
    return blend == ZERO ? x : blend == ONE ? y : NULL;
  }
  default: return NULL;
  }
}

Node *simplify_algebra(Simplifier *s, Node *node) {
  if (is_ext_inst(node->opcode)) return node->set == SPVK_SET_Glsl ? simplify_glsl(s, node) : NULL;
  if (node->count == 1) return simplify_unary(s, node);
  return node->count == 2 && node->id_mask == 3 && !(ir_type(s->ir, node)->facts & FACT_EXOTIC)
             ? simplify_binary(s, node)
             : NULL;
}
