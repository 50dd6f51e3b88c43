/* Writes floats so that they read back to the same bits: normal 32-bit and 64-bit ones as printf's
 * %.9g and %.17g would in the C locale, and all others in hexadecimal. */
#include "grammar/float_format.h"
#include "text/numbers/big_number.h"
#include "text/numbers/numbers.h"

static char *write_exponent(char *out, char letter, int32_t exponent, bool two_digits) {
  const uint32_t size = (uint32_t)(exponent < 0 ? -exponent : exponent);
  *out++ = letter;
  *out++ = exponent < 0 ? '-' : '+';
  if (two_digits && size < 10) *out++ = '0';
  return write_unsigned(out, size);
}

/* significand * 2^exponent */
static char *write_hex_float(char *out, uint64_t significand, int32_t exponent) {
  *out++ = '0';
  *out++ = 'x';
  *out++ = significand ? '1' : '0';
  if (!significand) return write_exponent(out, 'p', 0, false);
  const uint32_t top = bit_length(significand) - 1;
  uint64_t fraction = significand << (63 - top) << 1;
  if (fraction) *out++ = '.';
  for (; fraction; fraction <<= 4) out = write_hex(out, fraction >> 60, 1);
  return write_exponent(out, 'p', exponent + (int32_t)top, false);
}

typedef struct {
  uint64_t digits;
  int32_t exponent; /* of the first digit */
} Decimal;

static Decimal round_to_digits(uint64_t significand, int32_t exponent, int32_t precision) {
  uint64_t limit = 1;
  for (int32_t i = 0; i < precision; i++) limit *= 10;
  /* 78913 / 2^18 is the logarithm of 2, closely enough that this is right or one too small. */
  const int32_t scaled_top = (exponent + (int32_t)bit_length(significand) - 1) * 78913;
  Decimal decimal = {0, (scaled_top - (scaled_top < 0 ? (1 << 18) - 1 : 0)) / (1 << 18)};
  const int32_t tens = precision - 1 - decimal.exponent;
  BigNumber number;
  big_set(&number, significand);
  big_scale(&number, exponent + tens + 1, tens);
  uint64_t halves = big_low_bits(&number);
  if (halves / 2 >= limit) {
    number.inexact |= halves % 10 != 0;
    halves /= 10;
    decimal.exponent++;
  }
  decimal.digits = halves / 2 + ((halves & 1) && (number.inexact || (halves & 2)));
  decimal.exponent += decimal.digits == limit;
  return decimal;
}

static char *write_decimal(char *out, Decimal decimal, int32_t precision) {
  char digits[NUMBER_ROOM];
  int32_t count = (int32_t)(write_unsigned(digits, decimal.digits) - digits);
  while (count > 1 && digits[count - 1] == '0') count--;
  const bool scientific = decimal.exponent < -4 || decimal.exponent >= precision;
  const int32_t whole = scientific ? 1 : decimal.exponent + 1;
  for (int32_t i = whole > 0 ? 0 : whole - 1; i < count || i < whole; i++) {
    if (i == whole) *out++ = '.';
    *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
  }
  return scientific ? write_exponent(out, 'e', decimal.exponent, true) : out;
}

static char *write_float(char *out, uint64_t bits, const FloatFormat *format) {
  bits &= low_bits(format->width);
  if (format->family == FLOAT_POWER_OF_TWO)
    return write_hex_float(out, 1, (int32_t)bits - exponent_bias(format));
  const bool negative = bits >> (format->width - 1);
  if (negative) *out++ = '-';
  if (format->family == FLOAT_FIXED_POINT)
    return write_hex_float(out, (negative ? 0 - bits : bits) & low_bits(format->width),
                           -format->fraction_bits);

  const uint64_t field = bits >> format->fraction_bits & low_bits(format->exponent_bits);
  const uint64_t significand =
      (bits & low_bits(format->fraction_bits)) | (uint64_t)(field != 0) << format->fraction_bits;
  const int32_t exponent =
      (int32_t)(field ? field : 1) - exponent_bias(format) - format->fraction_bits;
  if (format->width < 32 || field == low_bits(format->exponent_bits) || (!field && significand))
    return write_hex_float(out, significand, exponent);
  if (!significand) return write_unsigned(out, 0);
  const int32_t precision = format->width == 32 ? 9 : 17;
  return write_decimal(out, round_to_digits(significand, exponent, precision), precision);
}

char *write_number(char *out, const uint32_t *words, NumberType type) {
  if (type.width > 64) return out;
  const bool wide = type.width > 32;
  const uint64_t bits = wide ? (uint64_t)words[1] << 32 | words[0] : words[0];
  if (type.kind == SPVK_NUMBER_UNSIGNED) return write_unsigned(out, bits);
  if (type.kind == SPVK_NUMBER_SIGNED)
    return write_signed(out, wide ? (int64_t)bits : (int32_t)words[0]);
  /* Where the width and the encoding are at odds, these are the choices of SPIRV-Tools. */
  const FloatFormat *format = wide ? float_format(64, SPVK_ENCODING_IEEE)
                              : type.encoding == SPVK_ENCODING_IEEE
                                  ? float_format(type.width, type.encoding)
                                  : encoded_format(type.encoding);
  return format ? write_float(out, bits, format) : out;
}
