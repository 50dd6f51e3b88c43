/* The optimizer, with a recipe or any choice of passes. Any bytes are safe, and a module that is
 * valid by the strict rules comes out valid, with the IR sound after each pass. */
#include "fuzz.h"
#include "optimize_entries.h"

enum {
  PICKS_PASSES = 1,
  FOR_SPEED = 2,
  LEGALIZES = 4,
  AS_VARIANT = 8,
  MERGES_RETURNS = 16,
  KEEPS = 32
};

static void choose_passes(spvk_opt_options *options, Settings settings) {
  if (settings.choices & FOR_SPEED) spvk_opt_options_set_recipe(options, SPVK_OPT_FOR_SPEED);
  for (uint32_t pass = 0; settings.choices & PICKS_PASSES && pass < FLAG_BITS; pass++)
    spvk_opt_options_set_pass(options, (spvk_opt_pass)pass, settings.flags >> pass & 1);
  spvk_opt_options_set_pass(options, SPVK_PASS_LEGALIZE, settings.choices & LEGALIZES);
  spvk_opt_options_set_pass(options, SPVK_PASS_MERGE_RETURNS, settings.choices & MERGES_RETURNS);
  spvk_opt_options_set_flag(options, SPVK_OPT_ALLOW_ILLEGAL, true);
  for (int flag = SPVK_OPT_KEEP_BINDINGS; flag <= SPVK_OPT_KEEP_IDS; flag++)
    spvk_opt_options_set_flag(options, (spvk_opt_flag)flag, settings.choices & KEEPS);
}

static bool is_strictly_valid(const uint8_t *data, size_t size, spvk_val_options *validation) {
  spvk_val_options_set_flag(validation, SPVK_VAL_STRICT, true);
  const spvk_status status = spvk_validate(data, size, validation, NULL);
  spvk_val_options_set_flag(validation, SPVK_VAL_STRICT, false);
  return status == SPVK_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_val_options *validation = spvk_val_options_create(NULL);
  spvk_val_options_set_env(validation, settings.env);
  const bool is_sound = is_strictly_valid(data, size, validation);
  spvk_opt_options *options = thorough_options(&allocator);
  choose_passes(options, settings);
  spvk_opt_options_set_validation(options, is_sound, validation);
  if (settings.refuse) ledger.refuse = ledger.requests + settings.refuse;

  spvk_binary *binary;
  spvk_report *report = NULL;
  const bool is_variant = settings.choices & AS_VARIANT;
  const spvk_status status = is_variant ? make_sample_variant(data, size, options, &binary)
                                        : spvk_optimize(data, size, options, &binary, &report);
  REQUIRE(is_fit(status, &ledger) && !binary == (status != SPVK_OK));
  require_sound_report(report);
  /* Other values of its constants may make a module invalid. */
  if (is_sound && !is_variant && !has_refused(&ledger)) {
    size_t count;
    REQUIRE(status == SPVK_OK);
    const uint32_t *words = spvk_binary_words(binary, &count);
    REQUIRE(is_valid(words, 4 * count, settings.env));
  }
  spvk_binary_destroy(binary);
  spvk_report_destroy(report);
  spvk_opt_options_destroy(options);
  spvk_val_options_destroy(validation);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
