/* Describing a device, listing what a shader needs of it, and checking a pipeline against it. */
#include "samples.h"

#define START(model, interface)                                                                    \
  "; SPIR-V\n; Version: 1.3\nOpCapability Shader\nOpCapability InputAttachment\n"                  \
  "OpMemoryModel Logical GLSL450\nOpEntryPoint " model " %main \"main\" " interface "\n"
#define TYPES                                                                                      \
  "%void = OpTypeVoid %fn = OpTypeFunction %void %uint = OpTypeInt 32 0 %float = OpTypeFloat 32\n" \
  "%two = OpConstant %uint 2\n"
#define MAIN(body)                                                                                 \
  "%main = OpFunction %void None %fn %start = OpLabel\n" body "\nOpReturn OpFunctionEnd\n"

/* Workgroup memory of `length` floats, which are 5000 until they are specialized. */
static const char compute[] = START(
    "GLCompute",
    "") "OpExecutionMode %main LocalSize 256 1 1\n%file = OpString \"sum.comp\"\n"
        "OpName %length \"length\"\nOpDecorate %length SpecId 7\n" TYPES
        "%length = OpSpecConstant %uint 5000\n%array = OpTypeArray %float %length\n"
        "%pointer = OpTypePointer Workgroup %array\n%sums = OpVariable %pointer Workgroup\n" MAIN(
            "OpLine %file 12 0\n%all = OpLoad %array %sums");

static const char vertex[] = START(
    "Vertex",
    "%index") "OpDecorate %index Location 1\nOpDecorate %block Block\nOpMemberDecorate %block 0 "
              "Offset 8\n" TYPES
              "%block = OpTypeStruct %float\n%to_block = OpTypePointer PushConstant %block\n"
              "%pushed = OpVariable %to_block PushConstant\n%input = OpTypePointer Input %uint\n"
              "%index = OpVariable %input Input\n" MAIN(
                  "%data = OpLoad %block %pushed\n%own = OpLoad %uint %index");

static const char fragment[] = START(
    "Fragment",
    "%color") "OpExecutionMode %main OriginUpperLeft\nOpDecorate %color Location 0\nOpDecorate "
              "%block Block\n"
              "OpMemberDecorate %block 0 Offset 0\nOpDecorate %buffers DescriptorSet 1\nOpDecorate "
              "%buffers Binding 2\n"
              "OpDecorate %before DescriptorSet 0\nOpDecorate %before Binding 0\nOpDecorate "
              "%before InputAttachmentIndex 3\n" TYPES
              "%block = OpTypeStruct %float\n%blocks = OpTypeArray %block %two\n"
              "%to_blocks = OpTypePointer StorageBuffer %blocks\n%buffers = OpVariable %to_blocks "
              "StorageBuffer\n"
              "%subpass = OpTypeImage %float SubpassData 0 0 0 2 Unknown\n"
              "%to_subpass = OpTypePointer UniformConstant %subpass\n%before = OpVariable "
              "%to_subpass UniformConstant\n"
              "%output = OpTypePointer Output %float\n%color = OpVariable %output Output\n" MAIN(
                  "%data = OpLoad %blocks %buffers\n%image = OpLoad %subpass %before");

static spvk_device *builtin(const char *name) {
  spvk_device *device;
  if (spvk_device_create_builtin(name, NULL, &device)) exit(1);
  return device;
}

static int64_t value_of_name(const spvk_device *device, const char *name, uint32_t index) {
  int64_t value;
  return spvk_device_get(device, name, index, &value) ? value : -100;
}

static void test_names(void) {
  ASSERT(spvk_vulkan_name_kind("shaderInt64") == SPVK_NAME_SWITCH);
  ASSERT(spvk_vulkan_name_kind("VkPhysicalDeviceLimits::maxTexelOffset") == SPVK_NAME_NUMBER);
  ASSERT(spvk_vulkan_name_kind("supportedStages") == SPVK_NAME_FLAGS);
  ASSERT(spvk_vulkan_name_kind("wideLines") == SPVK_NAME_UNUSED);
  ASSERT(spvk_vulkan_name_kind("VK_KHR_swapchain") == SPVK_NAME_UNUSED);
  ASSERT(spvk_vulkan_name_kind("shaderInt46") == SPVK_NAME_UNKNOWN && !spvk_vulkan_name_kind(""));
  ASSERT_TEXT(spvk_nearest_vulkan_name("ScalarBlockLayot"), "scalarBlockLayout");
  ASSERT(!spvk_nearest_vulkan_name("teapot"));
}

static void test_builtin_devices(void) {
  spvk_device *first = builtin("vulkan1.0"), *last = builtin("vulkan1.4"), *none;
  spvk_device *roadmap = builtin("VP_KHR_roadmap_2024");
  ASSERT(value_of_name(first, "maxComputeWorkGroupSize", 2) == 64);
  ASSERT(value_of_name(first, "maxPushConstantsSize", 0) == 128 &&
         value_of_name(last, "maxPushConstantsSize", 0) == 256);
  ASSERT(!value_of_name(first, "scalarBlockLayout", 0) &&
         value_of_name(last, "scalarBlockLayout", 0));
  ASSERT(!value_of_name(first, "minTexelGatherOffset", 0) &&
         value_of_name(last, "minTexelGatherOffset", 0) == -8);
  /* One is the profile's own, one is that of the profile which it requires, and one its version's.
   */
  ASSERT(value_of_name(roadmap, "shaderFloat16", 0) &&
         value_of_name(roadmap, "maxPerStageDescriptorSamplers", 0) == 64);
  ASSERT(value_of_name(roadmap, "maxVertexInputAttributes", 0) == 16);
  ASSERT(spvk_device_env(roadmap) == SPVK_ENV_VULKAN_1_3 && spvk_builtin_device_name(7));
  ASSERT(spvk_device_create_builtin("vulkan", NULL, &none) == SPVK_BAD_ARGUMENT && !none);
  spvk_device_destroy(first);
  spvk_device_destroy(last);
  spvk_device_destroy(roadmap);
}

static void test_given_values_and_merging(void) {
  spvk_device *device = spvk_device_create(SPVK_VULKAN_VERSION(1, 0), NULL);
  spvk_device *other = spvk_device_create(SPVK_VULKAN_VERSION(1, 1), NULL);
  ASSERT(value_of_name(device, "maxTexelOffset", 0) == -100 &&
         !spvk_device_set(device, "maxTexelOffset", 1, 3));
  ASSERT(spvk_device_set(device, "maxTexelOffset", 0, 3) &&
         spvk_device_set(device, "minTexelOffset", 0, -4));
  spvk_device_assume_guarantees(device);
  ASSERT(value_of_name(device, "maxTexelOffset", 0) == 3 &&
         value_of_name(device, "maxBoundDescriptorSets", 0) == 4);
  spvk_device_set(other, "maxTexelOffset", 0, 2);
  spvk_device_set(other, "minTexelOffset", 0, -5);
  spvk_device_set(other, "maxBoundDescriptorSets", 0, 2);
  spvk_device_add(other, "VK_KHR_spirv_1_4");
  ASSERT(spvk_device_merge(device, other) == SPVK_OK &&
         spvk_device_env(device) == SPVK_ENV_VULKAN_1_1_SPV_1_4);
  ASSERT(value_of_name(device, "maxTexelOffset", 0) == 3 &&
         value_of_name(device, "minTexelOffset", 0) == -5);
  ASSERT(value_of_name(device, "maxBoundDescriptorSets", 0) == 2);
  ASSERT(spvk_device_add_entry(device, "VkCooperativeMatrixPropertiesKHR", (uint32_t[]){1}, 1) ==
         SPVK_BAD_ARGUMENT);
  spvk_device_destroy(device);
  spvk_device_destroy(other);
}

static const spvk_requirements *needs_of(const Sample *sample, const char *setting) {
  const spvk_requirements *found;
  spvk_specialization *values = spvk_specialization_create(NULL);
  if (setting) spvk_specialization_parse(values, setting);
  const spvk_shader shader = {.module = sample->module, .specialization = values, .file = "shader"};
  spvk_list_shader_requirements(&shader, NULL, &found, NULL);
  spvk_specialization_destroy(values);
  return found;
}

static void test_limits_and_their_union(void) {
  Sample sample = sample_from(compute), other = sample_from(fragment);
  const spvk_requirements *small = needs_of(&sample, "length=4096"),
                          *large = needs_of(&sample, NULL);
  const spvk_requirements *stores = needs_of(&other, NULL), *both, *all;
  ASSERT(!needs_of(&sample, "width=1") && small->count == 3 && large->count == 4);
  if (spvk_merge_requirements(stores, small, &both) || spvk_merge_requirements(both, large, &all))
    exit(1);
  const spvk_requirements *const done[] = {small, large, stores, both};
  for (size_t i = 0; i < 4; i++) spvk_requirements_destroy(done[i]);
  free_sample(&sample);
  free_sample(&other);
  const spvk_requirement *memory = all->items[all->count - 1];
  ASSERT(all->count == 5 && memory->kind == SPVK_REQUIREMENT_LIMIT &&
         memory->alternatives[0]->figure == 20000);
  ASSERT_TEXT(memory->vuid, "VUID-RuntimeSpirv-Workgroup-06530");
  ASSERT(memory->source.line == 12 && strstr(memory->instruction_text, "OpVariable"));
  static Caught caught;
  ASSERT(!spvk_write_requirements(all, SPVK_FORMAT_TEXT, catch_text, &caught));
  ASSERT(!spvk_write_requirements(all, SPVK_FORMAT_JSON, catch_text, &caught));
  ASSERT(!spvk_write_profile(all, "VP_TEST", catch_text, &caught));
  ASSERT(matches_golden(caught.text, "golden/limits.txt"));
  spvk_requirements_destroy(all);
}

static size_t lack_count(const char *text, const spvk_device *device) {
  Sample sample = sample_from(text);
  const spvk_requirements *found;
  if (spvk_list_requirements(sample.module, device, &found)) exit(1);
  const size_t count = found->count;
  spvk_requirements_destroy(found);
  free_sample(&sample);
  return count;
}

static void test_unknown_limits_and_alternatives(void) {
  spvk_device *device = spvk_device_create(SPVK_VULKAN_VERSION(1, 1), NULL);
  spvk_device *options[] = {spvk_device_create(0, NULL), spvk_device_create(0, NULL)};
  const spvk_device *const *given = (const spvk_device *const *)options;
  ASSERT(lack_count(compute, device) == 0 && lack_count(fragment, device) == 1);
  spvk_device_add(options[0], "fragmentStoresAndAtomics");
  ASSERT(!spvk_device_add_alternatives(device, given, 2) && lack_count(fragment, device) == 1);
  spvk_device_add(options[1], "fragmentStoresAndAtomics");
  ASSERT(!spvk_device_add_alternatives(device, given, 2) && lack_count(fragment, device) == 0);
  spvk_device_assume_guarantees(device);
  ASSERT(lack_count(compute, device) == 3);
  spvk_device_destroy(device);
  spvk_device_destroy(options[0]);
  spvk_device_destroy(options[1]);
}

/* Each entry point reaches every function, so following them all takes their product. */
static void test_too_many_entry_points(void) {
  enum { COUNT = 2000 };
  char *text = malloc((size_t)200 * COUNT), *end = text;
  if (!text) exit(1);
  end += sprintf(end, "OpCapability Shader OpMemoryModel Logical GLSL450\n");
  for (int i = 0; i < COUNT; i++) end += sprintf(end, "OpEntryPoint Vertex %%main \"e%d\"\n", i);
  end += sprintf(end, "%s", TYPES "%main = OpFunction %void None %fn %start = OpLabel\n");
  for (int i = 0; i < 2 * COUNT; i++)
    end += sprintf(end, "%%c%d = OpFunctionCall %%void %%leaf\n", i);
  sprintf(end, "%s",
          "OpReturn OpFunctionEnd %leaf = OpFunction %void None %fn %l = OpLabel OpReturn "
          "OpFunctionEnd");
  Sample sample = sample_from(text);
  const spvk_requirements *found = needs_of(&sample, NULL);
  ASSERT(found->count == 2 && !found->vulkan_version);
  ASSERT_TEXT(spvk_rule_name(found->items[1]->rule), "device-survey-limit");
  spvk_requirements_destroy(found);
  free_sample(&sample);
  free(text);
}

static bool was_valid; /* the last pipeline */

/* The rules that fire for the shaders, which end in NULL. */
static const char *pipeline_rules(const spvk_pipeline_options *options, const char *setting,
                                  const char *const *texts) {
  static char names[512];
  Sample samples[2];
  spvk_stage stages[2] = {{0}};
  spvk_specialization *values = spvk_specialization_create(NULL);
  if (setting) spvk_specialization_parse(values, setting);
  size_t count = 0;
  for (; texts[count]; count++) {
    samples[count] = sample_from(texts[count]);
    if (spvk_reflect(samples[count].module, values, &stages[count].reflection, NULL)) exit(1);
    stages[count].entry_point = stages[count].reflection->entry_points[0];
  }
  const spvk_pipeline *pipeline;
  if (spvk_check_pipeline_with(stages, count, 0, options, &pipeline) > SPVK_INVALID) exit(1);
  was_valid = pipeline->valid;
  *names = '\0';
  for (uint32_t i = 0; i < pipeline->file_count; i++)
    for (size_t n = 0; n < spvk_report_count(pipeline->files[i].report); n++)
      snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? " " : "",
               spvk_rule_name(spvk_report_finding(pipeline->files[i].report, n)->rule));
  spvk_pipeline_destroy(pipeline);
  while (count--) {
    spvk_reflection_destroy(stages[count].reflection);
    free_sample(&samples[count]);
  }
  spvk_specialization_destroy(values);
  return names;
}

#define GRAPHICS(options)                                                                          \
  pipeline_rules(options, NULL, (const char *const[]){vertex, fragment, NULL})

static void test_pipeline_on_device(void) {
  spvk_pipeline_options *options = spvk_pipeline_options_create(NULL);
  spvk_device *device = builtin("vulkan1.4");
  const char *const alone[] = {compute, NULL};
  spvk_pipeline_options_set_device(options, device);
  ASSERT_TEXT(GRAPHICS(options), "");
  ASSERT_TEXT(pipeline_rules(options, NULL, alone), "device-workgroup-memory");
  ASSERT_TEXT(pipeline_rules(options, "length=4096", alone), "");
  spvk_device_set(device, "maxPushConstantsSize", 0, 8);
  spvk_device_set(device, "maxPerStageDescriptorStorageBuffers", 0, 1);
  ASSERT_TEXT(GRAPHICS(options), "device-push-constants device-descriptors");
  spvk_pipeline_options_destroy(options);
  spvk_device_destroy(device);
}

static void test_wider_output(void) {
#define PASSING(storage_class, type)                                                               \
  "OpDecorate %passed Location 0\n" TYPES                                                          \
  "%vec2 = OpTypeVector %float 2\n%vec3 = OpTypeVector %float 3\n"                                 \
  "%pointer = OpTypePointer " storage_class " " type                                               \
  "\n%passed = OpVariable %pointer " storage_class "\n" MAIN("%value = OpLoad " type " %passed")
  const char *const texts[] = {START("Vertex", "%passed") PASSING("Output", "%vec3"),
                               START("Fragment", "%passed") PASSING("Input", "%vec2"), NULL};
  spvk_pipeline_options *options = spvk_pipeline_options_create(NULL);
  spvk_device *device = builtin("vulkan1.2");
  ASSERT(strcmp(pipeline_rules(options, NULL, texts), "pipeline-output-wider") == 0 && was_valid);
  spvk_pipeline_options_set_device(options, device);
  ASSERT(strcmp(pipeline_rules(options, NULL, texts), "pipeline-output-wider") == 0 && !was_valid);
  spvk_device_add(device, "VK_KHR_maintenance4");
  spvk_device_add(device, "maintenance4");
  ASSERT_TEXT(pipeline_rules(options, NULL, texts), "");
  spvk_pipeline_options_destroy(options);
  spvk_device_destroy(device);
}

static void test_given_state(void) {
  enum {
    VERTEX = 1,
    FRAGMENT = 16,
    DYNAMIC_STORAGE = 9,
    R8_UNORM = 9,
    R32_UINT = 98,
    R32_SINT = 99
  };
  spvk_pipeline_options *options = spvk_pipeline_options_create(NULL);
  ASSERT_TEXT(GRAPHICS(options), "");
  spvk_pipeline_options_add_binding(options, 0, 0, SPVK_DESCRIPTOR_INPUT_ATTACHMENT, 1, FRAGMENT);
  spvk_pipeline_options_add_push_range(options, FRAGMENT, 0, 64);
  spvk_pipeline_options_add_push_range(options, VERTEX, 0, 8);
  ASSERT_TEXT(GRAPHICS(options), "pipeline-state-push-range pipeline-state-binding");
  spvk_pipeline_options_add_push_range(options, VERTEX, 8, 4);
  const uint32_t tries[][3] = {{DYNAMIC_STORAGE, 2, VERTEX},
                               {DYNAMIC_STORAGE, 1, FRAGMENT},
                               {SPVK_DESCRIPTOR_UNIFORM_BUFFER, 2, FRAGMENT},
                               {DYNAMIC_STORAGE, 2, FRAGMENT}};
  for (size_t i = 0; i < 4; i++) {
    spvk_pipeline_options_add_binding(options, 1, 2, tries[i][0], tries[i][1], tries[i][2]);
    ASSERT_TEXT(GRAPHICS(options), i < 3 ? "pipeline-state-binding" : "");
  }
  spvk_pipeline_options_include(options, SPVK_PIPELINE_VERTEX_INPUT);
  ASSERT_TEXT(GRAPHICS(options), "pipeline-state-attribute");
  spvk_pipeline_options_add_attribute(options, 1, R32_SINT);
  ASSERT_TEXT(GRAPHICS(options), "pipeline-state-attribute");
  spvk_pipeline_options_add_attribute(options, 1, R32_UINT);
  spvk_pipeline_options_add_color_attachment(options, 0, R32_UINT);
  ASSERT_TEXT(GRAPHICS(options), "pipeline-state-input-attachment pipeline-state-color-attachment");
  spvk_pipeline_options_add_color_attachment(options, 0, R8_UNORM);
  spvk_pipeline_options_add_input_attachment(options, 3, R8_UNORM);
  ASSERT_TEXT(GRAPHICS(options), "");
  spvk_pipeline_options_destroy(options);
}

int main(void) {
  test_names();
  test_builtin_devices();
  test_given_values_and_merging();
  test_limits_and_their_union();
  test_unknown_limits_and_alternatives();
  test_too_many_entry_points();
  test_pipeline_on_device();
  test_wider_output();
  test_given_state();
  return test_result();
}
