/* Only OpExtInstWithForwardRefsKHR may name what comes after it, as the debug information of a
 * class and its methods must. */
#include "ir/preamble.h"
#include "rewrite/resources.h"
#include "rewrite/rewrite.h"

/* The writer moves types, constants and new instructions ahead of their users. Any instruction may
 * name a later function, so that is only a reason to keep the opcode. */
static bool is_written_later(const Node *user, const Node *node) {
  if (node->mark) return false;
  if (is_ext_inst(node->opcode)) return node->origin && node->count > EXT_OPERANDS;
  return user->opcode != OpExtInst && (node->opcode == OpFunction || !ir_is_global(node));
}

/* Whether it needs the extension. Marks say what has been passed. */
static bool mend_opcode(const Ir *ir, Node *node) {
  bool looks_ahead = false;
  if (is_ext_inst(node->opcode) && set_is_non_semantic(node->set)) {
    FOR_EACH_ID(i, node) looks_ahead |= is_written_later(node, ir_operand(ir, node, i));
    node->opcode = looks_ahead ? OpExtInstWithForwardRefsKHR : OpExtInst;
  }
  node->mark = true;
  return looks_ahead;
}

static bool mend_function(const Ir *ir, const Node *function) {
  bool looks_ahead = false;
  FOR_EACH_ID(i, function) ir_operand(ir, function, i)->mark = true;
  FOR_EACH_CHILD(block, ir, function) {
    block->mark = true;
    FOR_EACH_CHILD(node, ir, block) looks_ahead |= mend_opcode(ir, node);
  }
  return looks_ahead;
}

void mend_forward_references(Ir *ir) {
  bool has_sets = false, looks_ahead = false;
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS) has_sets |= set_is_non_semantic(import->set);
  if (!has_sets) return;
  clear_marks(ir);
  for (uint32_t section = SECTION_GLOBALS; section <= SECTION_FUNCTIONS; section++)
    FOR_EACH_IN_SECTION(global, ir, section) {
      looks_ahead |= mend_opcode(ir, global);
      if (global->opcode == OpFunction) looks_ahead |= mend_function(ir, global);
    }
  if (looks_ahead) ir_declare_extension(ir, SPV_KHR_relaxed_extended_instruction);
}
