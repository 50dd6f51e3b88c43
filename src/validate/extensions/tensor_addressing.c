#include "validate/extensions/tensor_addressing.h"

uint32_t tensor_dimensions(const Checker *c, const Type *type) {
  uint32_t dimensions = 0;
  if (type->opcode == OpTypeTensorLayoutNV || type->opcode == OpTypeTensorViewNV)
    int32_constant(&c->types, type->words[2], &dimensions);
  return dimensions;
}

void expect_tensor_addressing(Checker *c, Inst inst, uint32_t word, uint32_t opcode) {
  const Type *type = operand_type(c, inst, word);
  if (type->opcode != opcode)
    report(c, inst, RULE_OPERAND_TYPE, "%O of %N must be of an %P, but is %T", word, opcode, type);
}

/* 0 where the grammar fixes the count. */
static uint32_t values_per_dimension(uint32_t opcode) {
  switch (opcode) {
  case OpTensorLayoutSliceNV: return 2;
  case OpTensorLayoutSetDimensionNV:
  case OpTensorLayoutSetStrideNV:
  case OpTensorLayoutSetBlockSizeNV:
  case OpTensorViewSetDimensionNV:
  case OpTensorViewSetStrideNV: return 1;
  default: return 0;
  }
}

void check_tensor_addressing(Checker *c, Inst inst) {
  const bool is_view = in_group(inst.opcode, GROUP_TENSOR_VIEW);
  const uint32_t wanted = is_view ? OpTypeTensorViewNV : OpTypeTensorLayoutNV;
  const Type *result = result_type(c, inst);
  if (result->opcode != wanted)
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be an %P, but is %T", wanted, result);
  if (inst.count == 3) return;
  expect_like_result(c, inst, 3);
  const uint64_t count = (uint64_t)values_per_dimension(inst.opcode) * tensor_dimensions(c, result);
  if (count && count != inst.count - 4u)
    report(c, inst, RULE_TENSOR_ADDRESSING_COUNT,
           "%N needs %U values for %u dimensions, but has %u", count, tensor_dimensions(c, result),
           inst.count - 4u);
  for (uint32_t word = 4; word < inst.count; word++)
    expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, 32, 0});
}
