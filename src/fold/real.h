/* Floating-point arithmetic in software, with 64 bits of precision and a range that no float type
 * comes near.
 *
 * An inexact result has its lowest bit set. So rounding it once more, to any float type and in any
 * direction, gives what rounding the true result would. */
#ifndef FOLD_REAL_H
#define FOLD_REAL_H

#include "base/portable.h"

/* In order of magnitude. */
typedef enum { REAL_ZERO, REAL_FINITE, REAL_INFINITE, REAL_NAN } RealKind;

typedef struct {
  uint64_t significand; /* of a finite one; its top bit is set */
  int32_t exponent;     /* the top bit stands for 2 to this power */
  uint8_t kind;
  bool is_negative;
} Real;

typedef struct {
  uint64_t high, low;
} Wide;

static inline Wide wide_product(uint64_t a, uint64_t b) {
  const uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
  const uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
  const uint64_t carried = a_low * b_high + (uint32_t)middle;
  return (Wide){a_high * b_high + (middle >> 32) + (carried >> 32), a * b};
}

/* The magnitude times 2^unit. */
static inline Real real_from(bool is_negative, uint64_t magnitude, int32_t unit) {
  if (!magnitude) return (Real){.kind = REAL_ZERO, .is_negative = is_negative};
  const uint32_t length = bit_length(magnitude);
  return (Real){magnitude << (64 - length), unit + (int32_t)length - 1, REAL_FINITE, is_negative};
}

Real real_from_wide(bool is_negative, Wide magnitude, int32_t unit);

static inline Real real_whole(int32_t value) {
  return real_from(value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

static inline Real real_special(RealKind kind, bool is_negative) {
  return (Real){.kind = (uint8_t)kind, .is_negative = is_negative};
}

static inline Real real_nan(void) { return real_special(REAL_NAN, false); }

static inline Real real_with_sign(Real x, bool is_negative) {
  x.is_negative = is_negative;
  return x;
}

static inline Real real_negate(Real x) { return real_with_sign(x, !x.is_negative); }
static inline Real real_abs(Real x) { return real_with_sign(x, false); }

/* x times 2^power. */
static inline Real real_scale(Real x, int32_t power) {
  if (x.kind == REAL_FINITE) x.exponent += power;
  return x;
}

/* A sum that cancels exactly is +0. */
Real real_add(Real a, Real b);
static inline Real real_subtract(Real a, Real b) { return real_add(a, real_negate(b)); }
Real real_multiply(Real a, Real b);
Real real_multiply_add(Real a, Real b, Real addend);
Real real_divide(Real a, Real b);
Real real_sqrt(Real x);

/* Exact, and with the sign of `a`. */
Real real_remainder(Real a, Real b);

/* Each is a bit, so that a comparison is a set of them. The two zeros are equal. */
typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_NONE = 8 } Order;
Order real_compare(Real a, Real b);

static inline bool real_is_less(Real a, Real b) { return real_compare(a, b) == ORDER_LESS; }

typedef struct {
  uint64_t count;
  bool is_inexact;
} Units;

/* The magnitude of a finite number in units of 2^unit, rounded as an FPRoundingMode says. It must
 * be less than 2^64 of them. */
Units real_in_units(Real x, int32_t unit, uint32_t rounding);

/* Rounds to a whole number. */
Real real_round(Real x, uint32_t rounding);

#endif
