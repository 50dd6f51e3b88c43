/* What the commands that turn one file into another share. */
#ifndef CLI_SUPPORT_ONE_FILE_H
#define CLI_SUPPORT_ONE_FILE_H

#include "support/arguments.h"

/* Takes the next argument as the input. It is a usage error if `*path` is already set. */
void take_only_path(Arguments *arguments, const char **path);

/* Prints "PATH: error: REASON", and gives EXIT_TROUBLE. */
int report_trouble(const char *path, const char *reason);

/* Writes a file whole or not at all, reports a failure, and gives the exit code. */
int write_output(const char *path, const void *data, size_t size);

#endif
