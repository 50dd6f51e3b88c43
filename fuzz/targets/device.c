/* The check against a device, in validation, in a list of requirements and in a pipeline. */
#include "entries.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Entry jobs[] = {{"validator", enter_validator_on_device, NEEDS_NOTHING},
                               {"profile", enter_profile, NEEDS_MODULE},
                               {"pipeline", enter_pipeline_on_device, NEEDS_MODULE}};
  for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
    Ledger ledger = {.refuse = settings_of(data, size).refuse};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    Call call = {.data = data, .size = size, .allocator = &allocator};
    const spvk_status status = enter(&jobs[i], &call);
    REQUIRE((status == SPVK_OUT_OF_MEMORY) == has_refused(&ledger) && !ledger.bytes_held);
  }
  return 0;
}
