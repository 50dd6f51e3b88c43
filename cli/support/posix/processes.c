#include "support/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

/* It leads a group of its own, so that what it starts can be ended with it. */
struct Process {
  pid_t id;
};

enum { SIGNAL_CODES = 128 };

static volatile sig_atomic_t interruption;

static int spawn_shell(pid_t *id, char *const *arguments, bool shows_output) {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  sigset_t ignored;
  sigemptyset(&ignored);
  sigaddset(&ignored, SIGPIPE);
  int error = posix_spawn_file_actions_init(&files);
  if (error) return error;
  if (!(error = posix_spawnattr_init(&attributes))) {
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    for (int file = STDIN_FILENO; file <= (shows_output ? STDIN_FILENO : STDERR_FILENO); file++)
      if (!error) error = posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_RDWR, 0);
    if (!error) error = posix_spawn(id, "/bin/sh", &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
  }
  posix_spawn_file_actions_destroy(&files);
  return error;
}

/* What the shell is to run, to be freed. The other words and the path are its parameters. */
static char *script_for(const Command *command) {
  const char *first = command->words[0];
  if (command->word_count > 1 || (strchr(first, '/') && access(first, F_OK) == 0))
    return strdup("exec \"$0\" \"$@\"");
  const bool places_path = strstr(first, "$1") || strstr(first, "${1") || strstr(first, "$@");
  const size_t size = strlen(first) + sizeof " \"$1\"";
  char *script = malloc(size);
  if (script) (void)snprintf(script, size, "%s%s", first, places_path ? "" : " \"$1\"");
  return script;
}

int start_process(const Command *command, const char *path, Process **process) {
  enum { OWN_WORDS = 3 };
  char **arguments = (char **)calloc(OWN_WORDS + command->word_count + 2, sizeof *arguments);
  char *script = script_for(command), *own_path = strdup(path), shell[] = "sh", flag[] = "-c";
  int error = ENOMEM;
  if ((*process = malloc(sizeof **process)) && arguments && script && own_path) {
    arguments[0] = shell;
    arguments[1] = flag;
    arguments[2] = script;
    for (size_t i = 0; i < command->word_count; i++) arguments[OWN_WORDS + i] = command->words[i];
    arguments[OWN_WORDS + command->word_count] = own_path;
    error = spawn_shell(&(*process)->id, arguments, command->shows_output);
  }
  if (error) {
    free(*process);
    *process = NULL;
  }
  free((void *)arguments);
  free(script);
  free(own_path);
  return error;
}

/* It is not reaped yet, so that its number cannot go to another before close_process. */
bool has_ended(Process *process, int *code) {
  siginfo_t ending = {0};
  const bool is_lost = waitid(P_PID, (id_t)process->id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0;
  *code = is_lost ? -1 : ending.si_status + (ending.si_code == CLD_EXITED ? 0 : SIGNAL_CODES);
  return is_lost || ending.si_pid;
}

void close_process(Process *process) {
  kill(-process->id, SIGKILL);
  while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) continue;
  free(process);
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void sleep_for(double seconds) { usleep((useconds_t)(seconds * 1e6)); }

static void note_interruption(int number) { interruption = number; }

/* A signal that is ignored, as under nohup, stays so. An ignored SIGCHLD would lose exit codes. */
void catch_interruptions(void) {
  static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
  struct sigaction action = {.sa_handler = note_interruption}, before;
  action.sa_flags = (int)(SA_RESETHAND | SA_RESTART);
  (void)signal(SIGCHLD, SIG_DFL);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signals[i], &action, NULL);
}

bool is_interrupted(void) { return interruption; }

void obey_interruption(void) {
  (void)fflush(NULL);
  (void)signal(interruption, SIG_DFL);
  (void)raise(interruption);
}

char *make_scratch_folder(void) {
  static const char name[] = "/spvkit-XXXXXX";
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent) parent = "/tmp";
  const size_t size = strlen(parent) + sizeof name;
  char *path = malloc(size);
  if (path && snprintf(path, size, "%s%s", parent, name) > 0 && mkdtemp(path)) return path;
  free(path);
  return NULL;
}

void remove_scratch_folder(const char *path) { rmdir(path); }
