/* The assembler, and the validation of its text. The input's length picks the settings. */
#include "fuzz.h"

static void read_assembly(const spvk_assembly *assembly, bool assembled) {
  Digest digest = 0;
  size_t length;
  const char *text;
  const spvk_text_error *error;
  REQUIRE(!spvk_assembly_words(assembly, &length) == !assembled);
  REQUIRE(!spvk_assembly_error(assembly, 0) == assembled);
  for (size_t i = 0; (error = spvk_assembly_error(assembly, i)); i++)
    REQUIRE(*error->message && error->line && error->column &&
            error->caret <= strlen(error->line_text));
  for (uint32_t i = 1; (text = spvk_assembly_line(assembly, i, NULL, NULL, &length)); i += 7)
    digest_bytes(&digest, text, length);
  for (uint32_t id = 0; id < 16; id++)
    if ((text = spvk_assembly_id_name(assembly, id, &length))) digest_bytes(&digest, text, length);
}

static void validate_text(const spvk_assembly *assembly, spvk_format format) {
  spvk_report *report;
  Digest digest = 0;
  size_t count;
  const uint32_t *words = spvk_assembly_words(assembly, &count);
  const spvk_status status = spvk_validate_assembly(assembly, "text.spvasm", NULL, &report);
  REQUIRE(status == (words ? spvk_validate(words, 4 * count, NULL, NULL) : SPVK_INVALID));
  require_sound_report(report);
  REQUIRE(digest_report(&digest, report, format, NULL) == SPVK_OK);
  spvk_report_destroy(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Ledger ledger = {.refuse = size % 11 ? 0 : size / 11 % 32};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_assembly *assembly;
  const spvk_status status = spvk_assemble(data, size, (spvk_env)(size % (SPVK_ENV_OPENCL_3_0 + 1)),
                                           size % 16, &allocator, &assembly);
  REQUIRE(is_fit(status, &ledger) && !assembly == !is_verdict(status));
  if (assembly) read_assembly(assembly, status == SPVK_OK);
  if (assembly && size % 5 == 0) validate_text(assembly, (spvk_format)(size / 5 % 4));
  spvk_assembly_destroy(assembly);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
