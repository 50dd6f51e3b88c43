/* spirv-val, with the flags, defaults, error lines and exit codes of SPIRV-Tools. */
#include <stdlib.h>
#include <string.h>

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

static void print_finding(const char *path, const spvk_finding *finding) {
  fputs("error: ", stderr);
  if (path) print_escaped(stderr, path);
  fprintf(stderr, "%sline %u: ", path ? ": " : "", (unsigned)finding->instruction);
  if (finding->vuid) fprintf(stderr, "[%s] ", finding->vuid);
  fprintf(stderr, "%s\n", finding->message);
  if (finding->instruction_text) fprintf(stderr, "  %s\n", finding->instruction_text);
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
  for (size_t i = 0; i < spvk_report_count(report); i++)
    print_finding(show_path ? path : NULL, spvk_report_finding(report, i));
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

/* The command that this stands in for reads only the start of the name, so scripts get away with
 * the likes of "vulkan1.3spv1.6". */
static bool take_env_by_prefix(Arguments *arguments, spvk_env *env) {
  const char *text = arguments->next[1];
  if (!text || strcmp(arguments->next[0], "--target-env") != 0) return take_env(arguments, env);
  size_t longest = 0;
  const char *name;
  for (int i = 0; (name = spvk_env_name((spvk_env)i)); i++) {
    if (strlen(name) <= longest || strncmp(text, name, strlen(name)) != 0) continue;
    longest = strlen(name);
    *env = (spvk_env)i;
  }
  return longest ? take_value(arguments, "--target-env", &text) : take_env(arguments, env);
}

static bool run(Arguments *arguments, spvk_val_options *options) {
  spvk_env env = SPVK_ENV_SPV_1_6;
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      print_help();
      return true;
    }
    if (take_flag(arguments, "--version")) return printf("spvkit %s\n", spvk_version()) > 0;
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
