#include "commands/val_devices.h"

#include <stdlib.h>
#include <string.h>

#include "support/one_file.h"

static int validate_on_device(ValRun run, const spvk_device *device) {
  run.options = spvk_val_options_copy(run.options);
  if (!run.options) return report_trouble(spvk_device_name(device), "out of memory");
  spvk_val_options_set_device(run.options, device);
  run.env = spvk_device_env(device);
  const int code = validate_files(&run);
  spvk_val_options_destroy(run.options);
  return code;
}

int validate_on_devices(Arguments *arguments, const ValRun *run, const Devices *devices) {
  const size_t count = run->inputs.count;
  if (devices->count == 1) return validate_on_device(*run, devices->devices[0]);
  for (size_t i = 0; i < count && !arguments->failed; i++)
    if (strcmp(run->inputs.paths[i], "-") == 0)
      usage_error(arguments, "standard input can be checked against one device only");
  if (arguments->failed || !format_suits_devices(arguments, devices, run->format))
    return EXIT_TROUBLE;
  Cell *cells = calloc(count + 1, devices->count * sizeof *cells);
  if (!cells) return report_trouble(arguments->program, "out of memory");
  int code = EXIT_VALID;
  for (size_t n = 0; n < devices->count; n++) {
    ValRun column = *run;
    column.cells = cells + n * count;
    column.device_name = spvk_device_name(devices->devices[n]);
    const int own = validate_on_device(column, devices->devices[n]);
    if (own > code) code = own;
  }
  if (run->format == SPVK_FORMAT_TEXT)
    print_device_table(devices, (const char *const *)run->inputs.paths, count, cells);
  free(cells);
  return code;
}
