/* What Vulkan asks of a device for each SPIR-V version, capability and extension. The tables are in
 * generated/vulkan_tables.c. Text is an offset into vulkan_text, where 0 is "". */
#ifndef REFLECT_REQUIREMENTS_TABLES_H
#define REFLECT_REQUIREMENTS_TABLES_H

#include "spvkit/requirements.h"

enum { NO_VULKAN_VERSION = 0xFF };

/* An spvk_enabler. Versions are the minor numbers of Vulkan 1.x. */
typedef struct {
  uint16_t name, structure, value, extension;
  uint8_t kind;
  uint8_t version; /* or NO_VULKAN_VERSION */
  uint8_t lowest;  /* on which either the version or the extension can be had */
} VulkanWay;

/* A run of vulkan_ways, of which any one will do. */
typedef struct {
  uint16_t key;
  uint16_t first, count;
} VulkanNeed;

/* The words are in strcmp's order, so offsets sort as their text does. */
extern const char vulkan_text[];
extern const uint16_t vulkan_words[];
extern const uint32_t vulkan_word_count;

extern const VulkanWay vulkan_ways[];
extern const uint32_t vulkan_way_count;

/* Each is sorted by its key: a minor version of SPIR-V, a capability, or an extension's name. */
extern const VulkanNeed vulkan_version_needs[], vulkan_capability_needs[], vulkan_extension_needs[];
extern const uint32_t vulkan_version_need_count, vulkan_capability_need_count,
    vulkan_extension_need_count;

#endif
