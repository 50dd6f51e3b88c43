/* Instructions that learn something from a pointer without accessing memory. */
#include "validate/core/memory.h"

#include "validate/core/pointer_queries.def"

void check_array_length(Checker *c, Inst inst) {
  const bool typed = inst.opcode == OpArrayLength;
  const uint32_t pointer_word = typed ? 3 : 4, member = inst.words[pointer_word + 1];
  expect_result_shape(c, inst,
                      (Shape){UINT_SCALAR, result_type(c, inst)->width == 64 ? 64 : 32, 0});
  const Type *pointer =
      expect_operand(c, inst, pointer_word, typed ? TYPED_POINTER : UNTYPED_POINTER);
  const Type *block = typed ? pointer->element : type_named(&c->types, inst.words[3]);
  if (block->kind != STRUCT)
    report(c, inst, RULE_POINTER_ARRAY_LENGTH, "%O of %N must lead to a struct, but leads to %T", 3,
           block);
  else if ((uint64_t)member + 1 != block->count)
    report(c, inst, RULE_POINTER_ARRAY_LENGTH,
           "%N must name the last of the %u members of %T, but names member %u", block->count,
           block, member);
  else if (member_type(&c->types, block, member)->kind != RUNTIME_ARRAY)
    report(c, inst, RULE_POINTER_ARRAY_LENGTH, "member %u must be a runtime array, but is %T",
           member, member_type(&c->types, block, member));
  else if (c->vulkan && pointer->storage_class == StorageClass_Uniform &&
           has_decoration(c->module, block->id, Decoration_Block))
    report(c, inst, RULE_POINTER_UNIFORM_LENGTH,
           "%N cannot measure a uniform buffer; use the StorageBuffer storage class");
}

void check_pointer_comparison(Checker *c, Inst inst) {
  expect_result(c, inst, inst.opcode == OpPtrDiff ? INT_SCALAR : BOOL_SCALAR);
  const Type *first = expect_operand(c, inst, 3, POINTER);
  const Type *second = expect_operand(c, inst, 4, POINTER);
  if (inst.opcode == OpPtrDiff || (first->kind | second->kind) == TYPED_POINTER)
    expect_operand_is(c, inst, 4, first, "the type of the other pointer");
  if (first->storage_class != second->storage_class)
    report(c, inst, RULE_POINTER_COMPARISON, "%N needs one storage class, but compares %T with %T",
           first, second);
  else if (first->storage_class == StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_POINTER_COMPARISON,
           "%N cannot compare PhysicalStorageBuffer pointers; convert them to integers");
  else if (c->module->addressing_model == AddressingModel_Logical ||
           (c->memory->logical && !declares(c, Capability_VariablePointersStorageBuffer)))
    require_variable_pointer(c, inst, first, "compare");
}
