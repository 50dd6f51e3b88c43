/* The optimizer's C interface. */
#include <stdlib.h>

#include "common/environments.h"
#include "common/objects.h"
#include "optimizer/run.h"

struct spv_optimizer_t {
  spv_target_env env;
  spv_message_consumer consumer;
  Plan plan;
};

spv_optimizer_t *spvOptimizerCreate(spv_target_env env) {
  spv_optimizer_t *optimizer = calloc(1, sizeof *optimizer);
  if (optimizer) optimizer->env = env;
  return optimizer;
}

void spvOptimizerDestroy(spv_optimizer_t *optimizer) {
  if (optimizer) dropin_plan_free(&optimizer->plan);
  free(optimizer);
}

void spvOptimizerSetMessageConsumer(spv_optimizer_t *optimizer, spv_message_consumer consumer) {
  optimizer->consumer = consumer;
}

static void pass_on(void *user, spv_message_level_t level, const spv_position_t *position,
                    const char *message) {
  const spv_optimizer_t *optimizer = user;
  optimizer->consumer(level, "input", position, message);
}

static Listener listener_of(spv_optimizer_t *optimizer) {
  return (Listener){optimizer->consumer ? pass_on : NULL, optimizer};
}

static bool add_flags(spv_optimizer_t *optimizer, const char **flags, size_t count,
                      bool keeps_interface) {
  for (size_t i = 0; i < count; i++)
    if (!dropin_plan_add_text(&optimizer->plan, flags[i], keeps_interface, listener_of(optimizer)))
      return false;
  return true;
}

static void add_recipe(spv_optimizer_t *optimizer, const char *flag) {
  optimizer->plan.lost_a_step |= !add_flags(optimizer, &flag, 1, false);
}

void spvOptimizerRegisterLegalizationPasses(spv_optimizer_t *optimizer) {
  add_recipe(optimizer, "--legalize-hlsl");
}

void spvOptimizerRegisterPerformancePasses(spv_optimizer_t *optimizer) {
  add_recipe(optimizer, "-O");
}

void spvOptimizerRegisterSizePasses(spv_optimizer_t *optimizer) { add_recipe(optimizer, "-Os"); }

bool spvOptimizerRegisterPassFromFlag(spv_optimizer_t *optimizer, const char *flag) {
  return add_flags(optimizer, &flag, 1, false);
}

bool spvOptimizerRegisterPassesFromFlags(spv_optimizer_t *optimizer, const char **flags,
                                         size_t count) {
  return add_flags(optimizer, flags, count, false);
}

bool spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(spv_optimizer_t *optimizer,
                                                                    const char **flags,
                                                                    size_t count) {
  return add_flags(optimizer, flags, count, true);
}

spvk_status dropin_run_with_options(const Plan *plan, spv_target_env env,
                                    spv_const_optimizer_options options, RunSettings settings,
                                    const uint32_t *words, size_t word_count,
                                    spvk_binary **binary) {
  *binary = NULL;
  const Environment *environment = dropin_environment(env);
  if (!environment) {
    dropin_tell(settings.listener, SPV_MSG_ERROR, "the target environment is not supported");
    return SPVK_BAD_ARGUMENT;
  }
  spvk_val_options *validation =
      dropin_val_options(environment->env, options ? &options->validator : NULL);
  if (!validation) return SPVK_OUT_OF_MEMORY;
  settings.validation = validation;
  settings.validates_input = !options || options->runs_validator;
  settings.keeps_bindings = options && options->preserves_bindings;
  settings.keeps_spec_constants = options && options->preserves_spec_constants;
  settings.max_id_bound = options ? options->max_id_bound : kDefaultMaxIdBound;
  const spvk_status status =
      dropin_plan_run(plan, words, words ? 4 * word_count : 0, &settings, binary);
  spvk_val_options_destroy(validation);
  return status;
}

static void release_binary(void *binary) { spvk_binary_destroy(binary); }

spv_result_t spvOptimizerRun(spv_optimizer_t *optimizer, const uint32_t *words, size_t word_count,
                             spv_binary *optimized, spv_optimizer_options options) {
  *optimized = NULL;
  spvk_binary *binary;
  const spvk_status status = dropin_run_with_options(
      &optimizer->plan, optimizer->env, options, (RunSettings){.listener = listener_of(optimizer)},
      words, word_count, &binary);
  if (status != SPVK_OK)
    return status == SPVK_OUT_OF_MEMORY ? SPV_ERROR_OUT_OF_MEMORY : SPV_ERROR_INTERNAL;
  OwnedBinary *owned = malloc(sizeof *owned);
  if (!owned) {
    spvk_binary_destroy(binary);
    return SPV_ERROR_OUT_OF_MEMORY;
  }
  *owned = (OwnedBinary){.owner = binary, .release = release_binary};
  owned->shown.code = (uint32_t *)spvk_binary_words(binary, &owned->shown.wordCount);
  *optimized = &owned->shown;
  return SPV_SUCCESS;
}
