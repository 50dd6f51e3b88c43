/* The instructions that ask about an image without touching its texels. */
#include "validate/core/derivative_stages.h"
#include "validate/core/image_types.h"

#include "validate/core/image_queries.def"

static const Image *expect_queried_image(Checker *c, Inst inst, Kinds result, Dims dims) {
  expect_result(c, inst, result);
  const Image *image = expect_image(c, inst, 3, IMAGE);
  expect_dim(c, inst, image, dims, NULL);
  return image;
}

static void check_size_result(Checker *c, Inst inst, const Image *image) {
  const uint32_t count = (image->dim == Dim_Cube ? 2 : axis_count(image)) + image->arrayed;
  if (result_type(c, inst)->count != count)
    report(c, inst, RULE_IMAGE_QUERY_RESULT, "the size of %T has %u components, but %N gives %T",
           type_named(&c->types, image->id), count, result_type(c, inst));
}

static void expect_levels_in_vulkan(Checker *c, Inst inst, const Image *image) {
  if (c->vulkan && image->sampled != USED_WITH_SAMPLER)
    report(c, inst, RULE_IMAGE_USAGE, "in Vulkan, %N needs an image with Sampled 1, but %I has %u",
           image->id, image->sampled);
}

void check_image_query_format(Checker *c, Inst inst) {
  expect_queried_image(c, inst, INT_SCALAR, DIMS_ALL & ~DIM_TILE);
}

void check_image_query_level_size(Checker *c, Inst inst) {
  const Image *image = expect_queried_image(c, inst, INTS, DIMS_WITH_LEVELS);
  expect_single_sample(c, inst, image, NULL);
  expect_levels_in_vulkan(c, inst, image);
  check_size_result(c, inst, image);
  expect_operand_shape(c, inst, 4, (Shape){INT_SCALAR, 32, 0});
}

void check_image_query_size(Checker *c, Inst inst) {
  const Image *image = expect_queried_image(c, inst, INTS, DIMS_OF_RESOURCES);
  if (has_dim(image, DIMS_WITH_LEVELS) && !image->multisampled &&
      image->sampled == USED_WITH_SAMPLER)
    report_vuid(c, inst, RULE_IMAGE_USAGE, 0,
                "%I has a size for each level of detail; use OpImageQuerySizeLod", image->id);
  check_size_result(c, inst, image);
}

void check_image_query_lod(Checker *c, Inst inst) {
  expect_result_shape(c, inst, (Shape){FLOAT_VECTOR, 0, 2});
  const Image *image = expect_image(c, inst, 3, SAMPLED_IMAGE);
  expect_dim(c, inst, image, DIMS_WITH_LEVELS, NULL);
  expect_coordinate(c, inst, 4, FLOATS, axis_count(image));
  require_derivatives(c, inst);
}

void check_image_query_levels(Checker *c, Inst inst) {
  expect_levels_in_vulkan(c, inst, expect_queried_image(c, inst, INT_SCALAR, DIMS_WITH_LEVELS));
}

void check_image_query_samples(Checker *c, Inst inst) {
  const Image *image = expect_queried_image(c, inst, INT_SCALAR, DIM_2D);
  if (!image->multisampled)
    report(c, inst, RULE_IMAGE_MULTISAMPLE, "%N needs an image with MS 1, but %I has 0", image->id);
}
