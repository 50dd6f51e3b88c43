/* Keys for finding strings in an IntMap. */
#ifndef BASE_STRING_HASH_H
#define BASE_STRING_HASH_H

#include "base/int_map.h"

static inline uint64_t hash_string(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++) hash = hash_word(hash, (unsigned char)*text);
  return hash;
}

static inline uint64_t hash_chars(const char *chars, size_t length) {
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++) hash = hash_word(hash, (unsigned char)chars[i]);
  return hash;
}

#endif
