/* Files, folders and terminals, on POSIX and WASI. */
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"
#include "support/system.h"

const char folder_separators[] = "/";

int standard_input(void) { return STDIN_FILENO; }

int open_to_read(const char *path) { return open(path, O_RDONLY); }

ptrdiff_t read_some(int file, void *data, size_t most) { return read(file, data, most); }

void close_file(int file) { close(file); }

uint64_t size_of_file(int file) {
  struct stat status;
  return fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

bool is_terminal(FILE *stream) { return isatty(fileno(stream)); }

bool prepare_terminal(FILE *stream) {
  (void)stream;
  return true;
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

Folder *open_folder(const char *path) { return (Folder *)opendir(path); }

/* A broken link counts as a file, so that reading it gives the error. */
static EntrySort sort_of(DIR *folder, const struct dirent *entry) {
#ifdef DT_REG
  if (entry->d_type == DT_REG) return ENTRY_FILE;
#endif
  const int at = dirfd(folder);
  struct stat status;
  if (fstatat(at, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode))
    return ENTRY_FOLDER;
  if (fstatat(at, entry->d_name, &status, 0) != 0) return ENTRY_FILE;
  return S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_OTHER;
}

const char *next_entry(Folder *folder, EntrySort *sort) {
  const struct dirent *entry = readdir((DIR *)folder);
  if (!entry) return NULL;
  *sort = sort_of((DIR *)folder, entry);
  return entry->d_name;
}

void close_folder(Folder *folder) { closedir((DIR *)folder); }
