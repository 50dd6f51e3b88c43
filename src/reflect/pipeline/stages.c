/* Which stages may stand together in a pipeline, and in what order. */
#include "reflect/pipeline/pipeline_checker.h"

enum {
  STAGES_VERTEX_PIPELINE = STAGE_VERTEX | STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT
};

static const Stages pipeline_sorts[] = {
    STAGES_VERTEX_PIPELINE, STAGE_TASK_EXT | STAGE_MESH_EXT | STAGE_FRAGMENT,
    STAGE_TASK_NV | STAGE_MESH_NV | STAGE_FRAGMENT, STAGE_COMPUTE, STAGES_RAY};

/* A fragment stage may stand alone, as it does in a pipeline library. */
static const struct {
  Stages stages, need;
} dependencies[] = {{STAGES_TESSELLATION | STAGE_GEOMETRY, STAGE_VERTEX},
                    {STAGE_TESS_CONTROL, STAGE_TESS_EVALUATION},
                    {STAGE_TESS_EVALUATION, STAGE_TESS_CONTROL},
                    {STAGE_TASK_EXT, STAGE_MESH_EXT},
                    {STAGE_TASK_NV, STAGE_MESH_NV}};

uint32_t running_order(Stages stage) {
  if (stage & STAGES_TASK) return 0;
  if (stage & STAGES_MESH) return lowest_bit(STAGE_GEOMETRY) + 1;
  return lowest_bit(stage) + 1;
}

static Stages companions_of(Stages stage) {
  Stages companions = 0;
  for (size_t i = 0; i < COUNT_OF(pipeline_sorts); i++)
    if (pipeline_sorts[i] & stage) companions |= pipeline_sorts[i];
  return companions;
}

/* `first` has the first shader of each stage in `present`. */
static bool check_company(PipelineChecker *checker, const Shader *shader, Stages present,
                          const Shader *const *first) {
  const Stages companions = companions_of(shader->stage), strangers = present & ~companions;
  const Stages repeated = present & shader->stage & ~(Stages)STAGES_RAY;
  if (companions && !strangers && !repeated) return true;
  if (!has_room(shader, SPVK_SEVERITY_ERROR)) return false;
  const Fault mix = {.shader = shader, .rule = RULE_PIPELINE_STAGE_MIX};
  if (!companions)
    complain(checker, mix, "a %E entry point is no stage of a Vulkan pipeline",
             SPVK_KIND_ExecutionModel, shader->entry->model);
  else if (strangers)
    complain(checker, mix, "a %S stage cannot share a pipeline with %s", shader->stage,
             describe_shader(checker, first[lowest_bit(strangers)]));
  else
    complain(checker, (Fault){.shader = shader, .rule = RULE_PIPELINE_STAGE_REPEATED},
             "the pipeline already has %s, at entry point '%s'; choose one of them",
             describe_shader(checker, first[lowest_bit(repeated)]),
             first[lowest_bit(repeated)]->entry->name);
  return false;
}

bool check_stage_set(PipelineChecker *checker) {
  const Shader *first[32] = {0};
  Stages present = 0;
  bool sound = true;
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    if (!check_company(checker, shader, present, first)) {
      sound = false;
    } else if (!(present & shader->stage)) {
      present |= shader->stage;
      first[lowest_bit(shader->stage)] = shader;
    }
  }
  if (!sound) return false;
  for (size_t i = 0; i < COUNT_OF(dependencies); i++) {
    const Stages dependent = present & dependencies[i].stages;
    if (!dependent || present & dependencies[i].need) continue;
    const Shader *shader = first[lowest_bit(dependent)];
    complain(checker, (Fault){.shader = shader, .rule = RULE_PIPELINE_STAGE_MISSING},
             "a %S stage needs a %S stage, and the pipeline has none", shader->stage,
             dependencies[i].need);
    sound = false;
  }
  return sound;
}
