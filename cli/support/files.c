#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The library refuses anything larger, so an endless input is not read to its end. */
enum { MOST_BYTES = 1 << 30, FIRST_CAPACITY = 64 << 10 };

static int reserve(Bytes *bytes, size_t capacity) {
  if (capacity <= bytes->capacity) return 0;
  unsigned char *larger = realloc(bytes->data, capacity);
  if (!larger) return ENOMEM;
  bytes->data = larger;
  bytes->capacity = capacity;
  return 0;
}

/* Makes room once the buffer is full. A regular file's size is known, and saves the doubling. */
static int grow_for(int file, Bytes *bytes) {
  struct stat status;
  if (bytes->size > MOST_BYTES) return EFBIG;
  size_t capacity = bytes->size ? 2 * bytes->size : FIRST_CAPACITY;
  if (bytes->size && fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
    if (status.st_size > MOST_BYTES) return EFBIG;
    if ((size_t)status.st_size >= bytes->size) capacity = (size_t)status.st_size + 1;
  }
  return reserve(bytes, capacity > MOST_BYTES ? MOST_BYTES + 1 : capacity);
}

static int read_all(int file, Bytes *bytes) {
  for (bytes->size = 0;;) {
    const int error = bytes->size == bytes->capacity ? grow_for(file, bytes) : 0;
    if (error) return error;
    const ssize_t count = read(file, bytes->data + bytes->size, bytes->capacity - bytes->size);
    if (count == 0) return 0;
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) bytes->size += (size_t)count;
  }
}

int read_file(const char *path, Bytes *bytes) {
  if (strcmp(path, "-") == 0) return read_all(STDIN_FILENO, bytes);
  const int file = open(path, O_RDONLY);
  if (file < 0) return errno;
  const int error = read_all(file, bytes);
  close(file);
  return error;
}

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

const char *file_error_text(int error) {
  return error == EFBIG ? "too large (spvkit's limit is 1 GiB)" : strerror(error);
}

bool is_terminal(FILE *stream) { return isatty(fileno(stream)); }

bool wants_colour(FILE *stream) {
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return is_terminal(stream) && !(no_colour && *no_colour) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}
