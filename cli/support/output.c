#include "support/output.h"

#include <string.h>

#include "support/files.h"

bool take_format(Arguments *arguments, spvk_format last, spvk_format *format) {
  const char *name;
  if (!take_value(arguments, "--format", &name)) return false;
  if (strcmp(name, "text") == 0)
    *format = SPVK_FORMAT_TEXT;
  else if (strcmp(name, "json") == 0)
    *format = SPVK_FORMAT_JSON;
  else if (strcmp(name, "sarif") == 0 && last == SPVK_FORMAT_SARIF)
    *format = SPVK_FORMAT_SARIF;
  else if (!arguments->failed)
    usage_error(arguments, "unknown format '%s'; choose %s", name,
                last == SPVK_FORMAT_SARIF ? "text, json or sarif" : "text or json");
  return true;
}

bool write_to_stream(void *stream, const char *text, size_t length) {
  return fwrite(text, 1, length, stream) == length;
}

bool print_reports(const spvk_file_report *files, size_t count, spvk_format format) {
  FILE *stream = format == SPVK_FORMAT_TEXT ? stderr : stdout;
  if (format == SPVK_FORMAT_TEXT && wants_colour(stream)) format = SPVK_FORMAT_COLOR_TEXT;
  return spvk_write_reports(files, count, format, NULL, write_to_stream, stream) == SPVK_OK;
}

int show_help(const char *help) { return fputs(help, stdout) < 0 ? EXIT_TROUBLE : EXIT_VALID; }

const char *shown_path(const char *path) { return strcmp(path, "-") == 0 ? "<stdin>" : path; }
