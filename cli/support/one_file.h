/* What the commands that turn one file into another share. */
#ifndef CLI_SUPPORT_ONE_FILE_H
#define CLI_SUPPORT_ONE_FILE_H

#include "support/arguments.h"
#include "support/files.h"

/* Takes the next argument as the input. It is a usage error if `*path` is already set. */
void take_only_path(Arguments *arguments, const char **path);

/* Prints "PATH: error: REASON", and gives EXIT_TROUBLE. */
int report_trouble(const char *path, const char *reason);

/* Writes a file whole or not at all, reports a failure, and gives the exit code. */
int write_output(const char *path, const void *data, size_t size);

/* The same for contents that come in pieces. If they fail for a reason of their own, it prints
 * nothing and gives EXIT_INVALID. */
int stream_output(const char *path, Contents contents);

#endif
