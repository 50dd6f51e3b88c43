/* Keys for finding strings in an IntMap. */
#ifndef BASE_STRING_HASH_H
#define BASE_STRING_HASH_H

#include "base/int_map.h"

static inline uint64_t hash_string(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++) hash = hash_word(hash, (unsigned char)*text);
  return hash;
}

#endif
