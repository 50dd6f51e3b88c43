/* Whether two types have the same structure, whatever their ids and decorations. */
#ifndef ANALYSIS_MATCHING_H
#define ANALYSIS_MATCHING_H

#include "analysis/types.h"

typedef struct {
  const Types *types;
  Arena *arena;
  uint32_t *classes; /* by type index: equal for types of one structure. Made on first use. */
} Matching;

/* Arrays of one length, or structs, whose parts are the same or match in turn. */
bool types_match_logically(Matching *matching, const Type *a, const Type *b);

#endif
