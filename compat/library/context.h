/* What the parts of the drop-in library share. */
#ifndef COMPAT_LIBRARY_CONTEXT_H
#define COMPAT_LIBRARY_CONTEXT_H

#include "common/environments.h"
#include "common/listener.h"
#include "common/objects.h"
#include "spvkit/spvkit.h"

/* Where a call's error goes: into `*diagnostic` if there is one to set, and otherwise to the
 * context's listener. That may throw, so a caller frees what it holds first. */
typedef struct {
  spv_const_context context;
  spv_diagnostic *diagnostic;
} ErrorSink;

static inline ErrorSink open_sink(spv_const_context context, spv_diagnostic *diagnostic) {
  if (diagnostic) *diagnostic = NULL;
  return (ErrorSink){context, diagnostic};
}

/* Gives back `result`. */
spv_result_t dropin_diagnose(ErrorSink sink, spv_result_t result, spv_position_t position,
                             const char *message);

/* The result for a status, with a diagnostic from `error` if the input is invalid. */
spv_result_t dropin_diagnose_binary(ErrorSink sink, spvk_status status, const spvk_error *error);

/* The word of the header that an error names when the version is unknown. */
enum { VERSION_WORD = 1 };

#endif
