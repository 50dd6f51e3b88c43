/* Sorting that is stable, takes n log n steps on any input, and uses only the arena's memory. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/scratch.h"

typedef struct {
  uint64_t key;
  uint32_t item; /* whatever the caller wants to find again, such as an index */
} SortEntry;

/* Orders entries by rising key. False if memory ran out. */
bool sort_entries(Arena *arena, SortEntry *entries, size_t count);

/* For many sorts in turn: room for entries, in place of the room taken before, or NULL. Sort them
 * with sort_in_room, which then needs no more memory. */
static inline SortEntry *take_sort_room(Arena *arena, Scratch *scratch, size_t count) {
  return SCRATCH_RAW(arena, scratch, SortEntry, 2 * count + 1);
}

void sort_in_room(SortEntry *entries, size_t count);

#endif
