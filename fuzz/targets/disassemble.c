/* The disassembler under every option, and the round trip. */
#include "fuzz.h"

enum { ALL_FLAGS = 2 * SPVK_DIS_RECOVER - 1 };

/* Text cannot spell what follows a string's terminator, so this stops at any such bytes. */
static bool has_zero_padding(void *user, const spvk_parsed_instruction *inst) {
  (void)user;
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    if (inst->operands[i].kind != SPVK_KIND_LiteralString) continue;
    uint32_t last = inst->words[inst->operands[i].offset + inst->operands[i].word_count - 1];
    while (last & 0xFF) last >>= 8;
    if (last) return false;
  }
  return true;
}

/* With its ids as numbers a module comes back word for word; with names, at the same length. */
static void require_round_trip(const uint8_t *data, size_t size, uint32_t flags) {
  spvk_disassembly *disassembly;
  spvk_assembly *assembly;
  size_t length, count;
  const bool exact = flags & SPVK_DIS_RAW_ID;
  REQUIRE(spvk_disassemble(data, size, flags, NULL, &disassembly, NULL) == SPVK_OK);
  const char *text = spvk_disassembly_text(disassembly, &length);
  REQUIRE(spvk_assemble(text, length, SPVK_ENV_SPV_1_6, exact ? SPVK_AS_EXACT : 0, NULL,
                        &assembly) == SPVK_OK);
  const uint32_t *words = spvk_assembly_words(assembly, &count);
  REQUIRE(4 * count == size);
  REQUIRE(!exact || memcmp(words, data, 4) != 0 || memcmp(words, data, size) == 0);
  spvk_assembly_destroy(assembly);
  spvk_disassembly_destroy(disassembly);
}

/* `user` points to the text that is still expected. */
static bool match_piece(void *user, const char *piece, size_t length) {
  const char **rest = user;
  REQUIRE(strncmp(*rest, piece, length) == 0);
  *rest += length;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  const uint32_t flags = settings.flags & ALL_FLAGS;
  Ledger ledger = {.refuse = settings.refuse};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_disassembly *disassembly;
  spvk_error error;
  const spvk_status status = spvk_disassemble(data, size, flags, &allocator, &disassembly, &error);
  REQUIRE(is_fit(status, &ledger) && !disassembly == (status != SPVK_OK));
  if (disassembly) {
    size_t length;
    const char *text = spvk_disassembly_text(disassembly, &length);
    REQUIRE(strlen(text) == length);
    REQUIRE(spvk_write_disassembly(data, size, flags, NULL, match_piece, &text, NULL, NULL) ==
                SPVK_OK &&
            !*text);
  } else if (status == SPVK_INVALID && flags & SPVK_DIS_RECOVER) {
    REQUIRE(error.cause == SPVK_CAUSE_HEADER || error.cause == SPVK_CAUSE_LIMIT);
  }
  spvk_disassembly_destroy(disassembly);
  REQUIRE(!ledger.bytes_held);

  if (is_valid(data, size, settings.env) &&
      spvk_parse(data, size, NULL, NULL, has_zero_padding, NULL, NULL) == SPVK_OK)
    require_round_trip(data, size,
                       flags & ~(SPVK_DIS_NO_HEADER | SPVK_DIS_COLOR | SPVK_DIS_REORDER_BLOCKS));
  return 0;
}
