/* What the benchmarks need of the system: a clock, and functions of a library that is loaded. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

static inline double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline bool find_function(void *library, const char *name, void *pointer) {
  void *address = dlsym(library, name);
  memcpy(pointer, &address, sizeof address);
  return address != NULL;
}

#endif
