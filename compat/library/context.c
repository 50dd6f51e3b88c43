/* Environments and contexts. */
#include "context.h"

#include <stdlib.h>

const char *spvSoftwareVersionString(void) { return "v" SPVK_VERSION; }

const char *spvSoftwareVersionDetailsString(void) { return COMPAT_VERSION; }

const char *spvTargetEnvDescription(spv_target_env env) {
  return dropin_environment(env) ? dropin_environment(env)->description : "";
}

bool spvParseTargetEnv(const char *name, spv_target_env *env) {
  spv_target_env found = SPV_ENV_UNIVERSAL_1_0;
  const bool known = name && dropin_find_environment(name, &found);
  if (env) *env = found;
  return known;
}

bool spvParseVulkanEnv(uint32_t vulkan_version, uint32_t spirv_version, spv_target_env *env) {
  static const struct {
    spv_target_env env;
    uint32_t minor;
  } rising[] = {{SPV_ENV_VULKAN_1_0, 0}, {SPV_ENV_VULKAN_1_1, 1}, {SPV_ENV_VULKAN_1_1_SPIRV_1_4, 1},
                {SPV_ENV_VULKAN_1_2, 2}, {SPV_ENV_VULKAN_1_3, 3}, {SPV_ENV_VULKAN_1_4, 4}};
  for (size_t i = 0; i < COUNT_OF(rising); i++) {
    if (vulkan_version > (1u << 22 | rising[i].minor << 12) ||
        spirv_version > spvk_env_spirv_version(dropin_environment(rising[i].env)->env))
      continue;
    *env = rising[i].env;
    return true;
  }
  return false;
}

spv_context spvContextCreate(spv_target_env env) {
  const Environment *environment = dropin_environment(env);
  spv_context context = environment ? malloc(sizeof *context) : NULL;
  if (!context) return NULL;
  *context = (spv_context_t){.env = environment->env,
                             .default_options = dropin_val_options(environment->env, NULL)};
  if (context->default_options) return context;
  free(context);
  return NULL;
}

void spvContextDestroy(spv_context context) {
  if (!context) return;
  if (context->release_listener) context->release_listener(context->listener.user);
  spvk_val_options_destroy(context->default_options);
  free(context);
}
