/* Reads floats, rounding as SPIRV-Tools does. A decimal goes to the nearest 32-bit or 64-bit float,
 * and from 32 bits towards zero for narrower types. A hexadecimal float is cut towards zero, and
 * may use the top exponent to spell infinity and NaN. */
#include "grammar/float_format.h"
#include "text/numbers/big_number.h"
#include "text/numbers/numbers.h"

/* significand * 2^exponent, and a little more if inexact. */
typedef struct {
  uint64_t significand;
  int64_t exponent;
  bool inexact;
} Magnitude;

/* Past this, a decimal exponent gives zero or an overflow in every format. */
enum { DECIMAL_EXPONENT_REACH = 330 };

static bool read_exponent(const char *at, const char *end, int64_t *exponent) {
  const bool negative = at < end && *at == '-';
  if (at < end && (negative || *at == '+')) at++;
  if (at == end) return false;
  int64_t value = 0;
  for (; at < end; at++) {
    if (!is_digit(*at)) return false;
    if (value < (int64_t)1 << 40) value = value * 10 + (*at - '0');
  }
  *exponent += negative ? -value : value;
  return true;
}

static bool read_hex_magnitude(const char *at, const char *end, Magnitude *value) {
  bool in_fraction = false;
  for (; at < end && *at != 'p'; at++) {
    const uint32_t digit = digit_value(*at);
    if (*at == '.' && !in_fraction) {
      in_fraction = true;
    } else if (digit == 16) {
      return false;
    } else if (value->significand >> 60) {
      value->inexact |= digit != 0;
      if (!in_fraction) value->exponent += 4;
    } else {
      value->significand = value->significand << 4 | digit;
      if (in_fraction) value->exponent -= 4;
    }
  }
  return at < end && read_exponent(at + 1, end, &value->exponent);
}

/* digits * 10^tens, to 64 bits. */
static Magnitude decimal_to_binary(BigNumber *digits, int32_t tens) {
  const int32_t headroom = tens < 0 ? 64 - tens * 7 / 3 - (int32_t)big_bit_length(digits) : 0;
  const int32_t raised = headroom > 0 ? headroom : 0;
  big_scale(digits, raised, tens);
  const int32_t length = (int32_t)big_bit_length(digits), lowered = length > 64 ? length - 64 : 0;
  big_scale(digits, -lowered, 0);
  return (Magnitude){big_low_bits(digits), tens - raised + lowered, digits->inexact};
}

static NumberStatus read_decimal_magnitude(const char *at, const char *end, Magnitude *value) {
  BigNumber digits;
  big_set(&digits, 0);
  int64_t tens = 0, count = 0;
  bool in_fraction = false, any = false;
  for (; at < end && (is_digit(*at) || (*at == '.' && !in_fraction)); at++) {
    if (*at == '.') {
      in_fraction = true;
      continue;
    }
    any = true;
    if (count < BIG_DIGITS) {
      big_multiply_add(&digits, 10, (uint32_t)(*at - '0'));
      count += digits.count != 0;
      tens -= in_fraction;
    } else {
      digits.inexact |= *at != '0';
      tens += !in_fraction;
    }
  }
  if (!any || (at < end && ((*at | 0x20) != 'e' || !read_exponent(at + 1, end, &tens))))
    return NUMBER_MALFORMED;
  if (!count || count + tens < -DECIMAL_EXPONENT_REACH) return NUMBER_OK;
  if (count + tens > DECIMAL_EXPONENT_REACH) return NUMBER_OUT_OF_RANGE;
  *value = decimal_to_binary(&digits, (int32_t)tens);
  return NUMBER_OK;
}

static int64_t top_exponent(Magnitude value) {
  return value.exponent + bit_length(value.significand) - 1;
}

/* The value as a whole count of 2^unit, which must fit 64 bits. */
static Magnitude in_units(Magnitude value, int64_t unit) {
  const int64_t dropped = unit - value.exponent;
  if (!value.significand) return (Magnitude){0, unit, value.inexact};
  if (dropped <= 0) return (Magnitude){value.significand << -dropped, unit, value.inexact};
  if (dropped >= 64) return (Magnitude){0, unit, true};
  return (Magnitude){value.significand >> dropped, unit,
                     value.inexact || (value.significand & low_bits((uint32_t)dropped))};
}

/* Keeps only the precision that the format has at the value's size. */
static Magnitude round_to(Magnitude value, const FloatFormat *format, bool to_nearest) {
  const int64_t least = 1 - exponent_bias(format);
  const int64_t top =
      value.significand && top_exponent(value) > least ? top_exponent(value) : least;
  const int64_t unit = top - format->fraction_bits;
  if (!to_nearest) return in_units(value, unit);
  const Magnitude halves = in_units(value, unit - 1);
  const bool up = (halves.significand & 1) && (halves.inexact || (halves.significand & 2));
  return (Magnitude){halves.significand / 2 + up, unit, false};
}

/* The bits of a rounded value whose exponent is at most a few past the format's largest. The
 * significand's leading one carries into the exponent field. */
static uint64_t pack(Magnitude rounded, const FloatFormat *format) {
  const int64_t field = rounded.exponent + format->fraction_bits + exponent_bias(format) - 1;
  return ((uint64_t)field << format->fraction_bits) + rounded.significand;
}

static bool is_past_top_exponent(Magnitude value, const FloatFormat *format) {
  return value.significand && top_exponent(value) > exponent_bias(format) + 1;
}

static uint64_t top_exponent_bits(const FloatFormat *format) {
  return low_bits(format->exponent_bits) << format->fraction_bits;
}

static NumberStatus encode_decimal(Magnitude value, const FloatFormat *format, uint64_t *bits) {
  if (is_past_top_exponent(value, format)) return NUMBER_OUT_OF_RANGE;
  const Magnitude rounded = round_to(value, format, format->width >= 32);
  *bits = pack(rounded, format);
  if (format->family == FLOAT_WITH_INFINITY)
    return *bits < top_exponent_bits(format) ? NUMBER_OK : NUMBER_OUT_OF_RANGE;
  const uint64_t largest = low_bits(format->width - 1u) - (format->family == FLOAT_WITH_ONE_NAN);
  return *bits + rounded.inexact <= largest ? NUMBER_OK : NUMBER_OUT_OF_RANGE;
}

static NumberStatus encode_power_of_two(Magnitude value, bool negative, const FloatFormat *format,
                                        uint64_t *bits) {
  const int64_t field = top_exponent(value) + exponent_bias(format);
  if (negative || !value.significand || field < 0 || field > (int64_t)low_bits(format->width))
    return NUMBER_OUT_OF_RANGE;
  *bits = (uint64_t)field;
  return value.inexact || count_bits(value.significand) != 1 ? NUMBER_INEXACT : NUMBER_OK;
}

static NumberStatus encode_fixed_point(Magnitude value, bool negative, const FloatFormat *format,
                                       uint64_t *bits) {
  if (value.significand && top_exponent(value) >= format->width) return NUMBER_OUT_OF_RANGE;
  const Magnitude steps = in_units(value, -format->fraction_bits);
  if (steps.significand > low_bits(format->width - 1u) + negative) return NUMBER_OUT_OF_RANGE;
  *bits = (negative ? 0 - steps.significand : steps.significand) & low_bits(format->width);
  return steps.inexact ? NUMBER_INEXACT : NUMBER_OK;
}

NumberStatus read_float(const char *at, const char *end, NumberType type, uint64_t *bits) {
  const FloatFormat *format = float_format(type.width, type.encoding);
  if (!format) return NUMBER_UNSUPPORTED;
  const bool negative = at < end && *at == '-';
  at += negative || (at < end && *at == '+');
  const bool hex = has_hex_prefix(at, end);
  const bool rounds = format->family != FLOAT_POWER_OF_TWO && format->family != FLOAT_FIXED_POINT;
  Magnitude value = {0};
  NumberStatus status = NUMBER_OK;
  if (hex && !read_hex_magnitude(at + 2, end, &value)) return NUMBER_MALFORMED;
  if (!hex && (status = read_decimal_magnitude(at, end, &value)) != NUMBER_OK) return status;
  if (!hex && format->width < 32)
    value = round_to(value, float_format(rounds ? 32 : 64, SPVK_ENCODING_IEEE), true);

  if (format->family == FLOAT_POWER_OF_TWO)
    return encode_power_of_two(value, negative, format, bits);
  if (format->family == FLOAT_FIXED_POINT) return encode_fixed_point(value, negative, format, bits);
  if (!hex)
    status = encode_decimal(value, format, bits);
  else if (is_past_top_exponent(value, format))
    *bits = top_exponent_bits(format);
  else
    *bits = pack(round_to(value, format, false), format);
  if (status == NUMBER_OK) *bits |= (uint64_t)negative << (format->width - 1);
  return status;
}
