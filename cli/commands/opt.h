/* What the two forms of spvkit opt share: each file alone, and a whole pipeline. */
#ifndef CLI_COMMANDS_OPT_H
#define CLI_COMMANDS_OPT_H

#include "commands/val_run.h"
#include "spvkit/optimize.h"
#include "support/reflected.h"

typedef struct {
  ValRun run;
  Destinations destinations;
  spvk_opt_recipe recipe;
  uint32_t flags; /* a bit for each spvk_opt_flag */
  bool legalizes, skips_validation, is_pipeline;
  SpecSettings settings; /* of a pipeline, in which each stage takes those that it has */
} OptRun;

/* Each file has options of its own, as it may have an environment of its own. NULL if memory ran
 * out. */
spvk_opt_options *make_opt_options(const OptRun *opt);

/* Writes a result, and leaves any remarks or trouble in the task. */
spvk_status deliver_optimized(const OptRun *opt, FileTask *task, const spvk_binary *binary);

/* Gives the exit code. */
int optimize_pipeline(OptRun *opt);

#endif
