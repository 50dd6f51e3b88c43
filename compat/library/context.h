/* What the parts of the drop-in library share. */
#ifndef COMPAT_LIBRARY_CONTEXT_H
#define COMPAT_LIBRARY_CONTEXT_H

#include "spirv-tools/libspirv.h"
#include "spvkit/spvkit.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct spv_context_t {
  spvk_env env;
  spvk_val_options *default_options;
};

/* Options that stop at the first error, as SPIRV-Tools does. NULL if memory ran out. */
spvk_val_options *first_error_options(spvk_env env);

/* Sets `*diagnostic`, if there is one to set, and gives back `result`. */
spv_result_t diagnose(spv_diagnostic *diagnostic, spv_result_t result, spv_position_t position,
                      const char *message);

/* The result for a status, with a diagnostic from `error` if the input is invalid. */
spv_result_t diagnose_binary(spv_diagnostic *diagnostic, spvk_status status,
                             const spvk_error *error);

#endif
