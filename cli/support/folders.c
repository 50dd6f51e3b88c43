/* Finds the modules under a folder. */
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/system.h"

bool add_path(PathList *list, char *path) {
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

char *join_path(const char *folder, const char *name) {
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

static bool scan_folder(PathList *files, PathList *folders, const char *path) {
  Folder *folder = open_folder(path);
  if (!folder) return add_path(files, join_path(path, ""));
  bool ok = true;
  EntrySort sort;
  for (const char *name; ok && (name = next_entry(folder, &sort));) {
    if (sort == ENTRY_FOLDER && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
      ok = add_path(folders, join_path(path, name));
    else if (sort == ENTRY_FILE && is_module_name(name))
      ok = add_path(files, join_path(path, name));
  }
  close_folder(folder);
  return ok;
}

int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

bool add_inputs(PathList *list, const char *path) {
  if (strcmp(path, "-") == 0 || !is_folder(path)) return add_path(list, join_path(path, ""));
  const size_t first = list->count;
  PathList folders = {0};
  bool ok = add_path(&folders, join_path(path, ""));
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
