/* What a public spvk_binary holds. */
#ifndef BINARY_MADE_H
#define BINARY_MADE_H

#include "base/arena.h"
#include "spvkit/binary.h"

typedef struct {
  const char *name;
  uint64_t count;
} Tally;

struct spvk_binary {
  Arena arena;
  const uint32_t *words;
  size_t word_count;
  const Tally *tallies;
  size_t tally_count;
};

/* A binary with copies of the words and the tallies, in one allocation. NULL if memory ran out. */
spvk_binary *binary_from(const spvk_allocator *allocator, const uint32_t *words, size_t word_count,
                         const Tally *tallies, size_t tally_count);

#endif
