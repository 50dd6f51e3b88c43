/* The optimizer's plan for a module. */
#include "ir/unused.h"
#include "optimize/options.h"

static uint32_t unused_kinds(const spvk_opt_options *options) {
  const uint32_t passes = options->passes, flags = options->flags;
  return (passes & PASS(UNUSED_FUNCTIONS) ? UNUSED_FUNCTIONS : 0) |
         (passes & PASS(UNUSED_CONSTANTS) ? UNUSED_CONSTANTS : 0) |
         (passes & PASS(UNUSED_TYPES) ? UNUSED_TYPES : 0) |
         (passes & PASS(UNUSED_VARIABLES) ? UNUSED_VARIABLES : 0) |
         (flags & OPT_FLAG(KEEP_SPEC_CONSTANTS) ? 0 : UNUSED_SPEC_CONSTANTS) |
         (flags & OPT_FLAG(KEEP_BINDINGS) ? 0 : UNUSED_BINDINGS) |
         (flags & OPT_FLAG(KEEP_INTERFACE) ? 0 : UNUSED_LISTED);
}

spvk_status spvk_optimize(const void *data, size_t size, const spvk_opt_options *options,
                          spvk_binary **binary, spvk_report **report) {
  const spvk_opt_options defaults = default_opt_options(NULL);
  if (!options) options = &defaults;
  ArenaSeed seed;
  Job job;
  if (job_open(&job, &options->allocator, &seed, data, size, options->validation))
    ir_remove_unused(&job.ir, unused_kinds(options));
  job.numbering = options->flags & OPT_FLAG(KEEP_IDS) ? KEEP_IDS : COMPACT_IDS;
  return job_close(&job, binary, report);
}
