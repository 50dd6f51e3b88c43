/* A scalar, vector or matrix type as a few numbers, and its one spelling. The description needs no
 * Module, so any form of a type can fill it in. */
#ifndef ANALYSIS_NUMERIC_TYPES_H
#define ANALYSIS_NUMERIC_TYPES_H

#include "analysis/types.h"
#include "base/text.h"

typedef struct {
  Kinds scalar;           /* the kind of its components, or 0 for any other type */
  uint32_t width;         /* in bits; 0 for a Boolean */
  uint32_t encoding;      /* an FPEncoding; for any other type, SPVK_ENCODING_IEEE */
  uint32_t rows, columns; /* 1 where they do not apply */
} NumericType;

NumericType numeric_type_of(const Type *type);

/* As in "uint16", "vec4", "f64mat3x2" or "bf16vec2". */
void add_numeric_type(Text *text, NumericType type);

#endif
