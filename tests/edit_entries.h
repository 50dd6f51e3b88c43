/* The entries of the edits, the builder and a function's flow, for entries.h and the fuzzers. */
#ifndef TESTS_EDIT_ENTRIES_H
#define TESTS_EDIT_ENTRIES_H

#include <stdlib.h>

#include "link_entries.h"

static inline spvk_status digest_and_destroy(Digest *digest, spvk_status status,
                                             spvk_binary *binary) {
  if (binary) digest_made(digest, binary);
  spvk_binary_destroy(binary);
  return status;
}

/* The moves come first. */
static const struct {
  spvk_edit_kind kind;
  const char *argument;
} sample_edits[] = {{SPVK_EDIT_REBIND, "0:0=7:1"},         {SPVK_EDIT_REBIND, "buffer=7:2"},
                    {SPVK_EDIT_SHIFT_SET, "0=1"},          {SPVK_EDIT_MOVE_SET, "1=8"},
                    {SPVK_EDIT_RELOCATE, "in:0=20"},       {SPVK_EDIT_RELOCATE, "out:0=2"},
                    {SPVK_EDIT_SWITCH_SET, "2:3"},         {SPVK_EDIT_RENAME_ENTRY, "main=other"},
                    {SPVK_EDIT_FLATTEN_DECORATIONS, NULL}, {SPVK_EDIT_REMOVE_DUPLICATES, NULL},
                    {SPVK_EDIT_UNIFY_CONSTANTS, NULL},     {SPVK_EDIT_TRIM_INTERFACES, NULL},
                    {SPVK_EDIT_STRIP_DEBUG, NULL},         {SPVK_EDIT_STRIP_NON_SEMANTIC, NULL},
                    {SPVK_EDIT_TRIM_CAPABILITIES, NULL},   {SPVK_EDIT_CANONICAL_IDS, NULL}};

enum { SAMPLE_MOVES = 6, SAMPLE_EDITS = sizeof sample_edits / sizeof *sample_edits };

/* Those whose bit is set in `chosen`, with no validation. NULL if memory ran out. */
static inline spvk_edits *choose_edits(uint32_t chosen, const spvk_allocator *allocator) {
  spvk_edits *edits = spvk_edits_create(allocator);
  if (!edits) return NULL;
  spvk_edits_set_validation(edits, false, NULL);
  spvk_edits_set_ignore_missing(edits, true);
  for (size_t i = 0; i < SAMPLE_EDITS; i++) {
    if (!(chosen >> i & 1) ||
        spvk_edits_add(edits, sample_edits[i].kind, sample_edits[i].argument) == SPVK_OK)
      continue;
    spvk_edits_destroy(edits);
    return NULL;
  }
  return edits;
}

static inline spvk_status digest_edits(Digest *digest, const void *data, size_t size,
                                       const spvk_allocator *allocator) {
  spvk_binary *binary = NULL;
  spvk_edits *edits = choose_edits(UINT32_MAX, allocator);
  const spvk_status status =
      edits ? spvk_edit(data, size, edits, &binary, NULL) : SPVK_OUT_OF_MEMORY;
  spvk_edits_destroy(edits);
  return digest_and_destroy(digest, status, binary);
}

static inline spvk_status digest_edits_in_place(Digest *digest, const void *data, size_t size,
                                                const spvk_allocator *allocator) {
  char *copy = malloc(size + 1);
  if (!copy) abort();
  if (size) memcpy(copy, data, size);
  spvk_edits *edits = choose_edits((1u << SAMPLE_MOVES) - 1, allocator);
  const spvk_status status =
      edits ? spvk_edit_in_place(copy, size, edits, NULL) : SPVK_OUT_OF_MEMORY;
  digest_bytes(digest, copy, size);
  spvk_edits_destroy(edits);
  free(copy);
  return status;
}

/* A new builder that has been told each of a module's instructions, with the same ids. It stays
 * empty for a module whose bound dwarfs it. */
static inline spvk_builder *replay(const spvk_module *module, const spvk_allocator *allocator) {
  const spvk_header *header = spvk_module_header(module);
  spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
  spvk_builder *builder = spvk_builder_create(header->version, allocator);
  if (header->bound > all.end + 10000) return builder;
  spvk_builder_set_generator(builder, header->generator);
  for (uint32_t id = 1; id < header->bound; id++) spvk_build_id(builder);
  for (spvk_instruction inst; spvk_module_next(module, &all, &inst);) {
    const uint32_t id = spvk_instruction_result_id(inst), type = spvk_instruction_type_id(inst);
    const uint32_t first = 1u + (id != 0) + (type != 0);
    if (id)
      spvk_build_define(builder, id, inst.opcode, type, inst.words + first,
                        inst.word_count - first);
    else
      spvk_build_op(builder, inst.opcode, 0, inst.words + first, inst.word_count - first);
  }
  return builder;
}

/* Destroys the builder. What it refuses here is the module's fault. */
static inline spvk_status digest_builder(Digest *digest, spvk_builder *builder) {
  spvk_binary *binary;
  spvk_report *report;
  spvk_builder_set_validation(builder, false, NULL);
  const spvk_status status = spvk_builder_finish(builder, &binary, &report);
  spvk_report_destroy(report);
  spvk_builder_destroy(builder);
  return digest_and_destroy(digest, status == SPVK_BAD_ARGUMENT ? SPVK_INVALID : status, binary);
}

/* Has each use of a loaded value take a copy of it. */
static inline spvk_builder *instrument(const spvk_module *module) {
  spvk_builder *builder = spvk_builder_from_module(module);
  spvk_range code = spvk_module_section(module, SPVK_SECTION_FUNCTIONS);
  for (spvk_instruction inst; spvk_module_next(module, &code, &inst);) {
    if (inst.opcode != SPVK_OpLoad) continue;
    spvk_build_after(builder, spvk_build_original(builder, inst.offset));
    const uint32_t copy =
        spvk_build_op(builder, SPVK_OpCopyObject, inst.words[1], inst.words + 2, 1);
    spvk_build_replace_uses(builder, inst.words[2], copy);
  }
  return builder;
}

static inline spvk_status digest_flows(Digest *digest, const spvk_module *module) {
  spvk_status status = SPVK_OK;
  for (size_t i = 0; status == SPVK_OK && spvk_module_function(module, i); i++) {
    spvk_flow *flow;
    const spvk_block *block;
    status = spvk_flow_create(module, spvk_module_function(module, i), &flow, NULL);
    for (size_t j = 0; flow && (block = spvk_flow_block(flow, j)); j++) {
      for (uint32_t k = 0; k < block->successor_count; k++)
        digest_number(digest, spvk_flow_dominates(flow, block->label, block->successors[k]));
      for (uint32_t k = 0; k < block->predecessor_count; k++)
        digest_number(digest, spvk_flow_block_by_label(flow, block->predecessors[k])->dominator);
      if (block->construct) digest_number(digest, block->construct->header);
    }
    spvk_flow_destroy(flow);
  }
  return status;
}

#endif
