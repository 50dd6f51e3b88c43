#include "commands/val_run.h"

#include <stdlib.h>
#include <string.h>

#include "support/input.h"
#include "support/output.h"
#include "support/workers.h"

enum { PROGRESS_STEP = 512 };

typedef struct {
  spvk_report *report;
  char *failure; /* why it could not be checked */
  int code;
  spvk_env env;
} Outcome;

typedef struct {
  const ValRun *run;
  Outcome *outcomes;
  spvk_report_log *sarif; /* for that format */
  Bytes buffers[MOST_WORKERS];
  size_t counts[EXIT_TROUBLE + 1]; /* of files, by exit code */
  bool shows_progress, progress_is_shown, print_failed;
} Progress;

static void fail(Outcome *outcome, int code, const char *failure) {
  const size_t size = strlen(failure) + 1;
  outcome->failure = malloc(size);
  if (outcome->failure) memcpy(outcome->failure, failure, size);
  outcome->code = outcome->failure ? code : EXIT_TROUBLE;
}

static spvk_status validate_input(const Input *input, const char *path,
                                  const spvk_val_options *options, spvk_report **report) {
  return input->assembly ? spvk_validate_assembly(input->assembly, path, options, report)
                         : spvk_validate(input->data, input->size, options, report);
}

static spvk_status validate_in_chosen_env(const Input *input, const char *path,
                                          const spvk_val_options *shared, Outcome *outcome) {
  spvk_val_options *options = spvk_val_options_copy(shared);
  spvk_status status = options ? spvk_choose_env(input->data, input->size, options, &outcome->env)
                               : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) status = spvk_val_options_set_env(options, outcome->env);
  if (status == SPVK_OK) status = validate_input(input, path, options, &outcome->report);
  spvk_val_options_destroy(options);
  return status;
}

/* A --spec that does not suit the module is a mistake in the command, not in the module. */
static bool is_usage_error(const spvk_report *report) {
  return report && strcmp(spvk_rule_name(spvk_report_finding(report, 0)->rule),
                          "specialization-setting") == 0;
}

static void validate_file(void *context, size_t task, size_t worker) {
  Progress *progress = context;
  const ValRun *run = progress->run;
  const char *path = run->inputs.paths[task];
  Outcome *outcome = &progress->outcomes[task];
  const int error = read_file(path, &progress->buffers[worker]);
  if (error) {
    fail(outcome, EXIT_TROUBLE, file_error_text(error));
    return;
  }
  Input input;
  spvk_status status = open_input(&input, &progress->buffers[worker], run->env);
  if (status == SPVK_OK && run->choose_env)
    status = validate_in_chosen_env(&input, shown_path(path), run->options, outcome);
  else if (status == SPVK_OK || input.assembly)
    status = validate_input(&input, shown_path(path), run->options, &outcome->report);
  if (status != SPVK_OK)
    outcome->code = is_usage_error(outcome->report) ? EXIT_TROUBLE : EXIT_INVALID;
  if (status != SPVK_OK && status != SPVK_INVALID)
    fail(outcome, EXIT_TROUBLE, spvk_status_text(status));
  else if (status != SPVK_OK && !outcome->report)
    fail(outcome, EXIT_INVALID, input.failure);
  close_input(&input);
}

static spvk_file_report file_report(const Progress *progress, size_t task) {
  const Outcome *outcome = &progress->outcomes[task];
  const bool was_chosen = progress->run->choose_env && outcome->env != SPVK_ENV_SPV_1_0;
  const bool lost_reason = outcome->code != EXIT_VALID && !outcome->report && !outcome->failure;
  return (spvk_file_report){.file = shown_path(progress->run->inputs.paths[task]),
                            .report = outcome->report,
                            .failure = lost_reason ? "out of memory" : outcome->failure,
                            .chosen_env = was_chosen ? spvk_env_name(outcome->env) : NULL};
}

static void forget(Outcome *outcome) {
  spvk_report_destroy(outcome->report);
  free(outcome->failure);
}

static void clear_progress(Progress *progress) {
  if (progress->progress_is_shown) fputs("\r\x1b[K", stderr);
  progress->progress_is_shown = false;
}

static void finish_file(void *context, size_t task) {
  Progress *progress = context;
  const spvk_format format = progress->run->format;
  const spvk_file_report file = file_report(progress, task);
  progress->counts[progress->outcomes[task].code]++;
  if (format == SPVK_FORMAT_JSON || file.report || file.failure || file.chosen_env) {
    clear_progress(progress);
    if (progress->sarif)
      spvk_report_log_add(progress->sarif, &file); /* closing it tells of a failure */
    else
      progress->print_failed |= !print_reports(&file, 1, format);
  }
  forget(&progress->outcomes[task]);
  if (progress->shows_progress && (task + 1) % PROGRESS_STEP == 0) {
    fprintf(stderr, "\rchecked %lu of %lu files", (unsigned long)task + 1,
            (unsigned long)progress->run->inputs.count);
    progress->progress_is_shown = true;
  }
}

static void print_counts(const Progress *progress) {
  const size_t total = progress->run->inputs.count;
  fprintf(stderr, "%lu file%s: %lu valid, %lu invalid", (unsigned long)total, total == 1 ? "" : "s",
          (unsigned long)progress->counts[EXIT_VALID],
          (unsigned long)progress->counts[EXIT_INVALID]);
  if (progress->counts[EXIT_TROUBLE])
    fprintf(stderr, ", %lu not checked", (unsigned long)progress->counts[EXIT_TROUBLE]);
  fputc('\n', stderr);
}

int validate_files(const ValRun *run) {
  const size_t count = run->inputs.count;
  Progress progress = {.run = run,
                       .outcomes = calloc(count + 1, sizeof(Outcome)),
                       .shows_progress = count > PROGRESS_STEP && is_terminal(stderr)};
  if (!progress.outcomes || (run->format == SPVK_FORMAT_SARIF &&
                             spvk_report_log_open(run->format, NULL, write_to_stream, stdout,
                                                  &progress.sarif) != SPVK_OK)) {
    free(progress.outcomes);
    fputs("spvkit val: error: out of memory\n", stderr);
    return EXIT_TROUBLE;
  }
  run_tasks(&(const Tasks){validate_file, finish_file, &progress, count}, run->jobs);
  clear_progress(&progress);
  if (progress.sarif) progress.print_failed = spvk_report_log_close(progress.sarif) != SPVK_OK;
  if (count > 1 || run->has_folder) print_counts(&progress);
  for (size_t i = 0; i < MOST_WORKERS; i++) free(progress.buffers[i].data);
  free(progress.outcomes);
  if (progress.print_failed || progress.counts[EXIT_TROUBLE]) return EXIT_TROUBLE;
  return progress.counts[EXIT_INVALID] ? EXIT_INVALID : EXIT_VALID;
}
