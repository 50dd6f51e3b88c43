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

#ifdef __cplusplus
}
#endif

#endif
