/* Pointers to single texels, for atomics. */
#include "validate/core/image_types.h"

#include "validate/core/texel_pointers.def"

static const Type *expect_image_pointer_result(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, POINTER);
  if (result->storage_class != StorageClass_Image)
    report(c, inst, RULE_TEXEL_POINTER_TYPE, "the result of %N must point into Image, but is %T",
           result);
  return result;
}

static const Image *expect_image_type(Checker *c, Inst inst, uint32_t word, const Type *type) {
  if (type->kind != IMAGE) {
    report(c, inst, RULE_TEXEL_POINTER_TYPE, "%O of %N must lead to an image, but leads to %T",
           word, type);
    mute(c, inst);
  }
  return image_fields(c, type);
}

static void check_sample(Checker *c, Inst inst, uint32_t word, const Image *image) {
  expect_operand(c, inst, word, INT_SCALAR);
  uint64_t sample;
  if (!image->multisampled && (!int_constant(&c->types, inst.words[word], &sample) || sample))
    report(c, inst, RULE_IMAGE_MULTISAMPLE, "the image has MS 0, so %O must be the constant 0",
           word);
}

static bool has_atomics(const Checker *c, uint32_t format) {
  switch (format) {
  case ImageFormat_R32f:
  case ImageFormat_R32i:
  case ImageFormat_R32ui:
  case ImageFormat_R64i:
  case ImageFormat_R64ui: return true;
  case ImageFormat_Rg16f:
  case ImageFormat_Rgba16f: return declares(c, Capability_AtomicFloat16VectorNV);
  default: return false;
  }
}

static void check_atomic_format(Checker *c, Inst inst, const Image *image, uint32_t vuid) {
  const uint32_t format = image->format;
  if (c->vulkan && !has_atomics(c, format))
    report_vuid(c, inst, RULE_TEXEL_POINTER_FORMAT, vuid,
                "in Vulkan, %N needs a format with one 32- or 64-bit component, but it is %E",
                SPVK_KIND_ImageFormat, format);
}

/* Whether a texel of half floats is taken whole, as a vector. */
static bool is_half_vector_texel(const Checker *c, const Type *texel, const Image *image) {
  const uint32_t format = texel->count == 2 ? ImageFormat_Rg16f : ImageFormat_Rgba16f;
  return is_sized(texel, FLOAT_VECTOR, 16) && (texel->count == 2 || texel->count == 4) &&
         declares(c, Capability_AtomicFloat16VectorNV) && image->format == format &&
         sampled_type_of(c, image)->kind == FLOAT_SCALAR;
}

static void check_pointee(Checker *c, Inst inst, const Type *result, const Image *image) {
  if (result->kind == TYPED_POINTER && result->element != sampled_type_of(c, image) &&
      !is_half_vector_texel(c, result->element, image))
    report(c, inst, RULE_IMAGE_TEXEL_TYPE, "the image's sampled type is %T, but %N points to %T",
           sampled_type_of(c, image), result->element);
}

void check_texel_pointer(Checker *c, Inst inst) {
  const Type *result = expect_image_pointer_result(c, inst);
  const Type *pointer = expect_operand(c, inst, 3, TYPED_POINTER);
  const Image *image = expect_image_type(c, inst, 3, pointer->element);
  check_pointee(c, inst, result, image);
  expect_dim(c, inst, image, image->arrayed ? DIM_1D | DIM_2D | DIM_CUBE : DIMS_OF_RESOURCES, NULL);
  const Type *coordinate = expect_operand_shape(c, inst, 4, (Shape){INTS, 32, 0});
  if (coordinate->count != texel_address_size(image))
    report(c, inst, RULE_IMAGE_COORDINATE,
           "%O of %N must have %u components for this image, but is %T", 4,
           texel_address_size(image), coordinate);
  check_sample(c, inst, 5, image);
  check_atomic_format(c, inst, image, 4658);
}

void check_untyped_texel_pointer(Checker *c, Inst inst) {
  enum { COORDINATE = 5, SAMPLE };
  const Type *result = expect_image_pointer_result(c, inst);
  const Image *image = expect_image_type(c, inst, 3, type_named(&c->types, inst.words[3]));
  expect_operand(c, inst, 4, UNTYPED_POINTER);
  check_pointee(c, inst, result, image);
  expect_dim(c, inst, image, DIMS_OF_RESOURCES, NULL);
  expect_coordinate(c, inst, COORDINATE, INTS, texel_address_size(image));
  check_sample(c, inst, SAMPLE, image);
  check_atomic_format(c, inst, image, 11416);
}
