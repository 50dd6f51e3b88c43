/* The part of explicit layout that SPIR-V itself asks for. Alignment is for each API to say. */
#include "validate/core/block_structs.h"
#include "validate/vulkan/layout_faults.h"

#include "validate/strict/core_layout.def"

/* Under Vulkan, the default rules see to the other classes. */
static bool needs_layout(const Checker *c, uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_PushConstant: return !c->vulkan;
  default: return storage_class == StorageClass_ShaderRecordBufferKHR;
  }
}

static const char *describe(FaultKind kind) {
  switch (kind) {
  case FAULT_NO_OFFSET: return "has no Offset";
  case FAULT_NO_ARRAY_STRIDE: return "has no ArrayStride";
  case FAULT_NO_MATRIX_STRIDE: return "has no MatrixStride";
  case FAULT_NO_MATRIX_ORDER: return "is neither RowMajor nor ColMajor";
  case FAULT_OVERLAP:
  case FAULT_AFTER_RUNTIME_ARRAY: return "overlaps another member";
  case FAULT_ARRAY_STRIDE_SMALL:
  case FAULT_MATRIX_STRIDE_SMALL: return "has a stride that makes its elements overlap";
  default: return NULL;
  }
}

/* The size of a matrix takes in the padding after its last column, where nothing is stored. */
static bool may_be_in_padding(const Layouts *layouts, const Type *structure, Fault fault) {
  const Member before = member_at(layouts, structure, fault.previous);
  if (leaf_of(layouts, before.type)->kind != MATRIX)
    return before.type->contains & MATRIX && fault.found > before.offset;
  return !before.row_major &&
         fault.found + before.matrix_stride >= fault.needed + matrix_line_size(layouts, &before);
}

static void examine(Checker *c, const Layouts *layouts, const Type *type) {
  /* An array of descriptors is not in memory. */
  if (is_kind(type, ARRAY) && is_any_block(c->module, leaf_of(layouts, type))) return;
  const Fault fault = find_layout_fault(layouts, c->arena, type, LAYOUT_SCALAR);
  const char *wrong = describe(fault.kind);
  if (!wrong || (fault.kind == FAULT_OVERLAP && may_be_in_padding(layouts, type, fault))) return;
  const Inst inst = type_inst(&c->types, type);
  if (type->kind == STRUCT)
    report(c, inst, RULE_LAYOUT_INCOMPLETE, "%I needs an explicit layout, but member %u %s",
           type->id, fault.member, wrong);
  else
    report(c, inst, RULE_LAYOUT_INCOMPLETE, "%I needs an explicit layout, but %s", type->id, wrong);
}

static bool is_laid_out_by_driver(const Checker *c, const Type *type) {
  return has_decoration(c->module, type->id, Decoration_GLSLShared) ||
         has_decoration(c->module, type->id, Decoration_GLSLPacked);
}

/* By type index: the aggregates that buffers are declared to hold. NULL if there are none. */
static bool *find_buffer_types(Checker *c) {
  const uint32_t count = c->module->types.count;
  bool *held = NULL;
  for (uint32_t i = 1; i < count; i++) {
    const Type *type = &c->types.all[i];
    if (!is_kind(type->element, STRUCT | ARRAY) || !needs_layout(c, type->storage_class)) continue;
    if (!held) held = ARENA_NEW(c->arena, bool, count);
    if (held) held[type_index(&c->types, type->element)] = true;
  }
  return held;
}

void check_strict_layouts(Checker *c) {
  if (!declares(c, Capability_Shader) || has_option(c, SPVK_VAL_SKIP_BLOCK_LAYOUT)) return;
  if (c->vulkan && has_errors(c)) return; /* a shader record may share a type with a buffer */
  bool *held = find_buffer_types(c);
  Layouts layouts;
  if (!held || !layouts_build(&layouts, c->arena, &c->types, NULL)) return;
  /* Parts come before wholes, so going backwards meets each after all that hold it. */
  for (uint32_t i = c->module->types.count - 1; i > 0; i--) {
    const Type *type = &c->types.all[i];
    if (!held[i] || !is_kind(type, STRUCT | ARRAY) || type->traits & HAS_BROKEN_PART ||
        is_laid_out_by_driver(c, type))
      continue;
    examine(c, &layouts, type);
    for (uint32_t k = 0; k < (type->kind == STRUCT ? type->count : 1); k++)
      held[type_index(&c->types, member_type(&c->types, type, k))] = true;
  }
}
