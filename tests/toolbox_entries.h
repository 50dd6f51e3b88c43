/* The entries of sources and diff, for entries.h. */
#ifndef TESTS_TOOLBOX_ENTRIES_H
#define TESTS_TOOLBOX_ENTRIES_H

#include "digest.h"

static inline bool digest_source_line(void *digest, uint32_t instruction,
                                      const spvk_source *source) {
  digest_text(digest, source->text ? source->text : "");
  return digest_bytes(digest, (const char *)&instruction, sizeof instruction);
}

static inline spvk_status digest_sources(Digest *digest, const spvk_module *module) {
  const spvk_sources *sources;
  spvk_status status = spvk_list_sources(module, 0, &sources, NULL);
  for (uint32_t i = 0; status == SPVK_OK && i < sources->file_count; i++) {
    digest_text(digest, sources->files[i]->shown_name);
    digest_text(digest, sources->files[i]->path);
    status = spvk_write_source_text(sources, sources->files[i], digest_bytes, digest);
  }
  spvk_sources_destroy(sources);
  return status == SPVK_OK ? spvk_list_source_lines(module, digest_source_line, digest) : status;
}

/* Against itself, and both ways against a module with nothing in it. */
static inline spvk_status digest_diffs(Digest *digest, const spvk_module *module,
                                       const spvk_allocator *allocator, uint32_t flags) {
  static const uint32_t header[SPVK_HEADER_WORDS] = {0x07230203, 0x10000, 0, 1, 0};
  spvk_module *empty;
  spvk_status status = spvk_module_create(header, sizeof header, allocator, &empty, NULL);
  const spvk_module *const turns[] = {module, module, empty, module};
  for (size_t i = 0; status == SPVK_OK && i + 1 < sizeof turns / sizeof(const spvk_module *); i++) {
    spvk_diff *diff;
    status = spvk_diff_modules(turns[i], turns[i + 1], flags, &diff, NULL);
    if (diff) status = spvk_write_diff(diff, "old", "new", 3, digest_bytes, digest);
    spvk_diff_destroy(diff);
  }
  spvk_module_destroy(empty);
  return status;
}

#endif
