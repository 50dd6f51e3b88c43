/* Pairs the items of two sequences by their keys, in about n log n steps. It knows no SPIR-V. */
#ifndef DIFF_SEQUENCES_H
#define DIFF_SEQUENCES_H

#include "base/scratch.h"

enum { OLD, NEW, SIDE_COUNT };

/* An item with this key stays out of pair_equal_keys. */
enum { NO_KEY = 0 };

typedef struct {
  uint64_t *keys;
  uint32_t *partners; /* 1 more than an index in the other sequence, or 0 */
  uint32_t count;
} Sequence;

typedef struct {
  uint32_t begin, end;
} Range;

/* All zeros but `arena` to start with. When memory runs out, fewer items are paired. */
typedef struct {
  Arena *arena;
  Scratch sort_room, trace, links;
} Pairer;

/* No item has a partner yet. False if memory ran out. */
bool sequence_init(Sequence *sequence, Arena *arena, uint32_t count);

typedef enum {
  PAIR_UNIQUE,  /* a key that each side has once */
  PAIR_IN_TURN, /* the first with a key on each side, then the second, and so on */
} Pairing;

/* Pairs items that have no partner yet, wherever they stand. */
void pair_equal_keys(Pairer *pairer, const Sequence sides[SIDE_COUNT], Pairing pairing);

/* Pairs as many items of two ranges as it can without pairs that cross. Earlier pairs in the
 * ranges stay, so a later call with weaker keys fills the gaps that are left. */
void align_sequences(Pairer *pairer, const Sequence sides[SIDE_COUNT],
                     const Range ranges[SIDE_COUNT]);

#endif
