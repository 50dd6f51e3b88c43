/* Looking at paths and making folders, on POSIX and WASI. */
#include "support/paths.h"

#include <errno.h>
#include <sys/stat.h>

PathSort sort_of_path(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0) return PATH_ABSENT;
  return S_ISREG(status.st_mode) ? PATH_FILE : S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
}

int make_folder(const char *path) { return mkdir(path, 0777) == 0 ? 0 : errno; }
