#include "support/reduction.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/messages.h"
#include "support/output.h"
#include "support/system.h"
#include "support/workers.h"

/* Verdicts are heard in order, so that the result does not depend on timing. This many trials for
 * each core may be out, so that the others go on past a slow one. */
enum { TRIALS_PER_JOB = 8, MOST_TRIALS = TRIALS_PER_JOB * MOST_WORKERS };
enum { LEAST_CHOSEN_SECONDS = 10, CHOSEN_TIMES_FIRST = 10, TIMED_OUT = -1 };

typedef struct {
  spvk_candidate *candidate; /* NULL for the input itself */
  char *path;
  Process *process; /* NULL once it has ended */
  double start;
  int code;
} Trial;

typedef struct {
  const ReduceJob *job;
  const Loaded *loaded;
  spvk_reducer *reducer;
  char *folder;
  Trial *trials;     /* a ring of MOST_TRIALS */
  size_t first, end; /* the numbers of those that are out */
  size_t running, jobs, timed_out;
  double most_seconds;
  bool is_spent;    /* the reducer has no more, unless one that is out is accepted */
  bool has_success; /* one that is out is interesting, so later ones would be stale */
  int trouble;      /* an exit code */
} Reduction;

static Trial *trial_at(const Reduction *run, size_t number) {
  return &run->trials[number % MOST_TRIALS];
}

static size_t bytes_of(const spvk_binary *binary, const uint32_t **words) {
  size_t count;
  *words = spvk_binary_words(binary, &count);
  return count * sizeof **words;
}

static int write_binary(const char *path, const spvk_binary *binary) {
  const uint32_t *words;
  const size_t size = bytes_of(binary, &words);
  return write_output(path, words, size);
}

static char *path_for(const Reduction *run, size_t number) {
  const char *start = run->folder ? run->folder : run->job->prefix ? run->job->prefix : "";
  const size_t size = strlen(start) + sizeof "/18446744073709551615.spv";
  char *path = malloc(size);
  if (path)
    (void)snprintf(path, size, "%s%s%04lu.spv", start, run->folder ? "/" : "",
                   (unsigned long)number);
  return path;
}

static void start_trial(Reduction *run, spvk_candidate *candidate) {
  Trial *trial = trial_at(run, run->end);
  *trial = (Trial){candidate, path_for(run, run->end++), .start = seconds_now(), .code = TIMED_OUT};
  const spvk_binary *binary =
      candidate ? spvk_candidate_binary(candidate) : spvk_reducer_best(run->reducer);
  if (trial->path && (run->trouble = write_binary(trial->path, binary))) return;
  const int error =
      trial->path ? start_process(&run->job->test, trial->path, &trial->process) : ENOMEM;
  if (error) run->trouble = report_trouble(run->job->test.words[0], strerror(error));
  run->running += !error;
}

static void stop_trial(Reduction *run, Trial *trial) {
  if (!trial->process) return;
  close_process(trial->process);
  trial->process = NULL;
  run->running--;
}

/* Ends the oldest, and gives whether it became the best. */
static bool close_trial(Reduction *run) {
  Trial *trial = trial_at(run, run->first++);
  const bool is_interesting = !trial->process && trial->code == 0;
  stop_trial(run, trial);
  if (trial->path) (void)remove(trial->path);
  free(trial->path);
  return trial->candidate && spvk_reducer_judge(run->reducer, trial->candidate, is_interesting);
}

/* Notes each test that has ended or run out of time. If none has, it waits a little. */
static void poll_trials(Reduction *run) {
  const size_t running = run->running;
  const double now = seconds_now();
  double youngest = 0;
  for (size_t number = run->first; number < run->end; number++) {
    Trial *trial = trial_at(run, number);
    if (!trial->process) continue;
    youngest = now - trial->start;
    if (!has_ended(trial->process, &trial->code)) {
      if (run->most_seconds <= 0 || youngest < run->most_seconds) continue;
      trial->code = TIMED_OUT;
      run->timed_out++;
    }
    run->has_success |= trial->code == 0;
    stop_trial(run, trial);
  }
  /* The delay is a small part of the time that the test has taken already. */
  if (running == run->running) sleep_for(youngest < 1 ? 0.0002 + youngest / 50 : 0.02);
}

static void show_progress(const Reduction *run, const char *doing, bool is_last) {
  const uint32_t *words;
  const bool rewrites = is_terminal(stderr) && !run->job->test.shows_output;
  if (run->job->is_quiet) return;
  fprintf(stderr, "%s%lu of %lu bytes left after %lu tests: %-*s%s", rewrites ? "\r" : "",
          (unsigned long)bytes_of(spvk_reducer_best(run->reducer), &words),
          (unsigned long)run->loaded->input.size, (unsigned long)run->end, rewrites ? 36 : 0, doing,
          rewrites && !is_last ? "" : "\n");
}

static bool is_at_limit(const Reduction *run) {
  return run->job->most_tests && run->end > run->job->most_tests;
}

static void start_trials(Reduction *run) {
  while (!run->trouble && !run->is_spent && !run->has_success && !is_at_limit(run) &&
         run->running < run->jobs && run->end - run->first < TRIALS_PER_JOB * run->jobs) {
    spvk_candidate *candidate;
    const spvk_status status = spvk_reducer_propose(run->reducer, &candidate);
    run->is_spent = status == SPVK_END;
    if (candidate)
      start_trial(run, candidate);
    else if (!run->is_spent)
      run->trouble = report_trouble(run->loaded->path, spvk_status_text(status));
  }
}

static void hear_verdicts(Reduction *run) {
  while (run->first < run->end && !trial_at(run, run->first)->process && !run->trouble) {
    const char *doing = spvk_candidate_description(trial_at(run, run->first)->candidate);
    const bool is_accepted = close_trial(run);
    if (is_accepted) {
      while (run->first < run->end) close_trial(run);
      run->is_spent = run->has_success = false;
      if (strcmp(run->job->output, "-") != 0)
        run->trouble = write_binary(run->job->output, spvk_reducer_best(run->reducer));
    }
    if (is_accepted || (is_terminal(stderr) && !run->job->test.shows_output))
      show_progress(run, doing, false);
  }
}

/* Gives an exit code. */
static int test_input(Reduction *run) {
  start_trial(run, NULL);
  const Trial *trial = trial_at(run, 0);
  while (trial->process && !is_interrupted()) poll_trials(run);
  const int code = trial->code;
  const double limit = CHOSEN_TIMES_FIRST * (seconds_now() - trial->start);
  close_trial(run);
  run->has_success = false;
  if (run->most_seconds < 0)
    run->most_seconds = limit > LEAST_CHOSEN_SECONDS ? limit : LEAST_CHOSEN_SECONDS;
  if (run->trouble || is_interrupted()) return EXIT_TROUBLE;
  if (code == 0) return EXIT_VALID;
  if (run->timed_out)
    print_message("%s: error: the test runs out of time on the module as it is", run->loaded->path);
  else
    print_message("%s: error: the test must exit with 0 on the module as it is, but gives %d%s",
                  run->loaded->path, code,
                  run->job->test.shows_output ? "" : "; --verbose shows what it prints");
  return EXIT_INVALID;
}

static int run_tests(Reduction *run) {
  const int code = test_input(run);
  if (code != EXIT_VALID) return code;
  while (!run->trouble && !is_interrupted()) {
    start_trials(run);
    if (run->first == run->end) break;
    poll_trials(run);
    hear_verdicts(run);
  }
  while (run->first < run->end) close_trial(run);
  if (run->trouble) return run->trouble;
  show_progress(run,
                is_interrupted()   ? "interrupted"
                : is_at_limit(run) ? "at the limit"
                                   : "done",
                true);
  if (run->timed_out && !run->job->is_quiet)
    print_message("%lu tests ran out of time, and counted as not interesting",
                  (unsigned long)run->timed_out);
  return write_binary(run->job->output, spvk_reducer_best(run->reducer));
}

static int open_reducer(Reduction *run) {
  const ReduceJob *job = run->job;
  const Loaded *loaded = run->loaded;
  spvk_reduce_options *options = spvk_reduce_options_create(NULL);
  spvk_report *report = NULL;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  if (options && run->trials) {
    spvk_reduce_options_set_validation(options, job->validation, job->validation);
    spvk_reduce_options_set_function(options, job->function);
    status = spvk_reducer_create(loaded->input.data, loaded->input.size, options, &run->reducer,
                                 &report);
  }
  print_reports(&(const spvk_file_report){.file = loaded->path, .report = report}, 1,
                SPVK_FORMAT_TEXT);
  spvk_report_destroy(report);
  spvk_reduce_options_destroy(options);
  if (status == SPVK_OK || status == SPVK_INVALID)
    return status == SPVK_OK ? EXIT_VALID : EXIT_INVALID;
  return report_trouble(loaded->path, status == SPVK_BAD_ARGUMENT
                                          ? "no function has the id to cut in"
                                          : spvk_status_text(status));
}

int reduce_file(const ReduceJob *job, const Loaded *loaded) {
  const size_t jobs = job->jobs ? job->jobs : core_count();
  Reduction run = {.job = job,
                   .loaded = loaded,
                   .trials = calloc(MOST_TRIALS, sizeof *run.trials),
                   .jobs = jobs < MOST_WORKERS ? jobs : MOST_WORKERS,
                   .most_seconds = job->most_seconds};
  int code = open_reducer(&run);
  catch_interruptions();
  if (code == EXIT_VALID && !job->prefix && !(run.folder = make_scratch_folder()))
    code = report_trouble("a folder for candidates", strerror(errno));
  if (code == EXIT_VALID) code = run_tests(&run);
  if (run.folder) remove_scratch_folder(run.folder);
  free(run.folder);
  free(run.trials);
  spvk_reducer_destroy(run.reducer);
  if (is_interrupted()) obey_interruption();
  return code;
}
