/* The choice of an output format, and printing in it. */
#ifndef CLI_SUPPORT_OUTPUT_H
#define CLI_SUPPORT_OUTPUT_H

#include "spvkit/render.h"
#include "support/arguments.h"

/* Takes the next argument if it is --format. `last` is the last format that the command has. */
bool take_format(Arguments *arguments, spvk_format last, spvk_format *format);

/* An spvk_writer whose user is a FILE. */
bool write_to_stream(void *stream, const char *text, size_t length);

/* Prints findings: text on standard error, in colour on a terminal, and the other formats on
 * standard output. False if that failed. */
bool print_reports(const spvk_file_report *files, size_t count, spvk_format format);

/* Prints a command's help, and gives its exit code. */
int show_help(const char *help);

/* What to call an input in a message. */
const char *shown_path(const char *path);

#endif
