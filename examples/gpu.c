#include "gpu.h"

#include <string.h>
#include <vulkan/vulkan.h>

enum { MOST_SETS = 4, MOST_BINDINGS = 16, MOST_DEVICES = 16, MOST_TEXT = 1 << 16 };
enum { MOST_PUSHED_BYTES = 128, EXIT_SKIPPED = 77 };

typedef struct {
  const uint32_t *words;
  size_t size;
  spvk_module *module;
  const spvk_reflection *reflection;
  const spvk_entry_point *entry;
  const spvk_pipeline *layout;
} Shader;

typedef struct {
  VkBuffer handle;
  VkDeviceMemory memory;
  char *bytes;
} Buffer;

struct Gpu {
  Shader shader;
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  unsigned message_count;
  VkPhysicalDevice physical;
  uint32_t queue_family;
  VkDevice device;
  uint32_t set_count;
  VkDescriptorSetLayout set_layouts[MOST_SETS];
  VkDescriptorSet sets[MOST_SETS];
  VkDescriptorPool pool;
  VkPipelineLayout layout;
  VkPipeline pipeline;
  Buffer buffers[MOST_BINDINGS]; /* in the order of the entry point's bindings */
  VkPushConstantRange push_range;
  char pushed[MOST_PUSHED_BYTES];
};

_Noreturn void fail(const char *what) {
  fprintf(stderr, "failed: %s\n", what);
  exit(EXIT_FAILURE);
}

static _Noreturn void skip(const char *why) {
  if (getenv("SPVKIT_REQUIRE_VULKAN")) fail(why);
  printf("Skipped: %s\n", why);
  exit(EXIT_SKIPPED);
}

static bool print(void *stream, const char *text, size_t length) {
  return fwrite(text, 1, length, stream) == length;
}

spvk_assembly *assemble_file(const char *path) {
  static char text[MOST_TEXT];
  FILE *file = fopen(path, "rb");
  require(file, "opening the shader");
  const size_t length = fread(text, 1, sizeof text, file);
  fclose(file);
  spvk_assembly *assembly;
  TRY(spvk_assemble(text, length, SPVK_ENV_VULKAN_1_1, 0, NULL, &assembly));
  return assembly;
}

spvk_binary *finish_shader(spvk_builder *builder) {
  spvk_binary *binary;
  spvk_report *report;
  const spvk_status status = spvk_builder_finish(builder, &binary, &report);
  const spvk_file_report file = {.file = "shader", .report = report};
  if (report) TRY(spvk_write_reports(&file, 1, SPVK_FORMAT_TEXT, NULL, print, stderr));
  require(status == SPVK_OK, "building the shader");
  spvk_report_destroy(report);
  spvk_builder_destroy(builder);
  return binary;
}

static void load_shader(Shader *shader) {
  TRY(spvk_module_create(shader->words, shader->size, NULL, &shader->module, NULL));
  TRY(spvk_validate_module(shader->module, NULL, NULL));
  TRY(spvk_reflect(shader->module, NULL, &shader->reflection, NULL));
  require(shader->reflection->entry_point_count == 1, "finding one entry point");
  shader->entry = shader->reflection->entry_points[0];
  const spvk_stage stage = {
      .reflection = shader->reflection, .entry_point = shader->entry, .file = "shader"};
  TRY(spvk_check_pipeline(&stage, 1, 0, &shader->layout));
  require(shader->layout->binding_count <= MOST_BINDINGS, "fitting the bindings");
  require(shader->entry->binding_count == shader->layout->binding_count, "binding without aliases");
}

static void unload_shader(Shader *shader) {
  spvk_pipeline_destroy(shader->layout);
  spvk_reflection_destroy(shader->reflection);
  spvk_module_destroy(shader->module);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT types,
                                           const VkDebugUtilsMessengerCallbackDataEXT *data,
                                           void *gpu) {
  (void)severity;
  (void)types;
  fprintf(stderr, "%s\n", data->pMessage);
  ((Gpu *)gpu)->message_count++;
  return VK_FALSE;
}

static void create_instance(Gpu *gpu) {
  const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = hear,
      .pUserData = gpu};
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pNext = &listener,
                                     .pApplicationInfo = &application,
                                     .enabledLayerCount = 1,
                                     .ppEnabledLayerNames = &layer,
                                     .enabledExtensionCount = 1,
                                     .ppEnabledExtensionNames = &extension};
  const VkResult result = vkCreateInstance(&info, NULL, &gpu->instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) skip("Vulkan's validation layer is not installed");
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) skip("there is no Vulkan driver");
  require(result == VK_SUCCESS, "vkCreateInstance");
  const PFN_vkCreateDebugUtilsMessengerEXT create =
      (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                "vkCreateDebugUtilsMessengerEXT");
  TRY(create(gpu->instance, &listener, NULL, &gpu->messenger));
}

/* The program enables no extension or feature, so all that it has is a version. */
static bool can_run(const Shader *shader, uint32_t version) {
  spvk_device *device =
      spvk_device_create(version < VK_API_VERSION_1_1 ? version : VK_API_VERSION_1_1, NULL);
  const spvk_requirements *missing;
  require(device, "spvk_device_create");
  TRY(spvk_list_requirements(shader->module, device, &missing));
  const bool lacks_nothing = missing->count == 0;
  if (!lacks_nothing) TRY(spvk_write_requirements(missing, SPVK_FORMAT_TEXT, print, stderr));
  spvk_requirements_destroy(missing);
  spvk_device_destroy(device);
  return lacks_nothing;
}

/* A software device is preferred, since it behaves the same on every machine. */
static void choose_device(Gpu *gpu, const Shader *shader) {
  VkPhysicalDevice devices[MOST_DEVICES];
  uint32_t count = MOST_DEVICES;
  if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0 || !count)
    skip("there is no Vulkan device");
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    if ((!gpu->physical || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) &&
        can_run(shader, properties.apiVersion))
      gpu->physical = devices[i];
  }
  require(gpu->physical, "finding a device that can run the shader");
}

static void create_device(Gpu *gpu) {
  VkQueueFamilyProperties families[MOST_DEVICES];
  uint32_t count = MOST_DEVICES;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
  while (gpu->queue_family < count &&
         !(families[gpu->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT))
    gpu->queue_family++;
  require(gpu->queue_family < count, "finding a compute queue");
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = gpu->queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  TRY(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
}

/* spvkit's descriptor types and stage flags have Vulkan's values. */
static void create_layout(Gpu *gpu, const spvk_pipeline *merged) {
  for (uint32_t next = 0; next < merged->binding_count; gpu->set_count++) {
    require(gpu->set_count < MOST_SETS, "fitting the sets");
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (; next < merged->binding_count && merged->bindings[next]->set == gpu->set_count; next++) {
      const spvk_layout_binding *binding = merged->bindings[next];
      bindings[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
          binding->binding, (VkDescriptorType)binding->type, binding->count, binding->stages, NULL};
    }
    TRY(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &gpu->set_layouts[gpu->set_count]));
  }
  if (merged->push_constant_count) {
    const spvk_layout_range *pushed = merged->push_constants[0];
    gpu->push_range = (VkPushConstantRange){pushed->stages, pushed->offset, pushed->size};
    require(pushed->offset + pushed->size <= sizeof gpu->pushed, "fitting the push constants");
  }
  const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = gpu->set_count,
                                           .pSetLayouts = gpu->set_layouts,
                                           .pushConstantRangeCount = merged->push_constant_count,
                                           .pPushConstantRanges = &gpu->push_range};
  TRY(vkCreatePipelineLayout(gpu->device, &info, NULL, &gpu->layout));
}

static void create_pipeline(Gpu *gpu, const Shader *shader) {
  const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = shader->size,
                                         .pCode = shader->words};
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = (VkShaderStageFlagBits)shader->entry->stage,
                .pName = shader->entry->name},
      .layout = gpu->layout};
  TRY(vkCreateShaderModule(gpu->device, &code, NULL, &info.stage.module));
  TRY(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &gpu->pipeline));
  vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
}

static void allocate_sets(Gpu *gpu, const spvk_pipeline *merged) {
  VkDescriptorPoolSize sizes[MOST_BINDINGS];
  for (uint32_t i = 0; i < merged->binding_count; i++)
    sizes[i] = (VkDescriptorPoolSize){(VkDescriptorType)merged->bindings[i]->type,
                                      merged->bindings[i]->count};
  const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = gpu->set_count,
                                           .poolSizeCount = merged->binding_count,
                                           .pPoolSizes = sizes};
  TRY(vkCreateDescriptorPool(gpu->device, &pool, NULL, &gpu->pool));
  const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = gpu->pool,
                                            .descriptorSetCount = gpu->set_count,
                                            .pSetLayouts = gpu->set_layouts};
  TRY(vkAllocateDescriptorSets(gpu->device, &info, gpu->sets));
}

static uint32_t mappable_memory_type(const Gpu *gpu, uint32_t allowed) {
  const uint32_t wanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
    if (allowed >> i & 1 && (memory.memoryTypes[i].propertyFlags & wanted) == wanted) return i;
  fail("finding memory that the host can map");
}

/* A block that ends in a runtime array gets room for VALUE_COUNT elements. */
static VkDeviceSize size_of(const spvk_member *block) {
  const spvk_data_type *last = block->members[block->member_count - 1]->type;
  const bool is_open = last->dimension_count && !last->dimensions[0].length;
  return block->size + (is_open ? (VkDeviceSize)VALUE_COUNT * last->dimensions[0].stride : 0);
}

static void bind_new_buffer(Gpu *gpu, const spvk_binding *binding, Buffer *buffer) {
  require(binding->block && binding->block->member_count, "binding something other than a buffer");
  const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = size_of(binding->block),
                                   .usage = binding->type == SPVK_DESCRIPTOR_UNIFORM_BUFFER
                                                ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                                : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  TRY(vkCreateBuffer(gpu->device, &info, NULL, &buffer->handle));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu->device, buffer->handle, &needs);
  const VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex =
                                           mappable_memory_type(gpu, needs.memoryTypeBits)};
  void *mapped;
  TRY(vkAllocateMemory(gpu->device, &memory, NULL, &buffer->memory));
  TRY(vkBindBufferMemory(gpu->device, buffer->handle, buffer->memory, 0));
  TRY(vkMapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  buffer->bytes = memset(mapped, 0, (size_t)info.size);
  const VkDescriptorBufferInfo whole = {buffer->handle, 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = gpu->sets[binding->set],
                                      .dstBinding = binding->binding,
                                      .descriptorCount = 1,
                                      .descriptorType = (VkDescriptorType)binding->type,
                                      .pBufferInfo = &whole};
  vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static uint32_t offset_in(const spvk_member *block, const char *name, uint32_t index) {
  for (uint32_t i = 0; i < block->member_count; i++) {
    const spvk_member *member = block->members[i];
    if (strcmp(member->name, name) != 0) continue;
    return member->offset + (index ? index * member->type->dimensions[0].stride : 0);
  }
  fail(name);
}

uint32_t *word_at(Gpu *gpu, const char *buffer, const char *member, uint32_t index) {
  const Shader *shader = &gpu->shader;
  for (uint32_t i = 0; i < shader->entry->binding_count; i++) {
    const spvk_binding *binding = shader->entry->bindings[i]->binding;
    if (strcmp(binding->name, buffer) == 0)
      return (uint32_t *)(void *)(gpu->buffers[i].bytes + offset_in(binding->block, member, index));
  }
  fail(buffer);
}

void set_push_constant(Gpu *gpu, const char *member, uint32_t value) {
  const spvk_entry_point *entry = gpu->shader.entry;
  require(entry->push_constant_count == 1, "finding the push constants");
  memcpy(gpu->pushed + offset_in(entry->push_constants[0]->block, member, 0), &value, sizeof value);
}

static void record(const Gpu *gpu, VkCommandBuffer commands) {
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  const VkPushConstantRange range = gpu->push_range;
  TRY(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu->pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu->layout, 0, gpu->set_count,
                          gpu->sets, 0, NULL);
  if (range.size)
    vkCmdPushConstants(commands, gpu->layout, range.stageFlags, range.offset, range.size,
                       gpu->pushed + range.offset);
  vkCmdDispatch(commands, VALUE_COUNT / gpu->shader.entry->local_size[0], 1, 1);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &to_host, 0, NULL, 0, NULL);
  TRY(vkEndCommandBuffer(commands));
}

void dispatch(const Gpu *gpu) {
  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .queueFamilyIndex = gpu->queue_family};
  VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandBufferCount = 1};
  VkCommandBuffer commands;
  TRY(vkCreateCommandPool(gpu->device, &pool, NULL, &info.commandPool));
  TRY(vkAllocateCommandBuffers(gpu->device, &info, &commands));
  record(gpu, commands);
  const VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &commands};
  VkQueue queue;
  vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &queue);
  TRY(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
  TRY(vkQueueWaitIdle(queue));
  vkDestroyCommandPool(gpu->device, info.commandPool, NULL);
}

Gpu *open_gpu(const uint32_t *words, size_t word_count) {
  static Gpu the_gpu;
  Gpu *gpu = &the_gpu;
  *gpu = (Gpu){.shader = {.words = words, .size = word_count * sizeof *words}};
  Shader *shader = &gpu->shader;
  load_shader(shader);
  TRY(spvk_write_pipeline(shader->layout, SPVK_FORMAT_TEXT, print, stdout));
  create_instance(gpu);
  choose_device(gpu, shader);
  create_device(gpu);
  create_layout(gpu, shader->layout);
  create_pipeline(gpu, shader);
  allocate_sets(gpu, shader->layout);
  for (uint32_t i = 0; i < shader->entry->binding_count; i++)
    bind_new_buffer(gpu, shader->entry->bindings[i]->binding, &gpu->buffers[i]);
  return gpu;
}

void close_gpu(Gpu *gpu) {
  for (uint32_t i = 0; i < MOST_BINDINGS; i++) {
    vkDestroyBuffer(gpu->device, gpu->buffers[i].handle, NULL);
    vkFreeMemory(gpu->device, gpu->buffers[i].memory, NULL);
  }
  vkDestroyDescriptorPool(gpu->device, gpu->pool, NULL);
  vkDestroyPipeline(gpu->device, gpu->pipeline, NULL);
  vkDestroyPipelineLayout(gpu->device, gpu->layout, NULL);
  for (uint32_t i = 0; i < gpu->set_count; i++)
    vkDestroyDescriptorSetLayout(gpu->device, gpu->set_layouts[i], NULL);
  vkDestroyDevice(gpu->device, NULL);
  const PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger =
      (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                 "vkDestroyDebugUtilsMessengerEXT");
  destroy_messenger(gpu->instance, gpu->messenger, NULL);
  vkDestroyInstance(gpu->instance, NULL);
  unload_shader(&gpu->shader);
  require(!gpu->message_count, "running without a validation message");
}
