/* Writing a file whole or not at all, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"

static int write_all(void *file, const char *data, size_t size) {
  while (size) {
    const ssize_t count = write(*(const int *)file, data, size);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    data += count;
    size -= (size_t)count;
  }
  return 0;
}

static int fill(int file, Contents contents) { return produce_into(&file, write_all, contents); }

static int write_and_close(int file, Contents contents) {
  const int error = fill(file, contents);
  return close(file) != 0 && !error ? errno : error;
}

static int replace_file(const char *path, mode_t mode, Contents contents) {
  const size_t length = strlen(path) + sizeof ".XXXXXX";
  char *temporary = malloc(length);
  if (!temporary) return ENOMEM;
  (void)snprintf(temporary, length, "%s.XXXXXX", path);
  const int file = mkstemp(temporary);
  int error = file < 0 ? errno : 0;
  if (!error) {
    (void)fchmod(file, mode);
    error = write_and_close(file, contents);
    if (!error && rename(temporary, path) != 0) error = errno;
    if (error) unlink(temporary);
  }
  free(temporary);
  return error;
}

static bool is_standard_output(const struct stat *status) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
         output.st_ino == status->st_ino;
}

int write_file(const char *path, Contents contents) {
  struct stat status;
  if (strcmp(path, "-") == 0) return fill(STDOUT_FILENO, contents);
  if (stat(path, &status) != 0) {
    if (errno != ENOENT) return errno;
    const mode_t mask = umask(0);
    umask(mask);
    return replace_file(path, 0666 & ~mask, contents);
  }
  if (is_standard_output(&status)) return fill(STDOUT_FILENO, contents);
  if (!S_ISREG(status.st_mode)) {
    const int file = open(path, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, contents);
  }
  char *target = realpath(path, NULL); /* a symbolic link stays, and its target changes */
  const int error = target ? replace_file(target, status.st_mode & 0777, contents) : errno;
  free(target);
  return error;
}
