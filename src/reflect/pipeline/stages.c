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
  uint32_t vuid;
} dependencies[] = {{STAGES_TESSELLATION | STAGE_GEOMETRY, STAGE_VERTEX, 2096},
                    {STAGE_TESS_CONTROL, STAGE_TESS_EVALUATION, 729},
                    {STAGE_TESS_EVALUATION, STAGE_TESS_CONTROL, 730},
                    {STAGE_TASK_EXT, STAGE_MESH_EXT, 2096},
                    {STAGE_TASK_NV, STAGE_MESH_NV, 2096}};

uint32_t running_order(Stages stage) {
  if (stage & STAGES_TASK) return 0;
  if (stage & STAGES_MESH) return lowest_bit(STAGE_GEOMETRY) + 1;
  return lowest_bit(stage) + 1;
}

const Shader *find_shader(const PipelineChecker *checker, Stages stages) {
  for (uint32_t i = 0; i < checker->count; i++)
    if (checker->shaders[i].stage & stages) return &checker->shaders[i];
  return NULL;
}

/* The VUID for two stages that cannot stand together, or 0 if it depends on the sort of pipeline.
 */
static uint32_t mix_vuid(Stages both) {
  if (!(both & ~(Stages)(STAGES_TASK | STAGES_MESH))) return 7063;
  return both & ~(Stages)(STAGES_TASK | STAGES_MESH | STAGES_VERTEX_PIPELINE) ? 0 : 2095;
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
  const Fault mix = {.shader = shader,
                     .rule = RULE_PIPELINE_STAGE_MIX,
                     .vuid = companions ? mix_vuid(shader->stage | strangers) : 0};
  if (!companions)
    complain(checker, mix, "a %E entry point is no stage of a Vulkan pipeline",
             SPVK_KIND_ExecutionModel, shader->entry->model);
  else if (strangers)
    complain(checker, mix, "a %S stage cannot share a pipeline with %s", shader->stage,
             describe_shader(checker, first[lowest_bit(strangers)]));
  else
    complain(checker,
             (Fault){.shader = shader,
                     .rule = RULE_PIPELINE_STAGE_REPEATED,
                     .outside_vuid = shader->stage == STAGE_COMPUTE},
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
    complain(checker,
             (Fault){.shader = shader,
                     .rule = RULE_PIPELINE_STAGE_MISSING,
                     .vuid = dependencies[i].vuid},
             "a %S stage needs a %S stage, and the pipeline has none", shader->stage,
             dependencies[i].need);
    sound = false;
  }
  return sound;
}
