/* The options of the optimizer, which SPIRV-Tools keeps in its main library. */
#include <stdlib.h>

#include "context.h"

spv_optimizer_options spvOptimizerOptionsCreate(void) {
  spv_optimizer_options options = malloc(sizeof *options);
  if (options)
    *options =
        (spv_optimizer_options_t){.max_id_bound = kDefaultMaxIdBound, .runs_validator = true};
  return options;
}

void spvOptimizerOptionsDestroy(spv_optimizer_options options) { free(options); }

void spvOptimizerOptionsSetRunValidator(spv_optimizer_options options, bool on) {
  options->runs_validator = on;
}

void spvOptimizerOptionsSetValidatorOptions(spv_optimizer_options options,
                                            spv_validator_options validator) {
  options->validator = *validator;
}

void spvOptimizerOptionsSetMaxIdBound(spv_optimizer_options options, uint32_t bound) {
  options->max_id_bound = bound;
}

void spvOptimizerOptionsSetPreserveBindings(spv_optimizer_options options, bool on) {
  options->preserves_bindings = on;
}

void spvOptimizerOptionsSetPreserveSpecConstants(spv_optimizer_options options, bool on) {
  options->preserves_spec_constants = on;
}
