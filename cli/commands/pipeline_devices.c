#include "commands/pipeline_devices.h"

#include <stdlib.h>

#include "spvkit/pipeline_options.h"
#include "support/one_file.h"
#include "support/output.h"

/* Prints one device's findings, and fills in its column of the table. False if printing failed. */
static bool print_column(const spvk_pipeline *pipeline, spvk_format format, const char *device_name,
                         const char **paths, Cell *cells) {
  for (uint32_t i = 0; i < pipeline->file_count; i++) {
    spvk_file_report file = pipeline->files[i];
    if (format == SPVK_FORMAT_JSON) file.chosen_env = device_name;
    paths[i] = file.file;
    cells[i] = cell_for(&file);
    if (!print_reports(&file, 1, format)) return false;
  }
  return true;
}

int check_pipeline_on_devices(const spvk_stage *stages, size_t count, uint32_t flags,
                              spvk_format format, const Devices *devices) {
  spvk_pipeline_options *options = spvk_pipeline_options_create(NULL);
  const char **paths = (const char **)calloc(count, sizeof *paths);
  Cell *cells = calloc(count, devices->count * sizeof *cells);
  const spvk_pipeline *pipeline = NULL;
  bool printed = true, valid = true;
  for (size_t n = 0; options && paths && cells && printed && n < devices->count; n++) {
    spvk_pipeline_destroy(pipeline);
    spvk_pipeline_options_set_device(options, devices->devices[n]);
    spvk_check_pipeline_with(stages, count, flags, options, &pipeline);
    if (!pipeline) break;
    valid &= pipeline->valid;
    printed = devices->count == 1
                  ? print_reports(pipeline->files, pipeline->file_count, format)
                  : print_column(pipeline, format, spvk_device_name(devices->devices[n]), paths,
                                 cells + n * pipeline->file_count);
  }
  if (pipeline && printed && format != SPVK_FORMAT_SARIF)
    printed = spvk_write_pipeline(pipeline, format, write_to_stream, stdout) == SPVK_OK;
  if (pipeline && printed && format == SPVK_FORMAT_TEXT && devices->count > 1) {
    putchar('\n');
    print_device_table(devices, paths, pipeline->file_count, cells);
  }
  const int code = !pipeline  ? report_trouble("pipeline", spvk_status_text(SPVK_OUT_OF_MEMORY))
                   : !printed ? EXIT_TROUBLE
                   : valid    ? EXIT_VALID
                              : EXIT_INVALID;
  spvk_pipeline_destroy(pipeline);
  spvk_pipeline_options_destroy(options);
  free((void *)paths);
  free(cells);
  return code;
}
