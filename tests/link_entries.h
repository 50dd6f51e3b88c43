/* The entries of link and reduce, for entries.h and the fuzzers. */
#ifndef TESTS_LINK_ENTRIES_H
#define TESTS_LINK_ENTRIES_H

#include "digest.h"

static inline void digest_made(Digest *digest, const spvk_binary *binary) {
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  digest_bytes(digest, (const char *)words, 4 * count);
}

/* Links so many copies of a module, with every flag on but that for invalid inputs. */
static inline spvk_status digest_link(Digest *digest, const void *data, size_t size, size_t copies,
                                      const spvk_allocator *allocator) {
  const spvk_link_input inputs[] = {{data, size, .file = "first"}, {data, size, .file = NULL}};
  spvk_link_options *options = spvk_link_options_create(allocator);
  spvk_binary *binary;
  const spvk_link_report *report;
  if (!options) return SPVK_OUT_OF_MEMORY;
  for (int flag = 0; flag < SPVK_LINK_INVALID_INPUTS; flag++)
    spvk_link_options_set_flag(options, (spvk_link_flag)flag, true);
  spvk_status status = spvk_link(inputs, copies, options, &binary, &report);
  if (binary) digest_made(digest, binary);
  if (report && spvk_write_reports(report->files, report->file_count, SPVK_FORMAT_TEXT, allocator,
                                   digest_bytes, digest) != SPVK_OK)
    status = SPVK_OUT_OF_MEMORY;
  spvk_binary_destroy(binary);
  spvk_link_report_destroy(report);
  spvk_link_options_destroy(options);
  return status;
}

/* Takes the first few candidates, of which each other one is interesting. */
static inline spvk_status digest_reduction(Digest *digest, const void *data, size_t size,
                                           const spvk_allocator *allocator) {
  enum { MOST_CANDIDATES = 2 };
  spvk_reduce_options *options = spvk_reduce_options_create(allocator);
  spvk_reducer *reducer = NULL;
  spvk_candidate *candidate;
  spvk_status status =
      options ? spvk_reducer_create(data, size, options, &reducer, NULL) : SPVK_OUT_OF_MEMORY;
  for (int i = 0; i < MOST_CANDIDATES && status == SPVK_OK; i++)
    if ((status = spvk_reducer_propose(reducer, &candidate)) == SPVK_OK)
      spvk_reducer_judge(reducer, candidate, i % 2);
  if (reducer) digest_made(digest, spvk_reducer_best(reducer));
  spvk_reducer_destroy(reducer);
  spvk_reduce_options_destroy(options);
  return status == SPVK_END ? SPVK_OK : status;
}

#endif
