/* For the commands that work on one indexed module at a time. */
#ifndef CLI_SUPPORT_LOADED_H
#define CLI_SUPPORT_LOADED_H

#include "spvkit/specialize.h"
#include "support/arguments.h"
#include "support/input.h"
#include "support/one_file.h"

enum { FAILURE_SIZE = 320 };

typedef struct {
  const char *path; /* as messages show it */
  Bytes bytes;
  Input input;
  spvk_module *module;
  char failure[FAILURE_SIZE]; /* why there is no module, or "" */
} Loaded;

/* Reads a file of any form. Gives an exit code, having printed the reason for a failure. Wants
 * unload_module either way. `env` gives the version of assembly that states none. */
int load_module(Loaded *loaded, const char *path, spvk_env env);
void unload_module(Loaded *loaded);

/* The two halves of load_module. The first prints nothing, so any thread may use it. */
int read_module(Loaded *loaded, const char *path, spvk_env env);
void print_failure(const Loaded *loaded);

/* Like read_module, but makes no index. */
int read_input(Loaded *loaded, const char *path, spvk_env env);

/* The exit code for a result of the library, having put the reason for a failure in `loaded`. */
int note_result(Loaded *loaded, spvk_status status, const spvk_error *error);

/* The exit code for a result of the library, having printed the reason for a failure. `error` is
 * read for SPVK_INVALID and SPVK_BAD_ARGUMENT. */
int exit_code_for(const char *path, spvk_status status, const spvk_error *error);

/* Takes the next argument if it is --spec. `*specialization` starts as NULL; the caller destroys
 * it. */
bool take_spec(Arguments *arguments, spvk_specialization **specialization);

/* Ends the reading of arguments: false, after a usage error, if one failed or `path` is NULL. */
bool require_path(Arguments *arguments, const char *path);

#endif
