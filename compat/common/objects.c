#include "common/objects.h"

spvk_val_options *dropin_val_options(spvk_env env, spv_const_validator_options options) {
  spvk_val_options *ours = spvk_val_options_create(NULL);
  if (!ours) return NULL;
  spvk_val_options_set_env(ours, env);
  spvk_val_options_set_limit(ours, SPVK_LIMIT_ERRORS, 1);
  if (!options) return ours;
  for (int i = 0; i < FLAG_COUNT; i++)
    spvk_val_options_set_flag(ours, (spvk_val_flag)i, options->flags[i]);
  for (int i = 0; i < LIMIT_COUNT; i++)
    if (options->has_limit[i])
      spvk_val_options_set_limit(ours, (spvk_val_limit)i, options->limits[i]);
  for (int i = 0; i <= SPVK_HEAP_TENSOR; i++)
    spvk_val_options_set_descriptor_layout(ours, (spvk_heap_resource)i, options->sizes[i],
                                           options->alignments[i]);
  return ours;
}
