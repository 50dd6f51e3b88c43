/* The argument of --set-spec-const-default-value: ID:VALUE pairs, with blanks between them. A value
 * is written as in assembly, or else as "!" and its bits as a number. */
#ifndef COMPAT_PASSES_DEFAULTS_H
#define COMPAT_PASSES_DEFAULTS_H

#include "spvkit/specialize.h"

bool dropin_are_defaults(const char *text);

/* Adds the pairs whose ids the module has. SPIRV-Tools ignores the others. */
spvk_status dropin_add_defaults(spvk_specialization *specialization, const char *text,
                                const void *data, size_t size);

#endif
