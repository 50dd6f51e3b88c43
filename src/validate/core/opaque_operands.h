/* Expectations for the opaque types that share a kind, and differ only in their opcode. */
#ifndef VALIDATE_CORE_OPAQUE_OPERANDS_H
#define VALIDATE_CORE_OPAQUE_OPERANDS_H

#include "validate/expect.h"

static inline void expect_opaque_result(Checker *c, Inst inst, uint32_t opcode) {
  if (result_type(c, inst)->opcode != opcode)
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be an %P, but is %T", opcode,
           result_type(c, inst));
}

static inline void expect_opaque_operand(Checker *c, Inst inst, uint32_t word, uint32_t opcode) {
  if (operand_type(c, inst, word)->opcode == opcode) return;
  report(c, inst, RULE_OPERAND_TYPE, "%O of %N must be an %P, but is %T", word, opcode,
         operand_type(c, inst, word));
  note_definition(c, inst.words[word]);
}

#endif
