/* What is worked out from a module: its reflection and its specialization. */
#include "fuzz.h"

typedef struct {
  const spvk_module *module;
  const spvk_specialization *values;
  Settings settings;
  bool valid;
  Ledger *ledger;
} Subject;

/* What validates can be worked on, unless it is past a limit. */
static void require_fit(const Subject *subject, spvk_status status, const spvk_error *error) {
  REQUIRE(is_fit(status, subject->ledger));
  if (status != SPVK_INVALID) return;
  REQUIRE(*error->message);
  if (subject->valid && error->cause != SPVK_CAUSE_LIMIT) fprintf(stderr, "%s\n", error->message);
  REQUIRE(!subject->valid || error->cause == SPVK_CAUSE_LIMIT);
}

static void reflect(const Subject *subject) {
  const spvk_reflection *reflection;
  spvk_error error = {0};
  Digest digest = 0;
  const spvk_format format = subject->settings.choices & 2 ? SPVK_FORMAT_JSON : SPVK_FORMAT_TEXT;
  require_fit(subject, spvk_reflect(subject->module, subject->values, &reflection, &error), &error);
  if (reflection)
    require_fit(subject, spvk_write_reflection(reflection, format, digest_bytes, &digest), &error);
  spvk_reflection_destroy(reflection);
}

static void specialize(const Subject *subject) {
  spvk_binary *binary;
  spvk_error error = {0};
  require_fit(subject, spvk_specialize(subject->module, subject->values, &binary, &error), &error);
  if (!binary) return;
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  const spvk_status parsed = spvk_parse(words, 4 * count, NULL, NULL, NULL, NULL, NULL);
  REQUIRE(parsed == SPVK_OK || !subject->valid);
  spvk_binary_destroy(binary);
}

static void (*const jobs[])(const Subject *) = {reflect, specialize};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  if (spvk_module_create(data, size, &allocator, &module, NULL) != SPVK_OK) return 0;
  const Settings settings = settings_of(data, size);
  spvk_specialization *values = settings.choices & 1 ? edge_values(settings.flags) : NULL;
  const Subject subject = {module, values, settings, is_valid(data, size, settings.env), &ledger};
  for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
    ledger.refuse = settings.refuse ? ledger.requests + settings.refuse : 0;
    jobs[i](&subject);
  }
  spvk_specialization_destroy(values);
  spvk_module_destroy(module);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
