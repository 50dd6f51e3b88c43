/* Keys for tables of id names. */
#ifndef TEXT_NAME_HASH_H
#define TEXT_NAME_HASH_H

#include <string.h>

#include "base/portable.h"

/* A name shorter than this is its own key. A longer one must be compared as well. */
enum { SHORT_NAME_LIMIT = 8 };

/* The first `count` of eight characters, as one word. */
static inline uint64_t leading_chars(const char *at, size_t count) {
  static const unsigned char window[16] = {255, 255, 255, 255, 255, 255, 255, 255};
  uint64_t chars, mask;
  memcpy(&chars, at, 8);
  memcpy(&mask, window + 8 - count, 8);
  return chars & mask;
}

static inline uint64_t scramble_key(uint64_t seed, uint64_t key) {
  key = (key ^ seed) * 0x9E3779B97F4A7C15u;
  return (key ^ key >> 32) * 0x9E3779B97F4A7C15u;
}

/* Never 0 for a name that is not empty. It may read up to 8 bytes past the name. With an address
 * for a seed, an input cannot choose names that collide; no output depends on the seed. */
static inline uint64_t name_key(uint64_t seed, const char *at, size_t length) {
  if (length < SHORT_NAME_LIMIT) return leading_chars(at, length);
  uint64_t chunk;
  const char *last = at + length - 8;
  uint64_t key = seed + length;
  for (; at < last; at += 8) {
    memcpy(&chunk, at, 8);
    key = scramble_key(key, chunk);
  }
  memcpy(&chunk, last, 8);
  return scramble_key(key, chunk) | 0x8000000000000080u; /* a short name's last byte is 0 */
}

/* Where a search for the key starts, before it is cut to a table's size. */
static inline uint32_t key_slot(uint64_t seed, uint64_t key) {
  return (uint32_t)(scramble_key(seed, key) >> 32);
}

#endif
