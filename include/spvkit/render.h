/* Writes findings out for people and for tools. */
#ifndef SPVKIT_RENDER_H
#define SPVKIT_RENDER_H

#include "spvkit/report.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spvk_format {
  SPVK_FORMAT_TEXT,
  SPVK_FORMAT_COLOR_TEXT, /* with a terminal's escape sequences */
  SPVK_FORMAT_JSON,
  SPVK_FORMAT_SARIF
} spvk_format;

/* What is known of one input. */
typedef struct spvk_file_report {
  const char *file;
  const spvk_report *report; /* NULL for no findings */
  const char *failure;       /* why the input could not be checked at all, or NULL */
  const char *chosen_env;    /* the name of an environment that was chosen for it, or NULL */
  const void *reserved[2];   /* NULL */
} spvk_file_report;

/* Text has nothing for a file without findings, JSON has one line for each file, and SARIF is one
 * log for them all. docs/commands.md describes the formats. */
SPVK_API spvk_status spvk_write_reports(const spvk_file_report *files, size_t count,
                                        spvk_format format, const spvk_allocator *allocator,
                                        spvk_writer writer, void *user);

/* Writes the same text a file at a time, so that reports need not be kept until the last. */
typedef struct spvk_report_log spvk_report_log;

/* `*log` is NULL unless the result is SPVK_OK. */
SPVK_API spvk_status spvk_report_log_open(spvk_format format, const spvk_allocator *allocator,
                                          spvk_writer writer, void *user, spvk_report_log **log);

/* Keeps nothing of `file`. After a failure, later calls do nothing and fail the same way. */
SPVK_API spvk_status spvk_report_log_add(spvk_report_log *log, const spvk_file_report *file);

/* Writes the rest, destroys the log, and says how the whole went. */
SPVK_API spvk_status spvk_report_log_close(spvk_report_log *log);

#ifdef __cplusplus
}
#endif

#endif
