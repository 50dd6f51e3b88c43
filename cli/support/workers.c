#include "support/workers.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  const Tasks *tasks;
  pthread_mutex_t lock;
  size_t next_task, next_to_finish, next_worker;
  bool *done;
} Pool;

static void *work_through(void *shared) {
  Pool *pool = shared;
  const Tasks *tasks = pool->tasks;
  pthread_mutex_lock(&pool->lock);
  const size_t worker = pool->next_worker++;
  while (pool->next_task < tasks->count) {
    const size_t task = pool->next_task++;
    pthread_mutex_unlock(&pool->lock);
    tasks->work(tasks->context, task, worker);
    pthread_mutex_lock(&pool->lock);
    pool->done[task] = true;
    while (pool->next_to_finish < tasks->count && pool->done[pool->next_to_finish])
      tasks->finish(tasks->context, pool->next_to_finish++);
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

static bool run_in_parallel(const Tasks *tasks, size_t workers) {
  Pool pool = {tasks, PTHREAD_MUTEX_INITIALIZER, 0, 0, 0, calloc(tasks->count, sizeof(bool))};
  if (!pool.done) return false;
  pthread_t threads[MOST_WORKERS];
  size_t started = 0;
  while (started + 1 < workers && pthread_create(&threads[started], NULL, work_through, &pool) == 0)
    started++;
  work_through(&pool);
  while (started) pthread_join(threads[--started], NULL);
  free(pool.done);
  return true;
}

static size_t core_count(void) {
  const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (size_t)cores : 1;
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
