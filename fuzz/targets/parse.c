/* The parser and the module index. */
#include "fuzz.h"

/* Operands tile their instruction, and instructions tile the module. */
static spvk_status step_through(const uint8_t *data, size_t size, Digest *digest) {
  spvk_parser *parser;
  const spvk_parsed_instruction *inst;
  spvk_status status = spvk_parser_create(data, size, NULL, &parser, NULL);
  size_t offset = SPVK_HEADER_WORDS;
  while (status == SPVK_OK && (status = spvk_parser_next(parser, &inst, NULL)) == SPVK_OK) {
    uint32_t word = 1;
    for (uint32_t i = 0; i < inst->operand_count; word += inst->operands[i++].word_count) {
      const char *text = spvk_parser_string(parser, &inst->operands[i]);
      REQUIRE(inst->operands[i].offset == word);
      REQUIRE(!text || strlen(text) / 4 + 1 == inst->operands[i].word_count);
    }
    REQUIRE(word == inst->word_count && inst->offset == offset);
    offset += word;
    digest_parsed(digest, inst);
  }
  REQUIRE(status != SPVK_END || 4 * offset == size);
  REQUIRE(!parser || spvk_parser_next(parser, &inst, NULL) == status);
  spvk_parser_destroy(parser);
  return status == SPVK_END ? SPVK_OK : status;
}

static spvk_status index_module(const uint8_t *data, size_t size, Ledger *ledger, Digest *digest,
                                spvk_error *error) {
  const spvk_allocator allocator = ledger_allocator(ledger);
  spvk_module *module;
  spvk_status status = spvk_module_create(data, size, &allocator, &module, error);
  if (status == SPVK_OK) status = digest_module(digest, module);
  spvk_module_destroy(module);
  REQUIRE(is_fit(status, ledger) && !ledger->bytes_held);
  return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t *swapped = swapped_copy(data, size);
  Digest stepped = 0, called_back = 0, indexed = 0, indexed_swapped = 0;
  spvk_error error;
  const spvk_status parsed = step_through(data, size, &stepped);
  REQUIRE(is_verdict(parsed));
  REQUIRE(spvk_parse(swapped, size, NULL, NULL, digest_parsed, &called_back, &error) == parsed);
  REQUIRE(stepped == called_back);
  REQUIRE(parsed == SPVK_OK || (error.cause && *error.message));

  const spvk_status status = index_module(data, size, &(Ledger){0}, &indexed, &error);
  REQUIRE(status == parsed || (status == SPVK_INVALID && error.cause == SPVK_CAUSE_LIMIT));
  Ledger ledger = {.refuse = settings_of(data, size).refuse};
  const spvk_status other = index_module(swapped, size, &ledger, &indexed_swapped, NULL);
  REQUIRE(has_refused(&ledger) || (other == status && indexed == indexed_swapped));
  free_swapped(swapped);
  return 0;
}
