/* A module is optimized and indexed once. Each variant is loaded from that index, which never
 * changes, so threads share it. */
#include "spvkit/variants.h"

#include "optimize/optimizer.h"

struct spvk_variants {
  Arena arena;
  spvk_binary *binary;
  Module module;
  spvk_opt_options options;
};

spvk_status spvk_variants_create(const void *data, size_t size, const spvk_opt_options *options,
                                 spvk_variants **variants, spvk_report **report) {
  spvk_opt_options general = options ? *options : default_opt_options(NULL);
  general.flags &= ~OPT_FLAG(FREEZE);
  spvk_binary *binary;
  *variants = NULL;
  spvk_status status = spvk_optimize(data, size, &general, &binary, report);
  if (status != SPVK_OK) return status;
  spvk_variants *created = arena_create_owner(&general.allocator, sizeof *created);
  status = created ? module_build(&created->module, &created->arena, binary->words,
                                  binary->word_count * sizeof(uint32_t), first_error_into(NULL))
                   : SPVK_OUT_OF_MEMORY;
  if (status != SPVK_OK) {
    spvk_binary_destroy(binary);
    spvk_variants_destroy(created);
    if (report) spvk_report_destroy(*report);
    if (report) *report = NULL;
    return status;
  }
  created->binary = binary;
  created->options = (spvk_opt_options){.allocator = general.allocator,
                                        .passes = general.passes,
                                        .flags = general.flags | OPT_FLAG(FREEZE),
                                        .validation.is_skipped = general.validation.is_skipped};
  *variants = created;
  return SPVK_OK;
}

void spvk_variants_destroy(spvk_variants *variants) {
  if (!variants) return;
  spvk_binary_destroy(variants->binary);
  arena_release(&variants->arena);
}

static spvk_status add_entry(spvk_specialization *settings, const spvk_spec_table *table,
                             const spvk_spec_entry *entry) {
  const size_t size = entry->size;
  if (size - 1 >= sizeof(uint64_t) || size & (size - 1) || entry->offset > table->data_size ||
      size > table->data_size - entry->offset)
    return SPVK_BAD_ARGUMENT;
  const unsigned char *bytes = (const unsigned char *)table->data + entry->offset;
  uint64_t bits = 0;
  for (size_t i = 0; i < size; i++)
    bits = bits << 8 | bytes[host_is_big_endian() ? i : size - 1 - i];
  return spvk_specialization_set(settings, entry->constant_id, bits);
}

spvk_status spvk_variants_make(const spvk_variants *variants, const spvk_spec_table *table,
                               spvk_binary **binary, spvk_report **report) {
  spvk_opt_options options = variants->options;
  spvk_specialization *settings = spvk_specialization_create(&options.allocator);
  spvk_status status = settings ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  *binary = NULL;
  if (report) *report = NULL;
  for (uint32_t i = 0; table && i < table->entry_count && status == SPVK_OK; i++)
    status = add_entry(settings, table, &table->entries[i]);
  if (status == SPVK_OK) {
    Job job;
    options.specialization = settings;
    if (job_open_indexed(&job, &options.allocator, &variants->module,
                         !options.validation.is_skipped))
      optimize_job(&job, &options);
    status = job_close(&job, binary, report);
  }
  spvk_specialization_destroy(settings);
  return status;
}
