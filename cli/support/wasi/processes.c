/* WASI has no processes, so none ever starts. */
#include "support/processes.h"

#include <errno.h>

int start_process(const Command *command, const char *path, Process **process) {
  (void)command;
  (void)path;
  *process = NULL;
  return ENOSYS;
}

bool has_ended(Process *process, int *code) {
  (void)process;
  *code = -1;
  return true;
}

void close_process(Process *process) { (void)process; }

double seconds_now(void) { return 0; }

void sleep_for(double seconds) { (void)seconds; }

void catch_interruptions(void) {}

bool is_interrupted(void) { return false; }

void obey_interruption(void) {}

char *make_scratch_folder(void) {
  errno = ENOSYS;
  return NULL;
}

void remove_scratch_folder(const char *path) { (void)path; }
