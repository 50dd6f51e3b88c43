/* Adding flags to a plan. */
#include "passes/plan.h"

#include <stdlib.h>
#include <string.h>

#include "passes/defaults.h"

static bool is_number(const char *text) { return *text && !text[strspn(text, "0123456789.")]; }

static spvk_status check_edit(const PassFlag *flag, const char *argument) {
  spvk_edits *edits = spvk_edits_create(NULL);
  if (!edits) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_edits_add(edits, (spvk_edit_kind)flag->does.value, argument);
  spvk_edits_destroy(edits);
  return status;
}

static spvk_status check_argument(const PassFlag *flag, const char *argument) {
  if (argument ? !*flag->argument : needs_argument(flag)) return SPVK_BAD_ARGUMENT;
  if (!argument) return SPVK_OK;
  switch (flag->does.effect) {
  case EFFECT_EDIT: return check_edit(flag, argument);
  case EFFECT_DEFAULTS: return dropin_are_defaults(argument) ? SPVK_OK : SPVK_BAD_ARGUMENT;
  default: return is_number(argument) ? SPVK_OK : SPVK_BAD_ARGUMENT;
  }
}

static spvk_status append(Plan *plan, Step step, const char *argument) {
  if (plan->count == plan->capacity) {
    const size_t capacity = 2 * plan->capacity + 4;
    Step *steps = realloc(plan->steps, capacity * sizeof *steps);
    if (!steps) return SPVK_OUT_OF_MEMORY;
    plan->steps = steps;
    plan->capacity = capacity;
  }
  if (argument) {
    const size_t size = strlen(argument) + 1;
    step.argument = malloc(size);
    if (!step.argument) return SPVK_OUT_OF_MEMORY;
    memcpy(step.argument, argument, size);
  }
  plan->steps[plan->count++] = step;
  return SPVK_OK;
}

bool dropin_plan_add(Plan *plan, const PassFlag *flag, const char *argument, bool keeps_interface,
                     Listener listener) {
  spvk_status status = check_argument(flag, argument);
  if (status == SPVK_OK && flag->does.effect == EFFECT_NONE)
    dropin_tell(listener, SPV_MSG_WARNING, "%s does nothing in spvkit", flag->name);
  else if (status == SPVK_OK)
    status = append(plan, (Step){flag, NULL, keeps_interface}, argument);
  else if (status == SPVK_BAD_ARGUMENT)
    dropin_tell(listener, SPV_MSG_ERROR, "expected %s%s, not %s%s%s", flag->name, flag->argument,
                flag->name, argument ? "=" : "", argument ? argument : "");
  if (status == SPVK_OUT_OF_MEMORY)
    dropin_tell(listener, SPV_MSG_ERROR, "%s", spvk_status_text(status));
  return status == SPVK_OK;
}

bool dropin_plan_add_text(Plan *plan, const char *text, bool keeps_interface, Listener listener) {
  const PassFlag *flag = dropin_find_flag(text);
  if (!flag) {
    dropin_tell(listener, SPV_MSG_ERROR, "unknown flag '%s'; 'spirv-opt --help' lists them all",
                text);
    return false;
  }
  const char *equals = strchr(text, '=');
  return dropin_plan_add(plan, flag, equals ? equals + 1 : NULL, keeps_interface, listener);
}

void dropin_plan_free(Plan *plan) {
  for (size_t i = 0; i < plan->count; i++) free(plan->steps[i].argument);
  free(plan->steps);
}
