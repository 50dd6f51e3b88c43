/* What the parts of the folder share: the state of one instruction, and floats as bits. */
#ifndef FOLD_FOLDING_H
#define FOLD_FOLDING_H

#include "fold/fold.h"
#include "fold/real.h"
#include "grammar/float_format.h"
#include "grammar/generated/names.h"

/* Trouble is noted here and the work goes on, so formulas read straight through. */
typedef struct {
  uint32_t opcode; /* or the number of an extended instruction */
  FoldMode mode;
  const Numbers *operands;
  uint32_t count;
  Numbers *result;
  const FloatFormat *format; /* the result's, or NULL */
  bool is_misshapen;         /* the operands do not suit the instruction */
  bool is_undefined;         /* or a NaN, or too much in doubt to be fixed for every device */
  bool is_inexact;
  bool has_denormal;
} Folding;

/* A signature has a letter for the result, and then one for each operand:
 *   b, i, f  Booleans, integers or floats, in the shape of the result
 *   I, F     integers or floats in any shape
 *   s        an integer scalar
 *   =        just what the one before is
 *   e, m     a scalar, or any shape, of the component type of the one before
 *   *        anything */
typedef struct {
  char signature[MOST_FOLDED_OPERANDS + 2];
  uint8_t method; /* what it means is up to each table */
  bool is_loose;  /* the specifications allow more than one way of rounding */
} FoldRule;

#define EXACT(signature, method)                                                                   \
  { signature, method, false }
#define LOOSE(signature, method)                                                                   \
  { signature, method, true }

/* False if the instruction does not fit the signature. */
bool start_folding(Folding *f, const FoldRule *rule);

static inline bool finish_folding(const Folding *f, const FoldRule *rule) {
  return !f->is_misshapen && (!f->is_undefined || f->mode.defines_all) &&
         !(f->has_denormal && f->mode.avoids_denormals) &&
         !(f->is_inexact && rule->is_loose && f->mode.is_strict);
}

/* Gives back `holds`. */
static inline bool needs_shape(Folding *f, bool holds) {
  f->is_misshapen |= !holds;
  return holds;
}

static inline uint32_t size_of(const Numbers *numbers) {
  return (uint32_t)numbers->rows * numbers->columns;
}

static inline uint32_t width_of(const Numbers *numbers) {
  return numbers->kind == NUMBER_BOOL ? 1 : numbers->width;
}

/* A scalar stands for any component. */
static inline uint64_t bits_at(const Numbers *numbers, uint32_t index) {
  return numbers->bits[index < size_of(numbers) ? index : 0] & low_bits(width_of(numbers));
}

static inline uint64_t signed_at(const Numbers *numbers, uint32_t index) {
  return extend_sign(bits_at(numbers, index), width_of(numbers));
}

static inline void put_bits(Folding *f, uint32_t index, uint64_t bits) {
  f->result->bits[index] = bits & low_bits(width_of(f->result));
}

/* Signed values are held in unsigned ones, where overflow is defined. */
static inline uint64_t negated_if(bool negates, uint64_t value) {
  return negates ? 0 - value : value;
}

static inline uint64_t magnitude_of(uint64_t value) { return negated_if(value >> 63, value); }

static inline Real real_from_signed(uint64_t value) {
  return real_from(value >> 63, magnitude_of(value), 0);
}

const FloatFormat *search_format(const Numbers *numbers);

/* NULL if the folder knows no such floats. */
static inline const FloatFormat *format_of(const Numbers *numbers) {
  if (numbers->kind != NUMBER_FLOAT) return NULL;
  const bool is_single = numbers->width == 32 && numbers->encoding == ENCODING_PLAIN;
  return LIKELY(is_single) ? float_formats : search_format(numbers);
}

Real decode_float(Folding *f, const FloatFormat *format, uint64_t bits);
uint64_t encode_float(Folding *f, const FloatFormat *format, Real x);

/* A component of an operand. */
static inline Real real_at(Folding *f, uint32_t operand, uint32_t index) {
  const Numbers *numbers = &f->operands[operand];
  return decode_float(f, format_of(numbers), bits_at(numbers, index));
}

static inline void put_real(Folding *f, uint32_t index, Real x) {
  f->result->bits[index] = encode_float(f, f->format, x);
}

/* These give a zero the sign that the rounding mode asks for, but do not round. */
Real unrounded_sum(const Folding *f, Real a, Real b);
Real unrounded_fma(const Folding *f, Real a, Real b, Real addend);

/* A step of a formula, rounded to the result's type. */
Real rounded(Folding *f, Real x);

static inline Real plus(Folding *f, Real a, Real b) { return rounded(f, unrounded_sum(f, a, b)); }
static inline Real minus(Folding *f, Real a, Real b) { return plus(f, a, real_negate(b)); }
static inline Real times(Folding *f, Real a, Real b) { return rounded(f, real_multiply(a, b)); }
static inline Real over(Folding *f, Real a, Real b) { return rounded(f, real_divide(a, b)); }

/* The nearest whole number, where a device chooses which way a half goes. */
Real nearest_whole(Folding *f, Real x);

/* The families of instructions. Each takes operands that fit its signature. */
void fold_integers(Folding *f);
void fold_integer_pairs(Folding *f);
void fold_integer_dot(Folding *f);
void fold_glsl_integers(Folding *f);
void fold_floats(Folding *f);
void fold_float_test(Folding *f);
void fold_conversion(Folding *f);
void fold_bitcast(Folding *f);
void fold_packing(Folding *f);
void fold_product(Folding *f);
void fold_geometry(Folding *f);
void fold_square_matrix(Folding *f);
void fold_elementary(Folding *f);

#endif
