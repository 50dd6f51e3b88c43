/* Keeps some entry points, and renames them. */
#include "base/string_hash.h"
#include "edit/edits.h"
#include "ir/interfaces.h"
#include "ir/intern.h"
#include "ir/unused.h"

enum { KERNEL_FUNCTION = EXT_OPERANDS, KERNEL_NAME }; /* of clspv's description of a kernel */

/* A conditional entry point has its condition before all else. */
static uint32_t field_of(const Node *entry_point, uint32_t field) {
  return field + (entry_point->opcode != OpEntryPoint);
}

static Node *function_of(const Ir *ir, const Node *entry_point) {
  return ir_operand(ir, entry_point, field_of(entry_point, ENTRY_FUNCTION));
}

static const char *name_of_entry(const Ir *ir, const Node *entry_point) {
  return ir_string(ir, entry_point, field_of(entry_point, ENTRY_NAME));
}

static size_t old_name_length(const Step *step) {
  return step->kind == SPVK_EDIT_RENAME_ENTRY ? strcspn(step->argument, "=")
                                              : strlen(step->argument);
}

static const char *new_name(const Step *step) { return strchr(step->argument, '=') + 1; }

static bool names(const Step *step, const char *name) {
  const size_t length = old_name_length(step);
  return strncmp(step->argument, name, length) == 0 && !name[length];
}

static const Step *step_for(StepRun steps, const char *name) {
  for (uint32_t i = 0; i < steps.count; i++)
    if (names(&steps.items[i], name)) return &steps.items[i];
  return NULL;
}

static void require_entry_point(Job *job, const Step *step) {
  const Ir *ir = &job->ir;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    if (names(step, name_of_entry(ir, entry_point))) return;
  const char *name = arena_copy_text(&job->arena, step->argument, old_name_length(step));
  if (!name) return;
  job_error(job, RULE_EDIT_MISSING, NULL, "no entry point is named \"%s\"", name);
  uint32_t shown = 0;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    if (shown++ < LIMIT_SHOWN_STEPS)
      job_note(job, entry_point, "there is \"%s\"", name_of_entry(ir, entry_point));
}

/* In the marks of functions. */
enum { NO_ENTRY, FORMER_ENTRY, KEPT_ENTRY };

/* A function can stay an entry point under another name, so such a kernel is marked itself. */
static bool describes_former_entry(const Ir *ir, const Node *node) {
  if (!is_ext_inst(node->opcode) || ir_is_debug_info(node) || !ir_is_global(node)) return false;
  FOR_EACH_ID(i, node) {
    const Node *function = ir_operand(ir, node, i);
    if (function->opcode == OpFunction && function->mark == FORMER_ENTRY) return true;
  }
  return ir_is_ext(node, SPVK_SET_Clspv, Clspv_Kernel) && node->mark == FORMER_ENTRY;
}

static const char *kernel_name(const Ir *ir, const Node *kernel) {
  return ir_string(ir, ir_operand(ir, kernel, KERNEL_NAME), 0);
}

void keep_entry_points(Job *job, StepRun steps) {
  Ir *ir = &job->ir;
  for (uint32_t i = 0; i < steps.count; i++) require_entry_point(job, &steps.items[i]);
  if (job_failed(job)) return;
  FOR_EACH_NODE(node, ir) {
    const bool is_kernel = ir_is_ext(node, SPVK_SET_Clspv, Clspv_Kernel);
    node->mark = is_kernel && !step_for(steps, kernel_name(ir, node)) ? FORMER_ENTRY : NO_ENTRY;
  }
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const bool stays = step_for(steps, name_of_entry(ir, entry_point));
    Node *function = function_of(ir, entry_point);
    if (function->opcode == OpFunction && function->mark != KEPT_ENTRY)
      function->mark = stays ? KEPT_ENTRY : FORMER_ENTRY;
    if (!stays) ir_remove(ir, entry_point);
  }
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES)
    if (ir_operand(ir, mode, 0)->mark == FORMER_ENTRY) ir_remove(ir, mode);
  remove_descriptions(ir, describes_former_entry);
  ir_remove_unused(ir, UNUSED_EVERYTHING & ~UNUSED_LISTED);
}

bool is_renaming(const char *argument) {
  const char *equals = strchr(argument, '=');
  return equals && equals[1];
}

static void rename_entry_point(Ir *ir, Node *entry_point, const char *name) {
  const Node *old = ir_copy(ir, entry_point);
  ir_truncate(entry_point, field_of(entry_point, ENTRY_NAME));
  ir_add_string(ir, entry_point, name);
  ir_add_from(ir, entry_point, old, ir_interface_start(old));
}

static void rename_kernel(Ir *ir, Node *kernel, const char *name) {
  Node *string = ir_make(ir, OpString, NULL, NO_OPERANDS);
  ir_add_string(ir, string, name);
  ir_set(kernel, KERNEL_NAME, as_id(ir_unique(ir, string)));
}

/* Only a stage and a name together have to be unique. Marks say which have been renamed. */
static void check_names(Job *job) {
  const Ir *ir = &job->ir;
  IntMap firsts = {0};
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const char *name = name_of_entry(ir, entry_point);
    const uint32_t model = ir_literal(entry_point, field_of(entry_point, ENTRY_MODEL));
    uint32_t *first = int_map_at(&job->arena, &firsts, hash_word(hash_string(name), model));
    if (!first) return;
    const Node *other = ir_node(ir, *first);
    if (!ir_exists(other)) {
      *first = entry_point->self;
    } else if (other->mark != entry_point->mark && strcmp(name_of_entry(ir, other), name) == 0) {
      job_error(job, RULE_EDIT_CLASH, entry_point, "two %E entry points would be named \"%s\"",
                SPVK_KIND_ExecutionModel, model, name);
      job_note(job, other, "this is the other");
    }
  }
}

void rename_entry_points(Job *job, StepRun steps) {
  Ir *ir = &job->ir;
  for (uint32_t i = 0; i < steps.count; i++) {
    const Step *step = &steps.items[i];
    if (!steps.ignores_missing) require_entry_point(job, step);
    const char *old = arena_copy_text(&job->arena, step->argument, old_name_length(step));
    const Step *first = old ? step_for(steps, old) : NULL;
    if (first && strcmp(new_name(first), new_name(step)) != 0)
      job_error(job, RULE_EDIT_AMBIGUOUS, NULL, "\"%s\" would be renamed to both \"%s\" and \"%s\"",
                old, new_name(first), new_name(step));
  }
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const Step *step = step_for(steps, name_of_entry(ir, entry_point));
    entry_point->mark = step ? 1 + (uint32_t)(step - steps.items) : 0;
    if (step) rename_entry_point(ir, entry_point, new_name(step));
  }
  FOR_EACH_NODE(node, ir) {
    if (!ir_is_ext(node, SPVK_SET_Clspv, Clspv_Kernel)) continue;
    const Step *step = step_for(steps, kernel_name(ir, node));
    if (step) rename_kernel(ir, node, new_name(step));
  }
  check_names(job);
}
