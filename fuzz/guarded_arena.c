/* Stands in for src/base/arena.c. Each piece is an allocation of exactly its size, so that ASan
 * sees a step past its end, and so that any one piece can be refused. Pieces start full of rubbish.
 */
#include <stdlib.h>

#include "base/arena.h"

typedef struct ArenaBlock {
  struct ArenaBlock *next;
  size_t size;
} ArenaBlock;

static void *allocate_from_heap(void *user, size_t size) {
  (void)user;
  return malloc(size);
}

static void release_to_heap(void *user, void *memory, size_t size) {
  (void)user;
  (void)size;
  free(memory);
}

spvk_allocator allocator_or_default(const spvk_allocator *allocator) {
  return allocator ? *allocator : (spvk_allocator){allocate_from_heap, release_to_heap, NULL};
}

void arena_init(Arena *arena, const spvk_allocator *allocator, ArenaSeed *seed) {
  (void)seed;
  *arena = (Arena){.allocator = allocator_or_default(allocator)};
}

void arena_release(Arena *arena) {
  const spvk_allocator allocator = arena->allocator;
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    allocator.release(allocator.user, block, block->size);
  }
}

void *arena_create_owner(const spvk_allocator *allocator, size_t size) {
  Arena arena;
  arena_init(&arena, allocator, NULL);
  Arena *owner = arena_take_zeroed(&arena, 1, size);
  if (owner) *owner = arena;
  return owner;
}

void arena_expect(Arena *arena, size_t bytes) {
  (void)arena;
  (void)bytes;
}

void *arena_take(Arena *arena, size_t count, size_t size) {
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

void *arena_take_zeroed(Arena *arena, size_t count, size_t size) {
  void *memory = arena_take(arena, count, size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
  char *copy = ARENA_NEW(arena, char, length + 1);
  return copy && length ? memcpy(copy, text, length) : copy;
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
