#include "support/destinations.h"

#include <stdlib.h>
#include <string.h>

#include "support/system.h"

static bool is_separator(char character) {
  return character && strchr(folder_separators, character);
}

static char *result_name(const char *input, const char *argument) {
  const char *name = input + strlen(argument);
  if (!*name)
    while (name > input && !is_separator(name[-1])) name--;
  name += strspn(name, folder_separators);
  const char *extension = strrchr(name, '.');
  const size_t length =
      strlen(name) - (extension && strcmp(extension, ".spvasm") == 0 ? strlen("asm") : 0);
  char *copy = calloc(length + 1, 1);
  return copy ? memcpy(copy, name, length) : NULL;
}

void name_results(Arguments *arguments, Destinations *destinations, const PathList *inputs,
                  const char *argument) {
  for (size_t i = destinations->paths.count; i < inputs->count && !arguments->failed; i++)
    if (!add_path(&destinations->paths, result_name(inputs->paths[i], argument)))
      usage_error(arguments, "out of memory");
}

static void check_names(Arguments *arguments, const PathList *names) {
  char **sorted = (char **)calloc(names->count + 1, sizeof *sorted);
  if (!sorted) {
    usage_error(arguments, "out of memory");
    return;
  }
  for (size_t i = 0; i < names->count; i++) sorted[i] = names->paths[i];
  qsort((void *)sorted, names->count, sizeof *sorted, compare_paths);
  for (size_t i = 0; i < names->count && !arguments->failed; i++)
    if (strcmp(sorted[i], "-") == 0)
      usage_error(arguments, "standard input has no name to take in a folder");
    else if (i && strcmp(sorted[i - 1], sorted[i]) == 0)
      usage_error(arguments, "two results would both be named '%s'", sorted[i]);
  free((void *)sorted);
}

bool place_results(Arguments *arguments, Destinations *destinations, const char *output,
                   bool are_many) {
  const bool is_stream = output && strcmp(output, "-") == 0;
  if (are_many && (!output || is_stream))
    usage_error(arguments, "name a folder for the results, with -o");
  else if (!output || !*output)
    usage_error(arguments, "say where to write, with -o");
  if (!output || arguments->failed) return false;
  destinations->in_folder =
      are_many || (!is_stream && (is_folder(output) || is_separator(output[strlen(output) - 1])));
  PathList *list = &destinations->paths;
  if (destinations->in_folder) check_names(arguments, list);
  for (size_t i = 0; i < list->count && !arguments->failed; i++) {
    char *path = join_path(output, destinations->in_folder ? list->paths[i] : "");
    free(list->paths[i]);
    list->paths[i] = path;
    if (!path) usage_error(arguments, "out of memory");
  }
  return !arguments->failed;
}

static bool produce_words(void *binary, spvk_writer writer, void *file) {
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  return writer(file, (const char *)words, count * sizeof *words);
}

bool write_result(const Destinations *destinations, size_t index, const spvk_binary *binary,
                  char trouble[FAILURE_SIZE]) {
  char *path = destinations->paths.paths[index];
  int error = destinations->in_folder ? make_folders_for(path) : 0;
  if (!error) error = write_file(path, (Contents){produce_words, (void *)binary});
  if (error)
    (void)snprintf(trouble, FAILURE_SIZE, "cannot write %.200s: %s", path, file_error_text(error));
  return !error;
}
