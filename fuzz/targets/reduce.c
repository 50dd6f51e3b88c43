/* Each step of a reduction at some of its sites, on any module, and then the start of a search. */
#include "check.h"
#include "fuzz.h"
#include "link_entries.h"
#include "reduce/steps.h"

static void try_steps(const spvk_binary *module, Settings settings) {
  uint64_t seed = settings.flags << CHOICE_BITS | settings.choices;
  for (uint32_t step = 0; step < step_count; step++) {
    Ledger ledger = {.refuse = settings.refuse};
    const ReduceOptions options = {.allocator = ledger_allocator(&ledger)};
    const uint32_t first = random_below(&seed, 2) * random_below(&seed, 8);
    const Order order = {step, first, first + (1u << random_below(&seed, 8))};
    Attempt attempt;
    const bool had_memory = attempt_step(&options, module, order, &attempt);
    spvk_binary_destroy(attempt.binary);
    REQUIRE(had_memory != has_refused(&ledger) && !ledger.bytes_held);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  spvk_reduce_options *options = spvk_reduce_options_create(NULL);
  spvk_reducer *reducer;
  Digest digest = {0};
  spvk_reduce_options_set_validation(options, false, NULL);
  REQUIRE(is_verdict(spvk_reducer_create(data, size, options, &reducer, NULL)));
  if (reducer) try_steps(spvk_reducer_best(reducer), settings);
  REQUIRE(is_verdict(digest_reduction(&digest, data, size, NULL)));
  spvk_reducer_destroy(reducer);
  spvk_reduce_options_destroy(options);
  return 0;
}
