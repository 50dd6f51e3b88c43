#include "support/one_file.h"

#include <errno.h>
#include <string.h>

#include "support/messages.h"

void take_only_path(Arguments *arguments, const char **path) {
  const char *another = take_path(arguments);
  if (another && *path) usage_error(arguments, "give one input file, not several");
  *path = another;
}

int report_trouble(const char *path, const char *reason) {
  print_message("%s: error: %s", path, reason);
  return EXIT_TROUBLE;
}

int stream_output(const char *path, Contents contents) {
  const int error = write_file(path, contents);
  if (error == ECANCELED) return EXIT_INVALID;
  return error ? report_trouble(strcmp(path, "-") == 0 ? "<stdout>" : path, strerror(error))
               : EXIT_VALID;
}

typedef struct {
  const void *data;
  size_t size;
} Whole;

static bool produce_whole(void *job, spvk_writer writer, void *file) {
  const Whole *whole = job;
  return writer(file, whole->data, whole->size);
}

int write_output(const char *path, const void *data, size_t size) {
  return stream_output(path, (Contents){produce_whole, &(Whole){data, size}});
}
