#include "validate/options.h"

#include "grammar/environment.h"

Options default_options(const spvk_allocator *allocator) {
  return (Options){.arena.allocator = allocator_or_default(allocator),
                   .env = SPVK_ENV_SPV_1_6,
                   .limits = {[SPVK_LIMIT_STRUCT_MEMBERS] = 16383,
                              [SPVK_LIMIT_STRUCT_DEPTH] = 255,
                              [SPVK_LIMIT_LOCAL_VARIABLES] = 524287,
                              [SPVK_LIMIT_GLOBAL_VARIABLES] = 65535,
                              [SPVK_LIMIT_SWITCH_BRANCHES] = 16383,
                              [SPVK_LIMIT_FUNCTION_ARGS] = 255,
                              [SPVK_LIMIT_CONTROL_FLOW_NESTING_DEPTH] = 1023,
                              [SPVK_LIMIT_ACCESS_CHAIN_INDEXES] = 255,
                              [SPVK_LIMIT_ID_BOUND] = 0x3FFFFF,
                              [SPVK_LIMIT_ERRORS] = 100}};
}

bool options_allow(const Options *options, const spvk_rule *rule) {
  for (uint32_t i = 0; i < options->allowed.count; i++)
    if (options->allowed.items[i] == rule) return true;
  return false;
}

spvk_val_options *spvk_val_options_copy(const spvk_val_options *options) {
  Options *copy = arena_create_owner(&options->arena.allocator, sizeof *copy);
  if (!copy) return NULL;
  const Arena arena = copy->arena;
  *copy = *options;
  copy->arena = arena;
  copy->allowed.count = copy->allowed.capacity = 0;
  for (uint32_t i = 0; i < options->allowed.count; i++)
    LIST_ADD(&copy->arena, copy->allowed, options->allowed.items[i]);
  if (!copy->arena.failed) return copy;
  spvk_val_options_destroy(copy);
  return NULL;
}

spvk_val_options *spvk_val_options_create(const spvk_allocator *allocator) {
  const Options defaults = default_options(allocator);
  return spvk_val_options_copy(&defaults);
}

void spvk_val_options_destroy(spvk_val_options *options) {
  if (options) arena_release(&options->arena);
}

spvk_env spvk_val_options_env(const spvk_val_options *options) { return options->env; }

spvk_status spvk_val_options_set_env(spvk_val_options *options, spvk_env env) {
  if (!environment_of(env)) return SPVK_BAD_ARGUMENT;
  options->env = env;
  return SPVK_OK;
}

spvk_status spvk_val_options_set_flag(spvk_val_options *options, spvk_val_flag flag, bool on) {
  if ((uint32_t)flag > SPVK_VAL_BEFORE_HLSL_LEGALIZATION) return SPVK_BAD_ARGUMENT;
  options->flags = (options->flags & ~(1u << flag)) | (uint32_t)on << flag;
  return SPVK_OK;
}

spvk_status spvk_val_options_set_limit(spvk_val_options *options, spvk_val_limit limit,
                                       uint32_t value) {
  if ((size_t)limit >= COUNT_OF(options->limits)) return SPVK_BAD_ARGUMENT;
  options->limits[limit] = value;
  return SPVK_OK;
}

spvk_status spvk_val_options_set_descriptor_layout(spvk_val_options *options,
                                                   spvk_heap_resource resource, uint32_t size,
                                                   uint32_t alignment) {
  if ((size_t)resource >= COUNT_OF(options->descriptors)) return SPVK_BAD_ARGUMENT;
  options->descriptors[resource] = (DescriptorLayout){size, alignment};
  return SPVK_OK;
}

spvk_status spvk_val_options_allow(spvk_val_options *options, const spvk_rule *rule) {
  if (!rule || !spvk_rule_is_allowable(rule)) return SPVK_BAD_ARGUMENT;
  if (options_allow(options, rule)) return SPVK_OK;
  return LIST_ADD(&options->arena, options->allowed, rule) ? SPVK_OK : SPVK_OUT_OF_MEMORY;
}

void spvk_val_options_set_specialization(spvk_val_options *options,
                                         const spvk_specialization *specialization) {
  options->specialization = specialization;
}
