/* The finer facts of a reflection, each from a small module. */
#include "samples.h"

static Sample sample;
static const spvk_reflection *reflection;
static spvk_error error;

static void release(void) {
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
  reflection = NULL;
  sample = (Sample){0};
}

/* A module whose function %main has `code`, and whose function %idle has none. */
static void load(const char *head, const char *globals, const char *code) {
  char text[8192];
  (void)snprintf(text, sizeof text,
                 "OpMemoryModel Logical GLSL450\n%s\n%%void = OpTypeVoid\n"
                 "%%fn = OpTypeFunction %%void\n%%bool = OpTypeBool\n%%int = OpTypeInt 32 1\n"
                 "%%float = OpTypeFloat 32\n%%vec3 = OpTypeVector %%float 3\n"
                 "%%vec4 = OpTypeVector %%float 4\n%%zero = OpConstant %%int 0\n"
                 "%%one = OpConstant %%int 1\n%%two = OpConstant %%int 2\n"
                 "%%three = OpConstant %%int 3\n%%half = OpConstant %%float 0.5\n%s\n"
                 "%%main = OpFunction %%void None %%fn\n%%start = OpLabel\n%s\n"
                 "OpReturn\nOpFunctionEnd\n%%idle = OpFunction %%void None %%fn\n"
                 "%%idle_start = OpLabel\nOpReturn\nOpFunctionEnd\n",
                 head, globals, code);
  release();
  sample = sample_from(text);
  if (!ASSERT(spvk_reflect(sample.module, NULL, &reflection, NULL) == SPVK_OK)) exit(1);
}

static const spvk_entry_point *entry(uint32_t index) { return reflection->entry_points[index]; }

static bool json_has(const char *wanted) {
  static Caught caught;
  caught.length = 0;
  ASSERT(!spvk_write_reflection(reflection, SPVK_FORMAT_JSON, catch_text, &caught));
  return strstr(caught.text, wanted);
}

#define VARIABLE(name, storage, type)                                                              \
  "%to_" #name " = OpTypePointer " #storage " %" #type "\n%" #name " = OpVariable %to_" #name      \
  " " #storage "\n"
#define WITH(id, decoration) "OpDecorate %" #id " " decoration "\n"
#define MEMBER(id, number, decoration) "OpMemberDecorate %" #id " " #number " " decoration "\n"

static void test_float_encodings(void) {
  load("OpEntryPoint Vertex %main \"main\" %a %b %c %d\n" WITH(a, "Location 0")
           WITH(b, "Location 1") WITH(c, "Location 2") WITH(d, "Location 3"),
       "%bf = OpTypeFloat 16 BFloat16KHR\n%e4 = OpTypeFloat 8 Float8E4M3EXT\n"
       "%e5 = OpTypeFloat 8 Float8E5M2EXT\n%f16 = OpTypeFloat 16\n%e5x2 = OpTypeVector %e5 "
       "2\n" VARIABLE(a, Input, bf) VARIABLE(b, Input, e4) VARIABLE(c, Input, e5x2)
           VARIABLE(d, Input, f16),
       "");
  const spvk_variable *const *inputs = entry(0)->inputs;
  ASSERT(inputs[0]->type->encoding == SPVK_FPEncoding_BFloat16KHR && !inputs[0]->format);
  ASSERT(inputs[3]->type->encoding == SPVK_ENCODING_IEEE && inputs[3]->format == 76);
  ASSERT(json_has("\"bfloat16\"") && json_has("\"floate4m3\"") && json_has("\"fe5m2vec2\""));
  ASSERT(json_has("{\"base\": \"float\", \"width\": 8, \"rows\": 2, \"columns\": 1, "
                  "\"encoding\": \"Float8E5M2EXT\", \"array\": []}"));
}

static void test_members(void) {
  load("OpName %block \"Scene\"\nOpMemberName %block 0 \"lights\"\nOpMemberName %light 1 "
       "\"range\"\n" WITH(v, "Binding 4") WITH(v, "DescriptorSet 1") WITH(v, "Restrict")
           WITH(lights, "ArrayStride 32") MEMBER(light, 0, "Offset 0") MEMBER(light, 1, "Offset 16")
               MEMBER(light, 1, "RelaxedPrecision") MEMBER(block, 0, "Offset 16")
                   MEMBER(block, 0, "NonWritable") MEMBER(block, 0, "Coherent")
                       MEMBER(block, 1, "Offset 0") MEMBER(block, 1, "Coherent"),
       "%light = OpTypeStruct %vec3 %float\n%lights = OpTypeArray %light %two\n"
       "%block = OpTypeStruct %lights %int\n" VARIABLE(v, StorageBuffer, block),
       "");
  const spvk_binding *binding = spvk_find_binding(reflection, 1, 4);
  if (!ASSERT(binding && binding == spvk_find_binding_by_name(reflection, "Scene"))) return;
  ASSERT(!spvk_find_binding(reflection, 1, 3) && !spvk_find_binding(reflection, 2, 4));
  ASSERT(!spvk_find_binding_by_name(reflection, "") && !spvk_find_member(binding->block, "light"));
  ASSERT(binding->qualifiers == (SPVK_MEMORY_RESTRICT | SPVK_MEMORY_COHERENT));
  const spvk_member *lights = spvk_find_member(binding->block, "lights");
  const spvk_member *range = spvk_find_member(binding->block, "lights.range");
  ASSERT(lights->qualifiers == (SPVK_MEMORY_NON_WRITABLE | SPVK_MEMORY_COHERENT));
  ASSERT(lights->padded_size == 64 && binding->block->members[1]->padded_size == 16);
  ASSERT(lights->members[0]->size == 12 && lights->members[0]->padded_size == 16);
  ASSERT(range->padded_size == 16 && range->relaxed_precision && !lights->relaxed_precision);
}

static void test_use_of_interfaces(void) {
  load("OpEntryPoint Vertex %main \"main\" %in %spare %out\n"
       "OpEntryPoint Vertex %idle \"idle\" %in %out\nOpName %spare \"spare\"\n" WITH(
           in, "Location 0") WITH(in, "RelaxedPrecision") WITH(spare, "Location 1")
           MEMBER(block, 0, "BuiltIn Position") MEMBER(block, 1, "BuiltIn PointSize")
               MEMBER(block, 1, "Offset 16") WITH(out, "XfbBuffer 1") WITH(out, "XfbStride 32"),
       "%block = OpTypeStruct %vec4 %float\n%to_size = OpTypePointer Output %float\n" VARIABLE(
           in, Input, float) VARIABLE(spare, Input, float) VARIABLE(out, Output, block),
       "%x = OpLoad %float %in\n%p = OpAccessChain %to_size %out %one\nOpStore %p %x");
  const spvk_variable *in = entry(0)->inputs[0], *position = entry(0)->built_ins[0];
  const spvk_variable *size = entry(0)->built_ins[1];
  const spvk_variable *spare = spvk_find_variable(entry(0)->inputs, 2, "spare");
  ASSERT(in->used && in->access == SPVK_ACCESS_READ && in->relaxed_precision);
  ASSERT(spare && !spare->used && !spare->access && !spare->relaxed_precision);
  ASSERT(!position->used && size->used && size->access == SPVK_ACCESS_WRITE);
  ASSERT(!entry(1)->inputs[0]->used && !entry(1)->built_ins[1]->used);
  ASSERT(size->xfb_buffer == 1 && size->xfb_offset == 16 && size->xfb_stride == 32);
  ASSERT(position->xfb_offset == SPVK_NONE && in->xfb_buffer == SPVK_NONE);
  ASSERT(spvk_find_entry_point(reflection, "idle", SPVK_NONE) == entry(1));
  ASSERT(!spvk_find_entry_point(reflection, "idle", SPVK_ExecutionModel_Fragment));
}

static void test_arrays_of_interfaces(void) {
#define BLOCKS "%block = OpTypeStruct %vec4\n%blocks = OpTypeArray %block %two\n"
#define CONTROL "OpEntryPoint TessellationControl %main \"main\" %v\n"
#define MESH "OpEntryPoint MeshNV %main \"main\" %v\n" WITH(v, "Location 0")
  load(CONTROL WITH(v, "Location 0") MEMBER(block, 0, "Patch"), BLOCKS VARIABLE(v, Output, blocks),
       "");
  const spvk_variable *v = entry(0)->outputs[0];
  ASSERT(!v->arrayed && v->location_count == 2 && v->qualifiers == SPVK_QUALIFIER_PATCH);
  load(CONTROL WITH(v, "Location 0"), BLOCKS VARIABLE(v, Output, blocks), "");
  ASSERT(entry(0)->outputs[0]->arrayed && entry(0)->outputs[0]->location_count == 1);
  load(CONTROL WITH(v, "BuiltIn TessLevelInner"),
       "%pair = OpTypeArray %float %two\n" VARIABLE(v, Output, pair), "");
  ASSERT(!entry(0)->built_ins[0]->arrayed);
  load(MESH WITH(v, "PerViewNV"),
       "%views = OpTypeArray %vec4 %two\n%all = OpTypeArray %views %three\n" VARIABLE(v, Output,
                                                                                      all),
       "");
  v = entry(0)->outputs[0];
  ASSERT(v->arrayed_length == 3 && v->view_count == 2 && v->location_count == 1);
  load(MESH MEMBER(block, 0, "PerViewNV"),
       "%views = OpTypeArray %vec4 %two\n%block = OpTypeStruct %views %float\n"
       "%all = OpTypeArray %block %three\n" VARIABLE(v, Output, all),
       "");
  v = entry(0)->outputs[0];
  ASSERT(v->location_count == 2 && v->members[0]->view_count == 2 && v->members[1]->location == 1);
}

static void test_rays(void) {
  load("OpEntryPoint ClosestHitKHR %main \"main\" %record %hit\n" WITH(in, "Location 2")
           MEMBER(data, 0, "Offset 0") MEMBER(data, 1, "Offset 16"),
       "%data = OpTypeStruct %vec4 %int\n%carried = OpTypeStruct %float %vec3 %bool\n" VARIABLE(
           record, ShaderRecordBufferKHR, data) VARIABLE(in, IncomingRayPayloadKHR, carried)
           VARIABLE(hit, HitAttributeKHR, vec3) VARIABLE(other, RayPayloadKHR, float),
       "%x = OpLoad %carried %in\n%y = OpLoad %data %record");
  if (!ASSERT(entry(0)->payload_count == 2 && entry(0)->shader_record_count == 1)) return;
  const spvk_variable *in = entry(0)->payloads[0], *hit = entry(0)->payloads[1];
  ASSERT(in->storage_class == SPVK_StorageClass_IncomingRayPayloadKHR && in->location == 2);
  ASSERT(in->size == 20 && in->member_count == 3 && in->used && hit->size == 12 && !hit->used);
  ASSERT(entry(0)->shader_records[0]->used && entry(0)->shader_records[0]->block->size == 20);
  ASSERT(json_has("\"storage_class\": \"HitAttributeKHR\", \"size\": 12, \"used\": false"));
}

static void test_workgroup_memory(void) {
#define COMPUTE(listed) "OpEntryPoint GLCompute %main \"main\" " listed "\n"
  load(COMPUTE("%a") "OpEntryPoint GLCompute %idle \"idle\"\n",
       "%grid = OpTypeArray %vec3 %three\n" VARIABLE(a, Workgroup, bool)
           VARIABLE(b, Workgroup, grid) VARIABLE(c, Workgroup, vec4),
       "%x = OpLoad %grid %b");
  ASSERT(entry(0)->workgroup_memory_size == 16 + 48 && !entry(1)->workgroup_memory_size);
  load(COMPUTE("%a %b") WITH(s, "Block") WITH(t, "Block") MEMBER(s, 0, "Offset 32")
           MEMBER(t, 0, "Offset 0"),
       "%s = OpTypeStruct %vec3\n%t = OpTypeStruct %vec4\n" VARIABLE(a, Workgroup, s)
           VARIABLE(b, Workgroup, t),
       "");
  ASSERT(entry(0)->workgroup_memory_size == 44);
}

static void test_shared_spec_ids(void) {
#define CONSTANTS "%x = OpSpecConstant %int 1\n%y = OpSpecConstant %int 8\n"
  load(COMPUTE("") "OpExecutionModeId %main LocalSizeId %two %x %one\nOpName %y \"Y\"\n" WITH(
           x, "SpecId 5") WITH(y, "SpecId 5"),
       CONSTANTS, "");
  const spvk_spec_constant *constant = spvk_find_spec_constant(reflection, 5);
  ASSERT(reflection->spec_constant_count == 1 && !spvk_find_spec_constant(reflection, 0));
  ASSERT(constant == spvk_find_spec_constant_by_name(reflection, "Y") && constant->bits == 8);
  ASSERT(constant->next_alias->bits == 1 && json_has("\"local_size_spec_ids\": [null, 5, null]"));
  load(COMPUTE("") "OpExecutionModeId %main LocalSizeId %x %x %x\n" WITH(x, "SpecId 5")
           WITH(y, "SpecId 0") WITH(size, "BuiltIn WorkgroupSize"),
       CONSTANTS
       "%ivec3 = OpTypeVector %int 3\n%size = OpSpecConstantComposite %ivec3 %y %one %one",
       "");
  ASSERT(reflection->spec_constant_count == 2 &&
         json_has("\"local_size_spec_ids\": [0, null, null]"));
  load(WITH(x, "SpecId 5") WITH(f, "SpecId 5"), CONSTANTS "%f = OpSpecConstant %float 1", "");
  ASSERT(reflection->spec_constant_count == 2);
}

/* What reflecting and freezing make of a value: "ok", "warned" or "refused". */
static const char *outcome_of(const char *setting) {
  spvk_specialization *settings = spvk_specialization_create(NULL);
  const spvk_reflection *specialized;
  spvk_binary *binary;
  ASSERT(!spvk_specialization_parse(settings, setting));
  const spvk_status status = spvk_reflect(sample.module, settings, &specialized, NULL);
  const bool fits = specialized && !*specialized->warning;
  ASSERT(spvk_specialize(sample.module, settings, &binary, &error) ==
         (fits ? SPVK_OK : SPVK_INVALID));
  spvk_binary_destroy(binary);
  spvk_reflection_destroy(specialized);
  spvk_specialization_destroy(settings);
  return fits ? "ok" : status == SPVK_INVALID ? "refused" : "warned";
}

static void test_values_that_do_not_fit(void) {
#define SIZED WITH(n, "SpecId 0") WITH(row, "ArrayStride 16")
#define ROW "%n = OpSpecConstant %int 4\n%row = OpTypeArray %vec4 %n\n"
  load(SIZED MEMBER(s, 0, "Offset 64") MEMBER(s, 1, "Offset 0"), ROW "%s = OpTypeStruct %int %row",
       "");
  ASSERT_TEXT(outcome_of("0=1"), "ok");
  ASSERT_TEXT(outcome_of("0=4"), "ok");
  ASSERT_TEXT(outcome_of("0=0"), "refused");
  ASSERT_TEXT(outcome_of("0=-1"), "refused");
  ASSERT(strstr(error.message, "negative"));
  ASSERT_TEXT(outcome_of("0=5"), "warned");
  ASSERT(strstr(error.message, "member 1 of struct") && strstr(error.message, "stays 64"));
  load(SIZED MEMBER(s, 0, "Offset 0") MEMBER(s, 1, "Offset 16"), ROW "%s = OpTypeStruct %int %row",
       "");
  ASSERT_TEXT(outcome_of("0=500"), "ok");
  load(SIZED WITH(rows, "ArrayStride 64"), ROW "%rows = OpTypeArray %row %two", "");
  ASSERT_TEXT(outcome_of("0=4"), "ok");
  ASSERT_TEXT(outcome_of("0=5"), "warned");
  load(COMPUTE("") "OpExecutionModeId %main LocalSizeId %one %x %one\n" WITH(x, "SpecId 0"),
       CONSTANTS, "");
  ASSERT_TEXT(outcome_of("0=9"), "ok");
  ASSERT_TEXT(outcome_of("0=0"), "refused");
  load("", CONSTANTS "%none = OpSpecConstantOp %int ISub %x %x\n%row = OpTypeArray %int %none", "");
  ASSERT(strstr(reflection->warning, "is 0") && json_has("\"warning\""));
}

static void test_chosen_entry_points(void) {
  static Caught caught;
  load(COMPUTE("") "OpEntryPoint GLCompute %idle \"idle\" %b\nOpName %a \"touched\"\n"
                   "OpName %b \"listed\"\n" WITH(a, "Binding 0") WITH(b, "Binding 1"),
       "%sampler = OpTypeSampler\n" VARIABLE(a, UniformConstant, sampler)
           VARIABLE(b, UniformConstant, sampler),
       "%x = OpLoad %sampler %a");
  ASSERT(!entry(0)->untouched_binding_count && !entry(1)->binding_count);
  ASSERT(entry(1)->untouched_binding_count == 1 && entry(1)->untouched_bindings[0]->binding == 1);
  ASSERT(!spvk_write_entry_points(reflection, reflection->entry_points + 1, 1, "a\x1b.spv",
                                  SPVK_FORMAT_TEXT, catch_text, &caught));
  ASSERT(strstr(caught.text, "File: a\\x1b.spv\n") && strstr(caught.text, "only listed"));
  ASSERT(!strstr(caught.text, "touched") && !strstr(caught.text, "main"));
}

static void test_many_decorations(void) {
#define FIVE(text) text text text text text
  load("OpEntryPoint Vertex %main \"main\" %v\nOpEntryPoint Vertex %idle \"idle\" %v\n" FIVE(
           FIVE(WITH(v, "Flat"))) WITH(v, "Location 3") WITH(v, "Location 4"),
       VARIABLE(v, Input, float), "");
  ASSERT(entry(0)->inputs[0]->location == 3 && entry(1)->inputs[0]->location == 3);
}

int main(void) {
  test_float_encodings();
  test_members();
  test_use_of_interfaces();
  test_arrays_of_interfaces();
  test_rays();
  test_workgroup_memory();
  test_shared_spec_ids();
  test_values_that_do_not_fit();
  test_chosen_entry_points();
  test_many_decorations();
  release();
  return test_result();
}
