#include "optimize/options.h"

spvk_opt_options *spvk_opt_options_create(const spvk_allocator *allocator) {
  const spvk_opt_options defaults = default_opt_options(allocator);
  spvk_opt_options *options = defaults.allocator.allocate(defaults.allocator.user, sizeof *options);
  if (options) *options = defaults;
  return options;
}

void spvk_opt_options_destroy(spvk_opt_options *options) {
  if (options) options->allocator.release(options->allocator.user, options, sizeof *options);
}

spvk_status spvk_opt_options_set_recipe(spvk_opt_options *options, spvk_opt_recipe recipe) {
  static const uint32_t recipes[] = {[SPVK_OPT_FOR_SPEED] = PASSES_FOR_SPEED,
                                     [SPVK_OPT_FOR_SIZE] = PASSES_FOR_SIZE,
                                     [SPVK_OPT_NO_PASSES] = 0};
  if ((size_t)recipe >= COUNT_OF(recipes)) return SPVK_BAD_ARGUMENT;
  options->passes = recipes[recipe];
  return SPVK_OK;
}

static spvk_status set_bit(uint32_t *bits, uint32_t bit, uint32_t last, bool on) {
  if (bit > last) return SPVK_BAD_ARGUMENT;
  *bits = (*bits & ~(1u << bit)) | (uint32_t)on << bit;
  return SPVK_OK;
}

spvk_status spvk_opt_options_set_pass(spvk_opt_options *options, spvk_opt_pass pass, bool on) {
  return set_bit(&options->passes, pass, SPVK_PASS_LEGALIZE, on);
}

spvk_status spvk_opt_options_set_flag(spvk_opt_options *options, spvk_opt_flag flag, bool on) {
  return set_bit(&options->flags, flag, SPVK_OPT_ALLOW_ILLEGAL, on);
}

void spvk_opt_options_set_validation(spvk_opt_options *options, bool on,
                                     const spvk_val_options *validation) {
  options->validation = (Validation){validation, !on};
}

void spvk_opt_options_set_specialization(spvk_opt_options *options,
                                         const spvk_specialization *specialization) {
  options->specialization = specialization;
}
