/* SPV_QCOM_cooperative_matrix_conversion: arrays that hold a row or a column of a matrix. */
#include "validate/core/componentwise.h"
#include "validate/extensions/cooperative_matrices.h"

#include "validate/extensions/matrix_arrays.def"

enum { FACTOR_LINE_BITS = 256 };

static void expect_element(Checker *c, Inst inst, const Type *holder, uint32_t int_width) {
  const Type *element = holder->element;
  if (is_sized(element, INT_SCALAR, int_width) || is_sized(element, FLOAT_SCALAR, 32) ||
      (element->kind == FLOAT_SCALAR && element->traits & HAS_FLOAT16))
    return;
  report(c, inst, RULE_COOP_MATRIX_ARRAY_ELEMENT,
         "%N needs %u-bit integers or 16- or 32-bit floats in %T", int_width, holder);
  mute(c, inst);
}

void check_array_bitcast(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, SIZED_ARRAY);
  const Type *source = expect_operand(c, inst, 3, SIZED_ARRAY);
  expect_element(c, inst, result, 32);
  expect_element(c, inst, source, 32);
  const uint64_t result_bits = (uint64_t)result->count * result->element->width;
  const uint64_t source_bits = (uint64_t)source->count * source->element->width;
  if (result_bits != source_bits && result_bits && source_bits)
    report(c, inst, RULE_COOP_MATRIX_ARRAY_LENGTH,
           "%N must keep the size, but %T has %U bits and %T has %U", source, source_bits, result,
           result_bits);
}

void check_sub_array(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, SIZED_ARRAY);
  const Type *source = expect_operand(c, inst, 3, SIZED_ARRAY);
  expect_element(c, inst, source, 32);
  if (result->element != source->element)
    report(c, inst, RULE_COOP_MATRIX_ARRAY_ELEMENT,
           "%N must keep the element type, but turns %T into %T", source, result);
  expect_operand_shape(c, inst, 4, (Shape){INT_SCALAR, 32, 0});
}

/* The array holds a column of a B matrix, or a row of any other: as it is, or packed in words. */
static void check_line(Checker *c, Inst inst, const Type *matrix, const Type *array) {
  const uint32_t use = matrix_property(c, matrix, MATRIX_USE);
  const bool is_factor = use != CooperativeMatrixUse_MatrixAccumulatorKHR;
  const bool is_packed = array->element != matrix->element;
  const uint32_t length = matrix_property(
      c, matrix, use == CooperativeMatrixUse_MatrixBKHR ? MATRIX_ROWS : MATRIX_COLUMNS);
  const uint64_t bits = (uint64_t)length * matrix->width;
  if (properties_differ(matrix_property(c, matrix, MATRIX_SCOPE), Scope_Subgroup))
    report(c, inst, RULE_COOP_MATRIX_SHAPE, "%N needs a matrix of Subgroup scope, but has %T",
           matrix);
  if (is_packed && !is_sized(array->element, UINT_SCALAR, 32))
    report(c, inst, RULE_COOP_MATRIX_ARRAY_ELEMENT,
           "%N needs an array of %T or of 32-bit unsigned integers, but has %T", matrix->element,
           array);
  if (use == UNKNOWN_PROPERTY) return;
  expect_element(c, inst, matrix, is_factor ? 8 : 32);
  if (length == UNKNOWN_PROPERTY) return;
  if (is_factor && bits != FACTOR_LINE_BITS)
    report(c, inst, RULE_COOP_MATRIX_ARRAY_LENGTH, "%N needs each %s of %T to have %u bits, not %U",
           use == CooperativeMatrixUse_MatrixBKHR ? "column" : "row", matrix, FACTOR_LINE_BITS,
           bits);
  const uint64_t wanted = is_packed ? bits / 32 : length;
  if (array->count && array->count != wanted)
    report(c, inst, RULE_COOP_MATRIX_ARRAY_LENGTH,
           "for %T, %N needs an array of %U elements, but has %T", matrix, wanted, array);
}

void check_matrix_from_arrays(Checker *c, Inst inst) {
  const Type *matrix = expect_result(c, inst, COOP_MATRIX_KHR);
  check_line(c, inst, matrix, expect_operand(c, inst, 3, SIZED_ARRAY));
}

void check_matrix_to_arrays(Checker *c, Inst inst) {
  const Type *array = expect_result(c, inst, SIZED_ARRAY);
  check_line(c, inst, expect_operand(c, inst, 3, COOP_MATRIX_KHR), array);
}
