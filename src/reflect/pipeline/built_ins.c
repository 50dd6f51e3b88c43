/* Built-ins that one stage must supply to the next. */
#include "reflect/pipeline/pipeline_checker.h"

static const spvk_variable *find_built_in(const Shader *shader, uint32_t built_in, bool is_output) {
  for (uint32_t i = 0; i < shader->entry->built_in_count; i++) {
    const spvk_variable *variable = shader->entry->built_ins[i];
    if (variable->built_in == built_in && variable->is_output == is_output) return variable;
  }
  return NULL;
}

static bool is_read(const spvk_variable *input) {
  return input && input->access & SPVK_ACCESS_READ;
}

/* What gives a value to the next stage's built-in: an output, or an input that is handed on. */
static const spvk_variable *find_source(const Shader *producer, uint32_t built_in) {
  const spvk_variable *input = find_built_in(producer, built_in, false);
  return input && input->passthrough ? input : find_built_in(producer, built_in, true);
}

static bool is_supplied(const spvk_variable *source) {
  return source && (source->passthrough || source->access & SPVK_ACCESS_WRITE);
}

static uint32_t array_length(const spvk_variable *variable) {
  return variable->type->dimension_count ? variable->type->dimensions[0].length : 0;
}

/* Those that the device does not supply, and the stages that get them from the one before. */
enum { STAGES_PER_VERTEX = STAGES_TESSELLATION | STAGE_GEOMETRY };
static const struct {
  uint32_t built_in;
  Stages consumers;
} passed[] = {{BuiltIn_Position, STAGES_PER_VERTEX},
              {BuiltIn_PointSize, STAGES_PER_VERTEX},
              {BuiltIn_ClipDistance, STAGES_PER_VERTEX | STAGE_FRAGMENT},
              {BuiltIn_CullDistance, STAGES_PER_VERTEX | STAGE_FRAGMENT},
              {BuiltIn_TessLevelOuter, STAGE_TESS_EVALUATION},
              {BuiltIn_TessLevelInner, STAGE_TESS_EVALUATION}};

/* What is wrong with a built-in input, or NULL. Vulkan wants an output for each one that is
 * declared, except in a fragment stage. */
static const char *lack_of(const Shader *consumer, const spvk_variable *input,
                           const spvk_variable *source) {
  if (!is_read(input) && (source || consumer->stage == STAGE_FRAGMENT)) return NULL;
  if (!source) return "has no output in";
  if (!is_supplied(source)) return "is never written by";
  return array_length(input) > array_length(source) ? "has a shorter output in" : NULL;
}

/* One warning is enough, since compilers declare the whole of gl_PerVertex whatever is read of it.
 * It is for an input that is read, if any such lacks its value. */
static void match_passed(PipelineChecker *checker, const Shader *producer, const Shader *consumer) {
  const spvk_variable *lacking = NULL;
  const char *lack = NULL;
  for (size_t i = 0; i < COUNT_OF(passed) && !is_read(lacking); i++) {
    const spvk_variable *input = find_built_in(consumer, passed[i].built_in, false);
    if (!input || !(passed[i].consumers & consumer->stage)) continue;
    const char *own = lack_of(consumer, input, find_source(producer, input->built_in));
    if (!own || (lacking && !is_read(input))) continue;
    lacking = input;
    lack = own;
  }
  if (!lacking) return;
  complain(checker,
           (Fault){.shader = consumer,
                   .id = lacking->id,
                   .rule = RULE_PIPELINE_INPUT_BUILTIN,
                   .severity = SPVK_SEVERITY_WARNING},
           "built-in input %E %s %s, so its value is undefined", SPVK_KIND_BuiltIn,
           lacking->built_in, lack, describe_shader(checker, producer));
}

static void match_primitive_id(PipelineChecker *checker, const Shader *producer,
                               const Shader *fragment) {
  const spvk_variable *input = find_built_in(fragment, BuiltIn_PrimitiveId, false);
  if (!is_read(input) || is_supplied(find_source(producer, BuiltIn_PrimitiveId))) return;
  complain(checker,
           (Fault){.shader = fragment,
                   .id = input->id,
                   .rule = RULE_PIPELINE_PRIMITIVE_ID,
                   .vuid = producer->stage == STAGE_GEOMETRY ? 4331 : 4332},
           "this stage reads PrimitiveId, so %s must write it", describe_shader(checker, producer));
}

static void forbid_draw_index(PipelineChecker *checker, const Shader *task, const Shader *mesh) {
  const spvk_variable *input = find_built_in(mesh, BuiltIn_DrawIndex, false);
  if (!input) return;
  complain(checker, (Fault){.shader = mesh, .id = input->id, .rule = RULE_PIPELINE_DRAW_INDEX},
           "a mesh stage has no DrawIndex after %s; pass it in the payload",
           describe_shader(checker, task));
}

void match_built_ins(PipelineChecker *checker, const Shader *producer, const Shader *consumer) {
  match_passed(checker, producer, consumer);
  if (consumer->stage == STAGE_FRAGMENT && producer->stage & (STAGE_GEOMETRY | STAGES_MESH))
    match_primitive_id(checker, producer, consumer);
  if (consumer->stage & STAGES_MESH) forbid_draw_index(checker, producer, consumer);
}
