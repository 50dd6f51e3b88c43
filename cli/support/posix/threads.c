#include <pthread.h>
#include <unistd.h>

#include "support/system.h"
#include "support/workers.h"

struct Lock {
  pthread_mutex_t mutex;
};

typedef struct {
  ThreadBody *body;
  void *shared;
  Lock lock;
} Crew;

size_t core_count(void) {
  const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (size_t)cores : 1;
}

static void *run_body(void *argument) {
  Crew *crew = argument;
  crew->body(crew->shared, &crew->lock);
  return NULL;
}

void run_on_threads(size_t count, ThreadBody *body, void *shared) {
  Crew crew = {body, shared, {PTHREAD_MUTEX_INITIALIZER}};
  pthread_t threads[MOST_WORKERS];
  size_t started = 0;
  while (started + 1 < count && pthread_create(&threads[started], NULL, run_body, &crew) == 0)
    started++;
  run_body(&crew);
  while (started) pthread_join(threads[--started], NULL);
}

void take_lock(Lock *lock) { pthread_mutex_lock(&lock->mutex); }

void release_lock(Lock *lock) { pthread_mutex_unlock(&lock->mutex); }
