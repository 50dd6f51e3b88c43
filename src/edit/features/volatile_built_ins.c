/* Says Volatile for the built-ins that can change while an invocation runs. */
#include "analysis/calls.h"
#include "edit/features/edits.h"
#include "ir/interfaces.h"
#include "ir/notes.h"
#include "ir/types.h"

static bool can_change(const Ir *ir, uint32_t model, uint32_t built_in) {
  if (built_in == BuiltIn_HelperInvocation)
    return model == ExecutionModel_Fragment && ir->version >= SPVK_SPIRV_VERSION(1, 6);
  return stages_where_volatile(built_in) & stage_of_model(model);
}

static void mark_changing_variables(const Ir *ir) {
  FOR_EACH_NODE(node, ir) node->mark = false;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    for (uint32_t i = ir_interface_start(entry_point); i < entry_point->count; i++) {
      Node *variable = ir_operand(ir, entry_point, i);
      const Node *note = ir_find_decoration(ir, variable, NO_MEMBER, Decoration_BuiltIn);
      if (ir_exists(note) && can_change(ir, ir_literal(entry_point, ENTRY_MODEL), note_value(note)))
        variable->mark = true;
    }
}

/* A stage that shares the variable but has no need of this loses nothing but a little speed. */
void spread_volatile(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  mark_changing_variables(ir);
  if (ir_literal(ir_first(ir, ir_section(ir, SECTION_MEMORY_MODEL)), 1) != MemoryModel_Vulkan) {
    FOR_EACH_IN_SECTION(variable, ir, SECTION_GLOBALS)
      if (variable->mark && !ir_has_decoration(ir, variable, Decoration_Volatile))
        ir_decorate(ir, variable, NO_MEMBER, Decoration_Volatile, NO_OPERANDS);
    return;
  }
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) {
        if (!ir_operand(ir, node, 0)->mark) continue;
        node->mark = is_pointer_type(ir_type(ir, node));
        if (node->opcode == OpLoad) add_memory_operands(ir, node, 1, MemoryAccess_Volatile, NULL);
      }
}
