/* Checks a pipeline against each of some devices. */
#ifndef CLI_COMMANDS_PIPELINE_DEVICES_H
#define CLI_COMMANDS_PIPELINE_DEVICES_H

#include "devices/device_table.h"
#include "spvkit/pipeline.h"

/* The devices are open, and there is one at least. Prints the findings for each, then the layout,
 * and gives the exit code. */
int check_pipeline_on_devices(const spvk_stage *stages, size_t count, uint32_t flags,
                              spvk_format format, const Devices *devices);

#endif
