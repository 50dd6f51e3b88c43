#include "binary/ids.h"

/* A definition takes at least two words, and this many unused ids are cheap to clear. */
enum { SPARE_DENSE_IDS = 2048 };

bool ids_init(IdTable *ids, Arena *arena, const Binary *binary) {
  const uint32_t affordable = binary->count / 2 + SPARE_DENSE_IDS;
  const uint32_t bound = binary->header.bound ? binary->header.bound : 1;
  const uint32_t count = bound < affordable ? bound : affordable;
  *ids = (IdTable){ARENA_NEW(arena, Def, count), count, count, count, {{0}}};
  return ids->defs;
}

uint32_t ids_high_slot(const IdTable *ids, uint32_t id) {
  return int_map_get(&ids->high_slots, id);
}

Def *ids_add_high(IdTable *ids, Arena *arena, uint32_t id) {
  if (ids->slot_count == ids->capacity)
    ids->defs = arena_grow(arena, ids->defs, &ids->capacity, sizeof *ids->defs);
  uint32_t *slot = ids->slot_count < ids->capacity ? int_map_at(arena, &ids->high_slots, id) : NULL;
  if (!slot) return NULL;
  if (!*slot) {
    *slot = ids->slot_count++;
    ids->defs[*slot] = (Def){0};
  }
  return &ids->defs[*slot];
}
