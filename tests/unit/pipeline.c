/* Pipelines of small shaders, each with one fault beside its sound twin. */
#include "ledger.h"
#include "samples.h"

enum { MOST_STAGES = 4, MOST_RULES = 2048 };

/* A shader has the variables %a and %b. It loads both, and stores to %a if that is an output. With
 * "; idle" among its decorations it does neither. */
typedef struct {
  const char *model, *decorations;
  const char *a_class, *a_type, *b_class, *b_type;
} Shader;

typedef struct {
  Sample samples[MOST_STAGES];
  spvk_stage stages[MOST_STAGES];
  size_t count;
  const spvk_pipeline *pipeline;
} Built;

static bool fired[MOST_RULES];

#define MODE(mode) "OpExecutionMode %main " mode "\n"
#define IDLE "; idle\n"

static Sample sample_of(Shader shader) {
  char text[4096];
  const char *b_class = shader.b_class ? shader.b_class : "Private";
  const char *b_type = shader.b_type ? shader.b_type : "float";
  const bool lacks_modes = strcmp(shader.model, "TessellationEvaluation") == 0 &&
                           !strstr(shader.decorations, "OpExecutionMode");
  char code[256] = "";
  if (!strstr(shader.decorations, "; idle"))
    snprintf(code, sizeof code, "%%x = OpLoad %%%s %%a\n%%y = OpLoad %%%s %%b\n%s", shader.a_type,
             b_type, strcmp(shader.a_class, "Output") == 0 ? "OpStore %a %x\n" : "");
  snprintf(text, sizeof text,
           "OpCapability GeometryShaderPassthroughNV\nOpMemoryModel Logical GLSL450\n"
           "OpEntryPoint %s %%main \"main\" %%a %%b\n%sOpName %%a \"a\"\n%s\n"
           "OpDecorate %%n SpecId 3\n"
           "%%void = OpTypeVoid\n%%fn = OpTypeFunction %%void\n%%float = OpTypeFloat 32\n"
           "%%double = OpTypeFloat 64\n%%int = OpTypeInt 32 1\n%%vec2 = OpTypeVector %%float 2\n"
           "%%vec4 = OpTypeVector %%float 4\n%%dvec3 = OpTypeVector %%double 3\n"
           "%%mat2 = OpTypeMatrix %%vec2 2\n%%two = OpConstant %%int 2\n"
           "%%n = OpSpecConstant %%int 3\n%%vec4_2 = OpTypeArray %%vec4 %%two\n"
           "%%vec4_n = OpTypeArray %%vec4 %%n\n%%one = OpTypeStruct %%vec4\n"
           "%%pair = OpTypeStruct %%vec4 %%float\n%%mixed = OpTypeStruct %%vec4 %%int\n"
           "%%pair_2 = OpTypeArray %%pair %%two\n%%mixed_2 = OpTypeArray %%mixed %%two\n"
           "%%sampler = OpTypeSampler\n%%sampler_2 = OpTypeArray %%sampler %%two\n"
           "%%samplers = OpTypeRuntimeArray %%sampler\n"
           "%%image = OpTypeImage %%float 2D 0 0 0 1 Unknown\n"
           "%%cube = OpTypeImage %%float Cube 0 0 0 1 Unknown\n"
           "%%uint = OpTypeInt 32 0\n%%signed = OpTypeImage %%int 2D 0 0 0 1 Unknown\n"
           "%%unsigned = OpTypeImage %%uint 2D 0 0 0 1 Unknown\n%%half = OpTypeFloat 16\n"
           "%%bfloat = OpTypeFloat 16 BFloat16KHR\n%%float_2 = OpTypeArray %%float %%two\n"
           "%%float_n = OpTypeArray %%float %%n\n%%grown = OpTypeStruct %%vec4_n %%float\n"
           "%%pa = OpTypePointer %s %%%s\n%%a = OpVariable %%pa %s\n"
           "%%pb = OpTypePointer %s %%%s\n%%b = OpVariable %%pb %s\n"
           "%%main = OpFunction %%void None %%fn\n%%start = OpLabel\n"
           "%sOpReturn\nOpFunctionEnd\n",
           shader.model, lacks_modes ? MODE("Triangles") MODE("OutputVertices 3") : "",
           shader.decorations, shader.a_class, shader.a_type, shader.a_class, b_class, b_type,
           b_class, code);
  return sample_from(text);
}

static Built build(const Shader *shaders, size_t count, uint32_t flags,
                   const spvk_specialization *specialization) {
  static const char *const files[] = {"first", "second", "third", "fourth"};
  Built built = {.count = count};
  for (size_t i = 0; i < count; i++) {
    spvk_stage *stage = &built.stages[i];
    built.samples[i] = sample_of(shaders[i]);
    if (spvk_reflect(built.samples[i].module, specialization, &stage->reflection, NULL)) exit(1);
    stage->entry_point = stage->reflection->entry_points[0];
    stage->file = files[i];
    stage->assembly = built.samples[i].assembly;
  }
  const spvk_status status = spvk_check_pipeline(built.stages, count, flags, &built.pipeline);
  if (!ASSERT(built.pipeline)) exit(1);
  ASSERT(status == (built.pipeline->valid ? SPVK_OK : SPVK_INVALID));
  return built;
}

static void release(Built *built) {
  spvk_pipeline_destroy(built->pipeline);
  for (size_t i = 0; i < built->count; i++) {
    spvk_reflection_destroy(built->stages[i].reflection);
    free_sample(&built->samples[i]);
  }
}

/* `expected` lists the findings as "FILE:RULE", with "?" after a warning. */
static void expect_findings(int line, Built built, const char *expected) {
  char found[512] = "";
  const spvk_finding *finding;
  for (uint32_t file = 0; file < built.pipeline->file_count; file++)
    for (size_t i = 0; (finding = spvk_report_finding(built.pipeline->files[file].report, i));
         i++) {
      snprintf(found + strlen(found), sizeof found - strlen(found), "%s%u:%s%s", *found ? " " : "",
               (unsigned)file, spvk_rule_name(finding->rule) + strlen("pipeline-"),
               finding->severity == SPVK_SEVERITY_WARNING ? "?" : "");
      for (size_t rule = 0; rule < MOST_RULES; rule++)
        fired[rule] |= spvk_rule_at(rule) == finding->rule;
    }
  record_check(same_text(found, expected), __FILE__, line, "the findings");
  release(&built);
}

#define SHADERS(...)                                                                               \
  (const Shader[]){__VA_ARGS__}, sizeof((const Shader[]){__VA_ARGS__}) / sizeof(Shader)
#define EXPECT(expected, ...)                                                                      \
  expect_findings(__LINE__, build(SHADERS(__VA_ARGS__), 0, NULL), expected)

#define EXPECT_WITH(flags, expected, ...)                                                          \
  expect_findings(__LINE__, build(SHADERS(__VA_ARGS__), flags, NULL), expected)

#define ONE(model, decorations, storage, type)                                                     \
  { model, decorations, storage, type, NULL, NULL }
#define BARE(model) ONE(model, "", "Private", "float")
#define AT(id, location) "OpDecorate %" #id " Location " #location "\n"
#define WITH(id, decoration) "OpDecorate %" #id " " decoration "\n"
#define OUT(decorations, type) ONE("Vertex", decorations, "Output", type)
#define IN(decorations, type) ONE("Fragment", decorations, "Input", type)
#define BOUND(id) WITH(id, "DescriptorSet 70") WITH(id, "Binding 1")
#define OFFSETS(type, first, second)                                                               \
  WITH(type, "Block")                                                                              \
  "OpMemberDecorate %" #type " 0 Offset " #first "\nOpMemberDecorate %" #type " 1 Offset " #second \
  "\n"
#define OPAQUE(model, type) ONE(model, BOUND(a), "UniformConstant", type)
#define BUFFER(model, storage, type) ONE(model, BOUND(a) OFFSETS(type, 0, 16), storage, #type)
#define PUSHED(model, type, first, second)                                                         \
  ONE(model, OFFSETS(type, first, second), "PushConstant", #type)

static void test_stage_sets(void) {
  EXPECT("", BARE("Fragment"));
  EXPECT("", BARE("Fragment"), BARE("MeshEXT"), BARE("TaskEXT"));
  EXPECT("", BARE("MissKHR"), BARE("RayGenerationKHR"), BARE("MissKHR"));
  EXPECT("1:stage-repeated", BARE("Vertex"), BARE("Vertex"));
  EXPECT("0:stage-mix", BARE("GLCompute"), BARE("Vertex"));
  EXPECT("1:stage-mix", BARE("Vertex"), BARE("MeshEXT"));
  EXPECT("1:stage-mix", BARE("TaskNV"), BARE("MeshEXT"));
  EXPECT("0:stage-mix", BARE("Kernel"));
  EXPECT("1:stage-missing", BARE("Vertex"), BARE("TessellationControl"));
  EXPECT("0:stage-missing", BARE("Geometry"), BARE("Fragment"));
  EXPECT("0:stage-missing", BARE("TaskEXT"));
}

static void test_places_and_types(void) {
  EXPECT("", OUT(AT(a, 1), "vec4"), IN(AT(a, 1) WITH(a, "Flat") WITH(a, "Component 0"), "vec4"));
  EXPECT("", OUT(AT(a, 1), "vec4"), BARE("Fragment"));
  EXPECT("0:input-missing", IN(AT(a, 2), "vec4"), OUT(AT(a, 1), "vec4"));
  EXPECT("1:input-missing", OUT(AT(a, 1), "vec2"), IN(AT(a, 1), "vec4"));
  EXPECT("1:input-missing", OUT(AT(a, 1), "vec2"), IN(AT(a, 1) WITH(a, "Component 2"), "vec2"));
  EXPECT("1:input-type", OUT(AT(a, 1), "vec4"), IN(AT(a, 1) WITH(a, "Component 2"), "vec2"));
  EXPECT("",
         {"Vertex", AT(a, 1) AT(b, 1) WITH(b, "Component 2"), "Output", "vec2", "Output", "float"},
         IN(AT(a, 1) WITH(a, "Component 2"), "float"));
  EXPECT("1:input-type", OUT(AT(a, 0), "float"), IN(AT(a, 0), "int"));
  EXPECT("1:input-type", OUT(AT(a, 0), "double"), IN(AT(a, 0), "float"));
  EXPECT("1:input-type", OUT(AT(a, 0), "mat2"), IN(AT(a, 1), "vec2"));
  EXPECT("1:input-type", OUT(AT(a, 0), "dvec3"), IN(AT(a, 1), "float"));
  EXPECT("1:input-missing", OUT(AT(a, 0), "dvec3"), IN(AT(a, 1) WITH(a, "Component 2"), "float"));
  EXPECT("1:output-wider?", OUT(AT(a, 0), "vec4"), IN(AT(a, 0), "vec2"));
  EXPECT("1:input-type", OUT(AT(a, 0), "vec4"), IN(AT(a, 0), "float"));
  EXPECT_WITH(SPVK_PIPELINE_MAINTENANCE4, "", OUT(AT(a, 0), "vec4"), IN(AT(a, 0), "vec2"));
  EXPECT("1:input-type", OUT(AT(a, 0), "half"), IN(AT(a, 0), "bfloat"));
}

static void test_composites(void) {
  EXPECT("", OUT(AT(a, 0), "pair"), IN(AT(a, 0), "pair"));
  EXPECT("", OUT(AT(a, 0), "pair"), IN(AT(a, 1), "float"));
  EXPECT("",
         OUT("OpMemberDecorate %pair 0 Location 4\nOpMemberDecorate %pair 1 Location 5", "pair"),
         IN(AT(a, 4), "pair"));
  EXPECT("1:input-type", OUT(AT(a, 0), "pair"), IN(AT(a, 0), "mixed"));
  EXPECT("1:input-block", OUT(AT(a, 0), "pair"), IN(AT(a, 0), "one"));
  EXPECT("1:input-missing", OUT(AT(a, 0), "one"), IN(AT(a, 0), "pair"));
  EXPECT("", OUT(AT(a, 0), "pair_2"), IN(AT(a, 0), "pair_2"));
  EXPECT("1:input-type", OUT(AT(a, 0), "pair_2"), IN(AT(a, 0), "mixed_2"));
  EXPECT("1:input-type", OUT(AT(a, 0), "vec4_n"), IN(AT(a, 0), "vec4_2"));
  spvk_specialization *two = spvk_specialization_create(NULL);
  ASSERT(spvk_specialization_set(two, 3, 2) == SPVK_OK);
  expect_findings(__LINE__, build(SHADERS(OUT(AT(a, 0), "vec4_n"), IN(AT(a, 0), "vec4_2")), 0, two),
                  "");
  spvk_specialization_destroy(two);
}

static void test_arrayed_interfaces(void) {
#define CONTROL(decorations, type) ONE("TessellationControl", AT(a, 0) decorations, "Output", type)
#define EVALUATION(decorations, type)                                                              \
  ONE("TessellationEvaluation", AT(a, 0) decorations, "Input", type)
#define MESH(decorations) ONE("MeshEXT", AT(a, 0) decorations, "Output", "vec4_n")
  EXPECT("", OUT(AT(a, 0), "pair"), ONE("Geometry", AT(a, 0), "Input", "pair_2"));
  EXPECT("2:input-missing", OUT(AT(a, 0), "vec4"), BARE("Geometry"), IN(AT(a, 0), "vec4"));
  EXPECT("2:input-missing", OUT(AT(a, 0), "vec4"), ONE("Geometry", AT(a, 0), "Input", "vec4_n"),
         IN(AT(a, 0), "vec4"));
  EXPECT("", OUT(AT(a, 0), "vec4"),
         ONE("Geometry", AT(a, 0) WITH(a, "PassthroughNV"), "Input", "vec4_n"),
         IN(AT(a, 0), "vec4"));
  EXPECT("", OUT(AT(a, 0), "vec4"), IN(AT(a, 0) WITH(a, "PerVertexKHR"), "vec4_n"));
  EXPECT("", BARE("Vertex"), CONTROL("", "vec4_2"), EVALUATION("", "vec4_n"));
  EXPECT("", BARE("Vertex"), CONTROL(WITH(a, "Patch"), "vec4"),
         EVALUATION(WITH(a, "Patch"), "vec4"));
  EXPECT("2:input-type", BARE("Vertex"), CONTROL(WITH(a, "Patch"), "vec4_2"),
         EVALUATION(WITH(a, "Patch"), "vec4_n"));
  EXPECT("2:input-decoration", BARE("Vertex"), CONTROL(WITH(a, "Patch"), "vec4"),
         EVALUATION("", "vec4_n"));
  EXPECT("", MESH(WITH(a, "PerPrimitiveEXT")), IN(AT(a, 0) WITH(a, "PerPrimitiveEXT"), "vec4"));
  EXPECT("1:input-decoration", MESH(WITH(a, "PerPrimitiveEXT")), IN(AT(a, 0), "vec4"));
  EXPECT("", OUT(WITH(a, "BuiltIn Position"), "vec4"),
         ONE("Geometry", WITH(a, "BuiltIn Position"), "Input", "vec4_n"));
  EXPECT("1:input-builtin?", BARE("Vertex"),
         ONE("Geometry", WITH(a, "BuiltIn Position"), "Input", "vec4_n"));
}

static void test_tessellation_modes(void) {
#define MODAL(model, modes) ONE(model, modes, "Private", "float")
#define TESSELLATED(control, evaluation)                                                           \
  BARE("Vertex"), MODAL("TessellationControl", control), MODAL("TessellationEvaluation", evaluation)
#define THREE MODE("OutputVertices 3")
#define QUADS MODE("Quads")
#define SETTLED MODE("SpacingEqual") MODE("VertexOrderCw")
  EXPECT("", TESSELLATED(THREE, QUADS));
  EXPECT("", TESSELLATED(QUADS SETTLED, THREE SETTLED));
  EXPECT("1:tessellation-missing", TESSELLATED("", QUADS));
  EXPECT("2:tessellation-missing", TESSELLATED(THREE, THREE));
  EXPECT("2:tessellation-mismatch", TESSELLATED(THREE MODE("Triangles"), QUADS));
  EXPECT("2:tessellation-mismatch", TESSELLATED(THREE, QUADS MODE("OutputVertices 4")));
  EXPECT("2:tessellation-mismatch", TESSELLATED(THREE SETTLED, QUADS MODE("SpacingFractionalOdd")));
  EXPECT("2:tessellation-mismatch", TESSELLATED(THREE SETTLED, QUADS MODE("VertexOrderCcw")));
  const uint32_t objects = SPVK_PIPELINE_SHADER_OBJECTS;
  EXPECT_WITH(objects, "", TESSELLATED(THREE SETTLED, QUADS));
  EXPECT_WITH(objects, "2:tessellation-missing", TESSELLATED(THREE MODE("SpacingEqual"), QUADS));
  EXPECT_WITH(objects, "1:tessellation-missing 2:tessellation-missing",
              TESSELLATED(QUADS SETTLED, THREE));
#define TAKING(mode) MODAL("Geometry", MODE(mode))
  EXPECT("", TESSELLATED(THREE, QUADS), TAKING("Triangles"));
  EXPECT("", TESSELLATED(THREE, MODE("Isolines")), TAKING("InputLines"));
  EXPECT("", TESSELLATED(THREE MODE("PointMode"), QUADS), TAKING("InputPoints"));
  EXPECT("3:geometry-input", TESSELLATED(THREE, QUADS), TAKING("InputTrianglesAdjacency"));
  EXPECT("3:geometry-input", TESSELLATED(THREE, QUADS MODE("PointMode")), TAKING("Triangles"));
}

static void test_transform_feedback(void) {
  EXPECT("", MODAL("Vertex", MODE("Xfb")), BARE("Fragment"));
  EXPECT("", BARE("Vertex"), MODAL("Geometry", MODE("Xfb")));
  EXPECT("0:transform-feedback", MODAL("Vertex", MODE("Xfb")), BARE("Geometry"));
  EXPECT("0:transform-feedback", MODAL("MeshEXT", MODE("Xfb")), BARE("Fragment"));
}

static void test_built_ins(void) {
#define ID WITH(a, "BuiltIn PrimitiveId")
#define CLIP WITH(a, "BuiltIn ClipDistance")
#define POSITION WITH(a, "BuiltIn Position")
  EXPECT("", BARE("Vertex"), IN(ID, "int"));
  EXPECT("", BARE("Vertex"), ONE("Geometry", ID, "Output", "int"), IN(ID, "int"));
  EXPECT("", BARE("MeshEXT"), IN(ID IDLE, "int"));
  EXPECT("1:primitive-id", BARE("MeshEXT"), IN(ID, "int"));
  EXPECT("2:primitive-id", BARE("Vertex"), ONE("Geometry", ID IDLE, "Output", "int"),
         IN(ID, "int"));
  EXPECT("", OUT(CLIP, "float_n"), IN(CLIP, "float_2"));
  EXPECT("", BARE("Vertex"), IN(CLIP IDLE, "float_2"));
  EXPECT("1:input-builtin?", BARE("Vertex"), IN(CLIP, "float_2"));
  EXPECT("1:input-builtin?", OUT(CLIP, "float_2"), IN(CLIP, "float_n"));
  EXPECT("", OUT(POSITION IDLE, "vec4"), ONE("Geometry", POSITION IDLE, "Input", "vec4_n"));
  EXPECT("1:input-builtin?", OUT(POSITION IDLE, "vec4"),
         ONE("Geometry", POSITION, "Input", "vec4_n"));
#define DRAW_INDEX ONE("MeshEXT", WITH(a, "BuiltIn DrawIndex"), "Input", "int")
  EXPECT("", DRAW_INDEX);
  EXPECT("1:draw-index", BARE("TaskEXT"), DRAW_INDEX);
}

static void test_payloads(void) {
#define SHARING(model, type) ONE(model, "", "TaskPayloadWorkgroupEXT", type)
  EXPECT("", SHARING("TaskEXT", "pair"), SHARING("MeshEXT", "pair"));
  EXPECT("", SHARING("TaskEXT", "pair"), BARE("MeshEXT"));
  EXPECT("0:task-payload", SHARING("MeshEXT", "pair"));
  EXPECT("1:task-payload", BARE("TaskEXT"), SHARING("MeshEXT", "pair"));
  EXPECT("1:task-payload", SHARING("TaskEXT", "one"), SHARING("MeshEXT", "pair"));
  EXPECT("1:task-payload?", SHARING("TaskEXT", "mixed"), SHARING("MeshEXT", "pair"));
#define SENDING(storage, type) ONE("RayGenerationKHR", AT(a, 1), storage, type)
#define MISS ONE("MissKHR", "", "IncomingRayPayloadKHR", "pair")
#define HIT(model, type) ONE(model, "", "HitAttributeKHR", type)
  EXPECT("", MISS);
  EXPECT("", SENDING("RayPayloadKHR", "pair"), MISS);
  EXPECT("1:ray-payload?", SENDING("RayPayloadKHR", "mixed"), MISS);
  EXPECT("1:ray-payload?", SENDING("CallableDataKHR", "pair"), MISS);
  EXPECT("", BARE("RayGenerationKHR"), HIT("AnyHitKHR", "vec2"));
  EXPECT("", BARE("RayGenerationKHR"), HIT("AnyHitKHR", "vec4"), HIT("IntersectionKHR", "vec4"));
  EXPECT("1:ray-payload?", BARE("RayGenerationKHR"), HIT("AnyHitKHR", "vec4"));
}

static void test_shared_resources(void) {
  EXPECT("", BUFFER("Vertex", "Uniform", pair), BUFFER("Fragment", "Uniform", pair));
  EXPECT("1:binding-type", BUFFER("Vertex", "Uniform", pair),
         BUFFER("Fragment", "StorageBuffer", pair));
  EXPECT("1:binding-layout?", BUFFER("Vertex", "Uniform", pair),
         BUFFER("Fragment", "Uniform", mixed));
  EXPECT("", {"GLCompute", BOUND(a) BOUND(b) OFFSETS(pair, 0, 16) OFFSETS(mixed, 0, 16), "Uniform",
              "pair", "Uniform", "mixed"});
  EXPECT("", OPAQUE("Vertex", "image"), OPAQUE("Fragment", "image"));
  EXPECT("1:binding-image?", OPAQUE("Vertex", "image"), OPAQUE("Fragment", "cube"));
  EXPECT("1:binding-image?", OPAQUE("Vertex", "signed"), OPAQUE("Fragment", "unsigned"));
  EXPECT("1:binding-type", OPAQUE("Vertex", "image"),
         ONE("Fragment", BOUND(a) OFFSETS(pair, 0, 16) IDLE, "Uniform", "pair"));
#define GROWN(offset)                                                                              \
  ONE("Vertex", WITH(vec4_n, "ArrayStride 16") OFFSETS(grown, 0, offset), "Uniform", "grown")
  EXPECT("", GROWN(48));
  EXPECT("0:specialization", GROWN(32));
  EXPECT("", OPAQUE("Vertex", "samplers"), OPAQUE("Fragment", "sampler_2"));
  EXPECT("1:binding-count?", OPAQUE("Vertex", "sampler"), OPAQUE("Fragment", "sampler_2"));
  EXPECT("", PUSHED("Vertex", pair, 0, 16), PUSHED("Fragment", mixed, 0, 20));
  EXPECT("1:push-constants?", PUSHED("Vertex", pair, 0, 16), PUSHED("Fragment", mixed, 0, 16));
}

static void test_layout(void) {
  Built built = build(SHADERS(OPAQUE("Fragment", "samplers"), OPAQUE("Vertex", "image")), 0, NULL);
  const spvk_layout_binding *binding = built.pipeline->bindings[0];
  ASSERT(built.pipeline->valid && built.pipeline->binding_count == 1);
  ASSERT(binding->set == 70 && binding->binding == 1 && binding->stages == 0x11);
  ASSERT(binding->type == SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER);
  ASSERT(binding->count == 1 && binding->runtime_array);
  ASSERT_TEXT(built.pipeline->stages[0]->file, "second");
  ASSERT(binding == spvk_find_layout_binding(built.pipeline, 70, 1));
  ASSERT(!spvk_find_layout_binding(built.pipeline, 70, 0) && binding->declaration_count == 2);
  ASSERT(binding->declarations[0]->binding->image && binding->declarations[1]->stages == 0x10);
  ASSERT_TEXT(binding->declarations[1]->file, "first");
  release(&built);

  built = build(SHADERS({"GLCompute", BOUND(a) OFFSETS(pair, 0, 16) IDLE, "UniformConstant",
                         "image", "PushConstant", "pair"}),
                0, NULL);
  ASSERT(built.pipeline->binding_count == 1 && !built.pipeline->bindings[0]->access);
  ASSERT(built.pipeline->push_constant_count == 1 && built.pipeline->push_constants[0]->size == 20);
  release(&built);

  built =
      build(SHADERS(PUSHED("MissKHR", pair, 32, 48), PUSHED("MissKHR", pair, 16, 32),
                    PUSHED("RayGenerationKHR", pair, 16, 48), PUSHED("CallableKHR", pair, 64, 80)),
            0, NULL);
  const spvk_layout_range *const *ranges = built.pipeline->push_constants;
  ASSERT(built.pipeline->push_constant_count == 2);
  ASSERT(ranges[0]->stages == 0x900 && ranges[0]->offset == 16 && ranges[0]->size == 36);
  ASSERT(ranges[1]->stages == 0x2000 && ranges[1]->offset == 64 && ranges[1]->size == 20);
  release(&built);
}

static const Shader faulty[] = {
    {"Fragment", AT(a, 0) BOUND(b) OFFSETS(pair, 0, 16), "Input", "mixed_2", "Uniform", "pair"},
    {"Geometry", AT(a, 0) OFFSETS(mixed, 0, 16), "Output", "vec4", "PushConstant", "mixed"},
    {"Vertex", AT(a, 0) BOUND(b) OFFSETS(mixed, 0, 16), "Output", "vec4", "Uniform", "mixed"}};

static void test_writing(void) {
  static Caught caught;
  Built built = build(faulty, 3, 0, NULL);
  const spvk_pipeline *pipeline = built.pipeline;
  ASSERT(!spvk_write_reports(pipeline->files, 3, SPVK_FORMAT_TEXT, NULL, catch_text, &caught));
  ASSERT(!spvk_write_pipeline(pipeline, SPVK_FORMAT_TEXT, catch_text, &caught));
  ASSERT(!spvk_write_pipeline(pipeline, SPVK_FORMAT_JSON, catch_text, &caught));
  ASSERT(matches_golden(caught.text, "golden/pipeline.txt"));
  ASSERT(spvk_write_pipeline(pipeline, SPVK_FORMAT_SARIF, catch_text, &caught) ==
         SPVK_BAD_ARGUMENT);
  ASSERT(spvk_check_pipeline(built.stages, 0, 0, &pipeline) == SPVK_BAD_ARGUMENT && !pipeline);
  ASSERT(spvk_check_pipeline(built.stages, 1, 1u << 31, &pipeline) == SPVK_BAD_ARGUMENT);
  release(&built);
}

static void test_failed_allocation(void) {
  Built built = build(faulty, 3, 0, NULL);
  Ledger memory = {0};
  const spvk_allocator allocator = ledger_allocator(&memory);
  spvk_stage stages[3] = {built.stages[0], built.stages[1], built.stages[2]};
  spvk_module *module;
  ASSERT(!spvk_module_create(built.samples[0].words, built.samples[0].size, &allocator, &module,
                             NULL));
  ASSERT(!spvk_reflect(module, NULL, &stages[0].reflection, NULL));
  stages[0].entry_point = stages[0].reflection->entry_points[0];
  const size_t held = memory.bytes_held;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  for (size_t request = 1; status == SPVK_OUT_OF_MEMORY; request++) {
    const spvk_pipeline *pipeline;
    memory.refuse = memory.requests + request;
    status = spvk_check_pipeline(stages, 3, 0, &pipeline);
    ASSERT(status == (pipeline ? SPVK_INVALID : SPVK_OUT_OF_MEMORY) &&
           has_refused(&memory) == !pipeline);
    spvk_pipeline_destroy(pipeline);
    ASSERT(memory.bytes_held == held);
  }
  spvk_reflection_destroy(stages[0].reflection);
  spvk_module_destroy(module);
  release(&built);
}

int main(void) {
  test_stage_sets();
  test_places_and_types();
  test_composites();
  test_arrayed_interfaces();
  test_tessellation_modes();
  test_transform_feedback();
  test_built_ins();
  test_payloads();
  test_shared_resources();
  test_layout();
  test_writing();
  test_failed_allocation();
  for (size_t i = 0; spvk_rule_at(i) && ASSERT(i < MOST_RULES); i++) {
    const char *name = spvk_rule_name(spvk_rule_at(i));
    /* device.c fires those about the state that a caller gives. */
    if (strncmp(name, "pipeline-", strlen("pipeline-")) == 0 && !strstr(name, "-state-"))
      record_check(fired[i], __FILE__, __LINE__, name);
  }
  return test_result();
}
