/* How an arena cuts pieces from blocks. The fuzzers replace this file. */
#include "base/arena.h"

enum {
  FIRST_BLOCK_SIZE = 16 << 10,
  LARGEST_SHARED_BLOCK = 1 << 20,
  LARGEST_EXPECTED_BLOCK = 8 << 20
};

void arena_init(Arena *arena, const spvk_allocator *allocator, ArenaSeed *seed) {
  *arena = (Arena){.block_size = FIRST_BLOCK_SIZE, .allocator = allocator_or_default(allocator)};
  if (!seed) return;
  arena->next = (char *)seed->space;
  arena->end = arena->next + sizeof seed->space;
  arena->block_size = 2 * sizeof seed->space;
}

void arena_expect(Arena *arena, size_t bytes) {
  if (bytes > LARGEST_EXPECTED_BLOCK) bytes = LARGEST_EXPECTED_BLOCK;
  if (bytes > arena->block_size) arena->block_size = bytes & ~(size_t)7;
}

NO_INLINE void *arena_take_from_new_block(Arena *arena, size_t count, size_t size) {
  if (count > SIZE_MAX / 2 / size) {
    arena->failed = true;
    return NULL;
  }
  const size_t bytes = (count * size + 7) & ~(size_t)7;
  const bool shared = bytes <= arena->block_size / 2; /* a large piece gets a block of its own */
  const size_t block_size = sizeof(ArenaBlock) + (shared ? arena->block_size : bytes);
  ArenaBlock *block = arena->allocator.allocate(arena->allocator.user, block_size);
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  *block = (ArenaBlock){arena->blocks, block_size};
  arena->blocks = block;
  if (shared) {
    arena->next = (char *)(block + 1) + bytes;
    arena->end = (char *)block + block_size;
    arena->block_size =
        arena->block_size < LARGEST_SHARED_BLOCK / 2 ? 2 * arena->block_size : LARGEST_SHARED_BLOCK;
  }
  return block + 1;
}

/* Gives back a piece that has a block of its own, so that a long list leaves no trail of copies. */
static void release_if_alone(Arena *arena, void *piece, size_t bytes) {
  for (ArenaBlock **link = &arena->blocks; *link; link = &(*link)->next) {
    ArenaBlock *block = *link;
    if (block + 1 != piece || block->size != sizeof(ArenaBlock) + bytes) continue;
    *link = block->next;
    arena->allocator.release(arena->allocator.user, block, block->size);
    return;
  }
}

void *arena_grow(Arena *arena, void *items, uint32_t *capacity, size_t size) {
  const uint32_t larger = *capacity ? *capacity * 2 : size > 32 ? 16 : 32;
  void *moved = larger > *capacity ? arena_take(arena, larger, size) : NULL;
  if (!moved) {
    arena->failed = true;
    return items;
  }
  const size_t bytes = *capacity * size;
  if (bytes) memcpy(moved, items, bytes);
  if (bytes > LARGEST_SHARED_BLOCK / 2) release_if_alone(arena, items, bytes);
  *capacity = larger;
  return moved;
}
