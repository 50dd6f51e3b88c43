#include "validate/core/image_operands.h"

#include "validate/core/scopes.h"

enum {
  ANY_ACCESS = IMPLICIT_LOD | EXPLICIT_LOD | GATHERS | FETCHES | READS | WRITES,
  OFFSET_OPERANDS = ImageOperands_ConstOffset | ImageOperands_Offset | ImageOperands_ConstOffsets |
                    ImageOperands_Offsets,
  LEVEL_OPERANDS = ImageOperands_Lod | ImageOperands_Grad,
  SCOPED_OPERANDS = ImageOperands_MakeTexelAvailable | ImageOperands_MakeTexelVisible,
  EXTENDING_OPERANDS = ImageOperands_SignExtend | ImageOperands_ZeroExtend,
  DIMS_FLAT = DIMS_ALL & ~DIM_CUBE
};

/* The operands that bring ids, by their bit of the mask. */
static const struct {
  uint8_t id_count;
  uint8_t users; /* without the capabilities that add more */
  Dims dims;
  bool single_sample;
} operand_rules[] = {
    /* Bias */ {1, IMPLICIT_LOD, DIMS_WITH_LEVELS, true},
    /* Lod */ {1, EXPLICIT_LOD | FETCHES, DIMS_WITH_LEVELS, true},
    /* Grad */ {2, EXPLICIT_LOD, DIMS_ALL, true},
    /* ConstOffset */ {1, ANY_ACCESS, DIMS_FLAT, false},
    /* Offset */ {1, ANY_ACCESS, DIMS_FLAT, false},
    /* ConstOffsets */ {1, GATHERS, DIMS_FLAT, false},
    /* Sample */ {1, FETCHES | READS | WRITES, DIMS_ALL, false},
    /* MinLod */ {1, IMPLICIT_LOD, DIMS_WITH_LEVELS, true},
    /* MakeTexelAvailable */ {1, WRITES, DIMS_ALL, false},
    /* MakeTexelVisible */ {1, READS, DIMS_ALL, false}};

enum { RULED_OPERANDS = (1 << sizeof operand_rules / sizeof *operand_rules) - 1 };

/* The name of the lowest bit. */
static const char *operand_name(uint32_t bits) {
  return enumerant_name(SPVK_KIND_ImageOperands, bits & (0u - bits));
}

/* Whether a capability or another operand opens an operand to an instruction that lacks it. */
static bool is_opened(const Checker *c, Inst inst, uint32_t operand, uint32_t mask, uint32_t does) {
  if (operand == ImageOperands_MinLod) return mask & ImageOperands_Grad;
  if (does & (READS | WRITES))
    return operand == ImageOperands_Lod &&
           (declares(c, Capability_ImageReadWriteLodAMD) || is_opencl_3(c));
  return operand & (ImageOperands_Bias | ImageOperands_Lod) &&
         (inst.opcode == OpImageGather || inst.opcode == OpImageSparseGather) &&
         declares(c, Capability_ImageGatherBiasLodAMD);
}

static void expect_one_per_axis(Checker *c, Inst inst, uint32_t word, uint32_t operand, Kinds kinds,
                                const Image *image) {
  const Type *type = expect_operand_shape(c, inst, word, (Shape){kinds, 32, 0});
  if (type->count != axis_count(image))
    report(c, inst, RULE_IMAGE_OPERAND_SIZE,
           "%s must have %u components for a %E image, but %I is %T", operand_name(operand),
           axis_count(image), SPVK_KIND_Dim, image->dim, inst.words[word], type);
}

static void check_gather_offsets(Checker *c, Inst inst, uint32_t word) {
  const Type *type = operand_type(c, inst, word);
  if (type->kind != SIZED_ARRAY || type->count != 4 ||
      !has_shape(type->element, (Shape){INT_VECTOR, 32, 2}))
    report(c, inst, RULE_IMAGE_OPERAND_SIZE,
           "ConstOffsets must be an array of four pairs of 32-bit integers, but %I is %T",
           inst.words[word], type);
  expect_constant(c, inst, word);
}

static void check_dynamic_offset(Checker *c, Inst inst, uint32_t does) {
  if (c->vulkan && !(does & GATHERS) && !has_option(c, SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND) &&
      !has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) {
    report(c, inst, RULE_IMAGE_OPERAND_OFFSET,
           "%N has an Offset, which Vulkan keeps for gathers; use ConstOffset, or pass "
           "--allow-offset-texture-operand if the device has maintenance8");
    note_legalization(c);
  }
}

static void check_operand_ids(Checker *c, Inst inst, uint32_t word, uint32_t operand,
                              const ImageAccess *access) {
  const Shape one_float = {FLOAT_SCALAR, 32, 0}, one_integer = {INT_SCALAR, 32, 0};
  switch (operand) {
  case ImageOperands_Bias:
  case ImageOperands_MinLod: expect_operand_shape(c, inst, word, one_float); break;
  case ImageOperands_Lod:
    expect_operand_shape(c, inst, word,
                         access->does & (EXPLICIT_LOD | GATHERS) ? one_float : one_integer);
    break;
  case ImageOperands_Grad:
    expect_one_per_axis(c, inst, word, operand, FLOATS, access->image);
    expect_one_per_axis(c, inst, word + 1, operand, FLOATS, access->image);
    break;
  case ImageOperands_ConstOffset:
    expect_one_per_axis(c, inst, word, operand, INTS, access->image);
    if (!has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION) && !expect_constant(c, inst, word))
      note_legalization(c);
    break;
  case ImageOperands_Offset:
    expect_one_per_axis(c, inst, word, operand, INTS, access->image);
    check_dynamic_offset(c, inst, access->does);
    break;
  case ImageOperands_ConstOffsets: check_gather_offsets(c, inst, word); break;
  case ImageOperands_Sample: expect_operand_shape(c, inst, word, one_integer); break;
  default: check_memory_scope(c, inst, word); break;
  }
}

static void forbid_together(Checker *c, Inst inst, uint32_t bits) {
  if (bits & (bits - 1))
    report(c, inst, RULE_IMAGE_OPERAND_COMBINATION, "%N may have %s or %s, but has both",
           operand_name(bits), operand_name(bits & (bits - 1)));
}

static void check_combination(Checker *c, Inst inst, uint32_t mask) {
  forbid_together(c, inst, mask & OFFSET_OPERANDS);
  forbid_together(c, inst, mask & LEVEL_OPERANDS);
  if (mask & SCOPED_OPERANDS && !(mask & ImageOperands_NonPrivateTexel))
    report(c, inst, RULE_IMAGE_OPERAND_COMBINATION, "%N has %s; add NonPrivateTexel",
           operand_name(mask & SCOPED_OPERANDS));
}

/* SPIRV-Tools does not hold a written texel, or a sparse result, to this. */
static void check_extension(Checker *c, Inst inst, uint32_t mask, const ImageAccess *access) {
  const Kinds kinds = mask & ImageOperands_ZeroExtend ? UINTS : INTS;
  if (is_kind(access->texel, kinds)) return;
  report(c, inst,
         access->does & (WRITES | IS_SPARSE) ? RULE_IMAGE_OPERAND_EXTEND_STRICT
                                             : RULE_IMAGE_OPERAND_EXTEND,
         "with %s, the texel of %N must be %K, but is %T",
         kinds == UINTS ? "ZeroExtend" : "SignExtend", kinds, access->texel);
}

static void check_signedness(Checker *c, Inst inst, uint32_t mask, const Image *image) {
  const Kinds format = format_kind(image->format);
  const Type *type = sampled_type_of(c, image);
  if (format == FLOAT_SCALAR || !is_kind(type, INT_SCALAR)) return;
  const uint32_t extension = mask & EXTENDING_OPERANDS;
  const Kinds seen_as = mask & ImageOperands_SignExtend ? SINT_SCALAR
                        : extension                     ? UINT_SCALAR
                                                        : type->kind;
  if (seen_as == format) return;
  report(c, inst, RULE_IMAGE_FORMAT, "the format is %E, but %s makes %N see %s texels",
         SPVK_KIND_ImageFormat, image->format,
         extension ? operand_name(extension) : "the sampled type",
         seen_as == SINT_SCALAR ? "signed" : "unsigned");
  note_definition(c, image->id);
}

static void check_opencl_operands(Checker *c, Inst inst, uint32_t mask, uint32_t does) {
  if (does & WRITES && !is_opencl_3(c))
    report(c, inst, RULE_IMAGE_OPERAND_OPENCL, "before OpenCL 3.0, %N takes no image operands");
  else if (mask & ImageOperands_ConstOffset && does & (READS | WRITES | EXPLICIT_LOD))
    report(c, inst, RULE_IMAGE_OPERAND_OPENCL, "in OpenCL, %N takes no ConstOffset");
}

void check_image_operands(Checker *c, Inst inst, uint32_t word, const ImageAccess *access) {
  const Image *image = access->image;
  const uint32_t mask = word < inst.count ? inst.words[word] : 0;
  if (c->vulkan && image->format != ImageFormat_Unknown) check_signedness(c, inst, mask, image);
  if (UNLIKELY(!image->multisampled != !(mask & ImageOperands_Sample)))
    report(c, inst, RULE_IMAGE_MULTISAMPLE, "the image has MS %u, so %N %s the Sample operand",
           image->multisampled, image->multisampled ? "needs" : "cannot have");
  if (word++ >= inst.count) return;
  if (c->opencl) check_opencl_operands(c, inst, mask, access->does);
  check_combination(c, inst, mask);
  if (mask & EXTENDING_OPERANDS) check_extension(c, inst, mask, access);
  for (uint32_t rest = mask & RULED_OPERANDS; rest; rest &= rest - 1) {
    const uint32_t bit = lowest_bit(rest), operand = 1u << bit;
    if (!(access->does & operand_rules[bit].users) &&
        !is_opened(c, inst, operand, mask, access->does))
      report(c, inst, RULE_IMAGE_OPERAND_INSTRUCTION, "%N cannot have the image operand %s%s",
             operand_name(operand), operand == ImageOperands_MinLod ? " without Grad" : "");
    if (UNLIKELY(!has_dim(image, operand_rules[bit].dims)))
      wrong_dim(c, inst, image, operand_rules[bit].dims, 0, operand_name(operand));
    if (UNLIKELY(image->multisampled) && operand_rules[bit].single_sample)
      expect_single_sample(c, inst, image, operand_name(operand));
    check_operand_ids(c, inst, word, operand, access);
    word += operand_rules[bit].id_count;
  }
}
