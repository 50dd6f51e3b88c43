#include "validate/core/image_types.h"

#include "report/message.h"
#include "validate/extensions/image_processing.h"

static bool has_sound_fields(const Image *image) {
  return image->depth <= 2 && image->arrayed <= 1 && image->multisampled <= 1 &&
         image->sampled <= USED_AS_STORAGE;
}

const Image *expect_image(Checker *c, Inst inst, uint32_t word, Kinds kind) {
  const Type *type = expect_operand(c, inst, word, kind);
  const Image *image = image_fields(c, kind == IMAGE ? type : type->element);
  if (UNLIKELY(has_errors(c)) && (!image->id || !has_sound_fields(image))) mute(c, inst);
  forbid_processing_texture(c, inst, word);
  return image;
}

void wrong_dim(Checker *c, Inst inst, const Image *image, Dims allowed, uint32_t vuid,
               const char *what) {
  Text dims = text_in(c->arena);
  uint32_t listed = 0;
  for (uint32_t rest = allowed; rest; rest &= rest - 1) {
    const uint32_t bit = lowest_bit(rest);
    add_list_separator(&dims, listed++, count_bits(allowed));
    text_add(&dims,
             enumerant_name(SPVK_KIND_Dim, bit > Dim_SubpassData ? Dim_TileImageDataEXT : bit));
  }
  report_vuid(c, inst, RULE_IMAGE_DIM, vuid, "%s needs an image whose Dim is %s, but it is %E",
              what ? what : opcode_name(inst.opcode), text_string(&dims), SPVK_KIND_Dim,
              image->dim);
  note_definition(c, image->id);
}

void expect_single_sample(Checker *c, Inst inst, const Image *image, const char *what) {
  if (LIKELY(!image->multisampled)) return;
  report(c, inst, RULE_IMAGE_MULTISAMPLE, "%s needs an image with MS 0, but %I is multisampled",
         what ? what : opcode_name(inst.opcode), image->id);
  note_definition(c, image->id);
}

void expect_coordinate(Checker *c, Inst inst, uint32_t word, Kinds kinds, uint32_t count) {
  const Type *coordinate = expect_operand_shape(c, inst, word, (Shape){kinds, 32, 0});
  if (UNLIKELY(coordinate->count < count))
    report(c, inst, RULE_IMAGE_COORDINATE,
           "%O of %N must have at least %u components for this image, but is %T", word, count,
           coordinate);
}

void expect_texel_of(Checker *c, Inst inst, const Image *image, const Type *texel) {
  if (LIKELY(texel->scalar->id == image->sampled_type_id)) return;
  report(c, inst, RULE_IMAGE_TEXEL_TYPE, "the image's sampled type is %T, but %N has a texel of %T",
         sampled_type_of(c, image), texel);
  note_definition(c, image->id);
}

Kinds format_kind(uint32_t format) {
  if (format <= ImageFormat_R8Snorm) return FLOAT_SCALAR;
  return format <= ImageFormat_R8i || format == ImageFormat_R64i ? SINT_SCALAR : UINT_SCALAR;
}

static void check_field_range(Checker *c, Inst inst, const char *name, uint32_t value,
                              uint32_t highest) {
  if (value <= highest) return;
  report(c, inst, RULE_IMAGE_TYPE_FIELD, "%s of %N must be from 0 to %u, but is %u", name, highest,
         value);
  mute(c, inst);
}

static void check_sampled_type(Checker *c, Inst inst, const Type *type) {
  const bool is_long = is_sized(type, INT_SCALAR, 64);
  const bool fits = c->vulkan   ? is_long || is_sized(type, NUMERIC_SCALAR, 32)
                    : c->opencl ? type->kind == VOID_TYPE
                                : is_kind(type, NUMERIC_SCALAR | VOID_TYPE);
  if (fits) return;
  report(c, inst, RULE_IMAGE_SAMPLED_TYPE, "an image's sampled type must be %s, but is %T",
         c->vulkan   ? "a 32-bit float or a 32- or 64-bit integer in Vulkan"
         : c->opencl ? "void in OpenCL"
                     : "a numeric scalar or void",
         type);
  mute(c, inst);
}

static void check_attachment_type(Checker *c, Inst inst, const Image *image) {
  const bool is_tile = image->dim == Dim_TileImageDataEXT;
  const bool wrongly_arrayed = image->arrayed && (is_tile || c->vulkan);
  const char *need = image->sampled != USED_AS_STORAGE      ? "Sampled 2"
                     : wrongly_arrayed                      ? "Arrayed 0"
                     : image->format != ImageFormat_Unknown ? "the format Unknown"
                     : is_tile && image->depth              ? "Depth 0"
                     : is_tile && sampled_type_of(c, image)->kind == VOID_TYPE
                         ? "a sampled type other than void"
                         : NULL;
  const bool has_vuid = !is_tile && (image->sampled != USED_AS_STORAGE || wrongly_arrayed);
  if (need)
    report_vuid(c, inst, RULE_IMAGE_ATTACHMENT_TYPE, has_vuid ? 6214 : 0,
                "an image whose Dim is %E must have %s", SPVK_KIND_Dim, image->dim, need);
}

static void check_opencl_image_type(Checker *c, Inst inst, const Image *image) {
  const bool may_multisample = is_opencl_3(c) && has_dim(image, DIM_2D);
  const char *need = image->arrayed && !has_dim(image, DIM_1D | DIM_2D)
                         ? "Arrayed 0, unless it is 1D or 2D"
                     : image->multisampled && !may_multisample ? "MS 0"
                     : image->sampled                          ? "Sampled 0"
                     : inst.count < 10                         ? "an access qualifier"
                                                               : NULL;
  if (need) report(c, inst, RULE_IMAGE_TYPE_ENVIRONMENT, "in OpenCL, an image must have %s", need);
}

static void check_vulkan_image_type(Checker *c, Inst inst, const Image *image) {
  if (image->sampled == USED_EITHER_WAY)
    report_vuid(c, inst, RULE_IMAGE_TYPE_ENVIRONMENT, 4657,
                "an image has Sampled 0, but Vulkan needs 1 for sampling or 2 for storage");
  if (image->dim == Dim_Rect)
    report_vuid(c, inst, RULE_IMAGE_TYPE_ENVIRONMENT, 9638,
                "an image has the Dim Rect, which Vulkan lacks");
  if (image->format == ImageFormat_Unknown) return;
  /* Signedness is left to each access, which can override it. */
  const Type *type = sampled_type_of(c, image);
  const Kinds kinds = format_kind(image->format) == FLOAT_SCALAR ? FLOAT_SCALAR : INT_SCALAR;
  const bool is_long = image->format == ImageFormat_R64i || image->format == ImageFormat_R64ui;
  const uint32_t width = is_long ? 64 : 32;
  if (!is_sized(type, kinds, width))
    report(c, inst, RULE_IMAGE_FORMAT,
           "the format %E needs a sampled type that is %K of %u bits, but it is %T",
           SPVK_KIND_ImageFormat, image->format, kinds, width, type);
}

void check_image_type(Checker *c, Inst inst) {
  const Image *image = (const Image *)inst.words;
  check_sampled_type(c, inst, sampled_type_of(c, image));
  check_field_range(c, inst, "Depth", image->depth, 2);
  check_field_range(c, inst, "Arrayed", image->arrayed, 1);
  check_field_range(c, inst, "MS", image->multisampled, 1);
  check_field_range(c, inst, "Sampled", image->sampled, 2);
  if (has_dim(image, DIM_SUBPASS | DIM_TILE))
    check_attachment_type(c, inst, image);
  else if (image->multisampled && image->sampled == USED_AS_STORAGE &&
           !declares(c, Capability_StorageImageMultisample))
    report(c, inst, RULE_IMAGE_CAPABILITY,
           "a storage image is multisampled; add OpCapability StorageImageMultisample");
  if (c->opencl) check_opencl_image_type(c, inst, image);
  if (c->vulkan) check_vulkan_image_type(c, inst, image);
}

void check_sampled_image_type(Checker *c, Inst inst) {
  const Type *type = type_named(&c->types, inst.words[2]);
  const Image *image = image_fields(c, type);
  if (type->kind != IMAGE)
    report_vuid(c, inst, RULE_SAMPLED_IMAGE_TYPE, 0, "%N must hold an image type, but holds %I",
                inst.words[2]);
  else if (image->sampled == USED_AS_STORAGE)
    report(c, inst, RULE_SAMPLED_IMAGE_TYPE,
           "%N must hold an image with Sampled 0 or 1, but %I is a storage image", image->id);
  else if (image->dim == Dim_Buffer && c->module->minor_version >= 6)
    report_vuid(c, inst, RULE_SAMPLED_IMAGE_TYPE, 0,
                "from SPIR-V 1.6, a sampled image cannot hold %I, whose Dim is Buffer", image->id);
}
