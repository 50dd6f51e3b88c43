/* Flags that several of the stand-ins read alike. */
#ifndef COMPAT_COMMANDS_FLAGS_H
#define COMPAT_COMMANDS_FLAGS_H

#include "common/environments.h"
#include "common/listener.h"
#include "support/arguments.h"

/* Takes the next argument if it is --target-env, whose value need only begin with a name. */
static inline bool take_env_by_prefix(Arguments *arguments, spvk_env *env) {
  Arguments ahead = *arguments;
  const char *text;
  spv_target_env found;
  if (!take_value(&ahead, "--target-env", &text)) return false;
  if (!ahead.failed && !dropin_find_environment(text, &found)) return take_env(arguments, env);
  if (!ahead.failed) *env = dropin_environment(found)->env;
  *arguments = ahead;
  return true;
}

#endif
