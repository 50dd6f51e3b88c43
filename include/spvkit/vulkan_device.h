/* Fills an spvk_device from Vulkan's own structs. Include Vulkan's header first, of version 1.1 or
 * later; without it this one adds nothing. All is inline, so the library never links with Vulkan.
 */
#include "spvkit/device.h"

#if defined(VK_VERSION_1_1) && !defined(SPVKIT_VULKAN_DEVICE_H)
#define SPVKIT_VULKAN_DEVICE_H

#include <stdlib.h>
#include <string.h>

/* Stand-ins for the sType of the two structs that have none. */
#define SPVK_VULKAN_FEATURES 0x7FFFFFF0
#define SPVK_VULKAN_LIMITS 0x7FFFFFF1

static inline void spvk_vulkan_read_struct(spvk_device *device, uint32_t type, const void *data) {
  switch (type) {
#define SPVK_STRUCT(Type, number, holds_features, version, extension)                              \
  case number: {                                                                                   \
    const Type *whole = (const Type *)data;
#define SPVK_MEMBER(member, name, index)                                                           \
  spvk_device_set(device, name, index, (int64_t)whole->member);
#define SPVK_END                                                                                   \
  break;                                                                                           \
  }
#include "spvkit/generated/vulkan_structs.h"
#undef SPVK_STRUCT
#undef SPVK_MEMBER
#undef SPVK_END
  default: break;
  }
}

/* Sets the features and properties of each struct in a pNext chain, and passes over other structs.
 */
static inline void spvk_device_read_vulkan_chain(spvk_device *device, const void *chain) {
  for (VkBaseInStructure link; chain; chain = link.pNext) {
    memcpy(&link, chain, sizeof link);
    if (link.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)
      spvk_vulkan_read_struct(device, SPVK_VULKAN_FEATURES,
                              &((const VkPhysicalDeviceFeatures2 *)chain)->features);
    else if (link.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2)
      spvk_vulkan_read_struct(device, SPVK_VULKAN_LIMITS,
                              &((const VkPhysicalDeviceProperties2 *)chain)->properties.limits);
    else
      spvk_vulkan_read_struct(device, (uint32_t)link.sType, chain);
  }
}

/* Where a device is asked. `api_version` is the one that the instance was created with. */
typedef struct spvk_vulkan_source {
  PFN_vkGetInstanceProcAddr get_proc_address;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  uint32_t api_version;
} spvk_vulkan_source;

#define SPVK_VULKAN_FUNCTION(source, name)                                                         \
  ((PFN_##name)(source)->get_proc_address((source)->instance, #name))

static inline bool spvk_vulkan_has(const spvk_device *device, const char *name) {
  int64_t value = 0;
  return name && spvk_device_get(device, name, 0, &value) && value;
}

/* Asks for one struct, and reads it. */
static inline void spvk_vulkan_ask(spvk_device *device, const spvk_vulkan_source *source,
                                   bool holds_features, uint32_t type, size_t size) {
  uint64_t room[256];
  VkPhysicalDeviceFeatures2 features;
  VkPhysicalDeviceProperties2 properties;
  if (size > sizeof room) return;
  memset(room, 0, size);
  memcpy(room, &type, sizeof type);
  features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
  features.pNext = properties.pNext = room;
  if (holds_features)
    SPVK_VULKAN_FUNCTION(source, vkGetPhysicalDeviceFeatures2)(source->physical_device, &features);
  else
    SPVK_VULKAN_FUNCTION(source, vkGetPhysicalDeviceProperties2)
  (source->physical_device, &properties);
  spvk_vulkan_read_struct(device, type, room);
}

/* Asks for the structs of the device's version and extensions. */
static inline void spvk_vulkan_ask_all(spvk_device *device, const spvk_vulkan_source *source,
                                       uint32_t minor, bool with_features) {
  static const struct {
    uint32_t size, type, holds_features, version;
    const char *extension;
  } structs[] = {
#define SPVK_STRUCT(Type, number, holds_features, version, extension)                              \
  {sizeof(Type), number, holds_features, version, extension},
#define SPVK_MEMBER(member, name, index)
#define SPVK_END
#include "spvkit/generated/vulkan_structs.h"
#undef SPVK_STRUCT
#undef SPVK_MEMBER
#undef SPVK_END
  };
  for (size_t i = 0; i < sizeof structs / sizeof *structs; i++)
    if (structs[i].type < SPVK_VULKAN_FEATURES && (with_features || !structs[i].holds_features) &&
        (structs[i].version <= minor || spvk_vulkan_has(device, structs[i].extension)))
      spvk_vulkan_ask(device, source, structs[i].holds_features, structs[i].type, structs[i].size);
}

/* Each entry has an sType, a pNext, and then `members` words. */
#define SPVK_VULKAN_ASK_LIST(extension, function, Type, type, first, members)                      \
  if (status == SPVK_OK && spvk_vulkan_has(device, extension) &&                                   \
      SPVK_VULKAN_FUNCTION(source, function)) {                                                    \
    Type list[256];                                                                                \
    uint32_t count = sizeof list / sizeof *list, values[members];                                  \
    memset(list, 0, sizeof list);                                                                  \
    for (uint32_t i = 0; i < count; i++) list[i].sType = type;                                     \
    if (SPVK_VULKAN_FUNCTION(source, function)(source->physical_device, &count, list)) count = 0;  \
    for (uint32_t i = 0; i < count && status == SPVK_OK; i++) {                                    \
      memcpy(values, (const char *)&list[i] + offsetof(Type, first), sizeof values);               \
      status = spvk_device_add_entry(device, #Type, values, members);                              \
    }                                                                                              \
  }

/* A list that cannot be had whole stays unknown. */
static inline spvk_status spvk_vulkan_ask_lists(spvk_device *device,
                                                const spvk_vulkan_source *source) {
  spvk_status status = SPVK_OK;
#ifdef VK_NV_cooperative_matrix
  SPVK_VULKAN_ASK_LIST("VK_NV_cooperative_matrix", vkGetPhysicalDeviceCooperativeMatrixPropertiesNV,
                       VkCooperativeMatrixPropertiesNV,
                       VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_NV, MSize, 8)
#endif
#ifdef VK_KHR_cooperative_matrix
  SPVK_VULKAN_ASK_LIST("VK_KHR_cooperative_matrix",
                       vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR,
                       VkCooperativeMatrixPropertiesKHR,
                       VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR, MSize, 9)
#endif
#ifdef VK_NV_cooperative_matrix2
  SPVK_VULKAN_ASK_LIST("VK_NV_cooperative_matrix2",
                       vkGetPhysicalDeviceCooperativeMatrixFlexibleDimensionsPropertiesNV,
                       VkCooperativeMatrixFlexibleDimensionsPropertiesNV,
                       VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_FLEXIBLE_DIMENSIONS_PROPERTIES_NV,
                       MGranularity, 10)
#endif
#ifdef VK_NV_cooperative_vector
  SPVK_VULKAN_ASK_LIST("VK_NV_cooperative_vector", vkGetPhysicalDeviceCooperativeVectorPropertiesNV,
                       VkCooperativeVectorPropertiesNV,
                       VK_STRUCTURE_TYPE_COOPERATIVE_VECTOR_PROPERTIES_NV, inputType, 6)
#endif
  (void)device;
  (void)source;
  return status;
}

static inline bool spvk_vulkan_ask_extensions(spvk_device *device, const spvk_vulkan_source *source,
                                              bool adds_them) {
  const PFN_vkEnumerateDeviceExtensionProperties enumerate =
      SPVK_VULKAN_FUNCTION(source, vkEnumerateDeviceExtensionProperties);
  uint32_t count = 0;
  if (enumerate(source->physical_device, NULL, &count, NULL) != VK_SUCCESS) return false;
  VkExtensionProperties *list = (VkExtensionProperties *)calloc((size_t)count + 1, sizeof *list);
  const bool is_listed = list && enumerate(source->physical_device, NULL, &count, list) >= 0;
  for (uint32_t i = 0; is_listed && i < count; i++) {
    if (adds_them) spvk_device_add(device, list[i].extensionName);
    if (strcmp(list[i].extensionName, "VK_KHR_format_feature_flags2") == 0)
      spvk_device_add(device, "offersFormatFeatureFlags2");
  }
  free(list);
  return is_listed;
}

/* With `enabled`, which is what went to vkCreateDevice, the device has only those extensions and
 * features. With NULL it has all that the physical device offers. On Vulkan 1.0 it asks for no
 * struct of an extension. NULL if memory ran out. */
static inline spvk_device *spvk_device_from_vulkan(const spvk_vulkan_source *source,
                                                   const VkDeviceCreateInfo *enabled,
                                                   const spvk_allocator *allocator) {
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceFeatures features;
  SPVK_VULKAN_FUNCTION(source, vkGetPhysicalDeviceProperties)(source->physical_device, &properties);
  SPVK_VULKAN_FUNCTION(source, vkGetPhysicalDeviceFeatures)(source->physical_device, &features);
  const uint32_t version =
      properties.apiVersion < source->api_version ? properties.apiVersion : source->api_version;
  spvk_device *device = spvk_device_create(version, allocator);
  if (!device) return NULL;
  spvk_vulkan_read_struct(device, SPVK_VULKAN_LIMITS, &properties.limits);
  const VkPhysicalDeviceFeatures *basic = enabled ? enabled->pEnabledFeatures : &features;
  if (basic) spvk_vulkan_read_struct(device, SPVK_VULKAN_FEATURES, basic);
  if (enabled) spvk_device_read_vulkan_chain(device, enabled->pNext);
  for (uint32_t i = 0; enabled && i < enabled->enabledExtensionCount; i++)
    spvk_device_add(device, enabled->ppEnabledExtensionNames[i]);
  const bool has_extensions = spvk_vulkan_ask_extensions(device, source, !enabled);
  if (properties.apiVersion >= SPVK_VULKAN_VERSION(1, 3))
    spvk_device_add(device, "offersFormatFeatureFlags2");
  if (version >= VK_API_VERSION_1_1)
    spvk_vulkan_ask_all(device, source, version >> 12 & 0x3FF, !enabled);
  if (has_extensions && spvk_vulkan_ask_lists(device, source) == SPVK_OK &&
      spvk_device_set_name(device, properties.deviceName) == SPVK_OK)
    return device;
  spvk_device_destroy(device);
  return NULL;
}

#endif
