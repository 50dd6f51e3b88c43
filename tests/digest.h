/* Reads everything that the library hands out into a hash, so that a sanitizer sees each pointer
 * followed, and two runs can be compared. */
#ifndef TESTS_DIGEST_H
#define TESTS_DIGEST_H

#include <string.h>

#include "spvkit/spvkit.h"

typedef uint64_t Digest;

static inline void digest_number(Digest *digest, uint64_t number) {
  *digest = (*digest + number + 1) * 0x100000001B3u;
}

static inline void digest_text(Digest *digest, const char *text) {
  digest_number(digest, text ? strlen(text) + (unsigned char)*text : 0);
}

/* An spvk_writer whose user is a Digest. */
static inline bool digest_bytes(void *digest, const char *bytes, size_t size) {
  Digest sum = *(Digest *)digest;
  for (size_t i = 0; i < size; i++) digest_number(&sum, (unsigned char)bytes[i]);
  *(Digest *)digest = sum;
  return true;
}

/* An spvk_instruction_callback whose user is a Digest. */
static inline bool digest_parsed(void *digest, const spvk_parsed_instruction *inst) {
  for (const spvk_operand *operand = inst->operands; operand < inst->operands + inst->operand_count;
       operand++)
    digest_number(digest, inst->words[operand->offset + operand->word_count - 1] + operand->kind);
  return true;
}

static inline bool digest_instruction(Digest *digest, spvk_instruction inst) {
  if (!inst.words) return false;
  digest_number(digest, inst.words[inst.word_count - 1]);
  digest_number(digest, spvk_instruction_result_id(inst) ^ spvk_instruction_type_id(inst));
  return true;
}

static inline void digest_id(Digest *digest, const spvk_module *module, const spvk_uses *uses,
                             uint32_t id) {
  enum { MEMBERS = 3 };
  spvk_decoration decoration;
  spvk_range body = spvk_module_function_range(module, id);
  spvk_instruction inst = spvk_module_definition(module, id);
  digest_instruction(digest, inst);
  digest_text(digest, spvk_module_name(module, id));
  if (spvk_module_next(module, &body, &inst)) digest_instruction(digest, inst);
  for (size_t i = 0; spvk_module_decoration(module, id, i, &decoration); i++)
    digest_instruction(digest, decoration.instruction);
  for (uint32_t member = 0; member < MEMBERS; member++) {
    digest_text(digest, spvk_module_member_name(module, id, member));
    for (size_t i = 0; spvk_module_member_decoration(module, id, member, i, &decoration); i++)
      digest_instruction(digest, decoration.instruction);
  }
  for (size_t i = 0; digest_instruction(digest, spvk_uses_get(uses, id, i, NULL));) i++;
  for (size_t i = 0; digest_instruction(digest, spvk_module_function_mode(module, id, i));) i++;
  digest_instruction(digest, spvk_module_function_entry_point(module, id, 1));
  for (size_t i = 0; spvk_module_function_callee(module, id, i); i++) digest_number(digest, i);
}

/* Asks every query of the index, about each id and about some that do not exist. */
static inline spvk_status digest_module(Digest *digest, const spvk_module *module) {
  spvk_uses *uses;
  spvk_instruction inst;
  const spvk_status status = spvk_uses_create(module, &uses);
  if (status != SPVK_OK) return status;
  for (spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
       spvk_module_next(module, &all, &inst);) {
    digest_text(digest, spvk_module_string(module, inst, 2));
    if (spvk_instruction_result_id(inst))
      digest_id(digest, module, uses, spvk_instruction_result_id(inst));
  }
  const uint32_t bound = spvk_module_header(module)->bound;
  const uint32_t odd_ids[] = {0, 1, bound - 1, bound, UINT32_MAX};
  for (size_t i = 0; i < sizeof odd_ids / sizeof *odd_ids; i++)
    digest_id(digest, module, uses, odd_ids[i]);
  for (int section = 0; section <= SPVK_SECTION_GRAPHS; section++) {
    spvk_range range = spvk_module_section(module, (spvk_section)section);
    if (spvk_module_next(module, &range, &inst)) digest_instruction(digest, inst);
  }
  for (size_t i = 0; spvk_module_function(module, i); i++) digest_number(digest, i);
  spvk_uses_destroy(uses);
  return SPVK_OK;
}

static inline spvk_status digest_report(Digest *digest, const spvk_report *report,
                                        spvk_format format, const spvk_allocator *allocator) {
  const spvk_file_report file = {.file = "module.spv", .report = report};
  return spvk_write_reports(&file, 1, format, allocator, digest_bytes, digest);
}

#endif
