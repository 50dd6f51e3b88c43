/* Works out what an instruction gives for constant operands.
 *
 * All of it is integer arithmetic, so every machine gets the same bits. */
#ifndef FOLD_FOLD_H
#define FOLD_FOLD_H

#include "base/portable.h"
#include "spvkit/parse.h"

typedef enum { NUMBER_BOOL, NUMBER_INT, NUMBER_FLOAT } NumberKind;

typedef enum {
  ENCODING_PLAIN, /* an IEEE float, an integer or a Boolean */
  ENCODING_BFLOAT16,
  ENCODING_E4M3,
  ENCODING_E5M2,
  ENCODING_OTHER /* nothing is folded for it */
} NumberEncoding;

enum { MOST_NUMBERS = 16, MOST_FOLDED_OPERANDS = 4 };

/* A scalar, a vector, or a matrix. A vector has one column. A Boolean's width is ignored. The
 * struct that OpIAddCarry and its like, or ModfStruct, give has a column for each member. */
typedef struct {
  uint8_t kind, width, encoding, rows, columns;
  uint64_t bits[MOST_NUMBERS]; /* zero-extended; column by column */
} Numbers;

typedef struct {
  uint8_t rounding; /* an FPRoundingMode; 0 is to the nearest, with ties to even */
  /* As SaturatedConversion and SaturatedToLargestFloat8NormalConversionEXT ask. */
  bool saturates;
  /* Where devices may round differently, as in a division, a dot product or a sine, fold only if
   * nothing has to be rounded. */
  bool is_strict;
  /* Decline to compute with a denormal, or to produce one. Moving its bits is still folded. */
  bool avoids_denormals;
  /* Give a value even where the result is undefined, or a NaN, or might differ between devices. */
  bool defines_all;
  /* An FPRoundingMode decoration gave `rounding`, so it holds for a conversion to an integer too.
   * Without one, that rounds toward zero. */
  bool is_rounding_explicit;
} FoldMode;

/* Numbers.encoding for an FPEncoding, or for SPVK_ENCODING_IEEE. */
NumberEncoding number_encoding(uint32_t fp_encoding);

/* The caller fills in all of `result` but its bits; it is none of the operands. False means "not
 * folded": the result is undefined, the mode forbids it, the instruction is unknown, or the
 * operands do not suit it. Any input is safe. */
bool fold_core(uint32_t opcode, FoldMode mode, const Numbers *operands, uint32_t count,
               Numbers *result);

/* The same for an instruction of GLSL.std.450. */
bool fold_glsl(uint32_t number, FoldMode mode, const Numbers *operands, uint32_t count,
               Numbers *result);

#endif
