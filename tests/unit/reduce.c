/* Reductions of one module, under tests that each call for other cuts. */
#include "ledger.h"
#include "samples.h"

enum { MOST_PARTS = 4, MOST_OUT = 5 };

typedef struct {
  const char *needs[MOST_PARTS]; /* the test: the text has each of these */
  bool (*also)(const char *text);
  const char *cuts[MOST_PARTS];  /* descriptions of candidates that must have been accepted */
  const char *lacks[MOST_PARTS]; /* what the result may not have */
} Trial;

/* Whether the result of OpBitReverse is the first operand of OpBitwiseXor, or of OpNot and so on.
 */
static bool feeds_the_xor(const char *text) {
  char reversed[32] = "", used[32] = "", negated[32] = "";
  for (const char *line = text; line; line = strchr(line + 1, '\n')) {
    char result[32], opcode[32], operand[32];
    if (sscanf(line, " %31s = %31s %*s %31s", result, opcode, operand) != 3) continue;
    if (strcmp(opcode, "OpBitReverse") == 0) memcpy(reversed, result, sizeof result);
    if (strcmp(opcode, "OpNot") == 0 && strcmp(operand, reversed) == 0)
      memcpy(negated, result, sizeof result);
    if (strcmp(opcode, "OpBitwiseXor") == 0) memcpy(used, operand, sizeof operand);
  }
  return *used && (strcmp(used, reversed) == 0 || strcmp(used, negated) == 0);
}

static const Trial trials[] = {
    {{"OpShiftLeftLogical"},
     .cuts = {"removing debug information", "removing entry points", "removing functions",
              "flattening functions"},
     .lacks = {"OpBranch", "OpName", "OpVariable", "Float64"}},
    {{"OpAtomicIAdd"},
     .cuts = {"removing members", "removing decorations", "removing capabilities and modes",
              "removing unused declarations"},
     .lacks = {"%uint %uint\n", "Restrict", "OpLoad"}},
    {{"OpBitReverse"},
     .cuts = {"removing instructions", "moving functions into their callers"},
     .lacks = {"Parameter"}},
    {{"OpBitReverse", "OpFunctionCall"}, .cuts = {"removing parameters"}, .lacks = {"Parameter"}},
    {{"OpLoopMerge"},
     .cuts = {"removing constructs", "compacting ids"},
     .lacks = {"OpSelectionMerge", "OpPhi"}},
    {{"OpLoopMerge", "OpShiftLeftLogical"},
     .cuts = {"flattening constructs"},
     .lacks = {"OpSwitch"}},
    {{"OpSwitch", " 9 %"},
     .cuts = {"removing cases", "opening loops"},
     .lacks = {" 7 %", "OpLoopMerge"}},
    {{"OpSwitch"}, .cuts = {"choosing branches", "joining blocks"}, .lacks = {" 7 %", " 9 %"}},
    {{"12345"}, .cuts = {"removing declarations"}, .lacks = {"OpTypeStruct", "OpTypeBool"}},
    {{"OpBitReverse"}, feeds_the_xor, .cuts = {"bypassing instructions"}, .lacks = {"OpNot"}},
};

static const char *text_of(const spvk_binary *binary) {
  static Caught caught;
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  caught.length = 0;
  ASSERT(spvk_write_disassembly(words, 4 * count, SPVK_DIS_NO_INDENT, NULL, catch_text, &caught,
                                NULL, NULL) == SPVK_OK);
  return caught.text;
}

static size_t words_in(const spvk_binary *binary) {
  size_t count;
  spvk_binary_words(binary, &count);
  return count;
}

static bool is_interesting(const Trial *trial, const spvk_binary *binary) {
  const char *text = text_of(binary);
  for (size_t i = 0; i < MOST_PARTS && trial->needs[i]; i++)
    if (!strstr(text, trial->needs[i])) return false;
  return !trial->also || trial->also(text);
}

typedef struct {
  const Sample *sample;
  const Trial *trial;
  size_t width;      /* candidates out at once */
  uint32_t function; /* to keep to */
  const spvk_allocator *allocator;
  Caught result, accepted;
} Run;

static void hear(Run *run, spvk_reducer *reducer, spvk_candidate *candidate, bool is_stale) {
  const spvk_binary *binary = spvk_candidate_binary(candidate);
  const char *description = spvk_candidate_description(candidate);
  const bool verdict = is_interesting(run->trial, binary);
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  ASSERT(spvk_validate(words, 4 * count, NULL, NULL) == SPVK_OK);
  ASSERT(is_stale || count <= words_in(spvk_reducer_best(reducer)));
  ASSERT(spvk_reducer_judge(reducer, candidate, verdict) == (verdict && !is_stale));
  if (verdict && !is_stale) catch_text(&run->accepted, description, strlen(description));
}

static spvk_status reduce(Run *run) {
  spvk_reduce_options *options = spvk_reduce_options_create(run->allocator);
  spvk_reducer *reducer = NULL;
  if (!options) return SPVK_OUT_OF_MEMORY;
  spvk_reduce_options_set_function(options, run->function);
  spvk_status status =
      spvk_reducer_create(run->sample->words, run->sample->size, options, &reducer, NULL);
  spvk_reduce_options_destroy(options);
  while (status == SPVK_OK) {
    spvk_candidate *out[MOST_OUT];
    size_t count = 0, before = run->accepted.length;
    while (count < run->width && (status = spvk_reducer_propose(reducer, &out[count])) == SPVK_OK)
      count++;
    if (status == SPVK_OUT_OF_MEMORY) break; /* with candidates out */
    for (size_t i = 0; i < count; i++) hear(run, reducer, out[i], run->accepted.length != before);
    if (count) status = SPVK_OK;
  }
  if (status == SPVK_END) {
    const char *text = text_of(spvk_reducer_best(reducer));
    catch_text(&run->result, text, strlen(text));
  }
  spvk_reducer_destroy(reducer);
  return status;
}

static void test_trial(const Sample *sample, const Trial *trial) {
  static Run run, wide;
  const int earlier = failed_checks;
  run = (Run){sample, trial, .width = 1};
  wide = (Run){sample, trial, .width = MOST_OUT};
  ASSERT(reduce(&run) == SPVK_END && reduce(&wide) == SPVK_END);
  ASSERT_TEXT(wide.result.text, run.result.text);
  for (size_t i = 0; i < MOST_PARTS; i++) {
    ASSERT(!trial->needs[i] || strstr(run.result.text, trial->needs[i]));
    ASSERT(!trial->cuts[i] || strstr(run.accepted.text, trial->cuts[i]));
    ASSERT(!trial->lacks[i] || !strstr(run.result.text, trial->lacks[i]));
  }
  if (failed_checks != earlier)
    fprintf(stderr, "for %s: %s\n%s\n", trial->needs[0], run.accepted.text, run.result.text);
}

static void test_one_function(const Sample *sample) {
  static Run run;
  run = (Run){sample, &trials[0], .width = 1, .function = sample_id(sample, "mix")};
  ASSERT(reduce(&run) == SPVK_END);
  ASSERT(!strstr(run.result.text, "OpBitReverse"));
  ASSERT(strstr(run.result.text, "OpLoopMerge") && strstr(run.result.text, "UMax") &&
         strstr(run.result.text, "OpName"));
  run.function = sample_id(sample, "magic");
  ASSERT(reduce(&run) == SPVK_BAD_ARGUMENT);
}

static void test_without_memory(const Sample *sample) {
  static Run run;
  for (size_t request = 1;; request += 1 + request / 16) {
    Ledger ledger = {.refuse = request};
    const spvk_allocator allocator = ledger_allocator(&ledger);
    run = (Run){sample, &trials[1], .width = 2, .allocator = &allocator};
    const spvk_status status = reduce(&run);
    ASSERT(status == (has_refused(&ledger) ? SPVK_OUT_OF_MEMORY : SPVK_END) && !ledger.bytes_held);
    if (!has_refused(&ledger)) return;
  }
}

static void test_invalid_input(void) {
  Sample sample = sample_from("OpCapability Shader\nOpMemoryModel Logical GLSL450\n");
  spvk_reduce_options *options = spvk_reduce_options_create(NULL);
  spvk_reducer *reducer;
  spvk_candidate *candidate;
  spvk_report *report;
  ASSERT(spvk_reducer_create(sample.words, sample.size, options, &reducer, &report) ==
         SPVK_INVALID);
  ASSERT(!reducer && spvk_report_count(report) == 1);
  spvk_report_destroy(report);
  spvk_reduce_options_set_validation(options, false, NULL);
  if (ASSERT(spvk_reducer_create(sample.words, sample.size, options, &reducer, NULL) == SPVK_OK) &&
      ASSERT(spvk_reducer_propose(reducer, &candidate) == SPVK_OK))
    ASSERT(!strstr(text_of(spvk_candidate_binary(candidate)), "OpCapability"));
  spvk_reducer_destroy(reducer);
  spvk_reduce_options_destroy(options);
  free_sample(&sample);
}

int main(void) {
  Sample sample = sample_in("modules/tangle.spvasm");
  for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) test_trial(&sample, &trials[i]);
  test_one_function(&sample);
  test_without_memory(&sample);
  test_invalid_input();
  free_sample(&sample);
  return test_result();
}
