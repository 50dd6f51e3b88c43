/* What each instruction does, besides giving its result. tools/grammar/effects.py says which has
 * which. Whatever it does not know has every effect.
 *
 * The table goes by opcode alone. A Volatile memory operand, or a decoration such as NoSignedWrap,
 * adds to what it says. */
#ifndef GRAMMAR_EFFECTS_H
#define GRAMMAR_EFFECTS_H

#include "grammar/grammar.h"

enum {
  /* It does more than give its result and make the listed writes, so it stays even if unused. */
  EFFECT_OTHER = 1,
  /* Its result depends on something that can change, besides its operands and the listed reads.
   * Two of them may differ even with nothing between them, as clocks do. */
  EFFECT_READS_STATE = 2,
  /* Any memory outside the function may be seen, or changed, while it runs. */
  EFFECT_CLOBBERS = 4,
  /* It depends on which other invocations run it. */
  EFFECT_CONVERGENT = 8,
  /* It may not run where it did not before. Each flag above implies this, as any access does. */
  EFFECT_UNSAFE = 16,
  /* Its two operands may be swapped. */
  EFFECT_COMMUTES = 32,
  EFFECTS_UNKNOWN = EFFECT_COMMUTES - 1
};

/* In `reads` and `writes`, bit N stands for the memory behind the pointer at word N, and bit 7 for
 * all later words too. For an extended instruction, N counts its own operands from 0. A set bit
 * means "may": the word need not be a pointer, and a write need not cover all that it points to. */
typedef struct {
  uint8_t flags, reads, writes;
} Effects;

enum { LAST_EFFECT_WORD = 7, EVERY_WORD = 0xFF, FIRST_EXT_OPERAND = 5 };

extern const Effects effects_by_opcode[]; /* for DIRECT_OPCODES */
extern const Effects effects_by_symbol[]; /* for the symbols of opcodes */
/* Entry 0 is unknown. A set's instructions run, by number, from its start to that of the next. */
extern const Effects ext_effects[];
extern const uint16_t ext_effects_start[];

/* OpExtInst itself is unknown: ask ext_effects_of. */
static inline Effects effects_of(uint32_t opcode) {
  return LIKELY(opcode < DIRECT_OPCODES) ? effects_by_opcode[opcode]
                                         : effects_by_symbol[opcode_index(opcode)];
}

/* `set` is an spvk_ext_set. */
static inline Effects ext_effects_of(uint32_t set, uint32_t number) {
  if (set >= SET_COUNT) return ext_effects[0];
  const uint32_t start = ext_effects_start[set];
  return ext_effects[number < ext_effects_start[set + 1] - start ? start + number : 0];
}

/* Whether `reads` or `writes` names a word, or an extended instruction's operand. */
static inline bool has_word(uint8_t words, uint32_t word) {
  return words >> (word < LAST_EFFECT_WORD ? word : LAST_EFFECT_WORD) & 1;
}

#endif
