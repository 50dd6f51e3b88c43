/* What a public spvk_opt_options holds. */
#ifndef OPTIMIZE_OPTIONS_H
#define OPTIMIZE_OPTIONS_H

#include "ir/job.h"
#include "spvkit/optimize.h"

#define PASS(name) ((uint32_t)1 << SPVK_PASS_##name)
#define OPT_FLAG(name) ((uint32_t)1 << SPVK_OPT_##name)

enum {
  PASSES_FOR_SPEED = PASS(UNUSED_MEMBERS) - 1,
  PASSES_FOR_SIZE = PASSES_FOR_SPEED | PASS(UNUSED_MEMBERS)
};

struct spvk_opt_options {
  spvk_allocator allocator;
  uint32_t passes, flags;
  Validation validation;
  const spvk_specialization *specialization;
};

static inline spvk_opt_options default_opt_options(const spvk_allocator *allocator) {
  return (spvk_opt_options){.allocator = allocator_or_default(allocator),
                            .passes = PASSES_FOR_SPEED};
}

#endif
