/* Messages on standard error. Paths and arguments may hold any bytes, so control characters in a
 * message are shown as \xNN. */
#ifndef CLI_SUPPORT_MESSAGES_H
#define CLI_SUPPORT_MESSAGES_H

#include <stdarg.h>
#include <stdio.h>

/* Prints one line, as by printf. */
void print_message(const char *format, ...);
void print_message_to(FILE *stream, const char *format, va_list values);

/* Writes text that is safe to show on a terminal, with no line end. */
void print_escaped(FILE *stream, const char *text);

#endif
