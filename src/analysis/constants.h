/* The values of constants that specialization cannot change. */
#ifndef ANALYSIS_CONSTANTS_H
#define ANALYSIS_CONSTANTS_H

#include "analysis/types.h"

/* Whether an id is an integer OpConstant or OpConstantNull. The value is not sign-extended past
 * the words that hold it. */
static inline bool int_constant(const Types *types, uint32_t id, uint64_t *value) {
  const Def *def = def_of(types->module, id);
  if (def->opcode != OpConstant && def->opcode != OpConstantNull) return false;
  if (!is_kind(&types->all[def->type], INT_SCALAR)) return false;
  const Inst inst = inst_at(types->module, def->at);
  *value = inst.count > 3 ? inst.words[3] : 0;
  if (inst.count > 4) *value |= (uint64_t)inst.words[4] << 32;
  return true;
}

/* The same, for an integer of 32 bits. */
static inline bool int32_constant(const Types *types, uint32_t id, uint32_t *value) {
  uint64_t wide;
  if (type_of(types, id)->width != 32 || !int_constant(types, id, &wide)) return false;
  *value = (uint32_t)wide;
  return true;
}

static inline bool is_constant(const Module *module, uint32_t id) {
  return opcode_is(opcode_of(module, id), CLASS(CONSTANT));
}

static inline bool is_spec_constant(const Module *module, uint32_t id) {
  return opcode_is(opcode_of(module, id), CLASS(SPEC_CONSTANT));
}

#endif
