/* Execution modes that stages must give, or agree on, between them. */
#include "reflect/pipeline/pipeline_checker.h"

/* What tessellation needs to know. Either of its stages may say so, with one of the modes. */
typedef struct {
  char name[24];
  uint16_t modes[3];
  uint16_t missing_vuid, differing_vuid;
  bool optional;       /* except for shader objects */
  Stages object_stage; /* the shader object that must give it, or 0 for either */
  uint16_t object_vuid;
} TessellationTrait;

enum { SUBDIVISION };

static const TessellationTrait traits[] = {
    {"type of subdivision",
     {ExecutionMode_Triangles, ExecutionMode_Quads, ExecutionMode_Isolines},
     732,
     733,
     false,
     STAGE_TESS_EVALUATION,
     8872},
    {"output patch size",
     {ExecutionMode_OutputVertices},
     734,
     735,
     false,
     STAGE_TESS_CONTROL,
     12226},
    {"spacing",
     {ExecutionMode_SpacingEqual, ExecutionMode_SpacingFractionalEven,
      ExecutionMode_SpacingFractionalOdd},
     12225,
     8870,
     true,
     0,
     0},
    {"vertex order",
     {ExecutionMode_VertexOrderCw, ExecutionMode_VertexOrderCcw},
     12224,
     8868,
     true,
     0,
     0}};

/* The first of the shader's modes that is among `wanted`, where a 0 is padding; or NULL. */
static const spvk_mode *mode_among(const Shader *shader, const uint16_t *wanted, size_t count) {
  for (uint32_t i = 0; i < shader->entry->mode_count; i++)
    for (size_t n = 0; n < count && wanted[n]; n++)
      if (shader->entry->modes[i]->mode == wanted[n]) return shader->entry->modes[i];
  return NULL;
}

static bool gives_mode(const Shader *shader, uint16_t mode) { return mode_among(shader, &mode, 1); }

static const spvk_mode *find_trait(const Shader *shader, const TessellationTrait *trait) {
  return mode_among(shader, trait->modes, COUNT_OF(trait->modes));
}

static const char *describe_mode(PipelineChecker *checker, const spvk_mode *mode) {
  Text text = text_in(checker->scratch);
  text_add(&text, enumerant_name(SPVK_KIND_ExecutionMode, mode->mode));
  if (mode->operand_count) {
    text_add_char(&text, ' ');
    text_add_unsigned(&text, mode->operands[0]);
  }
  return text_string(&text);
}

static const char *describe_choices(PipelineChecker *checker, const TessellationTrait *trait) {
  Text text = text_in(checker->scratch);
  uint32_t count = 0;
  while (count < COUNT_OF(trait->modes) && trait->modes[count]) count++;
  for (uint32_t i = 0; i < count; i++) {
    add_list_separator(&text, i, count);
    text_add(&text, enumerant_name(SPVK_KIND_ExecutionMode, trait->modes[i]));
  }
  return text_string(&text);
}

static void check_trait(PipelineChecker *checker, const Shader *control, const Shader *evaluation,
                        const TessellationTrait *trait) {
  const spvk_mode *first = find_trait(control, trait), *second = find_trait(evaluation, trait);
  const bool as_objects = checker->flags & SPVK_PIPELINE_SHADER_OBJECTS;
  const Shader *owner = trait->object_stage == STAGE_TESS_CONTROL ? control : evaluation;
  Fault missing = {.shader = owner, .rule = RULE_PIPELINE_TESSELLATION_MISSING};
  if (first && second) {
    if (first->mode == second->mode &&
        (!first->operand_count || first->operands[0] == second->operands[0]))
      return;
    complain(checker,
             (Fault){.shader = evaluation,
                     .rule = RULE_PIPELINE_TESSELLATION_MISMATCH,
                     .vuid = trait->differing_vuid},
             "the %s is %s here, but %s in %s", trait->name, describe_mode(checker, second),
             describe_mode(checker, first), describe_shader(checker, control));
  } else if (!first && !second) {
    missing.vuid = trait->missing_vuid;
    if (as_objects || !trait->optional)
      complain(checker, missing, "neither tessellation stage gives the %s; one needs the mode %s",
               trait->name, describe_choices(checker, trait));
  } else if (as_objects && trait->object_stage && !find_trait(owner, trait)) {
    missing.vuid = trait->object_vuid;
    complain(checker, missing, "as a shader object, this stage must give the %s itself, as %s",
             trait->name, describe_mode(checker, first ? first : second));
  }
}

static void check_geometry_input(PipelineChecker *checker, const Shader *control,
                                 const Shader *evaluation, const Shader *geometry) {
  static const uint16_t inputs[] = {ExecutionMode_InputPoints, ExecutionMode_InputLines,
                                    ExecutionMode_InputLinesAdjacency, ExecutionMode_Triangles,
                                    ExecutionMode_InputTrianglesAdjacency};
  const spvk_mode *taken = mode_among(geometry, inputs, COUNT_OF(inputs));
  const spvk_mode *first = find_trait(control, &traits[SUBDIVISION]);
  const spvk_mode *second = find_trait(evaluation, &traits[SUBDIVISION]);
  const spvk_mode *subdivision = second ? second : first;
  if (!taken || !subdivision || (first && first->mode != subdivision->mode)) return;
  const bool gives_points = gives_mode(control, ExecutionMode_PointMode) ||
                            gives_mode(evaluation, ExecutionMode_PointMode);
  const uint32_t needed = gives_points                                  ? ExecutionMode_InputPoints
                          : subdivision->mode == ExecutionMode_Isolines ? ExecutionMode_InputLines
                                                                        : ExecutionMode_Triangles;
  if (taken->mode == needed) return;
  complain(checker, (Fault){.shader = geometry, .rule = RULE_PIPELINE_GEOMETRY_INPUT},
           "this stage takes %E, but must take %E to follow tessellation with %E",
           SPVK_KIND_ExecutionMode, taken->mode, SPVK_KIND_ExecutionMode, needed,
           SPVK_KIND_ExecutionMode,
           gives_points ? (uint32_t)ExecutionMode_PointMode : subdivision->mode);
}

static void check_feedback(PipelineChecker *checker) {
  const Shader *last = checker->shaders + checker->count - 1;
  if (checker->count > 1 && last->stage == STAGE_FRAGMENT) last--;
  const bool has_mesh = last->stage & STAGES_MESH;
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    if (!gives_mode(shader, ExecutionMode_Xfb)) continue;
    const Fault fault = {
        .shader = shader, .rule = RULE_PIPELINE_TRANSFORM_FEEDBACK, .vuid = has_mesh ? 2322 : 2318};
    if (has_mesh)
      complain(checker, fault, "a pipeline with a mesh stage cannot have the Xfb mode");
    else if (shader != last)
      complain(checker, fault,
               "only the last stage before rasterization, %s, may have the Xfb mode",
               describe_shader(checker, last));
  }
}

void check_modes(PipelineChecker *checker) {
  const Shader *control = find_shader(checker, STAGE_TESS_CONTROL);
  const Shader *evaluation = find_shader(checker, STAGE_TESS_EVALUATION);
  const Shader *geometry = find_shader(checker, STAGE_GEOMETRY);
  check_feedback(checker);
  if (!control || !evaluation) return;
  for (size_t i = 0; i < COUNT_OF(traits); i++)
    check_trait(checker, control, evaluation, &traits[i]);
  if (geometry) check_geometry_input(checker, control, evaluation, geometry);
}
