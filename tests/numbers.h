/* Operands for the folder, and short ways to call it. */
#ifndef TESTS_NUMBERS_H
#define TESTS_NUMBERS_H

#include "check.h"
#include "fold/fold.h"
#include "grammar/generated/names.h"

/* Added to an instruction of GLSL.std.450, to tell it from a core one. */
enum { GLSL = 1 << 16 };

static const FoldMode plain_mode = {0};

static inline Numbers integer(uint32_t width, uint64_t bits) {
  if (width < 64) bits %= (uint64_t)1 << width;
  return (Numbers){NUMBER_INT, (uint8_t)width, 0, 1, 1, {bits}};
}

static inline Numbers boolean(bool value) { return (Numbers){NUMBER_BOOL, 0, 0, 1, 1, {value}}; }

static inline Numbers float_bits(uint32_t width, uint32_t encoding, uint64_t bits) {
  return (Numbers){NUMBER_FLOAT, (uint8_t)width, (uint8_t)encoding, 1, 1, {bits}};
}

static inline Numbers f32(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return float_bits(32, 0, bits);
}

static inline Numbers f64(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return float_bits(64, 0, bits);
}

static inline float as_float(uint64_t bits) {
  const uint32_t word = (uint32_t)bits;
  float value;
  memcpy(&value, &word, sizeof value);
  return value;
}

static inline double as_double(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline Numbers joined(uint32_t columns, const Numbers *parts, size_t count) {
  Numbers whole = parts[0];
  whole.rows = (uint8_t)(count / columns);
  whole.columns = (uint8_t)columns;
  for (size_t i = 0; i < count; i++) whole.bits[i] = parts[i].bits[0];
  return whole;
}

#define OPERANDS(...) (const Numbers[]){__VA_ARGS__}, COUNT_OF(((const Numbers[]){__VA_ARGS__}))
#define VECTOR_OF(...) joined(1, OPERANDS(__VA_ARGS__))

static inline bool fold_any(uint32_t op, FoldMode mode, const Numbers *operands, size_t count,
                            Numbers *result) {
  return op >= GLSL ? fold_glsl(op - GLSL, mode, operands, (uint32_t)count, result)
                    : fold_core(op, mode, operands, (uint32_t)count, result);
}

static inline void show_case(uint32_t op, FoldMode mode, const Numbers *operands, size_t count) {
  fprintf(stderr, "%s %u, rounding %u, of", op >= GLSL ? "GLSL" : "opcode", op % GLSL,
          mode.rounding);
  for (size_t i = 0; i < count; i++)
    fprintf(stderr, " %u:%llx", operands[i].width, (unsigned long long)operands[i].bits[0]);
  fprintf(stderr, "\n");
}

static inline bool folds_to(Numbers expected, uint32_t op, FoldMode mode, const Numbers *operands,
                            size_t count) {
  Numbers result = expected;
  memset(result.bits, 0xAB, sizeof result.bits);
  const bool folded = fold_any(op, mode, operands, count, &result);
  const size_t size = sizeof(uint64_t) * expected.rows * expected.columns;
  if (folded && memcmp(result.bits, expected.bits, size) == 0) return true;
  if (failed_checks < 50) {
    show_case(op, mode, operands, count);
    fprintf(stderr, "%s %llx, not %llx\n", folded ? "gave" : "declined",
            (unsigned long long)result.bits[0], (unsigned long long)expected.bits[0]);
  }
  return false;
}

static inline bool declines(Numbers shape, uint32_t op, FoldMode mode, const Numbers *operands,
                            size_t count) {
  if (!fold_any(op, mode, operands, count, &shape)) return true;
  if (failed_checks < 50) show_case(op, mode, operands, count);
  return false;
}

#define FOLDS(expected, op, mode, ...) ASSERT(folds_to(expected, op, mode, OPERANDS(__VA_ARGS__)))
#define DECLINES(shape, op, mode, ...) ASSERT(declines(shape, op, mode, OPERANDS(__VA_ARGS__)))

#endif
