/* The steps of a reduction, and the making of one module from another. */
#ifndef REDUCE_STEPS_H
#define REDUCE_STEPS_H

#include "ir/job.h"

typedef struct spvk_reduce_options {
  spvk_allocator allocator;
  Validation validation;
  uint32_t function; /* an id, or 0 */
} ReduceOptions;

typedef struct {
  uint32_t step;
  uint32_t first, end; /* the run of the step's sites to act on; it may be empty */
} Order;

typedef struct {
  uint32_t site_count;
  spvk_binary *binary;  /* NULL if nothing was cut. It may be invalid, or larger. */
  uint64_t fingerprint; /* the same for modules that differ only in their ids */
} Attempt;

extern const uint32_t step_count;

const char *step_description(uint32_t step);

/* False if memory ran out. */
bool attempt_step(const ReduceOptions *options, const spvk_binary *from, Order order,
                  Attempt *attempt);

#endif
