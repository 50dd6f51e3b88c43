/* Where an id that is defined in a function may be used. */
#ifndef VALIDATE_FLOW_SSA_H
#define VALIDATE_FLOW_SSA_H

#include "validate/checker.h"
#include "validate/flow/ssa.def"

/* For a word of `user` that holds an id defined earlier: in `block`, or as a parameter. Both are
 * false after a finding. */
bool check_local_use(Checker *c, Inst user, uint32_t word, uint32_t block);
bool check_parameter_use(Checker *c, Inst user, uint32_t word);

#endif
