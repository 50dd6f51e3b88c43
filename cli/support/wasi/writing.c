/* Writing a file whole or not at all, on WASI, which has neither modes nor signals. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

static int write_all(void *file, const char *data, size_t size) {
  return fwrite(data, 1, size, file) == size && fflush(file) == 0 ? 0 : errno;
}

static int fill(FILE *file, Contents contents) { return produce_into(file, write_all, contents); }

static int write_and_close(FILE *file, Contents contents) {
  const int error = fill(file, contents);
  return fclose(file) != 0 && !error ? errno : error;
}

static int replace_file(const char *path, Contents contents) {
  char *temporary = NULL;
  unsigned serial = 0;
  FILE *file;
  do {
    free(temporary);
    if (!(temporary = temporary_path(path, 0, serial++))) return ENOMEM;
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
