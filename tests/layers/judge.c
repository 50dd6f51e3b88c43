/* Makes a shader module and pipelines from each file that standard input names, under the
 * validation layers, and checks the same file against the same device with spvkit. compare.py reads
 * the lines:
 *
 *   file PATH, then any number of "layers VUID MESSAGE" and "ours VUID RULE MESSAGE", then "end"
 *
 * The arguments are the minor version of Vulkan, and "all" or "none" for the optional features. */
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#include "spvkit/spvkit.h"
#include "spvkit/vulkan_device.h"

enum { MOST_EXTENSIONS = 512, MOST_SETS = 8, MOST_BINDINGS = 256, MOST_WORDS = 1 << 22 };

static spvk_vulkan_source source = {.get_proc_address = vkGetInstanceProcAddr};
static VkDevice device;
static VkRenderPass render_pass;
static bool is_listening, has_everything;

static void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "judge: %s failed\n", what);
  exit(2);
}

static VkBool32 hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                     VkDebugUtilsMessageTypeFlagsEXT type,
                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
  (void)severity, (void)type, (void)user;
  if (!is_listening || !data->pMessageIdName) return VK_FALSE;
  printf("layers %s ", data->pMessageIdName);
  for (const char *letter = data->pMessage; *letter; letter++)
    putchar(*letter == '\n' ? ' ' : *letter);
  putchar('\n');
  return VK_FALSE;
}

static void create_instance(void) {
  const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = source.api_version};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application,
                                     .enabledLayerCount = 1,
                                     .ppEnabledLayerNames = &layer,
                                     .enabledExtensionCount = 1,
                                     .ppEnabledExtensionNames = &extension};
  require(!vkCreateInstance(&info, NULL, &source.instance), "vkCreateInstance");
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = hear};
  VkDebugUtilsMessengerEXT messenger;
  SPVK_VULKAN_FUNCTION(&source, vkCreateDebugUtilsMessengerEXT)
  (source.instance, &listener, NULL, &messenger);
  uint32_t count = 1;
  require(vkEnumeratePhysicalDevices(source.instance, &count, &source.physical_device) >= 0 &&
              count,
          "vkEnumeratePhysicalDevices");
}

/* The struct of each version, and those of the extensions that no version has taken in. */
static void chain_every_feature(VkPhysicalDeviceFeatures2 *features, const spvk_device *offered) {
#define SPVK_STRUCT(Type, number, holds_features, version, extension)                              \
  if ((holds_features) && (strstr(#Type, "DeviceVulkan1") ||                                       \
                           ((version) > 4 && spvk_vulkan_has(offered, extension)))) {              \
    VkBaseOutStructure *link = calloc(1, sizeof(Type));                                            \
    require(link, "calloc");                                                                       \
    *link = (VkBaseOutStructure){(VkStructureType)(number), features->pNext};                      \
    features->pNext = link;                                                                        \
  }
#define SPVK_MEMBER(member, name, index)
#define SPVK_END
#include "spvkit/generated/vulkan_structs.h"
  vkGetPhysicalDeviceFeatures2(source.physical_device, features);
}

static spvk_device *create_device(void) {
  static VkExtensionProperties extensions[MOST_EXTENSIONS];
  static const char *names[MOST_EXTENSIONS];
  uint32_t count = has_everything ? MOST_EXTENSIONS : 0, enabled = 0;
  if (count) vkEnumerateDeviceExtensionProperties(source.physical_device, NULL, &count, extensions);
  spvk_device *offered = spvk_device_from_vulkan(&source, NULL, NULL);
  require(offered, "spvk_device_from_vulkan");
  for (uint32_t i = 0; i < count; i++) names[enabled++] = extensions[i].extensionName;
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  if (has_everything) chain_every_feature(&features, offered);
  spvk_device_destroy(offered);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue,
                                   .enabledExtensionCount = enabled,
                                   .ppEnabledExtensionNames = names};
  require(!vkCreateDevice(source.physical_device, &info, NULL, &device), "vkCreateDevice");
  const VkSubpassDescription subpass = {0};
  const VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                       .subpassCount = 1,
                                       .pSubpasses = &subpass};
  require(!vkCreateRenderPass(device, &pass, NULL, &render_pass), "vkCreateRenderPass");
  return spvk_device_from_vulkan(&source, &info, NULL);
}

static VkShaderModule create_module(const uint32_t *words, size_t size) {
  const VkShaderModuleCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words};
  VkShaderModule module = VK_NULL_HANDLE;
  vkCreateShaderModule(device, &info, NULL, &module);
  return module;
}

/* A stage that does nothing, to make up a pipeline. */
static VkPipelineShaderStageCreateInfo empty_stage(VkShaderStageFlagBits stage) {
  static VkShaderModule modules[VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT + 1];
  if (!modules[stage]) {
    char text[512];
    const bool is_vertex = stage == VK_SHADER_STAGE_VERTEX_BIT;
    (void)snprintf(text, sizeof text,
                   "OpCapability %s OpMemoryModel Logical GLSL450 OpEntryPoint %s %%f \"main\" %s "
                   "%%v = OpTypeVoid %%t = OpTypeFunction %%v %%f = OpFunction %%v None %%t "
                   "%%l = OpLabel OpReturn OpFunctionEnd",
                   is_vertex ? "Shader" : "Tessellation",
                   is_vertex    ? "Vertex"
                   : stage == 2 ? "TessellationControl"
                                : "TessellationEvaluation",
                   is_vertex ? ""
                             : "OpExecutionMode %f OutputVertices 3 OpExecutionMode %f Triangles");
    spvk_assembly *assembly;
    size_t count;
    require(!spvk_assemble(text, strlen(text), SPVK_ENV_VULKAN_1_0, 0, NULL, &assembly),
            "spvk_assemble");
    const uint32_t *words = spvk_assembly_words(assembly, &count);
    is_listening = false;
    modules[stage] = create_module(words, 4 * count);
    is_listening = true;
    spvk_assembly_destroy(assembly);
  }
  return (VkPipelineShaderStageCreateInfo){.sType =
                                               VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = stage,
                                           .module = modules[stage],
                                           .pName = "main"};
}

/* The layout that one stage needs. */
static VkPipelineLayout create_layout(const spvk_pipeline *merged) {
  VkDescriptorSetLayout sets[MOST_SETS];
  for (uint32_t set = 0; set < MOST_SETS; set++) {
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (uint32_t i = 0; i < merged->binding_count && info.bindingCount < MOST_BINDINGS; i++) {
      const spvk_layout_binding *used = merged->bindings[i];
      if (used->set == set && used->type <= SPVK_DESCRIPTOR_ACCELERATION_STRUCTURE)
        bindings[info.bindingCount++] =
            (VkDescriptorSetLayoutBinding){used->binding, (VkDescriptorType)used->type,
                                           used->count ? used->count : 1, used->stages, NULL};
    }
    require(!vkCreateDescriptorSetLayout(device, &info, NULL, &sets[set]),
            "vkCreateDescriptorSetLayout");
  }
  const spvk_layout_range *used = merged->push_constant_count ? merged->push_constants[0] : NULL;
  const VkPushConstantRange range = {used ? used->stages : 0, used ? used->offset : 0,
                                     used ? used->size : 0};
  const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = MOST_SETS,
                                           .pSetLayouts = sets,
                                           .pushConstantRangeCount = range.size != 0,
                                           .pPushConstantRanges = &range};
  VkPipelineLayout layout;
  require(!vkCreatePipelineLayout(device, &info, NULL, &layout), "vkCreatePipelineLayout");
  for (uint32_t set = 0; set < MOST_SETS; set++)
    vkDestroyDescriptorSetLayout(device, sets[set], NULL);
  return layout;
}

/* This spares the driver from compiling. The layers have had their say by then. */
#define UNCOMPILED VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT

static void create_graphics(VkPipelineShaderStageCreateInfo own, VkPipelineLayout layout,
                            VkPipeline *pipeline) {
  const VkShaderStageFlags tessellation =
      VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
  VkPipelineShaderStageCreateInfo stages[3] = {own};
  uint32_t count = 1;
  if (own.stage > VK_SHADER_STAGE_VERTEX_BIT && own.stage <= VK_SHADER_STAGE_FRAGMENT_BIT)
    stages[count++] = empty_stage(VK_SHADER_STAGE_VERTEX_BIT);
  if (own.stage & tessellation)
    stages[count++] = empty_stage((VkShaderStageFlagBits)(tessellation ^ own.stage));
  const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .flags = UNCOMPILED,
      .stageCount = count,
      .pStages = stages,
      .pVertexInputState =
          &(VkPipelineVertexInputStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
      .pInputAssemblyState =
          &(VkPipelineInputAssemblyStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
              .topology = own.stage & tessellation ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                                   : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      .pTessellationState =
          &(VkPipelineTessellationStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
              .patchControlPoints = 3},
      .pViewportState =
          &(VkPipelineViewportStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
              .viewportCount = 1,
              .scissorCount = 1},
      .pRasterizationState =
          &(VkPipelineRasterizationStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
      .pMultisampleState =
          &(VkPipelineMultisampleStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
              .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
      .pDynamicState =
          &(VkPipelineDynamicStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
              .dynamicStateCount = 2,
              .pDynamicStates = dynamic},
      .layout = layout,
      .renderPass = render_pass};
  vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static void create_pipeline(VkShaderModule module, const spvk_stage *stage) {
  const VkShaderStageFlagBits bit = (VkShaderStageFlagBits)stage->entry_point->stage;
  const bool traces = bit >= VK_SHADER_STAGE_RAYGEN_BIT_KHR;
  const spvk_pipeline *merged;
  if (!bit || (traces && !has_everything)) return;
  spvk_check_pipeline(stage, 1, 0, &merged);
  require(merged, "spvk_check_pipeline");
  const VkPipelineShaderStageCreateInfo own = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = bit,
      .module = module,
      .pName = stage->entry_point->name};
  VkPipelineLayout layout = create_layout(merged);
  VkPipeline pipeline = VK_NULL_HANDLE;
  if (bit == VK_SHADER_STAGE_COMPUTE_BIT) {
    const VkComputePipelineCreateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .flags = UNCOMPILED,
                                              .stage = own,
                                              .layout = layout};
    vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
  } else if (traces) {
    const VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .flags = UNCOMPILED,
        .stageCount = 1,
        .pStages = &own,
        .layout = layout};
    SPVK_VULKAN_FUNCTION(&source, vkCreateRayTracingPipelinesKHR)
    (device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
  } else {
    create_graphics(own, layout, &pipeline);
  }
  vkDestroyPipeline(device, pipeline, NULL);
  vkDestroyPipelineLayout(device, layout, NULL);
  spvk_pipeline_destroy(merged);
}

static void judge(const uint32_t *words, size_t size, const spvk_val_options *options) {
  spvk_report *report;
  spvk_validate(words, size, options, &report);
  for (size_t i = 0; i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    printf("ours %s %s %s\n", finding->vuid ? finding->vuid : "-", spvk_rule_name(finding->rule),
           finding->message);
  }
  spvk_report_destroy(report);
  VkShaderModule shader = create_module(words, size);
  spvk_module *module = NULL;
  const spvk_reflection *reflection = NULL;
  if (shader && !spvk_module_create(words, size, NULL, &module, NULL))
    spvk_reflect(module, NULL, &reflection, NULL);
  for (uint32_t i = 0; reflection && i < reflection->entry_point_count; i++)
    create_pipeline(shader, &(spvk_stage){.reflection = reflection,
                                          .entry_point = reflection->entry_points[i]});
  spvk_reflection_destroy(reflection);
  spvk_module_destroy(module);
  vkDestroyShaderModule(device, shader, NULL);
}

int main(int argc, char **argv) {
  static uint32_t words[MOST_WORDS];
  char path[4096];
  require(argc == 3, "reading the arguments");
  source.api_version = SPVK_VULKAN_VERSION(1, *argv[1] - '0');
  has_everything = strcmp(argv[2], "all") == 0;
  (void)setvbuf(stdout, NULL, _IOLBF, 0);
  create_instance();
  spvk_device *described = create_device();
  spvk_val_options *options = spvk_val_options_create(NULL);
  require(described && options, "describing the device");
  spvk_val_options_set_device(options, described);
  is_listening = true;
  while (fgets(path, sizeof path, stdin)) {
    path[strcspn(path, "\n")] = '\0';
    FILE *file = fopen(path, "rb");
    require(file, path);
    const size_t count = fread(words, 4, MOST_WORDS, file);
    fclose(file);
    printf("file %s\n", path);
    judge(words, 4 * count, options);
    puts("end");
  }
  spvk_val_options_destroy(options);
  spvk_device_destroy(described);
  return 0;
}
