/* Arithmetic that mixes components: linear algebra, dot products, and results in two parts. */
#include "validate/core/componentwise.h"

#include "validate/core/products.def"

static const Type *expect_float_matrix(Checker *c, Inst inst, uint32_t word, Kinds kinds) {
  const Type *type =
      word == 1 ? expect_result(c, inst, kinds) : expect_operand(c, inst, word, kinds);
  if (type->kind == MATRIX && type->scalar->kind != FLOAT_SCALAR)
    report(c, inst, RULE_MATRIX_PRODUCT_SHAPE, "%N needs a matrix of floats, but has %T", type);
  return type;
}

void check_vector_times_scalar(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, FLOAT_VECTOR);
  expect_like_result(c, inst, 3);
  expect_operand_is(c, inst, 4, result->scalar, "the result's component type");
}

void check_matrix_times_scalar(Checker *c, Inst inst) {
  const Type *result = expect_float_matrix(c, inst, 1, MATRIX | COOP_MATRIX);
  expect_like_result(c, inst, 3);
  expect_operand_is(c, inst, 4, result->scalar, "the result's component type");
}

typedef struct {
  uint32_t rows, columns;
} Extent;

typedef enum { AS_MATRIX, AS_COLUMN, AS_ROW, AS_SCALAR } Role;

static ALWAYS_INLINE Extent expect_factor(Checker *c, Inst inst, uint32_t word, Role role) {
  if (role == AS_MATRIX) {
    const Type *matrix = expect_float_matrix(c, inst, word, MATRIX);
    return (Extent){matrix->element->count, matrix->count};
  }
  const Kinds kinds = role == AS_SCALAR ? FLOAT_SCALAR : FLOAT_VECTOR;
  const Type *type =
      word == 1 ? expect_result(c, inst, kinds) : expect_operand(c, inst, word, kinds);
  return role == AS_ROW ? (Extent){1, type->count} : (Extent){type->count, 1};
}

/* Each product is one of matrices, with a vector standing as a row or a column. */
static ALWAYS_INLINE void check_product(Checker *c, Inst inst, Role result_role, Role left_role,
                                        Role right_role) {
  const Extent result = expect_factor(c, inst, 1, result_role);
  const Extent left = expect_factor(c, inst, 3, left_role);
  const Extent right = expect_factor(c, inst, 4, right_role);
  expect_components_of(c, inst, 3, result_type(c, inst), "the result");
  expect_components_of(c, inst, 4, result_type(c, inst), "the result");
  if (counts_differ(left.columns, right.rows))
    report(c, inst, RULE_MATRIX_PRODUCT_SHAPE,
           "%N cannot multiply %T by %T: %u columns meet %u rows", operand_type(c, inst, 3),
           operand_type(c, inst, 4), left.columns, right.rows);
  else if (counts_differ(left.rows, result.rows) || counts_differ(right.columns, result.columns))
    report(c, inst, RULE_MATRIX_PRODUCT_SHAPE,
           "%T times %T has %u rows and %u columns, so it is not %T", operand_type(c, inst, 3),
           operand_type(c, inst, 4), left.rows, right.columns, result_type(c, inst));
}

void check_vector_times_matrix(Checker *c, Inst inst) {
  check_product(c, inst, AS_ROW, AS_ROW, AS_MATRIX);
}

void check_matrix_times_vector(Checker *c, Inst inst) {
  check_product(c, inst, AS_COLUMN, AS_MATRIX, AS_COLUMN);
}

void check_matrix_times_matrix(Checker *c, Inst inst) {
  check_product(c, inst, AS_MATRIX, AS_MATRIX, AS_MATRIX);
}

void check_outer_product(Checker *c, Inst inst) {
  check_product(c, inst, AS_MATRIX, AS_COLUMN, AS_ROW);
}

static void require_dot_capability(Checker *c, Inst inst, uint32_t capability) {
  if (!declares(c, capability))
    report(c, inst, RULE_DOT_CAPABILITY, "%N of %T needs OpCapability %E", operand_type(c, inst, 3),
           SPVK_KIND_Capability, capability);
}

void check_dot(Checker *c, Inst inst) {
  check_product(c, inst, AS_SCALAR, AS_ROW, AS_COLUMN);
  if (UNLIKELY(result_type(c, inst)->traits & HAS_BFLOAT16))
    require_dot_capability(c, inst, Capability_BFloat16DotProductKHR);
}

void check_extended_arithmetic(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, STRUCT), *part = member_type(&c->types, result, 0);
  const Kinds kinds = inst.opcode == OpSMulExtended ? INTS : UINTS;
  if (result->count != 2 || !is_kind(part, kinds) || member_type(&c->types, result, 1) != part) {
    report(c, inst, RULE_RESULT_TYPE,
           "the result of %N must have two members of one type, %K, but is %T", kinds, result);
    mute(c, inst);
  }
  expect_operand_is(c, inst, 3, part, "the type of the result's members");
  expect_operand_is(c, inst, 4, part, "the type of the result's members");
}

void check_integer_dot(Checker *c, Inst inst) {
  const bool is_unsigned = inst.opcode == OpUDot || inst.opcode == OpUDotAccSat;
  const bool is_mixed = inst.opcode == OpSUDot || inst.opcode == OpSUDotAccSat;
  const bool accumulates =
      inst.opcode == OpSDotAccSat || inst.opcode == OpUDotAccSat || inst.opcode == OpSUDotAccSat;
  const Type *result = expect_result(c, inst, is_unsigned ? UINT_SCALAR : INT_SCALAR);
  if (accumulates) expect_like_result(c, inst, 5);
  const Type *first = expect_operand(c, inst, 3, INTS);
  if (is_kind(first, INT_SCALAR)) {
    expect_operand_shape(c, inst, 3, (Shape){INT_SCALAR, 32, 0});
    expect_operand_shape(c, inst, 4, (Shape){INT_SCALAR, 32, 0});
    if (inst.count <= 5u + accumulates)
      report(c, inst, RULE_DOT_PACKING, "%N of two scalars needs a packed vector format");
    require_dot_capability(c, inst, Capability_DotProductInput4x8BitPacked);
  } else {
    expect_operand(c, inst, 3, is_unsigned ? UINT_VECTOR : INT_VECTOR);
    expect_operand(c, inst, 4, is_unsigned || is_mixed ? UINT_VECTOR : INT_VECTOR);
    const Type *second = operand_type(c, inst, 4);
    /* SPIRV-Tools compares the lengths only of two vectors of one sort. */
    if (first->opcode == second->opcode)
      expect_count_of(c, inst, 4, first, "the other vector");
    else
      expect_strictly(c, inst, 4, second->count == first->count, "as long as the other vector");
    expect_width_of(c, inst, 4, first, "the other vector");
    if (!declares(c, Capability_DotProductInputAll))
      require_dot_capability(c, inst,
                             first->width == 8 && first->count == 4
                                 ? Capability_DotProductInput4x8Bit
                                 : Capability_DotProductInputAll);
  }
  const uint32_t width = is_kind(first, INT_SCALAR) ? 8 : first->width;
  if (result->width < width)
    report(c, inst, RULE_OPERAND_COMPONENT_WIDTH,
           "the result of %N must have at least the %u bits of a component, but is %T", width,
           result);
}

static void expect_encoding(Checker *c, Inst inst, const Type *type, bool fits,
                            const char *wanted) {
  if (fits) return;
  report(c, inst, RULE_DOT_ENCODING, "%N needs floats in %s, but has %T", wanted, type);
  mute(c, inst);
}

void check_mixed_dot(Checker *c, Inst inst) {
  const bool is_narrow = inst.opcode == OpFDot2MixAcc16VALVE;
  const bool of_bytes = inst.opcode == OpFDot4MixAcc32VALVE;
  const Shape factor = of_bytes ? (Shape){FLOAT_VECTOR, 8, 4} : (Shape){FLOAT_VECTOR, 16, 0};
  const Type *result = expect_result_shape(c, inst, (Shape){FLOAT_SCALAR, is_narrow ? 16 : 32, 0});
  const Type *first = expect_operand_shape(c, inst, 3, factor);
  const Type *second = expect_operand_shape(c, inst, 4, factor);
  expect_like_result(c, inst, 5);
  if (of_bytes) {
    expect_encoding(c, inst, first, first->traits & HAS_FLOAT8, "E4M3 or E5M2");
    expect_encoding(c, inst, second, second->traits & HAS_FLOAT8, "E4M3 or E5M2");
    return;
  }
  /* SPIRV-Tools is content if either vector has two components. */
  if (first->count != 2 && second->count != 2)
    expect_operand_shape(c, inst, 3, (Shape){FLOAT_VECTOR, 16, 2});
  expect_strictly(c, inst, 3, first->count == 2, "a vector of 2 components");
  expect_strictly(c, inst, 4, second->count == 2, "a vector of 2 components");
  expect_encoding(c, inst, second, second->encoding == first->encoding, "one encoding");
  expect_encoding(c, inst, result, !is_narrow || result->encoding == first->encoding,
                  "one encoding");
  require_dot_capability(c, inst,
                         first->traits & HAS_BFLOAT16 ? Capability_DotProductBFloat16AccVALVE
                         : is_narrow                  ? Capability_DotProductFloat16AccFloat16VALVE
                                     : Capability_DotProductFloat16AccFloat32VALVE);
}
