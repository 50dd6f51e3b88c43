/* The IR: what it refuses to load or to write, and that its verifier sees a broken one. Round trips
 * are in changes/round_trips.spvasm. */
#include "ir/flow.h"
#include "ir/job.h"
#include "samples.h"

#define HEAD                                                                                       \
  "OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450 "                        \
  "%void = OpTypeVoid %signature = OpTypeFunction %void %bool = OpTypeBool "                       \
  "%yes = OpConstantTrue %bool "
#define FUNCTION(code)                                                                             \
  "%f = OpFunction %void None %signature %entry = OpLabel " code " OpFunctionEnd "

/* The rule and the message of the first finding, with no validation. */
static const char *refusal(const char *text, spvk_edit_kind kind, const char *argument) {
  static char answer[256];
  Sample sample = sample_from(text);
  spvk_edits *edits = spvk_edits_create(NULL);
  spvk_binary *binary;
  spvk_report *report;
  spvk_edits_set_validation(edits, false, NULL);
  spvk_edits_add(edits, kind, argument);
  const spvk_status status = spvk_edit(sample.words, sample.size, edits, &binary, &report);
  const spvk_finding *finding = spvk_report_finding(report, 0);
  ASSERT(status == (finding ? SPVK_INVALID : SPVK_OK) && !binary != !finding);
  (void)snprintf(answer, sizeof answer, "%s: %s", finding ? spvk_rule_name(finding->rule) : "",
                 finding ? finding->message : "");
  spvk_binary_destroy(binary);
  spvk_report_destroy(report);
  spvk_edits_destroy(edits);
  free_sample(&sample);
  return answer;
}

static void test_unsound_input(void) {
  static const char *const cases[][2] = {
      {HEAD FUNCTION("%a = OpLogicalNot %bool %b OpReturn"), "not defined"},
      {HEAD FUNCTION("%a = OpLogicalNot %bool %a OpReturn"), "before its definition"},
      {HEAD FUNCTION("OpReturn") "%g = OpFunction %void None %signature %l = OpLabel "
                                 "OpBranch %entry OpFunctionEnd",
       "of another function"},
      {HEAD FUNCTION("OpBranch %yes"), "needs a label"},
      {HEAD FUNCTION("OpReturn OpNop"), "outside any block"},
      {HEAD FUNCTION("OpSelectionMerge %entry None OpReturn"), "does not suit"},
      {HEAD FUNCTION("OpNop %a = OpPhi %bool OpReturn"), "too late"},
      {HEAD FUNCTION("%a = OpFunctionCall %void %yes OpReturn"), "no function"},
      {HEAD FUNCTION("%int = OpTypeInt 32 1 OpReturn"), "may not stand in a block"},
      {HEAD "OpReturn", "outside any function"},
      {HEAD "OpTypeForwardPointer %bool Private", "no pointer type"},
      {HEAD "%f = OpFunction %void None %signature", "no end"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *answer = refusal(cases[i][0], SPVK_EDIT_COMPACT_IDS, NULL);
    if (!ASSERT(strstr(answer, "change-input: ") == answer && strstr(answer, cases[i][1])))
      fprintf(stderr, "  %s\n", answer);
  }
  /* A wrong type does not stand in the way. */
  ASSERT_TEXT(
      refusal(HEAD FUNCTION("%a = OpIAdd %bool %yes %yes OpReturn"), SPVK_EDIT_COMPACT_IDS, NULL),
      ": ");
}

static void append_repeated(char *text, const char *piece, size_t count) {
  text += strlen(text);
  for (size_t i = 0; i < count; i++, text += strlen(piece)) memcpy(text, piece, strlen(piece) + 1);
}

static void test_limits(void) {
  enum { MOST_CHARACTERS = 4 * (UINT16_MAX - 3) - 1 };
  static char text[MOST_CHARACTERS + 16] = "main=";
  const char *module = HEAD "OpEntryPoint GLCompute %f \"main\" " FUNCTION("OpReturn");
  append_repeated(text, "n", MOST_CHARACTERS);
  ASSERT_TEXT(refusal(module, SPVK_EDIT_RENAME_ENTRY, text), ": ");
  append_repeated(text, "n", 1);
  ASSERT_TEXT(refusal(module, SPVK_EDIT_RENAME_ENTRY, text),
              "change-limit: an instruction would take more than 65535 words");
}

static const char diamond[] = HEAD FUNCTION(
    "OpSelectionMerge %end None OpBranchConditional %yes %then %end "
    "%then = OpLabel %a = OpLogicalNot %bool %yes %b = OpLogicalNot %bool %a OpBranch %end "
    "%end = OpLabel %phi = OpPhi %bool %yes %entry %b %then %c = OpLogicalNot %bool %phi OpReturn");

typedef struct {
  Sample sample;
  Job job;
} Patient;

static Node *named(Patient *patient, const char *name) {
  return job_node_of(&patient->job, sample_id(&patient->sample, name));
}

/* Breaks the IR in one way, and gives what the verifier has to say of it. NULL past the last. */
static const char *break_it(Patient *patient, int way) {
  Ir *ir = &patient->job.ir;
  Node *a = named(patient, "a"), *b = named(patient, "b"), *c = named(patient, "c");
  Node *phi = named(patient, "phi"), *end = named(patient, "end");
  switch (way) {
  case 0: ir_remove(ir, a); return "an operand is gone";
  case 1: ir_remove(ir, named(patient, "bool")); return "its type is gone";
  case 2: ir_set(c, 0, as_id(a)); return "an operand does not dominate it";
  case 3: ir_put(cursor_before(ir, a), b); return "an operand does not dominate it";
  case 4: ir_truncate(phi, 2); return "it misses a parent";
  case 5: ir_set(phi, 1, as_id(end)); return "it names what is no parent";
  case 6: ir_emit(cursor_before(ir, phi), OpNop, NULL, NO_OPERANDS); return "it comes late";
  case 7: ir_remove(ir, ir_last(ir, end)); return "a block ends in its one terminator";
  case 8: ir_block_after(ir, end); return "it is empty";
  case 9: b->previous = c->self; return "its links are crossed";
  case 10: c->flags |= NODE_REMOVED; return "it is removed but listed";
  default: return NULL;
  }
}

static bool test_verifier(int way) {
  Patient patient = {.sample = sample_from(diamond)};
  Job *job = &patient.job;
  ASSERT(job_open(job, NULL, NULL, patient.sample.words, patient.sample.size, (Validation){0}));
  ASSERT(!ir_verify(&job->ir).fault);
  const char *fault = break_it(&patient, way);
  if (fault) ASSERT_TEXT(ir_verify(&job->ir).fault, fault);
  job_verify(job, NULL, "the test");
  spvk_report *report;
  job_close(job, NULL, &report);
#ifdef SPVKIT_VERIFY
  ASSERT(fault ? report && spvk_report_finding(report, 0)->rule == spvk_rule_by_name("change-fault")
               : !report);
#endif
  spvk_report_destroy(report);
  free_sample(&patient.sample);
  return fault;
}

int main(void) {
  test_unsound_input();
  test_limits();
  for (int way = 0; test_verifier(way);) way++;
  return test_result();
}
