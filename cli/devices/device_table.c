#include "devices/device_table.h"

#include <string.h>

#include "support/messages.h"
#include "support/output.h"

enum { CELL_SIZE = 24, LEAST_WIDTH = 10 };

Cell cell_for(const spvk_file_report *file) {
  Cell errors = 0;
  for (size_t i = 0; i < spvk_report_count(file->report); i++)
    errors += spvk_report_finding(file->report, i)->severity == SPVK_SEVERITY_ERROR;
  return file->failure ? UNCHECKED : errors;
}

static void print_padded(const char *text, size_t width) {
  print_escaped(stdout, text);
  for (size_t length = strlen(text); length < width; length++) putchar(' ');
  fputs("  ", stdout);
}

static size_t width_of(const spvk_device *device) {
  const size_t length = strlen(spvk_device_name(device));
  return length > LEAST_WIDTH ? length : LEAST_WIDTH;
}

/* Paths differ most in length, so they come last. */
void print_device_table(const Devices *devices, const char *const *paths, size_t count,
                        const Cell *cells) {
  for (size_t n = 0; n < devices->count; n++)
    print_padded(spvk_device_name(devices->devices[n]), LEAST_WIDTH);
  puts("shader");
  for (size_t i = 0; i < count; i++) {
    for (size_t n = 0; n < devices->count; n++) {
      const Cell cell = cells[n * count + i];
      char text[CELL_SIZE];
      (void)snprintf(text, sizeof text, "%lu error%s", (unsigned long)cell, cell == 1 ? "" : "s");
      print_padded(cell == UNCHECKED ? "unread"
                   : cell            ? text
                                     : "runs",
                   width_of(devices->devices[n]));
    }
    print_escaped(stdout, shown_path(paths[i]));
    putchar('\n');
  }
}

bool format_suits_devices(Arguments *arguments, const Devices *devices, spvk_format format) {
  if (devices->count > 1 && format == SPVK_FORMAT_SARIF)
    usage_error(arguments, "a SARIF log is for one device");
  return !arguments->failed;
}
