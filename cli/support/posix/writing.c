/* Writing a file whole or not at all, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"

static int write_all(int file, const unsigned char *data, size_t size) {
  while (size) {
    const ssize_t count = write(file, data, size);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    data += count;
    size -= (size_t)count;
  }
  return 0;
}

static int write_and_close(int file, const void *data, size_t size) {
  const int error = write_all(file, data, size);
  return close(file) != 0 && !error ? errno : error;
}

static int replace_file(const char *path, mode_t mode, const void *data, size_t size) {
  const size_t length = strlen(path) + sizeof ".XXXXXX";
  char *temporary = malloc(length);
  if (!temporary) return ENOMEM;
  (void)snprintf(temporary, length, "%s.XXXXXX", path);
  const int file = mkstemp(temporary);
  int error = file < 0 ? errno : 0;
  if (!error) {
    (void)fchmod(file, mode);
    error = write_and_close(file, data, size);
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

int write_file(const char *path, const void *data, size_t size) {
  struct stat status;
  if (strcmp(path, "-") == 0) return write_all(STDOUT_FILENO, data, size);
  if (stat(path, &status) != 0) {
    if (errno != ENOENT) return errno;
    const mode_t mask = umask(0);
    umask(mask);
    return replace_file(path, 0666 & ~mask, data, size);
  }
  if (is_standard_output(&status)) return write_all(STDOUT_FILENO, data, size);
  if (!S_ISREG(status.st_mode)) {
    const int file = open(path, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, data, size);
  }
  char *target = realpath(path, NULL); /* a symbolic link stays, and its target changes */
  const int error = target ? replace_file(target, status.st_mode & 0777, data, size) : errno;
  free(target);
  return error;
}
