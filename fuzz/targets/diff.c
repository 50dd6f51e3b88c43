/* A module against its renumbered copy, and against one that lacks some of its instructions. */
#include "fuzz.h"
#include "renumbering.h"

enum { ALL_FLAGS = 2 * SPVK_DIFF_LISTING - 1 };

static bool require_printable(void *user, const char *text, size_t length) {
  (void)user;
  for (size_t i = 0; i < length; i++)
    REQUIRE((unsigned char)text[i] >= ' ' || text[i] == '\n' || text[i] == '\t');
  return true;
}

/* SIZE_MAX if they could not be compared. */
static size_t changed_lines(const spvk_module *before, const spvk_module *after, uint32_t flags,
                            const Ledger *ledger) {
  spvk_diff *diff;
  spvk_status status = spvk_diff_modules(before, after, flags, &diff, NULL);
  REQUIRE(!diff == (status != SPVK_OK) && (status != SPVK_INVALID || flags & SPVK_DIFF_INTERFACE));
  if (diff) status = spvk_write_diff(diff, "old", "new", flags % 4, require_printable, NULL);
  REQUIRE(is_verdict(status) || (status == SPVK_OUT_OF_MEMORY && has_refused(ledger)));
  const size_t count = status == SPVK_OK ? spvk_diff_changed_lines(diff) : SIZE_MAX;
  spvk_diff_destroy(diff);
  return count;
}

/* Gives how many words are left. */
static uint32_t drop_instructions(uint32_t *words, uint32_t count, uint64_t seed) {
  uint32_t kept = SPVK_HEADER_WORDS;
  for (uint32_t at = kept, length; at < count; at += length) {
    length = words[at] >> 16;
    if (!random_below(&seed, 24) && !opcode_is(words[at] & 0xFFFF, CLASS(TYPE))) continue;
    memmove(words + kept, words + at, length * sizeof *words);
    kept += length;
  }
  return kept;
}

static void compare_with_copies(const spvk_module *module, Settings settings,
                                const Ledger *ledger) {
  const uint32_t flags = settings.flags & ALL_FLAGS & ~(uint32_t)SPVK_DIFF_COLOR;
  const uint32_t count = module->index.binary.count;
  uint32_t *words = renumbered(module, settings.choices);
  spvk_module *other;
  if (spvk_module_create(words, 4 * (size_t)count, NULL, &other, NULL) == SPVK_OK) {
    const size_t lines = changed_lines(module, other, flags & ~SPVK_DIFF_INTERFACE, ledger);
    REQUIRE(lines == 0 || has_refused(ledger));
    spvk_module_destroy(other);
  }
  const uint32_t kept = drop_instructions(words, count, settings.choices);
  if (spvk_module_create(words, 4 * (size_t)kept, NULL, &other, NULL) == SPVK_OK) {
    const size_t lost = module->index.instruction_count - other->index.instruction_count;
    REQUIRE(changed_lines(module, other, flags & ~SPVK_DIFF_INTERFACE, ledger) >= lost);
    changed_lines(module, other, flags | SPVK_DIFF_INTERFACE, ledger);
    changed_lines(other, module, flags, ledger);
    spvk_module_destroy(other);
  }
  free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {.refuse = settings.refuse};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  if (spvk_module_create(data, size, &allocator, &module, NULL) == SPVK_OK)
    compare_with_copies(module, settings, &ledger);
  spvk_module_destroy(module);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
