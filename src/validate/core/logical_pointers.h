/* Which instructions may take a logical pointer, and which may give one. */
#ifndef VALIDATE_CORE_LOGICAL_POINTERS_H
#define VALIDATE_CORE_LOGICAL_POINTERS_H

#include "validate/core/memory.h"

#include "validate/core/logical_pointers.def"

void check_pointer_use(Checker *c, Inst inst);

/* Fills in Checker.pointer_groups, once the module's setups have run. */
void choose_pointer_groups(Checker *c);

/* Whether check_pointer_use has to look at an instruction. */
static ALWAYS_INLINE bool may_misuse_pointers(const Checker *c, Inst inst) {
  const uint32_t opcode = inst.opcode;
  if (!in_group(opcode, c->pointer_groups)) return false;
  /* These may take any pointer, or take one only if they give one. */
  if (opcode == OpPhi || opcode == OpSelect || opcode == OpExtInst || opcode == OpFunctionCall ||
      opcode == OpFunction)
    return is_kind(type_named(&c->types, inst.words[1]), POINTER);
  return shape_of(opcode)->section >= SECTION_GLOBALS;
}

#endif
