/* A hash for tables of id names. */
#ifndef TEXT_NAME_HASH_H
#define TEXT_NAME_HASH_H

#include <string.h>

#include "base/portable.h"

/* It may read up to 8 bytes past the name. With an address for a seed, an input cannot choose names
 * that collide; no output depends on the hash. */
static inline uint32_t hash_name(uint64_t seed, const char *at, size_t length) {
  static const unsigned char window[16] = {255, 255, 255, 255, 255, 255, 255, 255};
  for (uint64_t hash = seed;; at += 8, length -= 8) {
    uint64_t chunk, mask;
    memcpy(&chunk, at, 8);
    memcpy(&mask, window + (length < 8 ? 8 - length : 0), 8);
    hash = (hash ^ (chunk & mask)) * 0x9E3779B97F4A7C15u;
    hash ^= hash >> 32;
    if (length <= 8) return (uint32_t)(hash * 0x9E3779B97F4A7C15u >> 32);
  }
}

#endif
