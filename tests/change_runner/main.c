/* Runs fixtures of edits and optimizations. ../changes/README.md gives their form. */
#include <stdio.h>
#include <stdlib.h>

#include "cases.h"
#include "ledger.h"
#include "plan.h"
#include "support/val_flags.h"

/* Each refusal costs a run, so by default a long run gets only this many, evenly spread. */
enum { MOST_REFUSALS = 100, MOST_FIXTURE_BYTES = 1 << 20 };

typedef struct {
  const char *path;
  Lines lines;
  Lines *updates; /* by line: what to write below it, if `items` is set */
  const char *only_case;
  bool shows, updates_golden, refuses_all;
  unsigned case_count, failure_count;
} Run;

/* A case that has been run. */
typedef struct {
  Run *run;
  Case test;
  Change change;
  Lines input, output;
  uint32_t next_line; /* of the output: where "; has:" looks from */
  bool *is_finding_expected;
} Outcome;

static void fail(const Outcome *outcome, uint32_t line, const char *what, const char *detail) {
  fprintf(stderr, "%s:%u: [%s] %s %s\n", outcome->run->path, (unsigned)line + 1, outcome->test.name,
          what, detail);
  outcome->run->failure_count++;
}

static void print_lines(Lines lines) {
  for (uint32_t i = 0; i < lines.count; i++) fprintf(stderr, "    %s\n", lines.items[i]);
}

static void expect_lines(const Outcome *outcome, uint32_t line, Lines actual) {
  const Lines lines = outcome->test.lines;
  Lines expected = {0};
  for (uint32_t i = line + 1; i < lines.count && after(lines.items[i], ";| "); i++)
    add_line(&expected, after(lines.items[i], ";| "));
  const Lines changes = difference(expected, actual);
  if (!changes.count) return;
  if (outcome->run->updates_golden && actual.count) {
    outcome->run->updates[line] = actual;
    return;
  }
  fail(outcome, line, "differs from what is expected:", "");
  print_lines(changes);
}

static Lines code_of(Lines listing) {
  Lines code = {0};
  for (uint32_t i = 0; i < listing.count; i++)
    if (code.count || line_has(listing.items[i], "OpFunction")) add_line(&code, listing.items[i]);
  return code;
}

static uint32_t find_line(Lines lines, uint32_t from, const char *pattern) {
  while (from < lines.count && !line_has(lines.items[from], pattern)) from++;
  return from;
}

static bool has_finding(const Outcome *outcome, spvk_severity severity, const char *mark) {
  const size_t length = strcspn(mark, " ");
  for (size_t i = 0; i < spvk_report_count(outcome->change.report); i++) {
    const spvk_finding *finding = spvk_report_finding(outcome->change.report, i);
    const char *rule = spvk_rule_name(finding->rule);
    if (!outcome->is_finding_expected[i] && finding->severity == severity &&
        strlen(rule) == length && after(mark, rule) &&
        strstr(finding->message, mark + length + (mark[length] == ' ')))
      return outcome->is_finding_expected[i] = true;
  }
  return false;
}

static bool has_tally(const spvk_binary *binary, const char *mark) {
  const char *name, *number = strchr(mark, ' ');
  uint64_t count, found = 0;
  for (size_t i = 0; binary && spvk_binary_tally(binary, i, &name, &count); i++)
    if (after(mark, name) == number) found = count;
  return binary && number && found == strtoull(number, NULL, 10);
}

/* Whether the line is an expectation. */
static bool check_line(Outcome *outcome, uint32_t index) {
  const char *line = outcome->test.lines.items[index], *rest;
  const Lines output = outcome->output;
  bool holds = true;
  if (strcmp(line, "; output:") == 0) {
    expect_lines(outcome, index, output);
  } else if (strcmp(line, "; code:") == 0) {
    expect_lines(outcome, index, code_of(output));
  } else if (strcmp(line, "; diff:") == 0) {
    expect_lines(outcome, index, difference(outcome->input, output));
  } else if (strcmp(line, "; unchanged") == 0) {
    const Lines changes = difference(outcome->input, output);
    if (changes.count) fail(outcome, index, "is changed:", "");
    print_lines(changes);
  } else if ((rest = after(line, "; has: "))) {
    const uint32_t found = find_line(output, outcome->next_line, rest);
    if ((holds = found < output.count)) outcome->next_line = found + 1;
  } else if ((rest = after(line, "; lacks: "))) {
    holds = output.count && find_line(output, 0, rest) == output.count;
  } else if ((rest = after(line, "; error: "))) {
    holds = has_finding(outcome, SPVK_SEVERITY_ERROR, rest);
  } else if ((rest = after(line, "; warning: "))) {
    holds = has_finding(outcome, SPVK_SEVERITY_WARNING, rest);
  } else if ((rest = after(line, "; tally: "))) {
    holds = has_tally(outcome->change.binary, rest);
  } else {
    return false;
  }
  if (!holds) fail(outcome, index, "does not hold", line);
  return true;
}

static void check_expectations(Outcome *outcome) {
  const spvk_report *report = outcome->change.report;
  const uint32_t heading = outcome->test.heading;
  bool expects_something = false;
  outcome->is_finding_expected = ARENA_NEW(&line_memory, bool, spvk_report_count(report) + 1);
  for (uint32_t i = 0; i < outcome->test.lines.count; i++)
    expects_something |= check_line(outcome, i);
  if (!expects_something) fail(outcome, heading, "expects", "nothing");
  for (size_t i = 0; i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    if (!outcome->is_finding_expected[i])
      fail(outcome, heading, joined("unexpected ", spvk_rule_name(finding->rule)),
           finding->message);
  }
}

static bool is_valid(const Outcome *outcome, const char *what, const uint32_t *words, size_t count,
                     const spvk_val_options *options) {
  spvk_report *report;
  const bool valid = spvk_validate(words, 4 * count, options, &report) == SPVK_OK;
  for (size_t i = 0; !valid && i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    fail(outcome, outcome->test.heading, what, finding->message);
    if (finding->instruction_text) fprintf(stderr, "    %s\n", finding->instruction_text);
  }
  spvk_report_destroy(report);
  return valid;
}

/* A case may say that a module is invalid, and then it has to be. */
static bool is_as_declared(const Outcome *outcome, const char *what, const uint32_t *words,
                           size_t count, const spvk_val_options *options) {
  const Lines lines = outcome->test.lines;
  const uint32_t line = find_line(lines, 0, joined("; ", what));
  if (line == lines.count) return is_valid(outcome, joined(what, ":"), words, count, options);
  const bool is_invalid = spvk_validate(words, 4 * count, options, NULL) == SPVK_INVALID;
  if (!is_invalid) fail(outcome, line, "does not hold", lines.items[line]);
  return is_invalid;
}

/* Gives the number of requests for memory. */
static size_t run_refusing(const Outcome *outcome, size_t request, spvk_status usual) {
  Ledger ledger = {.refuse = request};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  Change change = {outcome->change.words, outcome->change.count, .allocator = &allocator};
  const spvk_status status = run_plan(outcome->test.plan, &change);
  spvk_binary_destroy(change.binary);
  spvk_report_destroy(change.report);
  char number[32];
  (void)snprintf(number, sizeof number, "%lu", (unsigned long)request);
  if (status != (has_refused(&ledger) ? SPVK_OUT_OF_MEMORY : usual) || ledger.bytes_held)
    fail(outcome, outcome->test.heading, "leaks or has the wrong status without allocation",
         number);
  return ledger.requests;
}

static void run_out_of_memory(const Outcome *outcome, spvk_status usual) {
  const size_t count = run_refusing(outcome, 0, usual);
  const size_t step = outcome->run->refuses_all ? 1 : count / MOST_REFUSALS + 1;
  for (size_t request = 1 + outcome->test.heading % step; request <= count; request += step)
    run_refusing(outcome, request, usual);
}

static void run_assembled(Outcome *outcome, const spvk_assembly *assembly,
                          const spvk_val_options *output_options) {
  Change *change = &outcome->change;
  const Lines lines = outcome->test.lines;
  const unsigned earlier_failures = outcome->run->failure_count;
  change->words = spvk_assembly_words(assembly, &change->count);
  if (!is_as_declared(outcome, "invalid input", change->words, change->count, change->validation))
    return;
  if (find_line(lines, 0, "; invalid input") < lines.count) change->validation = NULL;
  if (find_line(lines, 0, "; ids: numbers") < lines.count) assembly = NULL;
  outcome->input = listing_of(change->words, change->count, assembly);
  const spvk_status status = run_plan(outcome->test.plan, change);
  if (status > SPVK_INVALID)
    fail(outcome, outcome->test.heading, "cannot be run:", spvk_status_text(status));
  if (change->binary) {
    size_t count;
    const uint32_t *words = spvk_binary_words(change->binary, &count);
    is_as_declared(outcome, "invalid output", words, count, output_options);
    outcome->output = listing_of(words, count, assembly);
  }
  if (status <= SPVK_INVALID) check_expectations(outcome);
  if (outcome->run->shows) print_lines(outcome->output);
  if (outcome->run->failure_count == earlier_failures) run_out_of_memory(outcome, status);
  spvk_binary_destroy(change->binary);
  spvk_report_destroy(change->report);
}

static void apply_flags(const Outcome *outcome, Lines flags, spvk_val_options *options,
                        spvk_env *env) {
  char **words = ARENA_NEW(&line_memory, char *, flags.count + 1);
  if (!words || !options) abort();
  for (uint32_t i = 0; i < flags.count; i++)
    words[i] = arena_copy_text(&line_memory, flags.items[i], strlen(flags.items[i]));
  Arguments arguments = {.program = outcome->run->path, .next = words};
  while (more_arguments(&arguments))
    if (!take_env(&arguments, env) && !take_val_flag(&arguments, options) &&
        !take_finding_flag(&arguments, options))
      usage_error(&arguments, "unknown flag %s", *arguments.next);
  if (arguments.failed) fail(outcome, outcome->test.heading, "has bad", "flags");
  spvk_val_options_set_env(options, *env);
}

static void run_case(Run *run, uint32_t heading) {
  Outcome outcome = {.run = run, .test = case_at(run->lines, heading)};
  if (run->only_case && strcmp(run->only_case, outcome.test.name) != 0) return;
  spvk_env env = SPVK_ENV_SPV_1_6;
  spvk_val_options *output_options = spvk_val_options_create(NULL);
  apply_flags(&outcome, outcome.test.flags, output_options, &env);
  spvk_val_options *input_options = spvk_val_options_copy(output_options);
  apply_flags(&outcome, outcome.test.input_flags, input_options, &env);
  outcome.change.validation = input_options;
  const char *text = text_of_case(&outcome.test);
  spvk_assembly *assembly;
  if (spvk_assemble(text, strlen(text), env, SPVK_AS_PRESERVE_NUMERIC_IDS, NULL, &assembly) ==
      SPVK_OK)
    run_assembled(&outcome, assembly, output_options);
  if (!assembly) abort();
  const spvk_text_error *error;
  for (size_t i = 0; (error = spvk_assembly_error(assembly, i)); i++)
    fail(&outcome, error->line - 1, "does not assemble:", error->message);
  spvk_assembly_destroy(assembly);
  spvk_val_options_destroy(input_options);
  spvk_val_options_destroy(output_options);
  run->case_count++;
}

static void write_updates(const Run *run) {
  FILE *file = fopen(run->path, "wb");
  if (!file) abort();
  for (uint32_t i = 0; i < run->lines.count; i++) {
    const Lines update = run->updates[i];
    fprintf(file, "%s\n", run->lines.items[i]);
    for (uint32_t j = 0; j < update.count; j++) fprintf(file, ";| %s\n", update.items[j]);
    while (update.items && i + 1 < run->lines.count && after(run->lines.items[i + 1], ";| ")) i++;
  }
  fclose(file);
}

static void run_fixture(Run *run, const char *path) {
  static char bytes[MOST_FIXTURE_BYTES];
  FILE *file = fopen(path, "rb");
  const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
  if (file) fclose(file);
  const unsigned earlier_cases = run->case_count;
  run->path = path;
  run->lines = (Lines){0};
  add_lines_of(&run->lines, bytes, size);
  run->updates = ARENA_NEW(&line_memory, Lines, run->lines.count + 1);
  for (uint32_t i = 0; i < run->lines.count; i++)
    if (is_case_heading(run->lines.items[i])) run_case(run, i);
  if (run->case_count == earlier_cases || size == sizeof bytes) {
    fprintf(stderr, "%s: unreadable, too long, or has no case to run\n", path);
    run->failure_count++;
  } else if (run->updates_golden) {
    write_updates(run);
  }
}

int main(int argc, char **argv) {
  Run run = {.updates_golden = getenv("UPDATE_GOLDEN")};
  Arguments arguments = {.program = "run_changes", .next = argv + (argc > 0)};
  forget_lines();
  while (more_arguments(&arguments)) {
    if (take_flag(&arguments, "--show"))
      run.shows = true;
    else if (take_flag(&arguments, "--every-refusal"))
      run.refuses_all = true;
    else if (!take_value(&arguments, "--case", &run.only_case))
      run_fixture(&run, *arguments.next++);
    forget_lines();
  }
  printf("%u cases, %u failures\n", run.case_count, run.failure_count);
  return run.failure_count || !run.case_count;
}
