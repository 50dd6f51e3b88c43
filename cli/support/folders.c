/* Finds the modules under a folder. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

/* Takes over `path`, which may be NULL for a failed allocation. */
static bool add_path(PathList *list, char *path) {
  if (path && list->count == list->capacity) {
    const size_t capacity = list->capacity ? 2 * list->capacity : 64;
    char **larger = realloc(list->paths, capacity * sizeof *larger);
    if (!larger) {
      free(path);
      return false;
    }
    list->paths = larger;
    list->capacity = capacity;
  }
  if (path) list->paths[list->count++] = path;
  return path;
}

static char *join(const char *folder, const char *name) {
  const size_t length = strlen(folder), size = length + strlen(name) + 2;
  char *path = malloc(size);
  const bool has_separator = !*name || (length && folder[length - 1] == '/');
  if (path) (void)snprintf(path, size, has_separator ? "%s%s" : "%s/%s", folder, name);
  return path;
}

static bool is_module_name(const char *name) {
  const size_t length = strlen(name);
  return length >= 4 && strcmp(name + length - 4, ".spv") == 0;
}

typedef enum { ENTRY_OTHER, ENTRY_FILE, ENTRY_FOLDER } EntrySort;

/* Links to folders are not followed, so that a loop of them ends. */
static EntrySort sort_of(const struct dirent *entry, const char *path) {
#ifdef DT_REG
  if (entry->d_type == DT_REG) return ENTRY_FILE;
#endif
  struct stat status;
  if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) return ENTRY_OTHER;
  if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) return ENTRY_FOLDER;
  return stat(path, &status) != 0 || S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_OTHER;
}

static bool scan_folder(PathList *files, PathList *folders, const char *folder) {
  DIR *stream = opendir(folder);
  if (!stream) return add_path(files, join(folder, ""));
  bool ok = true;
  for (const struct dirent *entry; ok && (entry = readdir(stream));) {
    char *path = join(folder, entry->d_name);
    const EntrySort sort = path ? sort_of(entry, path) : ENTRY_FOLDER;
    if (sort == ENTRY_FOLDER)
      ok = add_path(folders, path);
    else if (sort == ENTRY_FILE && is_module_name(entry->d_name))
      ok = add_path(files, path);
    else
      free(path);
  }
  closedir(stream);
  return ok;
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

bool add_inputs(PathList *list, const char *path) {
  struct stat status;
  if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
    return add_path(list, join(path, ""));
  const size_t first = list->count;
  PathList folders = {0};
  bool ok = add_path(&folders, join(path, ""));
  for (size_t i = 0; ok && i < folders.count; i++)
    ok = scan_folder(list, &folders, folders.paths[i]);
  free_paths(&folders);
  if (list->count > first)
    qsort(list->paths + first, list->count - first, sizeof *list->paths, compare_paths);
  return ok;
}

void free_paths(PathList *list) {
  for (size_t i = 0; i < list->count; i++) free(list->paths[i]);
  free(list->paths);
  *list = (PathList){0};
}
