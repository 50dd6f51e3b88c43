/* Which instructions may take a logical pointer, and which may give one. */
#ifndef VALIDATE_CORE_LOGICAL_POINTERS_H
#define VALIDATE_CORE_LOGICAL_POINTERS_H

#include "validate/core/memory.h"

#include "validate/core/logical_pointers.def"

void check_pointer_use(Checker *c, Inst inst);

/* Fills in Checker.pointer_groups, once the module's setups have run. */
void choose_pointer_groups(Checker *c);

/* For an opcode in those groups. */
static ALWAYS_INLINE void check_pointer_permissions(Checker *c, Inst inst) {
  const uint32_t opcode = inst.opcode;
  if (shape_of(opcode)->section < SECTION_GLOBALS) return;
  /* These may take any pointer, or take one only if they give one. */
  const bool goes_by_result = opcode == OpPhi || opcode == OpSelect || opcode == OpExtInst;
  if (!goes_by_result || is_kind(type_named(&c->types, inst.words[1]), POINTER))
    check_pointer_use(c, inst);
}

#endif
