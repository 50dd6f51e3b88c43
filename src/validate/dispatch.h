/* Calls the functions that the .def files name. */
#ifndef VALIDATE_DISPATCH_H
#define VALIDATE_DISPATCH_H

#include "validate/checker.h"

void run_module_setups(Checker *c);
void run_instruction_check(Checker *c, Inst inst);
void run_module_checks(Checker *c);
void run_strict_checks(Checker *c);

#endif
