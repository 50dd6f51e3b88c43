/* The edits, in any combination and with no validation.
 *
 * With FUZZ_VALIDITY set in the environment, a valid module also has to stay valid. That is for
 * runs by hand: it also finds mistakes that the validator overlooks until a module is tidied. */
#include "edit_entries.h"
#include "fuzz.h"
#include "resource_entries.h"

enum { KEEPS_ENTRY = 1 << 4, IN_PLACE = 1 << 5 };

/* Validators do not look at what a group's decorations go on, or at one that is there twice. */
static bool has_groups(const uint8_t *data, size_t size) {
  spvk_module *module;
  bool found = false;
  spvk_module_create(data, size, NULL, &module, NULL);
  spvk_range notes = spvk_module_section(module, SPVK_SECTION_DECORATIONS);
  for (spvk_instruction inst; spvk_module_next(module, &notes, &inst);)
    found |= inst.opcode == SPVK_OpDecorationGroup;
  spvk_module_destroy(module);
  return found;
}

static void try_in_place(const uint8_t *data, size_t size, const spvk_edits *edits,
                         Ledger *ledger) {
  uint8_t *copy = swapped_copy(data, size), *before = swapped_copy(data, size);
  const spvk_status status = spvk_edit_in_place(copy, size, edits, NULL);
  REQUIRE(is_fit(status, ledger) && (status == SPVK_OK || memcmp(copy, before, size) == 0));
  free_swapped(copy);
  free_swapped(before);
}

static void try_edits(const uint8_t *data, size_t size, const spvk_edits *edits, Ledger *ledger,
                      spvk_env env) {
  spvk_binary *binary;
  spvk_report *report;
  const spvk_status status = spvk_edit(data, size, edits, &binary, &report);
  REQUIRE(is_fit(status, ledger) && !binary == (status != SPVK_OK));
  REQUIRE(status != SPVK_INVALID || report);
  require_sound_report(report);
  if (binary && getenv("FUZZ_VALIDITY") && is_valid(data, size, env) && !has_groups(data, size)) {
    size_t count;
    const uint32_t *words = spvk_binary_words(binary, &count);
    REQUIRE(is_valid(words, 4 * count, env));
  }
  spvk_binary_destroy(binary);
  spvk_report_destroy(report);
}

/* Each goes by itself, as one may refuse what the next would take. An input gets a quarter of them.
 */
static void try_resource_edits(const uint8_t *data, size_t size, Settings settings) {
  for (size_t i = (size / 4 + settings.flags) % 4; i < RESOURCE_EDITS; i += 4) {
    Ledger ledger = {0};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    spvk_edits *edits = choose_resource_edits(i, 1, &allocator);
    if (settings.refuse) ledger.refuse = ledger.requests + settings.refuse;
    try_edits(data, size, edits, &ledger, settings.env);
    spvk_edits_destroy(edits);
    REQUIRE(!ledger.bytes_held);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  /* The seeds have few bits set, and should get most edits. */
  uint32_t chosen = ~(settings.flags | settings.choices << FLAG_BITS);
  if (settings.choices & IN_PLACE) chosen &= (1u << SAMPLE_MOVES) - 1;
  spvk_edits *edits = choose_edits(chosen, &allocator);
  if (settings.choices & KEEPS_ENTRY && !(settings.choices & IN_PLACE))
    spvk_edits_add(edits, SPVK_EDIT_KEEP_ENTRY, "other");
  if (settings.refuse) ledger.refuse = ledger.requests + settings.refuse;
  if (settings.choices & IN_PLACE)
    try_in_place(data, size, edits, &ledger);
  else
    try_edits(data, size, edits, &ledger, settings.env);
  spvk_edits_destroy(edits);
  REQUIRE(!ledger.bytes_held);
  try_resource_edits(data, size, settings);
  return 0;
}
