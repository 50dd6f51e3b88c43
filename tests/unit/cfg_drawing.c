/* Control flow as DOT. */
#include "ledger.h"
#include "samples.h"

#define START                                                                                      \
  "OpMemoryModel Logical GLSL450\n%void = OpTypeVoid\n%fn = OpTypeFunction %void\n"                \
  "%bool = OpTypeBool\n%yes = OpConstantTrue %bool\n%work = OpFunction %void None %fn\n"

static Caught caught;

static spvk_status draw(const Sample *sample, const char *function, uint32_t flags) {
  caught.text[caught.length = 0] = '\0';
  return spvk_write_cfg(sample->module, sample->assembly, function, flags, catch_text, &caught,
                        NULL);
}

static void test_constructs(void) {
  Sample sample = sample_in("modules/constructs.spvasm");
  ASSERT(!spvk_write_cfg(sample.module, NULL, NULL, 0, catch_text, &caught, NULL));
  ASSERT(matches_golden(caught.text, "golden/constructs.dot"));
  static const char *const names[] = {"start", "walk", "walk(i1;", "20", "%20"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    ASSERT(!draw(&sample, names[i], 0) && strstr(caught.text, "cluster_20_0") &&
           !strstr(caught.text, "cluster_30_0"));
  ASSERT(draw(&sample, "wal", 0) == SPVK_BAD_ARGUMENT && !caught.length);
  ASSERT(draw(&sample, "7", 0) == SPVK_BAD_ARGUMENT);
  ASSERT(draw(&sample, NULL, 1u << 31) == SPVK_BAD_ARGUMENT);
  ASSERT(!draw(&sample, "20", SPVK_CFG_INSTRUCTIONS));
  ASSERT(strstr(caught.text, "\"%15\\l\" + \"  OpBranch %8\\l\""));
  free_sample(&sample);
}

static void test_unsound_functions(void) {
  Sample stray = sample_from(START "%a = OpLabel\nOpBranch %yes\nOpFunctionEnd");
  spvk_error error;
  caught.length = 0;
  ASSERT(spvk_write_cfg(stray.module, NULL, NULL, 0, catch_text, &caught, &error) == SPVK_INVALID);
  ASSERT(error.instruction == 6 && !caught.length);
  free_sample(&stray);
  Sample endless = sample_from(START "%a = OpLabel\nOpBranch %a\nOpFunctionEnd");
  ASSERT(!draw(&endless, "work", 0) && strstr(caught.text, "constraint=false"));
  free_sample(&endless);
}

static bool count_bytes(void *total, const char *text, size_t length) {
  *(size_t *)total += length;
  return text != NULL;
}

static void test_deep_nesting(void) {
  enum { DEPTH = 20000, ROOM = 160 };
  char *text = malloc((size_t)DEPTH * ROOM), *end = text;
  if (!text) exit(1);
  end += snprintf(end, sizeof START, "%s", START);
  for (int i = 0; i < DEPTH; i++)
    end += snprintf(end, ROOM,
                    "%%h%d = OpLabel\nOpSelectionMerge %%m%d None\n"
                    "OpBranchConditional %%yes %%h%d %%m%d\n%%m%d = OpLabel\nOpReturn\n",
                    i, i, i + 1, i, i);
  snprintf(end, ROOM, "%%h%d = OpLabel\nOpReturn\nOpFunctionEnd\n", DEPTH);
  Sample sample = sample_from(text);
  size_t total = 0;
  ASSERT(!spvk_write_cfg(sample.module, NULL, NULL, 0, count_bytes, &total, NULL));
  ASSERT(total > (size_t)DEPTH * 100 && total < (size_t)DEPTH * 600);
  free_sample(&sample);
  free(text);
}

static void test_failed_allocation(void) {
  Sample sample = sample_in("modules/constructs.spvasm");
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  ASSERT(!spvk_module_create(sample.words, sample.size, &allocator, &module, NULL));
  size_t request = 0, total = 0;
  do {
    ledger.refuse = ledger.requests + ++request;
    const spvk_status status =
        spvk_write_cfg(module, NULL, NULL, SPVK_CFG_INSTRUCTIONS, count_bytes, &total, NULL);
    ASSERT(has_refused(&ledger) ? status == SPVK_OUT_OF_MEMORY && !total : status == SPVK_OK);
  } while (has_refused(&ledger));
  spvk_module_destroy(module);
  ASSERT(request > 1 && !ledger.bytes_held);
  free_sample(&sample);
}

int main(void) {
  test_constructs();
  test_unsound_functions();
  test_deep_nesting();
  test_failed_allocation();
  return test_result();
}
