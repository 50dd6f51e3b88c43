/* Counts how often a loop runs, by working out its exit test for one trip after another. */
#ifndef OPTIMIZE_TRIPS_H
#define OPTIMIZE_TRIPS_H

#include "optimize/optimizer.h"

typedef struct {
  uint32_t header, before, latch; /* blocks: the last two branch to the first */
  uint32_t test;                  /* the block whose branch ends the loop */
  uint32_t exit;                  /* the operand of that branch that leaves */
  uint32_t trips;                 /* how often it does not */
} Loop;

typedef enum { TRIPS_KNOWN, TRIPS_UNKNOWN, TRIPS_TOO_MANY } TripCount;

/* Fills in the last three fields from the first three. The loop may also have other exits. */
TripCount count_trips(Optimizer *o, Loop *loop, uint64_t most_trips);

#endif
