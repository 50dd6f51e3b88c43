#include "support/loaded.h"

#include <stdlib.h>

#include "support/output.h"

int exit_code_for(const char *path, spvk_status status, const spvk_error *error) {
  if (status == SPVK_OK) return EXIT_VALID;
  if (status == SPVK_STOPPED) return EXIT_TROUBLE; /* by a failed write, which main reports */
  char failure[sizeof error->message + 32];
  if (status != SPVK_INVALID && status != SPVK_BAD_ARGUMENT)
    (void)snprintf(failure, sizeof failure, "%s", spvk_status_text(status));
  else if (error->instruction)
    (void)snprintf(failure, sizeof failure, "instruction %u: %s", (unsigned)error->instruction,
                   error->message);
  else
    (void)snprintf(failure, sizeof failure, "%s", error->message);
  report_trouble(path, failure);
  return status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
}

int load_module(Loaded *loaded, const char *path, spvk_env env) {
  *loaded = (Loaded){.path = shown_path(path)};
  const int read_error = read_file(path, &loaded->bytes);
  if (read_error) return report_trouble(loaded->path, file_error_text(read_error));
  spvk_status status = open_input(&loaded->input, &loaded->bytes, env);
  if (status != SPVK_OK) {
    print_input_errors(stderr, loaded->path, &loaded->input);
    return status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
  }
  spvk_error error = {0};
  status =
      spvk_module_create(loaded->input.data, loaded->input.size, NULL, &loaded->module, &error);
  return exit_code_for(loaded->path, status, &error);
}

void unload_module(Loaded *loaded) {
  spvk_module_destroy(loaded->module);
  close_input(&loaded->input);
  free(loaded->bytes.data);
}

bool take_spec(Arguments *arguments, spvk_specialization **specialization) {
  const char *setting;
  if (!take_value(arguments, "--spec", &setting)) return false;
  if (arguments->failed) return true;
  if (!*specialization) *specialization = spvk_specialization_create(NULL);
  const spvk_status status =
      *specialization ? spvk_specialization_parse(*specialization, setting) : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_BAD_ARGUMENT)
    usage_error(arguments, "--spec needs ID=VALUE or NAME=VALUE, not '%s'", setting);
  else if (status != SPVK_OK)
    usage_error(arguments, "%s", spvk_status_text(status));
  return true;
}

bool require_path(Arguments *arguments, const char *path) {
  if (!path && !arguments->failed) usage_error(arguments, "name a file, or - for standard input");
  return !arguments->failed;
}
