/* The scalar operations of OpSpecConstantOp. */
#ifndef SPECIALIZE_ARITHMETIC_H
#define SPECIALIZE_ARITHMETIC_H

#include "specialize/fold.h"

/* Whether a type is a scalar whose values fit in Value.bits. */
static inline bool fits_in_bits(const Type *type) {
  return type->kind == BOOL_SCALAR || (type->kind & SCALAR && type->width - 1 < 64);
}

static inline uint64_t truncated(uint64_t bits, const Type *type) {
  return type->kind == BOOL_SCALAR ? bits != 0 : bits & UINT64_MAX >> (64 - type->width);
}

static inline uint64_t sign_extended(uint64_t bits, const Type *type) {
  const uint64_t sign = type->width ? (uint64_t)1 << (type->width - 1) : 0;
  return (bits ^ sign) - sign;
}

/* `b` is ignored by an operation with one operand. What is undefined, such as a division by zero,
 * gives 0. What cannot be folded gives VALUE_UNKNOWN. */
Value fold_scalars(uint32_t opcode, const Type *result, Value a, Value b);

#endif
