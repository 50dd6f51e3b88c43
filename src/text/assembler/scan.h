/* The assembler's two hottest loops. Taking 16 characters at a time, where the processor can, saves
 * a mispredicted branch for each token. Both may read that far past where they stop. */
#ifndef TEXT_ASSEMBLER_SCAN_H
#define TEXT_ASSEMBLER_SCAN_H

#include "base/portable.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

static inline const char *skip_blanks(const char *at) {
#if defined(__SSE2__)
  for (;; at += 16) {
    const __m128i chars = _mm_loadu_si128((const void *)at);
    const uint32_t others =
        0xFFFF ^ (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(chars, _mm_set1_epi8(' ')));
    if (others) return at + lowest_bit(others);
  }
#else
  while (*at == ' ') at++;
  return at;
#endif
}

/* Stops at all that can end a token or start a quotation, and at some rare characters that cannot:
 * at a semicolon, at a backslash, and at all up to the comma but the percent sign. */
static inline const char *skip_ordinary(const char *at) {
#if defined(__SSE2__)
  for (;; at += 16) {
    const __m128i chars = _mm_loadu_si128((const void *)at);
    const __m128i low = _mm_cmpeq_epi8(_mm_min_epu8(chars, _mm_set1_epi8(',')), chars);
    const __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(chars, _mm_set1_epi8(';')),
                                       _mm_cmpeq_epi8(chars, _mm_set1_epi8('\\')));
    const __m128i percent = _mm_cmpeq_epi8(chars, _mm_set1_epi8('%'));
    const uint32_t stops =
        (uint32_t)_mm_movemask_epi8(_mm_or_si128(_mm_andnot_si128(percent, low), marks));
    if (stops) return at + lowest_bit(stops);
  }
#else
  while (((unsigned char)*at > ',' || *at == '%') && *at != ';' && *at != '\\') at++;
  return at;
#endif
}

#endif
