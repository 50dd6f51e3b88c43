#include "commands/commands.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit specialize [--spec ID=VALUE]... FILE|- -o FILE|-\n\n"
    "Writes a module with its specialization constants made plain constants. Those that no\n"
    "--spec sets keep their defaults.\n\n"
    "  --spec ID=VALUE    set a specialization constant, by its id or its name\n"
    "  -o FILE            where to write; without it, standard output unless that is a terminal\n\n"
    "Examples:\n"
    "  spvkit specialize --spec 0=64 --spec USE_FOG=true blur.spv -o blur-64.spv\n";

static int write_binary(const spvk_binary *binary, const char *output) {
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  return write_output(output, words, 4 * count);
}

static int specialize_file(const char *path, const spvk_specialization *specialization,
                           const char *output) {
  Loaded loaded;
  int code = load_module(&loaded, path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    spvk_binary *binary;
    spvk_error error = {0};
    const spvk_status status = spvk_specialize(loaded.module, specialization, &binary, &error);
    code = binary ? write_binary(binary, output) : exit_code_for(loaded.path, status, &error);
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
