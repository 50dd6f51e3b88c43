/* Writing a file whole or not at all, on WASI, which has neither modes nor mkstemp. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

static int write_all(FILE *file, const void *data, size_t size) {
  return fwrite(data, 1, size, file) == size && fflush(file) == 0 ? 0 : errno;
}

typedef struct {
  FILE *file;
  int error;
} Sink;

static bool write_piece(void *user, const char *piece, size_t size) {
  Sink *sink = user;
  if (!sink->error) sink->error = write_all(sink->file, piece, size);
  return !sink->error;
}

static int fill(FILE *file, Contents contents) {
  Sink sink = {file, 0};
  return contents.produce(contents.job, write_piece, &sink) || sink.error ? sink.error : ECANCELED;
}

static int write_and_close(FILE *file, Contents contents) {
  const int error = fill(file, contents);
  return fclose(file) != 0 && !error ? errno : error;
}

static int replace_file(const char *path, Contents contents) {
  const size_t length = strlen(path) + sizeof ".12345678";
  char *temporary = malloc(length);
  if (!temporary) return ENOMEM;
  unsigned number = 0;
  FILE *file;
  do {
    (void)snprintf(temporary, length, "%s.%x", path, number++);
    file = fopen(temporary, "wbx");
  } while (!file && errno == EEXIST);
  int error = file ? write_and_close(file, contents) : errno;
  if (!error && rename(temporary, path) != 0) error = errno;
  if (error && file) (void)remove(temporary);
  free(temporary);
  return error;
}

int write_file(const char *path, Contents contents) {
  struct stat status;
  if (strcmp(path, "-") == 0) return fill(stdout, contents);
  if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) return replace_file(path, contents);
  FILE *file = fopen(path, "wb");
  return file ? write_and_close(file, contents) : errno;
}
