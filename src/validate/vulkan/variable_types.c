#include "validate/vulkan/variable_types.h"

#include "validate/core/memory.h"

#include "validate/core/type_declarations.def"

#define HANDLE_KINDS (IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE | TENSOR)

static void expect_resource(Checker *c, Inst inst, const Type *data, Kinds kinds, uint32_t vuid) {
  const bool may_be_array = inst.words[3] != StorageClass_PushConstant;
  if (is_kind(may_be_array ? without_descriptor_array(data) : data, kinds)) return;
  report_vuid(c, inst, RULE_VARIABLE_RESOURCE_TYPE, vuid,
              "%E variable %I must hold %K%s, but holds %T", SPVK_KIND_StorageClass, inst.words[3],
              inst.words[2], kinds, may_be_array ? ", or an array of such" : "", data);
}

static void check_descriptor_array(Checker *c, Inst inst) {
  const uint32_t storage_class = inst.words[3];
  if (storage_class != StorageClass_StorageBuffer && storage_class != StorageClass_Uniform &&
      storage_class != StorageClass_UniformConstant)
    report(c, inst, RULE_VARIABLE_RUNTIME_ARRAY,
           "%I is a runtime array, so it must hold descriptors, but its storage class is %E",
           inst.words[2], SPVK_KIND_StorageClass, storage_class);
  else if (!declares(c, Capability_RuntimeDescriptorArray))
    report(c, inst, RULE_VARIABLE_RUNTIME_ARRAY,
           "%I is a runtime array of descriptors; add OpCapability RuntimeDescriptorArray",
           inst.words[2]);
}

static void check_open_struct(Checker *c, Inst inst, const Type *data) {
  if (inst.words[3] != StorageClass_StorageBuffer && inst.words[3] != StorageClass_Uniform)
    report(c, inst, RULE_VARIABLE_RUNTIME_ARRAY,
           "%I ends in a runtime array, so it must be a buffer, but its storage class is %E",
           inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
  else if (inst.words[3] == StorageClass_Uniform
               ? !is_any_block(c->module, data)
               : !has_decoration(c->module, data->id, Decoration_Block))
    report(c, inst, RULE_VARIABLE_RUNTIME_ARRAY,
           "%I ends in a runtime array, so its type %I must be decorated Block", inst.words[2],
           data->id);
}

static void check_runtime_arrays(Checker *c, Inst inst, const Type *data) {
  if (data->kind == RUNTIME_ARRAY) check_descriptor_array(c, inst);
  if (data->kind == STRUCT && member_type(&c->types, data, data->count - 1)->kind == RUNTIME_ARRAY)
    check_open_struct(c, inst, data);
}

static bool takes_long_vectors(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Function:
  case StorageClass_Private:
  case StorageClass_Uniform:
  case StorageClass_Workgroup:
  case StorageClass_StorageBuffer:
  case StorageClass_PushConstant:
  case StorageClass_ShaderRecordBufferKHR: return true;
  default: return false;
  }
}

/* A struct is searched once, so only its first variable is reported. */
static bool has_invariant_member(Checker *c, const Type *data) {
  uint8_t *plain = &c->memory->plain[type_index(&c->types, data)];
  if (data->kind != STRUCT || *plain & PLAIN_MEMBERS || !def_of(c->module, data->id)->holder)
    return false;
  *plain |= PLAIN_MEMBERS;
  for (uint32_t i = 0; i < data->count; i++)
    if (holds(c->module, member_holder(c->module, data->id, i), Decoration_Invariant)) return true;
  return false;
}

static void check_invariance(Checker *c, Inst inst, const Type *data) {
  if (inst.words[3] == StorageClass_Input || inst.words[3] == StorageClass_Output) return;
  const bool whole = has_decoration(c->module, inst.words[2], Decoration_Invariant);
  if (whole || has_invariant_member(c, data))
    report(c, inst, RULE_VARIABLE_INVARIANT,
           "%s%I is Invariant, so it must be Input or Output, but is %E",
           whole ? "" : "a member of ", inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
}

void check_vulkan_variable(Checker *c, Inst inst, const Type *data) {
  check_invariance(c, inst, data);
  switch (inst.words[3]) {
  case StorageClass_UniformConstant: expect_resource(c, inst, data, HANDLE_KINDS, 4655); break;
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer: expect_resource(c, inst, data, STRUCT, 6807); break;
  case StorageClass_PushConstant: expect_resource(c, inst, data, STRUCT, 6808); break;
  case StorageClass_CrossWorkgroup:
  case StorageClass_Generic:
  case StorageClass_AtomicCounter:
    /* Otherwise the pointer type has been reported. */
    if (inst.words[3] != result_type(c, inst)->storage_class)
      report_vuid(c, inst, RULE_TYPE_STORAGE_CLASS, 4643, "Vulkan has no %E storage class",
                  SPVK_KIND_StorageClass, inst.words[3]);
    break;
  default: break;
  }
  if (data->contains & RUNTIME_ARRAY) check_runtime_arrays(c, inst, data);
  if (declares(c, Capability_LongVectorEXT) && !takes_long_vectors(inst.words[3]) &&
      contents_of(c, data).long_vector)
    report(c, inst, RULE_VARIABLE_LONG_VECTOR,
           "%I holds a vector of more than 4 components, which the %E storage class does not take",
           inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
}

void check_vulkan_typeless_variable(Checker *c, Inst inst) {
  const uint32_t id = inst.words[2];
  if (inst.words[3] != StorageClass_UniformConstant)
    report_vuid(c, inst, RULE_VARIABLE_UNTYPED_RESOURCE, 11167,
                "%E variable %I needs a data type in Vulkan", SPVK_KIND_StorageClass, inst.words[3],
                id);
  else if (!is_descriptor_heap(c, id))
    report_vuid(c, inst, RULE_VARIABLE_UNTYPED_RESOURCE, 11347,
                "%I has no data type, so it must be the SamplerHeapEXT or ResourceHeapEXT built-in",
                id);
}
