#include "support/messages.h"

#include <string.h>

#include "support/output.h"

void print_escaped(FILE *stream, const char *text) {
  (void)spvk_write_printable(text, strlen(text), write_to_stream, stream);
}

void print_message_to(FILE *stream, const char *format, va_list values) {
  char line[8192]; /* the longest path, and as much again */
  (void)vsnprintf(line, sizeof line, format, values);
  print_escaped(stream, line);
  fputc('\n', stream);
}

void print_message(const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_message_to(stderr, format, values);
  va_end(values);
}

void print_input_errors(FILE *stream, const char *path, const Input *input) {
  if (!input->assembly) {
    print_escaped(stream, path);
    fprintf(stream, ": error: %s\n", input->failure);
  }
  const spvk_text_error *error;
  for (size_t i = 0; input->assembly && (error = spvk_assembly_error(input->assembly, i)); i++) {
    print_escaped(stream, path);
    fprintf(stream, ":%u:%u: error: %s\n  %s\n  %*s^\n", (unsigned)error->line,
            (unsigned)error->column, error->message, error->line_text, (int)error->caret, "");
  }
}
