#include "commands/val_run.h"

#include <stdlib.h>
#include <string.h>

#include "support/input.h"
#include "support/messages.h"
#include "support/output.h"
#include "support/workers.h"

enum { PROGRESS_STEP = 512 };

typedef struct {
  spvk_report *report;
  char *failure; /* why it could not be checked */
  char *remarks;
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

spvk_status validate_task(FileTask *task) {
  const Input *input = task->input;
  return input->assembly
             ? spvk_validate_assembly(input->assembly, task->path, task->options, &task->report)
             : spvk_validate(input->data, input->size, task->options, &task->report);
}

static spvk_status work_on(const ValRun *run, FileTask *task) {
  return run->each.work ? run->each.work(run->each.user, task) : validate_task(task);
}

static spvk_status work_in_chosen_env(const ValRun *run, FileTask *task, spvk_env *env) {
  spvk_val_options *options = spvk_val_options_copy(run->options);
  spvk_status status = options ? spvk_choose_env(task->input->data, task->input->size, options, env)
                               : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) status = spvk_val_options_set_env(options, *env);
  task->options = options;
  if (status == SPVK_OK) status = work_on(run, task);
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
  FileTask file = {
      .index = task, .path = shown_path(path), .input = &input, .options = run->options};
  if (status == SPVK_OK)
    status = run->choose_env ? work_in_chosen_env(run, &file, &outcome->env) : work_on(run, &file);
  else if (input.assembly)
    status = validate_task(&file);
  outcome->report = file.report;
  outcome->remarks = file.remarks;
  if (status != SPVK_OK)
    outcome->code = is_usage_error(outcome->report) ? EXIT_TROUBLE : EXIT_INVALID;
  if (*file.trouble)
    fail(outcome, EXIT_TROUBLE, file.trouble);
  else if (status != SPVK_OK && status != SPVK_INVALID)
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
  free(outcome->remarks);
}

static void clear_progress(Progress *progress) {
  if (progress->progress_is_shown) fputs("\r\x1b[K", stderr);
  progress->progress_is_shown = false;
}

/* Writes the library's JSON object with more keys at its start. */
static bool write_after_keys(void *user, const char *text, size_t length) {
  const char **keys = user;
  if (!*keys || !length) return write_to_stream(stdout, text, length);
  const bool written = printf("{%s", *keys) > 0;
  *keys = NULL;
  return written && write_to_stream(stdout, text + 1, length - 1);
}

bool print_file_report(const spvk_file_report *file, const char *remarks, spvk_format format) {
  if (format == SPVK_FORMAT_JSON)
    return spvk_write_reports(file, 1, format, NULL, write_after_keys, (void *)&remarks) == SPVK_OK;
  const bool printed = print_reports(file, 1, format);
  if (remarks) {
    print_escaped(stderr, file->file);
    fprintf(stderr, ": %s", remarks);
  }
  return printed;
}

static const char *done_word(const ValRun *run, const char *otherwise) {
  return run->each.done ? run->each.done : otherwise;
}

static void finish_file(void *context, size_t task) {
  Progress *progress = context;
  const spvk_format format = progress->run->format;
  spvk_file_report file = file_report(progress, task);
  const char *remarks = progress->outcomes[task].remarks;
  if (progress->run->cells) progress->run->cells[task] = cell_for(&file);
  if (progress->run->cells && format == SPVK_FORMAT_JSON)
    file.chosen_env = progress->run->device_name;
  progress->counts[progress->outcomes[task].code]++;
  if (format == SPVK_FORMAT_JSON || file.report || file.failure || file.chosen_env || remarks) {
    clear_progress(progress);
    if (progress->sarif)
      spvk_report_log_add(progress->sarif, &file); /* closing it tells of a failure */
    else
      progress->print_failed |= !print_file_report(&file, remarks, format);
  }
  forget(&progress->outcomes[task]);
  if (progress->shows_progress && (task + 1) % PROGRESS_STEP == 0) {
    fprintf(stderr, "\r%s %lu of %lu files", done_word(progress->run, "checked"),
            (unsigned long)task + 1, (unsigned long)progress->run->inputs.count);
    progress->progress_is_shown = true;
  }
}

static void print_counts(const Progress *progress) {
  const size_t total = progress->run->inputs.count;
  fprintf(stderr, "%lu file%s: %lu %s, %lu invalid", (unsigned long)total, total == 1 ? "" : "s",
          (unsigned long)progress->counts[EXIT_VALID], done_word(progress->run, "valid"),
          (unsigned long)progress->counts[EXIT_INVALID]);
  if (progress->counts[EXIT_TROUBLE])
    fprintf(stderr, ", %lu not %s", (unsigned long)progress->counts[EXIT_TROUBLE],
            done_word(progress->run, "checked"));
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
    fputs("spvkit: error: out of memory\n", stderr);
    return EXIT_TROUBLE;
  }
  run_tasks(&(const Tasks){validate_file, finish_file, &progress, count}, run->jobs);
  clear_progress(&progress);
  if (progress.sarif) progress.print_failed = spvk_report_log_close(progress.sarif) != SPVK_OK;
  if ((count > 1 || run->has_folder) && !run->cells) print_counts(&progress);
  for (size_t i = 0; i < MOST_WORKERS; i++) free(progress.buffers[i].data);
  free(progress.outcomes);
  if (progress.print_failed || progress.counts[EXIT_TROUBLE]) return EXIT_TROUBLE;
  return progress.counts[EXIT_INVALID] ? EXIT_INVALID : EXIT_VALID;
}
