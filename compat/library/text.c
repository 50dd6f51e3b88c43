/* Assembling and disassembling. Results lend spvkit's own memory, so nothing is copied. */
#include <stdio.h>
#include <stdlib.h>

#include "context.h"

typedef struct {
  spv_text_t shown;
  spvk_disassembly *disassembly;
} OwnedText;

static spv_result_t diagnose_text(spv_diagnostic *diagnostic, const spvk_text_error *error) {
  const spv_position_t position = {error->line - 1, error->column - 1, 0};
  dropin_diagnose(diagnostic, SPV_ERROR_INVALID_TEXT, position, error->message);
  if (diagnostic && *diagnostic) (*diagnostic)->isTextSource = true;
  return SPV_ERROR_INVALID_TEXT;
}

static void release_assembly(void *assembly) { spvk_assembly_destroy(assembly); }

spv_result_t spvTextToBinaryWithOptions(spv_const_context context, const char *text, size_t length,
                                        uint32_t options, spv_binary *binary,
                                        spv_diagnostic *diagnostic) {
  if (diagnostic) *diagnostic = NULL;
  if (!text)
    return dropin_diagnose(diagnostic, SPV_ERROR_INVALID_TEXT, (spv_position_t){0},
                           "no text given");
  if (!binary) return SPV_ERROR_INVALID_POINTER;
  const uint32_t flags =
      options & SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS ? SPVK_AS_PRESERVE_NUMERIC_IDS : 0;
  spvk_assembly *assembly;
  const spvk_status status = spvk_assemble(text, length, context->env, flags, NULL, &assembly);
  OwnedBinary *owned = status == SPVK_OK ? malloc(sizeof *owned) : NULL;
  if (!owned) {
    const spv_result_t result = status == SPVK_INVALID
                                    ? diagnose_text(diagnostic, spvk_assembly_error(assembly, 0))
                                    : SPV_ERROR_OUT_OF_MEMORY;
    spvk_assembly_destroy(assembly);
    return result;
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
  (void)context;
  if (diagnostic) *diagnostic = NULL;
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
  return dropin_diagnose_binary(diagnostic, status, &error);
}

void spvTextDestroy(spv_text text) {
  if (text) spvk_disassembly_destroy(((OwnedText *)text)->disassembly);
  free(text);
}
