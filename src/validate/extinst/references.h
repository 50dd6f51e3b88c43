/* The operands of the sets that describe a module. What matters of such an operand is less its type
 * than the instruction that defines it. */
#ifndef VALIDATE_EXTINST_REFERENCES_H
#define VALIDATE_EXTINST_REFERENCES_H

#include "validate/extinst/sets.h"

#include "validate/extinst/references.def"

typedef enum {
  ANYTHING,
  NUMBER, /* a literal, or in a non-semantic set a 32-bit unsigned OpConstant */
  STRING,
  CONSTANT,
  CONSTANT_OR_NONE,
  SPECIALIZABLE_NUMBER,
  INTEGER,
  FUNCTION,
  FUNCTION_OR_NONE,
  VARIABLE_OR_PARAMETER,
  GLOBAL_VALUE,
  GRAPH,
  DEBUG_SOURCE,
  DEBUG_UNIT,
  DEBUG_SCOPE,
  DEBUG_TYPE,
  DEBUG_TYPE_OR_PARAMETER,
  DEBUG_RETURN_TYPE,
  DEBUG_BASIC,
  DEBUG_VECTOR,
  DEBUG_FUNCTION_TYPE,
  DEBUG_COMPOSITE,
  DEBUG_MEMBER,
  DEBUG_PART,
  DEBUG_TEMPLATED,
  DEBUG_PARAMETER,
  DEBUG_FUNCTION,
  DEBUG_DECLARATION,
  DEBUG_INLINED_AT,
  DEBUG_LOCAL,
  DEBUG_OPERATION,
  DEBUG_EXPRESSION,
  DEBUG_GRAPH,
  CLSPV_KERNEL,
  CLSPV_ARGUMENT_INFO
} Role;

typedef struct {
  uint8_t roles[11]; /* of each operand; those after the last may be anything */
  uint8_t loop;      /* if not 0: the roles from this operand on, counted from 1, repeat */
} References;

/* Reports the first operand that does not fit its role, and is then false. */
bool expect_references(Checker *c, Inst inst, const References *references);

/* The instruction of a debug-info set that defines an id, if it has that number; or no_inst. */
Inst debug_definition(const Checker *c, uint32_t id, uint32_t number);

/* Whether an id is a 32-bit unsigned OpConstant. */
static inline bool is_number(const Checker *c, const Def *def) {
  return def->opcode == OpConstant && is_sized(&c->types.all[def->type], UINT_SCALAR, 32);
}

/* The value of a NUMBER operand, or 0 if it is none. */
static inline uint32_t number_operand(const Checker *c, Inst inst, uint32_t word) {
  if (!is_id_word(c->module, inst, word)) return inst.words[word];
  const Def *def = def_of(c->module, inst.words[word]);
  return def->opcode == OpConstant ? c->module->binary.words[def->at + 3] : 0;
}

#endif
