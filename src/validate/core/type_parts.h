/* What the checks of type declarations share. Operands go by word number. */
#ifndef VALIDATE_CORE_TYPE_PARTS_H
#define VALIDATE_CORE_TYPE_PARTS_H

#include "validate/expect.h"

#include "validate/core/gates.def"
#include "validate/core/type_declarations.def"

/* The type that a declaration declares. */
static inline const Type *declared_type(const Checker *c, Inst inst) {
  return type_named(&c->types, inst.words[1]);
}

/* Reports and mutes, and gives the none type. */
COLD const Type *wrong_type_part(Checker *c, Inst inst, uint32_t word, Kinds kinds);

/* An operand that names a type of one of some kinds. */
static inline const Type *expect_type_part(Checker *c, Inst inst, uint32_t word, Kinds kinds) {
  const Type *part = type_named(&c->types, inst.words[word]);
  return LIKELY(is_kind(part, kinds)) ? part : wrong_type_part(c, inst, word, kinds);
}

/* An integer constant that is at least 1, or that specialization decides. */
void expect_length(Checker *c, Inst inst, uint32_t word);

/* For a declaration whose type cannot be had without a capability. */
void require_type_capability(Checker *c, Inst inst, uint32_t capability);

#endif
