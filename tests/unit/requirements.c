/* What modules need from a Vulkan device, and what a given device lacks. */
#include "ledger.h"
#include "samples.h"

static Sample module_with(int spirv_minor, const char *declarations) {
  char text[1024];
  snprintf(text, sizeof text,
           "; SPIR-V\n; Version: 1.%d\nOpCapability Shader\n%s\nOpMemoryModel Logical GLSL450\n",
           spirv_minor, declarations);
  return sample_from(text);
}

/* The lowest Vulkan version, then the names of what a device of 1.`minor` with `has` lacks. */
static const char *lacking(int spirv_minor, const char *declarations, uint32_t minor,
                           const char *const *has) {
  static char names[512];
  Sample sample = module_with(spirv_minor, declarations);
  spvk_device *device = spvk_device_create(SPVK_VULKAN_VERSION(1, minor) + 7, NULL);
  for (; *has; has++) ASSERT(spvk_device_add(device, *has));
  const spvk_requirements *found;
  if (spvk_list_requirements(sample.module, device, &found)) exit(1);
  snprintf(names, sizeof names, "%u.%u", (unsigned)(found->vulkan_version >> 22),
           (unsigned)(found->vulkan_version >> 12 & 0x3FF));
  for (uint32_t i = 0; i < found->count; i++)
    snprintf(names + strlen(names), sizeof names - strlen(names), " %s%s", found->items[i]->name,
             found->items[i]->implied ? "*" : "");
  spvk_requirements_destroy(found);
  spvk_device_destroy(device);
  free_sample(&sample);
  return names;
}

#define HAS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BARE HAS(NULL)

static void test_versions(void) {
  ASSERT_TEXT(lacking(0, "", 0, BARE), "1.0");
  ASSERT_TEXT(lacking(3, "", 0, BARE), "1.1 1.3");
  ASSERT_TEXT(lacking(3, "", 1, BARE), "1.1");
  ASSERT_TEXT(lacking(4, "", 1, BARE), "1.1 1.4");
  ASSERT_TEXT(lacking(4, "", 1, HAS("VK_KHR_spirv_1_4")), "1.1");
  ASSERT_TEXT(lacking(5, "", 1, HAS("VK_KHR_spirv_1_4")), "1.2 1.5");
  ASSERT_TEXT(lacking(6, "", 2, BARE), "1.3 1.6");
  ASSERT_TEXT(lacking(6, "", 4, BARE), "1.3");
}

static void test_capabilities(void) {
  const char *int8 = "OpCapability Int8", *vote = "OpCapability GroupNonUniformVote";
  ASSERT_TEXT(lacking(0, int8, 2, BARE), "1.0 Int8");
  ASSERT_TEXT(lacking(0, int8, 2, HAS("shaderInt8")), "1.0");
  ASSERT_TEXT(lacking(0, int8, 1, HAS("shaderInt8")), "1.0 Int8");
  ASSERT_TEXT(lacking(0, int8, 1, HAS("shaderInt8", "VK_KHR_shader_float16_int8")), "1.0");
  ASSERT_TEXT(lacking(3, vote, 1, HAS("VK_SUBGROUP_FEATURE_VOTE_BIT")), "1.1 GroupNonUniform*");
  ASSERT_TEXT(lacking(3, vote, 1, HAS("VK_SUBGROUP_FEATURE_BASIC_BIT")), "1.1 GroupNonUniformVote");
  ASSERT_TEXT(lacking(4, "OpCapability DenormPreserve", 2, HAS("shaderDenormPreserveFloat32")),
              "1.1");
  ASSERT_TEXT(lacking(0, "OpCapability Kernel", 4, BARE), "0.0 Kernel");
}

static void test_either_of_two_parents(void) {
  ASSERT_TEXT(lacking(5, "OpCapability RayTraversalPrimitiveCullingKHR", 2,
                      HAS("VK_KHR_ray_query", "rayQuery")),
              "1.2");
}

/* What a module needs for a block in a storage class, with members at two offsets. */
static const char *lacking_for_block(const char *storage_class, const char *second, int offset) {
  char text[768];
  snprintf(text, sizeof text,
           "OpDecorate %%block Block OpDecorate %%floats ArrayStride 4 OpMemberDecorate %%block 0 "
           "Offset 0\n"
           "OpMemberDecorate %%block 1 Offset %d %%float = OpTypeFloat 32 %%vec3 = OpTypeVector "
           "%%float 3\n"
           "%%floats = OpTypeRuntimeArray %%float\n"
           "%%block = OpTypeStruct %%float %s %%pointer = OpTypePointer %s %%block\n"
           "%%variable = OpVariable %%pointer %s",
           offset, second, storage_class, storage_class);
  return lacking(
      0, text, 0,
      HAS("shaderUniformBufferUnsizedArray", "VK_EXT_shader_uniform_buffer_unsized_array"));
}

static void test_block_layouts(void) {
  ASSERT_TEXT(lacking_for_block("Uniform", "%vec3", 16), "1.0");
  ASSERT_TEXT(lacking_for_block("Uniform", "%vec3", 4), "1.0 a block with relaxed layout");
  ASSERT_TEXT(lacking_for_block("Uniform", "%vec3", 8), "1.0 a block with scalar layout");
  ASSERT_TEXT(lacking_for_block("Workgroup", "%vec3", 8),
              "1.0 a Workgroup block with scalar layout");
  ASSERT(strstr(lacking_for_block("Uniform", "%floats", 4), " a uniform block with std430 layout"));
  ASSERT_TEXT(lacking_for_block("PushConstant", "%floats", 4), "1.0");
}

static void test_extensions(void) {
  const char *twice = "OpExtension \"SPV_KHR_8bit_storage\"\nOpExtension \"SPV_KHR_8bit_storage\"";
  ASSERT_TEXT(lacking(0, twice, 1, BARE), "1.0 SPV_KHR_8bit_storage");
  ASSERT_TEXT(lacking(0, twice, 1, HAS("VK_KHR_8bit_storage")), "1.0");
  ASSERT_TEXT(lacking(0, twice, 2, BARE), "1.0");
  /* The Vulkan extension depends on others, which need 1.1. */
  ASSERT_TEXT(lacking(0, "OpExtension \"SPV_KHR_ray_query\"", 3, BARE), "1.1 SPV_KHR_ray_query");
  ASSERT_TEXT(lacking(0, "OpExtension \"shaderInt8\"\nOpExtension \"new\"", 3, BARE),
              "0.0 shaderInt8 new");
  spvk_device *device = spvk_device_create(SPVK_VULKAN_VERSION(1, 0), NULL);
  ASSERT(!spvk_device_add(device, "VK_KHR_swapchain") && !spvk_device_add(device, ""));
  ASSERT(!spvk_device_add(device, "SPV_KHR_ray_query") && !spvk_device_add(device, "VK_TRUE"));
  spvk_device_destroy(device);
}

static void test_writing_and_failed_allocation(void) {
  static Caught caught;
  Sample sample = module_with(4, "OpCapability Int64\nOpCapability GroupNonUniformVote\n"
                                 "OpCapability Int8\nOpExtension \"SPV_KHR_8bit_storage\"");
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  ASSERT(!spvk_module_create(sample.words, sample.size, &allocator, &module, NULL));
  size_t request = 0;
  do {
    const spvk_requirements *found;
    ledger.refuse = ledger.requests + ++request;
    caught.length = 0;
    spvk_status status = spvk_list_requirements(module, NULL, &found);
    if (!status) status = spvk_write_requirements(found, SPVK_FORMAT_TEXT, catch_text, &caught);
    if (!status) status = spvk_write_requirements(found, SPVK_FORMAT_JSON, catch_text, &caught);
    ASSERT(status == (has_refused(&ledger) ? SPVK_OUT_OF_MEMORY : SPVK_OK));
    spvk_requirements_destroy(found);
  } while (has_refused(&ledger));
  ASSERT(matches_golden(caught.text, "golden/requirements.txt"));
  spvk_module_destroy(module);
  ASSERT(request > 1 && !ledger.bytes_held);
  free_sample(&sample);
}

int main(void) {
  test_versions();
  test_capabilities();
  test_either_of_two_parents();
  test_block_layouts();
  test_extensions();
  test_writing_and_failed_allocation();
  return test_result();
}
