/* Integers, written as in C: decimal, hexadecimal after 0x, and octal after 0. */
#include <string.h>

#include "text/numbers/numbers.h"

static NumberStatus read_magnitude(const char *at, const char *end, uint64_t *magnitude) {
  const bool hex = has_hex_prefix(at, end);
  if (hex) at += 2;
  if (at == end) return NUMBER_MALFORMED;
  const uint32_t base = hex ? 16 : *at == '0' ? 8 : 10;
  uint64_t value = 0;
  bool overflows = false;
  for (; at < end; at++) {
    const uint32_t digit = digit_value(*at);
    if (digit >= base) return NUMBER_MALFORMED;
    if (UNLIKELY(value >> 60)) overflows |= value > (UINT64_MAX - digit) / base;
    value = value * base + digit;
  }
  *magnitude = value;
  return overflows ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}

NumberStatus read_integer(const char *at, const char *end, NumberType type, uint64_t *bits) {
  if (type.width - 1 >= 64) return NUMBER_UNSUPPORTED;
  const bool negative = at < end && *at == '-', signed_text = negative || (at < end && *at == '+');
  uint64_t magnitude;
  const NumberStatus status = read_magnitude(at + signed_text, end, &magnitude);
  if (status != NUMBER_OK) return status;
  const uint64_t all = low_bits(type.width), sign_bit = all - all / 2;
  if (type.kind != SPVK_NUMBER_SIGNED) {
    *bits = magnitude;
    return negative || magnitude > all ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
  }
  /* Plain hexadecimal spells the bits, so it may set the sign. */
  const uint64_t largest = negative ? sign_bit : has_hex_prefix(at, end) ? all : sign_bit - 1;
  *bits = negative ? 0 - magnitude : (magnitude ^ sign_bit) - sign_bit;
  return magnitude > largest ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}

bool read_word(const char *at, const char *end, uint32_t *word) {
  uint64_t bits = 0;
  const NumberStatus status =
      read_integer(at, end, (NumberType){SPVK_NUMBER_UNSIGNED, 32, 0}, &bits);
  *word = (uint32_t)bits;
  return status == NUMBER_OK;
}

char *write_unsigned(char *out, uint64_t value) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  if (value < 10) {
    *out = (char)('0' + value);
    return out + 1;
  }
  uint32_t length = 2;
  for (uint64_t limit = 100; length < 20 && value >= limit; limit *= 10) length++;
  char *at = out + length;
  for (; value >= 10; value /= 100) memcpy(at -= 2, pairs + value % 100 * 2, 2);
  if (at > out) *out = (char)('0' + value);
  return out + length;
}

char *write_signed(char *out, int64_t value) {
  if (value < 0) *out++ = '-';
  return write_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

char *write_hex(char *out, uint64_t value, uint32_t digit_count) {
  while (digit_count--) *out++ = "0123456789abcdef"[value >> 4 * digit_count & 15];
  return out;
}
