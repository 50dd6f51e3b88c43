#include "spvkit/reflect.h"
#include "commands/commands.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit reflect [OPTION]... FILE|-\n\n"
    "Lists a module's bindings and specialization constants, and for each entry point what it\n"
    "uses, takes in and gives out.\n\n"
    "  --format text|json    a table (the default), or one line of JSON\n"
    "  --spec ID=VALUE       set a specialization constant, by its id or its name\n\n"
    "Examples:\n"
    "  spvkit reflect lighting.frag.spv\n"
    "  spvkit reflect --format json --spec LIGHTS=8 lighting.frag.spv\n";

static int reflect_file(const char *path, const spvk_specialization *specialization,
                        spvk_format format) {
  Loaded loaded;
  int code = load_module(&loaded, path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    const spvk_reflection *reflection;
    spvk_error error = {0};
    spvk_status status = spvk_reflect(loaded.module, specialization, &reflection, &error);
    if (status == SPVK_OK)
      status = spvk_write_reflection(reflection, format, write_to_stream, stdout);
    spvk_reflection_destroy(reflection);
    code = exit_code_for(loaded.path, status, &error);
  }
  unload_module(&loaded);
  return code;
}

int run_reflect(Arguments *arguments) {
  spvk_specialization *specialization = NULL;
  spvk_format format = SPVK_FORMAT_TEXT;
  const char *path = NULL;
  bool wants_help = false;
  while (!wants_help && more_arguments(arguments))
    if (!(wants_help = take_help(arguments)) &&
        !take_format(arguments, SPVK_FORMAT_JSON, &format) &&
        !take_spec(arguments, &specialization))
      take_only_path(arguments, &path);
  const int code = wants_help                      ? show_help(help)
                   : require_path(arguments, path) ? reflect_file(path, specialization, format)
                                                   : EXIT_TROUBLE;
  spvk_specialization_destroy(specialization);
  return code;
}
