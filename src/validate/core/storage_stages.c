/* The stages that each storage class exists in. */
#include "validate/stage_limits.h"

#include "validate/core/storage_stages.def"

#define TRACING_STAGES (STAGE_RAY_GENERATION | STAGE_CLOSEST_HIT | STAGE_MISS)
#define HIT_STAGES (STAGE_ANY_HIT | STAGE_CLOSEST_HIT)

typedef struct {
  Stages stages;
  uint16_t vuid;
  bool vulkan_only;
} StageLimit;

static StageLimit limit_of(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Output:
    return (StageLimit){STAGES_ALL & ~(STAGE_COMPUTE | STAGES_RAY), 4644, true};
  case StorageClass_Workgroup:
    return (StageLimit){STAGE_COMPUTE | STAGES_TASK | STAGES_MESH, 4645, true};
  case StorageClass_TileImageEXT: return (StageLimit){STAGE_FRAGMENT, 8720, true};
  case StorageClass_RayPayloadKHR: return (StageLimit){TRACING_STAGES, 4698, false};
  case StorageClass_IncomingRayPayloadKHR:
    return (StageLimit){HIT_STAGES | STAGE_MISS, 4699, false};
  case StorageClass_HitAttributeKHR:
    return (StageLimit){HIT_STAGES | STAGE_INTERSECTION, 4701, false};
  case StorageClass_CallableDataKHR:
    return (StageLimit){TRACING_STAGES | STAGE_CALLABLE, 4704, false};
  case StorageClass_IncomingCallableDataKHR: return (StageLimit){STAGE_CALLABLE, 4705, false};
  case StorageClass_ShaderRecordBufferKHR: return (StageLimit){STAGES_RAY, 7119, false};
  case StorageClass_HitObjectAttributeNV:
  case StorageClass_HitObjectAttributeEXT: return (StageLimit){TRACING_STAGES, 0, false};
  case StorageClass_TaskPayloadWorkgroupEXT:
    return (StageLimit){STAGE_TASK_EXT | STAGE_MESH_EXT, 0, false};
  default: return (StageLimit){STAGES_ALL, 0, false};
  }
}

void check_storage_stages(Checker *c) {
  for (uint32_t i = 0; i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    const Inst variable = inst_of(c->module, use.variable);
    const uint32_t storage_class = variable.words[3];
    const StageLimit limit = limit_of(storage_class);
    const Stages found = c->calls.stages[use.function] & ~limit.stages;
    if (LIKELY(!found)) continue;
    const bool is_typed = variable.opcode == OpVariable;
    /* SPIRV-Tools passes over untyped variables. Vulkan's own limits on them are among its strict
     * rules. */
    if (limit.vulkan_only && !(c->vulkan && is_typed)) continue;
    const Rule *rule = is_typed ? RULE_STORAGE_CLASS_STAGE : RULE_STORAGE_CLASS_STAGE_STRICT;
    if (!first_time(c, rule, storage_class)) continue;
    const Function *function = &c->module->functions.items[use.function];
    report_vuid(c, inst_at(c->module, function->span.begin), rule, limit.vuid,
                "function %I uses %I, but the %S stage, which reaches it, has no %E storage class",
                function->id, use.variable, found, SPVK_KIND_StorageClass, storage_class);
    note(c, inst_at(c->module, use.at), "%I is used", use.variable);
    note_path_from_stage(c, use.function, found);
  }
}
