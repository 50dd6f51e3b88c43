/* No shell is involved here: a command line goes to the program that it names. */
#include "support/processes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* What it starts joins its job, and ends when that is closed. */
struct Process {
  HANDLE process, job;
};

static volatile LONG interruption;

/* Adds a word and a space. Backslashes are doubled where a quotation mark follows them. */
static char *add_quoted(char *out, const char *word) {
  *out++ = '"';
  for (size_t slashes = 0;; word++) {
    if (*word == '"' || !*word)
      for (slashes += *word == '"'; slashes; slashes--) *out++ = '\\';
    if (!*word) break;
    slashes = *word == '\\' ? slashes + 1 : 0;
    *out++ = *word;
  }
  *out++ = '"';
  *out++ = ' ';
  return out;
}

/* To be freed. */
static char *line_for(const Command *command, const char *path) {
  const char *first = command->words[0];
  size_t size = 2 * strlen(path) + 4;
  for (size_t i = 0; i < command->word_count; i++) size += 2 * strlen(command->words[i]) + 4;
  char *line = malloc(size), *out = line;
  if (!line) return NULL;
  if (command->word_count == 1 && GetFileAttributesA(first) == INVALID_FILE_ATTRIBUTES)
    out += snprintf(out, size, "%s ", first);
  else
    for (size_t i = 0; i < command->word_count; i++) out = add_quoted(out, command->words[i]);
  add_quoted(out, path)[-1] = '\0';
  return line;
}

static bool launch(Process *process, char *line, bool shows_output) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  HANDLE nothing =
      CreateFileA("NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  &inherited, OPEN_EXISTING, 0, NULL);
  STARTUPINFOA startup = {.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = nothing,
                          .hStdOutput = shows_output ? GetStdHandle(STD_OUTPUT_HANDLE) : nothing,
                          .hStdError = shows_output ? GetStdHandle(STD_ERROR_HANDLE) : nothing};
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  PROCESS_INFORMATION started;
  const bool runs =
      CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
                     NULL, NULL, &startup, &started);
  CloseHandle(nothing);
  if (!runs) return false;
  *process = (Process){started.hProcess, CreateJobObjectA(NULL, NULL)};
  SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(process->job, started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  return true;
}

int start_process(const Command *command, const char *path, Process **process) {
  char *line = line_for(command, path);
  *process = malloc(sizeof **process);
  const int error = !line || !*process                               ? ENOMEM
                    : !launch(*process, line, command->shows_output) ? ENOENT
                                                                     : 0;
  free(line);
  if (error) {
    free(*process);
    *process = NULL;
  }
  return error;
}

bool has_ended(Process *process, int *code) {
  DWORD status = 1;
  if (WaitForSingleObject(process->process, 0) == WAIT_TIMEOUT) return false;
  GetExitCodeProcess(process->process, &status);
  *code = (int)status;
  return true;
}

void close_process(Process *process) {
  TerminateProcess(process->process, 1);
  CloseHandle(process->job);
  WaitForSingleObject(process->process, INFINITE);
  CloseHandle(process->process);
  free(process);
}

double seconds_now(void) { return 1e-3 * (double)GetTickCount64(); }

void sleep_for(double seconds) { Sleep(1 + (DWORD)(seconds * 1e3)); }

static BOOL WINAPI note_interruption(DWORD event) {
  (void)event;
  return !InterlockedExchange(&interruption, 1);
}

void catch_interruptions(void) { SetConsoleCtrlHandler(note_interruption, TRUE); }

bool is_interrupted(void) { return interruption; }

void obey_interruption(void) { exit((int)CONTROL_C_EXIT); }

char *make_scratch_folder(void) {
  enum { MOST_TRIES = 100, NAME_ROOM = 40 };
  char *path = malloc(MAX_PATH + NAME_ROOM);
  const DWORD length = path ? GetTempPathA(MAX_PATH, path) : 0;
  for (unsigned i = 0; length && length <= MAX_PATH && i < MOST_TRIES; i++) {
    (void)snprintf(path + length, NAME_ROOM, "spvkit-%lu-%u", GetCurrentProcessId(), i);
    if (CreateDirectoryA(path, NULL)) return path;
  }
  errno = path ? EACCES : ENOMEM;
  free(path);
  return NULL;
}

void remove_scratch_folder(const char *path) { RemoveDirectoryA(path); }
