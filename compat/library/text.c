/* Assembling and disassembling. Results lend spvkit's own memory, so nothing is copied. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "context.h"

typedef struct {
  spv_text_t shown;
  spvk_disassembly *disassembly;
} OwnedText;

/* SPIRV-Tools counts bytes, and spvkit counts characters. */
static spv_position_t position_in(const char *text, size_t length, const spvk_text_error *error) {
  static const char mark[] = {'\xEF', '\xBB', '\xBF'};
  const bool has_mark = length >= sizeof mark && memcmp(text, mark, sizeof mark) == 0;
  spv_position_t position = {error->line - 1, 0, error->offset + (has_mark ? sizeof mark : 0)};
  if (position.index > length) position.index = length; /* UTF-16 can grow as UTF-8 */
  while (position.column < position.index && text[position.index - position.column - 1] != '\n')
    position.column++;
  return position;
}

/* Destroys the assembly. */
static spv_result_t diagnose_text(ErrorSink sink, const char *text, size_t length,
                                  spvk_assembly *assembly) {
  const spvk_text_error *error = spvk_assembly_error(assembly, 0);
  const spv_position_t position = position_in(text, length, error);
  const bool begins_as_opcode =
      length - position.index >= 2 && memcmp(text + position.index, "Op", 2) == 0;
  const bool is_lookup =
      error->is_in_mask || (error->cause == SPVK_CAUSE_UNKNOWN_OPCODE && begins_as_opcode);
  char message[MESSAGE_SIZE];
  (void)snprintf(message, sizeof message, "%s", error->message);
  spvk_assembly_destroy(assembly);
  const spv_result_t result = dropin_diagnose(
      sink, is_lookup ? SPV_ERROR_INVALID_LOOKUP : SPV_ERROR_INVALID_TEXT, position, message);
  if (sink.diagnostic && *sink.diagnostic) (*sink.diagnostic)->isTextSource = true;
  return result;
}

static void release_assembly(void *assembly) { spvk_assembly_destroy(assembly); }

spv_result_t spvTextToBinaryWithOptions(spv_const_context context, const char *text, size_t length,
                                        uint32_t options, spv_binary *binary,
                                        spv_diagnostic *diagnostic) {
  const ErrorSink sink = open_sink(context, diagnostic);
  if (!text)
    return dropin_diagnose(sink, SPV_ERROR_INVALID_TEXT, (spv_position_t){0}, "no text given");
  if (!binary) return SPV_ERROR_INVALID_POINTER;
  const uint32_t flags =
      options & SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS ? SPVK_AS_PRESERVE_NUMERIC_IDS : 0;
  spvk_assembly *assembly;
  const spvk_status status = spvk_assemble(text, length, context->env, flags, NULL, &assembly);
  if (status == SPVK_INVALID) return diagnose_text(sink, text, length, assembly);
  OwnedBinary *owned = status == SPVK_OK ? malloc(sizeof *owned) : NULL;
  if (!owned) {
    spvk_assembly_destroy(assembly);
    return SPV_ERROR_OUT_OF_MEMORY;
  }
  owned->owner = assembly;
  owned->release = release_assembly;
  owned->shown.code = (uint32_t *)spvk_assembly_words(assembly, &owned->shown.wordCount);
  *binary = &owned->shown;
  return SPV_SUCCESS;
}

spv_result_t spvTextToBinary(spv_const_context context, const char *text, size_t length,
                             spv_binary *binary, spv_diagnostic *diagnostic) {
  return spvTextToBinaryWithOptions(context, text, length, 0, binary, diagnostic);
}

void spvBinaryDestroy(spv_binary binary) {
  OwnedBinary *owned = (OwnedBinary *)binary;
  if (owned) owned->release(owned->owner);
  free(owned);
}

static uint32_t disassembly_flags(uint32_t options) {
  static const struct {
    uint32_t option, if_set, if_clear;
  } flags[] = {
      {SPV_BINARY_TO_TEXT_OPTION_COLOR, SPVK_DIS_COLOR, 0},
      {SPV_BINARY_TO_TEXT_OPTION_INDENT, 0, SPVK_DIS_NO_INDENT},
      {SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET, SPVK_DIS_OFFSETS, 0},
      {SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, SPVK_DIS_NO_HEADER, 0},
      {SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES, 0, SPVK_DIS_RAW_ID},
      {SPV_BINARY_TO_TEXT_OPTION_COMMENT, SPVK_DIS_COMMENT, 0},
      {SPV_BINARY_TO_TEXT_OPTION_NESTED_INDENT, SPVK_DIS_NESTED_INDENT, 0},
      {SPV_BINARY_TO_TEXT_OPTION_REORDER_BLOCKS, SPVK_DIS_REORDER_BLOCKS, 0},
      {SPV_BINARY_TO_TEXT_OPTION_HANDLE_UNKNOWN_OPCODES, SPVK_DIS_HANDLE_UNKNOWN_OPCODES, 0},
  };
  uint32_t result = 0;
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    result |= options & flags[i].option ? flags[i].if_set : flags[i].if_clear;
  return result;
}

spv_result_t spvBinaryToText(spv_const_context context, const uint32_t *words, size_t word_count,
                             uint32_t options, spv_text *text, spv_diagnostic *diagnostic) {
  const ErrorSink sink = open_sink(context, diagnostic);
  const bool prints = options & SPV_BINARY_TO_TEXT_OPTION_PRINT;
  if (!text && !prints) return SPV_ERROR_INVALID_POINTER;
  OwnedText *owned = malloc(sizeof *owned);
  if (!owned) return SPV_ERROR_OUT_OF_MEMORY;
  spvk_error error;
  const spvk_status status = spvk_disassemble(words, 4 * word_count, disassembly_flags(options),
                                              NULL, &owned->disassembly, &error);
  if (status == SPVK_OK) {
    owned->shown.str = spvk_disassembly_text(owned->disassembly, &owned->shown.length);
    if (prints) (void)fwrite(owned->shown.str, 1, owned->shown.length, stdout);
  }
  if (status == SPVK_OK && !prints)
    *text = &owned->shown;
  else
    spvTextDestroy(&owned->shown);
  return dropin_diagnose_binary(sink, status, &error);
}

void spvTextDestroy(spv_text text) {
  if (text) spvk_disassembly_destroy(((OwnedText *)text)->disassembly);
  free(text);
}
