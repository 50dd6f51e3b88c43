/* Reads a device from a Vulkan Profiles file, which is also what vulkaninfo --json writes. */
#ifndef CLI_DEVICES_PROFILE_FILE_H
#define CLI_DEVICES_PROFILE_FILE_H

#include "spvkit/device.h"

/* `source` is FILE or FILE#PROFILE. NULL, having printed the reason, if it gives no device. */
spvk_device *read_profile_file(const char *source);

/* Reads "1.2" or "1.2.198". */
bool parse_vulkan_version(const char *text, uint32_t *version);

#endif
