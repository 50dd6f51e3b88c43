/* Memory that is taken piece by piece and given back all at once.
 *
 * A failed request returns NULL and sets `failed` for good. Code that meets NULL just stops its
 * work; the public function that owns the arena checks `failed` once, at its end. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <string.h>

#include "base/portable.h"
#include "spvkit/base.h"

typedef struct ArenaBlock {
  struct ArenaBlock *next;
  size_t size;
} ArenaBlock;

typedef struct Arena {
  char *next, *end;
  ArenaBlock *blocks;
  size_t block_size;
  spvk_allocator allocator;
  bool failed;
} Arena;

/* Stack space for an arena to start in, enough that a small module needs no allocation. */
typedef struct {
  uint64_t space[4096];
} ArenaSeed;

spvk_allocator allocator_or_default(const spvk_allocator *allocator);

/* `allocator` and `seed` may be NULL. */
void arena_init(Arena *arena, const spvk_allocator *allocator, ArenaSeed *seed);
void arena_release(Arena *arena);

/* Gives back all that was taken, but keeps the block in use for what is taken next. The arena must
 * have no seed. */
void arena_reset(Arena *arena);

/* For a public handle: a zeroed object of `size` bytes whose first member is the arena that it
 * lives in. arena_release on that member frees the object too. */
void *arena_create_owner(const spvk_allocator *allocator, size_t size);

/* Says about how much will be taken in all. One large block costs far less than several: the C
 * library keeps it for the next call, where it would hand several back to the system. */
void arena_expect(Arena *arena, size_t bytes);

void *arena_take_from_new_block(Arena *arena, size_t count, size_t size);

/* Room for `count` items, not cleared. */
static ALWAYS_INLINE void *arena_take(Arena *arena, size_t count, size_t size) {
  /* Two factors of 32 bits cannot overflow, which spares a division. */
  const uint64_t bytes = (uint64_t)count * size;
  char *memory = arena->next;
  if (UNLIKELY((uint64_t)(count | size) >> 32 ||
               bytes >= (uintptr_t)arena->end - (uintptr_t)memory))
    return arena_take_from_new_block(arena, count, size);
  arena->next = memory + ((bytes + 7) & ~(uint64_t)7);
  return memory;
}

void *arena_take_zeroed(Arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, Item, count) ((Item *)arena_take_zeroed(arena, count, sizeof(Item)))
#define ARENA_RAW(arena, Item, count) ((Item *)arena_take(arena, count, sizeof(Item)))

/* A terminated copy of `length` characters. */
char *arena_copy_text(Arena *arena, const char *text, size_t length);

/* Moves an array to room for twice as many items, and updates `*capacity`. On failure it returns
 * `items` and leaves `*capacity` as it was. */
void *arena_grow(Arena *arena, void *items, uint32_t *capacity, size_t size);

/* A growable array in an arena. All zeros is an empty one. */
#define LIST(Item)                                                                                 \
  struct {                                                                                         \
    Item *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

/* Gives an empty list an array to fill before it asks the arena for more. */
#define LIST_START(list, room) ((list).items = (room), (list).capacity = COUNT_OF(room))

/* Appends a value, and is false if memory ran out. Earlier items may move. */
#define LIST_ADD(arena, list, ...)                                                                 \
  (LIKELY((list).count < (list).capacity) ||                                                       \
           ((list).items =                                                                         \
                arena_grow(arena, (list).items, &(list).capacity, sizeof(*(list).items)),          \
            (list).count < (list).capacity)                                                        \
       ? ((list).items[(list).count] = (__VA_ARGS__), (list).count++, added(true))                 \
       : added(false))

/* Lets LIST_ADD stand as a statement without a warning about its unused value. */
static inline bool added(bool success) { return success; }

typedef LIST(uint32_t) WordList;

#endif
