/* The types of the group and non-uniform instructions, in one table. */
#ifndef VALIDATE_CORE_GROUP_SIGNATURES_H
#define VALIDATE_CORE_GROUP_SIGNATURES_H

#include "validate/checker.h"

/* Checks the result, and the operands that follow the scope and any group operation. */
void check_group_signature(Checker *c, Inst inst);

#endif
