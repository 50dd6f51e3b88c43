#include "fold/real.h"

#include "grammar/generated/names.h"

#define TOP_BIT ((uint64_t)1 << 63)

static bool wide_is_less(Wide a, Wide b) {
  return a.high != b.high ? a.high < b.high : a.low < b.low;
}

/* What falls off the end sets the lowest bit. */
static inline Wide shifted_down(Wide value, uint32_t count) {
  if (count >= 128) return (Wide){0, (value.high | value.low) != 0};
  if (count >= 64) value = (Wide){0, value.high | (value.low != 0)};
  if (!(count %= 64)) return value;
  const bool is_inexact = value.low << (64 - count);
  return (Wide){value.high >> count, value.high << (64 - count) | value.low >> count | is_inexact};
}

Real real_from_wide(bool is_negative, Wide magnitude, int32_t unit) {
  const uint32_t excess = bit_length(magnitude.high);
  if (!excess) return real_from(is_negative, magnitude.low, unit);
  const uint64_t kept = magnitude.high << (64 - excess) | magnitude.low >> 1 >> (excess - 1);
  const bool is_inexact = magnitude.low << (64 - excess);
  return (Real){kept | is_inexact, unit + (int32_t)excess + 63, REAL_FINITE, is_negative};
}

/* A term of a sum: the magnitude times 2^unit. The magnitude has 126 or 127 bits, which leaves
 * room for a carry. */
typedef struct {
  Wide magnitude;
  int32_t unit;
  bool is_negative;
} Term;

static Term term_of(Real x) {
  return (Term){{x.significand >> 1, x.significand << 63}, x.exponent - 126, x.is_negative};
}

static ALWAYS_INLINE Real add_terms(Term a, Term b) {
  const int32_t unit = a.unit > b.unit ? a.unit : b.unit;
  const Wide x = shifted_down(a.magnitude, (uint32_t)(unit - a.unit));
  const Wide y = shifted_down(b.magnitude, (uint32_t)(unit - b.unit));
  if (a.is_negative == b.is_negative) {
    const uint64_t low = x.low + y.low;
    return real_from_wide(a.is_negative, (Wide){x.high + y.high + (low < x.low), low}, unit);
  }
  const bool b_wins = wide_is_less(x, y);
  const Wide larger = b_wins ? y : x, smaller = b_wins ? x : y;
  const Wide difference = {larger.high - smaller.high - (larger.low < smaller.low),
                           larger.low - smaller.low};
  const bool is_negative = (b_wins ? b : a).is_negative && (difference.high | difference.low);
  return real_from_wide(is_negative, difference, unit);
}

Real real_add(Real a, Real b) {
  if (LIKELY(a.kind == REAL_FINITE && b.kind == REAL_FINITE))
    return add_terms(term_of(a), term_of(b));
  if (a.kind != b.kind) return a.kind > b.kind ? a : b;
  if (a.is_negative == b.is_negative) return a;
  return a.kind == REAL_ZERO ? real_abs(a) : real_nan();
}

Real real_multiply(Real a, Real b) {
  const bool is_negative = a.is_negative != b.is_negative;
  if (LIKELY(a.kind == REAL_FINITE && b.kind == REAL_FINITE))
    return real_from_wide(is_negative, wide_product(a.significand, b.significand),
                          a.exponent + b.exponent - 126);
  const bool has_zero = a.kind == REAL_ZERO || b.kind == REAL_ZERO;
  const bool has_infinity = a.kind == REAL_INFINITE || b.kind == REAL_INFINITE;
  if (a.kind == REAL_NAN || b.kind == REAL_NAN || (has_zero && has_infinity)) return real_nan();
  return real_special(has_zero ? REAL_ZERO : REAL_INFINITE, is_negative);
}

Real real_multiply_add(Real a, Real b, Real addend) {
  if (a.kind != REAL_FINITE || b.kind != REAL_FINITE || addend.kind != REAL_FINITE)
    return real_add(real_multiply(a, b), addend);
  const Term product = {shifted_down(wide_product(a.significand, b.significand), 1),
                        a.exponent + b.exponent - 125, a.is_negative != b.is_negative};
  return add_terms(product, term_of(addend));
}

/* One step of long division: the next `count` bits of a quotient, for a count of up to 32. The
 * divisor's top bit is set, so its top half gives a guess that is at most 2 too large. */
static uint64_t next_digits(uint64_t *rest, uint64_t divisor, uint32_t count) {
  const Wide dividend = {*rest >> (64 - count), *rest << count};
  uint64_t digits = (*rest >> (32 - count)) / (divisor >> 32);
  while (wide_is_less(dividend, wide_product(digits, divisor))) digits--;
  *rest = dividend.low - digits * divisor;
  return digits;
}

Real real_divide(Real a, Real b) {
  if (b.kind == REAL_ZERO || b.kind == REAL_INFINITE)
    return real_multiply(
        a, real_special(b.kind == REAL_ZERO ? REAL_INFINITE : REAL_ZERO, b.is_negative));
  if (a.kind != REAL_FINITE || b.kind != REAL_FINITE) return real_multiply(a, b);
  const bool whole = a.significand >= b.significand;
  uint64_t rest = a.significand - (whole ? b.significand : 0);
  uint64_t fraction = next_digits(&rest, b.significand, 32) << 32;
  fraction |= next_digits(&rest, b.significand, 32);
  return real_from_wide(a.is_negative != b.is_negative, (Wide){whole, fraction | (rest != 0)},
                        a.exponent - b.exponent - 64);
}

Real real_remainder(Real a, Real b) {
  if (a.kind >= REAL_INFINITE || b.kind == REAL_ZERO || b.kind == REAL_NAN) return real_nan();
  if (real_is_less(real_abs(a), real_abs(b))) return a;
  uint64_t rest = a.significand - (a.significand >= b.significand ? b.significand : 0);
  for (int32_t left = a.exponent - b.exponent; left > 0; left -= 32)
    next_digits(&rest, b.significand, left < 32 ? (uint32_t)left : 32);
  return real_from(a.is_negative, rest, b.exponent - 63);
}

Real real_sqrt(Real x) {
  if (x.is_negative && x.kind != REAL_ZERO) return real_nan();
  if (x.kind != REAL_FINITE) return x;
  const bool is_odd = x.exponent % 2 != 0;
  const Wide square = shifted_down((Wide){x.significand, 0}, !is_odd);
  uint64_t root = 0;
  for (uint64_t bit = TOP_BIT; bit; bit >>= 1)
    if (!wide_is_less(square, wide_product(root | bit, root | bit))) root |= bit;
  const bool is_inexact = wide_is_less(wide_product(root, root), square);
  return (Real){root | is_inexact, (x.exponent - is_odd) / 2, REAL_FINITE, false};
}

Order real_compare(Real a, Real b) {
  if (a.kind == REAL_NAN || b.kind == REAL_NAN) return ORDER_NONE;
  if (a.kind == REAL_ZERO && b.kind == REAL_ZERO) return ORDER_EQUAL;
  if (a.is_negative != b.is_negative) return a.is_negative ? ORDER_LESS : ORDER_GREATER;
  if (a.kind == b.kind && a.exponent == b.exponent && a.significand == b.significand)
    return ORDER_EQUAL;
  const bool is_smaller = a.kind != b.kind           ? a.kind < b.kind
                          : a.exponent != b.exponent ? a.exponent < b.exponent
                                                     : a.significand < b.significand;
  return is_smaller != a.is_negative ? ORDER_LESS : ORDER_GREATER;
}

Units real_in_units(Real x, int32_t unit, uint32_t rounding) {
  const Wide split = shifted_down((Wide){x.significand, 0}, (uint32_t)(unit + 63 - x.exponent));
  const uint64_t whole = split.high, fraction = split.low;
  bool goes_up = false;
  if (rounding == FPRoundingMode_RTE)
    goes_up = fraction > TOP_BIT || (fraction == TOP_BIT && whole & 1);
  else if (rounding == (x.is_negative ? FPRoundingMode_RTN : FPRoundingMode_RTP))
    goes_up = fraction != 0;
  return (Units){whole + goes_up, fraction != 0};
}

Real real_round(Real x, uint32_t rounding) {
  if (x.kind != REAL_FINITE || x.exponent >= 63) return x;
  return real_from(x.is_negative, real_in_units(x, 0, rounding).count, 0);
}
