/* Task and mesh stages, and the counts that they emit. */
#include "device/survey/survey.h"

static void survey_task(Survey *s, const Shading *shading) {
  bool emits = false;
  FOR_EACH_LISTED(inst, s->module, shading->marked) {
    if (inst.opcode != OpEmitMeshTasksEXT) continue;
    uint64_t side, total = 1;
    uint32_t known_sides = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
      if (!known(s, inst.words[1 + axis], &side)) continue;
      need_size(s, inst, need_after(NEED_MESH_GROUPS_X, axis), side);
      total = multiply_sizes(total, side);
      known_sides++;
    }
    if (known_sides == 3) need_size(s, inst, NEED_MESH_GROUPS, total);
    emits = true;
  }
  if (!emits) need(s, shading->inst, NEED_NO_MESH_TASKS);
}

static bool uses_point_size(Survey *s, const Shading *shading) {
  FOR_EACH_LISTED(variable, s->module, shading->variables)
  if (variable.words[3] == StorageClass_Output && accesses_built_in(s, variable, BuiltIn_PointSize))
    return true;
  return false;
}

static void survey_mesh_counts(Survey *s, const Shading *shading) {
  const uint32_t function = shading->entry->function;
  const Inst vertices = find_mode(s->module, function, ExecutionMode_OutputVertices);
  const Inst primitives = find_mode(s->module, function, ExecutionMode_OutputPrimitivesEXT);
  const Inst points = find_mode(s->module, function, ExecutionMode_OutputPoints);
  bool has_primitives = shading->stage == STAGE_MESH_NV;
  FOR_EACH_LISTED(inst, s->module, shading->marked) {
    if (inst.opcode != OpSetMeshOutputsEXT) continue;
    uint64_t count;
    if (vertices.at && known(s, inst.words[1], &count) && count > vertices.words[3])
      need(s, inst, NEED_EXCESS_VERTICES);
    if (primitives.at && known(s, inst.words[2], &count) && count > primitives.words[3])
      need(s, inst, NEED_EXCESS_PRIMITIVES);
    has_primitives |= !is_known_as(s, inst.words[2], 0);
  }
  if (points.at && has_primitives && !uses_point_size(s, shading))
    need(s, points, NEED_UNSIZED_POINTS);
}

void survey_mesh(Survey *s, const Shading *shading) {
  const Stages stage = shading->stage;
  need(s, shading->inst,
       stage == STAGE_MESH_EXT   ? NEED_MESH_STAGE
       : stage == STAGE_TASK_EXT ? NEED_TASK_STAGE
       : stage == STAGE_MESH_NV  ? NEED_MESH_NV_STAGE
                                 : NEED_TASK_NV_STAGE);
  if (stage == STAGE_TASK_EXT) survey_task(s, shading);
  if (stage & STAGES_MESH) survey_mesh_counts(s, shading);
}
