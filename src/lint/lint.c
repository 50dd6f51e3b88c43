/* The public interface of lint, and the order of its work. */
#include "spvkit/lint.h"

#include "base/limits.h"
#include "lint/linter.h"
#include "module/handle.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "lint/lint.def"
#undef RULE

struct spvk_lint_options {
  spvk_allocator allocator;
  uint32_t rules;
};

enum { ALL_RULES = (1 << LINT_RULE_COUNT) - 1 };

static const Rule *rule_text(LintRule rule) {
  const Rule *const texts[] = {
#define RULE(id, ...) RULE_##id,
#include "lint/lint.def"
#undef RULE
  };
  return texts[rule];
}

spvk_lint_options *spvk_lint_options_create(const spvk_allocator *allocator) {
  const spvk_allocator chosen = allocator_or_default(allocator);
  spvk_lint_options *options = chosen.allocate(chosen.user, sizeof *options);
  if (options) *options = (spvk_lint_options){chosen, ALL_RULES};
  return options;
}

void spvk_lint_options_destroy(spvk_lint_options *options) {
  if (options) options->allocator.release(options->allocator.user, options, sizeof *options);
}

spvk_status spvk_lint_options_set_rule(spvk_lint_options *options, const spvk_rule *rule, bool on) {
  for (uint32_t i = 0; i < LINT_RULE_COUNT; i++) {
    if (public_rule(rule_text((LintRule)i)) != rule) continue;
    options->rules = on ? options->rules | 1u << i : options->rules & ~(1u << i);
    return SPVK_OK;
  }
  return SPVK_BAD_ARGUMENT;
}

void lint_warn(Linter *linter, LintRule rule, Inst inst, const char *format, ...) {
  const FindingKind kind = {.rule = rule_text(rule), .severity = SPVK_SEVERITY_WARNING};
  va_list arguments;
  va_start(arguments, format);
  findings_add(&linter->findings, &kind, inst, format, arguments);
  va_end(arguments);
}

void lint_note(Linter *linter, Inst inst, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_note(&linter->findings, inst, format, arguments);
  va_end(arguments);
}

/* False if memory ran out. */
static bool start(Linter *linter, CallGraph *calls) {
  const Module *module = linter->module;
  Arena *arena = linter->arena;
  const uint32_t slots = module->ids.slot_count;
  linter->cell_by_slot = ARENA_NEW(arena, uint32_t, slots);
  linter->summaries = ARENA_NEW(arena, Summary, module->functions.count);
  LIST_ADD(arena, linter->cells, (Cell){0});
  LIST_ADD(arena, linter->suspects, (Suspect){.rule = LINT_RULE_COUNT});
  /* The most words that a module has keep this below what an Edge can number. */
  const uint32_t most_steps = LIMIT_LINT_STEPS + 3 * module->binary.count;
  return !arena->failed && types_build(&linter->types, arena, module) &&
         calls_build(calls, arena, module) && graph_init(&linter->graph, arena, slots, most_steps);
}

static spvk_status lint_module(Linter *linter, spvk_error *error) {
  const Module *module = linter->module;
  CallGraph calls;
  if (!start(linter, &calls)) return SPVK_OUT_OF_MEMORY;
  linter->findings.subject.types = &linter->types;
  drop_idle_rules(linter);
  if (tracks_divergence(linter)) mark_global_origins(linter);
  for (uint32_t i = 0; i + 1 < module->functions.count && !has_stopped(&linter->graph); i++) {
    const uint32_t at = module->functions.items[calls.order[i]].span.begin;
    if (!lint_function(linter, calls.order[i]))
      return set_error(error, SPVK_CAUSE_CONTENT, binary_place(&module->binary, at),
                       "this function's blocks do not form a graph; validating it says why");
  }
  if (linter->arena->failed) return SPVK_OUT_OF_MEMORY;
  if (has_stopped(&linter->graph))
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                     "following the module's variables takes more steps than the limit allows");
  check_divergence(linter);
  check_unwritten(linter);
  return SPVK_OK;
}

spvk_status spvk_lint(const spvk_module *module, const spvk_assembly *assembly, const char *file,
                      const spvk_lint_options *options, spvk_report **report, spvk_error *error) {
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, &module->arena.allocator, &seed);
  Linter linter = {.module = &module->index,
                   .arena = &arena,
                   .findings = {.subject = {.module = &module->index,
                                            .scratch = &arena,
                                            .assembly = assembly,
                                            .file = file ? file : ""},
                                .most_errors = LIMIT_FINDINGS + module->index.binary.count / 256},
                   .rules = options ? options->rules : ALL_RULES};
  *report = NULL;
  spvk_status status = lint_module(&linter, error);
  if (status == SPVK_OK)
    status = findings_finish(&linter.findings, report);
  else
    spvk_report_destroy(linter.findings.report);
  arena_release(&arena);
  return status;
}
