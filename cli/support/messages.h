/* Messages on standard error. Paths and arguments may hold any bytes, so control characters in a
 * message are shown as \xNN. */
#ifndef CLI_SUPPORT_MESSAGES_H
#define CLI_SUPPORT_MESSAGES_H

#include <stdarg.h>
#include <stdio.h>

#include "support/input.h"

/* Prints one line, as by printf. */
void print_message(const char *format, ...);
void print_message_to(FILE *stream, const char *format, va_list values);

/* Writes text that is safe to show on a terminal, with no line end. */
void print_escaped(FILE *stream, const char *text);

/* Writes why an input did not open: each error in assembly with its line and a caret, or else the
 * failure. For the caller to use on whichever thread may print. */
void print_input_errors(FILE *stream, const char *path, const Input *input);

#endif
