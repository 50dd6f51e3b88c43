/* Sorting that is stable, takes n log n steps on any input, and uses only the arena's memory. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/arena.h"

typedef struct {
  uint64_t key;
  uint32_t item; /* whatever the caller wants to find again, such as an index */
} SortEntry;

/* Orders entries by rising key. False if memory ran out. */
bool sort_entries(Arena *arena, SortEntry *entries, size_t count);

#endif
