/* The options of the optimizer, the reducer and the fuzzer, which are all in the main library. */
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

struct spv_reducer_options_t {
  uint32_t step_limit, target_function;
  bool fails_on_invalid;
};

spv_reducer_options spvReducerOptionsCreate(void) {
  return calloc(1, sizeof(spv_reducer_options_t));
}

void spvReducerOptionsDestroy(spv_reducer_options options) { free(options); }

void spvReducerOptionsSetStepLimit(spv_reducer_options options, uint32_t limit) {
  options->step_limit = limit;
}

void spvReducerOptionsSetFailOnValidationError(spv_reducer_options options, bool on) {
  options->fails_on_invalid = on;
}

void spvReducerOptionsSetTargetFunction(spv_reducer_options options, uint32_t id) {
  options->target_function = id;
}

struct spv_fuzzer_options_t {
  uint32_t seed, shrinker_step_limit;
  int32_t replay_range;
  bool validates_replay, validates_passes, runs_all_passes;
};

spv_fuzzer_options spvFuzzerOptionsCreate(void) { return calloc(1, sizeof(spv_fuzzer_options_t)); }

void spvFuzzerOptionsDestroy(spv_fuzzer_options options) { free(options); }

void spvFuzzerOptionsEnableReplayValidation(spv_fuzzer_options options) {
  options->validates_replay = true;
}

void spvFuzzerOptionsSetRandomSeed(spv_fuzzer_options options, uint32_t seed) {
  options->seed = seed;
}

void spvFuzzerOptionsSetReplayRange(spv_fuzzer_options options, int32_t range) {
  options->replay_range = range;
}

void spvFuzzerOptionsSetShrinkerStepLimit(spv_fuzzer_options options, uint32_t limit) {
  options->shrinker_step_limit = limit;
}

void spvFuzzerOptionsEnableFuzzerPassValidation(spv_fuzzer_options options) {
  options->validates_passes = true;
}

void spvFuzzerOptionsEnableAllPasses(spv_fuzzer_options options) {
  options->runs_all_passes = true;
}
