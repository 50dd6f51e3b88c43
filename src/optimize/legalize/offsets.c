/* HLSL takes any expression for a texel offset, and counts on the optimizer to make it constant. */
#include "optimize/legalize/legalize.h"

enum { OFFSETS = ImageOperands_ConstOffset | ImageOperands_Offset };

static bool is_gather(uint32_t opcode) {
  return opcode == OpImageGather || opcode == OpImageDrefGather || opcode == OpImageSparseGather ||
         opcode == OpImageSparseDrefGather;
}

/* The index of the image operands of an instruction that has an offset, or 0. */
static uint32_t find_mask(const Node *node) {
  if (!opcode_is(node->opcode, CLASS(IMAGE_SAMPLE)) && !is_gather(node->opcode) &&
      node->opcode != OpImageFetch && node->opcode != OpImageSparseFetch)
    return 0;
  uint32_t index = 0;
  while (ir_is_id(node, index)) index++;
  return ir_literal(node, index) & OFFSETS ? index : 0;
}

static bool is_offset_constant(const Ir *ir, const Node *node, uint32_t mask_at) {
  const uint32_t mask = ir_literal(node, mask_at);
  const uint32_t earlier = (mask & ImageOperands_Bias ? 1 : 0) +
                           (mask & ImageOperands_Lod ? 1 : 0) + (mask & ImageOperands_Grad ? 2 : 0);
  return opcode_is(ir_operand(ir, node, mask_at + 1 + earlier)->opcode, CLASS(CONSTANT));
}

uint32_t open_offset(const Ir *ir, const Node *node) {
  const uint32_t mask_at = find_mask(node), kind = ir_literal(node, mask_at) & OFFSETS;
  if (!mask_at || is_offset_constant(ir, node, mask_at)) return 0;
  return kind == ImageOperands_Offset && is_gather(node->opcode) ? 0 : kind;
}

void fix_offsets(const Optimizer *o) {
  FOR_EACH_CHILD(block, o->ir, o->function)
    FOR_EACH_CHILD(node, o->ir, block) {
      const uint32_t mask_at = find_mask(node), mask = ir_literal(node, mask_at);
      if (mask_at && (mask & OFFSETS) == ImageOperands_Offset &&
          is_offset_constant(o->ir, node, mask_at))
        ir_set(node, mask_at, as_literal(mask ^ OFFSETS));
    }
}
