/* The same module with its ids shuffled. */
#ifndef TESTS_RENUMBERING_H
#define TESTS_RENUMBERING_H

#include <stdlib.h>

#include "check.h"
#include "module/handle.h"

/* The words, to be freed. Ids that are far above the rest keep their numbers. */
static inline uint32_t *renumbered(const spvk_module *handle, uint64_t seed) {
  const Module *module = &handle->index;
  const uint32_t count = module->ids.dense_count;
  uint32_t *words = malloc(sizeof *words * module->binary.count);
  uint32_t *numbers = calloc((size_t)count + 1, sizeof *numbers);
  if (!words || !numbers) abort();
  memcpy(words, module->binary.words, sizeof *words * module->binary.count);
  for (uint32_t id = 1; id < count; id++) {
    const uint32_t other = 1 + random_below(&seed, id);
    numbers[id] = numbers[other];
    numbers[other] = id;
  }
  FOR_EACH_INST(inst, module, whole_module(module))
    for (uint32_t word = 1; word < inst.count; word++)
      if ((word == shape_of(inst.opcode)->result_word || is_id_word(module, inst, word)) &&
          inst.words[word] < count)
        words[inst.at + word] = numbers[inst.words[word]];
  free(numbers);
  return words;
}

#endif
