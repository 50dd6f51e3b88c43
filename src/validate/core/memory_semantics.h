/* Memory semantics operands, for atomics and barriers. */
#ifndef VALIDATE_CORE_MEMORY_SEMANTICS_H
#define VALIDATE_CORE_MEMORY_SEMANTICS_H

#include "validate/checker.h"
#include "validate/core/memory_semantics.def"

/* Checks the memory scope at `word`, and the semantics that follow it. */
void check_scope_and_semantics(Checker *c, Inst inst, uint32_t word);

/* The same for a compare-and-exchange, where a second semantics follows for when it fails. */
void check_scope_and_both_semantics(Checker *c, Inst inst, uint32_t word);

#endif
