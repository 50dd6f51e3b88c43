/* Finds the zeros among eight words, with no branch where the processor can. */
#ifndef BINARY_ZEROS_H
#define BINARY_ZEROS_H

#include "base/portable.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { SCANNED_WORDS = 8 };

static inline bool has_zero_byte(uint32_t word) {
  return (word - 0x01010101u) & ~word & 0x80808080u;
}

/* Bit N is set if word N is zero. */
static ALWAYS_INLINE uint32_t zero_words(const uint32_t *words) {
#if defined(__SSE2__)
  const __m128i zero = _mm_setzero_si128();
  const __m128i halves = _mm_packs_epi32(_mm_loadu_si128((const void *)words),
                                         _mm_loadu_si128((const void *)(words + 4)));
  return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(halves, zero), zero));
#else
  uint32_t bits = 0;
  for (uint32_t word = 0; word < SCANNED_WORDS; word++) bits |= (uint32_t)!words[word] << word;
  return bits;
#endif
}

#if defined(__SSE2__)
/* Bit N is set if byte N is zero. */
static ALWAYS_INLINE uint32_t zero_bytes(const uint32_t *words) {
  const __m128i zero = _mm_setzero_si128();
  const __m128i low = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)words), zero);
  const __m128i high = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(words + 4)), zero);
  return (uint32_t)_mm_movemask_epi8(low) | (uint32_t)_mm_movemask_epi8(high) << 16;
}
#endif

/* Whether, of the last `count` words, only the last has a zero byte. */
static ALWAYS_INLINE bool ends_one_string(const uint32_t *words, uint32_t count) {
#if defined(__SSE2__)
  const uint64_t bytes = zero_bytes(words) & (uint32_t)(~(uint64_t)0 << 32 >> 4 * count);
  return lowest_bit(bytes | (uint64_t)1 << 32) / 4 == SCANNED_WORDS - 1;
#else
  uint32_t word = SCANNED_WORDS - count;
  while (word < SCANNED_WORDS && !has_zero_byte(words[word])) word++;
  return word == SCANNED_WORDS - 1;
#endif
}

/* How many words come before the first that has a zero byte. */
static ALWAYS_INLINE uint32_t words_before_zero_byte(const uint32_t *words) {
#if defined(__SSE2__)
  return lowest_bit(zero_bytes(words) | (uint64_t)1 << 32) / 4;
#else
  uint32_t word = 0;
  while (word < SCANNED_WORDS && !has_zero_byte(words[word])) word++;
  return word;
#endif
}

/* The first word from `word` on that has a zero byte, or else one that is not below `count`. */
static inline uint32_t next_zero_byte(const uint32_t *words, uint32_t word, uint32_t count) {
  for (; word + SCANNED_WORDS <= count; word += SCANNED_WORDS) {
    const uint32_t before = words_before_zero_byte(words + word);
    if (before < SCANNED_WORDS) return word + before;
  }
  while (word < count && !has_zero_byte(words[word])) word++;
  return word;
}

#endif
