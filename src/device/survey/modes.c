/* What an entry point's execution modes need, each by itself. */
#include "device/survey/survey.h"

#define MODE(name) ExecutionMode_##name

/* NEED_COUNT for a mode that needs nothing, or whose need depends on more. */
static Need plain_need(uint32_t mode) {
  switch (mode) {
  case MODE(LocalSizeId): return NEED_LOCAL_SIZE_ID;
  case MODE(Isolines): return NEED_ISOLINES;
  case MODE(PointMode): return NEED_POINT_MODE;
  case MODE(SubgroupUniformControlFlowKHR): return NEED_UNIFORM_FLOW;
  case MODE(EarlyAndLateFragmentTestsAMD): return NEED_EARLY_AND_LATE_TESTS;
  case MODE(StencilRefUnchangedFrontAMD): return NEED_STENCIL_UNCHANGED_FRONT;
  case MODE(StencilRefUnchangedBackAMD): return NEED_STENCIL_UNCHANGED_BACK;
  case MODE(StencilRefGreaterFrontAMD): return NEED_STENCIL_GREATER_FRONT;
  case MODE(StencilRefGreaterBackAMD): return NEED_STENCIL_GREATER_BACK;
  case MODE(StencilRefLessFrontAMD): return NEED_STENCIL_LESS_FRONT;
  case MODE(StencilRefLessBackAMD): return NEED_STENCIL_LESS_BACK;
  default: return NEED_COUNT;
  }
}

static Need vertices_need(Stages stage) {
  return stage == STAGE_GEOMETRY   ? NEED_GEOMETRY_VERTICES
         : stage == STAGE_MESH_EXT ? NEED_MESH_VERTICES
         : stage == STAGE_MESH_NV  ? NEED_MESH_NV_VERTICES
                                   : NEED_PATCH_SIZE;
}

static void survey_uniform_flow(Survey *s, const Shading *shading, Inst mode) {
  need_stages(s, mode, NEED_UNIFORM_FLOW_STAGE, shading->stage);
  if (!(shading->stage & STAGES_RAY) || !spend_work(s, shading->marked.count)) return;
  /* Those are the only instructions that a ray stage has marked. */
  FOR_EACH_LISTED(inst, s->module, shading->marked) need(s, inst, NEED_UNIFORM_FLOW_REPACK);
}

static void survey_mode(Survey *s, const Shading *shading, Inst mode) {
  const Stages stage = shading->stage;
  const Need plain = plain_need(mode.words[2]);
  if (plain != NEED_COUNT) need(s, mode, plain);
  switch (mode.words[2]) {
  case MODE(OutputVertices): need_figure(s, mode, vertices_need(stage), mode.words[3]); break;
  case MODE(OutputPrimitivesEXT):
    need_figure(s, mode, stage == STAGE_MESH_NV ? NEED_MESH_NV_PRIMITIVES : NEED_MESH_PRIMITIVES,
                mode.words[3]);
    break;
  case MODE(Invocations): need_figure(s, mode, NEED_GEOMETRY_INVOCATIONS, mode.words[3]); break;
  case MODE(SubgroupUniformControlFlowKHR): survey_uniform_flow(s, shading, mode); break;
  case MODE(DerivativeGroupLinearKHR):
  case MODE(DerivativeGroupQuadsKHR):
    if (stage & (STAGES_TASK | STAGES_MESH)) need(s, mode, NEED_MESH_DERIVATIVES);
    break;
  case MODE(TileShadingRateQCOM):
    need_figure(s, mode, NEED_TILE_RATE_X, mode.words[3]);
    need_figure(s, mode, NEED_TILE_RATE_Y, mode.words[4]);
    break;
  default: break;
  }
}

static void survey_split_barriers(Survey *s, const Shading *shading) {
  Inst wait = no_inst(s->module);
  FOR_EACH_LISTED(inst, s->module, shading->marked) {
    if (inst.opcode == OpControlBarrierArriveEXT) return;
    if (inst.opcode == OpControlBarrierWaitEXT) wait = inst;
  }
  if (wait.at) need(s, wait, NEED_WAIT_WITHOUT_ARRIVAL);
}

void survey_modes(Survey *s, const Shading *shading) {
  const WordList modes = modes_of(s->module, shading->entry);
  bool has_late_mode = false;
  FOR_EACH_LISTED(mode, s->module, modes) {
    survey_mode(s, shading, mode);
    has_late_mode |= mode.words[2] >= MODE(DenormPreserve);
  }
  if (has_late_mode) survey_float_controls(s, shading);
  survey_split_barriers(s, shading);
}
