/* Validates files against each of some devices. */
#ifndef CLI_COMMANDS_VAL_DEVICES_H
#define CLI_COMMANDS_VAL_DEVICES_H

#include "commands/val_run.h"
#include "devices/device_flags.h"

/* The devices are open, and there is one at least. Gives the exit code. */
int validate_on_devices(Arguments *arguments, const ValRun *run, const Devices *devices);

#endif
