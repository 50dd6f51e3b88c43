#include "common/listener.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void dropin_tell(Listener listener, spv_message_level_t level, const char *format, ...) {
  if (!listener.hear) return;
  char message[MESSAGE_SIZE];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(message, sizeof message, format, values);
  va_end(values);
  listener.hear(listener.user, level, &(spv_position_t){0}, message);
}

static void append(char text[MESSAGE_SIZE], const char *format, ...) {
  const size_t length = strlen(text);
  va_list values;
  va_start(values, format);
  (void)vsnprintf(text + length, MESSAGE_SIZE - length, format, values);
  va_end(values);
}

void dropin_describe_finding(const spvk_finding *finding, char text[MESSAGE_SIZE]) {
  *text = 0;
  if (finding->vuid) append(text, "[%s] ", finding->vuid);
  append(text, "%s", finding->message);
  if (finding->instruction_text) append(text, "\n  %s", finding->instruction_text);
  const spvk_note *note;
  for (size_t i = 0; (note = spvk_finding_note(finding, i)); i++) {
    append(text, "\n  note: ");
    if (note->instruction) append(text, "line %u: ", (unsigned)note->instruction);
    append(text, "%s", note->message);
  }
}

void dropin_tell_findings(Listener listener, const spvk_report *report) {
  for (size_t i = 0; listener.hear && i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    char message[MESSAGE_SIZE];
    dropin_describe_finding(finding, message);
    listener.hear(listener.user,
                  finding->severity == SPVK_SEVERITY_ERROR ? SPV_MSG_ERROR : SPV_MSG_WARNING,
                  &(spv_position_t){.index = finding->instruction}, message);
  }
}

static bool write_error(void *unused, const char *text, size_t length) {
  (void)unused;
  return fwrite(text, 1, length, stderr) == length;
}

/* A message may quote a flag or a path, which can hold any bytes. */
static void print(void *path, spv_message_level_t level, const spv_position_t *position,
                  const char *message) {
  fputs(level == SPV_MSG_WARNING ? "warning: " : "error: ", stderr);
  if (path) {
    spvk_write_printable(path, strlen(path), write_error, NULL);
    fputs(": ", stderr);
  }
  fprintf(stderr, "line %lu: ", (unsigned long)position->index);
  for (size_t length;; message += length + 1) {
    length = strcspn(message, "\n");
    spvk_write_printable(message, length, write_error, NULL);
    fputc('\n', stderr);
    if (!message[length]) return;
  }
}

Listener dropin_printer(const char *path) { return (Listener){print, (void *)path}; }
