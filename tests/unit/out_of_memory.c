/* Each allocation fails in turn, through every entry. Arguments name fixtures to use in place of
 * the samples here. */
#include "entries.h"
#include "fixture_texts.h"
#include "large_samples.h"
#include "ledger.h"

static unsigned long refusals;

static void refuse_each(const Entry *entry, Call call, const char *name) {
  for (size_t request = 1;; request++) {
    Ledger ledger = {.refuse = request};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    call.allocator = &allocator;
    const spvk_status status = enter(entry, &call);
    const bool is_right =
        has_refused(&ledger) ? status == SPVK_OUT_OF_MEMORY : status <= SPVK_INVALID;
    if (!ASSERT(is_right) || !ASSERT(ledger.bytes_held == 0))
      fprintf(stderr, "  %s: %s, request %lu: %s\n", name, entry->name, (unsigned long)request,
              spvk_status_text(status));
    if (!has_refused(&ledger)) return;
    refusals++;
  }
}

static void try_text(const char *text, spvk_env env, void *name) {
  spvk_assembly *assembly;
  spvk_assemble(text, strlen(text), env, 0, NULL, &assembly);
  Call call = {.text = text, .env = env};
  call.data = spvk_assembly_words(assembly, &call.size);
  call.size = call.data ? 4 * call.size : 0;
  if (!call.data) call.data = "";
  for (size_t i = 0; i < ENTRY_COUNT; i++) refuse_each(&entries[i], call, name);
  spvk_assembly_destroy(assembly);
}

static void try_mixed(unsigned count, const char *last_code, spvk_status verdict) {
  const Shape shape = mixed_shape(count);
  char *text = shape_text(&shape, last_code);
  ASSERT(enter_assembler(&(Call){.text = text, .env = SPVK_ENV_VULKAN_1_3}) == verdict);
  try_text(text, SPVK_ENV_VULKAN_1_3, "mixed");
  free(text);
}

static void try_parsing_a_setting(void) {
  enum { LONG_NAME = 1 << 17 };
  static char setting[LONG_NAME + 3];
  memcpy((char *)memset(setting, 'n', LONG_NAME) + LONG_NAME, "=1", 3);
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_specialization *values = spvk_specialization_create(&allocator);
  ledger.refuse = ledger.requests + 1;
  ASSERT(spvk_specialization_parse(values, setting) == SPVK_OUT_OF_MEMORY);
  spvk_specialization_destroy(values);
  ASSERT(ledger.bytes_held == 0);
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) visit_fixture(argv[i], try_text, argv[i]);
  if (argc == 1) {
    /* An arena starts on the stack. Each size outgrows that at a different stage of the work. */
    for (unsigned count = 1; count < 400; count += 3 + count / 3) {
      try_mixed(count, "", SPVK_OK);
      try_mixed(count, "%sum = OpIAdd %bool %place1 %zero", SPVK_INVALID);
    }
    try_mixed(100, "%sum = OpNothing", SPVK_INVALID);
    visit_fixture("modules/resources.spvasm", try_text, "resources");
    visit_fixture("modules/interfaces.spvasm", try_text, "interfaces");
    visit_fixture("modules/wasteful.spvasm", try_text, "wasteful");
    visit_fixture("modules/sources.spvasm", try_text, "sources");
    visit_fixture("lint/derivatives.spvasm", try_text, "derivatives");
    visit_fixture("lint/variables.spvasm", try_text, "variables");
    try_parsing_a_setting();
  }
  printf("%lu allocations refused\n", refusals);
  ASSERT(refusals > 0);
  return test_result();
}
