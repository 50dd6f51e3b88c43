/* The FPFastMathDefault execution mode, and the older controls that it replaces. */
#ifndef VALIDATE_CORE_FAST_MATH_H
#define VALIDATE_CORE_FAST_MATH_H

#include "validate/checker.h"

/* Checks the operands of the instruction that sets the mode. */
void check_fast_math_default(Checker *c, Inst inst);

#endif
