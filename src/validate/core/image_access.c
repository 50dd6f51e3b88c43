/* The instructions that sample, gather, fetch, read and write texels. */
#include "validate/core/derivative_stages.h"
#include "validate/core/image_operands.h"
#include "validate/stage_limits.h"

#include "validate/core/image_access.def"

static uint32_t access_of(uint32_t opcode) {
  switch (opcode) {
  case OpImageSampleImplicitLod: return IMPLICIT_LOD;
  case OpImageSampleExplicitLod: return EXPLICIT_LOD;
  case OpImageSampleDrefImplicitLod: return IMPLICIT_LOD | COMPARES_DEPTH;
  case OpImageSampleDrefExplicitLod: return EXPLICIT_LOD | COMPARES_DEPTH;
  case OpImageSampleProjImplicitLod: return IMPLICIT_LOD | PROJECTS;
  case OpImageSampleProjExplicitLod: return EXPLICIT_LOD | PROJECTS;
  case OpImageSampleProjDrefImplicitLod: return IMPLICIT_LOD | PROJECTS | COMPARES_DEPTH;
  case OpImageSampleProjDrefExplicitLod: return EXPLICIT_LOD | PROJECTS | COMPARES_DEPTH;
  case OpImageSparseSampleImplicitLod: return IMPLICIT_LOD | IS_SPARSE;
  case OpImageSparseSampleExplicitLod: return EXPLICIT_LOD | IS_SPARSE;
  case OpImageSparseSampleDrefImplicitLod: return IMPLICIT_LOD | IS_SPARSE | COMPARES_DEPTH;
  case OpImageSparseSampleDrefExplicitLod: return EXPLICIT_LOD | IS_SPARSE | COMPARES_DEPTH;
  case OpImageGather: return GATHERS;
  case OpImageGatherQCOM: return GATHERS;
  case OpImageDrefGather: return GATHERS | COMPARES_DEPTH;
  case OpImageSparseGather: return GATHERS | IS_SPARSE;
  case OpImageSparseDrefGather: return GATHERS | IS_SPARSE | COMPARES_DEPTH;
  case OpImageFetch: return FETCHES;
  case OpImageSparseFetch: return FETCHES | IS_SPARSE;
  case OpImageRead: return READS;
  case OpImageSparseRead: return READS | IS_SPARSE;
  default: return WRITES;
  }
}

static const Type *expect_sparse_texel(Checker *c, Inst inst, Shape shape) {
  const Type *result = expect_result(c, inst, STRUCT);
  const Type *texel = member_type(&c->types, result, 1);
  if (result->count == 2 && is_kind(member_type(&c->types, result, 0), INT_SCALAR) &&
      has_shape(texel, shape))
    return texel;
  report(c, inst, RULE_IMAGE_SPARSE_RESULT,
         "the result of %N must be a struct of an integer and %K%s, but is %T", shape.kinds,
         shape.count ? " of 4 components" : "", result);
  mute(c, inst);
  return c->types.all;
}

/* Checks the result and the image of any access but a write. */
static ImageAccess begin_access(Checker *c, Inst inst) {
  const uint32_t does = access_of(inst.opcode);
  const bool gives_scalar = does & COMPARES_DEPTH && !(does & GATHERS);
  const Shape shape = does & READS   ? (Shape){INTS | FLOATS, 0, 0}
                      : gives_scalar ? (Shape){NUMERIC_SCALAR, 0, 0}
                                     : (Shape){NUMERIC_VECTOR, 0, 4};
  const Type *texel =
      does & IS_SPARSE ? expect_sparse_texel(c, inst, shape) : expect_result_shape(c, inst, shape);
  const Image *image = expect_image(c, inst, 3, does & (FETCHES | READS) ? IMAGE : SAMPLED_IMAGE);
  if (does & COMPARES_DEPTH || sampled_type_of(c, image)->kind != VOID_TYPE)
    expect_texel_of(c, inst, image, texel);
  return (ImageAccess){does, image, texel};
}

static void check_depth_reference(Checker *c, Inst inst, const Image *image) {
  expect_operand_shape(c, inst, 5, (Shape){FLOAT_SCALAR, 32, 0});
  if (c->vulkan && image->dim == Dim_3D)
    report(c, inst, RULE_IMAGE_DIM, "in Vulkan, %N cannot compare depths in a 3D image");
}

void check_image_sample(Checker *c, Inst inst) {
  const ImageAccess access = begin_access(c, inst);
  const Image *image = access.image;
  expect_single_sample(c, inst, image, NULL);
  if (access.does & PROJECTS) {
    expect_dim(c, inst, image, DIM_1D | DIM_2D | DIM_3D | DIM_RECT, NULL);
    if (image->arrayed)
      report(c, inst, RULE_IMAGE_PROJECTION, "%N needs an image with Arrayed 0, but %I has layers",
             image->id);
  }
  const bool takes_integers = (access.does & ~IS_SPARSE) == EXPLICIT_LOD;
  expect_coordinate(c, inst, 4, takes_integers ? FLOATS | INTS : FLOATS,
                    axis_count(image) + image->arrayed + !!(access.does & PROJECTS));
  if (access.does & COMPARES_DEPTH) check_depth_reference(c, inst, image);
  check_image_operands(c, inst, access.does & COMPARES_DEPTH ? 6 : 5, &access);
  if (access.does & IMPLICIT_LOD) require_derivatives(c, inst);
}

static void check_gather_mode(Checker *c, Inst inst) {
  enum { MODE = 6 };
  expect_operand_shape(c, inst, MODE, (Shape){INT_SCALAR, 32, 0});
  uint32_t mode;
  if (!int32_constant(&c->types, inst.words[MODE], &mode)) return;
  const uint32_t capability = mode == GatherModes_Gather4x1QCOM
                                  ? Capability_ImageGatherLinearQCOM
                                  : Capability_ImageGatherExtendedModesQCOM;
  if (mode > GatherModes_GatherV2QCOM)
    report(c, inst, RULE_IMAGE_GATHER_MODE, "the mode of %N must be from 0 to 3, but is %u", mode);
  else if (!declares(c, capability))
    report(c, inst, RULE_IMAGE_GATHER_MODE, "%N has the mode %E; add OpCapability %E",
           SPVK_KIND_GatherModes, mode, SPVK_KIND_Capability, capability);
}

void check_image_gather(Checker *c, Inst inst) {
  const ImageAccess access = begin_access(c, inst);
  const Image *image = access.image;
  const bool has_mode = inst.opcode == OpImageGatherQCOM;
  const Dims dims = DIM_2D | DIM_CUBE | DIM_RECT;
  expect_single_sample(c, inst, image, NULL);
  if (!has_dim(image, dims)) wrong_dim(c, inst, image, dims, 4777, NULL);
  expect_coordinate(c, inst, 4, FLOATS, axis_count(image) + image->arrayed);
  if (access.does & COMPARES_DEPTH) {
    check_depth_reference(c, inst, image);
  } else {
    expect_operand_shape(c, inst, 5, (Shape){INT_SCALAR, 32, 0});
    if (c->vulkan && !is_constant(c->module, inst.words[5]))
      report(c, inst, RULE_IMAGE_GATHER_COMPONENT,
             "in Vulkan, %O of %N must be a constant, but comes from %P", 5,
             opcode_of(c->module, inst.words[5]));
  }
  if (has_mode) check_gather_mode(c, inst);
  check_image_operands(c, inst, has_mode ? 7 : 6, &access);
}

void check_image_fetch(Checker *c, Inst inst) {
  const ImageAccess access = begin_access(c, inst);
  const Image *image = access.image;
  expect_dim(c, inst, image, DIMS_ALL & ~DIM_CUBE, NULL);
  if (image->sampled != USED_WITH_SAMPLER)
    report_vuid(c, inst, RULE_IMAGE_USAGE, 0, "%N needs an image with Sampled 1, but %I has %u",
                image->id, image->sampled);
  expect_coordinate(c, inst, 4, INTS, axis_count(image) + image->arrayed);
  check_image_operands(c, inst, 5, &access);
}

static void require_capability(Checker *c, Inst inst, const Image *image, uint32_t capability) {
  if (LIKELY(declares(c, capability)) || !first_time(c, RULE_IMAGE_CAPABILITY, capability)) return;
  report(c, inst, RULE_IMAGE_CAPABILITY, "%N accesses %T; add OpCapability %E",
         type_named(&c->types, image->id), SPVK_KIND_Capability, capability);
}

/* What reads and writes share. */
static void check_storage_access(Checker *c, Inst inst, const Image *image,
                                 uint32_t formatless_capability) {
  if (image->sampled == USED_WITH_SAMPLER)
    report_vuid(c, inst, RULE_IMAGE_USAGE, 0, "%N needs an image with Sampled 0 or 2, but %I has 1",
                image->id);
  if (c->vulkan && image->format == ImageFormat_Unknown && image->dim != Dim_SubpassData)
    require_capability(c, inst, image, formatless_capability);
  if (image->sampled != USED_AS_STORAGE) return;
  if (image->dim == Dim_1D) require_capability(c, inst, image, Capability_Image1D);
  if (image->dim == Dim_Rect) require_capability(c, inst, image, Capability_ImageRect);
  if (image->dim == Dim_Buffer) require_capability(c, inst, image, Capability_ImageBuffer);
  if (!image->arrayed) return;
  if (image->dim == Dim_Cube) require_capability(c, inst, image, Capability_ImageCubeArray);
  if (image->multisampled) require_capability(c, inst, image, Capability_ImageMSArray);
}

static void check_read_result(Checker *c, Inst inst, const ImageAccess *access) {
  const bool is_depth = c->opencl && access->image->depth;
  if (is_depth ? access->texel->kind != FLOAT_SCALAR : access->texel->count != 4)
    report(c, inst, RULE_IMAGE_READ_RESULT, "in %s, %N must give %s, but gives %T", c->env->name,
           is_depth ? "one float for a depth image" : "four components", access->texel);
}

static bool is_origin(const Checker *c, uint32_t id) {
  const Inst constant = inst_of(c->module, id);
  if (constant.opcode != OpConstantComposite) return constant.opcode == OpConstantNull;
  uint64_t value;
  for (uint32_t word = 3; word < constant.count && word < 5; word++)
    if (!int_constant(&c->types, constant.words[word], &value) || value) return false;
  return true;
}

void check_image_read(Checker *c, Inst inst) {
  const ImageAccess access = begin_access(c, inst);
  const Image *image = access.image;
  if (c->vulkan || c->opencl) check_read_result(c, inst, &access);
  expect_dim(c, inst, image, DIMS_OF_RESOURCES | (access.does & IS_SPARSE ? 0 : DIM_SUBPASS), NULL);
  expect_coordinate(c, inst, 4, INTS | FLOATS, texel_address_size(image));
  check_storage_access(c, inst, image, Capability_StorageImageReadWithoutFormat);
  check_image_operands(c, inst, 5, &access);
  if (image->dim != Dim_SubpassData) return;
  require_stages_for(c, inst, STAGE_FRAGMENT, RULE_INSTRUCTION_STAGE, "reading a subpass input");
  if (!is_origin(c, inst.words[4]))
    report(c, inst, RULE_IMAGE_SUBPASS_COORDINATE,
           "a subpass input must be read at the constant (0, 0), which %I is not", inst.words[4]);
}

void check_image_write(Checker *c, Inst inst) {
  const Image *image = expect_image(c, inst, 1, IMAGE);
  expect_dim(c, inst, image, DIMS_OF_RESOURCES, NULL);
  expect_coordinate(c, inst, 2, INTS | FLOATS, texel_address_size(image));
  const Type *texel = expect_operand(c, inst, 3, INTS | FLOATS);
  if (sampled_type_of(c, image)->kind != VOID_TYPE) expect_texel_of(c, inst, image, texel);
  check_storage_access(c, inst, image, Capability_StorageImageWriteWithoutFormat);
  check_image_operands(c, inst, 4, &(ImageAccess){WRITES, image, texel});
}

void check_texels_resident(Checker *c, Inst inst) {
  expect_result(c, inst, BOOL_SCALAR);
  expect_operand(c, inst, 3, INT_SCALAR);
}
