#include "common/environments.h"

#include <string.h>

/* An entry without a description is not supported. */
static const Environment environments[SPV_ENV_MAX] = {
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

const Environment *dropin_environment(spv_target_env env) {
  return (size_t)env < SPV_ENV_MAX && *environments[env].description ? &environments[env] : NULL;
}

bool dropin_find_environment(const char *text, spv_target_env *env) {
  size_t longest = 0;
  for (int i = 0; i < SPV_ENV_MAX; i++) {
    if (!dropin_environment((spv_target_env)i)) continue;
    const char *name = spvk_env_name(environments[i].env);
    const size_t length = strlen(name);
    if (length <= longest || strncmp(text, name, length) != 0) continue;
    longest = length;
    *env = (spv_target_env)i;
  }
  return longest;
}
