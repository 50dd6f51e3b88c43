/* What a public spvk_module holds. */
#ifndef MODULE_HANDLE_H
#define MODULE_HANDLE_H

#include "module/names.h"
#include "spvkit/module.h"

struct spvk_module {
  Arena arena;
  Module index;
  Names names;
};

/* The public view of the instruction at an offset; all zeros for offset 0. */
static inline spvk_instruction public_instruction(const Module *module, uint32_t at) {
  if (!at) return (spvk_instruction){0};
  const Inst inst = inst_at(module, at);
  return (spvk_instruction){inst.words, at, inst.opcode, inst.count};
}

#endif
