#include "specialize/arithmetic.h"

#include "grammar/float_format.h"
#include "text/numbers/big_number.h"
#include "text/numbers/numbers.h"

#define SIGN_BIT ((uint64_t)1 << 63)

/* Signed values are held in unsigned ones, where overflow is defined. */
static uint64_t negated_if(bool negate, uint64_t value) { return negate ? 0 - value : value; }
static uint64_t magnitude(uint64_t value) { return negated_if(value >> 63, value); }

static uint64_t signed_division(uint32_t opcode, uint64_t a, uint64_t b) {
  if (!b) return 0;
  if (opcode == OpSDiv) return negated_if((a ^ b) >> 63, magnitude(a) / magnitude(b));
  const uint64_t remainder = negated_if(a >> 63, magnitude(a) % magnitude(b));
  return opcode == OpSMod && remainder && (a ^ b) >> 63 ? remainder + b : remainder;
}

/* `sa` and `sb` are `a` and `b`, sign-extended. */
static bool fold_integers(uint32_t opcode, uint64_t a, uint64_t b, uint64_t sa, uint64_t sb,
                          uint64_t *result) {
  switch (opcode) {
  case OpUConvert: *result = a; break;
  case OpSConvert: *result = sa; break;
  case OpSNegate: *result = 0 - a; break;
  case OpNot: *result = ~a; break;
  case OpIAdd: *result = a + b; break;
  case OpISub: *result = a - b; break;
  case OpIMul: *result = a * b; break;
  case OpUDiv: *result = b ? a / b : 0; break;
  case OpUMod: *result = b ? a % b : 0; break;
  case OpSDiv:
  case OpSRem:
  case OpSMod: *result = signed_division(opcode, sa, sb); break;
  case OpShiftLeftLogical: *result = b < 64 ? a << b : 0; break;
  case OpShiftRightLogical: *result = b < 64 ? a >> b : 0; break;
  case OpShiftRightArithmetic: *result = b >= 64 ? 0 : sa >> 63 ? ~(~sa >> b) : sa >> b; break;
  case OpLogicalOr:
  case OpBitwiseOr: *result = a | b; break;
  case OpLogicalAnd:
  case OpBitwiseAnd: *result = a & b; break;
  case OpBitwiseXor: *result = a ^ b; break;
  case OpLogicalNot: *result = !a; break;
  case OpLogicalEqual:
  case OpIEqual: *result = a == b; break;
  case OpLogicalNotEqual:
  case OpINotEqual: *result = a != b; break;
  case OpULessThan: *result = a < b; break;
  case OpUGreaterThan: *result = a > b; break;
  case OpULessThanEqual: *result = a <= b; break;
  case OpUGreaterThanEqual: *result = a >= b; break;
  case OpSLessThan: *result = (sa ^ SIGN_BIT) < (sb ^ SIGN_BIT); break;
  case OpSGreaterThan: *result = (sa ^ SIGN_BIT) > (sb ^ SIGN_BIT); break;
  case OpSLessThanEqual: *result = (sa ^ SIGN_BIT) <= (sb ^ SIGN_BIT); break;
  case OpSGreaterThanEqual: *result = (sa ^ SIGN_BIT) >= (sb ^ SIGN_BIT); break;
  default: return false;
  }
  return true;
}

/* Rounds to the nearest, and a tie to the even one. */
static uint64_t shifted_down(uint64_t value, int32_t count) {
  if (count <= 0) return value << -count;
  if (count >= 64) return 0;
  const uint64_t half = (uint64_t)1 << (count - 1), rest = value & (2 * half - 1);
  value >>= count;
  return value + (rest > half || (rest == half && value & 1));
}

static uint64_t sign_of(const FloatFormat *format) { return (uint64_t)1 << (format->width - 1); }

/* The lowest magnitude that is no finite number. */
static uint64_t first_special(const FloatFormat *format) {
  if (format->family == FLOAT_WITH_ONE_NAN) return sign_of(format) - 1;
  return low_bits(format->exponent_bits) << format->fraction_bits;
}

static uint64_t convert_magnitude(uint64_t bits, const FloatFormat *from, const FloatFormat *to) {
  const uint64_t quiet_nan = first_special(to) | (uint64_t)1 << (to->fraction_bits - 1);
  if (bits >= first_special(from))
    return bits & low_bits(from->fraction_bits) ? quiet_nan : first_special(to);
  if (!bits) return 0;
  const int32_t stored = (int32_t)(bits >> from->fraction_bits);
  const uint64_t significand = (bits & low_bits(from->fraction_bits)) | (uint64_t)(stored != 0)
                                                                            << from->fraction_bits;
  /* The value is significand * 2^unit. Each format has a least unit, that of its subnormals. */
  const int32_t unit = (stored ? stored : 1) - exponent_bias(from) - from->fraction_bits;
  const int32_t least_unit = 1 - exponent_bias(to) - to->fraction_bits;
  int32_t new_unit = unit + (int32_t)bit_length(significand) - 1 - to->fraction_bits;
  if (new_unit < least_unit) new_unit = least_unit;
  const uint64_t converted = ((uint64_t)(new_unit - least_unit) << to->fraction_bits) +
                             shifted_down(significand, new_unit - unit);
  return converted < first_special(to) ? converted : first_special(to);
}

static bool is_convertible(const FloatFormat *format) {
  return format && (format->family == FLOAT_WITH_INFINITY || format->family == FLOAT_WITH_ONE_NAN);
}

static bool fold_float(uint32_t opcode, const Type *type, Value a, uint64_t *result) {
  const FloatFormat *from = float_format(a.type->width, a.type->encoding);
  const FloatFormat *to = float_format(type->width, type->encoding);
  if (!is_convertible(from) || !is_convertible(to)) return false;
  uint64_t bits = a.bits & (sign_of(from) - 1);
  if (opcode == OpQuantizeToF16) {
    const FloatFormat *half = float_format(16, SPVK_ENCODING_IEEE);
    bits = convert_magnitude(bits, from, half);
    bits = bits >> half->fraction_bits ? convert_magnitude(bits, half, to) : 0;
  } else {
    bits = convert_magnitude(bits, from, to);
  }
  *result = a.bits & sign_of(from) ? bits | sign_of(to) : bits;
  return true;
}

Value fold_scalars(uint32_t opcode, const Type *result, Value a, Value b) {
  Value value = {.type = result};
  if (!a.form || !b.form || !fits_in_bits(result) || !fits_in_bits(a.type) || !fits_in_bits(b.type))
    return value;
  const bool folded = opcode == OpFConvert || opcode == OpQuantizeToF16
                          ? fold_float(opcode, result, a, &value.bits)
                          : fold_integers(opcode, a.bits, b.bits, sign_extended(a.bits, a.type),
                                          sign_extended(b.bits, b.type), &value.bits);
  value.bits = truncated(value.bits, result);
  value.form = folded ? VALUE_SCALAR : VALUE_UNKNOWN;
  return value;
}
