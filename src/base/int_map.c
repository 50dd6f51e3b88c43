#include "base/int_map.h"

/* An odd multiplier gives distinct keys distinct paths. */
static uint64_t path_of(uint64_t key) { return key * 0x9E3779B97F4A7C15u; }

/* The node that holds `key`, or else the one under which it would hang, on `*side`. */
static IntMapNode *descend(const IntMap *map, uint64_t key, unsigned *side) {
  IntMapNode *node = map->nodes.items;
  for (uint64_t path = path_of(key); node->key != key; path <<= 1) {
    *side = (unsigned)(path >> 63);
    if (!node->children[*side]) break;
    node = &map->nodes.items[node->children[*side]];
  }
  return node;
}

uint32_t int_map_get(const IntMap *map, uint64_t key) {
  if (!map->nodes.count) return 0;
  unsigned side = 0;
  const IntMapNode *node = descend(map, key, &side);
  return node->key == key ? node->value : 0;
}

uint32_t *int_map_at(Arena *arena, IntMap *map, uint64_t key) {
  const uint32_t index = map->nodes.count;
  unsigned side = 0;
  size_t parent = 0;
  if (index) {
    IntMapNode *node = descend(map, key, &side);
    if (node->key == key) return &node->value;
    parent = (size_t)(node - map->nodes.items);
  }
  if (!LIST_ADD(arena, map->nodes, (IntMapNode){.key = key})) return NULL;
  map->nodes.items[parent].children[side] = index;
  return &map->nodes.items[index].value;
}
