/* From one type to another: by value, bit for bit, and packed. */
#include "fold/folding.h"

/* A whole number as the result's integer, or the nearest that it can hold. */
static uint64_t clamped(Folding *f, Real x, bool is_signed) {
  const uint64_t largest = low_bits(f->result->width) >> is_signed;
  const uint64_t limit = !x.is_negative ? largest : is_signed ? largest + 1 : 0;
  if (x.kind == REAL_ZERO) return 0;
  const bool fits = !real_is_less(real_from(false, limit, 0), real_abs(x)) && x.kind != REAL_NAN;
  f->is_undefined |= !fits && !f->mode.saturates;
  if (x.kind == REAL_NAN) return 0;
  return negated_if(x.is_negative, fits ? real_in_units(x, 0, FPRoundingMode_RTZ).count : limit);
}

/* The mode of the instruction has no say in the step through 16 bits. */
static Real quantized(Real x) {
  const FloatFormat *half = float_format(16, SPVK_ENCODING_IEEE);
  Folding step = {0};
  const Real result = decode_float(&step, half, encode_float(&step, half, x));
  const bool is_denormal = result.kind == REAL_FINITE && result.exponent < 1 - exponent_bias(half);
  return is_denormal ? real_special(REAL_ZERO, x.is_negative) : result;
}

static uint64_t converted(Folding *f, uint32_t index) {
  const uint64_t bits = bits_at(&f->operands[0], index);
  const uint64_t extended = signed_at(&f->operands[0], index);
  const Real as_unsigned = real_from(false, bits, 0), as_signed = real_from_signed(extended);
  const uint32_t to_whole = f->mode.is_rounding_explicit ? f->mode.rounding : FPRoundingMode_RTZ;
  switch (f->opcode) {
  case OpUConvert: return f->mode.saturates ? clamped(f, as_unsigned, false) : bits;
  case OpSConvert: return f->mode.saturates ? clamped(f, as_signed, true) : extended;
  case OpSatConvertSToU: return clamped(f, as_signed, false);
  case OpSatConvertUToS: return clamped(f, as_unsigned, true);
  case OpConvertFToU: return clamped(f, real_round(real_at(f, 0, index), to_whole), false);
  case OpConvertFToS: return clamped(f, real_round(real_at(f, 0, index), to_whole), true);
  case OpConvertUToF: return encode_float(f, f->format, as_unsigned);
  case OpConvertSToF: return encode_float(f, f->format, as_signed);
  case OpQuantizeToF16: return encode_float(f, f->format, quantized(real_at(f, 0, index)));
  default: return encode_float(f, f->format, real_at(f, 0, index));
  }
}

void fold_conversion(Folding *f) {
  f->mode.saturates |= f->opcode == OpSatConvertSToU || f->opcode == OpSatConvertUToS;
  for (uint32_t i = 0; i < size_of(f->result); i++) put_bits(f, i, converted(f, i));
}

/* The first of the narrower components is the lowest part of a wider one. */
void fold_bitcast(Folding *f) {
  const Numbers *from = &f->operands[0];
  Numbers *to = f->result;
  const uint32_t step = width_of(from) < width_of(to) ? width_of(from) : width_of(to);
  const uint32_t total = size_of(from) * width_of(from);
  if (!needs_shape(f, from->kind != NUMBER_BOOL && to->kind != NUMBER_BOOL &&
                          total == size_of(to) * to->width && from->width % step == 0 &&
                          to->width % step == 0))
    return;
  for (uint32_t i = 0; i < size_of(to); i++) to->bits[i] = 0;
  for (uint32_t bit = 0; bit < total; bit += step) {
    const uint64_t part = bits_at(from, bit / from->width) >> bit % from->width & low_bits(step);
    to->bits[bit / to->width] |= part << bit % to->width;
  }
}

typedef enum { FIELD_UNORM, FIELD_SNORM, FIELD_HALF } FieldKind;

/* A vector of floats as the fields of a 32-bit integer. */
typedef struct {
  uint8_t pack, unpack, kind, width;
} Packing;

static const Packing packings[] = {
    {Glsl_PackUnorm4x8, Glsl_UnpackUnorm4x8, FIELD_UNORM, 8},
    {Glsl_PackSnorm4x8, Glsl_UnpackSnorm4x8, FIELD_SNORM, 8},
    {Glsl_PackUnorm2x16, Glsl_UnpackUnorm2x16, FIELD_UNORM, 16},
    {Glsl_PackSnorm2x16, Glsl_UnpackSnorm2x16, FIELD_SNORM, 16},
    {Glsl_PackHalf2x16, Glsl_UnpackHalf2x16, FIELD_HALF, 16},
};

/* The field that stands for 1. */
static Real full_scale(const Packing *packing) {
  return real_from(false, low_bits(packing->width) >> (packing->kind == FIELD_SNORM), 0);
}

static uint64_t packed_field(Folding *f, const Packing *packing, Real x) {
  if (packing->kind == FIELD_HALF) return encode_float(f, float_format(16, SPVK_ENCODING_IEEE), x);
  const Real least = real_whole(packing->kind == FIELD_SNORM ? -1 : 0), one = real_whole(1);
  x = real_is_less(x, least) ? least : real_is_less(one, x) ? one : x;
  const Real whole = nearest_whole(f, times(f, x, full_scale(packing)));
  if (whole.kind != REAL_FINITE) return 0;
  const uint64_t magnitude = real_in_units(whole, 0, FPRoundingMode_RTZ).count;
  return negated_if(whole.is_negative, magnitude) & low_bits(packing->width);
}

static Real unpacked_field(Folding *f, const Packing *packing, uint64_t field) {
  if (packing->kind == FIELD_HALF)
    return decode_float(f, float_format(16, SPVK_ENCODING_IEEE), field);
  if (packing->kind == FIELD_SNORM) field = extend_sign(field, packing->width);
  const Real x = real_divide(real_from_signed(field), full_scale(packing));
  return real_is_less(x, real_whole(-1)) ? real_whole(-1) : x;
}

static void fold_fields(Folding *f, const Packing *packing) {
  const bool packs = f->opcode == packing->pack;
  const Numbers *vector = packs ? f->operands : f->result, *word = packs ? f->result : f->operands;
  const uint32_t width = packing->width;
  uint64_t bits = packs ? 0 : bits_at(word, 0);
  if (!needs_shape(f, word->width == 32 && vector->width == 32 && size_of(vector) * width == 32))
    return;
  f->format = format_of(vector);
  for (uint32_t i = 0; i < size_of(vector); i++) {
    if (packs)
      bits |= packed_field(f, packing, real_at(f, 0, i)) << i * width;
    else
      put_real(f, i, unpacked_field(f, packing, bits >> i * width & low_bits(width)));
  }
  if (packs) put_bits(f, 0, bits);
}

static void fold_double_words(Folding *f) {
  const bool packs = f->opcode == Glsl_PackDouble2x32;
  const Numbers *number = packs ? f->result : f->operands, *words = packs ? f->operands : f->result;
  if (!needs_shape(f, number->width == 64 && size_of(number) == 1 && size_of(words) == 2)) return;
  fold_bitcast(f);
  if (!f->is_misshapen)
    f->is_undefined |= decode_float(f, format_of(number), number->bits[0]).kind > REAL_FINITE;
}

void fold_packing(Folding *f) {
  if (f->opcode == Glsl_PackDouble2x32 || f->opcode == Glsl_UnpackDouble2x32) fold_double_words(f);
  for (size_t i = 0; i < COUNT_OF(packings); i++)
    if (f->opcode == packings[i].pack || f->opcode == packings[i].unpack)
      fold_fields(f, &packings[i]);
}
