/* The environments that SPIRV-Tools has, and its way of reading their names. */
#ifndef COMPAT_COMMON_ENVIRONMENTS_H
#define COMPAT_COMMON_ENVIRONMENTS_H

#include "spirv-tools/libspirv.h"
#include "spvkit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  spvk_env env;
  char description[40];
} Environment;

/* NULL if it is not supported. */
const Environment *dropin_environment(spv_target_env env);

/* Clients rely on a name matching where it only begins the text, as in "vulkan1.3spv1.6". The
 * longest such name wins. */
bool dropin_find_environment(const char *text, spv_target_env *env);

#ifdef __cplusplus
}
#endif

#endif
