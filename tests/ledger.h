/* An allocator that keeps count, and can refuse one request. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <stdlib.h>

#include "spvkit/base.h"

typedef struct {
  size_t requests;
  size_t refuse; /* which request, from 1; 0 for none */
  size_t bytes_held;
} Ledger;

static inline void *ledger_allocate(void *user, size_t size) {
  Ledger *ledger = user;
  void *memory = ++ledger->requests == ledger->refuse ? NULL : malloc(size);
  if (memory) ledger->bytes_held += size;
  return memory;
}

static inline void ledger_release(void *user, void *memory, size_t size) {
  ((Ledger *)user)->bytes_held -= size;
  free(memory);
}

static inline spvk_allocator ledger_allocator(Ledger *ledger) {
  return (spvk_allocator){ledger_allocate, ledger_release, ledger};
}

static inline bool has_refused(const Ledger *ledger) {
  return ledger->refuse && ledger->requests >= ledger->refuse;
}

#endif
