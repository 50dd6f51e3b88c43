/* Which instructions may take a logical pointer, and which may give one. */
#ifndef VALIDATE_CORE_LOGICAL_POINTERS_H
#define VALIDATE_CORE_LOGICAL_POINTERS_H

#include "validate/core/memory.h"

#include "validate/core/logical_pointers.def"

void check_pointer_use(Checker *c, Inst inst);

/* The bits of the opcodes from `first` through `last`, which are in one run of 64. */
#define OPCODES(first, last) (((uint64_t)2 << (last) % 64) - ((uint64_t)1 << (first) % 64))

/* The commonest instructions take any pointer, or have rules of their own that see to them. */
static const uint64_t settled_opcodes[4] = {
    OPCODES(OpNop, OpConstant) - OPCODES(OpExtInst, OpExtInst) +
        OPCODES(OpFunctionParameter, OpFunctionEnd) + OPCODES(OpVariable, OpCopyMemory),
    OPCODES(OpCopyMemorySized, OpInBoundsAccessChain) + OPCODES(OpCopyObject, OpQuantizeToF16) +
        OPCODES(OpSNegate, OpFNegate),
    OPCODES(OpIAdd, OpFUnordGreaterThanEqual) - OPCODES(OpSelect, OpSelect),
    OPCODES(OpShiftRightLogical, OpAtomicXor) + OPCODES(OpLoopMerge, OpReturn)};

static ALWAYS_INLINE bool takes_any_pointer(uint32_t opcode) {
  return opcode < 64 * COUNT_OF(settled_opcodes) && bitset_has(settled_opcodes, opcode);
}

static ALWAYS_INLINE void check_pointer_permissions(Checker *c, Inst inst) {
  const uint32_t opcode = inst.opcode;
  if (!c->memory->restricted || shape_of(opcode)->section < SECTION_GLOBALS) return;
  /* Composites meet a pointer only if some composite type holds one. */
  const bool on_composites = opcode >= OpVectorExtractDynamic && opcode <= OpCompositeInsert;
  if (on_composites && !c->memory->has_pointer_parts) return;
  /* These may take any pointer, or take one only if they give one. */
  const bool goes_by_result = opcode == OpPhi || opcode == OpSelect || opcode == OpExtInst;
  if (!goes_by_result || is_kind(type_named(&c->types, inst.words[1]), POINTER))
    check_pointer_use(c, inst);
}

#endif
