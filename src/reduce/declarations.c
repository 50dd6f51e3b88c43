/* Cuts outside functions. */
#include "ir/interfaces.h"
#include "ir/unused.h"
#include "reduce/cutter.h"

static void cut_section(Cutter *cutter, uint32_t section) {
  FOR_EACH_IN_SECTION(node, cutter->ir, section)
    if (takes_site(cutter)) ir_remove(cutter->ir, node);
}

void cut_debug_info(Cutter *cutter) {
  Ir *ir = cutter->ir;
  cut_section(cutter, SECTION_NAMES);
  cut_section(cutter, SECTION_PROCESSES);
  FOR_EACH_IN_SECTION(node, ir, SECTION_SOURCE)
    if (node->opcode != OpString && takes_site(cutter)) ir_remove(ir, node);
  FOR_EACH_NODE(node, ir)
    if ((ir_is_debug_info(node) || node->opcode == OpLine) && takes_site(cutter))
      ir_remove(ir, node);
}

/* A test may need a function that nothing calls, so those are left to their own cut. */
void cut_unused(Cutter *cutter) {
  if (takes_site(cutter)) ir_remove_unused(cutter->ir, UNUSED_EVERYTHING & ~UNUSED_FUNCTIONS);
}

void cut_entry_points(Cutter *cutter) { cut_section(cutter, SECTION_ENTRY_POINTS); }

static void mark_parts(const Ir *ir, const Node *node) {
  ir_type(ir, node)->mark = true;
  FOR_EACH_ID(i, node) ir_operand(ir, node, i)->mark = true;
}

static void mark_what_code_needs(const Ir *ir) {
  const Node *globals = ir_section(ir, SECTION_GLOBALS);
  FOR_EACH_CHILD(global, ir, globals) global->mark = false;
  FOR_EACH_NODE(node, ir)
    if (!ir_is_global(node) || node->opcode == OpFunction) mark_parts(ir, node);
  for (Node *global = ir_last(ir, globals); ir_exists(global); global = ir_previous(ir, global))
    if (global->mark) mark_parts(ir, global);
}

/* Cutting a type that code needs would only repeat the cuts of that code. */
void cut_globals(Cutter *cutter) {
  Ir *ir = cutter->ir;
  mark_what_code_needs(ir);
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) {
    const bool is_least = opcode_is(node->opcode, CLASS(TYPE)) || node->opcode == OpUndef ||
                          node->opcode == OpConstantNull;
    if (!(is_least && node->mark) && takes_site(cutter)) ir_remove(ir, node);
  }
  FOR_EACH_IN_SECTION(node, ir, SECTION_FUNCTIONS)
    if (node->opcode != OpFunction && takes_site(cutter)) ir_remove(ir, node);
  FOR_EACH_IN_SECTION(node, ir, SECTION_SOURCE)
    if (node->opcode == OpString && takes_site(cutter)) ir_remove(ir, node);
}

void cut_decorations(Cutter *cutter) { cut_section(cutter, SECTION_DECORATIONS); }

static bool keeps_listed(const void *cutter, uint32_t index) {
  (void)index;
  return !takes_site(*(Cutter *const *)cutter);
}

void cut_preamble(Cutter *cutter) {
  cut_section(cutter, SECTION_CAPABILITIES);
  cut_section(cutter, SECTION_EXTENSIONS);
  cut_section(cutter, SECTION_IMPORTS);
  cut_section(cutter, SECTION_EXECUTION_MODES);
  FOR_EACH_IN_SECTION(entry, cutter->ir, SECTION_ENTRY_POINTS)
    keep_operands(entry, ir_interface_start(entry), keeps_listed, (const void *)&cutter);
}

void cut_id_gaps(Cutter *cutter) {
  if (takes_site(cutter)) cutter->job->numbering = COMPACT_IDS;
}
