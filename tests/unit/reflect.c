#include "samples.h"

static const spvk_reflection *reflect_with(const Sample *sample, const char *setting) {
  spvk_specialization *specialization = spvk_specialization_create(NULL);
  const spvk_reflection *reflection;
  if (setting) spvk_specialization_parse(specialization, setting);
  if (!ASSERT(spvk_reflect(sample->module, specialization, &reflection, NULL) == SPVK_OK)) exit(1);
  spvk_specialization_destroy(specialization);
  return reflection;
}

static void check_written(const spvk_reflection *reflection, spvk_format format,
                          const char *golden) {
  static Caught caught;
  caught.length = 0;
  ASSERT(spvk_write_reflection(reflection, format, catch_text, &caught) == SPVK_OK);
  ASSERT(matches_golden(caught.text, golden));
}

static void check_blocks(const spvk_reflection *reflection) {
  const spvk_member *scene = reflection->bindings[0]->block;
  const spvk_member *view = scene->members[0], *lights = scene->members[1];
  ASSERT(view->size == 48 && view->row_major && view->matrix_stride == 16 && !view->used);
  ASSERT(lights->type->dimensions[0].length == 3 && lights->size == 336 && scene->size == 384);
  ASSERT(lights->used && lights->members[0]->used && !lights->members[1]->used);
  ASSERT(lights->members[1]->size == 96 && lights->members[1]->absolute_offset == 64);
  const spvk_binding *items = reflection->bindings[1];
  ASSERT(items->block->size == 4 && items->counter == reflection->bindings[3]);
  ASSERT(items->next_alias == reflection->bindings[2] && items->next_alias->next_alias == items);
  const spvk_push_constants *push = reflection->entry_points[0]->push_constants[0];
  ASSERT(push->offset == 64 && push->size == 12);
  const spvk_member *node = push->block->members[1]->reference;
  ASSERT(node == reflection->references[0] && node->members[0]->reference == node);
}

static void check_uses(const spvk_entry_point *first, const spvk_entry_point *second) {
  if (!ASSERT(first->binding_count == 4 && second->binding_count == 5)) return;
  ASSERT(first->local_size[0] == 32 && second->local_size[1] == 2 && !second->push_constant_count);
  ASSERT(first->bindings[1]->access == SPVK_ACCESS_WRITE);
  const spvk_binding_use *textures = first->bindings[2], *shadow = second->bindings[1];
  ASSERT(textures->binding->set == 100 && textures->binding->count == 0);
  ASSERT(textures->access == (SPVK_ACCESS_READ | SPVK_ACCESS_DYNAMIC_INDEX));
  ASSERT(textures->index_count == 2 && textures->indices[0] == 2 && textures->indices[1] == 3);
  ASSERT(textures->sampler_count == 1 && same_text(textures->samplers[0]->name, "plain"));
  ASSERT(shadow->sampler_count == 2);
  ASSERT(second->bindings[0]->access & SPVK_ACCESS_ATOMIC);
  ASSERT(second->bindings[2]->access == SPVK_ACCESS_READ);
  ASSERT(second->bindings[3]->access ==
         (SPVK_ACCESS_READ | SPVK_ACCESS_COMPARE | SPVK_ACCESS_NORMALIZED));
  ASSERT(second->bindings[4]->access == SPVK_ACCESS_WRITE);
}

static void test_resources(void) {
  Sample sample = sample_in("modules/resources.spvasm");
  ASSERT(spvk_validate_module(sample.module, NULL, NULL) == SPVK_OK);
  const spvk_reflection *reflection = reflect_with(&sample, NULL);
  check_blocks(reflection);
  check_uses(reflection->entry_points[0], reflection->entry_points[1]);
  check_written(reflection, SPVK_FORMAT_TEXT, "golden/resources.txt");
  check_written(reflection, SPVK_FORMAT_JSON, "golden/resources.json");
  spvk_reflection_destroy(reflection);
  reflection = reflect_with(&sample, "LIGHTS=9");
  ASSERT(reflection->bindings[0]->block->size == 48 + 10 * 112);
  ASSERT(reflection->spec_constants[0]->default_bits == 2 &&
         reflection->spec_constants[0]->bits == 9);
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
}

static void test_interfaces(void) {
  Sample sample = sample_in("modules/interfaces.spvasm");
  ASSERT(spvk_validate_module(sample.module, NULL, NULL) == SPVK_OK);
  const spvk_reflection *reflection = reflect_with(&sample, "0=64");
  const spvk_entry_point *geometry = reflection->entry_points[0],
                         *compute = reflection->entry_points[2];
  const spvk_variable *input = geometry->inputs[0], *bundle = geometry->outputs[0];
  ASSERT(input->arrayed && input->arrayed_length == 3 && input->location_count == 1);
  ASSERT(input->format == 103 && geometry->stage == 8 && geometry->local_size[0] == 0);
  ASSERT(bundle->members[1]->location == 6 && bundle->members[2]->location == 9);
  ASSERT(geometry->built_ins[0]->built_in == SPVK_BuiltIn_Position && geometry->input_count == 1);
  ASSERT(compute->local_size[0] == 64 && compute->local_size[2] == 3);
  ASSERT(compute->heap_access_count == 1 && compute->heap_accesses[0]->index == 3);
  check_written(reflection, SPVK_FORMAT_TEXT, "golden/interfaces.txt");
  check_written(reflection, SPVK_FORMAT_JSON, "golden/interfaces.json");
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
}

static void check_refused(const char *text, spvk_cause cause) {
  Sample sample = sample_from(text);
  const spvk_reflection *reflection;
  spvk_error error;
  ASSERT(spvk_reflect(sample.module, NULL, &reflection, &error) == SPVK_INVALID);
  ASSERT(!reflection && error.cause == cause);
  free_sample(&sample);
}

static void test_malformed(void) {
#define MODEL "OpMemoryModel Logical GLSL450\n"
  check_refused("OpCapability Shader\n", SPVK_CAUSE_CONTENT);
  check_refused(MODEL "%1 = OpTypeStruct %1\n", SPVK_CAUSE_CONTENT);
  check_refused(MODEL "OpEntryPoint Vertex %1 \"main\"\n", SPVK_CAUSE_CONTENT);
  check_refused(MODEL "%1 = OpTypeBool\n%2 = OpVariable %1 Uniform\n", SPVK_CAUSE_CONTENT);
  check_refused(MODEL "%1 = OpTypeVoid\n%2 = OpFunction %1 None %1\n", SPVK_CAUSE_CONTENT);
  /* Each struct holds the last one twice, so the tree of members has 2^40 leaves. */
  char text[2048] = MODEL "%1 = OpTypeFloat 32\n";
  for (int id = 2; id <= 41; id++)
    (void)snprintf(text + strlen(text), 64, "%%%d = OpTypeStruct %%%d %%%d\n", id, id - 1, id - 1);
  (void)snprintf(text + strlen(text), 128, "%s",
                 "%42 = OpTypePointer PushConstant %41\n%43 = OpVariable %42 PushConstant\n");
  check_refused(text, SPVK_CAUSE_LIMIT);
}

/* Only operands are traced, even where a result type names a resource. */
static void test_resource_as_result_type(void) {
  Sample sample = sample_from(MODEL "OpEntryPoint Fragment %6 \"main\"\n"
                                    "OpDecorate %3 Binding 0\n"
                                    "%1 = OpTypeSampler\n"
                                    "%2 = OpTypePointer UniformConstant %1\n"
                                    "%3 = OpVariable %2 UniformConstant\n"
                                    "%4 = OpTypeVoid\n"
                                    "%5 = OpTypeFunction %4\n"
                                    "%6 = OpFunction %4 None %5\n"
                                    "%7 = OpLabel\n"
                                    "%8 = OpSampledImage %3 %7 %7\n"
                                    "%9 = OpImageSampleImplicitLod %4 %8 %7\n"
                                    "OpReturn\nOpFunctionEnd\n");
  const spvk_reflection *reflection = reflect_with(&sample, NULL);
  ASSERT(reflection && reflection->entry_points[0]->binding_count == 0);
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
}

enum { UNUSED = 255, READ = SPVK_ACCESS_READ, WRITE = SPVK_ACCESS_WRITE };

/* What a valid shader with these lines does to its one buffer. */
static uint32_t access_with(const char *globals, const char *code) {
  char text[2048];
  (void)snprintf(text, sizeof text,
                 "; Version: 1.3\nOpCapability Shader\nOpCapability VariablePointers\n" MODEL
                 "OpEntryPoint GLCompute %%main \"main\"\n"
                 "OpExecutionMode %%main LocalSize 1 1 1\n"
                 "OpDecorate %%buffer DescriptorSet 0\nOpDecorate %%buffer Binding 0\n"
                 "OpDecorate %%block Block\nOpMemberDecorate %%block 0 Offset 0\n"
                 "%%void = OpTypeVoid\n%%plain = OpTypeFunction %%void\n"
                 "%%bool = OpTypeBool\n%%yes = OpConstantTrue %%bool\n"
                 "%%uint = OpTypeInt 32 0\n%%zero = OpConstant %%uint 0\n"
                 "%%block = OpTypeStruct %%uint\n"
                 "%%to_block = OpTypePointer StorageBuffer %%block\n"
                 "%%to_uint = OpTypePointer StorageBuffer %%uint\n"
                 "%%buffer = OpVariable %%to_block StorageBuffer\n%s"
                 "%%main = OpFunction %%void None %%plain\n%%start = OpLabel\n%s"
                 "OpReturn\nOpFunctionEnd\n",
                 globals, code);
  Sample sample = sample_from(text);
  ASSERT(spvk_validate_module(sample.module, NULL, NULL) == SPVK_OK);
  const spvk_reflection *reflection = reflect_with(&sample, NULL);
  const spvk_entry_point *entry = reflection->entry_points[0];
  const uint32_t access = entry->binding_count ? entry->bindings[0]->access : UNUSED;
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
  return access;
}

static void test_pointers_that_escape(void) {
#define CHAIN "%p = OpAccessChain %to_uint %buffer %zero\n"
#define LOCAL "%slot = OpTypePointer Function %to_block\n"
#define GLOBAL "%slot = OpTypePointer Private %to_block\n%g = OpVariable %slot Private %buffer\n"
  static const struct {
    const char *globals, *code;
    uint32_t access;
  } cases[] = {
      {"", "%x = OpSelect %uint %yes %zero %zero\n", UNUSED},
      {"", CHAIN, 0},
      {"", CHAIN "%q = OpCopyObject %to_uint %p\nOpStore %q %zero\n", WRITE},
      {"", CHAIN "%x = OpLoad %uint %p\n%y = OpSelect %uint %yes %x %x\n", READ},
      {"", CHAIN "%q = OpSelect %to_uint %yes %p %p\n", READ | WRITE},
      {"", CHAIN "OpBranch %next\n%next = OpLabel\n%q = OpPhi %to_uint %p %start\n", READ | WRITE},
      {"%gives = OpTypeFunction %to_block\n%f = OpFunction %to_block None %gives\n%l = OpLabel\n"
       "OpReturnValue %buffer\nOpFunctionEnd\n",
       "%q = OpFunctionCall %to_block %f\n", READ | WRITE},
      {LOCAL, CHAIN "OpStore %p %zero\n", WRITE},
      {LOCAL, "%v = OpVariable %slot Function\nOpStore %v %buffer\n", READ | WRITE},
      {LOCAL, "%v = OpVariable %slot Function %buffer\n", READ | WRITE},
      {GLOBAL, "", UNUSED},
      {GLOBAL, "%q = OpLoad %to_block %g\n", READ | WRITE},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    if (!ASSERT(access_with(cases[i].globals, cases[i].code) == cases[i].access))
      fprintf(stderr, "  case %u\n", (unsigned)i);
}

/* Every user of a type lists its dimensions again, so their number has to be bounded. */
static void test_deep_arrays(void) {
  enum { DEEPEST = 256 };
  static char text[1 << 15];
  size_t length = (size_t)snprintf(text, sizeof text, "%s",
                                   MODEL "%2 = OpTypeInt 32 0\n%1 = OpConstant %2 1\n");
  for (int id = 3; id <= DEEPEST + 3; id++)
    length += (size_t)snprintf(text + length, 64, "%%%d = OpTypeArray %%%d %%1\n", id, id - 1);
  static const char variable[] =
      "%%p = OpTypePointer PushConstant %%%d\n%%v = OpVariable %%p PushConstant\n";
  (void)snprintf(text + length, 128, variable, DEEPEST + 3);
  check_refused(text, SPVK_CAUSE_CONTENT);
  (void)snprintf(text + length, 128, variable, DEEPEST + 2);
  Sample sample = sample_from(text);
  spvk_reflection_destroy(reflect_with(&sample, NULL));
  free_sample(&sample);
}

int main(void) {
  test_resources();
  test_interfaces();
  test_malformed();
  test_resource_as_result_type();
  test_pointers_that_escape();
  test_deep_arrays();
  return test_result();
}
