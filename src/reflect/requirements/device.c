#include "reflect/requirements/device.h"

#include "base/arena.h"

struct spvk_device {
  Arena arena;
  uint32_t version;
  uint64_t words[]; /* a bit for each offset in vulkan_text */
};

uint32_t find_vulkan_word(const char *word) {
  for (uint32_t low = 0, high = vulkan_word_count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    const int order = strcmp(word, vulkan_text + vulkan_words[middle]);
    if (!order) return vulkan_words[middle];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return 0;
}

spvk_device *spvk_device_create(uint32_t vulkan_version, const spvk_allocator *allocator) {
  const size_t set_size = (vulkan_words[vulkan_word_count - 1] / 64u + 1) * sizeof(uint64_t);
  spvk_device *device = arena_create_owner(allocator, sizeof *device + set_size);
  if (device) device->version = vulkan_version;
  return device;
}

void spvk_device_destroy(spvk_device *device) {
  if (device) arena_release(&device->arena);
}

/* What a device says it has, for a way that asks for more than a version. */
static uint32_t deciding_word(const VulkanWay *way) {
  const bool is_bit = way->value && strcmp(vulkan_text + way->value, "VK_TRUE") != 0;
  return is_bit ? way->value : way->name;
}

static bool is_asked_for(uint32_t word) {
  for (const VulkanWay *way = vulkan_ways; way < vulkan_ways + vulkan_way_count; way++)
    if (way->extension == word || (way->structure && deciding_word(way) == word)) return true;
  return false;
}

bool spvk_device_add(spvk_device *device, const char *name) {
  const uint32_t word = find_vulkan_word(name);
  if (!word || !is_asked_for(word)) return false;
  device->words[word / 64] |= (uint64_t)1 << word % 64;
  return true;
}

bool device_has(const spvk_device *device, const VulkanWay *way) {
  if (!device) return way->kind == SPVK_ENABLER_VERSION && way->version == 0;
  const bool in_core =
      way->version == 0 || (way->version != NO_VULKAN_VERSION &&
                            device->version >= SPVK_VULKAN_VERSION(1, way->version));
  return (in_core || bitset_has(device->words, way->extension)) &&
         (!way->structure || bitset_has(device->words, deciding_word(way)));
}
