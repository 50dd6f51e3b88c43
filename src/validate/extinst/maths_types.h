/* The types that the instructions of the maths sets take and give. */
#ifndef VALIDATE_EXTINST_MATHS_TYPES_H
#define VALIDATE_EXTINST_MATHS_TYPES_H

#include "validate/expect.h"
#include "validate/extinst/maths_types.def"

/* The words of an extended instruction. */
enum { SET_WORD = 3, NUMBER_WORD = 4, FIRST_OPERAND = 5, SECOND_OPERAND };

#define COUNT(components) ((uint32_t)1 << (components))

/* How a type is tied to the result's. */
enum {
  SAME_COUNT = 1 << 0,
  SAME_WIDTH = 1 << 1,
  HALF_WIDTH = 1 << 2,
  SAME_SCALAR = 1 << 3,
  SAME_TYPE = 1 << 4,
  SAME_AS_PREVIOUS = 1 << 5 /* in place of the result: it has the type of the operand before */
};

/* What the result or one operand must be. A zero allows anything. */
typedef struct {
  Kinds kinds;
  uint32_t counts; /* COUNT(n) for each number of components */
  uint8_t widths;  /* any of 8, 16, 32 and 64, joined with | */
  uint8_t ties;
} Need;

/* The result, then the operands, as indices into a set's needs. Index 0 is for what the set
 * checks in some other way. */
typedef uint8_t Signature[4];

/* Checks the type at a word, or the one that it points to. Word 1 stands for the result. */
void expect_need(Checker *c, Inst inst, uint32_t word, const Type *type, Need need);

void expect_signature(Checker *c, Inst inst, const Need *needs, const Signature signature);

#endif
