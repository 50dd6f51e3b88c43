/* A module alone, and with a copy in which imports are exports and entry points have other names.
 */
#include "fuzz.h"
#include "grammar/grammar.h"

enum { FLAG_COUNT = SPVK_LINK_INVALID_INPUTS + 1, VERSION_WORD = 1 };

static void make_counterpart(uint32_t *words, size_t count, uint32_t choices) {
  if (count > VERSION_WORD && choices & 1) words[VERSION_WORD] = SPVK_SPIRV_VERSION(1, choices % 7);
  for (size_t at = SPVK_HEADER_WORDS, length; at < count; at += length) {
    uint32_t *inst = words + at;
    if (!(length = *inst >> 16) || length > count - at) return;
    if ((*inst & 0xFFFF) == OpEntryPoint && length > 3) inst[3] ^= 1;
    if ((*inst & 0xFFFF) == OpName && length > 2) inst[2] ^= choices >> 1 & 1;
    if ((*inst & 0xFFFF) == OpDecorate && length > 4 && inst[2] == Decoration_LinkageAttributes &&
        inst[length - 1] <= LinkageType_Import)
      inst[length - 1] ^= 1;
  }
}

static spvk_status link_with(const spvk_link_input *inputs, size_t count, uint32_t flags,
                             Ledger ledger) {
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_link_options *options = spvk_link_options_create(&allocator);
  spvk_binary *binary;
  const spvk_link_report *report;
  if (!options) return SPVK_OUT_OF_MEMORY;
  for (int flag = 0; flag < FLAG_COUNT; flag++)
    spvk_link_options_set_flag(options, (spvk_link_flag)flag, flags >> flag & 1);
  const spvk_status status = spvk_link(inputs, count, options, &binary, &report);
  REQUIRE(is_fit(status, &ledger) && !binary == (status != SPVK_OK));
  REQUIRE((report && report->file_count) == (status == SPVK_INVALID));
  for (size_t i = 0; report && i < report->file_count; i++)
    require_sound_report(report->files[i].report);
  spvk_binary_destroy(binary);
  spvk_link_report_destroy(report);
  spvk_link_options_destroy(options);
  REQUIRE(!ledger.bytes_held);
  return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  const Ledger ledger = {.refuse = settings.refuse};
  uint32_t *words = memcpy(malloc(size + 1), data, size);
  make_counterpart(words, size / 4, settings.choices);
  const spvk_link_input inputs[] = {{data, size, .file = "module"}, {words, size, .file = NULL}};
  link_with(inputs, 1, settings.flags, ledger);
  link_with(inputs, 2, settings.flags | 1 << SPVK_LINK_HIGHEST_VERSION, ledger);
  link_with(inputs, 2, ~settings.flags, (Ledger){0});
  free(words);
  return 0;
}
