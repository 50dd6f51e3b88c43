#include "grammar/environment.h"

#include <string.h>

#include "base/portable.h"

static const Environment environments[] = {
    [SPVK_ENV_SPV_1_0] = {"spv1.0", API_UNIVERSAL, 10, 0, false},
    [SPVK_ENV_SPV_1_1] = {"spv1.1", API_UNIVERSAL, 11, 1, false},
    [SPVK_ENV_SPV_1_2] = {"spv1.2", API_UNIVERSAL, 12, 2, false},
    [SPVK_ENV_SPV_1_3] = {"spv1.3", API_UNIVERSAL, 13, 3, false},
    [SPVK_ENV_SPV_1_4] = {"spv1.4", API_UNIVERSAL, 14, 4, false},
    [SPVK_ENV_SPV_1_5] = {"spv1.5", API_UNIVERSAL, 15, 5, false},
    [SPVK_ENV_SPV_1_6] = {"spv1.6", API_UNIVERSAL, 16, 6, false},
    [SPVK_ENV_VULKAN_1_0] = {"vulkan1.0", API_VULKAN, 10, 0, false},
    [SPVK_ENV_VULKAN_1_1] = {"vulkan1.1", API_VULKAN, 11, 3, false},
    [SPVK_ENV_VULKAN_1_1_SPV_1_4] = {"vulkan1.1spv1.4", API_VULKAN, 11, 4, false},
    [SPVK_ENV_VULKAN_1_2] = {"vulkan1.2", API_VULKAN, 12, 5, false},
    [SPVK_ENV_VULKAN_1_3] = {"vulkan1.3", API_VULKAN, 13, 6, false},
    [SPVK_ENV_VULKAN_1_4] = {"vulkan1.4", API_VULKAN, 14, 6, false},
    [SPVK_ENV_OPENCL_1_2] = {"opencl1.2", API_OPENCL, 12, 0, false},
    [SPVK_ENV_OPENCL_1_2_EMBEDDED] = {"opencl1.2embedded", API_OPENCL, 12, 0, true},
    [SPVK_ENV_OPENCL_2_0] = {"opencl2.0", API_OPENCL, 20, 0, false},
    [SPVK_ENV_OPENCL_2_0_EMBEDDED] = {"opencl2.0embedded", API_OPENCL, 20, 0, true},
    [SPVK_ENV_OPENCL_2_1] = {"opencl2.1", API_OPENCL, 21, 0, false},
    [SPVK_ENV_OPENCL_2_1_EMBEDDED] = {"opencl2.1embedded", API_OPENCL, 21, 0, true},
    [SPVK_ENV_OPENCL_2_2] = {"opencl2.2", API_OPENCL, 22, 2, false},
    [SPVK_ENV_OPENCL_2_2_EMBEDDED] = {"opencl2.2embedded", API_OPENCL, 22, 2, true},
    [SPVK_ENV_OPENCL_3_0] = {"opencl3.0", API_OPENCL, 30, 6, false},
    [SPVK_ENV_OPENGL_4_0] = {"opengl4.0", API_OPENGL, 40, 0, false},
    [SPVK_ENV_OPENGL_4_1] = {"opengl4.1", API_OPENGL, 41, 0, false},
    [SPVK_ENV_OPENGL_4_2] = {"opengl4.2", API_OPENGL, 42, 0, false},
    [SPVK_ENV_OPENGL_4_3] = {"opengl4.3", API_OPENGL, 43, 0, false},
    [SPVK_ENV_OPENGL_4_5] = {"opengl4.5", API_OPENGL, 45, 0, false},
};

const Environment *environment_of(spvk_env env) {
  return (size_t)env < COUNT_OF(environments) ? &environments[env] : NULL;
}

bool spvk_env_by_name(const char *name, spvk_env *env) {
  for (size_t i = 0; i < COUNT_OF(environments); i++) {
    if (strcmp(name, environments[i].name) != 0) continue;
    *env = (spvk_env)i;
    return true;
  }
  return false;
}

const char *spvk_env_name(spvk_env env) {
  return environment_of(env) ? environment_of(env)->name : NULL;
}

uint32_t spvk_env_spirv_version(spvk_env env) {
  return environment_of(env) ? SPVK_SPIRV_VERSION(1, environment_of(env)->spirv_minor) : 0;
}
