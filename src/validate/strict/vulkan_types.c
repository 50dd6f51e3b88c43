/* Types that Vulkan limits: opaque ones, sampled images, and those sized by specialization. */
#include "validate/core/image_types.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_types.def"

/* Types whose length a specialization constant gives. */
enum { OPEN_ARRAY = 1, OPEN_VECTOR = 2 };

static uint8_t openness(const Checker *c, const Type *type) {
  if (type->opcode != OpTypeArray && type->opcode != OpTypeVectorIdEXT) return 0;
  if (!is_spec_constant(c->module, type->words[3])) return 0;
  return type->opcode == OpTypeArray ? OPEN_ARRAY : OPEN_VECTOR;
}

/* By type index: the open types inside each, not counting itself. NULL if memory ran out. */
static const uint8_t *find_open_parts(Checker *c) {
  uint8_t *parts = ARENA_NEW(c->arena, uint8_t, c->module->types.count);
  for (uint32_t i = 1; parts && i < c->module->types.count; i++) {
    const Type *type = &c->types.all[i];
    const uint32_t count = type->kind == STRUCT ? type->count : is_kind(type, ARRAY);
    for (uint32_t k = 0; k < count; k++) {
      const Type *part = member_type(&c->types, type, k);
      parts[i] |= parts[type_index(&c->types, part)] | openness(c, part);
    }
  }
  return parts;
}

static void forbid_open_parts(Checker *c, Inst variable, const Type *type, const uint8_t *parts) {
  const uint8_t open = parts[type_index(&c->types, type)];
  if (open)
    report_vuid(c, variable, RULE_VARIABLE_SPECIALIZED_PART, open & OPEN_ARRAY ? 4681 : 12294,
                "%E variable %I has %s inside it whose length is a specialization constant",
                SPVK_KIND_StorageClass, variable.words[3], variable.words[2],
                open & OPEN_ARRAY ? "an array" : "a vector");
}

static void check_open_parts(Checker *c) {
  const Module *module = c->module;
  const uint8_t *parts = find_open_parts(c);
  const Interface *interfaces = interfaces_of(c);
  if (!parts || !interfaces) return;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    const Type *type = variable_data_type(&c->types, variable);
    const uint32_t storage_class = variable.words[3];
    if (storage_class == StorageClass_Workgroup
            ? is_any_block(c->module, type)
            : storage_class != StorageClass_Private && storage_class != StorageClass_Function &&
                  !is_input_or_output(storage_class))
      forbid_open_parts(c, variable, type, parts);
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    for (uint32_t k = 0; k < interfaces[i].count; k++) {
      const Inst variable = inst_at(module, interfaces[i].variables[k]);
      const Stages stage = stage_of_model(module->entry_points.items[i].model);
      if (is_input_or_output(variable.words[3]))
        forbid_open_parts(c, variable, interface_type(&c->types, stage, variable), parts);
    }
}

/* The default rule knows images and samplers. */
static void check_opaque_members(Checker *c, Inst inst) {
  const Type *type = type_named(&c->types, inst.words[1]);
  const bool heap = declares(c, Capability_DescriptorHeapEXT);
  if (type->kind != STRUCT || has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) return;
  for (uint32_t i = 0; i < type->count; i++) {
    const Type *member = innermost_type(c, member_type(&c->types, type, i));
    if (member->kind == RAY_QUERY || member->opcode == OpTypeHitObjectNV ||
        member->opcode == OpTypeHitObjectEXT || (member->kind == ACCELERATION_STRUCTURE && !heap))
      report_vuid(c, inst, RULE_TYPE_RAY_MEMBER, heap ? 11482 : 4667,
                  "under Vulkan a struct cannot hold %T, which is opaque, but member %u does",
                  member, i);
  }
}

static bool wraps_unsampled_image(const Checker *c, const Type *type) {
  return type->kind == SAMPLED_IMAGE && type->element->kind == IMAGE &&
         image_fields(c, type->element)->sampled != USED_WITH_SAMPLER;
}

/* The mask of image operands is the first word after the operands that is no id. */
static void check_offset_image(Checker *c, Inst inst) {
  const Type *type = operand_type(c, inst, 3);
  if (!wraps_unsampled_image(c, type)) return;
  uint32_t word = 4;
  while (word < inst.count && is_id_word(c->module, inst, word)) word++;
  const uint32_t offsets =
      ImageOperands_Offset | ImageOperands_ConstOffset | ImageOperands_ConstOffsets;
  if (word < inst.count && inst.words[word] & offsets &&
      first_time(c, RULE_SAMPLED_IMAGE_USAGE, type->id))
    report_vuid(c, inst, RULE_SAMPLED_IMAGE_USAGE, 4865,
                "%N has an offset, so its image must have Sampled 1, but is %T", type->element);
}

static void check_instruction(Checker *c, Inst inst) {
  switch (inst.opcode) {
  case OpUndef:
    if (is_kind(result_type(c, inst),
                IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE | TENSOR))
      report(c, inst, RULE_UNDEF_DESCRIPTOR, "%T comes from a descriptor, so %N cannot make one",
             result_type(c, inst));
    break;
  case OpTypeStruct: check_opaque_members(c, inst); break;
  case OpTypeSampledImage:
    if (wraps_unsampled_image(c, type_named(&c->types, inst.words[1])))
      report_vuid(c, inst, RULE_SAMPLED_IMAGE_USAGE, 6671,
                  "under Vulkan only an image with Sampled 1 takes a sampler, but %I has not",
                  inst.words[2]);
    break;
  case OpFConvert:
    if (result_type(c, inst)->traits & operand_type(c, inst, 3)->traits & HAS_MICRO_FLOAT)
      report(c, inst, RULE_CONVERSION_MICRO_FLOAT_SOURCE,
             "%T converts only to an IEEE, BFloat16KHR, Float8E4M3EXT or Float8E5M2EXT float, not "
             "to %T",
             operand_type(c, inst, 3), result_type(c, inst));
    break;
  default:
    if (inst.opcode != OpLoad && opcode_is(inst.opcode, CLASS(LOAD))) check_offset_image(c, inst);
  }
}

void check_strict_vulkan_types(Checker *c) {
  if (!c->vulkan) return;
  check_open_parts(c);
  FOR_EACH_INST(inst, c->module, whole_module(c->module)) check_instruction(c, inst);
}
