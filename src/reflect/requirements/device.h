/* A device, as the set of words from the Vulkan tables that it has. */
#ifndef REFLECT_REQUIREMENTS_DEVICE_H
#define REFLECT_REQUIREMENTS_DEVICE_H

#include "reflect/requirements/tables.h"

/* The offset of a word in vulkan_text, or 0. */
uint32_t find_vulkan_word(const char *word);

/* NULL is a bare Vulkan 1.0. */
bool device_has(const spvk_device *device, const VulkanWay *way);

#endif
