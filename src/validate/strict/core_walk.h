/* What the strict rules of SPIR-V itself and of OpenCL share. */
#ifndef VALIDATE_STRICT_CORE_WALK_H
#define VALIDATE_STRICT_CORE_WALK_H

#include "validate/expect.h"

/* Visits each instruction, with Checker.function, .block and .stages set as in the main pass. It
 * leaves out those with an operand that is undefined or has no proper type. */
void walk_sound_instructions(Checker *c, void (*visit)(Checker *c, Inst inst));

/* The word of the first operand of an spvk_operand_kind, or 0 if `inst` has none. With a `label`,
 * the grammar must call it that. For instructions whose earlier operands take a word each. */
uint32_t word_of_operand(Inst inst, uint32_t kind, const char *label);

/* The width of an address, and so of size_t. It is 0 unless addressing is physical. */
static inline uint16_t address_width(const Checker *c) {
  const uint32_t model = c->module->addressing_model;
  return model == AddressingModel_Physical32 ? 32 : model == AddressingModel_Physical64 ? 64 : 0;
}

#endif
