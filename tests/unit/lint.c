/* The files in lint/ are valid modules. A line that ends in a rule's name has that warning, and no
 * other line has any. */
#include "large_samples.h"

static const char *const fixtures[] = {"lint/barriers.spvasm",    "lint/derivatives.spvasm",
                                       "lint/descriptors.spvasm", "lint/discards.spvasm",
                                       "lint/kernel.spvasm",      "lint/variables.spvasm"};

enum { FIXTURE_COUNT = sizeof fixtures / sizeof *fixtures };

/* Each warning as "line rule", whether from the marks or from a report. */
static void add_warning(Caught *list, uint32_t line, const char *rule) {
  char text[128];
  const int length =
      snprintf(text, sizeof text, "%u %.*s\n", (unsigned)line, (int)strcspn(rule, "\n"), rule);
  catch_text(list, text, (size_t)length);
}

static bool names(const char *text, const spvk_rule *rule) {
  return rule && strncmp(text, spvk_rule_name(rule), strlen(spvk_rule_name(rule))) == 0;
}

/* Gives how many marks the rule has that is switched off, which may be NULL. */
static unsigned try_fixture(const char *path, const spvk_rule *off) {
  static Caught marked, found;
  marked = found = (Caught){0};
  char *text = read_text(path);
  unsigned skipped = 0;
  uint32_t line = 1;
  for (const char *at = text; *at; line += *at++ == '\n') {
    if (strncmp(at, "; lint-", strlen("; lint-")) != 0) continue;
    if (names(at + 2, off))
      skipped++;
    else
      add_warning(&marked, line, at + 2);
  }
  Sample sample = sample_from(text);
  spvk_lint_options *options = spvk_lint_options_create(NULL);
  spvk_report *report;
  ASSERT(spvk_validate_module(sample.module, NULL, NULL) == SPVK_OK);
  ASSERT(!off || spvk_lint_options_set_rule(options, off, false) == SPVK_OK);
  ASSERT(spvk_lint(sample.module, sample.assembly, path, options, &report, NULL) == SPVK_OK);
  const spvk_finding *finding;
  for (size_t i = 0; (finding = spvk_report_finding(report, i)); i++) {
    ASSERT(finding->severity == SPVK_SEVERITY_WARNING && spvk_finding_note(finding, 0));
    add_warning(&found, finding->assembly.line, spvk_rule_name(finding->rule));
  }
  if (!ASSERT_TEXT(found.text, marked.text)) fprintf(stderr, "  in %s\n", path);
  spvk_report_destroy(report);
  spvk_lint_options_destroy(options);
  free_sample(&sample);
  free(text);
  return skipped;
}

/* Each rule fires somewhere, and switching it off changes nothing else. */
static void test_rules(void) {
  for (size_t i = 0; i < FIXTURE_COUNT; i++) try_fixture(fixtures[i], NULL);
  spvk_lint_options *options = spvk_lint_options_create(NULL);
  const spvk_rule *rule;
  for (size_t n = 0; (rule = spvk_rule_at(n)); n++) {
    const bool is_lint = strncmp(spvk_rule_name(rule), "lint-", strlen("lint-")) == 0;
    ASSERT(is_lint == (spvk_lint_options_set_rule(options, rule, true) == SPVK_OK));
    unsigned marks = 0;
    for (size_t i = 0; is_lint && i < FIXTURE_COUNT; i++) marks += try_fixture(fixtures[i], rule);
    ASSERT(marks || !is_lint);
  }
  spvk_lint_options_destroy(options);
}

static void test_chains(void) {
  static Caught caught;
  for (size_t i = 0; i < FIXTURE_COUNT; i++) {
    Sample sample = sample_in(fixtures[i]);
    spvk_file_report file = {.file = fixtures[i]};
    spvk_report *report;
    spvk_lint(sample.module, sample.assembly, fixtures[i], NULL, &report, NULL);
    file.report = report;
    spvk_write_reports(&file, 1, SPVK_FORMAT_TEXT, NULL, catch_text, &caught);
    spvk_report_destroy(report);
    free_sample(&sample);
  }
  ASSERT(strstr(caught.text, "    4 | float slope = dFdx(alpha);\n"));
  const char *rest = strstr(caught.text, "%input differs between invocations");
  static const char *const steps[] = {"it is read",      "(cutout.frag:2)", "decides the branch",
                                      "(cutout.frag:3)", "are discarded",   "warning["};
  for (size_t i = 0; rest && i < sizeof steps / sizeof *steps; i++) rest = strstr(rest, steps[i]);
  ASSERT(rest);
  static const char *const phrases[] = {"differs between subgroups", "differs between primitives",
                                        "comes from OpAtomicIAdd",   "goes into %g_p",
                                        "passed to %f_unsafe",       "invocations call %g_callee",
                                        "different times",           "index -1 is before",
                                        "index 2 is outside"};
  for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++)
    if (!ASSERT(strstr(caught.text, phrases[i]))) fprintf(stderr, "  %s\n", phrases[i]);
}

static spvk_cause cause_for(const Shape *shape, const char *last_code) {
  char *text = shape_text(shape, last_code);
  Sample sample = sample_from(text);
  spvk_report *report;
  spvk_error error = {0};
  const spvk_status status = spvk_lint(sample.module, NULL, NULL, NULL, &report, &error);
  ASSERT(!report && status == (error.cause ? SPVK_INVALID : SPVK_OK));
  free_sample(&sample);
  free(text);
  return error.cause;
}

static void test_refusals(void) {
  ASSERT(cause_for(&(const Shape){0}, "OpBranch %zero\n%next = OpLabel") == SPVK_CAUSE_CONTENT);
  /* Each variable's contents meet at the end of each selection around its write. */
  Shape nested = {.count = 100,
                  .last_globals = "%local = OpTypePointer Function %type0",
                  .code = "OpSelectionMerge %merge# None\nOpBranchConditional %true %in# %merge#\n"
                          "%in# = OpLabel\n%v# = OpVariable %local Function %zero\n"
                          "%x# = OpLoad %type0 %v#\nOpStore %v# %zero",
                  .closing_code = "OpBranch %merge#\n%merge# = OpLabel"};
  ASSERT(cause_for(&nested, "") == SPVK_CAUSE_NONE);
  nested.count = 1000;
  ASSERT(cause_for(&nested, "") == SPVK_CAUSE_LIMIT);
}

int main(void) {
  test_rules();
  test_chains();
  test_refusals();
  return test_result();
}
