#include <process.h>
#include <windows.h>

#include "support/system.h"
#include "support/workers.h"

struct Lock {
  SRWLOCK slim;
};

typedef struct {
  ThreadBody *body;
  void *shared;
  Lock lock;
} Crew;

size_t core_count(void) {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

static unsigned __stdcall run_body(void *argument) {
  Crew *crew = argument;
  crew->body(crew->shared, &crew->lock);
  return 0;
}

void run_on_threads(size_t count, ThreadBody *body, void *shared) {
  Crew crew = {body, shared, {SRWLOCK_INIT}};
  HANDLE threads[MOST_WORKERS];
  size_t started = 0;
  while (started + 1 < count &&
         (threads[started] = (HANDLE)_beginthreadex(NULL, 0, run_body, &crew, 0, NULL)))
    started++;
  run_body(&crew);
  while (started) {
    WaitForSingleObject(threads[--started], INFINITE);
    CloseHandle(threads[started]);
  }
}

void take_lock(Lock *lock) { AcquireSRWLockExclusive(&lock->slim); }

void release_lock(Lock *lock) { ReleaseSRWLockExclusive(&lock->slim); }
