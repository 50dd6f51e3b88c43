/* The table of shaders against devices. */
#ifndef CLI_DEVICES_DEVICE_TABLE_H
#define CLI_DEVICES_DEVICE_TABLE_H

#include "devices/device_flags.h"
#include "spvkit/render.h"

/* The number of errors in a report, or UNCHECKED. */
typedef uint32_t Cell;
#define UNCHECKED UINT32_MAX

Cell cell_for(const spvk_file_report *file);

/* Prints it on standard output. `cells` has a column of `count` for each device. */
void print_device_table(const Devices *devices, const char *const *paths, size_t count,
                        const Cell *cells);

/* False, after a usage error, for several devices and a format that cannot tell them apart. */
bool format_suits_devices(Arguments *arguments, const Devices *devices, spvk_format format);

#endif
