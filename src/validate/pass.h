/* The one pass over a module's instructions. */
#ifndef VALIDATE_PASS_H
#define VALIDATE_PASS_H

#include "validate/checker.h"

void check_instructions(Checker *c);

/* Only the check that the .def files name for the opcode. */
void run_instruction_check(Checker *c, Inst inst);

#endif
