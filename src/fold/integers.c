/* Arithmetic on integers and Booleans. */
#include "fold/folding.h"

static bool is_signed_less(uint64_t a, uint64_t b, uint32_t width) {
  const uint64_t sign = (uint64_t)1 << (width - 1);
  return (a ^ sign) < (b ^ sign);
}

static uint64_t divide(Folding *f, uint64_t a, uint64_t b, uint32_t width) {
  f->is_undefined |= !b;
  if (!b) return 0;
  if (f->opcode == OpUDiv) return a / b;
  if (f->opcode == OpUMod) return a % b;
  f->is_undefined |= a == (uint64_t)1 << (width - 1) && b == low_bits(width);
  a = extend_sign(a, width);
  b = extend_sign(b, width);
  const bool signs_differ = (a ^ b) >> 63;
  if (f->opcode == OpSDiv) return negated_if(signs_differ, magnitude_of(a) / magnitude_of(b));
  const uint64_t remainder = negated_if(a >> 63, magnitude_of(a) % magnitude_of(b));
  return f->opcode == OpSMod && remainder && signs_differ ? remainder + b : remainder;
}

static uint64_t shift(Folding *f, uint64_t base, uint64_t count, uint32_t width) {
  f->is_undefined |= count >= width;
  if (count >= 64) return 0;
  if (f->opcode == OpShiftLeftLogical) return base << count;
  if (f->opcode == OpShiftRightLogical) return base >> count;
  return extend_sign(extend_sign(base, width) >> count, 64 - (uint32_t)count);
}

static uint64_t bit_field(Folding *f, uint64_t base, uint64_t inserted, uint32_t width) {
  const uint64_t offset = bits_at(&f->operands[f->count - 2], 0);
  const uint64_t count = bits_at(&f->operands[f->count - 1], 0);
  if (offset > width || count > width - offset) {
    f->is_undefined = true;
    return 0;
  }
  if (!count) return f->opcode == OpBitFieldInsert ? base : 0;
  const uint64_t field = low_bits((uint32_t)count) << offset;
  if (f->opcode == OpBitFieldInsert) return (base & ~field) | (inserted << offset & field);
  const uint64_t extracted = (base & field) >> offset;
  return f->opcode == OpBitFieldSExtract ? extend_sign(extracted, (uint32_t)count) : extracted;
}

static uint64_t reversed(uint64_t bits, uint32_t width) {
  uint64_t result = 0;
  for (uint32_t i = 0; i < width; i++) result = result << 1 | (bits >> i & 1);
  return result;
}

static uint64_t core_result(Folding *f, uint64_t a, uint64_t b, uint32_t width) {
  switch (f->opcode) {
  case OpSNegate: return 0 - a;
  case OpIAdd: return a + b;
  case OpISub: return a - b;
  case OpIMul: return a * b;
  case OpUDiv:
  case OpSDiv:
  case OpUMod:
  case OpSRem:
  case OpSMod: return divide(f, a, b, width);
  case OpShiftLeftLogical:
  case OpShiftRightLogical:
  case OpShiftRightArithmetic: return shift(f, a, b, width);
  case OpLogicalNot:
  case OpNot: return ~a;
  case OpLogicalOr:
  case OpBitwiseOr: return a | b;
  case OpLogicalAnd:
  case OpBitwiseAnd: return a & b;
  case OpBitwiseXor: return a ^ b;
  case OpLogicalEqual:
  case OpIEqual: return a == b;
  case OpLogicalNotEqual:
  case OpINotEqual: return a != b;
  case OpULessThan: return a < b;
  case OpUGreaterThan: return a > b;
  case OpULessThanEqual: return a <= b;
  case OpUGreaterThanEqual: return a >= b;
  case OpSLessThan: return is_signed_less(a, b, width);
  case OpSGreaterThan: return is_signed_less(b, a, width);
  case OpSLessThanEqual: return !is_signed_less(b, a, width);
  case OpSGreaterThanEqual: return !is_signed_less(a, b, width);
  case OpBitReverse: return reversed(a, width);
  case OpBitCount: return count_bits(a);
  default: return bit_field(f, a, b, width);
  }
}

void fold_integers(Folding *f) {
  const Numbers *first = &f->operands[0], *second = &f->operands[f->count > 1];
  for (uint32_t i = 0; i < size_of(f->result); i++)
    put_bits(f, i, core_result(f, bits_at(first, i), bits_at(second, i), width_of(first)));
}

/* The bits of a product above the lowest `width`. */
static uint64_t high_half(uint64_t a, uint64_t b, uint32_t width, bool is_signed) {
  const Wide product = wide_product(a, b);
  const uint64_t high = product.high << (64 - width) | product.low >> 1 >> (width - 1);
  if (!is_signed) return high;
  return high - (a >> (width - 1) ? b : 0) - (b >> (width - 1) ? a : 0);
}

void fold_integer_pairs(Folding *f) {
  const uint32_t rows = f->result->rows, width = f->result->width;
  if (!needs_shape(f, f->result->columns == 2 && size_of(&f->operands[0]) == rows)) return;
  for (uint32_t i = 0; i < rows; i++) {
    const uint64_t a = bits_at(&f->operands[0], i), b = bits_at(&f->operands[1], i);
    if (f->opcode == OpIAddCarry) {
      put_bits(f, i, a + b);
      put_bits(f, rows + i, b > low_bits(width) - a);
    } else if (f->opcode == OpISubBorrow) {
      put_bits(f, i, a - b);
      put_bits(f, rows + i, a < b);
    } else {
      put_bits(f, i, a * b);
      put_bits(f, rows + i, high_half(a, b, width, f->opcode == OpSMulExtended));
    }
  }
}

/* A scalar is four bytes, which is the only PackedVectorFormat. */
static uint64_t dot_factor(const Numbers *numbers, uint32_t index, bool is_signed) {
  if (size_of(numbers) > 1) return is_signed ? signed_at(numbers, index) : bits_at(numbers, index);
  const uint64_t byte = bits_at(numbers, 0) >> 8 * index & 0xFF;
  return is_signed ? extend_sign(byte, 8) : byte;
}

void fold_integer_dot(Folding *f) {
  const Numbers *a = &f->operands[0], *b = &f->operands[1];
  const uint32_t size = size_of(a);
  uint64_t sum = 0;
  if (!needs_shape(f, size_of(b) == size && a->width == b->width && (size > 1 || a->width == 32)))
    return;
  for (uint32_t i = 0; i < (size > 1 ? size : 4); i++)
    sum += dot_factor(a, i, f->opcode != OpUDot) * dot_factor(b, i, f->opcode == OpSDot);
  put_bits(f, 0, sum);
}

static uint64_t glsl_result(Folding *f, uint32_t index) {
  const uint32_t width = f->operands[0].width;
  const bool is_signed =
      f->opcode == Glsl_SMin || f->opcode == Glsl_SMax || f->opcode == Glsl_SClamp;
  const uint64_t x = bits_at(&f->operands[0], index), extended = extend_sign(x, width);
  const uint64_t y = bits_at(&f->operands[f->count > 1], index);
  const uint64_t last = bits_at(&f->operands[f->count - 1], index);
  const uint64_t flip = (uint64_t)is_signed << (width - 1); /* makes the order an unsigned one */
  const uint64_t larger = (x ^ flip) < (y ^ flip) ? y : x;
  switch (f->opcode) {
  case Glsl_SAbs: return magnitude_of(extended);
  case Glsl_SSign: return extended >> 63 ? UINT64_MAX : x != 0;
  case Glsl_FindILsb: return x ? lowest_bit(x) : UINT64_MAX;
  case Glsl_FindUMsb: return (uint64_t)bit_length(x) - 1;
  case Glsl_FindSMsb: return (uint64_t)bit_length(extended >> 63 ? ~extended : x) - 1;
  case Glsl_UMin:
  case Glsl_SMin: return larger == x ? y : x;
  case Glsl_UMax:
  case Glsl_SMax: return larger;
  default:
    f->is_undefined |= (last ^ flip) < (y ^ flip);
    return (last ^ flip) < (larger ^ flip) ? last : larger;
  }
}

void fold_glsl_integers(Folding *f) {
  for (uint32_t i = 0; i < size_of(f->result); i++) put_bits(f, i, glsl_result(f, i));
}
