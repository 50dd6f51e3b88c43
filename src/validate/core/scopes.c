#include "validate/core/scopes.h"

#include "validate/expect.h"
#include "validate/stage_limits.h"

enum { STAGES_WITH_WORKGROUPS = STAGE_COMPUTE | STAGE_TESS_CONTROL | STAGES_TASK | STAGES_MESH };

bool check_control_operand(Checker *c, Inst inst, uint32_t word, bool may_specialize,
                           uint32_t *value) {
  const uint32_t id = inst.words[word];
  if (LIKELY(int32_constant(&c->types, id, value))) return true;
  expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, 32, 0});
  if (!declares(c, Capability_Shader)) return false;
  if (may_specialize && is_constant(c->module, id)) return false;
  report(c, inst, RULE_SCOPE_CONSTANT, "in a shader, %O of %N must be %s, but comes from %P", word,
         may_specialize ? "a constant" : "an OpConstant", opcode_of(c->module, id));
  note_definition(c, id);
  return false;
}

uint32_t check_scope(Checker *c, Inst inst, uint32_t word) {
  const bool may_specialize =
      declares(c, Capability_CooperativeMatrixNV) || declares(c, Capability_CooperativeMatrixKHR);
  uint32_t scope;
  if (!check_control_operand(c, inst, word, may_specialize, &scope)) return UNKNOWN_SCOPE;
  if (LIKELY(find_enumerant(SPVK_KIND_Scope, scope))) return scope;
  report(c, inst, RULE_SCOPE_VALUE, "%O of %N must be a scope, but no scope has the value %u", word,
         scope);
  note_definition(c, inst.words[word]);
  return UNKNOWN_SCOPE;
}

uint32_t check_execution_scope(Checker *c, Inst inst, uint32_t word) {
  const uint32_t scope = check_scope(c, inst, word);
  if (!c->vulkan || scope == UNKNOWN_SCOPE || scope == Scope_Subgroup) return scope;
  if (scope == Scope_Workgroup)
    require_stages_for(c, inst, STAGES_WITH_WORKGROUPS, RULE_SCOPE_EXECUTION_STAGE,
                       "the Workgroup execution scope");
  else
    report(c, inst, RULE_SCOPE_EXECUTION,
           "in Vulkan, the execution scope of %N must be Workgroup or Subgroup, but is %E",
           SPVK_KIND_Scope, scope);
  return scope;
}

static void check_vulkan_memory_scope(Checker *c, Inst inst, uint32_t scope) {
  switch (scope) {
  case Scope_CrossDevice:
    report(c, inst, RULE_SCOPE_MEMORY,
           "%N has the memory scope CrossDevice, but the widest in Vulkan is Device");
    break;
  case Scope_Subgroup:
    if (c->env->api_version == 10 && !declares(c, Capability_SubgroupBallotKHR) &&
        !declares(c, Capability_SubgroupVoteKHR))
      report(c, inst, RULE_SCOPE_MEMORY_SUBGROUP,
             "%N has the memory scope Subgroup, which Vulkan 1.0 lacks; target Vulkan 1.1, or add "
             "OpCapability SubgroupBallotKHR or SubgroupVoteKHR");
    break;
  case Scope_Workgroup:
    require_stages_for(c, inst, STAGES_WITH_WORKGROUPS, RULE_SCOPE_MEMORY_WORKGROUP,
                       "the Workgroup memory scope");
    if (c->module->memory_model == MemoryModel_GLSL450)
      require_stages_for(c, inst, STAGES_ALL & ~STAGE_TESS_CONTROL, RULE_SCOPE_MEMORY_TESSELLATION,
                         "under the GLSL450 memory model, the Workgroup memory scope");
    break;
  case Scope_ShaderCallKHR:
    require_stages_for(c, inst, STAGES_RAY, RULE_SCOPE_MEMORY_SHADER_CALL,
                       "the ShaderCallKHR memory scope");
    break;
  default: break;
  }
}

uint32_t check_memory_scope(Checker *c, Inst inst, uint32_t word) {
  const uint32_t scope = check_scope(c, inst, word);
  if (scope == Scope_QueueFamily && lacks_vulkan_model(c))
    report(c, inst, RULE_SCOPE_CAPABILITY,
           "%N has the memory scope QueueFamily; add OpCapability VulkanMemoryModel");
  if (scope == Scope_Device && declares(c, Capability_VulkanMemoryModel) &&
      !declares(c, Capability_VulkanMemoryModelDeviceScope))
    report(c, inst, RULE_SCOPE_CAPABILITY,
           "%N has the memory scope Device under the Vulkan memory model; add OpCapability "
           "VulkanMemoryModelDeviceScope");
  if (c->vulkan) check_vulkan_memory_scope(c, inst, scope);
  return scope;
}
