/* What two neighbouring stages of a pipeline do for each other. pipeline.c says in what order. */
#ifndef OPTIMIZE_STAGES_H
#define OPTIMIZE_STAGES_H

#include "rewrite/ports.h"

/* The outputs of one stage, and the inputs of the next. */
typedef struct {
  Ports outputs, inputs;
} Boundary;

/* Where an output is always the same constant, the next stage uses that. Gives the number of loads
 * that changed. */
uint32_t forward_constants(const Boundary *boundary);

/* Takes the components that are never read out of vectors, on both sides, and gives their number.
 * The stores that meet no demand are gone already. */
uint32_t narrow_vectors(const Boundary *boundary);

/* Takes the outputs that meet no input off the entry point's list, and gives their number. The same
 * holds. */
uint32_t unlist_unmatched_outputs(const Boundary *boundary);

#endif
