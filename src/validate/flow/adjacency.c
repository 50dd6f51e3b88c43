/* Instructions that must lead their block. */
#include "validate/flow/state.h"

#include "validate/flow/adjacency.def"

static bool is_transparent(const Module *module, Inst inst) {
  if (!is_ext_inst(inst.opcode)) return inst.opcode == OpLine || inst.opcode == OpNoLine;
  const uint32_t set = def_of(module, inst.words[2])->ext_set;
  return set == SPVK_SET_DebugInfo || set == SPVK_SET_OpenCLDebugInfo;
}

uint32_t end_of_leading(const Checker *c, Inst label, uint32_t opcode) {
  Inst inst = next_inst(c->module, label);
  while (inst.opcode == opcode || (opcode == OpVariable && is_variable(inst.opcode)) ||
         is_transparent(c->module, inst))
    inst = next_inst(c->module, inst);
  return inst.at ? inst.at : c->module->binary.count;
}

static COLD void report_late_variable(Checker *c, Inst inst, uint32_t function) {
  if (inst.words[3] != StorageClass_Function || !first_time(c, RULE_VARIABLE_PLACE, function))
    return;
  report(c, inst, RULE_VARIABLE_PLACE, "%N must be at the start of its function's first block");
  note(c, inst_at(c->module, c->flow->variables_end[function]), "the variables end");
}

/* The table of ids is quicker to go through than the instructions. */
void check_variable_places(Checker *c) {
  if (!c->may_have_late_variable) return;
  const Module *module = c->module;
  for (const Def *def = module->ids.defs, *end = def + module->ids.slot_count; def < end; def++) {
    if (!is_variable(def->opcode) || !def->index) continue;
    const uint32_t function = module->blocks.items[def->index].function;
    const uint32_t variables_end = c->flow->variables_end[function];
    if (UNLIKELY(def->at >= variables_end) && variables_end)
      report_late_variable(c, inst_at(module, def->at), function);
  }
}
