#include "base/arena.h"

#include <stdlib.h>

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

void arena_release(Arena *arena) {
  const spvk_allocator allocator = arena->allocator; /* the arena may live in one of its blocks */
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    allocator.release(allocator.user, block, block->size);
  }
}

void arena_reset(Arena *arena) {
  ArenaBlock *kept = NULL;
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    if ((char *)block + block->size == arena->end)
      kept = block;
    else
      arena->allocator.release(arena->allocator.user, block, block->size);
  }
  arena->blocks = kept;
  if (!kept) return;
  kept->next = NULL;
  arena->next = (char *)(kept + 1);
}

void *arena_create_owner(const spvk_allocator *allocator, size_t size) {
  Arena arena;
  arena_init(&arena, allocator, NULL);
  Arena *owner = arena_take_zeroed(&arena, 1, size);
  if (owner) *owner = arena;
  return owner;
}

NO_INLINE void *arena_take_zeroed(Arena *arena, size_t count, size_t size) {
  void *memory = arena_take(arena, count, size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
  char *copy = ARENA_RAW(arena, char, length + 1);
  if (!copy) return NULL;
  if (length) memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}
