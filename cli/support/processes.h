/* Running a user's command on a file. The folders posix/, windows/ and wasi/ provide it. */
#ifndef CLI_SUPPORT_PROCESSES_H
#define CLI_SUPPORT_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  /* A program and its arguments. A lone word that names no file is a command line instead. */
  char *const *words;
  size_t word_count;
  bool shows_output;
} Command;

typedef struct Process Process;

/* The path is one more argument, and nothing parses it. Gives 0 or an errno value. */
int start_process(const Command *command, const char *path, Process **process);

/* Does not wait. An end by a signal has a code above 128. */
bool has_ended(Process *process, int *code);

/* Ends the process if it still runs, and all that it has started, and frees it. */
void close_process(Process *process);

/* From some fixed moment. */
double seconds_now(void);
void sleep_for(double seconds);

/* After this the first request to stop, such as Ctrl-C, only makes is_interrupted true. */
void catch_interruptions(void);
bool is_interrupted(void);

/* Ends the program as that request would have. */
void obey_interruption(void);

/* The path of a new, empty folder for temporary files, to be freed; NULL with errno set. */
char *make_scratch_folder(void);
void remove_scratch_folder(const char *path);

#endif
