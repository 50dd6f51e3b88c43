/* The one part of the command that needs a JSON library. */
#ifndef CLI_DEVICES_PROFILE_JSON_H
#define CLI_DEVICES_PROFILE_JSON_H

#include "spvkit/device.h"
#include "support/files.h"

/* `profile` is NULL for the file's only one. NULL, having printed the reason, after a failure. */
spvk_device *device_from_json(const Bytes *bytes, const char *path, const char *profile);

#endif
