/* The operations of OpSpecConstantOp on numbers, in the terms of the folder in fold/. */
#ifndef SPECIALIZE_ARITHMETIC_H
#define SPECIALIZE_ARITHMETIC_H

#include "fold/fold.h"
#include "specialize/fold.h"

/* Whether a type is a scalar whose values fit in Value.bits. */
static inline bool fits_in_bits(const Type *type) {
  return type->kind == BOOL_SCALAR || (type->kind & SCALAR && type->width - 1 < 64);
}

static inline uint64_t truncated(uint64_t bits, const Type *type) {
  return type->kind == BOOL_SCALAR ? bits != 0 : bits & low_bits(type->width);
}

/* The shape of a scalar or vector type. It has no rows, so nothing folds, if the folder cannot hold
 * its values. */
Numbers numbers_of_type(const Type *type);

/* A value in that shape, or with no rows if it is not known. */
Numbers numbers_in_value(const Folder *folder, const Value *value);

/* Fills in Folder.float_controls. */
void gather_float_controls(Folder *folder);

/* Folds an OpSpecConstantOp as its decorations and the entry points ask. False if the entry points
 * would not all get the same. What is undefined, such as a division by zero, gets a value. */
bool fold_spec_operation(const Folder *folder, Inst inst, const Numbers *operands, uint32_t count,
                         Numbers *result);

/* Whether a decoration says how an operation is done, and so has no place on its result. */
bool shapes_operation(uint32_t decoration);

#endif
