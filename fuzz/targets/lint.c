/* Lint under each choice of rules, and the embedded source files and lines. */
#include "fuzz.h"

static spvk_lint_options *options_for(uint32_t switched_off) {
  spvk_lint_options *options = spvk_lint_options_create(NULL);
  const spvk_rule *rule;
  for (size_t i = 0; (rule = spvk_rule_at(i)); i++)
    if (spvk_lint_options_set_rule(options, rule, !(switched_off & 1)) == SPVK_OK)
      switched_off >>= 1;
  return options;
}

static void try_lint(const spvk_module *module, const Ledger *ledger, Settings settings,
                     bool is_known_valid) {
  spvk_lint_options *options = options_for(settings.choices);
  spvk_report *report;
  spvk_error error;
  const spvk_status status = spvk_lint(module, NULL, NULL, options, &report, &error);
  REQUIRE(is_fit(status, ledger) && (status == SPVK_OK || !report));
  REQUIRE(status != SPVK_INVALID || error.cause == SPVK_CAUSE_LIMIT || !is_known_valid);
  require_sound_report(report);
  spvk_report_destroy(report);
  spvk_lint_options_destroy(options);
}

static void try_sources(const spvk_module *module, const Ledger *ledger, Settings settings) {
  const spvk_sources *sources;
  REQUIRE(is_fit(spvk_list_sources(module, settings.flags & 1, &sources, NULL), ledger));
  for (uint32_t i = 0; sources && i < sources->file_count; i++) {
    const char *path = sources->files[i]->path;
    REQUIRE(*path && !strchr("./", *path) && !strstr(path, "/.") && !strpbrk(path, "\\:\033\n"));
    for (uint32_t other = 0; other < i; other++)
      REQUIRE(strcmp(path, sources->files[other]->path) != 0);
  }
  spvk_sources_destroy(sources);
}

static bool require_later_place(void *last, uint32_t instruction, const spvk_source *source) {
  REQUIRE(instruction > *(uint32_t *)last && (source->line || !source->text));
  *(uint32_t *)last = instruction;
  return true;
}

static void try_source_lines(const spvk_module *module, const Ledger *ledger) {
  uint32_t last = 0;
  REQUIRE(is_fit(spvk_list_source_lines(module, require_later_place, &last), ledger));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {.refuse = settings.refuse};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  if (spvk_module_create(data, size, &allocator, &module, NULL) == SPVK_OK) {
    try_lint(module, &ledger, settings, is_valid(data, size, settings.env));
    if (!has_refused(&ledger)) try_sources(module, &ledger, settings);
    if (!has_refused(&ledger)) try_source_lines(module, &ledger);
  }
  spvk_module_destroy(module);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
