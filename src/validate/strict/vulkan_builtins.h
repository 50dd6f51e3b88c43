/* The built-ins that only strict rules know. */
#ifndef VALIDATE_STRICT_VULKAN_BUILTINS_H
#define VALIDATE_STRICT_VULKAN_BUILTINS_H

#include "validate/strict/vulkan_common.h"

/* An input or output, or one member of its block, as some stages have it. */
typedef struct {
  Inst variable;
  const Holder *holder;
  const Type *type;
  uint32_t builtin; /* or UINT32_MAX */
  Stages stages;
  bool is_member;
} BuiltinUse;

/* What a pointer leads to. Only `builtin` is set unless that is an input or output. */
BuiltinUse use_through(Checker *c, uint32_t pointer);

void check_vendor_builtin(Checker *c, BuiltinUse use);

#endif
