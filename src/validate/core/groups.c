/* Group instructions, which all the invocations of a group reach together. */
#include "validate/core/group_signatures.h"
#include "validate/core/opaque_operands.h"

#include "validate/core/groups.def"

void check_group_operation(Checker *c, Inst inst) { check_group_signature(c, inst); }

static bool copies_between(const Type *from, const Type *to) {
  return from->storage_class == StorageClass_Workgroup &&
         to->storage_class == StorageClass_CrossWorkgroup;
}

void check_group_async_copy(Checker *c, Inst inst) {
  enum { ELEMENT_COUNT = 6, STRIDE, EVENT };
  expect_opaque_result(c, inst, OpTypeEvent);
  const Type *destination = expect_operand(c, inst, 4, TYPED_POINTER);
  const Type *source = expect_operand(c, inst, 5, TYPED_POINTER);
  if (!copies_between(source, destination) && !copies_between(destination, source))
    report(c, inst, RULE_GROUP_COPY_POINTERS,
           "%N must copy between Workgroup and CrossWorkgroup, but copies from %E to %E",
           SPVK_KIND_StorageClass, source->storage_class, SPVK_KIND_StorageClass,
           destination->storage_class);
  if (!is_kind(destination->element, INTS | FLOATS) || source->element != destination->element)
    report(c, inst, RULE_GROUP_COPY_POINTERS,
           "%N must copy one numeric scalar or vector type, but copies %T to %T", source->element,
           destination->element);
  const bool is_64_bit = c->module->addressing_model == AddressingModel_Physical64;
  const Shape size = {INT_SCALAR, is_64_bit ? 64 : 32, 0};
  expect_operand_shape(c, inst, ELEMENT_COUNT, size);
  expect_operand_shape(c, inst, STRIDE, size);
  expect_opaque_operand(c, inst, EVENT, OpTypeEvent);
}

void check_group_wait_events(Checker *c, Inst inst) {
  expect_operand_shape(c, inst, 2, (Shape){INT_SCALAR, 32, 0});
  const Type *list = expect_operand(c, inst, 3, POINTER);
  if (list->kind == TYPED_POINTER && list->element->opcode != OpTypeEvent)
    report(c, inst, RULE_OPERAND_TYPE, "%O of %N must point to events, but points to %T", 3,
           list->element);
}
