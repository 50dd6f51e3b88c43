/* Makes many specialized and optimized variants of one module, quickly enough for load time. */
#ifndef SPVKIT_VARIANTS_H
#define SPVKIT_VARIANTS_H

#include "spvkit/optimize.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These two are laid out as VkSpecializationMapEntry and VkSpecializationInfo, so a pointer to one
 * of those may be cast. They will never change. */
typedef struct spvk_spec_entry {
  uint32_t constant_id;
  uint32_t offset; /* in the data, in bytes */
  size_t size;     /* 1, 2, 4 or 8; a Boolean is true if any bit is set */
} spvk_spec_entry;

typedef struct spvk_spec_table {
  uint32_t entry_count;
  const spvk_spec_entry *entries;
  size_t data_size;
  const void *data; /* in the host's byte order */
} spvk_spec_table;

/* A module on which all has been done that does not depend on specialization. */
typedef struct spvk_variants spvk_variants;

/* Validates and optimizes as spvk_optimize does, and gives the same results. Nothing is frozen yet,
 * so the options' specialization only sets defaults. `*variants` is NULL unless the result is
 * SPVK_OK, and depends neither on `data` nor on `options`. */
SPVK_API spvk_status spvk_variants_create(const void *data, size_t size,
                                          const spvk_opt_options *options, spvk_variants **variants,
                                          spvk_report **report);

/* Accepts NULL. */
SPVK_API void spvk_variants_destroy(spvk_variants *variants);

/* Freezes every specialization constant, at its default unless the table has it, and optimizes what
 * is left. As in Vulkan, an id that the module lacks is ignored. `table` and `report` may be NULL.
 * Gives SPVK_BAD_ARGUMENT for an entry whose size is wrong or that lies outside the data.
 *
 * Any number of threads may call this at once, if the allocator lets them. */
SPVK_API spvk_status spvk_variants_make(const spvk_variants *variants, const spvk_spec_table *table,
                                        spvk_binary **binary, spvk_report **report);

#ifdef __cplusplus
}
#endif

#endif
