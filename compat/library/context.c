/* Environments and contexts. */
#include "context.h"

#include <stdlib.h>
#include <string.h>

/* An entry without a description is not supported. */
static const struct {
  spvk_env env;
  char description[40];
} environments[SPV_ENV_MAX] = {
    [SPV_ENV_UNIVERSAL_1_0] = {SPVK_ENV_SPV_1_0, "SPIR-V 1.0"},
    [SPV_ENV_UNIVERSAL_1_1] = {SPVK_ENV_SPV_1_1, "SPIR-V 1.1"},
    [SPV_ENV_UNIVERSAL_1_2] = {SPVK_ENV_SPV_1_2, "SPIR-V 1.2"},
    [SPV_ENV_UNIVERSAL_1_3] = {SPVK_ENV_SPV_1_3, "SPIR-V 1.3"},
    [SPV_ENV_UNIVERSAL_1_4] = {SPVK_ENV_SPV_1_4, "SPIR-V 1.4"},
    [SPV_ENV_UNIVERSAL_1_5] = {SPVK_ENV_SPV_1_5, "SPIR-V 1.5"},
    [SPV_ENV_UNIVERSAL_1_6] = {SPVK_ENV_SPV_1_6, "SPIR-V 1.6"},
    [SPV_ENV_VULKAN_1_0] = {SPVK_ENV_VULKAN_1_0, "SPIR-V 1.0 for Vulkan 1.0"},
    [SPV_ENV_VULKAN_1_1] = {SPVK_ENV_VULKAN_1_1, "SPIR-V 1.3 for Vulkan 1.1"},
    [SPV_ENV_VULKAN_1_1_SPIRV_1_4] = {SPVK_ENV_VULKAN_1_1_SPV_1_4, "SPIR-V 1.4 for Vulkan 1.1"},
    [SPV_ENV_VULKAN_1_2] = {SPVK_ENV_VULKAN_1_2, "SPIR-V 1.5 for Vulkan 1.2"},
    [SPV_ENV_VULKAN_1_3] = {SPVK_ENV_VULKAN_1_3, "SPIR-V 1.6 for Vulkan 1.3"},
    [SPV_ENV_VULKAN_1_4] = {SPVK_ENV_VULKAN_1_4, "SPIR-V 1.6 for Vulkan 1.4"},
    [SPV_ENV_OPENCL_1_2] = {SPVK_ENV_OPENCL_1_2, "SPIR-V 1.0 for OpenCL 1.2"},
    [SPV_ENV_OPENCL_EMBEDDED_1_2] = {SPVK_ENV_OPENCL_1_2_EMBEDDED,
                                     "SPIR-V 1.0 for OpenCL 1.2, embedded"},
    [SPV_ENV_OPENCL_2_0] = {SPVK_ENV_OPENCL_2_0, "SPIR-V 1.0 for OpenCL 2.0"},
    [SPV_ENV_OPENCL_EMBEDDED_2_0] = {SPVK_ENV_OPENCL_2_0_EMBEDDED,
                                     "SPIR-V 1.0 for OpenCL 2.0, embedded"},
    [SPV_ENV_OPENCL_2_1] = {SPVK_ENV_OPENCL_2_1, "SPIR-V 1.0 for OpenCL 2.1"},
    [SPV_ENV_OPENCL_EMBEDDED_2_1] = {SPVK_ENV_OPENCL_2_1_EMBEDDED,
                                     "SPIR-V 1.0 for OpenCL 2.1, embedded"},
    [SPV_ENV_OPENCL_2_2] = {SPVK_ENV_OPENCL_2_2, "SPIR-V 1.2 for OpenCL 2.2"},
    [SPV_ENV_OPENCL_EMBEDDED_2_2] = {SPVK_ENV_OPENCL_2_2_EMBEDDED,
                                     "SPIR-V 1.2 for OpenCL 2.2, embedded"},
    [SPV_ENV_OPENGL_4_0] = {SPVK_ENV_OPENGL_4_0, "SPIR-V 1.0 for OpenGL 4.0"},
    [SPV_ENV_OPENGL_4_1] = {SPVK_ENV_OPENGL_4_1, "SPIR-V 1.0 for OpenGL 4.1"},
    [SPV_ENV_OPENGL_4_2] = {SPVK_ENV_OPENGL_4_2, "SPIR-V 1.0 for OpenGL 4.2"},
    [SPV_ENV_OPENGL_4_3] = {SPVK_ENV_OPENGL_4_3, "SPIR-V 1.0 for OpenGL 4.3"},
    [SPV_ENV_OPENGL_4_5] = {SPVK_ENV_OPENGL_4_5, "SPIR-V 1.0 for OpenGL 4.5"},
};

static bool is_supported(spv_target_env env) {
  return (size_t)env < COUNT_OF(environments) && *environments[env].description;
}

const char *spvSoftwareVersionString(void) { return "v" SPVK_VERSION; }

const char *spvSoftwareVersionDetailsString(void) {
  return "spvkit v" SPVK_VERSION ", standing in for SPIRV-Tools v2026.4";
}

const char *spvTargetEnvDescription(spv_target_env env) {
  return is_supported(env) ? environments[env].description : "";
}

/* Clients rely on a name matching where it only begins the text. The longest such name wins. */
bool spvParseTargetEnv(const char *name, spv_target_env *env) {
  size_t longest = 0;
  if (env) *env = SPV_ENV_UNIVERSAL_1_0;
  for (int i = 0; name && i < SPV_ENV_MAX; i++) {
    const char *known = spvk_env_name(environments[i].env);
    const size_t length = strlen(known);
    if (!is_supported((spv_target_env)i) || length <= longest || strncmp(name, known, length) != 0)
      continue;
    longest = length;
    if (env) *env = (spv_target_env)i;
  }
  return longest;
}

bool spvParseVulkanEnv(uint32_t vulkan_version, uint32_t spirv_version, spv_target_env *env) {
  static const struct {
    spv_target_env env;
    uint32_t minor;
  } rising[] = {{SPV_ENV_VULKAN_1_0, 0}, {SPV_ENV_VULKAN_1_1, 1}, {SPV_ENV_VULKAN_1_1_SPIRV_1_4, 1},
                {SPV_ENV_VULKAN_1_2, 2}, {SPV_ENV_VULKAN_1_3, 3}, {SPV_ENV_VULKAN_1_4, 4}};
  for (size_t i = 0; i < COUNT_OF(rising); i++) {
    if (vulkan_version > (1u << 22 | rising[i].minor << 12) ||
        spirv_version > spvk_env_spirv_version(environments[rising[i].env].env))
      continue;
    *env = rising[i].env;
    return true;
  }
  return false;
}

spvk_val_options *first_error_options(spvk_env env) {
  spvk_val_options *options = spvk_val_options_create(NULL);
  if (!options) return NULL;
  spvk_val_options_set_env(options, env);
  spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, 1);
  return options;
}

spv_context spvContextCreate(spv_target_env env) {
  spv_context context = is_supported(env) ? malloc(sizeof *context) : NULL;
  if (!context) return NULL;
  *context = (spv_context_t){environments[env].env, first_error_options(environments[env].env)};
  if (context->default_options) return context;
  free(context);
  return NULL;
}

void spvContextDestroy(spv_context context) {
  if (context) spvk_val_options_destroy(context->default_options);
  free(context);
}
