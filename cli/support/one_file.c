#include "support/one_file.h"

#include <string.h>

#include "support/files.h"

void take_only_path(Arguments *arguments, const char **path) {
  const char *another = take_path(arguments);
  if (another && *path) usage_error(arguments, "give one input file, not several");
  *path = another;
}

int report_trouble(const char *path, const char *reason) {
  fprintf(stderr, "%s: error: %s\n", path, reason);
  return EXIT_TROUBLE;
}

int write_output(const char *path, const void *data, size_t size) {
  const int error = write_file(path, data, size);
  return error ? report_trouble(strcmp(path, "-") == 0 ? "<stdout>" : path, strerror(error))
               : EXIT_VALID;
}
