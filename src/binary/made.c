#include "binary/made.h"

spvk_binary *binary_from(const spvk_allocator *allocator, const uint32_t *words, size_t word_count,
                         const Tally *tallies, size_t tally_count) {
  const size_t tally_bytes = tally_count * sizeof *tallies, word_bytes = word_count * sizeof *words;
  Arena arena;
  arena_init(&arena, allocator, NULL);
  arena.block_size = 0; /* so that the one piece gets a block of just its size */
  spvk_binary *binary = arena_take(&arena, 1, sizeof *binary + tally_bytes + word_bytes);
  if (!binary) return NULL;
  Tally *own_tallies = (Tally *)(void *)(binary + 1);
  uint32_t *own_words = (uint32_t *)(void *)(own_tallies + tally_count);
  if (tally_bytes) memcpy(own_tallies, tallies, tally_bytes);
  memcpy(own_words, words, word_bytes);
  *binary = (spvk_binary){arena, own_words, word_count, own_tallies, tally_count};
  return binary;
}

void spvk_binary_destroy(spvk_binary *binary) {
  if (binary) arena_release(&binary->arena);
}

const uint32_t *spvk_binary_words(const spvk_binary *binary, size_t *word_count) {
  *word_count = binary->word_count;
  return binary->words;
}

bool spvk_binary_tally(const spvk_binary *binary, size_t index, const char **name,
                       uint64_t *count) {
  if (index >= binary->tally_count) return false;
  *name = binary->tallies[index].name;
  *count = binary->tallies[index].count;
  return true;
}
