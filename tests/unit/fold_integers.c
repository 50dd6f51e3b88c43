/* The folder's integers against C's own, on random operands of each width. */
#include "numbers.h"

static uint64_t seed = 1;

typedef struct {
  uint32_t width;
  uint64_t u;
  int64_t s;
  Numbers numbers;
} Integer;

static Integer integer_from(uint32_t width, uint64_t bits) {
  const Numbers numbers = integer(width, bits);
  const int64_t s = width == 8    ? (int8_t)bits
                    : width == 16 ? (int16_t)bits
                    : width == 32 ? (int32_t)bits
                                  : (int64_t)bits;
  return (Integer){width, numbers.bits[0], s, numbers};
}

static Integer random_integer(uint32_t width) {
  const uint64_t near = random_below(&seed, 5) - (uint64_t)2;
  switch (random_below(&seed, 5)) {
  case 0: return integer_from(width, near);
  case 1: return integer_from(width, ((uint64_t)1 << (width - 1)) + near);
  case 2: return integer_from(width, random_below(&seed, 70));
  default: return integer_from(width, next_random(&seed));
  }
}

#define GIVES(value, op, ...)                                                                      \
  FOLDS(integer(a.width, (uint64_t)(value)), op, plain_mode, __VA_ARGS__)
#define BINARY(value, op) GIVES(value, op, a.numbers, b.numbers)
#define COMPARES(value, op) FOLDS(boolean(value), op, plain_mode, a.numbers, b.numbers)

/* `value` is not evaluated where it is undefined. */
#define PARTIAL(is_defined, value, op, ...)                                                        \
  ((is_defined) ? GIVES(value, op, __VA_ARGS__) : DECLINES(a.numbers, op, plain_mode, __VA_ARGS__))

static void check_arithmetic(Integer a, Integer b) {
  BINARY(a.u + b.u, OpIAdd);
  BINARY(a.u - b.u, OpISub);
  BINARY(a.u * b.u, OpIMul);
  GIVES(0 - a.u, OpSNegate, a.numbers);
  PARTIAL(b.u, a.u / b.u, OpUDiv, a.numbers, b.numbers);
  PARTIAL(b.u, a.u % b.u, OpUMod, a.numbers, b.numbers);
  const bool divides = b.s && !(b.s == -1 && a.u == (uint64_t)1 << (a.width - 1));
  const int64_t rest = divides ? a.s % b.s : 0;
  PARTIAL(divides, a.s / b.s, OpSDiv, a.numbers, b.numbers);
  PARTIAL(divides, rest, OpSRem, a.numbers, b.numbers);
  PARTIAL(divides, rest && (rest < 0) != (b.s < 0) ? rest + b.s : rest, OpSMod, a.numbers,
          b.numbers);
  COMPARES(a.u == b.u, OpIEqual);
  COMPARES(a.u != b.u, OpINotEqual);
  COMPARES(a.u < b.u, OpULessThan);
  COMPARES(a.u <= b.u, OpULessThanEqual);
  COMPARES(a.u > b.u, OpUGreaterThan);
  COMPARES(a.u >= b.u, OpUGreaterThanEqual);
  COMPARES(a.s < b.s, OpSLessThan);
  COMPARES(a.s <= b.s, OpSLessThanEqual);
  COMPARES(a.s > b.s, OpSGreaterThan);
  COMPARES(a.s >= b.s, OpSGreaterThanEqual);
}

static void check_bits(Integer a, Integer b, Integer count) {
  BINARY(a.u & b.u, OpBitwiseAnd);
  BINARY(a.u | b.u, OpBitwiseOr);
  BINARY(a.u ^ b.u, OpBitwiseXor);
  GIVES(~a.u, OpNot, a.numbers);
  const bool shifts = count.u < a.width;
  PARTIAL(shifts, a.u << count.u, OpShiftLeftLogical, a.numbers, count.numbers);
  PARTIAL(shifts, a.u >> count.u, OpShiftRightLogical, a.numbers, count.numbers);
  PARTIAL(shifts, a.s >> count.u, OpShiftRightArithmetic, a.numbers, count.numbers);
  uint64_t reversed = 0;
  int ones = 0, lowest = -1, highest = -1, highest_unlike_sign = -1;
  for (int i = 0; i < (int)a.width; i++) {
    const bool bit = a.u >> i & 1;
    reversed |= (uint64_t)bit << (a.width - 1 - i);
    ones += bit;
    if (bit && lowest < 0) lowest = i;
    if (bit) highest = i;
    if (bit != (a.s < 0)) highest_unlike_sign = i;
  }
  GIVES(reversed, OpBitReverse, a.numbers);
  GIVES(ones, OpBitCount, a.numbers);
  GIVES(lowest, GLSL + Glsl_FindILsb, a.numbers);
  GIVES(highest, GLSL + Glsl_FindUMsb, a.numbers);
  GIVES(highest_unlike_sign, GLSL + Glsl_FindSMsb, a.numbers);
}

static void check_fields(Integer a, Integer b) {
  const uint32_t offset = random_below(&seed, a.width + 2),
                 count = random_below(&seed, a.width + 2);
  const bool fits = offset + count <= a.width;
  uint64_t inserted = 0, plain = 0, extended = 0;
  for (uint32_t i = 0; fits && i < a.width; i++) {
    inserted |= (i >= offset && i < offset + count ? b.u >> (i - offset) & 1 : a.u >> i & 1) << i;
    if (i < count) plain |= (a.u >> (offset + i) & 1) << i;
    if (count) extended |= (a.u >> (offset + (i < count ? i : count - 1)) & 1) << i;
  }
  const Numbers at = integer(32, offset), size = integer(8, count);
  PARTIAL(fits, inserted, OpBitFieldInsert, a.numbers, b.numbers, at, size);
  PARTIAL(fits, plain, OpBitFieldUExtract, a.numbers, at, size);
  PARTIAL(fits, extended, OpBitFieldSExtract, a.numbers, at, size);
}

static void check_extremes(Integer a, Integer b, Integer c) {
  BINARY(a.u < b.u ? a.u : b.u, GLSL + Glsl_UMin);
  BINARY(a.u < b.u ? b.u : a.u, GLSL + Glsl_UMax);
  BINARY(a.s < b.s ? a.s : b.s, GLSL + Glsl_SMin);
  BINARY(a.s < b.s ? b.s : a.s, GLSL + Glsl_SMax);
  GIVES(a.s < 0 ? 0 - a.u : a.u, GLSL + Glsl_SAbs, a.numbers);
  GIVES((a.s > 0) - (a.s < 0), GLSL + Glsl_SSign, a.numbers);
  const uint64_t as_unsigned = a.u < b.u ? b.u : a.u > c.u ? c.u : a.u;
  const int64_t as_signed = a.s < b.s ? b.s : a.s > c.s ? c.s : a.s;
  PARTIAL(b.u <= c.u, as_unsigned, GLSL + Glsl_UClamp, a.numbers, b.numbers, c.numbers);
  PARTIAL(b.s <= c.s, as_signed, GLSL + Glsl_SClamp, a.numbers, b.numbers, c.numbers);
}

/* From `from` to the width of `a`. */
static void check_conversions(Integer a, Integer from) {
  const FoldMode saturating = {.saturates = true};
  const uint64_t most = low_bits(a.width);
  const int64_t top = (int64_t)(most / 2), bottom = -top - 1;
  const int64_t nearest = from.s < bottom ? bottom : from.s > top ? top : from.s;
  GIVES(from.u, OpUConvert, from.numbers);
  GIVES(from.s, OpSConvert, from.numbers);
  GIVES(from.s < 0 ? 0 : from.u > most ? most : from.u, OpSatConvertSToU, from.numbers);
  GIVES(from.u > most / 2 ? most / 2 : from.u, OpSatConvertUToS, from.numbers);
  FOLDS(integer(a.width, from.u > most ? most : from.u), OpUConvert, saturating, from.numbers);
  FOLDS(integer(a.width, (uint64_t)nearest), OpSConvert, saturating, from.numbers);
}

#define PAIR(low, high, op)                                                                        \
  FOLDS(joined(2, OPERANDS(integer(a.width, low), integer(a.width, high))), op, plain_mode,        \
        a.numbers, b.numbers)

/* Long multiplication, a bit at a time, of operands that are extended to 128 bits. */
static uint64_t high_product(Integer a, Integer b, bool is_signed) {
  uint64_t low = 0, high = 0;
  const uint64_t x = is_signed ? (uint64_t)a.s : a.u, y = is_signed ? (uint64_t)b.s : b.u;
  for (int i = 127; i >= 0; i--) {
    high = high << 1 | low >> 63;
    low <<= 1;
    if (i < 64 ? !(y >> i & 1) : !(is_signed && b.s < 0)) continue;
    low += x;
    high += (uint64_t)(low < x) - (is_signed && a.s < 0);
  }
  return a.width == 64 ? high : low >> a.width;
}

static void check_pairs(Integer a, Integer b) {
  PAIR(a.u + b.u, integer_from(a.width, a.u + b.u).u < a.u, OpIAddCarry);
  PAIR(a.u - b.u, a.u < b.u, OpISubBorrow);
  PAIR(a.u * b.u, high_product(a, b, false), OpUMulExtended);
  PAIR(a.u * b.u, high_product(a, b, true), OpSMulExtended);
}

static void test_booleans(void) {
  for (int i = 0; i < 4; i++) {
    const bool a = i & 1, b = i & 2;
    FOLDS(boolean(a && b), OpLogicalAnd, plain_mode, boolean(a), boolean(b));
    FOLDS(boolean(a || b), OpLogicalOr, plain_mode, boolean(a), boolean(b));
    FOLDS(boolean(a == b), OpLogicalEqual, plain_mode, boolean(a), boolean(b));
    FOLDS(boolean(a != b), OpLogicalNotEqual, plain_mode, boolean(a), boolean(b));
    FOLDS(boolean(!a), OpLogicalNot, plain_mode, boolean(a));
    FOLDS(boolean(a || b), OpAny, plain_mode, VECTOR_OF(boolean(a), boolean(b)));
    FOLDS(boolean(a && b), OpAll, plain_mode, VECTOR_OF(boolean(a), boolean(b)));
  }
}

int main(void) {
  for (uint32_t i = 0; i < 8000; i++) {
    const uint32_t width = 8u << i % 4, other_width = 8u << i / 4 % 4;
    const Integer a = random_integer(width), b = random_integer(width);
    check_arithmetic(a, b);
    check_bits(a, b, random_integer(other_width));
    check_fields(a, b);
    check_extremes(a, b, random_integer(width));
    check_conversions(a, random_integer(other_width));
    check_pairs(a, b);
  }
  test_booleans();
  return test_result();
}
