/* Sets of opcodes that the validator's rules speak of. tools/grammar/groups.py says which is in
 * which. */
#ifndef GRAMMAR_GROUPS_H
#define GRAMMAR_GROUPS_H

#include "grammar/grammar.h"

enum {
  GROUP_MAY_MEET_POINTERS = 1 << 0, /* the general rules on logical pointers must look at it */
  GROUP_PARTS = 1 << 1,             /* builds a composite or takes one apart */
  GROUP_OBJECTS_IN_MEMORY = 1 << 2, /* of an extension that works on such objects */
  GROUP_NUMBER_CONVERSION = 1 << 3,
  GROUP_IMAGE_QUERY = 1 << 4,
  GROUP_HIT_OBJECT_EXT = 1 << 5,
  GROUP_TENSOR_VIEW = 1 << 6,
  GROUP_SUBGROUP_SHUFFLE = 1 << 7,
  /* Reductions and scans: the non-uniform ones, and those of SPV_KHR_uniform_group_instructions. */
  GROUP_SUBGROUP_NUMBERS = 1 << 8,
  GROUP_SUBGROUP_BOOLEANS = 1 << 9,
  GROUP_UNIFORM_NUMBERS = 1 << 10,
  GROUP_UNIFORM_BOOLEANS = 1 << 11,
  GROUP_AMD_REDUCTION = 1 << 12
};

extern const uint16_t groups_by_opcode[]; /* for DIRECT_OPCODES */
extern const uint16_t groups_by_symbol[]; /* for the symbols of opcodes */

/* Whether an opcode is in any of some groups. */
static inline bool in_group(uint32_t opcode, uint32_t groups) {
  return groups & (LIKELY(opcode < DIRECT_OPCODES) ? groups_by_opcode[opcode]
                                                   : groups_by_symbol[opcode_index(opcode)]);
}

#endif
