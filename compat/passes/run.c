/* Running a plan. Its steps fall into stages, each of which is one call of the library. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "passes/defaults.h"
#include "passes/plan.h"
#include "spvkit/disassemble.h"

typedef struct {
  const Step *first, *end;
} Stage;

/* What a stage works on, and what it gives. */
typedef struct {
  const RunSettings *settings;
  const void *data;
  size_t size;
  bool validates;
  spvk_binary *result;
  spvk_report *report;
} Call;

static Effect effect_of(const Step *step) { return step->flag->does.effect; }

static bool removes_variables(const Step *step) {
  return effect_of(step) == EFFECT_RECIPE || step->flag->does.passes & PASS_BIT(UNUSED_VARIABLES);
}

/* The optimizer sets defaults, then freezes, then runs its passes. */
static int phase_of(const Step *step) {
  return effect_of(step) == EFFECT_DEFAULTS ? 0 : effect_of(step) == EFFECT_FREEZE ? 1 : 2;
}

static Stage next_stage(const Step *first, const Step *limit) {
  const Step *end = first;
  if (effect_of(first) == EFFECT_EDIT) {
    while (end < limit && effect_of(end) == EFFECT_EDIT) end++;
    return (Stage){first, end};
  }
  const Step *after_removal = NULL;
  for (int phase = 0; end < limit && effect_of(end) != EFFECT_EDIT && phase_of(end) >= phase;) {
    phase = phase_of(end);
    if (removes_variables(end++)) after_removal = end;
  }
  /* Variables go last, so passes that were listed after their removal could free more of them than
   * SPIRV-Tools does. Those passes wait for the next stage. */
  return (Stage){first, after_removal ? after_removal : end};
}

static spvk_status edit(Call *call, Stage stage) {
  spvk_edits *edits = spvk_edits_create(NULL);
  spvk_status status = edits ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  for (const Step *step = stage.first; step != stage.end && status == SPVK_OK; step++)
    status = spvk_edits_add(edits, (spvk_edit_kind)step->flag->does.value, step->argument);
  if (status == SPVK_OK) {
    spvk_edits_set_validation(edits, call->validates, call->settings->validation);
    status = spvk_edit(call->data, call->size, edits, &call->result, &call->report);
  }
  spvk_edits_destroy(edits);
  return status;
}

static void choose_passes(spvk_opt_options *options, Stage stage, const RunSettings *settings) {
  spvk_opt_recipe recipe = SPVK_OPT_NO_PASSES;
  uint32_t passes = 0;
  bool freezes = false, keeps_interface = settings->keeps_interface, spares_interface = true;
  for (const Step *step = stage.first; step != stage.end; step++) {
    if (effect_of(step) == EFFECT_RECIPE && recipe != SPVK_OPT_FOR_SIZE)
      recipe = (spvk_opt_recipe)step->flag->does.value;
    passes |= step->flag->does.passes;
    freezes |= effect_of(step) == EFFECT_FREEZE;
    keeps_interface |= step->keeps_interface;
    spares_interface &= !removes_variables(step) || step->flag->does.spares_interface;
  }
  spvk_opt_options_set_recipe(options, recipe);
  for (unsigned pass = 0; passes; pass++, passes >>= 1)
    if (passes & 1) spvk_opt_options_set_pass(options, (spvk_opt_pass)pass, true);
  spvk_opt_options_set_flag(options, SPVK_OPT_KEEP_BINDINGS, settings->keeps_bindings);
  spvk_opt_options_set_flag(options, SPVK_OPT_KEEP_INTERFACE, keeps_interface || spares_interface);
  spvk_opt_options_set_flag(options, SPVK_OPT_KEEP_SPEC_CONSTANTS, settings->keeps_spec_constants);
  spvk_opt_options_set_flag(options, SPVK_OPT_KEEP_IDS, recipe == SPVK_OPT_NO_PASSES);
  spvk_opt_options_set_flag(options, SPVK_OPT_FREEZE, freezes);
  spvk_opt_options_set_flag(options, SPVK_OPT_ALLOW_ILLEGAL, true);
}

static spvk_status gather_defaults(const Call *call, Stage stage, spvk_specialization **defaults) {
  spvk_status status = SPVK_OK;
  for (const Step *step = stage.first; step != stage.end && status == SPVK_OK; step++) {
    if (effect_of(step) != EFFECT_DEFAULTS) continue;
    if (!*defaults) *defaults = spvk_specialization_create(NULL);
    if (!*defaults) return SPVK_OUT_OF_MEMORY;
    status = dropin_add_defaults(*defaults, step->argument, call->data, call->size);
  }
  return status;
}

static spvk_status optimize(Call *call, Stage stage) {
  spvk_specialization *defaults = NULL;
  spvk_opt_options *options = spvk_opt_options_create(NULL);
  spvk_status status = options ? gather_defaults(call, stage, &defaults) : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) {
    choose_passes(options, stage, call->settings);
    spvk_opt_options_set_specialization(options, defaults);
    spvk_opt_options_set_validation(options, call->validates, call->settings->validation);
    status = spvk_optimize(call->data, call->size, options, &call->result, &call->report);
  }
  spvk_opt_options_destroy(options);
  spvk_specialization_destroy(defaults);
  return status;
}

static void write_text(spvk_writer writer, void *user, const char *text) {
  (void)writer(user, text, strlen(text));
}

static void write_names(spvk_writer writer, void *user, Stage stage) {
  for (const Step *step = stage.first; step != stage.end; step++) {
    write_text(writer, user, " ");
    write_text(writer, user, step->flag->name);
  }
  write_text(writer, user, "\n");
}

static void print_module(const Call *call, const char *title, Stage stage) {
  const spvk_writer writer = call->settings->print_modules;
  void *user = call->settings->modules_user;
  if (!writer) return;
  write_text(writer, user, title);
  write_names(writer, user, stage);
  (void)spvk_write_disassembly(call->data, call->size, 0, NULL, writer, user, NULL, NULL);
}

static void print_time(const RunSettings *settings, clock_t start, Stage stage) {
  char text[64];
  (void)snprintf(text, sizeof text,
                 "%10.0f us of CPU:", 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC);
  write_text(settings->print_times, settings->times_user, text);
  write_names(settings->print_times, settings->times_user, stage);
}

/* Passes on the call's findings, or else the reason for a failure. */
static spvk_status conclude(Call *call, spvk_status status) {
  const Listener listener = call->settings->listener;
  dropin_tell_findings(listener, call->report);
  if (status != SPVK_OK && !call->report)
    dropin_tell(listener, SPV_MSG_ERROR, "%s", spvk_status_text(status));
  spvk_report_destroy(call->report);
  call->report = NULL;
  return status;
}

/* The result becomes the input of whatever comes next. */
static spvk_status run_stage(Call *call, Stage stage) {
  const RunSettings *settings = call->settings;
  print_module(call, "; The module before", stage);
  const clock_t start = settings->print_times ? clock() : 0;
  spvk_binary *input = call->result;
  call->result = NULL;
  const bool edits = stage.first != stage.end && effect_of(stage.first) == EFFECT_EDIT;
  const spvk_status status = conclude(call, edits ? edit(call, stage) : optimize(call, stage));
  spvk_binary_destroy(input);
  if (settings->print_times) print_time(settings, start, stage);
  if (status != SPVK_OK) return status;
  call->data = spvk_binary_words(call->result, &call->size);
  call->size *= sizeof(uint32_t);
  call->validates = false;
  if (!settings->validates_results) return SPVK_OK;
  return conclude(call, spvk_validate(call->data, call->size, settings->validation, &call->report));
}

static spvk_status run_stages(Call *call, const Plan *plan) {
  if (!plan->count) return run_stage(call, (Stage){0});
  const Step *limit = plan->steps + plan->count;
  spvk_status status = SPVK_OK;
  for (Stage stage = {NULL, plan->steps}; stage.end < limit && status == SPVK_OK;) {
    stage = next_stage(stage.end, limit);
    status = run_stage(call, stage);
  }
  return status;
}

static spvk_status check_bound(const Call *call) {
  const uint32_t bound = ((const uint32_t *)call->data)[3], most = call->settings->max_id_bound;
  if (bound <= most) return SPVK_OK;
  dropin_tell(call->settings->listener, SPV_MSG_ERROR,
              "the result's id bound is %u, and at most %u is allowed; --compact-ids may lower it",
              (unsigned)bound, (unsigned)most);
  return SPVK_INVALID;
}

static bool legalizes(const Plan *plan) {
  for (size_t i = 0; i < plan->count; i++)
    if (effect_of(&plan->steps[i]) == EFFECT_RECIPE &&
        plan->steps[i].flag->does.passes & PASS_BIT(LEGALIZE))
      return true;
  return false;
}

spvk_status dropin_plan_run(const Plan *plan, const void *data, size_t size,
                            const RunSettings *settings, spvk_binary **binary) {
  *binary = NULL;
  if (plan->lost_a_step) {
    dropin_tell(settings->listener, SPV_MSG_ERROR, "a pass was refused when it was registered");
    return SPVK_BAD_ARGUMENT;
  }
  RunSettings own = *settings;
  Call call = {&own, data, size, settings->validates_input, NULL, NULL};
  spvk_val_options *relaxed = NULL;
  if (legalizes(plan)) {
    own.validation = relaxed = spvk_val_options_copy(settings->validation);
    if (!relaxed) return conclude(&call, SPVK_OUT_OF_MEMORY);
    spvk_val_options_set_flag(relaxed, SPVK_VAL_BEFORE_HLSL_LEGALIZATION, true);
  }
  spvk_status status = run_stages(&call, plan);
  spvk_val_options_destroy(relaxed);
  if (status == SPVK_OK) {
    print_module(&call, "; The result", (Stage){0});
    status = check_bound(&call);
  }
  if (status == SPVK_OK)
    *binary = call.result;
  else
    spvk_binary_destroy(call.result);
  return status;
}
