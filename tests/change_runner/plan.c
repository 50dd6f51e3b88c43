#include "plan.h"

/* Each list is in the order of its enum. */
static const char *const recipes[] = {"speed", "size", "none", NULL};
static const char *const passes[] = {"inline",
                                     "localize",
                                     "promote",
                                     "simplify",
                                     "branches",
                                     "unroll",
                                     "dead-code",
                                     "merge-blocks",
                                     "selects",
                                     "unused-functions",
                                     "unused-constants",
                                     "unused-types",
                                     "unused-variables",
                                     "unused-members",
                                     "merge-returns",
                                     "legalize",
                                     NULL};
static const char *const flags[] = {
    "keep-bindings", "keep-interface", "keep-spec-constants", "keep-ids",
    "freeze",        "explain",        "allow-illegal",       NULL};

static int index_in(const char *const *names, const char *name) {
  for (int i = 0; names[i]; i++)
    if (strcmp(names[i], name) == 0) return i;
  return -1;
}

static spvk_status add_edit(spvk_edits *edits, const char *word) {
  const size_t length = strcspn(word, "=");
  spvk_edit_kind kind;
  if (!spvk_edit_kind_by_name(arena_copy_text(&line_memory, word, length), &kind))
    return SPVK_BAD_ARGUMENT;
  return spvk_edits_add(edits, kind, word[length] ? word + length + 1 : NULL);
}

static spvk_status run_edits(Lines plan, Change *change) {
  spvk_edits *edits = spvk_edits_create(change->allocator);
  spvk_status status = edits ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  for (uint32_t i = 1; i < plan.count && status == SPVK_OK; i++)
    status = add_edit(edits, plan.items[i]);
  if (status == SPVK_OK) {
    spvk_edits_set_validation(edits, change->validation != NULL, change->validation);
    status = spvk_edit(change->words, 4 * change->count, edits, &change->binary, &change->report);
  }
  spvk_edits_destroy(edits);
  return status;
}

static spvk_status set_option(spvk_opt_options *options, spvk_specialization *values,
                              const char *word) {
  const bool on = *word != '-';
  word += !on;
  const int recipe = index_in(recipes, word), pass = index_in(passes, word);
  const int flag = index_in(flags, word);
  if (recipe >= 0) return spvk_opt_options_set_recipe(options, (spvk_opt_recipe)recipe);
  if (pass >= 0) return spvk_opt_options_set_pass(options, (spvk_opt_pass)pass, on);
  if (flag >= 0) return spvk_opt_options_set_flag(options, (spvk_opt_flag)flag, on);
  spvk_opt_options_set_specialization(options, values);
  return spvk_specialization_parse(values, word);
}

static spvk_status run_optimizer(Lines plan, Change *change) {
  spvk_opt_options *options = spvk_opt_options_create(change->allocator);
  spvk_specialization *values = spvk_specialization_create(change->allocator);
  spvk_status status = options && values ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) {
    spvk_opt_options_set_recipe(options, SPVK_OPT_NO_PASSES);
    spvk_opt_options_set_flag(options, SPVK_OPT_KEEP_IDS, true);
    spvk_opt_options_set_validation(options, change->validation != NULL, change->validation);
  }
  for (uint32_t i = 1; i < plan.count && status == SPVK_OK; i++)
    status = set_option(options, values, plan.items[i]);
  if (status == SPVK_OK)
    status =
        spvk_optimize(change->words, 4 * change->count, options, &change->binary, &change->report);
  spvk_specialization_destroy(values);
  spvk_opt_options_destroy(options);
  return status;
}

spvk_status run_plan(Lines plan, Change *change) {
  change->binary = NULL;
  change->report = NULL;
  if (plan.count && strcmp(plan.items[0], "edit") == 0) return run_edits(plan, change);
  if (plan.count && strcmp(plan.items[0], "optimize") == 0) return run_optimizer(plan, change);
  return SPVK_BAD_ARGUMENT;
}
