/* Ray flags that exclude each other, where a constant gives them. */
#include "validate/checker.h"

#include "validate/strict/vulkan_ray_flags.def"

static const uint32_t exclusive_sets[] = {
    RayFlags_SkipTrianglesKHR | RayFlags_SkipAABBsKHR,
    RayFlags_SkipTrianglesKHR | RayFlags_CullBackFacingTrianglesKHR |
        RayFlags_CullFrontFacingTrianglesKHR,
    RayFlags_OpaqueKHR | RayFlags_NoOpaqueKHR | RayFlags_CullOpaqueKHR | RayFlags_CullNoOpaqueKHR};

typedef struct {
  uint16_t word;                            /* of the flags; 0 for an instruction without any */
  uint16_t vuids[COUNT_OF(exclusive_sets)]; /* one for each set */
} FlagsOperand;

static FlagsOperand flags_operand(uint32_t opcode) {
  switch (opcode) {
  case OpTraceRayKHR: return (FlagsOperand){2, {6552, 6892, 6893}};
  case OpRayQueryInitializeKHR: return (FlagsOperand){3, {6889, 6890, 6891}};
  case OpHitObjectTraceRayNV:
  case OpHitObjectTraceRayMotionNV: return (FlagsOperand){3, {7712, 7713, 7714}};
  case OpHitObjectTraceRayEXT:
  case OpHitObjectTraceRayMotionEXT:
  case OpHitObjectTraceReorderExecuteEXT:
  case OpHitObjectTraceMotionReorderExecuteEXT: return (FlagsOperand){3, {11883, 11884, 11885}};
  default: return (FlagsOperand){0, {0}};
  }
}

void check_exclusive_ray_flags(Checker *c) {
  if (!c->vulkan) return;
  FOR_EACH_INST(inst, c->module, c->module->sections[SECTION_FUNCTIONS]) {
    const FlagsOperand operand = flags_operand(inst.opcode);
    uint32_t flags;
    if (!operand.word || !int32_constant(&c->types, inst.words[operand.word], &flags)) continue;
    for (uint32_t i = 0; i < COUNT_OF(exclusive_sets); i++) {
      const uint32_t given = flags & exclusive_sets[i], others = given & (given - 1);
      if (others)
        report_vuid(c, inst, RULE_RAY_FLAGS_EXCLUSIVE, operand.vuids[i],
                    "the ray flags of %N may have %E or %E, but have both", SPVK_KIND_RayFlags,
                    1u << lowest_bit(given), SPVK_KIND_RayFlags, 1u << lowest_bit(others));
    }
  }
}
