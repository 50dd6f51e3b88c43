/* The few things that C11 leaves to each compiler. */
#ifndef BASE_PORTABLE_H
#define BASE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A short route is a faster way to the result that the general one gives. `make routes` builds
 * without them, and compares. */
#if defined(SPVKIT_NO_SHORT_ROUTES)
#define SHORT_ROUTE(condition) (false && (condition))
#else
#define SHORT_ROUTE(condition) (condition)
#endif

#if defined(__GNUC__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define NO_INLINE __attribute__((noinline))
#define PURE __attribute__((pure))
/* The place need not exist. */
#define PREFETCH(base, bytes) __builtin_prefetch((const void *)((uintptr_t)(base) + (bytes)))
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define COLD
#define NO_INLINE
#define PURE
#define PREFETCH(base, bytes) ((void)(base), (void)(bytes))
#endif

/* Code that is specialized for each opcode takes minutes to instrument, and shows nothing more. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(SPVKIT_INSTRUMENTED)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* The position of the lowest set bit. `bits` is not 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
  return (uint32_t)__builtin_ctzll(bits);
#else
  uint32_t position = 0;
  while (!(bits >> position & 1)) position++;
  return position;
#endif
}

/* 1 more than the position of the highest set bit, or 0. */
static inline uint32_t bit_length(uint64_t bits) {
#if defined(__GNUC__)
  return bits ? 64 - (uint32_t)__builtin_clzll(bits) : 0;
#else
  uint32_t length = 0;
  for (; bits; bits >>= 1) length++;
  return length;
#endif
}

/* The lowest `count` bits, for a count from 1 to 64. */
static inline uint64_t low_bits(uint32_t count) { return UINT64_MAX >> (64 - count); }

/* The lowest `count` bits, of which the highest is a sign, as 64 bits. */
static inline uint64_t extend_sign(uint64_t bits, uint32_t count) {
  const uint64_t sign = (uint64_t)1 << (count - 1);
  return ((bits & low_bits(count)) ^ sign) - sign;
}

static inline uint32_t count_bits(uint64_t bits) {
  uint32_t count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

static ALWAYS_INLINE bool bitset_has(const uint64_t *set, size_t index) {
  return set[index / 64] >> (index % 64) & 1;
}

static inline void bitset_add(uint64_t *set, size_t index) {
  set[index / 64] |= (uint64_t)1 << (index % 64);
}

static inline uint32_t swap_bytes(uint32_t word) {
  return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

static inline bool host_is_big_endian(void) {
  const uint32_t one = 1;
  return *(const unsigned char *)&one == 0;
}

#endif
