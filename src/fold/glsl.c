/* Which instructions of GLSL.std.450 are folded, and the simple ones on floats. */
#include "fold/folding.h"

typedef enum {
  BY_COMPONENT,
  BY_SPLITTING,
  BY_INTEGERS,
  BY_ELEMENTARY,
  BY_PACKING,
  BY_GEOMETRY,
  BY_SQUARE_MATRIX
} Method;

static const FoldRule rules[] = {
    [Glsl_Round] = EXACT("f=", BY_COMPONENT),
    [Glsl_RoundEven] = EXACT("f=", BY_COMPONENT),
    [Glsl_Trunc] = EXACT("f=", BY_COMPONENT),
    [Glsl_FAbs] = EXACT("f=", BY_COMPONENT),
    [Glsl_SAbs] = EXACT("i=", BY_INTEGERS),
    [Glsl_FSign] = EXACT("f=", BY_COMPONENT),
    [Glsl_SSign] = EXACT("i=", BY_INTEGERS),
    [Glsl_Floor] = EXACT("f=", BY_COMPONENT),
    [Glsl_Ceil] = EXACT("f=", BY_COMPONENT),
    [Glsl_Fract] = LOOSE("f=", BY_COMPONENT),
    [Glsl_Radians] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Degrees] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Sin] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Cos] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Tan] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Asin] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Acos] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Atan] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Sinh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Cosh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Tanh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Asinh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Acosh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Atanh] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Atan2] = LOOSE("f==", BY_ELEMENTARY),
    [Glsl_Pow] = LOOSE("f==", BY_ELEMENTARY),
    [Glsl_Exp] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Log] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Exp2] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Log2] = LOOSE("f=", BY_ELEMENTARY),
    [Glsl_Sqrt] = LOOSE("f=", BY_COMPONENT),
    [Glsl_InverseSqrt] = LOOSE("f=", BY_COMPONENT),
    [Glsl_Determinant] = LOOSE("fm", BY_SQUARE_MATRIX),
    [Glsl_MatrixInverse] = LOOSE("f=", BY_SQUARE_MATRIX),
    [Glsl_ModfStruct] = EXACT("fm", BY_SPLITTING),
    [Glsl_FMin] = EXACT("f==", BY_COMPONENT),
    [Glsl_UMin] = EXACT("i==", BY_INTEGERS),
    [Glsl_SMin] = EXACT("i==", BY_INTEGERS),
    [Glsl_FMax] = EXACT("f==", BY_COMPONENT),
    [Glsl_UMax] = EXACT("i==", BY_INTEGERS),
    [Glsl_SMax] = EXACT("i==", BY_INTEGERS),
    [Glsl_FClamp] = EXACT("f===", BY_COMPONENT),
    [Glsl_UClamp] = EXACT("i===", BY_INTEGERS),
    [Glsl_SClamp] = EXACT("i===", BY_INTEGERS),
    [Glsl_FMix] = LOOSE("f===", BY_COMPONENT),
    [Glsl_Step] = EXACT("f==", BY_COMPONENT),
    [Glsl_SmoothStep] = LOOSE("f===", BY_COMPONENT),
    [Glsl_Fma] = LOOSE("f===", BY_COMPONENT),
    [Glsl_Ldexp] = EXACT("f=i", BY_COMPONENT),
    [Glsl_PackSnorm4x8] = LOOSE("sF", BY_PACKING),
    [Glsl_PackUnorm4x8] = LOOSE("sF", BY_PACKING),
    [Glsl_PackSnorm2x16] = LOOSE("sF", BY_PACKING),
    [Glsl_PackUnorm2x16] = LOOSE("sF", BY_PACKING),
    [Glsl_PackHalf2x16] = LOOSE("sF", BY_PACKING),
    [Glsl_PackDouble2x32] = EXACT("fI", BY_PACKING),
    [Glsl_UnpackSnorm2x16] = LOOSE("fs", BY_PACKING),
    [Glsl_UnpackUnorm2x16] = LOOSE("fs", BY_PACKING),
    [Glsl_UnpackHalf2x16] = EXACT("fs", BY_PACKING),
    [Glsl_UnpackSnorm4x8] = LOOSE("fs", BY_PACKING),
    [Glsl_UnpackUnorm4x8] = LOOSE("fs", BY_PACKING),
    [Glsl_UnpackDouble2x32] = EXACT("iF", BY_PACKING),
    [Glsl_Length] = LOOSE("fm", BY_GEOMETRY),
    [Glsl_Distance] = LOOSE("fm=", BY_GEOMETRY),
    [Glsl_Cross] = LOOSE("f==", BY_GEOMETRY),
    [Glsl_Normalize] = LOOSE("f=", BY_GEOMETRY),
    [Glsl_FaceForward] = LOOSE("f===", BY_GEOMETRY),
    [Glsl_Reflect] = LOOSE("f==", BY_GEOMETRY),
    [Glsl_Refract] = LOOSE("f==e", BY_GEOMETRY),
    [Glsl_FindILsb] = EXACT("ii", BY_INTEGERS),
    [Glsl_FindSMsb] = EXACT("ii", BY_INTEGERS),
    [Glsl_FindUMsb] = EXACT("ii", BY_INTEGERS),
    [Glsl_NMin] = EXACT("f==", BY_COMPONENT),
    [Glsl_NMax] = EXACT("f==", BY_COMPONENT),
    [Glsl_NClamp] = EXACT("f===", BY_COMPONENT),
};

/* Here -0 is less than +0, and a NaN gives way to the other operand. */
static Real least_of(Real x, Real y) {
  if (x.kind == REAL_NAN || y.kind == REAL_NAN) return x.kind == REAL_NAN ? y : x;
  return real_is_less(y, x) || (y.is_negative && !x.is_negative) ? y : x;
}

static Real greatest_of(Real x, Real y) {
  return real_negate(least_of(real_negate(x), real_negate(y)));
}

static Real clamp(Folding *f, Real x, Real least, Real greatest) {
  f->is_undefined |= real_is_less(greatest, least);
  return least_of(greatest_of(x, least), greatest);
}

static Real smooth_step(Folding *f, Real first_edge, Real last_edge, Real x) {
  f->is_undefined |= !real_is_less(first_edge, last_edge);
  const Real share = over(f, minus(f, x, first_edge), minus(f, last_edge, first_edge));
  const Real t = clamp(f, share, real_whole(0), real_whole(1));
  return times(f, times(f, t, t), minus(f, real_whole(3), real_scale(t, 1)));
}

/* A device may flush the result for an exponent below those of normal numbers. */
static Real with_exponent(Folding *f, Real x, uint64_t exponent) {
  const int32_t bias = exponent_bias(f->format);
  const bool is_negative = exponent >> 63;
  if (magnitude_of(exponent) > (uint64_t)(is_negative ? bias - 1 : bias + 1)) return real_nan();
  const int32_t magnitude = (int32_t)magnitude_of(exponent);
  return rounded(f, real_scale(x, is_negative ? -magnitude : magnitude));
}

static Real of_one_operand(Folding *f, Real x) {
  switch (f->opcode) {
  case Glsl_Round: return nearest_whole(f, x);
  case Glsl_RoundEven: return real_round(x, FPRoundingMode_RTE);
  case Glsl_Trunc: return real_round(x, FPRoundingMode_RTZ);
  case Glsl_Floor: return real_round(x, FPRoundingMode_RTN);
  case Glsl_Ceil: return real_round(x, FPRoundingMode_RTP);
  case Glsl_Fract: return real_subtract(x, real_round(x, FPRoundingMode_RTN));
  case Glsl_FAbs: return real_abs(x);
  case Glsl_FSign: return real_from(x.is_negative, x.kind != REAL_ZERO, 0);
  case Glsl_Sqrt: return real_sqrt(x);
  default: f->is_undefined |= x.kind == REAL_ZERO; return real_divide(real_whole(1), real_sqrt(x));
  }
}

static Real component(Folding *f, uint32_t index) {
  const Real x = real_at(f, 0, index), one = real_whole(1);
  if (f->count == 1) return of_one_operand(f, x);
  if (f->opcode == Glsl_Ldexp) return with_exponent(f, x, signed_at(&f->operands[1], index));
  const Real y = real_at(f, 1, index), z = real_at(f, f->count - 1, index);
  switch (f->opcode) {
  case Glsl_FMin:
  case Glsl_NMin: return least_of(x, y);
  case Glsl_FMax:
  case Glsl_NMax: return greatest_of(x, y);
  case Glsl_FClamp:
  case Glsl_NClamp: return clamp(f, x, y, z);
  case Glsl_Step: return real_whole(!real_is_less(y, x));
  case Glsl_FMix: return plus(f, times(f, x, minus(f, one, z)), times(f, y, z));
  case Glsl_SmoothStep: return smooth_step(f, x, y, z);
  default:
    times(f, x, y); /* only to note whether a device that does not fuse the steps would round */
    return unrounded_fma(f, x, y, z);
  }
}

static void fold_components(Folding *f) {
  for (uint32_t i = 0; i < size_of(f->result); i++) put_real(f, i, component(f, i));
}

static void fold_split(Folding *f) {
  const uint32_t rows = f->result->rows;
  if (!needs_shape(f, f->result->columns == 2 && size_of(&f->operands[0]) == rows)) return;
  for (uint32_t i = 0; i < rows; i++) {
    const Real x = real_at(f, 0, i), whole = real_round(x, FPRoundingMode_RTZ);
    put_real(f, i, real_with_sign(real_subtract(x, whole), x.is_negative));
    put_real(f, rows + i, whole);
  }
}

/* Only NMin, NMax and NClamp promise anything for a NaN. */
static void note_nans(Folding *f) {
  if (f->opcode == Glsl_NMin || f->opcode == Glsl_NMax || f->opcode == Glsl_NClamp) return;
  for (uint32_t operand = 0; operand < f->count; operand++) {
    const Numbers *numbers = &f->operands[operand];
    for (uint32_t i = 0; numbers->kind == NUMBER_FLOAT && i < size_of(numbers); i++)
      f->is_undefined |= real_at(f, operand, i).kind == REAL_NAN;
  }
}

bool fold_glsl(uint32_t number, FoldMode mode, const Numbers *operands, uint32_t count,
               Numbers *result) {
  const FoldRule *rule = &rules[number < COUNT_OF(rules) ? number : 0];
  Folding f = {
      .opcode = number, .mode = mode, .operands = operands, .count = count, .result = result};
  if (!start_folding(&f, rule)) return false;
  note_nans(&f);
  switch ((Method)rule->method) {
  case BY_COMPONENT: fold_components(&f); break;
  case BY_SPLITTING: fold_split(&f); break;
  case BY_INTEGERS: fold_glsl_integers(&f); break;
  case BY_ELEMENTARY: fold_elementary(&f); break;
  case BY_PACKING: fold_packing(&f); break;
  case BY_GEOMETRY: fold_geometry(&f); break;
  case BY_SQUARE_MATRIX: fold_square_matrix(&f); break;
  }
  return finish_folding(&f, rule);
}
