/* Bit fields, and the logical instructions that have no regular signature. */
#include "validate/core/componentwise.h"
#include "validate/core/memory.h"

#include "validate/core/bits.def"

static void expect_bit_base(Checker *c, Inst inst) {
  const Type *base = expect_operand(c, inst, 3, INTS);
  if (c->vulkan && base->width != 32 && !has_option(c, SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE))
    report(c, inst, RULE_BIT_OPERAND_WIDTH,
           "%O of %N must be 32 bits wide, but is %T; with maintenance9, pass "
           "--allow-vulkan-32-bit-bitwise",
           3, base);
}

void check_bit_field(Checker *c, Inst inst) {
  const uint32_t first_scalar = inst.opcode == OpBitFieldInsert ? 5 : 4;
  expect_bit_base(c, inst);
  for (uint32_t word = 3; word < first_scalar; word++) expect_like_result(c, inst, word);
  for (uint32_t word = first_scalar; word < inst.count; word++)
    expect_operand(c, inst, word, INT_SCALAR);
}

void check_bit_count(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, INTS);
  expect_bit_base(c, inst);
  expect_count_of(c, inst, 3, result, "the result");
}

void check_any_or_all(Checker *c, Inst inst) {
  expect_result(c, inst, BOOL_SCALAR);
  expect_operand(c, inst, 3, BOOL_VECTOR);
}

/* For a result that is no scalar or vector. */
static void check_selected_type(Checker *c, Inst inst, const Type *result) {
  if (is_kind(result, POINTER)) {
    require_pointer_choice(c, inst, RULE_SELECT_TYPE, result, "choose");
  } else if (is_kind(result, IMAGE | SAMPLER | SAMPLED_IMAGE)) {
    if (!declares(c, Capability_BindlessTextureNV))
      report(c, inst, RULE_SELECT_TYPE,
             "%N cannot choose between values of %T; add OpCapability BindlessTextureNV", result);
  } else if (!is_kind(result, MATRIX | SIZED_ARRAY | STRUCT)) {
    expect_result(c, inst, SCALAR | VECTOR | MATRIX | SIZED_ARRAY | STRUCT | POINTER);
  } else if (c->module->minor_version < 4) {
    report(c, inst, RULE_SELECT_TYPE, "%N needs SPIR-V 1.4 to choose between values of %T", result);
  }
}

void check_select(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst);
  if (UNLIKELY(!is_kind(result, SCALAR | VECTOR))) check_selected_type(c, inst, result);
  const Type *condition = expect_operand(c, inst, 3, is_kind(result, VECTOR) ? BOOLS : BOOL_SCALAR);
  if (is_kind(result, VECTOR) && (condition->kind == BOOL_VECTOR || c->module->minor_version < 4))
    expect_count_of(c, inst, 3, result, "the result");
  expect_like_result(c, inst, 4);
  expect_like_result(c, inst, 5);
}
