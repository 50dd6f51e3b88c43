/* The types that built-ins and ray instructions must have, as small numbers for their tables. */
#ifndef VALIDATE_FIXED_TYPES_H
#define VALIDATE_FIXED_TYPES_H

#include "validate/expect.h"

/* Named after GLSL's types. Numbers have 32 bits, and integers either sign, unless it says so. */
typedef enum {
  FIXED_ANY,
  FIXED_BOOL,
  FIXED_INT,
  FIXED_INT_ANY_WIDTH,
  FIXED_UINT,
  FIXED_FLOAT,
  FIXED_IVEC2,
  FIXED_IVEC3,
  FIXED_IVEC4,
  FIXED_UVEC2,
  FIXED_UVEC3,
  FIXED_VEC2,
  FIXED_VEC3,
  FIXED_VEC4,
  FIXED_MAT4X3,
  FIXED_INT_ARRAY,
  FIXED_IVEC2_ARRAY,
  FIXED_IVEC3_ARRAY,
  FIXED_FLOAT_ARRAY,
  FIXED_TWO_FLOATS,
  FIXED_FOUR_FLOATS,
  FIXED_THREE_VEC3,
  FIXED_TWO_FLOATS_ANY_WIDTH,
  FIXED_TWO_VEC3_ANY_WIDTH,
  FIXED_ACCELERATION_STRUCTURE,
  FIXED_TYPE_COUNT
} FixedType;

bool is_fixed_type(const Type *type, FixedType fixed);

/* For a message: the type in words, with its article. */
COLD const char *fixed_type_text(Checker *c, FixedType fixed);

/* Word 1 of an instruction that has a result stands for the result. */
void expect_fixed_type(Checker *c, Inst inst, uint32_t word, FixedType fixed);

#endif
