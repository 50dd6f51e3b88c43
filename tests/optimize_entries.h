/* The optimizer's entries, for entries.h and the fuzzers. */
#ifndef TESTS_OPTIMIZE_ENTRIES_H
#define TESTS_OPTIMIZE_ENTRIES_H

#include "edit_entries.h"

/* Every pass that a recipe has, with remarks and with no validation. NULL if memory ran out. */
static inline spvk_opt_options *thorough_options(const spvk_allocator *allocator) {
  spvk_opt_options *options = spvk_opt_options_create(allocator);
  if (!options) return NULL;
  spvk_opt_options_set_recipe(options, SPVK_OPT_FOR_SIZE);
  spvk_opt_options_set_flag(options, SPVK_OPT_EXPLAIN, true);
  spvk_opt_options_set_validation(options, false, NULL);
  return options;
}

static inline spvk_status digest_optimized(Digest *digest, const void *data, size_t size,
                                           const spvk_allocator *allocator) {
  spvk_binary *binary = NULL;
  spvk_opt_options *options = thorough_options(allocator);
  const spvk_status status =
      options ? spvk_optimize(data, size, options, &binary, NULL) : SPVK_OUT_OF_MEMORY;
  spvk_opt_options_destroy(options);
  return digest_and_destroy(digest, status, binary);
}

/* The variant in which constant 0 is 2. */
static inline spvk_status make_sample_variant(const void *data, size_t size,
                                              const spvk_opt_options *options,
                                              spvk_binary **binary) {
  const uint32_t value = 2;
  const spvk_spec_entry entry = {0, 0, sizeof value};
  const spvk_spec_table table = {1, &entry, sizeof value, &value};
  spvk_variants *variants;
  spvk_status status = spvk_variants_create(data, size, options, &variants, NULL);
  *binary = NULL;
  if (status == SPVK_OK) status = spvk_variants_make(variants, &table, binary, NULL);
  spvk_variants_destroy(variants);
  return status;
}

static inline spvk_status digest_variant(Digest *digest, const void *data, size_t size,
                                         const spvk_allocator *allocator) {
  spvk_binary *binary = NULL;
  spvk_opt_options *options = thorough_options(allocator);
  const spvk_status status =
      options ? make_sample_variant(data, size, options, &binary) : SPVK_OUT_OF_MEMORY;
  spvk_opt_options_destroy(options);
  return digest_and_destroy(digest, status, binary);
}

#endif
