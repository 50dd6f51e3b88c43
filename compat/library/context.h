/* What the parts of the drop-in library share. */
#ifndef COMPAT_LIBRARY_CONTEXT_H
#define COMPAT_LIBRARY_CONTEXT_H

#include "common/environments.h"
#include "common/listener.h"
#include "common/objects.h"
#include "spvkit/spvkit.h"

/* Sets `*diagnostic`, if there is one to set, and gives back `result`. */
spv_result_t dropin_diagnose(spv_diagnostic *diagnostic, spv_result_t result,
                             spv_position_t position, const char *message);

/* The result for a status, with a diagnostic from `error` if the input is invalid. */
spv_result_t dropin_diagnose_binary(spv_diagnostic *diagnostic, spvk_status status,
                                    const spvk_error *error);

#endif
