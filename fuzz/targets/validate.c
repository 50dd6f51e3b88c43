/* The validator under every environment and option, and the rendering of its findings. */
#include "fuzz.h"

enum {
  FORMAT_MASK = 3,
  TIGHT_LIMITS = 1 << 2,
  ALLOW_ALL = 1 << 3,
  NO_ERROR_LIMIT = 1 << 4,
  SPECIALIZED = 1 << 5,
  CHOOSE_ENV = 1 << 6
};

static void apply(spvk_val_options *options, Settings settings) {
  spvk_val_options_set_env(options, settings.env);
  for (int flag = 0; flag < FLAG_BITS; flag++)
    spvk_val_options_set_flag(options, (spvk_val_flag)flag, settings.flags >> flag & 1);
  for (int limit = 0; settings.choices & TIGHT_LIMITS && limit <= SPVK_LIMIT_ERRORS; limit++)
    if (limit != SPVK_LIMIT_ID_BOUND) spvk_val_options_set_limit(options, (spvk_val_limit)limit, 2);
  for (int kind = 0; settings.choices & FORMAT_MASK && kind <= SPVK_HEAP_TENSOR; kind++)
    spvk_val_options_set_descriptor_layout(options, (spvk_heap_resource)kind, 8u << kind, 8);
  for (size_t i = 0; settings.choices & ALLOW_ALL && spvk_rule_at(i); i++)
    spvk_val_options_allow(options, spvk_rule_at(i));
  if (settings.choices & NO_ERROR_LIMIT) spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, 0);
}

static bool has_error(const spvk_report *report) {
  for (size_t i = 0; i < spvk_report_count(report); i++)
    if (spvk_report_finding(report, i)->severity == SPVK_SEVERITY_ERROR) return true;
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_val_options *options = spvk_val_options_create(&allocator);
  spvk_specialization *values = settings.choices & SPECIALIZED ? edge_values(settings.flags) : NULL;
  apply(options, settings);
  spvk_val_options_set_specialization(options, values);

  uint8_t *swapped = swapped_copy(data, size);
  const spvk_status verdict = spvk_validate(swapped, size, options, NULL);
  REQUIRE(is_verdict(verdict));
  free_swapped(swapped);
  spvk_env chosen;
  if (settings.choices & CHOOSE_ENV && settings.choices & TIGHT_LIMITS)
    REQUIRE(is_verdict(spvk_choose_env(data, size, options, &chosen)));

  spvk_report *report;
  if (settings.refuse) ledger.refuse = ledger.requests + settings.refuse;
  const spvk_status status = spvk_validate(data, size, options, &report);
  if (has_refused(&ledger)) {
    REQUIRE(status == SPVK_OUT_OF_MEMORY && !report);
  } else {
    Digest digest = 0;
    REQUIRE(status == verdict && has_error(report) == (status == SPVK_INVALID));
    require_sound_report(report);
    REQUIRE(is_fit(digest_report(&digest, report, settings.choices & FORMAT_MASK, &allocator),
                   &ledger));
  }
  spvk_report_destroy(report);
  spvk_val_options_destroy(options);
  spvk_specialization_destroy(values);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
