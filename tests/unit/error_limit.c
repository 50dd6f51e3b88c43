/* Validation may reach its limit of errors at any stage, even before the first instruction. */
#include "samples.h"

static void stop_after_each_error(const char *text) {
  Sample sample = sample_from(text);
  spvk_val_options *options = spvk_val_options_create(NULL);
  ASSERT(spvk_validate(sample.words, sample.size, options, NULL) == SPVK_INVALID);
  for (uint32_t limit = 1; limit <= 3; limit++) {
    spvk_report *report;
    spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, limit);
    ASSERT(spvk_validate(sample.words, sample.size, options, &report) == SPVK_INVALID);
    ASSERT(spvk_report_count(report) >= 1 && spvk_report_count(report) <= limit);
    spvk_report_destroy(report);
  }
  spvk_val_options_destroy(options);
  free_sample(&sample);
}

/* With no limit of the caller's, a report still stays in proportion to its module. */
static void stop_at_the_library_limit(void) {
  enum { MISTAKES = 8192, COUNT = 5 + 2 * MISTAKES };
  static uint32_t words[COUNT] = {SPVK_MAGIC, 0x10000, 0, 1, 0};
  for (uint32_t i = 0; i < MISTAKES; i++) {
    words[5 + 2 * i] = 2 << 16 | SPVK_OpCapability;
    words[6 + 2 * i] = 0xFFFFFF;
  }
  spvk_val_options *options = spvk_val_options_create(NULL);
  spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, 0);
  spvk_report *report;
  ASSERT(spvk_validate(words, sizeof words, options, &report) == SPVK_INVALID);
  ASSERT(spvk_report_count(report) == 4096 + sizeof words / 1024);
  ASSERT(spvk_report_is_cut_short(report));
  spvk_report_destroy(report);
  spvk_val_options_destroy(options);
}

#define BARE_MODULE "OpCapability Shader\nOpMemoryModel Logical GLSL450\n%2 = OpTypeInt 32 0\n"

int main(void) {
  stop_after_each_error("OpMemberDecorateIdEXT %2 2 OffsetIdEXT %3\n" BARE_MODULE
                        "%3 = OpConstant %2 0");
  stop_after_each_error("OpTerminateRayKHR\n" BARE_MODULE);
  stop_at_the_library_limit();
  return test_result();
}
