/* What the optimizer's C and C++ interfaces share. */
#ifndef COMPAT_OPTIMIZER_RUN_H
#define COMPAT_OPTIMIZER_RUN_H

#include "passes/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Runs a plan with the options of SPIRV-Tools, which may be NULL. `settings` gives the rest. */
spvk_status dropin_run_with_options(const Plan *plan, spv_target_env env,
                                    spv_const_optimizer_options options, RunSettings settings,
                                    const uint32_t *words, size_t word_count, spvk_binary **binary);

#ifdef __cplusplus
}
#endif

#endif
