/* The functions that entry points reach, in groups whose members all reach each other. Without
 * recursion, each function is a group of its own. */
#ifndef ANALYSIS_CALL_CYCLES_H
#define ANALYSIS_CALL_CYCLES_H

#include "analysis/calls.h"

typedef struct {
  WordList order;    /* functions: a group stands together, leader first, after all that it calls */
  uint32_t *leaders; /* by function; 0 for one that no entry point reaches */
} CallGroups;

/* False if memory ran out. */
bool call_groups_build(CallGroups *groups, Arena *arena, const Module *module);

#endif
