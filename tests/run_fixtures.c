/* Runs rule fixtures. rules/README.md gives their form. */
#include <stdlib.h>
#include <string.h>

#include "devices/device_flags.h"
#include "spvkit/spvkit.h"
#include "support/files.h"
#include "support/val_flags.h"

enum { MOST_MARKS = 1024, MOST_RULES = 4096, MOST_FLAGS = 128, MOST_PATCHES = 8, NAME_SIZE = 96 };

typedef struct {
  uint32_t instruction, line;
  spvk_severity severity;
  char rule[NAME_SIZE], vuid[NAME_SIZE];
  bool seen;
} Mark;

/* One case of a fixture. */
typedef struct {
  const char *path;
  char name[NAME_SIZE];
  char flags[4096];
  Devices devices;
  char *text; /* with the other cases' lines left blank, so that line numbers hold */
  size_t length;
  uint32_t *lines; /* by instruction number */
  uint32_t instruction_count, mark_count, patch_count;
  Mark marks[MOST_MARKS];
  struct {
    unsigned long word, value;
  } patches[MOST_PATCHES];
} Case;

static bool fired[MOST_RULES];
static unsigned case_count, failure_count;

static void fail(const Case *test, uint32_t line, const char *what, const char *detail) {
  fprintf(stderr, "%s:%u: [%s] %s %s\n", test->path, (unsigned)line, test->name, what, detail);
  failure_count++;
}

static const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Steps over a "[a,b]" or "[-a,b]" if there is one, and says whether it takes in the case. */
static bool selects(const char **text, const char *name) {
  if (**text != '[') return true;
  const bool negated = (*text)[1] == '-';
  bool listed = false;
  for (*text += negated; **text && **text != ']';) {
    const size_t length = strcspn(++*text, ",]");
    listed |= length == strlen(name) && strncmp(*text, name, length) == 0;
    *text += length;
  }
  if (**text) ++*text;
  return listed != negated;
}

static void add_flags(Case *test, const char *flags) {
  const size_t used = strlen(test->flags);
  (void)snprintf(test->flags + used, sizeof test->flags - used, " %s", flags);
}

static void read_comment(Case *test, const char *comment, uint32_t line, uint32_t instruction) {
  const char *rest, *warning = after(comment, "; warning");
  if ((rest = after(comment, "; flags:"))) {
    add_flags(test, rest);
  } else if ((rest = after(comment, "; case "))) {
    if ((rest = after(rest, test->name)) && *rest == ':') add_flags(test, rest + 1);
  } else if ((rest = after(comment, "; patch"))) {
    if (!selects(&rest, test->name) || test->patch_count == MOST_PATCHES) return;
    char *value;
    test->patches[test->patch_count].word = strtoul(rest + 1, &value, 0);
    test->patches[test->patch_count++].value = strtoul(value, NULL, 0);
  } else if ((rest = warning ? warning : after(comment, "; error"))) {
    if (!selects(&rest, test->name) || *rest != ':' || test->mark_count == MOST_MARKS) return;
    Mark *mark = &test->marks[test->mark_count++];
    *mark = (Mark){instruction, line, warning ? SPVK_SEVERITY_WARNING : SPVK_SEVERITY_ERROR,
                   "",          "",   false};
    (void)sscanf(rest + 1, " %95[a-z0-9-] %95[A-Za-z0-9_-]", mark->rule, mark->vuid);
  }
}

static void read_line(Case *test, const char *line, uint32_t number) {
  if (selects(&line, test->name)) {
    line += strspn(line, " ");
    const bool is_instruction = *line && *line != ';';
    if (is_instruction) test->lines[++test->instruction_count] = number;
    for (const char *comment = line; (comment = strchr(comment, ';')); comment++)
      read_comment(test, comment, number, is_instruction ? test->instruction_count : 0);
    memcpy(test->text + test->length, line, strlen(line));
    test->length += strlen(line);
  }
  test->text[test->length++] = '\n';
}

/* --every-feature stands for a --has for each extension, feature and subgroup operation. */
static bool take_every_feature(Arguments *arguments, Devices *devices) {
  if (!take_flag(arguments, "--every-feature")) return false;
  char *words[] = {"--has", "subgroupSupportedOperations=65535", NULL};
  take_device_flag(&(Arguments){.next = words}, devices);
  for (size_t i = 0; (words[1] = (char *)spvk_vulkan_name_at(i)); i++)
    if (spvk_vulkan_name_kind(words[1]) == SPVK_NAME_SWITCH)
      take_device_flag(&(Arguments){.next = words}, devices);
  return true;
}

static bool apply_flags(Case *test, spvk_val_options *options, spvk_env *env) {
  char *words[MOST_FLAGS + 1] = {0};
  size_t count = 0;
  for (char *word = strtok(test->flags, " "); word && count < MOST_FLAGS; word = strtok(NULL, " "))
    words[count++] = word;
  Arguments arguments = {.program = test->path, .next = words};
  while (more_arguments(&arguments))
    if (!take_env(&arguments, env) && !take_val_flag(&arguments, options) &&
        !take_finding_flag(&arguments, options) && !take_device_flag(&arguments, &test->devices) &&
        !take_every_feature(&arguments, &test->devices))
      usage_error(&arguments, "unknown flag %s", *arguments.next);
  if (open_devices(&arguments, &test->devices) && test->devices.count) {
    spvk_val_options_set_device(options, test->devices.devices[0]);
    *env = spvk_device_env(test->devices.devices[0]);
  }
  return spvk_val_options_set_env(options, *env) == SPVK_OK && !arguments.failed;
}

static bool matches(const Mark *mark, const spvk_finding *finding) {
  return !mark->seen && mark->instruction == finding->instruction &&
         mark->severity == finding->severity &&
         strcmp(mark->rule, spvk_rule_name(finding->rule)) == 0 &&
         (!*mark->vuid || (finding->vuid && strcmp(mark->vuid, finding->vuid) == 0));
}

static void compare_finding(Case *test, const spvk_finding *finding) {
  for (size_t i = 0; i < MOST_RULES && spvk_rule_at(i); i++)
    fired[i] |= spvk_rule_at(i) == finding->rule;
  for (Mark *mark = test->marks; mark < test->marks + test->mark_count; mark++) {
    if (!matches(mark, finding)) continue;
    mark->seen = true;
    return;
  }
  char detail[1024];
  (void)snprintf(detail, sizeof detail, "%s %s: %s", spvk_rule_name(finding->rule),
                 finding->vuid ? finding->vuid : "", finding->message);
  const bool has_line = finding->instruction <= test->instruction_count;
  fail(test, has_line ? test->lines[finding->instruction] : 0, "unexpected", detail);
}

static void validate(Case *test, const spvk_assembly *assembly, const spvk_val_options *options) {
  size_t count;
  const uint32_t *assembled = spvk_assembly_words(assembly, &count);
  uint32_t *words = malloc(4 * count);
  if (!words) abort();
  memcpy(words, assembled, 4 * count);
  for (uint32_t i = 0; i < test->patch_count; i++)
    if (test->patches[i].word < count)
      words[test->patches[i].word] = (uint32_t)test->patches[i].value;
  spvk_report *report;
  const spvk_status status = spvk_validate(words, 4 * count, options, &report);
  if (status > SPVK_INVALID || status != spvk_validate(words, 4 * count, options, NULL))
    fail(test, 0, "no steady verdict:", spvk_status_text(status));
  for (size_t i = 0; i < spvk_report_count(report); i++)
    compare_finding(test, spvk_report_finding(report, i));
  for (const Mark *mark = test->marks; mark < test->marks + test->mark_count; mark++)
    if (!mark->seen) fail(test, mark->line, "missing", mark->rule);
  spvk_report_destroy(report);
  free(words);
}

static void assemble_and_validate(Case *test) {
  spvk_env env = SPVK_ENV_SPV_1_6;
  spvk_assembly *assembly = NULL;
  spvk_val_options *options = spvk_val_options_create(NULL);
  if (!options) abort();
  spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, 0);
  if (!apply_flags(test, options, &env))
    fail(test, 0, "has bad", "flags");
  else if (spvk_assemble(test->text, test->length, env, 0, NULL, &assembly) == SPVK_OK)
    validate(test, assembly, options);
  else if (!assembly)
    abort();
  const spvk_text_error *error;
  for (size_t i = 0; assembly && (error = spvk_assembly_error(assembly, i)); i++)
    fail(test, error->line, "does not assemble:", error->message);
  spvk_assembly_destroy(assembly);
  spvk_val_options_destroy(options);
  close_devices(&test->devices);
}

/* `lines` runs up to `end`, with a zero after each. */
static void run_case(const char *path, const char *name, const char *lines, const char *end) {
  static Case test;
  const size_t size = (size_t)(end - lines) + 2;
  test = (Case){.path = path, .text = malloc(size), .lines = calloc(size, sizeof(uint32_t))};
  if (!test.text || !test.lines) abort();
  (void)sscanf(name, "%95[A-Za-z0-9_]", test.name);
  uint32_t number = 0;
  for (const char *line = lines; line < end; line += strlen(line) + 1)
    read_line(&test, line, ++number);
  assemble_and_validate(&test);
  case_count++;
  free(test.text);
  free(test.lines);
}

static void run_fixture(const char *path) {
  Bytes bytes = {0};
  if (read_file(path, &bytes) != 0 || !bytes.size || bytes.data[bytes.size - 1] != '\n') {
    fprintf(stderr, "%s: unreadable, or has no final newline\n", path);
    failure_count++;
  } else {
    char *lines = (char *)bytes.data, *end = lines + bytes.size;
    for (char *at = lines; at < end; at++)
      if (*at == '\n') *at = '\0';
    run_case(path, "base", lines, end);
    for (const char *line = lines; line < end; line += strlen(line) + 1)
      if (after(line, "; case ")) run_case(path, after(line, "; case "), lines, end);
  }
  free(bytes.data);
}

/* Rules that validating a module cannot fire, by the start of their names. Each has a unit test. */
static const char *const beyond_fixtures[] = {
    "assembly-syntax",
    "build-",
    "change-",
    "device-spirv-version",
    "device-survey-limit",
    "edit-",
    "limit-input",
    "link-",
    "lint-",
    "optimize-",
    "pipeline-",
    "specialization-setting",
};

static bool is_beyond_fixtures(const char *name) {
  for (size_t i = 0; i < sizeof beyond_fixtures / sizeof *beyond_fixtures; i++)
    if (strncmp(name, beyond_fixtures[i], strlen(beyond_fixtures[i])) == 0) return true;
  return false;
}

static void require_every_rule(void) {
  for (size_t i = 0; i < MOST_RULES && spvk_rule_at(i); i++) {
    const char *name = spvk_rule_name(spvk_rule_at(i));
    if (spvk_rule_by_name(name) != spvk_rule_at(i))
      fprintf(stderr, "two rules are named %s\n", name);
    else if (!fired[i] && !is_beyond_fixtures(name))
      fprintf(stderr, "no fixture fires %s\n", name);
    else
      continue;
    failure_count++;
  }
}

int main(int argc, char **argv) {
  const bool every_rule = argc > 1 && strcmp(argv[1], "--every-rule") == 0;
  for (int i = 1 + every_rule; i < argc; i++) run_fixture(argv[i]);
  if (every_rule) require_every_rule();
  printf("%u cases, %u failures\n", case_count, failure_count);
  return failure_count || !case_count;
}
