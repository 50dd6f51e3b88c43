/* The trigonometric, exponential and hyperbolic functions, for floats of up to 32 bits.
 *
 * Each is a short series in 64-bit arithmetic, after its argument has been made small. That leaves
 * over 40 good bits, so the rounded result is less than 1 ulp from the true one. */
#include "fold/folding.h"

static const Real pi = {0xC90FDAA22168C235, 1, REAL_FINITE, false};
static const Real ln_2 = {0xB17217F7D1CF79AC, -1, REAL_FINITE, false};
static const Real one = {0x8000000000000000, 0, REAL_FINITE, false};

/* Below 2 to this power, sinh, tanh and their inverses are as good as their argument. */
enum { TINY_EXPONENT = -20 };

static bool is_below(Real x, int32_t exponent) {
  return x.kind == REAL_ZERO || (x.kind == REAL_FINITE && x.exponent < exponent);
}

static Real square(Real x) { return real_multiply(x, x); }

/* The sum of q^k * first! / (first + k * step)! over k. */
static Real factorial_series(Real q, int32_t first, int32_t step) {
  enum { LAST_FACTOR = 18 };
  Real sum = one;
  for (int32_t n = first + LAST_FACTOR; n > first; n -= step) {
    const Real divisor = real_whole(step == 2 ? n * (n - 1) : n);
    sum = real_multiply_add(sum, real_divide(q, divisor), one);
  }
  return sum;
}

/* The sum of x * q^k / (2k + 1) over k, for a q of at most 0.04. */
static Real odd_series(Real x, Real q) {
  enum { LAST_DIVISOR = 25 };
  Real sum = real_whole(0);
  for (int32_t n = LAST_DIVISOR; n > 0; n -= 2)
    sum = real_multiply_add(sum, q, real_divide(one, real_whole(n)));
  return real_multiply(x, sum);
}

static Real power_of_two(Real x) {
  enum { FAR_EXPONENT = 12 }; /* past this, every float type overflows or underflows */
  if (x.kind == REAL_NAN) return x;
  if (!is_below(x, FAR_EXPONENT)) x = real_from(x.is_negative, 1, FAR_EXPONENT);
  const Real whole = real_round(x, FPRoundingMode_RTE);
  const int32_t power = (int32_t)real_in_units(whole, 0, FPRoundingMode_RTZ).count;
  const Real rest = real_multiply(real_subtract(x, whole), ln_2);
  return real_scale(factorial_series(rest, 0, 1), x.is_negative ? -power : power);
}

static Real exponential(Real x) { return power_of_two(real_divide(x, ln_2)); }

/* It gives a NaN for 0 too, since devices differ there. */
static Real binary_log(Real x) {
  const uint64_t root_of_two = 0xB504F333F9DE6484;
  if (x.is_negative || x.kind == REAL_ZERO) return real_nan();
  if (x.kind != REAL_FINITE) return x;
  const int32_t power = x.exponent + (x.significand > root_of_two);
  const Real near_one = real_scale(x, -power);
  const Real s = real_divide(real_subtract(near_one, one), real_add(near_one, one));
  return real_add(real_whole(power), real_divide(real_scale(odd_series(s, square(s)), 1), ln_2));
}

static Real natural_log(Real x) { return real_multiply(binary_log(x), ln_2); }

static Real raised(Real x, Real y) {
  if (x.kind == REAL_ZERO) return real_is_less(x, y) ? real_whole(0) : real_nan();
  return power_of_two(real_multiply(y, binary_log(x)));
}

/* An angle as some quarter turns, and a rest of at most an eighth of a turn either way. */
typedef struct {
  uint32_t quarters;
  Real rest;
} Angle;

/* The 128 bits of 2/pi that end `last` places after the point. */
static Wide bits_of_two_over_pi(int32_t last) {
  static const uint64_t digits[] = {0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
                                    0xFE5163ABDEBBC561};
  Wide bits = {0, 0};
  for (int32_t place = 0; place < last; place++) {
    bits.high = bits.high << 1 | bits.low >> 63;
    bits.low = bits.low << 1 | (digits[place / 64] >> (63 - place % 64) & 1);
  }
  return bits;
}

/* Multiplies by 2/pi in fixed point, with two bits for the quarters. Whole turns fall off the top,
 * so however large the angle is, nothing cancels. */
static Angle reduced(Real x) {
  enum { PRECISION = 24, POINT = 126 };
  if (is_below(x, -1)) return (Angle){0, x};
  const uint64_t digits = x.significand >> (64 - PRECISION);
  const Wide factor = bits_of_two_over_pi(x.exponent - (PRECISION - 1) + POINT);
  const Wide low = wide_product(digits, factor.low);
  const uint64_t high = low.high + digits * factor.high;
  const bool is_past_half = high >> 61 & 1;
  const uint64_t flip = is_past_half ? UINT64_MAX : 0;
  const Wide fraction = {(high ^ flip) & low_bits(POINT - 64), low.low ^ flip};
  return (Angle){(uint32_t)(high >> 62) + is_past_half,
                 real_multiply(real_from_wide(is_past_half, fraction, -POINT), real_scale(pi, -1))};
}

static Real sine_of(Angle angle, uint32_t more_quarters) {
  const uint32_t quarters = angle.quarters + more_quarters;
  const Real q = real_negate(square(angle.rest));
  const Real value = quarters & 1 ? factorial_series(q, 0, 2)
                                  : real_multiply(angle.rest, factorial_series(q, 1, 2));
  return quarters & 2 ? real_negate(value) : value;
}

static Real trigonometric(uint32_t number, Real x) {
  if (x.kind > REAL_FINITE) return real_nan();
  const Angle angle = reduced(real_abs(x));
  if (number == Glsl_Cos) return sine_of(angle, 1);
  const Real sine = sine_of(angle, x.is_negative ? 2 : 0);
  return number == Glsl_Sin ? sine : real_divide(sine, sine_of(angle, 1));
}

static Real arc_tangent(Real x) {
  enum { HALVINGS = 3 };
  if (x.kind == REAL_INFINITE) return real_with_sign(real_scale(pi, -1), x.is_negative);
  for (int i = 0; i < HALVINGS; i++)
    x = real_divide(x, real_add(one, real_sqrt(real_multiply_add(x, x, one))));
  return real_scale(odd_series(x, real_negate(square(x))), HALVINGS);
}

static Real angle_of(Real y, Real x) {
  const Real angle = arc_tangent(real_divide(y, x));
  return x.is_negative ? real_add(angle, real_with_sign(pi, y.is_negative)) : angle;
}

/* The square root of 1 - x^2. */
static Real other_leg(Real x) { return real_sqrt(real_multiply_add(real_negate(x), x, one)); }

static Real hyperbolic(uint32_t number, Real x) {
  if (number != Glsl_Cosh && is_below(x, TINY_EXPONENT)) return x;
  const Real up = exponential(x), down = real_divide(one, up);
  const Real sinh = real_scale(real_subtract(up, down), -1);
  const Real cosh = real_scale(real_add(up, down), -1);
  return number == Glsl_Sinh ? sinh : number == Glsl_Cosh ? cosh : real_divide(sinh, cosh);
}

static Real inverse_hyperbolic(uint32_t number, Real x) {
  if (number == Glsl_Acosh) {
    if (real_is_less(x, one)) return real_nan();
    return natural_log(real_add(x, real_sqrt(real_multiply_add(x, x, real_negate(one)))));
  }
  if (is_below(x, TINY_EXPONENT)) return x;
  if (number == Glsl_Asinh) {
    const Real sum = real_add(real_abs(x), real_sqrt(real_multiply_add(x, x, one)));
    return real_with_sign(natural_log(sum), x.is_negative);
  }
  if (!is_below(x, 0)) return real_nan();
  return real_scale(natural_log(real_divide(real_add(one, x), real_subtract(one, x))), -1);
}

static Real elementary(uint32_t number, Real x, Real y) {
  switch (number) {
  case Glsl_Sin:
  case Glsl_Cos:
  case Glsl_Tan: return trigonometric(number, x);
  case Glsl_Asin: return angle_of(x, other_leg(x));
  case Glsl_Acos: return angle_of(other_leg(x), x);
  case Glsl_Atan: return arc_tangent(x);
  case Glsl_Atan2: return angle_of(x, y);
  case Glsl_Sinh:
  case Glsl_Cosh:
  case Glsl_Tanh: return hyperbolic(number, x);
  case Glsl_Asinh:
  case Glsl_Acosh:
  case Glsl_Atanh: return inverse_hyperbolic(number, x);
  case Glsl_Pow: return raised(x, y);
  case Glsl_Exp: return exponential(x);
  case Glsl_Exp2: return power_of_two(x);
  case Glsl_Log: return natural_log(x);
  case Glsl_Log2: return binary_log(x);
  case Glsl_Radians: return real_multiply(x, real_divide(pi, real_whole(180)));
  default: return real_multiply(x, real_divide(real_whole(180), pi));
  }
}

void fold_elementary(Folding *f) {
  if (!needs_shape(f, f->result->width <= 32)) return;
  f->is_inexact = true;
  /* No rounding mode binds these, and any other would turn 2^3 into a little less than 8. */
  f->mode.rounding = FPRoundingMode_RTE;
  for (uint32_t i = 0; i < size_of(f->result); i++)
    put_real(f, i, elementary(f->opcode, real_at(f, 0, i), real_at(f, f->count - 1, i)));
}
