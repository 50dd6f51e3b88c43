/* The plumbing of Vulkan, for a program that submits once. Any failure ends the program. */
#ifndef TESTS_DRAW_GPU_H
#define TESTS_DRAW_GPU_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

enum { EXIT_BEYOND_US = 3, EXIT_SKIPPED = 77 };

_Noreturn void give_up(int code, const char *why);

#define TRY(call) ((call) == 0 ? (void)0 : give_up(1, #call))

typedef struct {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkCommandBuffer commands; /* being recorded */
} Gpu;

/* Opens the software driver, with every feature that it has. */
void open_gpu(Gpu *gpu);
void submit_and_wait(const Gpu *gpu);

typedef struct {
  VkBuffer handle;
  void *bytes;
} Buffer;

Buffer make_buffer(const Gpu *gpu, VkDeviceSize size);

/* A square image with six layers, which is always in the general layout. */
enum { IMAGE_LAYERS = 6 };
VkImage make_image(const Gpu *gpu, VkFormat format, uint32_t side);
VkImageView make_view(const Gpu *gpu, VkImage image, VkFormat format, VkImageViewType type,
                      uint32_t first_layer);

/* Makes later commands, and the host, see what earlier ones did. */
void wait_for_writes(const Gpu *gpu);

#endif
