/* SPV_EXT_shader_tile_image: a fragment's reads of its own attachments. */
#include "validate/core/image_types.h"
#include "validate/stage_limits.h"

#include "validate/extensions/tile_images.def"

static void check_attachment_read(Checker *c, Inst inst, uint32_t sample_word) {
  if (sample_word < inst.count)
    expect_operand_shape(c, inst, sample_word, (Shape){INT_SCALAR, 32, 0});
  require_stages(c, inst, STAGE_FRAGMENT);
}

void check_color_attachment_read(Checker *c, Inst inst) {
  const Type *texel = expect_result(c, inst, INTS | FLOATS);
  const Image *image = expect_image(c, inst, 3, IMAGE);
  expect_dim(c, inst, image, DIM_TILE, NULL);
  expect_texel_of(c, inst, image, texel);
  check_attachment_read(c, inst, 4);
}

void check_depth_or_stencil_read(Checker *c, Inst inst) {
  const Kinds kinds = inst.opcode == OpDepthAttachmentReadEXT ? FLOAT_SCALAR : INT_SCALAR;
  expect_result_shape(c, inst, (Shape){kinds, 32, 0});
  check_attachment_read(c, inst, 3);
}
