/* Writing a file whole or not at all, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/arguments.h"
#include "support/files.h"
#include "support/posix/temporary.h"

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

static int write_in_place(const char *path, int flags, Contents contents) {
  const int file = open(path, O_WRONLY | flags);
  return file < 0 ? errno : write_and_close(file, contents);
}

/* `old` is the file that is there, or NULL. */
static int replace_file(const char *path, const struct stat *old, Contents contents) {
  /* Renaming would get past the file's own permissions. */
  if (old && !(old->st_mode & 0222)) return EACCES;
  if (old && access(path, W_OK) != 0) return errno;
  Temporary temporary;
  int error = create_temporary(&temporary, path, old ? 0600 : 0666);
  if (error) return error;
  if (old) (void)fchmod(temporary.file, old->st_mode & 0777);
  error = write_and_close(temporary.file, contents);
  if (!error && rename(temporary.path, path) != 0) error = errno;
  if (error) unlink(temporary.path);
  forget_temporary(&temporary);
  return error;
}

static bool is_open_as(int file, const struct stat *status) {
  struct stat opened;
  return fstat(file, &opened) == 0 && opened.st_dev == status->st_dev &&
         opened.st_ino == status->st_ino;
}

/* Whether a path is like /dev/fd/5, which names a file that somebody has open. */
static bool names_descriptor(const char *path, const struct stat *entry, uint32_t *number) {
  const char *slash = strrchr(path, '/'), *end = parse_number(slash ? slash + 1 : path, number);
  struct stat folder;
  return end && !*end && *number <= INT_MAX && stat("/dev/fd", &folder) == 0 &&
         folder.st_dev == entry->st_dev;
}

/* A descriptor of another process cannot be shared, but what its file holds can be kept. */
static int write_to_descriptor(const char *path, int file, Contents contents) {
  struct stat status;
  return stat(path, &status) == 0 && is_open_as(file, &status)
             ? fill(file, contents)
             : write_in_place(path, O_APPEND, contents);
}

/* Follows symbolic links one by one: a link stays, even if its target is yet to be made. */
static int write_to_target(const char *path, unsigned links_left, Contents contents) {
  struct stat status;
  uint32_t number;
  if (lstat(path, &status) != 0)
    return errno == ENOENT ? replace_file(path, NULL, contents) : errno;
  if (names_descriptor(path, &status, &number))
    return write_to_descriptor(path, (int)number, contents);
  if (is_open_as(STDOUT_FILENO, &status)) return fill(STDOUT_FILENO, contents);
  if (is_open_as(STDERR_FILENO, &status)) return fill(STDERR_FILENO, contents);
  if (S_ISREG(status.st_mode)) return replace_file(path, &status, contents);
  if (!S_ISLNK(status.st_mode)) return write_in_place(path, 0, contents);
  if (!links_left) return ELOOP;
  char target[4096] = "";
  if (readlink(path, target, sizeof target - 1) < 0) return errno;
  char *next = path_beside(*target == '/' ? "" : path, target);
  const int error = next ? write_to_target(next, links_left - 1, contents) : ENOMEM;
  free(next);
  return error;
}

int write_file(const char *path, Contents contents) {
  enum { MOST_LINKS = 40 };
  if (strcmp(path, "-") == 0) return fill(STDOUT_FILENO, contents);
  /* The system may forbid following a link, such as a stranger's in a shared folder. */
  struct stat status;
  if (stat(path, &status) != 0 && errno != ENOENT) return errno;
  return write_to_target(path, MOST_LINKS, contents);
}
