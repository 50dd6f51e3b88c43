#include <stdlib.h>

#include "commands/commands.h"
#include "support/files.h"
#include "support/val_flags.h"

static int validate_file(const char *path, const spvk_val_options *options, Bytes *bytes) {
  const int error = read_file(path, bytes);
  if (error) {
    fprintf(stderr, "%s: error: %s\n", path, file_error_text(error));
    return EXIT_TROUBLE;
  }
  spvk_report *report;
  const spvk_status status = spvk_validate(bytes->data, bytes->size, options, &report);
  for (size_t i = 0; i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    fprintf(stderr, "%s: error[%s]: %s\n  instruction %u\n", path, spvk_rule_name(finding->rule),
            finding->message, (unsigned)finding->instruction);
  }
  spvk_report_destroy(report);
  return status == SPVK_OK ? EXIT_VALID : status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
}

int run_val(Arguments *arguments) {
  spvk_val_options *options = spvk_val_options_create(NULL);
  if (!options) return EXIT_TROUBLE;
  spvk_env env = SPVK_ENV_SPV_1_6;
  PathList inputs = {0};
  while (more_arguments(arguments)) {
    if (take_env(arguments, &env) || take_val_flag(arguments, options) ||
        take_finding_flag(arguments, options))
      continue;
    const char *path = take_path(arguments);
    if (path && !add_inputs(&inputs, path)) usage_error(arguments, "out of memory");
  }
  spvk_val_options_set_env(options, env);
  int code = arguments->failed ? EXIT_TROUBLE : EXIT_VALID;
  Bytes bytes = {0};
  for (size_t i = 0; i < inputs.count && !arguments->failed; i++) {
    const int outcome = validate_file(inputs.paths[i], options, &bytes);
    if (outcome > code) code = outcome;
  }
  free(bytes.data);
  free_paths(&inputs);
  spvk_val_options_destroy(options);
  return code;
}
