/* A finding names the cause of a mistake. The fixtures hold only its rule and its place. */
#include "samples.h"

#define SHADER(preamble)                                                                           \
  "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"                                           \
  "OpEntryPoint Vertex %main \"main\"\n" preamble "%void = OpTypeVoid\n"                           \
  "%fn = OpTypeFunction %void\n%bool = OpTypeBool\n%int = OpTypeInt 32 1\n"                        \
  "%true = OpConstantTrue %bool\n%one = OpConstant %int 1\n"                                       \
  "%local = OpTypePointer Function %int\n"
#define MAIN "%main = OpFunction %void None %fn\n%start = OpLabel\n"
#define END "OpReturn\nOpFunctionEnd\n"
#define DIAMOND                                                                                    \
  "OpSelectionMerge %join None\nOpBranchConditional %true %left %right\n"                          \
  "%left = OpLabel\n%a = OpIAdd %int %one %one\nOpBranch %join\n"                                  \
  "%right = OpLabel\n%b = OpIAdd %int %one %one\nOpBranch %join\n%join = OpLabel\n"
#define LOOP(body)                                                                                 \
  "%head = OpLabel\nOpLoopMerge %done %next None\nOpBranchConditional %true %body %done\n"         \
  "%body = OpLabel\n" body "%next = OpLabel\nOpBranch %head\n%done = OpLabel\n"
#define CALLER(name, callee)                                                                       \
  "%" name " = OpFunction %void None %fn\n%" name "_start = OpLabel\n%" name                       \
  "_call = OpFunctionCall %void %" callee "\n" END
#define POINTER_COPY                                                                               \
  "%holder = OpTypePointer Function %local\n" MAIN "%v = OpVariable %holder Function\n" END

typedef struct {
  const char *text;
  const char *said[3]; /* in the one finding or its notes */
  const char *unsaid;
} Row;

static const Row rows[] = {
    {SHADER("") MAIN DIAMOND "%p = OpPhi %int %a %left\n" END, {"edge from %right to %join"}, NULL},
    {SHADER("") MAIN DIAMOND "%p = OpPhi %int %b %left %b %right\n" END,
     {"takes %b on the edge from %left", "%start -> %left misses %right"},
     NULL},
    {SHADER("") MAIN DIAMOND "%p = OpPhi %int %left %a %right %b\n" END,
     {"the label %left where a value must be; each value comes before its block"},
     NULL},
    {SHADER("") MAIN DIAMOND "%c = OpIAdd %int %a %one\n" END,
     {"%start -> %right -> %join misses %left"},
     NULL},
    {SHADER("") MAIN "OpSelectionMerge %y None\nOpBranchConditional %start %x %y\n%x = "
                     "OpLabel\nOpBranch %y\n%y = OpLabel\n" END,
     {"must be a value, but is OpLabel"},
     NULL},
    {SHADER("") MAIN "%v = OpVariable %local Function\n" DIAMOND
                     "%p = OpPhi %local %v %left %v %right\n" END,
     {"pointer to Function"},
     "OpCapability"},
    {SHADER("") MAIN "OpSelectionMerge %end None\nOpBranchConditional %true %head %body\n" LOOP(
         "OpBranch %next\n") "OpBranch %end\n%end = OpLabel\n" END,
     {"%start branches to %body", "the header, %head"},
     NULL},
    {SHADER("%file = OpString \"a.vert\"\n") MAIN
     "OpSelectionMerge %end None\nOpBranchConditional %true %head %end\n" LOOP(
         "OpLine %file 8 0\nOpBranch %end\n") "OpBranch %end\n%end = OpLabel\n" END,
     {"--> a.vert:8", "%done, the merge block of the loop", "%next, the continue target"},
     NULL},
    {SHADER("") CALLER("main", "f") CALLER("f", "g") CALLER("g", "h") CALLER("h", "g"),
     {"cycle of calls %g -> %h -> %g", "%h calls %g"},
     "%f ->"},
    {SHADER("") "%twin = OpTypePointer Function %int\n" MAIN
                "%v = OpVariable %local Function\n%w = OpCopyObject %twin %v\n" END,
     {"pointer<Function, int> %twin", "pointer<Function, int> %local", "a type of its own"},
     NULL},
    {SHADER("") "%again = OpTypeInt 32 1\n%to = OpTypePointer Function %again\n" MAIN
                "%v = OpVariable %to Function\n%x = OpLoad %int %v\nOpStore %v %one\n" END,
     {"%again declares int a second time"},
     NULL},
    {SHADER("OpSource HLSL 600\n") POINTER_COPY, {"this looks like HLSL", "opt --legalize"}, NULL},
    {SHADER("") POINTER_COPY, {"if this is HLSL"}, NULL},
    {SHADER("OpSource GLSL 450\n") POINTER_COPY, {"logical pointer"}, "HLSL"},
};

static const char *text_of(const spvk_report *report) {
  static Caught caught;
  const spvk_file_report file = {.file = "a", .report = report};
  caught.length = 0;
  *caught.text = '\0';
  spvk_write_reports(&file, 1, SPVK_FORMAT_TEXT, NULL, catch_text, &caught);
  return caught.text;
}

static spvk_report *report_on(const char *text) {
  Sample sample = sample_from(text);
  spvk_val_options *options = spvk_val_options_create(NULL);
  spvk_report *report;
  spvk_val_options_set_env(options, SPVK_ENV_VULKAN_1_3);
  spvk_validate_assembly(sample.assembly, "a", options, &report);
  spvk_val_options_destroy(options);
  free_sample(&sample);
  return report;
}

static void check_row(const Row *row) {
  spvk_report *report = report_on(row->text);
  const char *text = text_of(report);
  bool is_right = spvk_report_count(report) == 1 && !(row->unsaid && strstr(text, row->unsaid));
  for (size_t i = 0; i < 3 && row->said[i]; i++) is_right &= strstr(text, row->said[i]) != NULL;
  if (!ASSERT(is_right)) fprintf(stderr, "wanted \"%s\" in:\n%s", row->said[0], text);
  spvk_report_destroy(report);
}

static void test_types_that_read_alike(void) {
  spvk_report *report = report_on(
      "OpCapability Shader\nOpExtension \"SPV_VALIDATOR_ignore_type_decl_unique\"\n"
      "OpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %main \"main\"\n%void = OpTypeVoid\n"
      "%fn = OpTypeFunction %void\n%a = OpTypeBool\n%b = OpTypeBool\n%t = OpConstantTrue %a\n" MAIN
      "%c = OpCopyObject %b %t\n" END);
  ASSERT(strstr(text_of(report), "bool %a") && strstr(text_of(report), "bool %b"));
  spvk_report_destroy(report);
}

/* Gives the last instruction with an opcode another length. */
static spvk_report *report_with_length(const char *text, uint32_t opcode, uint32_t length) {
  static uint32_t words[256];
  Sample sample = sample_from(text);
  size_t last = 0;
  spvk_report *report;
  memcpy(words, sample.words, sample.size);
  for (size_t at = SPVK_HEADER_WORDS; at < sample.size / 4; at += words[at] >> 16)
    if ((words[at] & 0xFFFF) == opcode) last = at;
  words[last] = length << 16 | opcode;
  spvk_validate(words, sample.size, NULL, &report);
  free_sample(&sample);
  return report;
}

static void test_wrong_lengths(void) {
  for (uint32_t length = 4; length <= 6; length += 2) {
    spvk_report *report = report_with_length(SHADER("") MAIN DIAMOND END, SPVK_OpIAdd, length);
    ASSERT(spvk_report_count(report) == 1 && strstr(text_of(report), "OpIAdd"));
    spvk_report_destroy(report);
  }
  spvk_report *report = report_with_length(
      "%glsl = OpExtInstImport \"GLSL.std.450\"\n%x = OpExtInst %t %glsl Pow %a %b\n",
      SPVK_OpExtInst, 6);
  ASSERT(spvk_report_count(report) == 1 && strstr(text_of(report), "OpExtInst Pow ends"));
  spvk_report_destroy(report);
}

static void test_short_source_line(void) {
  spvk_report *report = report_on(
      "OpCapability Shader\n%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
      "OpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %main \"main\"\n"
      "%file = OpString \"light.hlsl\"\n%text = OpString \"ab\"\n%void = OpTypeVoid\n"
      "%fn = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n"
      "%nine = OpConstant %uint 9\n%source = OpExtInst %void %set DebugSource %file %text\n" MAIN
      "%line = OpExtInst %void %set DebugLine %source %one %one %one %nine\n" END);
  ASSERT(strstr(text_of(report), "line 1 of \"light.hlsl\""));
  spvk_report_destroy(report);
}

int main(void) {
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) check_row(&rows[i]);
  test_types_that_read_alike();
  test_wrong_lengths();
  test_short_source_line();
  return test_result();
}
