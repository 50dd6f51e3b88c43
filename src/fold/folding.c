#include "fold/folding.h"

static const uint16_t fp_encodings[ENCODING_OTHER] = {
    [ENCODING_PLAIN] = SPVK_ENCODING_IEEE,
    [ENCODING_BFLOAT16] = FPEncoding_BFloat16KHR,
    [ENCODING_E4M3] = FPEncoding_Float8E4M3EXT,
    [ENCODING_E5M2] = FPEncoding_Float8E5M2EXT,
};

NumberEncoding number_encoding(uint32_t fp_encoding) {
  uint32_t encoding = ENCODING_PLAIN;
  while (encoding < ENCODING_OTHER && fp_encodings[encoding] != fp_encoding) encoding++;
  return (NumberEncoding)encoding;
}

const FloatFormat *search_format(const Numbers *numbers) {
  if (numbers->encoding >= ENCODING_OTHER) return NULL;
  return float_format(numbers->width, fp_encodings[numbers->encoding]);
}

static inline bool is_well_formed(const Numbers *numbers) {
  if (size_of(numbers) - 1 >= MOST_NUMBERS) return false;
  if (numbers->kind == NUMBER_INT) return numbers->width - 1u < 64;
  return numbers->kind == NUMBER_BOOL || format_of(numbers);
}

static bool same_shape(const Numbers *a, const Numbers *b) {
  return a->rows == b->rows && a->columns == b->columns;
}

static bool same_components(const Numbers *a, const Numbers *b) {
  return a->kind == b->kind && (a->width == b->width || a->kind == NUMBER_BOOL) &&
         (a->encoding == b->encoding || a->kind != NUMBER_FLOAT);
}

static ALWAYS_INLINE bool fits(char letter, const Numbers *numbers, const Numbers *before,
                               const Numbers *result) {
  if (letter == '=') return same_shape(numbers, before) && same_components(numbers, before);
  if (!is_well_formed(numbers)) return false;
  switch (letter) {
  case 'b': return numbers->kind == NUMBER_BOOL && same_shape(numbers, result);
  case 'i': return numbers->kind == NUMBER_INT && same_shape(numbers, result);
  case 'f': return numbers->kind == NUMBER_FLOAT && same_shape(numbers, result);
  case 'I': return numbers->kind == NUMBER_INT;
  case 'F': return numbers->kind == NUMBER_FLOAT;
  case 's': return numbers->kind == NUMBER_INT && size_of(numbers) == 1;
  case 'e': return same_components(numbers, before) && size_of(numbers) == 1;
  case 'm': return same_components(numbers, before);
  default: return letter == '*';
  }
}

bool start_folding(Folding *f, const FoldRule *rule) {
  const Numbers *before = f->result;
  if (f->count > MOST_FOLDED_OPERANDS || !rule->signature[f->count] ||
      rule->signature[f->count + 1] || f->mode.rounding > FPRoundingMode_RTN ||
      !fits(rule->signature[0], before, before, before))
    return false;
  for (uint32_t i = 0; i < f->count; before = &f->operands[i++])
    if (!fits(rule->signature[i + 1], &f->operands[i], before, f->result)) return false;
  f->format = format_of(f->result);
  return true;
}

static uint64_t sign_bit(const FloatFormat *format) { return (uint64_t)1 << (format->width - 1); }

/* The lowest magnitude that is no finite number. */
static uint64_t first_special(const FloatFormat *format) {
  if (format->family == FLOAT_WITH_ONE_NAN) return sign_bit(format) - 1;
  return low_bits(format->exponent_bits) << format->fraction_bits;
}

Real decode_float(Folding *f, const FloatFormat *format, uint64_t bits) {
  const bool is_negative = bits & sign_bit(format);
  const uint64_t magnitude = bits & (sign_bit(format) - 1);
  const uint64_t fraction = bits & low_bits(format->fraction_bits);
  if (UNLIKELY(magnitude >= first_special(format)))
    return real_special(fraction ? REAL_NAN : REAL_INFINITE, is_negative);
  const int32_t stored = (int32_t)(magnitude >> format->fraction_bits);
  if (LIKELY(stored))
    return (Real){(uint64_t)1 << 63 | fraction << (63 - format->fraction_bits),
                  stored - exponent_bias(format), REAL_FINITE, is_negative};
  f->has_denormal |= fraction != 0;
  return real_from(is_negative, fraction, 1 - exponent_bias(format) - format->fraction_bits);
}

/* What stands for an infinity, or for a number that is too large. */
static COLD uint64_t beyond_range(Folding *f, const FloatFormat *format, Real x) {
  const uint32_t away = x.is_negative ? FPRoundingMode_RTN : FPRoundingMode_RTP;
  const bool goes_on =
      x.kind == REAL_INFINITE || f->mode.rounding == FPRoundingMode_RTE || f->mode.rounding == away;
  f->is_inexact |= x.kind == REAL_FINITE;
  if (format->width == 8 ? f->mode.saturates : !goes_on) return first_special(format) - 1;
  f->is_undefined |= format->family == FLOAT_WITH_ONE_NAN || !goes_on;
  return first_special(format);
}

static uint64_t encode_magnitude(Folding *f, const FloatFormat *format, Real x) {
  if (x.kind == REAL_ZERO) return 0;
  if (x.kind == REAL_NAN) {
    f->is_undefined = true;
    return first_special(format) | (uint64_t)1 << (format->fraction_bits - 1);
  }
  const int32_t least = 1 - exponent_bias(format);
  if (x.kind == REAL_INFINITE || x.exponent > exponent_bias(format) + 1)
    return beyond_range(f, format, x);
  const int32_t exponent = x.exponent > least ? x.exponent : least;
  const Units units = real_in_units(x, exponent - format->fraction_bits, f->mode.rounding);
  f->has_denormal |= x.exponent < least;
  f->is_inexact |= units.is_inexact;
  /* The leading bit of a normal number adds 1 to the exponent, as does a carry from rounding. */
  const uint64_t magnitude = ((uint64_t)(exponent - least) << format->fraction_bits) + units.count;
  return magnitude < first_special(format) ? magnitude : beyond_range(f, format, x);
}

uint64_t encode_float(Folding *f, const FloatFormat *format, Real x) {
  return encode_magnitude(f, format, x) | (x.is_negative ? sign_bit(format) : 0);
}

/* When rounding down, a sum that cancels is -0. Working on the negated terms gives that. */
Real unrounded_sum(const Folding *f, Real a, Real b) {
  if (f->mode.rounding != FPRoundingMode_RTN) return real_add(a, b);
  return real_negate(real_add(real_negate(a), real_negate(b)));
}

Real unrounded_fma(const Folding *f, Real a, Real b, Real addend) {
  if (f->mode.rounding != FPRoundingMode_RTN) return real_multiply_add(a, b, addend);
  return real_negate(real_multiply_add(real_negate(a), b, real_negate(addend)));
}

/* A device may keep a step in a wider type, or flush it, so one that leaves the range of normal
 * numbers can change the whole result. */
Real rounded(Folding *f, Real x) {
  const Real result = decode_float(f, f->format, encode_float(f, f->format, x));
  const int32_t bias = exponent_bias(f->format);
  f->is_undefined |= x.kind == REAL_FINITE &&
                     (result.kind != REAL_FINITE || x.exponent > bias || x.exponent < 1 - bias);
  return result;
}

/* Devices take a half to the even neighbour or away from zero, so it is folded where those agree.
 */
Real nearest_whole(Folding *f, Real x) {
  const Real even = real_round(x, FPRoundingMode_RTE);
  const Real shortfall = real_subtract(real_abs(x), real_abs(even));
  f->is_undefined |= real_compare(shortfall, real_from(false, 1, -1)) == ORDER_EQUAL;
  return even;
}
