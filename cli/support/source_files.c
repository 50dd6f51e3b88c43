#include "support/source_files.h"

#include <stdlib.h>
#include <string.h>

#include "support/loaded.h"
#include "support/output.h"
#include "support/paths.h"
#include "support/system.h"

int print_source(const spvk_sources *sources, const spvk_source_file *file) {
  if (!file->text) return EXIT_VALID;
  if (!is_terminal(stdout))
    return fflush(stdout) == 0 ? write_output("-", file->text, file->length) : EXIT_TROUBLE;
  return exit_code_for(file->shown_name,
                       spvk_write_source_text(sources, file, write_to_stream, stdout),
                       &(const spvk_error){0});
}

/* The user chose the first `trusted` characters of the path. A link after them could lead out. */
static int check_way(char *path, size_t trusted, bool replace) {
  for (char *slash = path + trusted; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    const PathSort sort = sort_of_path(path);
    if (sort != PATH_ABSENT && sort != PATH_FOLDER)
      return report_trouble(path, "a link or a file is where a folder should be");
  }
  const PathSort sort = sort_of_path(path);
  if (sort == PATH_ABSENT || (sort == PATH_FILE && replace)) return EXIT_VALID;
  return report_trouble(path, sort == PATH_FILE ? "the file exists; --force replaces it"
                                                : "a link or a folder is where a file should be");
}

static int write_source(char *path, const spvk_source_file *file) {
  const int error = make_folders_for(path);
  if (error) return report_trouble(path, strerror(error));
  const int code = write_output(path, file->text, file->length);
  if (code == EXIT_VALID) puts(path);
  return code;
}

typedef enum { STEP_CHECK, STEP_WRITE } Step;

static int visit_files(const spvk_sources *sources, const char *folder, bool replace, Step step) {
  size_t length = strlen(folder);
  if (!length) return report_trouble("''", "a folder needs a name");
  length -= folder[length - 1] == '/';
  int code = EXIT_VALID;
  for (uint32_t i = 0; i < sources->file_count && code == EXIT_VALID; i++) {
    const spvk_source_file *file = sources->files[i];
    if (!file->text) continue;
    const size_t size = length + strlen(file->path) + sizeof "/";
    char *path = malloc(size);
    if (!path) return report_trouble(folder, spvk_status_text(SPVK_OUT_OF_MEMORY));
    (void)snprintf(path, size, "%.*s/%s", (int)length, folder, file->path);
    code = step == STEP_CHECK ? check_way(path, length, replace) : write_source(path, file);
    free(path);
  }
  return code;
}

int extract_sources(const spvk_sources *sources, const char *folder, bool replace) {
  const int code = visit_files(sources, folder, replace, STEP_CHECK);
  return code == EXIT_VALID ? visit_files(sources, folder, replace, STEP_WRITE) : code;
}
