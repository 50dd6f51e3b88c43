/* Writing a file whole or not at all, on Windows. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "support/files.h"

static int last_error(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND: return ENOENT;
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION: return EACCES;
  case ERROR_DISK_FULL: return ENOSPC;
  case ERROR_BROKEN_PIPE:
  case ERROR_NO_DATA: return EPIPE;
  case ERROR_INVALID_NAME: return EINVAL;
  default: return EIO;
  }
}

/* Goes around the C library, which would change the line ends of standard output. */
static int write_all(void *file, const char *data, size_t size) {
  enum { MOST_AT_ONCE = 1 << 24 };
  while (size) {
    DWORD count;
    if (!WriteFile(file, data, size > MOST_AT_ONCE ? MOST_AT_ONCE : (DWORD)size, &count, NULL))
      return last_error();
    data += count;
    size -= count;
  }
  return 0;
}

static int fill(HANDLE file, Contents contents) { return produce_into(file, write_all, contents); }

static HANDLE open_to_write(const char *path, DWORD disposition) {
  return CreateFileA(path, GENERIC_WRITE | (disposition == CREATE_NEW ? DELETE : 0),
                     FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, disposition, FILE_ATTRIBUTE_NORMAL,
                     NULL);
}

/* While it is set, the system removes the file however the process ends. */
static bool set_deleted_on_close(HANDLE file, BOOLEAN deleted) {
  FILE_DISPOSITION_INFO disposition = {deleted};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

static int write_and_close(HANDLE file, Contents contents) {
  const int error = fill(file, contents);
  return !CloseHandle(file) && !error ? last_error() : error;
}

static int replace_file(const char *path, Contents contents) {
  char *temporary = NULL;
  unsigned serial = 0;
  HANDLE file;
  do {
    free(temporary);
    if (!(temporary = temporary_path(path, GetCurrentThreadId(), serial++))) return ENOMEM;
    file = open_to_write(temporary, CREATE_NEW);
  } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
  int error = file == INVALID_HANDLE_VALUE ? last_error() : 0;
  if (!error) {
    const bool marked = set_deleted_on_close(file, TRUE);
    error = fill(file, contents);
    if (!error && marked && !set_deleted_on_close(file, FALSE)) error = last_error();
    if (!CloseHandle(file) && !error) error = last_error();
    if (!error && !MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING)) error = last_error();
    if (error) DeleteFileA(temporary);
  }
  free(temporary);
  return error;
}

int write_file(const char *path, Contents contents) {
  if (strcmp(path, "-") == 0) return fill(GetStdHandle(STD_OUTPUT_HANDLE), contents);
  const HANDLE existing = open_to_write(path, OPEN_EXISTING);
  if (existing != INVALID_HANDLE_VALUE) {
    if (GetFileType(existing) != FILE_TYPE_DISK) return write_and_close(existing, contents);
    CloseHandle(existing);
  }
  return replace_file(path, contents);
}
