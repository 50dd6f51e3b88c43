/* Strict rules for images and samplers. */
#include "validate/core/image_types.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_images.def"

enum { ACCESS_QUALIFIER_WORD = 9 };

/* The image type of an operand that is an image or a sampled image; otherwise none. */
static const Type *image_type_at(const Checker *c, Inst inst, uint32_t word) {
  const Type *type = operand_type(c, inst, word);
  if (type->kind == SAMPLED_IMAGE) type = type->element;
  return type->kind == IMAGE ? type : c->types.all;
}

static uint32_t operand_mask(Inst inst) {
  const uint32_t word = word_of_operand(inst, SPVK_KIND_ImageOperands, NULL);
  return word ? inst.words[word] : 0;
}

static void check_access(Checker *c, Inst inst, const Type *type) {
  const bool writes = inst.opcode == OpImageWrite;
  const uint32_t barred = writes ? AccessQualifier_ReadOnly : AccessQualifier_WriteOnly;
  const uint32_t extends = ImageOperands_SignExtend | ImageOperands_ZeroExtend;
  if (type->words[0] >> 16 > ACCESS_QUALIFIER_WORD && type->words[ACCESS_QUALIFIER_WORD] == barred)
    report(c, inst, RULE_IMAGE_ACCESS_QUALIFIER, "%N %s an image that is %E",
           writes ? "writes" : "reads", SPVK_KIND_AccessQualifier, barred);
  if ((operand_mask(inst) & extends) == extends)
    report(c, inst, RULE_IMAGE_OPERAND_BOTH_EXTENDS,
           "%N may have SignExtend or ZeroExtend, but has both");
}

static void check_storage_access(Checker *c, Inst inst) {
  const bool writes = inst.opcode == OpImageWrite;
  const Type *type = image_type_at(c, inst, writes ? 1 : 3);
  const Image *image = image_fields(c, type);
  const uint32_t capability =
      writes ? Capability_StorageImageWriteWithoutFormat : Capability_StorageImageReadWithoutFormat;
  if (!type->kind) return;
  check_access(c, inst, type);
  if (!c->vulkan && image->format == ImageFormat_Unknown && has_dim(image, DIMS_OF_RESOURCES) &&
      !declares(c, Capability_Kernel) && !declares(c, capability) &&
      first_time(c, RULE_IMAGE_UNKNOWN_FORMAT, capability))
    report(c, inst, RULE_IMAGE_UNKNOWN_FORMAT,
           "the image of %N has an Unknown format; give it one, or add OpCapability %E",
           SPVK_KIND_Capability, capability);
}

static void check_sampling(Checker *c, Inst inst) {
  const Type *type = image_type_at(c, inst, 3);
  if (!type->kind) return;
  check_access(c, inst, type);
  if (image_fields(c, type)->dim == Dim_Buffer && operand_type(c, inst, 3)->kind == SAMPLED_IMAGE)
    report(c, inst, RULE_IMAGE_SAMPLING_SHAPE,
           "%N cannot sample a Buffer image; use OpImageFetch on it");
}

static void check_explicit_level(Checker *c, Inst inst) {
  check_sampling(c, inst);
  if (!(operand_mask(inst) & (ImageOperands_Lod | ImageOperands_Grad)))
    report(c, inst, RULE_IMAGE_OPERAND_LEVEL, "%N needs the image operand Lod or Grad");
  if (is_kind(operand_type(c, inst, 4), INTS) && !declares(c, Capability_Kernel))
    report(c, inst, RULE_IMAGE_INTEGER_SAMPLING,
           "outside a kernel, %O of %N must be floating-point, but is %T", 4,
           operand_type(c, inst, 4));
}

static void check_loaded_in_block(Checker *c, Inst inst) {
  for (uint32_t word = 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const uint32_t id = inst.words[word];
    const Def *def = def_of(c->module, id);
    if (def->opcode != OpLoad || def->index == c->block ||
        !is_kind(type_of(&c->types, id), IMAGE | SAMPLER | SAMPLED_IMAGE) ||
        !first_time(c, RULE_IMAGE_LOAD_BLOCK, id))
      continue;
    report(c, inst, RULE_IMAGE_LOAD_BLOCK,
           "%I is loaded in another block; load an image or a sampler where it is used", id);
    note_definition(c, id);
  }
}

static void visit(Checker *c, Inst inst) {
  /* Extended instructions only describe such a value, and a bindless handle is plain data. */
  if (c->block && !is_ext_inst(inst.opcode) && !declares(c, Capability_BindlessTextureNV))
    check_loaded_in_block(c, inst);
  switch (inst.opcode) {
  case OpTypeImage:
    if (is_sized(type_named(&c->types, inst.words[2]), INT_SCALAR, 64) &&
        !declares(c, Capability_Int64ImageEXT))
      report(c, inst, RULE_IMAGE_WIDE_CAPABILITY,
             "an image holds 64-bit integers; add OpCapability Int64ImageEXT");
    break;
  case OpImageRead:
  case OpImageSparseRead:
  case OpImageWrite: check_storage_access(c, inst); break;
  case OpImageSampleExplicitLod:
  case OpImageSampleDrefExplicitLod:
  case OpImageSampleProjExplicitLod:
  case OpImageSampleProjDrefExplicitLod:
  case OpImageSparseSampleExplicitLod:
  case OpImageSparseSampleDrefExplicitLod: check_explicit_level(c, inst); break;
  case OpImageSampleImplicitLod:
  case OpImageSampleDrefImplicitLod:
  case OpImageSparseSampleImplicitLod:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSampleProjImplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageDrefGather:
  case OpImageSparseDrefGather:
  case OpImageGather:
  case OpImageSparseGather:
  case OpImageFetch:
  case OpImageSparseFetch: check_sampling(c, inst); break;
  case OpImageGatherQCOM:
    check_sampling(c, inst);
    expect_dim(c, inst, expect_image(c, inst, 3, SAMPLED_IMAGE), DIM_2D | DIM_RECT, NULL);
    break;
  case OpImageQueryLod:
  case OpImageQueryLevels:
    if (image_fields(c, image_type_at(c, inst, 3))->multisampled)
      report(c, inst, RULE_IMAGE_SAMPLING_SHAPE, "%N needs an image with MS 0, but %I has MS 1",
             inst.words[3]);
    break;
  default: break;
  }
}

void check_strict_images(Checker *c) { walk_sound_instructions(c, visit); }
