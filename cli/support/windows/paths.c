/* Looking at paths and making folders, on Windows. */
#include "support/paths.h"

#include <direct.h>
#include <errno.h>
#include <windows.h>

PathSort sort_of_path(const char *path) {
  const DWORD attributes = GetFileAttributesA(path);
  if (attributes == INVALID_FILE_ATTRIBUTES) return PATH_ABSENT;
  if (attributes & (FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DEVICE)) return PATH_OTHER;
  return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

int make_folder(const char *path) { return _mkdir(path) == 0 ? 0 : errno; }
