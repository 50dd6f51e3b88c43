/* The folder's vectors, formulas and modes, each beside a case that it must decline. */
#include "numbers.h"

static const FoldMode strict = {.is_strict = true}, flushing = {.avoids_denormals = true};
static const FoldMode defined = {.defines_all = true};

static Numbers floats(uint32_t columns, const float *values, size_t count) {
  Numbers parts[MOST_NUMBERS];
  for (size_t i = 0; i < count; i++) parts[i] = f32(values[i]);
  return joined(columns, parts, count);
}

#define MAT(columns, ...)                                                                          \
  floats(columns, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))
#define VEC(...) MAT(1, __VA_ARGS__)
#define GIVES(expected, op, ...) FOLDS(expected, op, plain_mode, __VA_ARGS__)
#define LEAVES(shape, op, ...) DECLINES(shape, op, plain_mode, __VA_ARGS__)
#define WORD(bits) integer(32, bits)
#define A_NAN float_bits(32, 0, 0x7FC00000)
#define INFINITE float_bits(32, 0, 0x7F800000)

static void test_products(void) {
  const Numbers wide = MAT(3, 1, 2, 3, 4, 5, 6), tall = MAT(2, 1, 3, 5, 2, 4, 6);
  GIVES(tall, OpTranspose, wide);
  LEAVES(wide, OpTranspose, wide);
  GIVES(VEC(32), OpDot, VEC(1, 2, 3), VEC(4, 5, 6));
  GIVES(VEC(2, 4), OpVectorTimesScalar, VEC(1, 2), VEC(2));
  GIVES(MAT(3, 2, 4, 6, 8, 10, 12), OpMatrixTimesScalar, wide, VEC(2));
  GIVES(VEC(531, 642), OpMatrixTimesVector, wide, VEC(1, 10, 100));
  LEAVES(VEC(0, 0), OpMatrixTimesVector, wide, VEC(1, 10));
  GIVES(VEC(21, 43, 65), OpVectorTimesMatrix, VEC(1, 10), wide);
  GIVES(MAT(2, 35, 44, 44, 56), OpMatrixTimesMatrix, wide, tall);
  GIVES(MAT(3, 3, 6, 4, 8, 5, 10), OpOuterProduct, VEC(1, 2), VEC(3, 4, 5));
  GIVES(WORD(-2 * 3 + 4), OpSDot, WORD(0xFE02), WORD(0x0302));
  GIVES(WORD(254 * 255), OpUDot, WORD(0xFE000000), WORD(0xFF000000));
  GIVES(WORD(-2 * 255 + 2), OpSUDot, VECTOR_OF(integer(8, 0xFE), integer(8, 1)),
        VECTOR_OF(integer(8, 0xFF), integer(8, 2)));
}

static void test_geometry(void) {
  GIVES(VEC(5), GLSL + Glsl_Length, VEC(3, -4));
  GIVES(VEC(3), GLSL + Glsl_Length, VEC(-3));
  LEAVES(VEC(0), GLSL + Glsl_Length, VEC(3e30f, 4e30f)); /* the squares overflow */
  GIVES(VEC(13), GLSL + Glsl_Distance, VEC(6, 1), VEC(1, 13));
  GIVES(VEC(0.6f, -0.8f), GLSL + Glsl_Normalize, VEC(3, -4));
  LEAVES(VEC(0, 0), GLSL + Glsl_Normalize, VEC(0, 0));
  GIVES(VEC(-3, 6, -3), GLSL + Glsl_Cross, VEC(1, 2, 3), VEC(4, 5, 6));
  GIVES(VEC(1, 2), GLSL + Glsl_FaceForward, VEC(1, 2), VEC(1, 0), VEC(-1, 5));
  GIVES(VEC(-1, -2), GLSL + Glsl_FaceForward, VEC(1, 2), VEC(1, 0), VEC(0, 5));
  GIVES(VEC(3, 4), GLSL + Glsl_Reflect, VEC(3, -4), VEC(0, 1));
  GIVES(VEC(3.5f, -1), GLSL + Glsl_Refract, VEC(7, -1), VEC(0, 1), VEC(0.5f));
  GIVES(VEC(0, 0), GLSL + Glsl_Refract, VEC(1, 0), VEC(0, 1), VEC(2));
  GIVES(VEC(-3), GLSL + Glsl_Determinant, MAT(3, 1, 2, 3, 4, 5, 6, 7, 8, 10));
  GIVES(VEC(30), GLSL + Glsl_Determinant, MAT(4, 1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0));
  GIVES(MAT(2, -2, 1, 1.5f, -0.5f), GLSL + Glsl_MatrixInverse, MAT(2, 1, 2, 3, 4));
  LEAVES(MAT(2, 0, 0, 0, 0), GLSL + Glsl_MatrixInverse, MAT(2, 1, 2, 2, 4));
}

static void test_common_functions(void) {
  GIVES(VEC(1, -0.0f, -3), GLSL + Glsl_FMin, VEC(1, 0, 2), VEC(2, -0.0f, -3));
  GIVES(VEC(2, 0, 2), GLSL + Glsl_FMax, VEC(1, -0.0f, 2), VEC(2, 0, -3));
  LEAVES(VEC(0), GLSL + Glsl_FMin, A_NAN, VEC(1));
  GIVES(VEC(1), GLSL + Glsl_NMin, A_NAN, VEC(1));
  GIVES(VEC(1), GLSL + Glsl_NMax, VEC(1), A_NAN);
  GIVES(VEC(1), GLSL + Glsl_NClamp, A_NAN, VEC(1), VEC(2));
  GIVES(VEC(1, 2, 3), GLSL + Glsl_FClamp, VEC(0, 2, 4), VEC(1, 1, 1), VEC(3, 3, 3));
  LEAVES(VEC(0), GLSL + Glsl_FClamp, VEC(0), VEC(2), VEC(1));
  GIVES(VEC(-1, 0, 1), GLSL + Glsl_FSign, VEC(-5, 0, 0.1f));
  GIVES(VEC(3), GLSL + Glsl_FMix, VEC(2), VEC(6), VEC(0.25f));
  GIVES(VEC(0, 1, 1), GLSL + Glsl_Step, VEC(1, 1, 1), VEC(0, 1, 2));
  GIVES(VEC(0, 0.15625f, 1), GLSL + Glsl_SmoothStep, VEC(1, 1, 1), VEC(5, 5, 5), VEC(0, 2, 9));
  LEAVES(VEC(0), GLSL + Glsl_SmoothStep, VEC(1), VEC(1), VEC(2));
  GIVES(VEC(10), GLSL + Glsl_Fma, VEC(2), VEC(3), VEC(4));
  GIVES(VEC(0.75f), GLSL + Glsl_Ldexp, VEC(3), WORD(-2));
  LEAVES(VEC(0), GLSL + Glsl_Ldexp, VEC(3), WORD(127));
  LEAVES(VEC(0), GLSL + Glsl_Ldexp, VEC(0x1p-100f), WORD(129));
  GIVES(MAT(2, 0.5f, -0.0f, 1, -2), GLSL + Glsl_ModfStruct, VEC(1.5f, -2));
  GIVES(VEC(8, 1), GLSL + Glsl_Pow, VEC(2, 7), VEC(3, 0));
  GIVES(VEC(1, 2, -2, 0), OpFMod, VEC(7, -7, 7, -6), VEC(3, 3, -3, 3));
  GIVES(VEC(1, -1), OpFRem, VEC(7, -7), VEC(-3, 3));
  LEAVES(VEC(0), OpFMod, VEC(1), VEC(0.1f)); /* nearly 0.1, but 0 by Vulkan's formula */
  LEAVES(VEC(0), OpFMod, VEC(1), VEC(0));
}

static void test_bits(void) {
  const Numbers halves = VECTOR_OF(integer(16, 0x1234), integer(16, 0x3F80));
  GIVES(float_bits(32, 0, 0x3F801234), OpBitcast, halves);
  GIVES(halves, OpBitcast, WORD(0x3F801234));
  GIVES(A_NAN, OpBitcast, WORD(0x7FC00000));
  LEAVES(integer(64, 0), OpBitcast, halves);
  GIVES(VEC(1, 4), OpSelect, VECTOR_OF(boolean(true), boolean(false)), VEC(1, 2), VEC(3, 4));
  GIVES(VEC(3, 4), OpSelect, boolean(false), VEC(1, 2), VEC(3, 4));
  GIVES(VEC(0x1.998p-4f, -0.0f), OpQuantizeToF16, VEC(0.1f, -1e-6f));
  GIVES(INFINITE, OpQuantizeToF16, VEC(70000));
  GIVES(WORD(0xFF8000FF), GLSL + Glsl_PackUnorm4x8, VEC(1, -3, 0.5f, 2));
  GIVES(WORD(0x7F408100), GLSL + Glsl_PackSnorm4x8, VEC(0, -3, 0.5f, 1));
  GIVES(WORD(0xFFFF4000), GLSL + Glsl_PackUnorm2x16, VEC(0.25f, 1));
  GIVES(WORD(0x7FFFE000), GLSL + Glsl_PackSnorm2x16, VEC(-0.25f, 1));
  GIVES(WORD(0xC0003C00), GLSL + Glsl_PackHalf2x16, VEC(1, -2));
  LEAVES(WORD(0), GLSL + Glsl_PackHalf2x16, VEC(1, 2, 3));
  GIVES(VEC(1, 0.2f, 0, 0), GLSL + Glsl_UnpackUnorm4x8, WORD(0x33FF));
  GIVES(VEC(1, -1, -1, 0), GLSL + Glsl_UnpackSnorm4x8, WORD(0x80817F));
  GIVES(VEC(0.2f, 1), GLSL + Glsl_UnpackUnorm2x16, WORD(0xFFFF3333));
  GIVES(VEC(1, -1), GLSL + Glsl_UnpackSnorm2x16, WORD(0x80007FFF));
  GIVES(VEC(1, -2), GLSL + Glsl_UnpackHalf2x16, WORD(0xC0003C00));
  GIVES(f64(1), GLSL + Glsl_PackDouble2x32, VECTOR_OF(WORD(0), WORD(0x3FF00000)));
  LEAVES(f64(0), GLSL + Glsl_PackDouble2x32, VECTOR_OF(WORD(0), WORD(0x7FF00000)));
  GIVES(VECTOR_OF(WORD(0), WORD(0x3FF00000)), GLSL + Glsl_UnpackDouble2x32, f64(1));
}

static void test_modes(void) {
  FOLDS(VEC(1e8f), OpFAdd, strict, VEC(1e8f), VEC(1));
  FOLDS(VEC(0.25f), OpFDiv, strict, VEC(1), VEC(4));
  DECLINES(VEC(0), OpFDiv, strict, VEC(1), VEC(3));
  DECLINES(VEC(0), OpDot, strict, VEC(1e8f, 1, -1e8f), VEC(1, 1, 1));
  DECLINES(VEC(0), GLSL + Glsl_Cos, strict, VEC(0));
  DECLINES(VEC(0), GLSL + Glsl_Fma, strict, VEC(4097), VEC(4097), VEC(-16785408));
  GIVES(VEC(1), GLSL + Glsl_Fma, VEC(4097), VEC(4097), VEC(-16785408));

  const Numbers denormal = float_bits(32, 0, 1);
  FOLDS(VEC(0x1p-126f), OpFMul, flushing, VEC(0x1p-125f), VEC(0.5f));
  DECLINES(VEC(0), OpFMul, flushing, VEC(0x1p-126f), VEC(0.5f));
  DECLINES(VEC(0), OpFMul, flushing, denormal, VEC(0x1p100f));
  DECLINES(boolean(false), OpFOrdEqual, flushing, denormal, VEC(0));
  FOLDS(denormal, OpBitcast, flushing, WORD(1));

  LEAVES(VEC(0), OpFSub, INFINITE, INFINITE);
  FOLDS(A_NAN, OpFSub, defined, INFINITE, INFINITE);
  FOLDS(WORD(0), OpUDiv, defined, WORD(1), WORD(0));
  DECLINES(WORD(0), OpUDiv, defined, WORD(1), integer(16, 1));

  const FoldMode saturating = {.saturates = true}, to_zero = {.rounding = FPRoundingMode_RTZ};
  const FoldMode upward = {.rounding = FPRoundingMode_RTP, .is_rounding_explicit = true};
  const Numbers largest_e5m2 = float_bits(8, ENCODING_E5M2, 0x7B);
  LEAVES(integer(8, 0), OpConvertFToS, VEC(-129));
  FOLDS(integer(8, 0x80), OpConvertFToS, saturating, VEC(-129));
  FOLDS(WORD(0), OpConvertFToU, saturating, A_NAN);
  FOLDS(largest_e5m2, OpFConvert, saturating, INFINITE);
  LEAVES(float_bits(8, ENCODING_E4M3, 0), OpFConvert, VEC(1000));
  FOLDS(WORD(2), OpConvertFToU, upward, VEC(1.25f));
  FOLDS(VEC(0x1.fffffep31f), OpConvertUToF, to_zero, WORD(UINT32_MAX));
  GIVES(VEC(0x1p64f), OpConvertUToF, integer(64, UINT64_MAX));
  FOLDS(VEC(3), GLSL + Glsl_Log2, to_zero, VEC(8));
}

/* Mostly like the last one, so that many calls get past the checks of shape. */
static Numbers random_numbers(uint64_t *seed, Numbers numbers) {
  static const uint8_t widths[] = {32, 32, 32, 16, 64, 8, 0, 1, 24, 65, 255};
  static const uint8_t sides[] = {1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 0, 8, 16, 17, 255};
  if (!random_below(seed, 4)) numbers.kind = (uint8_t)(random_below(seed, 19) / 6);
  if (!random_below(seed, 6)) numbers.width = widths[random_below(seed, COUNT_OF(widths))];
  if (!random_below(seed, 20)) numbers.encoding = (uint8_t)random_below(seed, 6);
  if (!random_below(seed, 4)) numbers.rows = sides[random_below(seed, COUNT_OF(sides))];
  if (!random_below(seed, 8)) numbers.columns = sides[random_below(seed, COUNT_OF(sides))];
  for (int i = 0; i < MOST_NUMBERS; i++)
    numbers.bits[i] = extend_sign(next_random(seed), 1 + random_below(seed, 64))
                      << random_below(seed, 32);
  return numbers;
}

/* Whatever it is given, it returns, and a result has no stray bits. */
static void test_any_input(void) {
  uint64_t seed = 1;
  uint32_t folded = 0;
  for (uint32_t i = 0; i < 200000; i++) {
    const uint32_t op = i % 2     ? GLSL + random_below(&seed, 84)
                        : i % 100 ? OpTranspose + random_below(&seed, 124)
                                  : OpFmaKHR + random_below(&seed, 30);
    const uint32_t flags = (uint32_t)next_random(&seed), count = random_below(&seed, 6);
    const FoldMode mode = {(uint8_t)(flags % 5), flags & 8,  flags & 16,
                           flags & 32,           flags & 64, flags & 128};
    Numbers all[6] = {random_numbers(&seed, i % 3 ? f32(0) : WORD(0))};
    for (uint32_t j = 0; j < count; j++) all[j + 1] = random_numbers(&seed, all[j]);
    if (!fold_any(op, mode, all + 1, count, all)) continue;
    folded++;
    for (int j = 0; j < all->rows * all->columns; j++)
      ASSERT(all->bits[j] <= (all->kind == NUMBER_BOOL ? 1 : low_bits(all->width)));
  }
  ASSERT(folded > 1000);
}

int main(void) {
  test_products();
  test_geometry();
  test_common_functions();
  test_bits();
  test_modes();
  test_any_input();
  return test_result();
}
