/* Guesses which id of the old module became which of the new one.
 *
 * No guess looks at an id's number, and ties go by position. So a module that is only renumbered
 * matches throughout. */
#ifndef DIFF_MATCHER_H
#define DIFF_MATCHER_H

#include "diff/differ.h"

typedef struct {
  uint64_t print; /* a hash of its definition, global operands, name and decorations */
  /* Of a local id: hashes of all that it is computed from, of the instructions that use it, and of
   * all that is computed from it. */
  uint32_t past, users, future;
  /* On the old side, the new id that leads the vote. On the new side, the old one with the best
   * claim. */
  uint32_t favourite;
  uint32_t lead;
  bool is_global; /* a function, or outside any */
} IdFacts;

typedef struct {
  Differ *differ;
  Side *sides;
  IdFacts *facts[SIDE_COUNT];     /* by slot */
  WordList globals[SIDE_COUNT];   /* ids, in module order */
  Sequence by_global[SIDE_COUNT]; /* an item for each of those */
  WordList unaligned;             /* old functions that are matched, and wait for their bodies */
} Matcher;

static inline IdFacts *facts_of(const Matcher *matcher, int side, uint32_t id) {
  return &matcher->facts[side][slot_of(matcher->sides[side].module, id)];
}

/* Both ids are defined, and neither is matched. */
bool are_free(const Matcher *matcher, uint32_t old_id, uint32_t new_id);

/* Does nothing unless both are free, and are both functions or both not. */
void match_pair(Matcher *matcher, uint32_t old_id, uint32_t new_id);

/* Of an id's name and decorations. */
uint64_t hash_annotations(const Matcher *matcher, int side, uint32_t id);

/* match_bodies.c */

/* Pairs the instructions of each waiting function, and of those that they turn out to call. */
void align_bodies(Matcher *matcher);

/* Matches the ids that mostly stand in the same places of paired instructions. */
void match_by_votes(Matcher *matcher);

#endif
