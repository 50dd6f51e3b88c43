/* One call from JavaScript: its modules and its options. */
#ifndef NATIVE_REQUEST_H
#define NATIVE_REQUEST_H

#include "host.h"
#include "spvkit/spvkit.h"
#include "support/loaded.h"

typedef struct {
  Loaded loaded;
  spvk_specialization *specialization; /* NULL for no settings */
  const char *entry;                   /* NULL for all */
  const spvk_reflection *reflection;
} RequestFile;

/* The caller keeps each buffer and string that it hands in until the request is destroyed. */
typedef struct {
  spvk_val_options *validation;
  spvk_env env;
  bool chooses_env, skips_validation;
  spvk_device *device;
  spvk_edits *edits;
  size_t file_count;
  RequestFile files[];
} Request;

/* Gives `status`, having told the host the reason. `format` takes up to two strings. */
spvk_status fail(spvk_status status, const char *format, const char *first, const char *second);

/* Gives `status`, having told the host the reason if that is a failure. */
spvk_status pass_on(RequestFile *file, spvk_status status, const spvk_error *error);

/* Turns a file of any form into a module, and settles the environment. The second also makes its
 * index. */
spvk_status open_file(Request *request, RequestFile *file);
spvk_status index_file(Request *request, RequestFile *file);

/* Tells the host why an input did not open, with each error of assembly as a finding. */
spvk_status report_unopened(const Request *request, const RequestFile *file, spvk_status status);

spvk_status validate_file(const Request *request, const RequestFile *file, spvk_report **report);

/* A spvk_writer for the result. */
bool write_result(void *user, const char *text, size_t length);

/* These give `status`, unless writing fails. The second also destroys the report. */
spvk_status write_reports(spvk_status status, const spvk_file_report *files, size_t count);
spvk_status write_report(spvk_status status, const Request *request, const RequestFile *file,
                         spvk_report *report);

/* Adds to the current row. Accepts NULL. */
void add_string(const char *text);

#endif
