#include "support/loaded.h"

#include <stdlib.h>

#include "support/messages.h"
#include "support/output.h"

int note_result(Loaded *loaded, spvk_status status, const spvk_error *error) {
  if (status == SPVK_OK) return EXIT_VALID;
  if (status != SPVK_INVALID && status != SPVK_BAD_ARGUMENT)
    (void)snprintf(loaded->failure, FAILURE_SIZE, "%s", spvk_status_text(status));
  else if (error->instruction)
    (void)snprintf(loaded->failure, FAILURE_SIZE, "instruction %u: %s",
                   (unsigned)error->instruction, error->message);
  else
    (void)snprintf(loaded->failure, FAILURE_SIZE, "%s", error->message);
  return status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
}

void print_failure(const Loaded *loaded) {
  if (*loaded->input.failure)
    print_input_errors(stderr, loaded->path, &loaded->input);
  else if (*loaded->failure)
    report_trouble(loaded->path, loaded->failure);
}

int exit_code_for(const char *path, spvk_status status, const spvk_error *error) {
  if (status == SPVK_STOPPED) return EXIT_TROUBLE; /* by a failed write, which main reports */
  Loaded loaded = {.path = path};
  const int code = note_result(&loaded, status, error);
  print_failure(&loaded);
  return code;
}

int read_input(Loaded *loaded, const char *path, spvk_env env) {
  *loaded = (Loaded){.path = shown_path(path)};
  const int read_error = read_file(path, &loaded->bytes);
  if (read_error) {
    (void)snprintf(loaded->failure, FAILURE_SIZE, "%s", file_error_text(read_error));
    return EXIT_TROUBLE;
  }
  const spvk_status status = open_input(&loaded->input, &loaded->bytes, env);
  if (status != SPVK_OK) {
    (void)snprintf(loaded->failure, FAILURE_SIZE, "%s", loaded->input.failure);
    return status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
  }
  return EXIT_VALID;
}

int read_module(Loaded *loaded, const char *path, spvk_env env) {
  const int code = read_input(loaded, path, env);
  if (code != EXIT_VALID) return code;
  spvk_error error = {0};
  const spvk_status status =
      spvk_module_create(loaded->input.data, loaded->input.size, NULL, &loaded->module, &error);
  return note_result(loaded, status, &error);
}

int load_module(Loaded *loaded, const char *path, spvk_env env) {
  const int code = read_module(loaded, path, env);
  print_failure(loaded);
  return code;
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
