#include "support/workers.h"

#include <stdbool.h>
#include <stdlib.h>

#include "support/system.h"

typedef struct {
  const Tasks *tasks;
  size_t next_task, next_to_finish, next_worker;
  bool *done;
} Pool;

static void work_through(void *shared, Lock *lock) {
  Pool *pool = shared;
  const Tasks *tasks = pool->tasks;
  take_lock(lock);
  const size_t worker = pool->next_worker++;
  while (pool->next_task < tasks->count) {
    const size_t task = pool->next_task++;
    release_lock(lock);
    tasks->work(tasks->context, task, worker);
    take_lock(lock);
    pool->done[task] = true;
    while (pool->next_to_finish < tasks->count && pool->done[pool->next_to_finish])
      tasks->finish(tasks->context, pool->next_to_finish++);
  }
  release_lock(lock);
}

static bool run_in_parallel(const Tasks *tasks, size_t workers) {
  Pool pool = {tasks, 0, 0, 0, calloc(tasks->count, sizeof(bool))};
  if (!pool.done) return false;
  run_on_threads(workers, work_through, &pool);
  free(pool.done);
  return true;
}

void run_tasks(const Tasks *tasks, size_t workers) {
  if (!workers && tasks->count > 1) workers = core_count();
  if (workers > MOST_WORKERS) workers = MOST_WORKERS;
  if (workers > tasks->count) workers = tasks->count;
  if (workers > 1 && run_in_parallel(tasks, workers)) return;
  for (size_t task = 0; task < tasks->count; task++) {
    tasks->work(tasks->context, task, 0);
    tasks->finish(tasks->context, task);
  }
}
