/* Validates many files at once, and prints their findings in a fixed order. */
#ifndef CLI_COMMANDS_VAL_RUN_H
#define CLI_COMMANDS_VAL_RUN_H

#include "devices/device_table.h"
#include "spvkit/render.h"
#include "spvkit/validate.h"
#include "support/destinations.h"

/* One file that opened as a module. */
typedef struct {
  size_t index;
  const char *path; /* as messages show it */
  const Input *input;
  const spvk_val_options *options;
  spvk_report *report;
  /* NULL, or more to print after the findings, from malloc: text that follows the file's name,
   * or for JSON more keys, each ending in a comma. */
  char *remarks;
  char trouble[FAILURE_SIZE]; /* an I/O error, or "" */
} FileTask;

/* What a command does with each file, in place of only validating it. */
typedef struct {
  spvk_status (*work)(const void *user, FileTask *task); /* on any thread */
  const void *user;
  const char *done; /* as in "optimized" */
} FileWork;

spvk_status validate_task(FileTask *task);

typedef struct {
  PathList inputs;
  bool has_folder;
  spvk_val_options *options;
  spvk_specialization *specialization;
  spvk_env env;
  bool choose_env;
  spvk_format format;
  uint32_t jobs; /* 0 for one on each core */
  FileWork each; /* all zeros only validates */
  /* For a column of the table of devices; otherwise NULL. */
  Cell *cells;
  const char *device_name;
} ValRun;

/* The help of the options that the commands which write modules share. */
#define WRITING_RUN_HELP                                                                           \
  "  -o FILE|FOLDER                    where to write; for one file, standard output by default\n" \
  "  --jobs N                          how many files at once (default: one for each core)\n"      \
  "  --target-env ENV                  the API that they are for, or auto (default spv1.6)\n"      \
  "  --no-validate                     trust that the input is valid\n"                            \
  "  --strict                          add the rules that spirv-val does not check\n"              \
  "  --allow RULE                      make a rule's errors warnings\n"                            \
  "  --max-errors N                    stop a module after N errors (default 100)\n"

/* Takes the next argument, as an option of val or else as a path, which it then gives. */
const char *take_run_argument(Arguments *arguments, ValRun *run);

/* False, after a usage error, if an argument failed or no path was given. */
bool end_run_arguments(Arguments *arguments, ValRun *run);

/* The same for a command that writes a module for each input. `output` is the value of -o. */
bool end_writing_arguments(Arguments *arguments, ValRun *run, Destinations *destinations,
                           const char *output);
void free_run(ValRun *run);

/* Prints the findings of a file as text or JSON, with a task's remarks. False if that failed. */
bool print_file_report(const spvk_file_report *file, const char *remarks, spvk_format format);

/* Gives the exit code. */
int validate_files(const ValRun *run);

#endif
