/* spvkit val: its command line. val_run.c does the work. */
#include <string.h>

#include "commands/commands.h"
#include "commands/val_run.h"
#include "support/loaded.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit val [OPTION]... FILE|FOLDER|-...\n\n"
    "Checks modules, binary or assembly, and each .spv file under a folder.\n\n"
    "  --target-env ENV                  the API that they are for, such as vulkan1.3 or "
    "opencl3.0\n"
    "                                    (default spv1.6); auto picks the lowest that fits\n"
    "  --strict                          add the rules that spirv-val does not check\n"
    "  --allow RULE                      make a rule's errors warnings\n"
    "  --max-errors N                    stop a module after N errors (default 100; 0: thousands)\n"
    "  --spec ID=VALUE                   check with a specialization constant set, by id or name\n"
    "  --format text|json|sarif          text goes to standard error, the others to standard "
    "output\n"
    "  --jobs N                          how many files at once (default: one for each core)\n";

static const char examples[] = "\nExamples:\n"
                               "  spvkit val --target-env vulkan1.3 lighting.frag.spv\n"
                               "  spvkit val --target-env auto --strict shader-cache/\n"
                               "  spvkit val --format sarif shaders/ > findings.sarif\n";

static bool take_env_or_auto(Arguments *arguments, ValRun *run) {
  Arguments ahead = *arguments;
  const char *name;
  if (!take_value(&ahead, "--target-env", &name)) return false;
  run->choose_env = strcmp(name, "auto") == 0;
  run->env = SPVK_ENV_SPV_1_6;
  if (!run->choose_env && !ahead.failed) return take_env(arguments, &run->env);
  *arguments = ahead;
  return true;
}

static int parse_and_run(Arguments *arguments, ValRun *run, spvk_specialization **specialization) {
  bool has_path = false;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      show_help(help);
      print_val_flags();
      return show_help(examples);
    }
    if (take_env_or_auto(arguments, run) || take_val_flag(arguments, run->options) ||
        take_finding_flag(arguments, run->options) || take_spec(arguments, specialization) ||
        take_format(arguments, SPVK_FORMAT_SARIF, &run->format) ||
        take_number(arguments, "--jobs", &run->jobs) || take_number(arguments, "-j", &run->jobs))
      continue;
    const char *path = take_path(arguments);
    const size_t before = run->inputs.count;
    if (path && !add_inputs(&run->inputs, path)) usage_error(arguments, "out of memory");
    if (path && (run->inputs.count != before + 1 || strcmp(run->inputs.paths[before], path) != 0))
      run->has_folder = true;
    has_path = true;
  }
  if (!require_path(arguments, has_path ? "" : NULL)) return EXIT_TROUBLE;
  spvk_val_options_set_env(run->options, run->env);
  spvk_val_options_set_specialization(run->options, *specialization);
  return validate_files(run);
}

int run_val(Arguments *arguments) {
  ValRun run = {.options = spvk_val_options_create(NULL), .env = SPVK_ENV_SPV_1_6};
  spvk_specialization *specialization = NULL;
  const int code = run.options ? parse_and_run(arguments, &run, &specialization) : EXIT_TROUBLE;
  spvk_specialization_destroy(specialization);
  spvk_val_options_destroy(run.options);
  free_paths(&run.inputs);
  return code;
}
