/* An allocator that runs out after a set number of requests, and counts what is still held. */
#ifndef TESTS_RATIONED_MEMORY_H
#define TESTS_RATIONED_MEMORY_H

#include <stdlib.h>

#include "spvkit/base.h"

typedef struct {
  size_t left; /* requests */
  size_t held; /* bytes */
} Rationed;

static inline void *take_ration(void *user, size_t size) {
  Rationed *memory = user;
  if (!memory->left) return NULL;
  memory->left--;
  memory->held += size;
  return malloc(size);
}

static inline void return_ration(void *user, void *block, size_t size) {
  ((Rationed *)user)->held -= size;
  free(block);
}

static inline spvk_allocator rationed_allocator(Rationed *memory) {
  return (spvk_allocator){take_ration, return_ration, memory};
}

#endif
