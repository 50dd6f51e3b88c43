/* The flags that describe devices, for val, requires and pipeline. */
#ifndef CLI_DEVICES_DEVICE_FLAGS_H
#define CLI_DEVICES_DEVICE_FLAGS_H

#include "spvkit/device.h"
#include "support/arguments.h"

#define DEVICE_HELP                                                                                \
  "\nDevices:\n"                                                                                   \
  "  --device DEVICE       check against a device: vulkan1.0 to vulkan1.4, VP_KHR_roadmap_2022,\n" \
  "                        _2024 or _2026, the output of 'vulkaninfo --json', or a Vulkan\n"       \
  "                        Profiles file as FILE or FILE#PROFILE. Several give a table.\n"         \
  "  --vulkan VERSION      or else a device with a version, such as 1.2, and nothing more\n"       \
  "  --has NAME[=VALUE]    add an extension, feature, subgroup bit or limit to each device\n"

typedef struct {
  const char **items;
  size_t count;
} Strings;

/* All zeros to start with. */
typedef struct {
  Strings sources, settings; /* the values of --device and of --has */
  uint32_t version;          /* of --vulkan, or 0 */
  spvk_device **devices;     /* after open_devices */
  size_t count;
} Devices;

/* Takes the next argument if it is --device, --vulkan or --has. */
bool take_device_flag(Arguments *arguments, Devices *devices);

/* Makes the devices that the flags describe, which may be none. After a failure it has printed the
 * reason and set `failed`. Wants close_devices either way. */
bool open_devices(Arguments *arguments, Devices *devices);
void close_devices(Devices *devices);

/* Warns of a name that the registry lacks, and offers the nearest one. */
void warn_of_unknown_name(const char *where, const char *name);

#endif
