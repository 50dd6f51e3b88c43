/* Memory for one job after another, which grows to fit the largest. All zeros is an empty one. */
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/arena.h"

typedef struct {
  void *memory;
  size_t capacity; /* in items */
} Scratch;

/* Room for `count` items, not cleared, in place of the room taken before. NULL if memory ran out.
 * One Scratch serves items of one size. */
static inline void *scratch_take(Arena *arena, Scratch *scratch, size_t count, size_t size) {
  if (count <= scratch->capacity) return scratch->memory;
  if (count < 2 * scratch->capacity) count = 2 * scratch->capacity;
  scratch->memory = arena_take(arena, count, size);
  scratch->capacity = scratch->memory ? count : 0;
  return scratch->memory;
}

#define SCRATCH_RAW(arena, scratch, Item, count)                                                   \
  ((Item *)scratch_take(arena, scratch, count, sizeof(Item)))

#endif
