/* spirv-val, with the flags, defaults, error lines and exit codes of SPIRV-Tools. */
#include <stdlib.h>

#include "commands/flags.h"
#include "support/files.h"
#include "support/messages.h"
#include "support/val_flags.h"

static void print_help(void) {
  puts("Usage: spirv-val [OPTION]... [FILE|FOLDER|-]\n\n"
       "Checks a SPIR-V module, or each .spv file under a folder. With no path it reads standard\n"
       "input. This is spvkit's stand-in for the SPIRV-Tools command of the same name.\n\n"
       "  --target-env ENV                  the API that the module is for (default spv1.6)\n"
       "  --version                         print the version\n"
       "  -h, --help                        print this text");
  print_val_flags();
}

static bool validate_file(const char *path, bool show_path, const spvk_val_options *options,
                          Bytes *bytes) {
  const int error = read_file(path, bytes);
  if (error) {
    print_message("error: %s: %s", path, file_error_text(error));
    return false;
  }
  spvk_report *report;
  const spvk_status status = spvk_validate(bytes->data, bytes->size, options, &report);
  dropin_tell_findings(dropin_printer(show_path ? path : NULL), report);
  if (status != SPVK_OK && !report) fprintf(stderr, "error: %s\n", spvk_status_text(status));
  spvk_report_destroy(report);
  return status == SPVK_OK;
}

static bool validate_path(const char *path, const spvk_val_options *options) {
  PathList inputs = {0};
  Bytes bytes = {0};
  bool valid = add_inputs(&inputs, path);
  for (size_t i = 0; i < inputs.count; i++)
    valid &= validate_file(inputs.paths[i], inputs.count > 1, options, &bytes);
  free(bytes.data);
  free_paths(&inputs);
  return valid;
}

static bool run(Arguments *arguments, spvk_val_options *options) {
  spvk_env env = SPVK_ENV_SPV_1_6;
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      print_help();
      return true;
    }
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (take_env_by_prefix(arguments, &env) || take_val_flag(arguments, options)) continue;
    const char *another = take_path(arguments);
    if (another && path) usage_error(arguments, "give one file or folder, not several");
    path = another;
  }
  spvk_val_options_set_env(options, env);
  return !arguments->failed && validate_path(path ? path : "-", options);
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-val", .next = argv + (argc > 0)};
  spvk_val_options *options = spvk_val_options_create(NULL);
  const bool valid = options && run(&arguments, options);
  spvk_val_options_destroy(options);
  return !valid;
}
