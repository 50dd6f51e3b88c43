/* Cooperative matrices, for the core instructions that take them. */
#ifndef VALIDATE_EXTENSIONS_COOPERATIVE_MATRICES_H
#define VALIDATE_EXTENSIONS_COOPERATIVE_MATRICES_H

#include "validate/checker.h"
#include "validate/extensions/cooperative_matrices.def"

/* Each is the word of a cooperative matrix's type that holds it. */
typedef enum { MATRIX_SCOPE = 3, MATRIX_ROWS, MATRIX_COLUMNS, MATRIX_USE } MatrixProperty;

#define UNKNOWN_PROPERTY UINT32_MAX

/* Unknown if no plain constant gives it, or the type has no such thing. */
static inline uint32_t matrix_property(const Checker *c, const Type *type,
                                       MatrixProperty property) {
  const Kinds kinds = property == MATRIX_USE ? COOP_MATRIX_KHR : COOP_MATRIX;
  uint32_t value;
  const bool known =
      is_kind(type, kinds) && int32_constant(&c->types, type->words[property], &value);
  return known ? value : UNKNOWN_PROPERTY;
}

static inline bool properties_differ(uint32_t a, uint32_t b) {
  return a != b && a != UNKNOWN_PROPERTY && b != UNKNOWN_PROPERTY;
}

/* Operand `word` has the result's scope, rows, columns and use. With the capabilities for it, an
 * instruction that `converts` may transpose it or change its use. */
void expect_matrix_shape(Checker *c, Inst inst, uint32_t word, bool converts);

#endif
