/* Removes what does not change what a module does. */
#include "edit/edits.h"
#include "ir/users.h"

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
  Users users;
  if (!ir_find_users(&users, ir)) return;
  FOR_EACH_IN_SECTION(string, ir, SECTION_SOURCE)
    if (!user_count(&users, string)) ir_remove(ir, string);
}
