/* Runs fixtures of links. links/README.md gives their form. */
#include "change_runner/cases.h"
#include "ledger.h"
#include "samples.h"

enum { MODULE_COUNT = 2, MOST_INPUTS = 8 };

static const char *const module_names[MODULE_COUNT] = {"a", "b"};
static const char *const flag_names[] = {"library", "partial", "pointer-mismatch",
                                         "highest-version", "invalid-inputs"};

typedef struct {
  const char *path;
  Case test;
  spvk_link_input inputs[MOST_INPUTS];
  size_t count;
  uint32_t flags;
  spvk_val_options *validation;
} Link;

static void require(const Link *link, bool holds, const char *claim, const char *detail) {
  if (!ASSERT(holds))
    fprintf(stderr, "  %s [%s] %s %s\n", link->path, link->test.name, claim, detail);
}

/* The line without its "a:", "b:" or "ab:", or "" if it is another module's. */
static const char *line_for(const char *line, char module) {
  const size_t length = strspn(line, "ab");
  if (!length || line[length] != ':') return line;
  return memchr(line, module, length) ? line + length + 2 : "";
}

static spvk_assembly *assemble_module(const Link *link, const char *name) {
  Case own = {0};
  spvk_env env = SPVK_ENV_SPV_1_3;
  spvk_assembly *assembly;
  bool is_valid = true;
  for (uint32_t i = 0; i < link->test.lines.count; i++) {
    const char *line = line_for(link->test.lines.items[i], *name);
    add_line(&own.lines, line);
    if (after(line, "; environment: "))
      ASSERT(spvk_env_by_name(after(line, "; environment: "), &env));
    is_valid &= strcmp(line, "; invalid") != 0;
  }
  const char *text = text_of_case(&own);
  spvk_report *report;
  spvk_assemble(text, strlen(text), env, 0, NULL, &assembly);
  const bool passes = spvk_validate_assembly(assembly, name, NULL, &report) == SPVK_OK;
  require(link, passes == is_valid, name,
          passes ? "is valid" : spvk_report_finding(report, 0)->message);
  spvk_report_destroy(report);
  return assembly;
}

static void read_word(Link *link, const char *word, spvk_assembly *const *assemblies) {
  for (uint32_t flag = 0; flag < COUNT_OF(flag_names); flag++)
    link->flags |= (uint32_t)(strcmp(word, flag_names[flag]) == 0) << flag;
  for (size_t i = 0; i < MODULE_COUNT && link->count < MOST_INPUTS; i++) {
    if (strcmp(word, module_names[i]) != 0) continue;
    size_t count = 0;
    const uint32_t *words = spvk_assembly_words(assemblies[i], &count);
    link->inputs[link->count++] =
        (spvk_link_input){words, 4 * count, module_names[i], .assembly = assemblies[i]};
  }
}

static spvk_status run_link(const Link *link, const spvk_allocator *allocator, spvk_binary **binary,
                            const spvk_link_report **report) {
  spvk_link_options *options = spvk_link_options_create(allocator);
  *binary = NULL;
  *report = NULL;
  if (!options) return SPVK_OUT_OF_MEMORY;
  for (uint32_t flag = 0; flag < COUNT_OF(flag_names); flag++)
    spvk_link_options_set_flag(options, (spvk_link_flag)flag, link->flags >> flag & 1);
  spvk_link_options_set_validation(options, true, link->validation);
  const spvk_status status = spvk_link(link->inputs, link->count, options, binary, report);
  spvk_link_options_destroy(options);
  return status;
}

static Lines findings_of(const spvk_link_report *report) {
  Lines lines = {0};
  for (size_t i = 0; report && i < report->file_count; i++)
    for (size_t n = 0; n < spvk_report_count(report->files[i].report); n++) {
      const spvk_finding *finding = spvk_report_finding(report->files[i].report, n);
      const spvk_note *note = spvk_finding_note(finding, 0);
      const char *start = joined(joined(report->files[i].file, " "), spvk_rule_name(finding->rule));
      add_line(&lines, joined(joined(joined(start, " "), finding->message),
                              note ? joined(" ", note->message) : ""));
    }
  return lines;
}

static void check_expectations(const Link *link, Lines output, Lines findings) {
  const int earlier = failed_checks;
  uint32_t expectations = 0;
  for (uint32_t i = 0; i < link->test.lines.count; i++) {
    const char *line = link->test.lines.items[i], *rest;
    if ((rest = after(line, "; lines: "))) {
      char *pattern;
      long left = strtol(rest, &pattern, 10);
      for (uint32_t n = 0; n < output.count; n++) left -= line_has(output.items[n], pattern + 1);
      require(link, output.count && !left, "does not hold", line);
    } else if ((rest = after(line, "; error: "))) {
      uint32_t n = 0;
      while (n < findings.count && !line_has(findings.items[n], rest)) n++;
      require(link, n < findings.count, "does not hold", line);
      if (n < findings.count) findings.items[n] = findings.items[--findings.count];
    }
    expectations += rest != NULL;
  }
  require(link, expectations, "expects", "nothing");
  for (uint32_t n = 0; n < findings.count; n++) require(link, false, "has", findings.items[n]);
  for (uint32_t n = 0; n < output.count && failed_checks != earlier; n++)
    fprintf(stderr, "    %s\n", output.items[n]);
}

static void refuse_each_request(const Link *link, spvk_status usual) {
  for (size_t request = 1;; request++) {
    Ledger ledger = {.refuse = request};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    spvk_binary *binary;
    const spvk_link_report *report;
    const spvk_status status = run_link(link, &allocator, &binary, &report);
    spvk_binary_destroy(binary);
    spvk_link_report_destroy(report);
    require(link,
            status == (has_refused(&ledger) ? SPVK_OUT_OF_MEMORY : usual) && !ledger.bytes_held,
            "leaks or has the wrong status", "without memory");
    if (!has_refused(&ledger)) return;
  }
}

static void check_link(const Link *link) {
  spvk_binary *binary;
  const spvk_link_report *report;
  spvk_disassembly *disassembly = NULL;
  Lines output = {0};
  size_t count;
  const spvk_status status = run_link(link, NULL, &binary, &report);
  const uint32_t *words = binary ? spvk_binary_words(binary, &count) : NULL;
  if (words &&
      spvk_disassemble(words, 4 * count, SPVK_DIS_NO_INDENT, NULL, &disassembly, NULL) == SPVK_OK) {
    const char *text = spvk_disassembly_text(disassembly, &count);
    add_lines_of(&output, text, count);
  }
  check_expectations(link, output, findings_of(report));
  refuse_each_request(link, status);
  spvk_disassembly_destroy(disassembly);
  spvk_binary_destroy(binary);
  spvk_link_report_destroy(report);
}

static void run_case(Link link) {
  spvk_assembly *assemblies[MODULE_COUNT];
  spvk_env env;
  for (size_t i = 0; i < MODULE_COUNT; i++) assemblies[i] = assemble_module(&link, module_names[i]);
  for (uint32_t i = 0; i < link.test.plan.count; i++)
    read_word(&link, link.test.plan.items[i], assemblies);
  if (!link.count)
    for (size_t i = 0; i < MODULE_COUNT; i++) read_word(&link, module_names[i], assemblies);
  for (uint32_t i = 0; i < link.test.lines.count; i++) {
    const char *name = after(link.test.lines.items[i], "; result: ");
    if (!name || !ASSERT(spvk_env_by_name(name, &env))) continue;
    if (!link.validation) link.validation = spvk_val_options_create(NULL);
    spvk_val_options_set_env(link.validation, env);
  }
  check_link(&link);
  spvk_val_options_destroy(link.validation);
  for (size_t i = 0; i < MODULE_COUNT; i++) spvk_assembly_destroy(assemblies[i]);
}

int main(int argc, char **argv) {
  unsigned case_count = 0;
  arena_init(&line_memory, NULL, NULL);
  for (int i = 1; i < argc; i++) {
    Lines fixture = {0};
    char *text = read_text(argv[i]);
    add_lines_of(&fixture, text, strlen(text));
    free(text);
    for (uint32_t line = 0; line < fixture.count; line++) {
      if (!is_case_heading(fixture.items[line])) continue;
      run_case((Link){.path = argv[i], .test = case_at(fixture, line)});
      case_count++;
    }
    forget_lines();
  }
  printf("%u cases, %d failures\n", case_count, failed_checks);
  return test_result() || !case_count;
}
