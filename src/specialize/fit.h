/* Whether the values of specialization constants suit the sizes that depend on them. */
#ifndef SPECIALIZE_FIT_H
#define SPECIALIZE_FIT_H

#include "specialize/fold.h"

typedef enum {
  FITS,
  MISFIT_OVERLAP, /* an array has outgrown the offset or the stride that the module fixes */
  MISFIT_SIZE     /* a length, or a dimension of a workgroup, is not positive */
} Fit;

/* The worst misfit, which `error` then describes. FITS if memory ran out. */
Fit check_fit(const Folder *folder, spvk_error *error);

/* The constant that is the WorkgroupSize built-in, or 0. It overrides the execution modes. */
uint32_t workgroup_size_constant(const Module *module);

#endif
