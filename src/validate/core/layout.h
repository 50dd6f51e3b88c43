/* Where each instruction may stand: sections, functions and blocks. */
#ifndef VALIDATE_CORE_LAYOUT_H
#define VALIDATE_CORE_LAYOUT_H

#include "validate/checker.h"
#include "validate/core/layout.def"

void check_change_of_place(Checker *c, Inst inst, const OpcodeShape *shape);

/* Runs before the Checker steps into the function or block that `inst` opens. */
static inline void check_place(Checker *c, Inst inst, const OpcodeShape *shape) {
  const bool same_section = shape->section == c->section;
  const bool in_code = c->block && shape->section >= SECTION_FUNCTIONS &&
                       shape->section != SECTION_GRAPHS && !shape->structural &&
                       inst.opcode != OpFunctionParameter;
  if (!(in_code || (same_section && c->section < SECTION_FUNCTIONS)))
    check_change_of_place(c, inst, shape);
}

void check_module_ending(Checker *c);

#endif
