/* A gap with few edits gets its shortest script by the method of Myers. Any other is first split
 * at the longest run of unique keys that come in the same order on both sides. If it has none, it
 * is taken piece by piece, as far as each script gets. */
#include "diff/sequences.h"

#include "base/sort.h"

enum { MOST_EDITS = 200, MOST_SPLITS = 4 };
enum { TRACE_SIZE = (MOST_EDITS + 1) * (MOST_EDITS + 2) / 2 };

/* Marks a SortEntry from the new side. */
#define FROM_NEW ((uint32_t)1 << 31)

bool sequence_init(Sequence *sequence, Arena *arena, uint32_t count) {
  *sequence = (Sequence){ARENA_RAW(arena, uint64_t, (size_t)count + 1),
                         ARENA_NEW(arena, uint32_t, (size_t)count + 1), count};
  return sequence->keys && sequence->partners;
}

static void pair(const Sequence *sides, uint32_t old_item, uint32_t new_item) {
  sides[OLD].partners[old_item] = new_item + 1;
  sides[NEW].partners[new_item] = old_item + 1;
}

static uint32_t length_of(Range range) { return range.end - range.begin; }

static bool is_open(const Sequence *sequence, uint32_t item) {
  return sequence->keys[item] != NO_KEY && !sequence->partners[item];
}

/* Gives how many pairs it made. */
static uint32_t pair_in_ranges(Pairer *pairer, const Sequence *sides, const Range *ranges,
                               Pairing pairing) {
  uint32_t count = 0, made = 0;
  for (int side = OLD; side <= NEW; side++)
    for (uint32_t i = ranges[side].begin; i < ranges[side].end; i++)
      count += is_open(&sides[side], i);
  SortEntry *entries = take_sort_room(pairer->arena, &pairer->sort_room, count), *next = entries;
  if (!entries) return 0;
  for (int side = OLD; side <= NEW; side++)
    for (uint32_t i = ranges[side].begin; i < ranges[side].end; i++)
      if (is_open(&sides[side], i))
        *next++ = (SortEntry){sides[side].keys[i], side == NEW ? i | FROM_NEW : i};
  sort_in_room(entries, count);
  for (uint32_t start = 0, end = 0; start < count; start = end) {
    uint32_t middle = start;
    for (; end < count && entries[end].key == entries[start].key; end++)
      middle += !(entries[end].item & FROM_NEW);
    if (pairing == PAIR_UNIQUE && end - start != 2) continue;
    for (uint32_t i = 0; start + i < middle && middle + i < end; i++, made++)
      pair(sides, entries[start + i].item, entries[middle + i].item & ~FROM_NEW);
  }
  return made;
}

void pair_equal_keys(Pairer *pairer, const Sequence sides[SIDE_COUNT], Pairing pairing) {
  const Range whole[] = {{0, sides[OLD].count}, {0, sides[NEW].count}};
  pair_in_ranges(pairer, sides, whole, pairing);
}

/* Of the pairs in a range of the old side, keeps the most that do not cross. */
static void keep_longest_run(Pairer *pairer, const Sequence *sides, Range range) {
  uint32_t *partners = sides[OLD].partners + range.begin;
  const uint32_t count = length_of(range);
  /* Both hold 1 more than an item: the lowest end of a run of each length, and each item's last. */
  uint32_t *ends = SCRATCH_RAW(pairer->arena, &pairer->links, uint32_t, 2 * (size_t)count);
  uint32_t *before = ends ? ends + count : NULL, longest = 0;
  for (uint32_t i = 0; ends && i < count; i++) {
    if (!partners[i]) continue;
    uint32_t low = 0;
    for (uint32_t high = longest; low < high;) {
      const uint32_t middle = low + (high - low) / 2;
      if (partners[ends[middle] - 1] < partners[i])
        low = middle + 1;
      else
        high = middle;
    }
    before[i] = low ? ends[low - 1] : 0;
    ends[low] = i + 1;
    longest += low == longest;
  }
  for (uint32_t i = count, kept = longest ? ends[longest - 1] : 0; i--;) {
    if (i + 1 == kept) {
      kept = before[i];
    } else if (partners[i]) {
      sides[NEW].partners[partners[i] - 1] = 0;
      partners[i] = 0;
    }
  }
}

/* Row `edits` of the trace has how far along the old side a script of that many edits gets, for
 * each number of them that may be removals. */
static uint32_t *trace_row(uint32_t *trace, uint32_t edits) {
  return trace + edits * (edits + 1) / 2;
}

/* Whether the best such script ends in a removal. `above` is the row for one edit fewer. */
static bool ends_in_removal(const uint32_t *above, uint32_t edits, uint32_t removals) {
  return removals == edits || (removals && above[removals - 1] >= above[removals]);
}

/* Where on the old side its last edit leaves it. */
static uint32_t after_last_edit(uint32_t *trace, uint32_t edits, uint32_t removals) {
  if (!edits) return 0;
  const uint32_t *above = trace_row(trace, edits - 1);
  return ends_in_removal(above, edits, removals) ? above[removals - 1] + 1 : above[removals];
}

static void pair_along_script(const Sequence *sides, const Range *gap, uint32_t *trace,
                              uint32_t edits, uint32_t removals) {
  for (;; edits--) {
    for (uint32_t at = after_last_edit(trace, edits, removals);
         at < trace_row(trace, edits)[removals]; at++)
      pair(sides, gap[OLD].begin + at, gap[NEW].begin + at + edits - 2 * removals);
    if (!edits) return;
    removals -= ends_in_removal(trace_row(trace, edits - 1), edits, removals);
  }
}

/* A script, and how many items of each side it deals with. */
typedef struct {
  uint32_t edits, removals;
  uint32_t reach[SIDE_COUNT];
} Script;

/* The shortest script for a gap. If that takes too many edits, the one that gets furthest. */
static Script find_script(const Sequence *sides, const Range *gap, uint32_t *trace) {
  const uint64_t *old_keys = sides[OLD].keys + gap[OLD].begin;
  const uint64_t *new_keys = sides[NEW].keys + gap[NEW].begin;
  const uint32_t old_count = length_of(gap[OLD]), new_count = length_of(gap[NEW]);
  Script best = {0};
  for (uint32_t edits = 0; edits <= MOST_EDITS; edits++) {
    for (uint32_t removals = 0; removals <= edits; removals++) {
      uint32_t old_at = after_last_edit(trace, edits, removals);
      uint32_t new_at = old_at + edits - 2 * removals;
      while (old_at < old_count && new_at < new_count && old_keys[old_at] == new_keys[new_at])
        old_at++, new_at++;
      trace_row(trace, edits)[removals] = old_at;
      if (old_at <= old_count && new_at <= new_count &&
          old_at + new_at > best.reach[OLD] + best.reach[NEW])
        best = (Script){edits, removals, {old_at, new_at}};
      if (old_at >= old_count && new_at >= new_count) return best;
    }
  }
  return best;
}

/* True if it has only split the gap. */
static bool align_gap(Pairer *pairer, const Sequence *sides, Range old_gap, Range new_gap,
                      bool may_split) {
  const uint64_t *old_keys = sides[OLD].keys, *new_keys = sides[NEW].keys;
  while (length_of(old_gap) && length_of(new_gap) &&
         old_keys[old_gap.begin] == new_keys[new_gap.begin])
    pair(sides, old_gap.begin++, new_gap.begin++);
  while (length_of(old_gap) && length_of(new_gap) &&
         old_keys[old_gap.end - 1] == new_keys[new_gap.end - 1])
    pair(sides, --old_gap.end, --new_gap.end);
  for (Range gap[] = {old_gap, new_gap}; length_of(gap[OLD]) && length_of(gap[NEW]);) {
    uint32_t *trace = SCRATCH_RAW(pairer->arena, &pairer->trace, uint32_t, TRACE_SIZE);
    if (!trace) break;
    const Script script = find_script(sides, gap, trace);
    if (may_split &&
        script.reach[OLD] + script.reach[NEW] < length_of(old_gap) + length_of(new_gap) &&
        pair_in_ranges(pairer, sides, gap, PAIR_UNIQUE)) {
      keep_longest_run(pairer, sides, old_gap);
      return true;
    }
    may_split = false;
    pair_along_script(sides, gap, trace, script.edits, script.removals);
    for (int side = OLD; side <= NEW; side++) gap[side].begin += script.reach[side];
  }
  return false;
}

void align_sequences(Pairer *pairer, const Sequence sides[SIDE_COUNT],
                     const Range ranges[SIDE_COUNT]) {
  bool has_split = true;
  for (int round = 0; has_split; round++) {
    has_split = false;
    for (uint32_t old_at = ranges[OLD].begin, new_at = ranges[NEW].begin;
         old_at < ranges[OLD].end;) {
      uint32_t end = old_at;
      while (end < ranges[OLD].end && !sides[OLD].partners[end]) end++;
      const uint32_t new_end =
          end < ranges[OLD].end ? sides[OLD].partners[end] - 1 : ranges[NEW].end;
      has_split |= align_gap(pairer, sides, (Range){old_at, end}, (Range){new_at, new_end},
                             round < MOST_SPLITS);
      old_at = end + 1;
      new_at = new_end + 1;
    }
  }
}
