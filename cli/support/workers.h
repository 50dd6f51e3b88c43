/* Runs numbered tasks on several threads, and hands over their results in order. */
#ifndef CLI_SUPPORT_WORKERS_H
#define CLI_SUPPORT_WORKERS_H

#include <stddef.h>

enum { MOST_WORKERS = 256 };

typedef struct {
  /* On any thread. No two calls at once have the same `worker`, which is below MOST_WORKERS. */
  void (*work)(void *context, size_t task, size_t worker);
  /* After that task's work, for one task at a time, in the order of their numbers. */
  void (*finish)(void *context, size_t task);
  void *context;
  size_t count;
} Tasks;

/* `workers` is the most threads to use, or 0 for one on each core. Where threads cannot be had,
 * the caller's does it all. */
void run_tasks(const Tasks *tasks, size_t workers);

#endif
