/* The arguments of the commands that take many modules, and validate them. */
#include <string.h>

#include "commands/val_run.h"
#include "support/output.h"
#include "support/val_flags.h"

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

const char *take_run_argument(Arguments *arguments, ValRun *run) {
  if (take_env_or_auto(arguments, run) || take_val_flag(arguments, run->options) ||
      take_finding_flag(arguments, run->options) || take_spec(arguments, &run->specialization) ||
      take_format(arguments, SPVK_FORMAT_SARIF, &run->format) ||
      take_number(arguments, "--jobs", &run->jobs) || take_number(arguments, "-j", &run->jobs))
    return NULL;
  const char *path = take_path(arguments);
  const size_t before = run->inputs.count;
  if (path && !add_inputs(&run->inputs, path)) usage_error(arguments, "out of memory");
  if (path && (run->inputs.count != before + 1 || strcmp(run->inputs.paths[before], path) != 0))
    run->has_folder = true;
  return path;
}

bool end_run_arguments(Arguments *arguments, ValRun *run) {
  spvk_val_options_set_env(run->options, run->env);
  spvk_val_options_set_specialization(run->options, run->specialization);
  return require_path(arguments, run->inputs.count || run->has_folder ? "" : NULL);
}

bool end_writing_arguments(Arguments *arguments, ValRun *run, Destinations *destinations,
                           const char *output) {
  if (!end_run_arguments(arguments, run) ||
      !place_results(arguments, destinations, output, run->inputs.count > 1 || run->has_folder))
    return false;
  if (run->format != SPVK_FORMAT_TEXT && strcmp(output, "-") == 0)
    usage_error(arguments, "that format takes standard output, so name a file with -o");
  return !arguments->failed;
}

void free_run(ValRun *run) {
  spvk_specialization_destroy(run->specialization);
  spvk_val_options_destroy(run->options);
  free_paths(&run->inputs);
}
