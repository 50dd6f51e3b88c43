#include "validate/core/small_types.h"

#include "validate/core/memory.h"

static const struct {
  uint16_t storage_class, for_8_bits, for_16_bits;
} storage_capabilities[] = {
    {StorageClass_StorageBuffer, Capability_StorageBuffer8BitAccess,
     Capability_StorageBuffer16BitAccess},
    {StorageClass_PhysicalStorageBuffer, Capability_StorageBuffer8BitAccess,
     Capability_StorageBuffer16BitAccess},
    {StorageClass_Uniform, Capability_UniformAndStorageBuffer8BitAccess,
     Capability_UniformAndStorageBuffer16BitAccess},
    {StorageClass_PushConstant, Capability_StoragePushConstant8, Capability_StoragePushConstant16},
    {StorageClass_Input, 0, Capability_StorageInputOutput16},
    {StorageClass_Output, 0, Capability_StorageInputOutput16},
    {StorageClass_Workgroup, Capability_WorkgroupMemoryExplicitLayout8BitAccessKHR,
     Capability_WorkgroupMemoryExplicitLayout16BitAccessKHR},
};

/* 0 if there is none. */
static uint32_t storage_capability(uint32_t storage_class, uint32_t width) {
  for (size_t i = 0; i < COUNT_OF(storage_capabilities); i++)
    if (storage_capabilities[i].storage_class == storage_class)
      return width == 8 ? storage_capabilities[i].for_8_bits : storage_capabilities[i].for_16_bits;
  return 0;
}

bool allows_small_storage(const Checker *c, uint32_t storage_class, uint32_t width) {
  const uint32_t capability = storage_capability(storage_class, width);
  return capability && declares(c, capability);
}

void check_small_value_use(Checker *c, Inst user, uint32_t word) {
  if (opcode_is(user.opcode, CLASS(DEBUG) | CLASS(DECORATION))) return;
  switch (user.opcode) {
  case OpCopyObject:
  case OpStore:
  case OpFConvert:
  case OpUConvert:
  case OpSConvert: return;
  default: break;
  }
  const Type *type = operand_type(c, user, word);
  if (!(type->reaches & c->storage_traits)) return; /* its declaration has been reported */
  /* The rules of composites speak of a small result. */
  if ((in_group(user.opcode, GROUP_PARTS) || user.opcode == OpTranspose) &&
      result_type(c, user)->reaches & c->storage_traits)
    return;
  if (!first_time(c, RULE_SMALL_TYPE_USE, type->scalar->id)) return;
  report(c, user, RULE_SMALL_TYPE_USE,
         "%N cannot use %I, since %T may only be stored or converted; add OpCapability %s",
         user.words[word], type, full_capability(type->reaches & c->storage_traits));
}

static void check_storage(Checker *c, Inst inst, const Type *data, uint32_t storage_class,
                          Traits small) {
  const uint32_t width = small == HAS_INT8 ? 8 : 16;
  if (!small || allows_small_storage(c, storage_class, width)) return;
  if (storage_class == StorageClass_Uniform &&
      has_decoration(c->module, without_descriptor_array(data)->id, Decoration_BufferBlock) &&
      allows_small_storage(c, StorageClass_StorageBuffer, width))
    return;
  const uint32_t capability = storage_capability(storage_class, width);
  report(c, inst, RULE_SMALL_TYPE_STORAGE,
         "%I keeps %u-bit data in the %E storage class; add OpCapability %s", inst.words[2], width,
         SPVK_KIND_StorageClass, storage_class,
         capability ? enumerant_name(SPVK_KIND_Capability, capability) : full_capability(small));
}

void check_small_variable(Checker *c, Inst inst, const Type *data) {
  const Traits small = data->reaches & c->storage_traits;
  uint32_t storage_class = inst.words[3];
  /* What a pointer leads to is kept in the pointer's class. */
  if (data->kind == TYPED_POINTER) {
    storage_class = data->storage_class;
    data = data->element;
  }
  check_storage(c, inst, data, storage_class, small & (HAS_INT16 | HAS_FLOAT16));
  check_storage(c, inst, data, storage_class, small & HAS_INT8);
}

void check_small_access(Checker *c, Inst inst, const Type *data, Kinds whole) {
  const Traits small = data->reaches & c->storage_traits;
  if (small && !is_kind(data, whole))
    report(c, inst, RULE_SMALL_TYPE_ACCESS,
           "%N cannot move %T as a whole; load and store its parts, or add OpCapability %s", data,
           full_capability(small));
}
