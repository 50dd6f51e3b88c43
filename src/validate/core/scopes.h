/* Scope operands. Each function takes the word of `inst` that holds the scope's id. */
#ifndef VALIDATE_CORE_SCOPES_H
#define VALIDATE_CORE_SCOPES_H

#include "validate/checker.h"
#include "validate/core/scopes.def"

/* What the functions give for a scope that is wrong, or that no plain constant fixes. */
#define UNKNOWN_SCOPE UINT32_MAX

/* The rules for any scope. */
uint32_t check_scope(Checker *c, Inst inst, uint32_t word);

/* Those, and the rules for the invocations that run an instruction together. */
uint32_t check_execution_scope(Checker *c, Inst inst, uint32_t word);

/* Those, and the rules for the invocations that a memory operation is ordered with. */
uint32_t check_memory_scope(Checker *c, Inst inst, uint32_t word);

/* What scopes and memory semantics share: a 32-bit integer, which in a shader is a constant, and
 * a plain one unless it `may_specialize`. True if its value is known. */
bool check_control_operand(Checker *c, Inst inst, uint32_t word, bool may_specialize,
                           uint32_t *value);

/* Whether the VulkanMemoryModel capability is missing, and OpMemoryModel has not said so already.
 */
static inline bool lacks_vulkan_model(const Checker *c) {
  return !declares(c, Capability_VulkanMemoryModel) &&
         !(c->module->memory_model == MemoryModel_Vulkan && has_errors(c));
}

#endif
