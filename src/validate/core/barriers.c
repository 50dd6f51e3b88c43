/* Control, memory, split and named barriers. */
#include "validate/core/memory_semantics.h"
#include "validate/core/opaque_operands.h"
#include "validate/core/scopes.h"
#include "validate/stage_limits.h"

#include "validate/core/barriers.def"

enum {
  STAGES_WITH_EARLY_BARRIERS =
      STAGE_TESS_CONTROL | STAGE_COMPUTE | STAGE_KERNEL | STAGE_TASK_NV | STAGE_MESH_NV,
  STAGES_WITH_ONLY_SUBGROUPS = STAGE_VERTEX | STAGE_TESS_EVALUATION | STAGE_GEOMETRY |
                               STAGE_FRAGMENT | (STAGES_RAY & ~STAGE_CALLABLE)
};

void check_control_barrier(Checker *c, Inst inst) {
  if (c->module->minor_version < 3)
    require_stages_for(c, inst, STAGES_WITH_EARLY_BARRIERS, RULE_INSTRUCTION_STAGE,
                       "before SPIR-V 1.3, OpControlBarrier");
  const uint32_t scope = check_execution_scope(c, inst, 1);
  if (c->vulkan && scope == Scope_Workgroup)
    require_stages_for(c, inst, STAGES_ALL & ~STAGES_WITH_ONLY_SUBGROUPS, RULE_BARRIER_STAGE,
                       "a barrier for more than a subgroup");
  check_scope_and_semantics(c, inst, 2);
}

void check_split_barrier(Checker *c, Inst inst) {
  require_stages_for(c, inst, STAGE_COMPUTE | STAGE_KERNEL, RULE_BARRIER_SPLIT_STAGE, NULL);
  const uint32_t scope = check_execution_scope(c, inst, 1);
  if (c->vulkan && scope != UNKNOWN_SCOPE && scope != Scope_Workgroup && scope != Scope_Subgroup)
    report(c, inst, RULE_BARRIER_SPLIT_SCOPE,
           "in Vulkan, the execution scope of %N must be Workgroup or Subgroup, but is %E",
           SPVK_KIND_Scope, scope);
  check_scope_and_semantics(c, inst, 2);
}

void check_memory_barrier(Checker *c, Inst inst) { check_scope_and_semantics(c, inst, 1); }

void check_named_barrier_initialize(Checker *c, Inst inst) {
  expect_opaque_result(c, inst, OpTypeNamedBarrier);
  expect_operand_shape(c, inst, 3, (Shape){INT_SCALAR, 32, 0});
}

void check_memory_named_barrier(Checker *c, Inst inst) {
  expect_opaque_operand(c, inst, 1, OpTypeNamedBarrier);
  check_scope_and_semantics(c, inst, 2);
}
