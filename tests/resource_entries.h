/* The entry of the edits of resources, for entries.h and the fuzzers. */
#ifndef TESTS_RESOURCE_ENTRIES_H
#define TESTS_RESOURCE_ENTRIES_H

#include "edit_entries.h"

/* Those that refuse most modules come last. The very last needs a struct that few have. */
static const struct {
  spvk_edit_kind kind;
  const char *argument;
} resource_edits[] = {{SPVK_EDIT_SWITCH_ON_INDEXES, NULL},
                      {SPVK_EDIT_SPLIT_RESOURCES, NULL},
                      {SPVK_EDIT_SPLIT_RESOURCE_ARRAYS, NULL},
                      {SPVK_EDIT_SPLIT_RESOURCE_STRUCTS, NULL},
                      {SPVK_EDIT_SPLIT_SAMPLERS, NULL},
                      {SPVK_EDIT_COMBINE_SAMPLERS, "0:0 0:1"},
                      {SPVK_EDIT_RESOLVE_BINDING_CONFLICTS, NULL},
                      {SPVK_EDIT_COPY_POINTER_ARGUMENTS, NULL},
                      {SPVK_EDIT_FLATTEN_RESOURCE_ARRAYS, NULL},
                      {SPVK_EDIT_MEND_POINTER_TYPES, NULL},
                      {SPVK_EDIT_MEND_INTERPOLANTS, NULL},
                      {SPVK_EDIT_PLACE_INTERLOCKS, NULL},
                      {SPVK_EDIT_MEND_FORWARD_REFERENCES, NULL},
                      {SPVK_EDIT_REPLACE_INVALID_OPCODES, NULL},
                      {SPVK_EDIT_CLAMP_INDEXES, NULL},
                      {SPVK_EDIT_PACK_STRUCT, "Data:std140"}};

enum { RESOURCE_EDITS = sizeof resource_edits / sizeof *resource_edits };

/* `count` of them, from `first` on, with no validation. NULL if memory ran out. */
static inline spvk_edits *choose_resource_edits(size_t first, size_t count,
                                                const spvk_allocator *allocator) {
  spvk_edits *edits = choose_edits(0, allocator);
  for (size_t i = first; edits && i < first + count; i++) {
    if (spvk_edits_add(edits, resource_edits[i].kind, resource_edits[i].argument) == SPVK_OK)
      continue;
    spvk_edits_destroy(edits);
    return NULL;
  }
  return edits;
}

static inline spvk_status digest_resource_edits(Digest *digest, const void *data, size_t size,
                                                const spvk_allocator *allocator) {
  spvk_binary *binary = NULL;
  spvk_edits *edits = choose_resource_edits(0, RESOURCE_EDITS - 1, allocator);
  const spvk_status status =
      edits ? spvk_edit(data, size, edits, &binary, NULL) : SPVK_OUT_OF_MEMORY;
  spvk_edits_destroy(edits);
  return digest_and_destroy(digest, status, binary);
}

#endif
