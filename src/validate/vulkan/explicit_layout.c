/* Finds the types that Vulkan needs laid out, and those that it needs left alone. */
#include "validate/core/block_structs.h"
#include "validate/vulkan/layout_faults.h"

#include "validate/vulkan/explicit_layout.def"

/* What has been examined of one type. */
typedef struct {
  uint16_t starts; /* for straddles: a bit for each offset modulo 16 */
  uint8_t rules;   /* a bit for each LayoutRules */
} Seen;

typedef struct {
  Checker *c;
  Layouts layouts;
  Seen *seen;        /* by type index; NULL until the first aggregate is met */
  uint32_t *pending; /* type indices */
  uint32_t pending_count;
} Survey;

static DescriptorExtent extent_option(const Checker *c, spvk_heap_resource resource) {
  const DescriptorLayout given = c->options->descriptors[resource];
  return (DescriptorExtent){given.size, given.alignment};
}

/* False if memory ran out. */
static bool prepare(Survey *survey) {
  Checker *c = survey->c;
  if (survey->seen || c->arena->failed) return !c->arena->failed;
  const DescriptorExtents descriptors = {
      extent_option(c, SPVK_HEAP_BUFFER), extent_option(c, SPVK_HEAP_IMAGE),
      extent_option(c, SPVK_HEAP_SAMPLER), extent_option(c, SPVK_HEAP_TENSOR)};
  survey->seen = ARENA_NEW(c->arena, Seen, c->module->types.count);
  survey->pending = ARENA_RAW(c->arena, uint32_t, c->module->types.count);
  return layouts_build(&survey->layouts, c->arena, &c->types, &descriptors) && !c->arena->failed;
}

static LayoutRules rules_for(const Checker *c, uint32_t storage_class, const Type *type) {
  if (has_option(c, storage_class == StorageClass_Workgroup ? SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT
                                                            : SPVK_VAL_SCALAR_BLOCK_LAYOUT))
    return LAYOUT_SCALAR;
  const bool extended = storage_class == StorageClass_Uniform &&
                        !has_option(c, SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT) &&
                        !has_decoration(c->module, type->id, Decoration_BufferBlock);
  if (has_option(c, SPVK_VAL_RELAX_BLOCK_LAYOUT))
    return extended ? LAYOUT_RELAXED_EXTENDED : LAYOUT_RELAXED_BASE;
  return extended ? LAYOUT_EXTENDED : LAYOUT_BASE;
}

static void add_pending(Survey *survey, const Type *type, LayoutRules rules) {
  const uint32_t index = type_index(&survey->c->types, type);
  if (!is_kind(type, STRUCT | ARRAY) || survey->seen[index].rules >> rules & 1) return;
  survey->seen[index].rules |= (uint8_t)(1u << rules);
  survey->pending[survey->pending_count++] = index;
}

/* A part whose place specialization decides is left for the specialized module. */
static bool is_placed_later(const Layouts *layouts, const Type *whole, uint32_t index) {
  if (whole->kind == STRUCT) return member_at(layouts, whole, index).offset_spacing == SPACING_OPEN;
  return layout_of(layouts, whole)->stride_spacing == SPACING_OPEN;
}

/* Examines each struct and array in a type that has not met these rules yet. */
static bool examine_parts(Survey *survey, const LayoutUse *use, const Type *whole) {
  Checker *c = survey->c;
  bool sound = true;
  add_pending(survey, whole, use->rules);
  while (survey->pending_count) {
    const Type *type = &c->types.all[survey->pending[--survey->pending_count]];
    const Fault fault = find_layout_fault(&survey->layouts, c->arena, type, use->rules);
    if (UNLIKELY(fault.kind)) {
      report_layout_fault(c, &survey->layouts, use, type, fault);
      sound = false;
    }
    const bool has_aggregates = type->kind != STRUCT || holds_aggregates(type);
    const uint32_t parts = type->kind == STRUCT ? type->count : 1;
    for (uint32_t i = 0; has_aggregates && i < parts; i++) {
      const Type *part = member_type(&c->types, type, i);
      if (is_kind(part, STRUCT | ARRAY) && !is_placed_later(&survey->layouts, type, i))
        add_pending(survey, part, use->rules);
    }
  }
  return sound;
}

static bool straddles_at(const Survey *survey, const Type *type, uint64_t offset) {
  return layout_of(&survey->layouts, type)->straddles >> offset % 16 & 1;
}

/* The first member or element that holds a straddling vector. Moves `*offset` to it. */
static uint32_t straddling_part(const Survey *survey, const Type *type, uint64_t *offset) {
  const bool is_struct = type->kind == STRUCT;
  const uint64_t stride = layout_of(&survey->layouts, type)->stride;
  for (uint32_t i = 0; i < (is_struct ? type->count : 16); i++) {
    const Member part =
        is_struct ? member_at(&survey->layouts, type, i) : lone_member(type->element);
    const uint64_t start = *offset + part.offset + i * stride;
    if (part.offset_spacing != SPACING_FIXED || !straddles_at(survey, part.type, start)) continue;
    *offset = start;
    return i;
  }
  return 0;
}

static COLD void report_straddle(Survey *survey, const LayoutUse *use, const Type *type) {
  Checker *c = survey->c;
  for (uint64_t offset = 0; is_kind(type, STRUCT | ARRAY);) {
    uint16_t *starts = &survey->seen[type_index(&c->types, type)].starts;
    if (*starts >> offset % 16 & 1) return;
    *starts |= (uint16_t)(1u << offset % 16);
    const uint32_t index = straddling_part(survey, type, &offset);
    const Type *part = member_type(&c->types, type, index);
    if (is_kind(part, VECTOR))
      report_layout_fault(c, &survey->layouts, use, type,
                          (Fault){FAULT_STRADDLE, type, index, 0, offset, 0});
    type = part;
  }
}

static void require_layout(Survey *survey, Inst inst, uint32_t storage_class, const Type *type) {
  Checker *c = survey->c;
  if (!is_kind(type, STRUCT | ARRAY) || has_option(c, SPVK_VAL_SKIP_BLOCK_LAYOUT)) return;
  if (!prepare(survey)) return;
  /* An array of descriptors is not in memory. */
  if (storage_class != StorageClass_PhysicalStorageBuffer && is_kind(type, ARRAY) &&
      is_any_block(c->module, type->element))
    type = type->element;
  const LayoutUse use = {inst, storage_class, rules_for(c, storage_class, type)};
  if (!examine_parts(survey, &use, type)) return;
  if (is_relaxed(use.rules) && straddles_at(survey, type, 0)) report_straddle(survey, &use, type);
  if (leaf_of(&survey->layouts, type)->kind != MATRIX) return;
  const Member lone = lone_member(type);
  const Fault fault = find_matrix_array_fault(&survey->layouts, &lone, use.rules);
  if (fault.kind) report_layout_fault(c, &survey->layouts, &use, type, fault);
}

static bool has_layout_decorations(Survey *survey, const Type *type) {
  return is_kind(type, STRUCT | ARRAY) && prepare(survey) &&
         layout_of(&survey->layouts, type)->decorated_at;
}

static void forbid_layout(Survey *survey, Inst variable, const Type *type) {
  Checker *c = survey->c;
  if (!has_layout_decorations(survey, type)) return;
  if (!first_time(c, RULE_EXPLICIT_LAYOUT_UNWANTED, type->id)) return;
  const Inst decoration = inst_at(c->module, layout_of(&survey->layouts, type)->decorated_at);
  const uint32_t kind = decoration.words[first_parameter_word(decoration) - 1];
  report(c, variable, RULE_EXPLICIT_LAYOUT_UNWANTED,
         "%I is in the %E storage class, so its type %T must have no layout, but has %E",
         variable.words[2], SPVK_KIND_StorageClass, variable.words[3], type, SPVK_KIND_Decoration,
         kind);
  note(c, decoration, "%E is put on %I", SPVK_KIND_Decoration, kind, decoration.words[1]);
}

static void survey_laid_out_variable(Survey *survey, Inst variable, const Type *type) {
  Checker *c = survey->c;
  /* A buffer that is no block has been reported, and would lack offsets too. */
  const Type *block = without_descriptor_array(type);
  if (!is_any_block(c->module, block) && has_errors(c)) return;
  require_layout(survey, variable, variable.words[3], type);
  if (type->traits & HAS_UNKNOWN_LENGTH && prepare(survey) &&
      layout_of(&survey->layouts, type)->has_open_vector)
    report(c, variable, RULE_EXPLICIT_LAYOUT_OPEN_VECTOR,
           "%I needs a fixed layout, but %T holds a vector whose length is not a plain constant",
           variable.words[2], type);
}

/* Before SPIR-V 1.5, compilers shared laid out types between buffers and private memory. */
static bool private_memory_is_bare(const Checker *c) { return c->module->minor_version >= 5; }

static void survey_variable(Survey *survey, Inst variable) {
  Checker *c = survey->c;
  const Type *type = variable_data_type(&c->types, variable);
  switch (variable.words[3]) {
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_PushConstant: survey_laid_out_variable(survey, variable, type); break;
  case StorageClass_Workgroup:
    if (is_plain_block(c->module, type))
      survey_laid_out_variable(survey, variable, type);
    else
      forbid_layout(survey, variable, type);
    break;
  case StorageClass_UniformConstant:
    if (variable.opcode == OpVariable)
      forbid_layout(survey, variable, type);
    else
      require_layout(survey, variable, StorageClass_UniformConstant, type);
    break;
  case StorageClass_Private:
  case StorageClass_Function:
    if (private_memory_is_bare(c)) forbid_layout(survey, variable, type);
    break;
  default: break;
  }
}

/* An untyped pointer takes its layout from each instruction that reads it as a type. */
static void survey_untyped_access(Survey *survey, Inst inst, uint32_t pointer_word,
                                  const Type *type) {
  const Type *pointer = type_of(&survey->c->types, inst.words[pointer_word]);
  if (pointer->kind != UNTYPED_POINTER) return;
  switch (pointer->storage_class) {
  case StorageClass_Uniform:
  case StorageClass_UniformConstant:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_PushConstant:
  case StorageClass_Workgroup: require_layout(survey, inst, pointer->storage_class, type); break;
  default: break;
  }
}

static bool is_physical_pointer(const Type *type) {
  return type->kind == TYPED_POINTER && type->storage_class == StorageClass_PhysicalStorageBuffer;
}

static void survey_instruction(Survey *survey, Inst inst) {
  const Types *types = &survey->c->types;
  const bool has_type = shape_of(inst.opcode)->result_word == 2;
  const Type *result = has_type ? type_named(types, inst.words[1]) : types->all;
  if (is_physical_pointer(result) || inst.opcode == OpBufferPointerEXT)
    require_layout(survey, inst, result->storage_class, result->element);
  switch (inst.opcode) {
  case OpVariable:
    if (inst.words[3] == StorageClass_Function) survey_variable(survey, inst);
    break;
  case OpLoad: survey_untyped_access(survey, inst, 3, result); break;
  case OpStore: survey_untyped_access(survey, inst, 1, type_of(types, inst.words[2])); break;
  case OpUntypedAccessChainKHR:
  case OpUntypedInBoundsAccessChainKHR:
  case OpUntypedPtrAccessChainKHR:
  case OpUntypedInBoundsPtrAccessChainKHR:
  case OpUntypedArrayLengthKHR:
    survey_untyped_access(survey, inst, 4, type_named(types, inst.words[3]));
    break;
  default: break;
  }
}

/* The pointer types tell whether anything but the global variables can matter. */
static bool instructions_matter(Survey *survey) {
  const Checker *c = survey->c;
  for (uint32_t i = 1; i < c->module->types.count; i++) {
    const Type *type = &c->types.all[i];
    if (type->kind == UNTYPED_POINTER) return true;
    if (type->kind != TYPED_POINTER || !is_kind(type->element, STRUCT | ARRAY)) continue;
    if (is_physical_pointer(type)) return true;
    if (type->storage_class == StorageClass_Function && private_memory_is_bare(c) &&
        has_layout_decorations(survey, type->element))
      return true;
  }
  return false;
}

void check_explicit_layouts(Checker *c) {
  if (!c->vulkan) return;
  const Module *module = c->module;
  Survey survey = {.c = c};
  for (uint32_t i = 0; i < module->variables.count; i++)
    survey_variable(&survey, inst_at(module, module->variables.items[i]));
  if (instructions_matter(&survey))
    FOR_EACH_INST(inst, module, whole_module(module)) survey_instruction(&survey, inst);
}
