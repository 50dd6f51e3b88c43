/* What global variables need by their declarations, whether or not anything uses them. */
#include "device/survey/survey.h"
#include "validate/core/block_structs.h"

enum { SMALL_16 = HAS_INT16 | HAS_FLOAT16, SMALL = HAS_INT8 | HAS_FLOAT8 | SMALL_16 };

/* The need for 8 bits, which that for 16 follows; or NEED_COUNT. */
static Need small_storage_need(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_StorageBuffer:
  case StorageClass_ShaderRecordBufferKHR:
  case StorageClass_PhysicalStorageBuffer: return NEED_BUFFER_8;
  case StorageClass_Uniform: return NEED_UNIFORM_8;
  case StorageClass_PushConstant: return NEED_PUSH_CONSTANT_8;
  case StorageClass_Workgroup: return NEED_WORKGROUP_8;
  case StorageClass_Input:
  case StorageClass_Output: return NEED_INTERFACE_8;
  default: return NEED_COUNT;
  }
}

static void survey_small_storage(Survey *s, Inst inst, uint32_t storage_class, const Type *type) {
  Need first = small_storage_need(storage_class);
  const Type *block = without_arrays(type);
  if (first == NEED_COUNT || (first == NEED_WORKGROUP_8 && !is_plain_block(s->module, block)))
    return;
  if (first == NEED_UNIFORM_8 && is_buffer_block(s->module, block)) first = NEED_BUFFER_8;
  /* With untyped pointers it is the size of each access that counts. */
  if (first != NEED_INTERFACE_8 && can(s, Capability_UntypedPointersKHR)) return;
  if (type->traits & (first == NEED_INTERFACE_8 ? HAS_INT8 | HAS_FLOAT8 : HAS_INT8))
    need(s, inst, first);
  if (type->traits & SMALL_16) need(s, inst, need_after(first, 1));
}

void survey_small_access(Survey *s, Inst inst, uint32_t pointer_word, uint64_t size) {
  const Need first = small_storage_need(type_at(s, inst, pointer_word)->storage_class);
  if (size % 4 == 0 || first == NEED_COUNT || first == NEED_INTERFACE_8 ||
      (first == NEED_WORKGROUP_8 && !can(s, Capability_WorkgroupMemoryExplicitLayoutKHR)))
    return;
  need(s, inst, need_after(first, size % 2 == 0));
}

static void survey_image_variable(Survey *s, Inst variable, const Type *type, const Type *image) {
  const Holder *holder = holder_of(s->module, variable.words[2]);
  const uint32_t dim = image->words[3], sampled = image->words[7], format = image->words[8];
  if (dim == Dim_SubpassData) {
    if (!holds(s->module, holder, Decoration_InputAttachmentIndex))
      need(s, variable, type == image ? NEED_UNNUMBERED_ATTACHMENT : NEED_UNNUMBERED_ATTACHMENTS);
  } else if (sampled == 2 && format == ImageFormat_Unknown && dim != Dim_TileImageDataEXT) {
    if (!holds(s->module, holder, Decoration_NonWritable))
      need(s, variable, NEED_WRITE_WITHOUT_FORMAT);
    if (!holds(s->module, holder, Decoration_NonReadable))
      need(s, variable, NEED_READ_WITHOUT_FORMAT);
  }
}

static void survey_variable(Survey *s, Inst variable) {
  const uint32_t storage_class = variable.words[3];
  const Type *type = variable_data_type(s->types, variable);
  if (UNLIKELY(type->traits & SMALL)) survey_small_storage(s, variable, storage_class, type);
  if (storage_class == StorageClass_Workgroup) {
    if (variable.count > (variable.opcode == OpVariable ? 4 : 5))
      need(s, variable, NEED_WORKGROUP_INITIALIZER);
  } else if (type->contains & (IMAGE | RUNTIME_ARRAY)) {
    const Type *leaf = without_descriptor_array(type);
    if (leaf->kind == IMAGE) survey_image_variable(s, variable, type, leaf);
    if (storage_class == StorageClass_Uniform && leaf->contains & RUNTIME_ARRAY &&
        is_plain_block(s->module, leaf))
      need(s, variable, NEED_UNSIZED_UNIFORM);
  }
}

void survey_variables(Survey *s) {
  FOR_EACH_LISTED(variable, s->module, s->module->variables) survey_variable(s, variable);
  if (!(s->types->traits & SMALL) || !can(s, Capability_PhysicalStorageBufferAddresses)) return;
  for (uint32_t i = 1; i < s->module->types.count; i++) {
    const Type *type = &s->types->all[i];
    if (type->kind == TYPED_POINTER && type->storage_class == StorageClass_PhysicalStorageBuffer)
      survey_small_storage(s, type_inst(s->types, type), type->storage_class, type->element);
  }
}
