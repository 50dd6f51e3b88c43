/* HLSL lets stages share code with instructions that only some of them may run. */
#include "ir/types.h"
#include "rewrite/rewrite.h"

static bool takes_derivatives(uint32_t opcode) {
  const char *name = opcode_is(opcode, CLASS(IMAGE_SAMPLE)) ? opcode_name(opcode) : "";
  return strstr(name, "ImplicitLod") || opcode == OpImageQueryLod ||
         (opcode >= OpDPdx && opcode <= OpFwidthCoarse);
}

static bool has_derivatives(const Ir *ir) {
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    if (ir_literal(entry_point, ENTRY_MODEL) == ExecutionModel_Fragment) return true;
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES)
    if (ir_literal(mode, 1) == ExecutionMode_DerivativeGroupQuadsKHR ||
        ir_literal(mode, 1) == ExecutionMode_DerivativeGroupLinearKHR)
      return true;
  return false;
}

static bool has_barriers(const Ir *ir) {
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const uint32_t model = ir_literal(entry_point, ENTRY_MODEL);
    if (model != ExecutionModel_Vertex && model != ExecutionModel_TessellationEvaluation &&
        model != ExecutionModel_Geometry && model != ExecutionModel_Fragment)
      return true;
  }
  return ir->version >= SPVK_SPIRV_VERSION(1, 3);
}

void replace_invalid_opcodes(Job *job) {
  Ir *ir = &job->ir;
  /* A library's functions may be called from any stage. */
  if (!has_capability(&job->module, Capability_Shader) ||
      has_capability(&job->module, Capability_Linkage))
    return;
  const bool keeps_derivatives = has_derivatives(ir), keeps_barriers = has_barriers(ir);
  FOR_EACH_NODE(node, ir) {
    if (!keeps_barriers && node->opcode == OpControlBarrier) {
      job_warning(job, RULE_CHANGE_STAGE, node,
                  "OpControlBarrier was removed: this stage has none before SPIR-V 1.3");
      ir_remove(ir, node);
    } else if (!keeps_derivatives && takes_derivatives(node->opcode)) {
      job_warning(job, RULE_CHANGE_STAGE, node, "%P now gives zero: this stage has no derivatives",
                  node->opcode);
      ir_replace(ir, node, ir_null(ir, ir_type(ir, node)));
    }
  }
}
