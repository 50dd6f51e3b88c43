/* The optional mask of a memory access, and the operands that follow from it. */
#ifndef VALIDATE_CORE_MEMORY_OPERANDS_H
#define VALIDATE_CORE_MEMORY_OPERANDS_H

#include "validate/checker.h"
#include "validate/core/memory_operands.def"

enum { ACCESS_READS = 1 << 0, ACCESS_WRITES = 1 << 1 };

typedef struct {
  uint32_t directions;
  const Type *pointer; /* or the none type, where the storage class does not matter */
  const Type *data;    /* what must be aligned, or the none type */
} MemoryAccess;

/* `word` is the mask's, and may be past the end. */
void check_memory_operands(Checker *c, Inst inst, uint32_t word, MemoryAccess access);

/* The word after the mask at `word` and its operands. */
uint32_t after_memory_operands(Inst inst, uint32_t word);

#endif
