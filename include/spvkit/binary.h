/* A module that the library has made. */
#ifndef SPVKIT_BINARY_H
#define SPVKIT_BINARY_H

#include "spvkit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It does not depend on the memory of what it was made from. */
typedef struct spvk_binary spvk_binary;

/* Accepts NULL. */
SPVK_API void spvk_binary_destroy(spvk_binary *binary);

/* In the host's byte order. */
SPVK_API const uint32_t *spvk_binary_words(const spvk_binary *binary, size_t *word_count);

/* Counts what was done in making it, from index 0; false past the last. A name, such as
 * "calls-inlined", is static, and later releases keep it. Only the optimizer counts so far. */
SPVK_API bool spvk_binary_tally(const spvk_binary *binary, size_t index, const char **name,
                                uint64_t *count);

#ifdef __cplusplus
}
#endif

#endif
