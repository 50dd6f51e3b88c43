#include "validate/core/derivative_stages.h"

#include "validate/stage_limits.h"

enum { STAGES_WITH_GROUPS = STAGE_COMPUTE | STAGE_TASK_EXT | STAGE_MESH_EXT };

/* Modes belong to a function, so one entry point speaks for all that share it. Otherwise the cost
 * would be entry points times modes. */
static bool is_last_with_groups(const Module *module, const EntryPoint *entry) {
  if (!(stage_of_model(entry->model) & STAGES_WITH_GROUPS)) return false;
  while (entry->next) {
    entry = &module->entry_points.items[entry->next - 1];
    if (stage_of_model(entry->model) & STAGES_WITH_GROUPS) return false;
  }
  return true;
}

static bool lacks_derivative_group(const void *context, const EntryPoint *entry) {
  const Module *module = ((const Checker *)context)->module;
  return is_last_with_groups(module, entry) &&
         !find_mode(module, entry->function, ExecutionMode_DerivativeGroupQuadsKHR).at &&
         !find_mode(module, entry->function, ExecutionMode_DerivativeGroupLinearKHR).at;
}

void require_derivatives(Checker *c, Inst inst) {
  if (LIKELY(!(c->stages & ~STAGE_FRAGMENT))) return;
  require_stages(c, inst, STAGE_FRAGMENT | STAGES_WITH_GROUPS);
  const EntryPoint *entry = find_entry_reaching(c, c->function, lacks_derivative_group);
  if (!entry || !first_time(c, RULE_DERIVATIVE_GROUP, entry->at)) return;
  report(c, inst, RULE_DERIVATIVE_GROUP,
         "%N takes derivatives in the %E stage; give \"%s\" the execution mode "
         "DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR",
         SPVK_KIND_ExecutionModel, entry->model, entry->name);
  note_path_from_entry(c, c->function, lacks_derivative_group);
}
