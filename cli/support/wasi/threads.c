/* WASI has no threads, so the caller's does all the work and needs no lock. */
#include "support/system.h"

size_t core_count(void) { return 1; }

void run_on_threads(size_t count, ThreadBody *body, void *shared) {
  (void)count;
  body(shared, NULL);
}

void take_lock(Lock *lock) { (void)lock; }

void release_lock(Lock *lock) { (void)lock; }
