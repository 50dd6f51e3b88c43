/* The optimizer's options, its budgets, and variants. tests/changes has its transformations. */
#include "posix_threads.h"

#include "samples.h"

#define HEAD                                                                                       \
  "OpCapability Shader OpMemoryModel Logical GLSL450 "                                             \
  "OpEntryPoint Fragment %main \"main\" %out %used %spare OpExecutionMode %main OriginUpperLeft "  \
  "OpDecorate %out Location 0 OpDecorate %used Location 0 OpDecorate %spare Location 1 "           \
  "OpDecorate %on SpecId 0 OpDecorate %scale SpecId 7 "                                            \
  "%void = OpTypeVoid %action = OpTypeFunction %void %bool = OpTypeBool %float = OpTypeFloat 32 "  \
  "%mapping = OpTypeFunction %float %float %on = OpSpecConstantFalse %bool "                       \
  "%scale = OpSpecConstant %float 2 %to_in = OpTypePointer Input %float "                          \
  "%to_out = OpTypePointer Output %float %out = OpVariable %to_out Output "                        \
  "%used = OpVariable %to_in Input %spare = OpVariable %to_in Input "                              \
  "%main = OpFunction %void None %action %entry = OpLabel %x = OpLoad %float %used "

static const char switched[] =
    HEAD "OpSelectionMerge %merge None OpBranchConditional %on %then %merge %then = OpLabel "
         "%y = OpLoad %float %spare OpBranch %merge %merge = OpLabel "
         "%z = OpPhi %float %x %entry %y %then %r = OpFMul %float %z %scale "
         "OpStore %out %r OpReturn OpFunctionEnd";

static uint32_t count_of(const spvk_binary *binary, uint32_t opcode) {
  size_t count;
  uint32_t found = 0;
  const uint32_t *words = spvk_binary_words(binary, &count);
  ASSERT(spvk_validate(words, 4 * count, NULL, NULL) == SPVK_OK);
  for (size_t at = SPVK_HEADER_WORDS; at < count; at += words[at] >> 16)
    found += (words[at] & 0xFFFF) == opcode;
  return found;
}

static void test_options(void) {
  spvk_opt_options *options = spvk_opt_options_create(NULL);
  ASSERT(spvk_opt_options_set_recipe(options, (spvk_opt_recipe)3) == SPVK_BAD_ARGUMENT);
  ASSERT(spvk_opt_options_set_pass(options, (spvk_opt_pass)31, true) == SPVK_BAD_ARGUMENT);
  ASSERT(spvk_opt_options_set_flag(options, (spvk_opt_flag)31, true) == SPVK_BAD_ARGUMENT);
  Sample wrong = sample_from(HEAD "OpStore %out %on OpReturn OpFunctionEnd");
  spvk_binary *binary;
  spvk_report *report;
  ASSERT(spvk_optimize(wrong.words, wrong.size, options, &binary, &report) == SPVK_INVALID);
  ASSERT(!binary && spvk_report_count(report) == 1);
  spvk_report_destroy(report);
  spvk_opt_options_set_validation(options, false, NULL);
  ASSERT(spvk_optimize(wrong.words, wrong.size, options, &binary, NULL) == SPVK_OK);
  spvk_binary_destroy(binary);
  free_sample(&wrong);
  spvk_opt_options_destroy(options);
}

/* Each level calls the one below twice. */
static spvk_binary *optimize_call_tree(int depth) {
  static char text[1 << 15];
  size_t end = (size_t)snprintf(
      text, sizeof text,
      "%s %%r = OpFunctionCall %%float %%f%d %%x OpStore %%out %%r OpReturn OpFunctionEnd "
      "%%f0 = OpFunction %%float None %%mapping %%p = OpFunctionParameter %%float "
      "%%l = OpLabel %%q = OpFMul %%float %%p %%p OpReturnValue %%q OpFunctionEnd",
      HEAD, depth);
  for (int i = 1; i <= depth; i++)
    end += (size_t)snprintf(
        text + end, sizeof text - end,
        " %%f%d = OpFunction %%float None %%mapping %%p%d = OpFunctionParameter %%float "
        "%%l%d = OpLabel %%a%d = OpFunctionCall %%float %%f%d %%p%d "
        "%%b%d = OpFunctionCall %%float %%f%d %%a%d OpReturnValue %%b%d OpFunctionEnd",
        i, i, i, i, i - 1, i, i, i - 1, i, i);
  Sample tree = sample_from(text);
  spvk_binary *binary;
  ASSERT(spvk_optimize(tree.words, tree.size, NULL, &binary, NULL) == SPVK_OK);
  free_sample(&tree);
  return binary;
}

static void test_inlining_budget(void) {
  spvk_binary *shallow = optimize_call_tree(6), *deep = optimize_call_tree(60);
  ASSERT(count_of(shallow, SPVK_OpFunctionCall) == 0 && count_of(shallow, SPVK_OpFMul) == 64);
  ASSERT(count_of(deep, SPVK_OpFunctionCall) > 0 && count_of(deep, SPVK_OpFMul) <= 64);
  spvk_binary_destroy(shallow);
  spvk_binary_destroy(deep);
}

typedef struct {
  const spvk_variants *variants;
  struct {
    uint32_t is_on;
    float scale;
  } values;
  uint32_t products, variables;
} Request;

static void *make_variant(void *user) {
  static const spvk_spec_entry entries[] = {{0, 0, 4}, {7, 4, 4}, {99, 0, 8}};
  Request *request = user;
  const spvk_spec_table table = {3, entries, sizeof request->values, &request->values};
  spvk_binary *binary;
  if (spvk_variants_make(request->variants, &table, &binary, NULL) != SPVK_OK) return NULL;
  request->products = count_of(binary, SPVK_OpFMul);
  request->variables = count_of(binary, SPVK_OpVariable) + count_of(binary, SPVK_OpPhi) +
                       count_of(binary, SPVK_OpSpecConstant);
  spvk_binary_destroy(binary);
  return NULL;
}

static void make_both(Request *first, Request *second) {
#if HAS_THREADS
  pthread_t thread;
  if (!ASSERT(pthread_create(&thread, NULL, make_variant, first) == 0)) return;
  make_variant(second);
  pthread_join(thread, NULL);
#else
  make_variant(first);
  make_variant(second);
#endif
}

static void test_variants(void) {
  Sample sample = sample_from(switched);
  spvk_variants *variants;
  ASSERT(spvk_variants_create(sample.words, sample.size, NULL, &variants, NULL) == SPVK_OK);
  free_sample(&sample);
  Request plain = {variants, {0, 1.0f}, 9, 9}, scaled = {variants, {256, 3.0f}, 9, 9};
  make_both(&plain, &scaled);
  ASSERT(plain.products == 0 && plain.variables == 2);
  ASSERT(scaled.products == 1 && scaled.variables == 2);

  spvk_binary *binary;
  ASSERT(spvk_variants_make(variants, NULL, &binary, NULL) == SPVK_OK);
  ASSERT(count_of(binary, SPVK_OpFMul) == 1 && count_of(binary, SPVK_OpLabel) == 1);
  spvk_binary_destroy(binary);
  const spvk_spec_entry wrong[] = {{0, 0, 3}, {0, 0, 0}, {0, 5, 4}, {0, UINT32_MAX, 1}};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    const spvk_spec_table table = {1, &wrong[i], sizeof plain.values, &plain.values};
    ASSERT(spvk_variants_make(variants, &table, &binary, NULL) == SPVK_BAD_ARGUMENT && !binary);
  }
  spvk_variants_destroy(variants);
}

int main(void) {
  test_options();
  test_inlining_budget();
  test_variants();
  return test_result();
}
