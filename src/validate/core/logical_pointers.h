/* Which instructions may take a logical pointer, and which may give one. */
#ifndef VALIDATE_CORE_LOGICAL_POINTERS_H
#define VALIDATE_CORE_LOGICAL_POINTERS_H

#include "validate/core/memory.h"

#include "validate/core/logical_pointers.def"

void check_pointer_use(Checker *c, Inst inst);

/* Fills in Checker.pointer_free, once the module's setups have run. */
void find_pointer_free_opcodes(Checker *c);

static ALWAYS_INLINE bool is_pointer_free(const Checker *c, uint32_t opcode) {
  return opcode < 64 * COUNT_OF(c->pointer_free) && bitset_has(c->pointer_free, opcode);
}

static ALWAYS_INLINE void check_pointer_permissions(Checker *c, Inst inst) {
  const uint32_t opcode = inst.opcode;
  if (!c->memory->restricted || shape_of(opcode)->section < SECTION_GLOBALS) return;
  /* These may take any pointer, or take one only if they give one. */
  const bool goes_by_result = opcode == OpPhi || opcode == OpSelect || opcode == OpExtInst;
  if (!goes_by_result || is_kind(type_named(&c->types, inst.words[1]), POINTER))
    check_pointer_use(c, inst);
}

#endif
