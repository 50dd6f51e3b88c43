/* spvkit lint: warnings about valid modules. */
#include "spvkit/lint.h"

#include <stdlib.h>

#include "commands/commands.h"
#include "spvkit/validate.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit lint [OPTION]... FILE|FOLDER|-...\n\n"
    "Warns about valid modules that go wrong on real GPUs: derivatives, barriers and descriptor\n"
    "indexes where invocations diverge, variables that are read before they are written, and\n"
    "constant indexes out of bounds. It does not validate: 'spvkit val' does.\n\n"
    "  --disable RULE             switch a rule off\n"
    "  --fail                     exit with 1 if there is a warning\n"
    "  --format text|json|sarif   text goes to standard error, the others to standard output\n\n"
    "Examples:\n"
    "  spvkit lint lighting.frag.spv\n"
    "  spvkit lint --fail --disable lint-derivative-after-discard shaders/\n"
    "  spvkit lint --format sarif shaders/ > warnings.sarif\n";

typedef struct {
  PathList inputs;
  spvk_lint_options *options;
  spvk_format format;
  bool fails_on_warning;
  spvk_report_log *log;
  Bytes bytes;
} Job;

static int lint_input(const Job *job, const char *path, const Input *input) {
  spvk_module *module;
  spvk_report *report = NULL;
  spvk_error error = {0};
  spvk_status status = spvk_module_create(input->data, input->size, NULL, &module, &error);
  if (module) status = spvk_lint(module, input->assembly, path, job->options, &report, &error);
  const char *failure = status == SPVK_OK        ? NULL
                        : status == SPVK_INVALID ? error.message
                                                 : spvk_status_text(status);
  spvk_report_log_add(
      job->log, &(const spvk_file_report){.file = path, .report = report, .failure = failure});
  const bool fails = status == SPVK_INVALID || (report && job->fails_on_warning);
  spvk_report_destroy(report);
  spvk_module_destroy(module);
  return fails ? EXIT_INVALID : failure ? EXIT_TROUBLE : EXIT_VALID;
}

static int lint_file(Job *job, const char *path) {
  Input input = {0};
  const int read_error = read_file(path, &job->bytes);
  const spvk_status status =
      read_error ? SPVK_OK : open_input(&input, &job->bytes, SPVK_ENV_SPV_1_6);
  int code = status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
  if (read_error || status != SPVK_OK) {
    /* The validator turns errors of assembly into findings, with their lines. */
    spvk_report *errors = NULL;
    if (input.assembly) spvk_validate_assembly(input.assembly, shown_path(path), NULL, &errors);
    const char *failure = errors ? NULL : read_error ? file_error_text(read_error) : input.failure;
    spvk_report_log_add(job->log,
                        &(const spvk_file_report){shown_path(path), errors, .failure = failure});
    spvk_report_destroy(errors);
  } else {
    code = lint_input(job, shown_path(path), &input);
  }
  close_input(&input);
  return code;
}

static int lint_files(Job *job) {
  FILE *stream = job->format == SPVK_FORMAT_TEXT ? stderr : stdout;
  if (job->format == SPVK_FORMAT_TEXT && wants_colour(stream)) job->format = SPVK_FORMAT_COLOR_TEXT;
  if (spvk_report_log_open(job->format, NULL, write_to_stream, stream, &job->log) != SPVK_OK)
    return report_trouble("spvkit lint", spvk_status_text(SPVK_OUT_OF_MEMORY));
  int worst = EXIT_VALID;
  for (size_t i = 0; i < job->inputs.count; i++) {
    const int code = lint_file(job, job->inputs.paths[i]);
    if (code > worst) worst = code;
  }
  return spvk_report_log_close(job->log) == SPVK_OK ? worst : EXIT_TROUBLE;
}

static bool take_disabled_rule(Arguments *arguments, spvk_lint_options *options) {
  const char *name;
  if (!take_value(arguments, "--disable", &name)) return false;
  if (!arguments->failed &&
      spvk_lint_options_set_rule(options, spvk_rule_by_name(name), false) != SPVK_OK)
    usage_error(arguments, "'%s' is none of the lint- rules in 'spvkit explain --list'", name);
  return true;
}

static int parse_and_run(Arguments *arguments, Job *job) {
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--fail"))
      job->fails_on_warning = true;
    else if (!take_disabled_rule(arguments, job->options) &&
             !take_format(arguments, SPVK_FORMAT_SARIF, &job->format) &&
             (path = take_path(arguments)) && !add_inputs(&job->inputs, path))
      usage_error(arguments, "out of memory");
  }
  return require_path(arguments, path) ? lint_files(job) : EXIT_TROUBLE;
}

int run_lint(Arguments *arguments) {
  Job job = {.options = spvk_lint_options_create(NULL)};
  const int code = job.options ? parse_and_run(arguments, &job) : EXIT_TROUBLE;
  spvk_lint_options_destroy(job.options);
  free_paths(&job.inputs);
  free(job.bytes.data);
  return code;
}
