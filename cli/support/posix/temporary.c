#include "support/posix/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/files.h"

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGXFSZ};
enum { SIGNAL_COUNT = sizeof ending_signals / sizeof ending_signals[0] };

/* A handler cannot take a mutex, so a flag guards the rest. A thread holds it only with signals
 * blocked, and so a handler never waits for its own thread. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static Temporary *temporaries;
static unsigned serial;

static void remove_all_and_end(int number) {
  while (atomic_flag_test_and_set(&busy)) continue;
  for (const Temporary *one = temporaries; one; one = one->next) unlink(one->path);
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_signals(void) {
  struct sigaction action = {.sa_handler = remove_all_and_end}, before;
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < SIGNAL_COUNT; i++)
    if (sigaction(ending_signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
      sigaction(ending_signals[i], &action, NULL);
}

static void enter(sigset_t *before) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, before);
  while (atomic_flag_test_and_set(&busy)) sched_yield();
}

static void leave(const sigset_t *before) {
  atomic_flag_clear(&busy);
  pthread_sigmask(SIG_SETMASK, before, NULL);
}

static int try_next_name(Temporary *temporary, const char *neighbour, mode_t mode) {
  temporary->path = temporary_path(neighbour, (unsigned)getpid(), serial++);
  if (!temporary->path) return ENOMEM;
  temporary->file = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL, mode);
  if (temporary->file < 0) {
    const int error = errno;
    free(temporary->path);
    return error;
  }
  temporary->next = temporaries;
  temporaries = temporary;
  return 0;
}

int create_temporary(Temporary *temporary, const char *neighbour, mode_t mode) {
  sigset_t before;
  enter(&before);
  if (!serial) catch_signals();
  int error = EEXIST;
  while (error == EEXIST) error = try_next_name(temporary, neighbour, mode);
  leave(&before);
  return error;
}

void forget_temporary(Temporary *temporary) {
  sigset_t before;
  enter(&before);
  Temporary **link = &temporaries;
  while (*link != temporary) link = &(*link)->next;
  *link = temporary->next;
  leave(&before);
  free(temporary->path);
}
