/* Core arithmetic and comparisons on floats, component by component. */
#include "fold/folding.h"

/* Vulkan lets a device compute a - b * floor(a / b), which can be a whole `b` away from the true
 * remainder. So it is folded only where the two agree. */
static Real float_remainder(Folding *f, Real a, Real b) {
  const bool is_mod = f->opcode == OpFMod;
  Real exact = real_remainder(a, b);
  if (is_mod && exact.kind == REAL_FINITE && exact.is_negative != b.is_negative)
    exact = real_add(exact, b);
  if (is_mod) exact.is_negative = b.is_negative;
  exact = rounded(f, exact);
  const Real whole = real_round(over(f, a, b), is_mod ? FPRoundingMode_RTN : FPRoundingMode_RTZ);
  const Real by_formula = minus(f, a, times(f, b, whole));
  f->is_undefined |=
      real_compare(exact, by_formula) != ORDER_EQUAL || exact.is_negative != by_formula.is_negative;
  return exact;
}

static Real float_result(Folding *f, uint32_t index) {
  const Real a = decode_float(f, f->format, bits_at(&f->operands[0], index));
  if (f->opcode == OpFNegate) return real_negate(a);
  const Real b = decode_float(f, f->format, bits_at(&f->operands[1], index));
  switch (f->opcode) {
  case OpFAdd: return unrounded_sum(f, a, b);
  case OpFSub: return unrounded_sum(f, a, real_negate(b));
  case OpFDiv: return real_divide(a, b);
  case OpFRem:
  case OpFMod: return float_remainder(f, a, b);
  case OpFmaKHR: return unrounded_fma(f, a, b, real_at(f, 2, index));
  default: return real_multiply(a, b);
  }
}

void fold_floats(Folding *f) {
  for (uint32_t i = 0; i < size_of(f->result); i++) put_real(f, i, float_result(f, i));
}

/* The orders for which a comparison is true. */
static uint32_t true_orders(uint32_t opcode) {
  switch (opcode) {
  case OpFOrdEqual: return ORDER_EQUAL;
  case OpFOrdLessThan: return ORDER_LESS;
  case OpFOrdGreaterThan: return ORDER_GREATER;
  case OpFOrdLessThanEqual: return ORDER_LESS | ORDER_EQUAL;
  case OpFOrdGreaterThanEqual: return ORDER_GREATER | ORDER_EQUAL;
  case OpLessOrGreater:
  case OpFOrdNotEqual: return ORDER_LESS | ORDER_GREATER;
  case OpOrdered: return ORDER_LESS | ORDER_EQUAL | ORDER_GREATER;
  case OpFUnordEqual: return ORDER_NONE | ORDER_EQUAL;
  case OpFUnordLessThan: return ORDER_NONE | ORDER_LESS;
  case OpFUnordGreaterThan: return ORDER_NONE | ORDER_GREATER;
  case OpFUnordLessThanEqual: return ORDER_NONE | ORDER_LESS | ORDER_EQUAL;
  case OpFUnordGreaterThanEqual: return ORDER_NONE | ORDER_GREATER | ORDER_EQUAL;
  case OpFUnordNotEqual: return ORDER_NONE | ORDER_LESS | ORDER_GREATER;
  default: return ORDER_NONE;
  }
}

static bool test_result(Folding *f, const FloatFormat *format, uint32_t index) {
  const Real a = decode_float(f, format, bits_at(&f->operands[0], index));
  switch (f->opcode) {
  case OpIsNan: return a.kind == REAL_NAN;
  case OpIsInf: return a.kind == REAL_INFINITE;
  case OpIsFinite: return a.kind <= REAL_FINITE;
  case OpIsNormal: return a.kind == REAL_FINITE && a.exponent > -exponent_bias(format);
  case OpSignBitSet: return a.is_negative;
  default:
    return real_compare(a, decode_float(f, format, bits_at(&f->operands[1], index))) &
           true_orders(f->opcode);
  }
}

void fold_float_test(Folding *f) {
  const FloatFormat *format = format_of(&f->operands[0]);
  for (uint32_t i = 0; i < size_of(f->result); i++) f->result->bits[i] = test_result(f, format, i);
}
