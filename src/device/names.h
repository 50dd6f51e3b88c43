/* Looks up the names of the Vulkan tables. */
#ifndef DEVICE_NAMES_H
#define DEVICE_NAMES_H

#include "device/tables.h"

/* The offset of a word in vulkan_text, or 0. */
uint32_t find_vulkan_word(const char *word);

/* A run of vulkan_facts. */
typedef struct {
  const Fact *first;
  uint32_t count;
} Namesakes;

/* The fact that "STRUCT::MEMBER" names, or all that have a plain name. */
Namesakes find_vulkan_facts(const char *name);

/* The fact that has a slot. */
const Fact *fact_of_slot(uint32_t slot);

/* The name of a VkShaderStageFlagBits value, of a subgroup operation, or of a level of
 * independence, as the property has them. */
const char *vulkan_flag_name(const Fact *property, uint32_t value);

#endif
