/* Products and sums of cooperative vectors. */
#include "validate/core/componentwise.h"

#include "validate/extensions/cooperative_vectors.def"

static const Shape int32 = {INT_SCALAR, 32, 0};

static const Type *expect_cooperative(Checker *c, Inst inst, uint32_t word) {
  const Type *type = word == 1 ? result_type(c, inst) : operand_type(c, inst, word);
  if (type->opcode == OpTypeVectorIdEXT) return type;
  report(c, inst, word == 1 ? RULE_RESULT_TYPE : RULE_OPERAND_TYPE,
         "%N needs a cooperative vector for %I, but has %T", inst.words[word == 1 ? 2 : word],
         type);
  mute(c, inst);
  return c->types.all;
}

/* A pointer at `word`, and an offset after it. */
static void expect_buffer(Checker *c, Inst inst, uint32_t word) {
  const Type *pointer = expect_operand(c, inst, word, POINTER), *array = pointer->element;
  const bool is_shared = pointer->storage_class == StorageClass_Workgroup ||
                         pointer->storage_class == StorageClass_StorageBuffer ||
                         pointer->storage_class == StorageClass_PhysicalStorageBuffer;
  const bool holds_numbers =
      pointer->kind == UNTYPED_POINTER ||
      (is_kind(array, ARRAY) && is_kind(array->element, NUMERIC_SCALAR | NUMERIC_VECTOR));
  if (!is_shared || !holds_numbers)
    report(c, inst, RULE_COOP_VECTOR_BUFFER,
           "%O must point to an array of numbers in Workgroup, StorageBuffer or "
           "PhysicalStorageBuffer, but is %T",
           word, pointer);
  const bool is_long = operand_type(c, inst, word + 1)->width == 64;
  expect_operand_shape(c, inst, word + 1, (Shape){INT_SCALAR, is_long ? 64 : 32, 0});
}

/* Gives its value, or 0 if specialization decides it. */
static uint32_t expect_setting(Checker *c, Inst inst, uint32_t word) {
  uint32_t value = 0;
  expect_operand_shape(c, inst, word, int32);
  expect_constant(c, inst, word);
  int32_constant(&c->types, inst.words[word], &value);
  return value;
}

static void expect_length(Checker *c, Inst inst, const Type *vector, uint32_t word) {
  uint32_t length;
  expect_setting(c, inst, word);
  if (int32_constant(&c->types, inst.words[word], &length) && vector->count &&
      vector->count != length)
    report(c, inst, RULE_COOP_VECTOR_LENGTH, "%O of %N is %u, but %T has %u components", word,
           length, vector, vector->count);
}

void check_vector_matrix_multiply(Checker *c, Inst inst) {
  const bool adds = inst.opcode == OpCooperativeVectorMatrixMulAddNV;
  const uint32_t m = adds ? 11 : 8, k = m + 1, layout = m + 2, transpose = m + 3, stride = m + 4;
  const Type *result = expect_cooperative(c, inst, 1), *input = operand_type(c, inst, 3);
  if (!expect_strictly(c, inst, 3, input->opcode == OpTypeVectorIdEXT, "a cooperative vector"))
    input = c->types.all;
  if (result->width != 32 && !is_sized(result, FLOAT_VECTOR, 16))
    report(c, inst, RULE_RESULT_TYPE,
           "the result of %N must have 32-bit components or 16-bit floats, but is %T", result);
  const uint32_t interpretation = expect_setting(c, inst, 4);
  const bool may_be_packed = interpretation == ComponentType_SignedInt8PackedNV ||
                             interpretation == ComponentType_UnsignedInt8PackedNV ||
                             is_spec_constant(c->module, inst.words[4]);
  for (uint32_t word = 5; word < m; word += 3) { /* the matrix, then any bias */
    expect_buffer(c, inst, word);
    expect_setting(c, inst, word + 2);
  }
  expect_length(c, inst, result, m);
  expect_length(c, inst, may_be_packed ? c->types.all : input, k);
  expect_setting(c, inst, layout);
  expect_operand(c, inst, transpose, BOOL_SCALAR);
  expect_constant(c, inst, transpose);
  if (stride < inst.count)
    expect_strictly(c, inst, stride, has_shape(operand_type(c, inst, stride), int32),
                    "a 32-bit integer");
}

void check_outer_product_accumulate(Checker *c, Inst inst) {
  enum { LAYOUT = 5, INTERPRETATION, STRIDE };
  expect_buffer(c, inst, 1);
  const Type *first = expect_cooperative(c, inst, 3);
  expect_cooperative(c, inst, 4);
  expect_components_of(c, inst, 4, first, "the other vector");
  expect_setting(c, inst, LAYOUT);
  expect_setting(c, inst, INTERPRETATION);
  if (inst.count > STRIDE) expect_operand_shape(c, inst, STRIDE, int32);
}

void check_reduce_sum_accumulate(Checker *c, Inst inst) {
  expect_buffer(c, inst, 1);
  expect_cooperative(c, inst, 3);
}
