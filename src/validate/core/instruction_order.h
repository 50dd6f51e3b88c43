/* Where each instruction may stand: sections, functions and blocks. */
#ifndef VALIDATE_CORE_INSTRUCTION_ORDER_H
#define VALIDATE_CORE_INSTRUCTION_ORDER_H

#include "validate/checker.h"
#include "validate/core/instruction_order.def"

void check_change_of_place(Checker *c, Inst inst, const OpcodeShape *shape);

/* Runs before the Checker steps into the function or block that `inst` opens. */
static ALWAYS_INLINE void check_place(Checker *c, Inst inst, const OpcodeShape *shape) {
  const bool is_code =
      shape->section == SECTION_FUNCTIONS || shape->section == SECTION_GLOBALS_OR_FUNCTIONS;
  const bool frames = inst.opcode == OpFunction || inst.opcode == OpFunctionParameter ||
                      inst.opcode == OpFunctionEnd;
  bool is_in_place = shape->section == c->section && c->section < SECTION_FUNCTIONS;
  if (inst.opcode == OpLabel)
    is_in_place = c->function && !c->block;
  else if (is_code && !frames)
    is_in_place = c->block || (is_variable(inst.opcode) && c->section == SECTION_GLOBALS);
  if (!is_in_place) check_change_of_place(c, inst, shape);
}

void check_module_ending(Checker *c);

#endif
