/* Calls the functions that the .def files name for a module as a whole. */
#ifndef VALIDATE_DISPATCH_H
#define VALIDATE_DISPATCH_H

#include "validate/checker.h"

void run_module_setups(Checker *c);
void run_module_checks(Checker *c);
void run_strict_checks(Checker *c);

#endif
