/* The folder's floats against the host's arithmetic and its C library, on random operands. */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "numbers.h"

/* Windows' C library has an inexact fma, and inexact sines of large angles. */
#ifdef _WIN32
enum { HAS_EXACT_LIBRARY = 0 };
#else
enum { HAS_EXACT_LIBRARY = 1 };
#endif

#ifdef __wasi__
/* Its library loses the sign of a product that underflows, and rounds some singles twice. There is
 * only rounding to nearest, in which the error of a sum is exact. */
static double fused(double a, double b, double c) {
  return c == 0 && a != 0 && b != 0 ? a * b : fma(a, b, c);
}

static float fusedf(float a, float b, float c) {
  const double product = (double)a * b, sum = product + c, part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  uint64_t bits;
  memcpy(&bits, &sum, sizeof bits);
  const bool moves_to_odd = isfinite(sum) && error != 0 && !(bits & 1);
  return (float)(moves_to_odd ? nextafter(sum, error * INFINITY) : sum);
}
#else
#define fused fma
#define fusedf fmaf
#endif

static uint64_t seed = 1;
static uint32_t rounds = 4000; /* an argument overrides it */

/* Often special, of few bits, or near 1, so that ties, cancellation and both ends all come up. */
static uint64_t random_float(uint32_t width, uint32_t fraction_bits) {
  const uint64_t top = low_bits(width - 1 - fraction_bits);
  uint64_t fraction = next_random(&seed), exponent = next_random(&seed);
  if (!random_below(&seed, 3)) fraction <<= random_below(&seed, fraction_bits + 1);
  if (!random_below(&seed, 8)) fraction = random_below(&seed, 5) - (uint64_t)2;
  switch (random_below(&seed, 8)) {
  case 0: exponent = random_below(&seed, 5) - (uint64_t)2; break;
  case 1:
  case 2: break;
  case 3: exponent = top / 2 + random_below(&seed, 70); break;
  default: exponent = top / 2 + random_below(&seed, 12) - 6; break;
  }
  return (next_random(&seed) & 1) << (width - 1) | (exponent & top) << fraction_bits |
         (fraction & low_bits(fraction_bits));
}

static bool set_host_rounding(uint32_t rounding) {
#if defined(FE_TOWARDZERO) && defined(FE_UPWARD) && defined(FE_DOWNWARD)
  static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  return fesetround(modes[rounding]) == 0;
#else
  return rounding == FPRoundingMode_RTE;
#endif
}

static void agrees(Numbers expected, bool is_nan, uint32_t op, FoldMode mode,
                   const Numbers *operands, size_t count) {
  ASSERT(is_nan ? declines(expected, op, mode, operands, count)
                : folds_to(expected, op, mode, operands, count));
}

/* On 32-bit Arm a cast from 64 bits ignores the rounding mode. These round once, in a sum or in a
 * cast from a double. */
static double from_whole(uint64_t whole) {
  const volatile double high = (int32_t)(whole >> 32) * 0x1p32;
  return high + (uint32_t)whole;
}

static float from_wholef(uint64_t whole) {
  const bool fits_double = (whole + (1ull << 53)) >> 54 == 0;
  const uint64_t spare = low_bits(11); /* where there is no room for them, one bit stands for all */
  const volatile double exact =
      from_whole(fits_double || !(whole & spare) ? whole : (whole & ~spare) | (spare + 1));
  return (float)exact;
}

/* The volatile variables keep the compiler from working anything out in a mode of its own. */
#define AGREES(type, wrap, value, op, ...)                                                         \
  do {                                                                                             \
    const volatile type host = (value);                                                            \
    agrees(wrap(host), isnan(host), op, mode, OPERANDS(__VA_ARGS__));                              \
  } while (0)

#define CHECK_ARITHMETIC(type, wrap, suffix)                                                       \
  AGREES(type, wrap, a + b, OpFAdd, wrap(a), wrap(b));                                             \
  AGREES(type, wrap, a - b, OpFSub, wrap(a), wrap(b));                                             \
  AGREES(type, wrap, (a) * (b), OpFMul, wrap(a), wrap(b));                                         \
  AGREES(type, wrap, a / b, OpFDiv, wrap(a), wrap(b));                                             \
  AGREES(type, wrap, -a, OpFNegate, wrap(a));                                                      \
  AGREES(type, wrap, from_whole##suffix(whole), OpConvertSToF, integer(64, whole));                \
  AGREES(type, wrap, (type)(int32_t)whole, OpConvertSToF, integer(32, whole));                     \
  AGREES(type, wrap, sqrt##suffix(a), GLSL + Glsl_Sqrt, wrap(a));                                  \
  if (HAS_EXACT_LIBRARY) {                                                                         \
    const volatile type near = -(a * b);                                                           \
    AGREES(type, wrap, fused##suffix(a, b, c), OpFmaKHR, wrap(a), wrap(b), wrap(c));               \
    AGREES(type, wrap, fused##suffix(a, b, near), OpFmaKHR, wrap(a), wrap(b), wrap(near));         \
  }

static uint64_t random_whole(void) {
  const uint64_t bits = next_random(&seed) << random_below(&seed, 64);
  return extend_sign(bits, 1 + random_below(&seed, 64));
}

static void check_singles(FoldMode mode) {
  const volatile float a = as_float(random_float(32, 23)), b = as_float(random_float(32, 23));
  const volatile float c = as_float(random_float(32, 23));
  const volatile double wide = as_double(random_float(64, 52)) * a;
  const volatile uint64_t whole = random_whole();
  CHECK_ARITHMETIC(float, f32, f)
  AGREES(float, f32, (float)wide, OpFConvert, f64(wide));
  AGREES(double, f64, a, OpFConvert, f32(a));
}

static void check_doubles(FoldMode mode) {
  const volatile double a = as_double(random_float(64, 52)), b = as_double(random_float(64, 52));
  const volatile double c = as_double(random_float(64, 52));
  const volatile uint64_t whole = random_whole();
  CHECK_ARITHMETIC(double, f64, )
}

/* The folder runs in the host's mode too, which shows that this has no say. */
static void test_rounded_operations(void) {
  for (uint8_t rounding = 0; rounding < 4; rounding++) {
    for (uint32_t i = 0; i < rounds && set_host_rounding(rounding); i++) {
      check_singles((FoldMode){.rounding = rounding});
      if (FLT_EVAL_METHOD == 0) check_doubles((FoldMode){.rounding = rounding});
    }
  }
  set_host_rounding(FPRoundingMode_RTE);
}

static void check_comparisons(double a, double b) {
  const bool unordered = isunordered(a, b);
  const struct {
    uint32_t ordered_op, unordered_op;
    bool holds;
  } rows[] = {{OpFOrdEqual, OpFUnordEqual, a == b},
              {OpFOrdNotEqual, OpFUnordNotEqual, a != b && !unordered},
              {OpFOrdLessThan, OpFUnordLessThan, a < b},
              {OpFOrdGreaterThan, OpFUnordGreaterThan, a > b},
              {OpFOrdLessThanEqual, OpFUnordLessThanEqual, a <= b},
              {OpFOrdGreaterThanEqual, OpFUnordGreaterThanEqual, a >= b}};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    FOLDS(boolean(rows[i].holds), rows[i].ordered_op, plain_mode, f64(a), f64(b));
    FOLDS(boolean(rows[i].holds || unordered), rows[i].unordered_op, plain_mode, f64(a), f64(b));
  }
  FOLDS(boolean(unordered), OpUnordered, plain_mode, f64(a), f64(b));
  FOLDS(boolean(!unordered), OpOrdered, plain_mode, f64(a), f64(b));
  FOLDS(boolean(a < b || a > b), OpLessOrGreater, plain_mode, f64(a), f64(b));
  FOLDS(boolean(isnan(a)), OpIsNan, plain_mode, f64(a));
  FOLDS(boolean(isinf(a)), OpIsInf, plain_mode, f64(a));
  FOLDS(boolean(isfinite(a)), OpIsFinite, plain_mode, f64(a));
  FOLDS(boolean(isnormal(a)), OpIsNormal, plain_mode, f64(a));
  FOLDS(boolean(signbit(a)), OpSignBitSet, plain_mode, f64(a));
}

static void check_wholes(double a, double b) {
  const FoldMode mode = plain_mode, defined = {.defines_all = true};
  AGREES(double, f64, floor(a), GLSL + Glsl_Floor, f64(a));
  AGREES(double, f64, ceil(a), GLSL + Glsl_Ceil, f64(a));
  AGREES(double, f64, trunc(a), GLSL + Glsl_Trunc, f64(a));
  AGREES(double, f64, rint(a), GLSL + Glsl_RoundEven, f64(a));
  AGREES(double, f64, fabs(a - trunc(a)) == 0.5 && rint(a) == trunc(a) ? NAN : rint(a),
         GLSL + Glsl_Round, f64(a));
  AGREES(double, f64, fabs(a), GLSL + Glsl_FAbs, f64(a));
  if (FLT_EVAL_METHOD == 0) AGREES(double, f64, a - floor(a), GLSL + Glsl_Fract, f64(a));
  if (!isnan(fmod(a, b)) && HAS_EXACT_LIBRARY)
    FOLDS(f64(fmod(a, b)), OpFRem, defined, f64(a), f64(b));
  const bool fits_signed = a > -2147483649.0 && a < 2147483648.0;
  const bool fits_unsigned = a > -1 && a < 18446744073709551616.0;
  agrees(integer(32, fits_signed ? (uint64_t)(int32_t)a : 0), !fits_signed, OpConvertFToS, mode,
         OPERANDS(f64(a)));
  agrees(integer(64, fits_unsigned ? (uint64_t)a : 0), !fits_unsigned, OpConvertFToU, mode,
         OPERANDS(f64(a)));
}

static void test_exact_operations(void) {
  for (uint32_t i = 0; i < rounds; i++) {
    const double a = as_double(random_float(64, 52));
    const double b = i % 8 ? as_double(random_float(64, 52)) : i % 16 ? a : -a;
    check_comparisons(a, b);
    check_wholes(a, b);
  }
}

/* A float that the host lacks is modelled by a search among all its values. */
typedef struct {
  uint32_t width, encoding, fraction_bits, first_special;
} Small;

static const Small half = {16, ENCODING_PLAIN, 10, 0x7C00};

/* It goes on counting past the largest finite value. */
static double small_value(const Small *type, uint64_t bits) {
  const uint32_t sign = 1u << (type->width - 1), one = 1u << type->fraction_bits;
  const int exponent = (int)(bits % sign / one), bias = (int)(sign / one / 2 - 1);
  const double fraction = (double)(bits % one) / one;
  const double value = exponent ? ldexp(1 + fraction, exponent - bias) : ldexp(fraction, 1 - bias);
  return bits & sign ? -value : value;
}

static Numbers small_nearest(const Small *type, double value, uint32_t rounding) {
  const double size = fabs(value);
  uint32_t low = 0;
  for (uint32_t bit = 1u << 14; bit; bit >>= 1)
    if (low + bit < type->first_special && small_value(type, low + bit) <= size) low += bit;
  const double middle = (small_value(type, low) + small_value(type, low + 1)) / 2;
  if (rounding == FPRoundingMode_RTE) low += size > middle || (size == middle && low & 1);
  if (rounding == (value < 0 ? FPRoundingMode_RTN : FPRoundingMode_RTP))
    low += size > small_value(type, low);
  return float_bits(type->width, type->encoding,
                    low | (signbit(value) ? 1u << (type->width - 1) : 0));
}

static Numbers random_small(const Small *type) {
  const uint32_t sign = random_below(&seed, 2) << (type->width - 1);
  return float_bits(type->width, type->encoding, sign | random_below(&seed, type->first_special));
}

static void test_small_floats(void) {
  const Small types[] = {half,
                         {16, ENCODING_BFLOAT16, 7, 0x7F80},
                         {8, ENCODING_E5M2, 2, 0x7C},
                         {8, ENCODING_E4M3, 3, 0x7F}};
  for (uint32_t i = 0; i < 4 * rounds; i++) {
    const Small *type = &types[i % 4];
    const uint8_t rounding = type->width == 8 ? 0 : (uint8_t)random_below(&seed, 4);
    const FoldMode mode = {.rounding = rounding, .defines_all = true};
    const Numbers x = random_small(type), y = random_small(type);
    const double a = small_value(type, x.bits[0]), b = small_value(type, y.bits[0]);
    FOLDS(f64(a), OpFConvert, mode, x);
    FOLDS(small_nearest(type, a * b, rounding), OpFConvert, mode, f64(a * b));
    FOLDS(small_nearest(type, a * b, rounding), OpFMul, mode, x, y);
    if (type == types && a + b != 0)
      FOLDS(small_nearest(type, a + b, rounding), OpFAdd, mode, x, y);
  }
}

static double radians(double x) { return x * (acos(-1) / 180); }
static double degrees(double x) { return x * (180 / acos(-1)); }
static double inverse_root(double x) { return x > 0 ? 1 / sqrt(x) : NAN; }
static double defined_log(double x) { return x > 0 ? log(x) : NAN; }
static double defined_log2(double x) { return x > 0 ? log2(x) : NAN; }
static double defined_acosh(double x) { return x >= 1 ? acosh(x) : NAN; }
static double defined_atanh(double x) { return fabs(x) < 1 ? atanh(x) : NAN; }

static double value_of(const Numbers *x) {
  if (x->width == 32) return as_float(x->bits[0]);
  const double value = small_value(&half, x->bits[0]);
  return fabs(value) > 65504 ? value * INFINITY : value;
}

/* The result must be one of the two floats around the true value, and all but always the nearer. */
static void check_near(double exact, uint32_t number, const Numbers *operands, size_t count) {
  Numbers result = operands[0];
  if (isnan(exact)) {
    ASSERT(declines(result, GLSL + number, plain_mode, operands, count));
    return;
  }
  bool matches = fold_any(GLSL + number, plain_mode, operands, count, &result);
  const double ends[] = {exact * (1 - 1e-11), exact * (1 + 1e-11)};
  Numbers nearest[2];
  for (int i = 0; i < 2; i++)
    nearest[i] = result.width == 32 ? f32((float)ends[i]) : small_nearest(&half, ends[i], 0);
  matches &= result.bits[0] == nearest[0].bits[0] || result.bits[0] == nearest[1].bits[0];
  if (!ASSERT(matches) && failed_checks < 50) show_case(GLSL + number, plain_mode, operands, count);
}

static void test_elementary_functions(void) {
  static const struct {
    uint32_t number;
    double (*model)(double);
  } rows[] = {{Glsl_Sin, sin},
              {Glsl_Cos, cos},
              {Glsl_Tan, tan},
              {Glsl_Asin, asin},
              {Glsl_Acos, acos},
              {Glsl_Atan, atan},
              {Glsl_Sinh, sinh},
              {Glsl_Cosh, cosh},
              {Glsl_Tanh, tanh},
              {Glsl_Asinh, asinh},
              {Glsl_Acosh, defined_acosh},
              {Glsl_Atanh, defined_atanh},
              {Glsl_Exp, exp},
              {Glsl_Exp2, exp2},
              {Glsl_Log, defined_log},
              {Glsl_Radians, radians},
              {Glsl_Degrees, degrees},
              {Glsl_Log2, defined_log2},
              {Glsl_InverseSqrt, inverse_root}};
  for (uint32_t i = 0; i < rounds / 2; i++) {
    Numbers operands[2];
    for (int j = 0; j < 2; j++)
      operands[j] = i % 4 ? float_bits(32, 0, random_float(32, 23)) : random_small(&half);
    const double x = value_of(&operands[0]), y = value_of(&operands[1]);
    if (!HAS_EXACT_LIBRARY && !(fabs(x) > 0.01 && fabs(x) < 100)) continue;
    for (size_t row = 0; row < COUNT_OF(rows); row++)
      check_near(rows[row].model(x), rows[row].number, operands, 1);
    if (!isfinite(x) || !isfinite(y)) continue;
    check_near(x == 0 && y == 0 ? NAN : atan2(x, y), Glsl_Atan2, operands, 2);
    check_near(x < 0 || (x == 0 && y <= 0) ? NAN : pow(fabs(x), y), Glsl_Pow, operands, 2);
  }
  /* Of all floats, this is the nearest to a multiple of a quarter turn. */
  if (HAS_EXACT_LIBRARY) check_near(cos(0x1.f37c8ap+95), Glsl_Cos, OPERANDS(f32(0x1.f37c8ap+95f)));
}

int main(int count, char **arguments) {
  if (count > 1) rounds = (uint32_t)strtoul(arguments[1], NULL, 10);
  test_rounded_operations();
  test_exact_operations();
  test_small_floats();
  test_elementary_functions();
  return test_result();
}
