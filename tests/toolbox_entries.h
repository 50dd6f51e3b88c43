/* The entries of sources, diff and lint, for entries.h. */
#ifndef TESTS_TOOLBOX_ENTRIES_H
#define TESTS_TOOLBOX_ENTRIES_H

#include "digest.h"

static inline spvk_status digest_sources(Digest *digest, const spvk_module *module) {
  const spvk_sources *sources;
  spvk_status status = spvk_list_sources(module, 0, &sources, NULL);
  for (uint32_t i = 0; status == SPVK_OK && i < sources->file_count; i++) {
    digest_text(digest, sources->files[i]->shown_name);
    digest_text(digest, sources->files[i]->path);
    status = spvk_write_source_text(sources, sources->files[i], digest_bytes, digest);
  }
  spvk_sources_destroy(sources);
  return status;
}

#endif
