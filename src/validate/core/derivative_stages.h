/* Where derivatives exist, for the instructions that take them openly or to pick a level of detail.
 */
#ifndef VALIDATE_CORE_DERIVATIVE_STAGES_H
#define VALIDATE_CORE_DERIVATIVE_STAGES_H

#include "validate/checker.h"
#include "validate/core/derivative_stages.def"

/* Requires that each entry point that reaches the current function can take derivatives. */
void require_derivatives(Checker *c, Inst inst);

#endif
