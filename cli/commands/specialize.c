#include "commands/commands.h"
#include "spvkit/validate.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit specialize [--spec ID=VALUE]... FILE|- -o FILE|-\n\n"
    "Writes a module with its specialization constants made plain constants. Those that no\n"
    "--spec sets keep their defaults. Values that make a valid module invalid are an error.\n\n"
    "  --spec ID=VALUE    set a specialization constant, by its id or its name\n"
    "  -o FILE            where to write; without it, standard output unless that is a terminal\n\n"
    "Examples:\n"
    "  spvkit specialize --spec 0=64 --spec USE_FOG=true blur.spv -o blur-64.spv\n";

/* A module that was invalid before is not this command's concern. */
static int require_still_valid(const Loaded *loaded, const uint32_t *words, size_t size) {
  spvk_report *report = NULL;
  spvk_error error = {0};
  spvk_status status = spvk_validate(words, size, NULL, &report);
  if (status == SPVK_INVALID) {
    const spvk_status before = spvk_validate_module(loaded->module, NULL, NULL);
    if (before != SPVK_OK) status = before == SPVK_INVALID ? SPVK_OK : before;
    (void)snprintf(error.message, sizeof error.message, "as specialized, the module is invalid: %s",
                   spvk_report_finding(report, 0)->message);
  }
  spvk_report_destroy(report);
  return exit_code_for(loaded->path, status, &error);
}

static int write_binary(const Loaded *loaded, const spvk_binary *binary, const char *output) {
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  const int code = require_still_valid(loaded, words, 4 * count);
  return code == EXIT_VALID ? write_output(output, words, 4 * count) : code;
}

static int specialize_file(const char *path, const spvk_specialization *specialization,
                           const char *output) {
  Loaded loaded;
  int code = load_module(&loaded, path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    spvk_binary *binary;
    spvk_error error = {0};
    const spvk_status status = spvk_specialize(loaded.module, specialization, &binary, &error);
    code =
        binary ? write_binary(&loaded, binary, output) : exit_code_for(loaded.path, status, &error);
    spvk_binary_destroy(binary);
  }
  unload_module(&loaded);
  return code;
}

int run_specialize(Arguments *arguments) {
  spvk_specialization *specialization = NULL;
  const char *path = NULL, *output = is_terminal(stdout) ? NULL : "-";
  bool wants_help = false;
  while (!wants_help && more_arguments(arguments))
    if (!(wants_help = take_help(arguments)) && !take_value(arguments, "-o", &output) &&
        !take_spec(arguments, &specialization))
      take_only_path(arguments, &path);
  if (!wants_help && !output && !arguments->failed)
    usage_error(arguments, "say where to write the module, with -o");
  const int code = wants_help                      ? show_help(help)
                   : require_path(arguments, path) ? specialize_file(path, specialization, output)
                                                   : EXIT_TROUBLE;
  spvk_specialization_destroy(specialization);
  return code;
}
