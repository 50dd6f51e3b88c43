/* Reads a command line, one argument at a time. */
#ifndef CLI_SUPPORT_ARGUMENTS_H
#define CLI_SUPPORT_ARGUMENTS_H

#include "spvkit/base.h"

/* The exit codes of spvkit. */
enum { EXIT_VALID = 0, EXIT_INVALID = 1, EXIT_TROUBLE = 2 };

typedef struct {
  const char *program; /* for messages, as in "spvkit val" */
  char **next;         /* ends in NULL */
  bool only_paths;     /* after "--" */
  bool failed;
} Arguments;

/* Whether there is another argument, and nothing has failed. */
bool more_arguments(Arguments *arguments);

/* Each takes the next argument if it matches. A value follows as the next argument, or after "=".
 * One that is missing or malformed is a usage error, and still counts as a match. */
bool take_flag(Arguments *arguments, const char *flag);
bool take_help(Arguments *arguments);
bool take_value(Arguments *arguments, const char *flag, const char **value);
bool take_number(Arguments *arguments, const char *flag, uint32_t *value);
bool take_env(Arguments *arguments, spvk_env *env);

/* The next argument as a path. If it looks like a flag, that is a usage error, and this is NULL. */
const char *take_path(Arguments *arguments);

/* Prints a complaint about the command line, and sets `failed`. */
void usage_error(Arguments *arguments, const char *format, ...);

/* Reads a decimal number, and gives the text after it; NULL if there is none or it is too large. */
const char *parse_number(const char *text, uint32_t *value);

#endif
