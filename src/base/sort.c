#include "base/sort.h"

enum { SHORT_RUN = 16 };

static void insertion_sort(SortEntry *entries, size_t count) {
  for (size_t i = 1; i < count; i++) {
    const SortEntry entry = entries[i];
    size_t place = i;
    for (; place > 0 && entries[place - 1].key > entry.key; place--)
      entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

/* Merges the sorted runs before and after `middle`. */
static void merge(SortEntry *entries, size_t middle, size_t count, SortEntry *spare) {
  if (entries[middle - 1].key <= entries[middle].key) return;
  memcpy(spare, entries, middle * sizeof *spare);
  for (size_t left = 0, right = middle, out = 0; left < middle; out++) {
    const bool take_right = right < count && entries[right].key < spare[left].key;
    entries[out] = take_right ? entries[right++] : spare[left++];
  }
}

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

static void merge_sort(SortEntry *entries, size_t count, SortEntry *spare) {
  for (size_t start = 0; start < count; start += SHORT_RUN)
    insertion_sort(entries + start, at_most(SHORT_RUN, count - start));
  for (size_t run = SHORT_RUN; run < count; run *= 2)
    for (size_t start = 0; start + run < count; start += 2 * run)
      merge(entries + start, run, at_most(2 * run, count - start), spare);
}

bool sort_entries(Arena *arena, SortEntry *entries, size_t count) {
  if (count <= SHORT_RUN) {
    insertion_sort(entries, count);
    return true;
  }
  SortEntry *spare = ARENA_RAW(arena, SortEntry, count);
  if (spare) merge_sort(entries, count, spare);
  return spare;
}

void sort_in_room(SortEntry *entries, size_t count) { merge_sort(entries, count, entries + count); }
