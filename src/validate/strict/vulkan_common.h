/* What Vulkan's strict rules share. */
#ifndef VALIDATE_STRICT_VULKAN_COMMON_H
#define VALIDATE_STRICT_VULKAN_COMMON_H

#include "validate/core/interfaces.h"
#include "validate/core/memory.h"
#include "validate/stage_limits.h"

/* Debug information names ids without using them. */
static inline bool only_describes(const Checker *c, Inst inst) {
  if (inst.opcode != OpExtInst && inst.opcode != OpExtInstWithForwardRefsKHR) return false;
  return result_type(c, inst)->kind == VOID_TYPE;
}

/* The value of a holder's BuiltIn, or UINT32_MAX. */
static inline uint32_t held_builtin(const Module *module, const Holder *holder) {
  const Decoration *builtin = find_held(module, holder, Decoration_BuiltIn);
  return builtin ? builtin->value : UINT32_MAX;
}

static inline const Type *innermost_type(Checker *c, const Type *type) {
  return is_kind(type, ARRAY) ? contents_of(c, type).innermost : type;
}

#endif
