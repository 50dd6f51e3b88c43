/* Removes what does not change what a module does. */
#include "edit/edits.h"
#include "ir/uses.h"

static void remove_section(Ir *ir, uint32_t section) {
  FOR_EACH_IN_SECTION(node, ir, section) ir_remove(ir, node);
}

void strip_debug(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  remove_section(ir, SECTION_NAMES);
  remove_section(ir, SECTION_PROCESSES);
  remove_section(ir, SECTION_PLACES);
  FOR_EACH_NODE(node, ir)
    if (ir_is_debug_info(node) ||
        (opcode_is(node->opcode, CLASS(DEBUG)) && node->opcode != OpString))
      ir_remove(ir, node);
  /* A string may be the format of a DebugPrintf. */
  Uses uses;
  if (!uses_build(&uses, ir)) return;
  FOR_EACH_IN_SECTION(string, ir, SECTION_SOURCE)
    if (!use_count(&uses, string)) ir_remove(ir, string);
}
