/* A map from 64-bit keys to 32-bit values, for sparse facts. Dense ones belong in arrays.
 *
 * It is a digital search tree over a scrambled key: about log n steps, and never more than 64,
 * whatever keys an input chooses. All zeros is an empty map. */
#ifndef BASE_INT_MAP_H
#define BASE_INT_MAP_H

#include "base/arena.h"

typedef struct {
  uint64_t key;
  uint32_t children[2];
  uint32_t value;
} IntMapNode;

typedef struct {
  LIST(IntMapNode) nodes;
} IntMap;

static inline uint64_t pair_key(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* The value under `key`, or 0. */
uint32_t int_map_get(const IntMap *map, uint64_t key);

/* The place of the value under `key`, which starts as 0 and moves when another key is added. NULL
 * if memory ran out. */
uint32_t *int_map_at(Arena *arena, IntMap *map, uint64_t key);

/* Folds one more word into a key that stands for a sequence. Equal keys do not prove equality. */
static inline uint64_t hash_word(uint64_t hash, uint32_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
  return hash ^ hash >> 29;
}

#endif
