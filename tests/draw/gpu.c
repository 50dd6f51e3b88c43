#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>

/* Like the program's own end, it leaves it to the system to free what the driver holds. */
void give_up(int code, const char *why) {
  fprintf(stderr, "draw: %s\n", why);
  _Exit(code);
}

static void choose_device(Gpu *gpu) {
  enum { MOST_DEVICES = 16 };
  const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  VkPhysicalDevice devices[MOST_DEVICES];
  uint32_t count = MOST_DEVICES;
  if (vkCreateInstance(&info, NULL, &gpu->instance) != VK_SUCCESS ||
      vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < VK_SUCCESS)
    count = 0;
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    gpu->physical = devices[i];
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
        properties.apiVersion >= VK_API_VERSION_1_3)
      return;
  }
  give_up(EXIT_SKIPPED, "there is no software driver for Vulkan 1.3");
}

void open_gpu(Gpu *gpu) {
  choose_device(gpu);
  VkPhysicalDeviceVulkan13Features newer = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                        .pNext = &newer};
  vkGetPhysicalDeviceFeatures2(gpu->physical, &features);
  const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueCount = 1, .pQueuePriorities = &(const float){1}};
  const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &features,
                                     .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
  TRY(vkCreateDevice(gpu->physical, &device, NULL, &gpu->device));
  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandBufferCount = 1};
  TRY(vkCreateCommandPool(gpu->device, &pool, NULL, &commands.commandPool));
  TRY(vkAllocateCommandBuffers(gpu->device, &commands, &gpu->commands));
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  TRY(vkBeginCommandBuffer(gpu->commands, &begin));
}

void submit_and_wait(const Gpu *gpu) {
  const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &gpu->commands};
  VkQueue queue;
  wait_for_writes(gpu);
  TRY(vkEndCommandBuffer(gpu->commands));
  vkGetDeviceQueue(gpu->device, 0, 0, &queue);
  TRY(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  TRY(vkQueueWaitIdle(queue));
}

/* A software driver has one type of memory, and the host can see it. */
static VkDeviceMemory allocate(const Gpu *gpu, VkMemoryRequirements needs) {
  const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs.size};
  VkDeviceMemory memory;
  TRY(vkAllocateMemory(gpu->device, &info, NULL, &memory));
  return memory;
}

Buffer make_buffer(const Gpu *gpu, VkDeviceSize size) {
  const VkBufferCreateInfo info = {
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
  Buffer buffer;
  VkMemoryRequirements needs;
  TRY(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
  vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
  VkDeviceMemory memory = allocate(gpu, needs);
  TRY(vkBindBufferMemory(gpu->device, buffer.handle, memory, 0));
  TRY(vkMapMemory(gpu->device, memory, 0, size, 0, &buffer.bytes));
  return buffer;
}

VkImage make_image(const Gpu *gpu, VkFormat format, uint32_t side) {
  const VkImageCreateInfo info = {
      VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT,
      .imageType = VK_IMAGE_TYPE_2D,
      .format = format,
      .extent = {side, side, 1},
      .mipLevels = 1,
      .arrayLayers = IMAGE_LAYERS,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
               VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
  VkImageMemoryBarrier barrier = {
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, IMAGE_LAYERS}};
  VkMemoryRequirements needs;
  TRY(vkCreateImage(gpu->device, &info, NULL, &barrier.image));
  vkGetImageMemoryRequirements(gpu->device, barrier.image, &needs);
  TRY(vkBindImageMemory(gpu->device, barrier.image, allocate(gpu, needs), 0));
  vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
  return barrier.image;
}

VkImageView make_view(const Gpu *gpu, VkImage image, VkFormat format, VkImageViewType type,
                      uint32_t first_layer) {
  const uint32_t layers = type == VK_IMAGE_VIEW_TYPE_2D ? 1 : IMAGE_LAYERS;
  const VkImageViewCreateInfo info = {
      VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image, .viewType = type, .format = format,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, first_layer, layers}};
  VkImageView view;
  TRY(vkCreateImageView(gpu->device, &info, NULL, &view));
  return view;
}

void wait_for_writes(const Gpu *gpu) {
  const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                   VK_ACCESS_MEMORY_WRITE_BIT,
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, NULL, 0, NULL);
}
