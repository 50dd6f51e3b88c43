/* Stands in for src/base/arena_blocks.c. Each piece is an allocation of exactly its size, so that
 * ASan sees a step past its end, and so that any one piece can be refused. Pieces start full of
 * rubbish.
 */
#include "base/arena.h"

void arena_init(Arena *arena, const spvk_allocator *allocator, ArenaSeed *seed) {
  (void)seed;
  *arena = (Arena){.allocator = allocator_or_default(allocator)};
}

void arena_expect(Arena *arena, size_t bytes) {
  (void)arena;
  (void)bytes;
}

/* No block is left with room, so every request comes here. */
void *arena_take_from_new_block(Arena *arena, size_t count, size_t size) {
  const size_t bytes = sizeof(ArenaBlock) + count * size;
  ArenaBlock *block =
      count > SIZE_MAX / 2 / size ? NULL : arena->allocator.allocate(arena->allocator.user, bytes);
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  *block = (ArenaBlock){arena->blocks, bytes};
  arena->blocks = block;
  return memset(block + 1, 0xA5, count * size);
}

/* The old items turn to rubbish, as they would if their block were given back. */
void *arena_grow(Arena *arena, void *items, uint32_t *capacity, size_t size) {
  const uint32_t larger = *capacity ? *capacity * 2 : 16;
  void *moved = arena_take(arena, larger, size);
  if (!moved) return items;
  if (*capacity) {
    memcpy(moved, items, *capacity * size);
    memset(items, 0xA5, *capacity * size);
  }
  *capacity = larger;
  return moved;
}
