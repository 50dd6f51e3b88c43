#include "support/input.h"

#include <stdlib.h>

#include "support/file_kind.h"
#include "support/hex_text.h"

static spvk_status refuse(Input *input, const char *what, const char *wanted) {
  (void)snprintf(input->failure, sizeof input->failure, "expected %s, but this is %s", wanted,
                 what);
  return SPVK_INVALID;
}

static spvk_status run_out_of_memory(Input *input) {
  (void)snprintf(input->failure, sizeof input->failure, "%s", spvk_status_text(SPVK_OUT_OF_MEMORY));
  return SPVK_OUT_OF_MEMORY;
}

static spvk_status assemble(Input *input, const Bytes *bytes, spvk_env env, uint32_t flags) {
  const spvk_status status = spvk_assemble(
      bytes->data, bytes->size, env, flags | SPVK_AS_NORMALIZE_LINE_ENDS, NULL, &input->assembly);
  if (!input->assembly) return run_out_of_memory(input);
  const spvk_text_error *error = spvk_assembly_error(input->assembly, 0);
  if (error)
    (void)snprintf(input->failure, sizeof input->failure, "line %u, column %u: %s",
                   (unsigned)error->line, (unsigned)error->column, error->message);
  input->data = spvk_assembly_words(input->assembly, &input->size);
  input->size *= sizeof(uint32_t);
  return status;
}

static spvk_status convert_hex(Input *input, const Bytes *bytes) {
  const Characters text = characters_of(bytes);
  if (!(input->from_hex = malloc(most_hex_bytes(text)))) return run_out_of_memory(input);
  uint32_t line;
  const char *fault = read_hex_text(text, input->from_hex, &input->size, &line);
  if (!fault) {
    input->data = input->from_hex;
    return SPVK_OK;
  }
  (void)snprintf(input->failure, sizeof input->failure, "line %u: %s", (unsigned)line, fault);
  return SPVK_INVALID;
}

static spvk_status open_kind(Input *input, const Bytes *bytes, FileKind kind) {
  if (kind.form == FILE_HEX_TEXT) return convert_hex(input, bytes);
  if (kind.form != FILE_BINARY) return refuse(input, kind.description, "a SPIR-V module");
  input->data = bytes->data;
  input->size = bytes->size;
  return SPVK_OK;
}

spvk_status open_input(Input *input, const Bytes *bytes, spvk_env env) {
  const FileKind kind = file_kind(bytes);
  *input = (Input){0};
  if (kind.form == FILE_ASSEMBLY) return assemble(input, bytes, env, SPVK_AS_VERSION_FROM_COMMENT);
  return open_kind(input, bytes, kind);
}

spvk_status open_binary(Input *input, const Bytes *bytes) {
  *input = (Input){0};
  return open_kind(input, bytes, file_kind(bytes));
}

spvk_status open_assembly(Input *input, const Bytes *bytes, spvk_env env, uint32_t flags) {
  const FileKind kind = file_kind(bytes);
  *input = (Input){0};
  if (kind.form == FILE_ASSEMBLY || kind.form == FILE_UNKNOWN_TEXT)
    return assemble(input, bytes, env, flags);
  return refuse(input, kind.description, "SPIR-V assembly");
}

void close_input(Input *input) {
  spvk_assembly_destroy(input->assembly);
  free(input->from_hex);
  *input = (Input){0};
}
