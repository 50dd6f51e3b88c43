/* Whole pipelines, and the edits of inputs, outputs and features, all with no validation. */
#include "fuzz.h"
#include "stage_entries.h"

typedef enum { EDITS, LIVE_INPUTS, AFTER_VERTEX, BEFORE_FRAGMENT, TRIAL_COUNT } Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  /* The seeds have few bits set, and should get most edits. */
  const uint32_t chosen = ~(settings.flags | settings.choices << FLAG_BITS);
  for (Trial trial = EDITS; trial < TRIAL_COUNT; trial++) {
    Ledger ledger = {.refuse = settings.refuse};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    Digest digest = {0};
    const spvk_status status =
        trial == EDITS ? digest_stage_edits(&digest, data, size, chosen, &allocator)
        : trial == LIVE_INPUTS
            ? spvk_list_live_inputs(data, size, &allocator, digest_live_input, &digest)
            : digest_with_neighbour(&digest, data, size, trial == AFTER_VERTEX, &allocator);
    REQUIRE(is_fit(status, &ledger) && !ledger.bytes_held);
  }
  return 0;
}
