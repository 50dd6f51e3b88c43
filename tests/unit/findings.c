/* What findings say, where they point, and how they are written out. */
#include "samples.h"

static void check_format(const spvk_report *report, spvk_format format, const char *golden) {
  static Caught caught;
  caught.length = 0;
  const spvk_file_report files[] = {{.file = "out dir/lighting.spv", .report = report},
                                    {.file = "fine.spv", .chosen_env = "vulkan1.1"},
                                    {.file = "gone.spv", .failure = "no such file"}};
  ASSERT(spvk_write_reports(files, 3, format, NULL, catch_text, &caught) == SPVK_OK);
  ASSERT(matches_golden(caught.text, golden));
}

static void test_formats(void) {
  Sample sample = sample_in("../examples/lighting.spvasm");
  spvk_report *report;
  ASSERT(spvk_validate(sample.words, sample.size, NULL, &report) == SPVK_INVALID);
  free_sample(&sample);
  check_format(report, SPVK_FORMAT_TEXT, "golden/findings.txt");
  check_format(report, SPVK_FORMAT_COLOR_TEXT, "golden/findings-colour.txt");
  check_format(report, SPVK_FORMAT_JSON, "golden/findings.json");
  check_format(report, SPVK_FORMAT_SARIF, "golden/findings.sarif");
  spvk_report_destroy(report);
}

#define HEAD "OpCapability Shader\nOpCapability Linkage\n"
#define MODEL "OpMemoryModel Logical GLSL450\n"
#define TYPES                                                                                      \
  "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%one = OpConstant "     \
  "%uint 1\n%two = OpConstant %uint 2\n"
#define START "%f = OpFunction %void None %fn\n%start = OpLabel\n"
#define MISTAKE "%x = OpFAdd %uint %one %one\n"
#define END "OpReturn\nOpFunctionEnd\n"

/* Validates the words alone, and gives the one finding's report. */
static spvk_report *only_finding(const char *text) {
  Sample sample = sample_from(text);
  spvk_report *report;
  spvk_validate(sample.words, sample.size, NULL, &report);
  free_sample(&sample);
  if (!ASSERT(spvk_report_count(report) == 1)) exit(1);
  return report;
}

static void check_source(const char *text, const char *file, uint32_t line, const char *quoted) {
  spvk_report *report = only_finding(text);
  const spvk_source source = spvk_report_finding(report, 0)->source;
  ASSERT(source.line == line);
  ASSERT(file ? same_text(source.file, file) : !source.file);
  ASSERT(quoted ? same_text(source.text, quoted) : !source.text);
  spvk_report_destroy(report);
}

static void test_source_lines(void) {
#define SOURCE(text)                                                                               \
  HEAD MODEL "%file = OpString \"a.frag\"\nOpSource GLSL 450 %file \"" text "\"\n"
  check_source(SOURCE("one\r\n\ttw") "OpSourceContinued \"o\r\n\"\n" TYPES START
                                     "OpLine %file 2 0\n" MISTAKE END,
               "a.frag", 2, " two");
  check_source(SOURCE("// added\n#line 1\none\ntwo") TYPES START "OpLine %file 1 0\n" MISTAKE END,
               "a.frag", 1, "one");
  check_source(SOURCE("one") TYPES START "OpLine %file 9 0\n" MISTAKE END, "a.frag", 9, NULL);
  check_source(SOURCE("one") TYPES START "OpLine %file 1 0\nOpNoLine\n" MISTAKE END, NULL, 0, NULL);
  check_source(SOURCE("one") TYPES START
               "OpLine %file 1 0\nOpBranch %next\n%next = OpLabel\n" MISTAKE END,
               NULL, 0, NULL);
  check_source(HEAD
               "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n" MODEL
               "%file = OpString \"b.hlsl\"\n%text = OpString \"one\ntwo\"\n" TYPES
               "%source = OpExtInst %void %set DebugSource %file %text\n" START
               "%line = OpExtInst %void %set DebugLine %source %two %two %one %one\n" MISTAKE END,
               "b.hlsl", 2, "two");
}

static void test_names_stay_text(void) {
  static Caught caught;
  spvk_report *report = only_finding(
      HEAD MODEL "OpName %f \"\x1b[2J\xff\xc2\x9b\xc3\xa9\\\"\"\n" TYPES START MISTAKE END);
  ASSERT_TEXT(spvk_report_finding(report, 0)->function, "\\x1b[2J\\xff\\xc2\\x9b\xc3\xa9\"");
  const spvk_file_report file = {.file = "a\n\xff\"", .report = report};
  ASSERT(spvk_write_reports(&file, 1, SPVK_FORMAT_JSON, NULL, catch_text, &caught) == SPVK_OK);
  ASSERT(strstr(caught.text, "{\"file\": \"a\\u000a\\ufffd\\\"\"") == caught.text);
  spvk_report_destroy(report);
}

static void test_ids_are_told_apart(void) {
  spvk_report *report =
      only_finding(HEAD MODEL "OpName %8 \"p\"\nOpName %9 \"p\"\n" TYPES "%float = OpTypeFloat 32\n"
                              "%to_uint = OpTypePointer Function %uint\n"
                              "%to_float = OpTypePointer Function %float\n" START
                              "%8 = OpVariable %to_uint Function\n"
                              "%9 = OpVariable %to_float Function\n"
                              "OpCopyMemory %8 %9\n" END);
  const spvk_finding *finding = spvk_report_finding(report, 0);
  ASSERT_TEXT(finding->instruction_text, "OpCopyMemory %p %p_0");
  ASSERT_TEXT(finding->message, "Target (%p) points to uint, but Source (%p_0) points to float");
  ASSERT(spvk_finding_id(finding, 0)->id == 8 && spvk_finding_id(finding, 2)->id == 9);
  ASSERT_TEXT(spvk_finding_id(finding, 2)->name, "%p_0");
  ASSERT_TEXT(spvk_finding_id(finding, 3)->name, "%float");
  ASSERT(!spvk_finding_id(finding, 4));
  spvk_report_destroy(report);
}

static void test_sarif_paths_and_braces(void) {
  static const char *const rows[][2] = {{"C:\\src\\a b.frag", "\"file:///C:/src/a%20b.frag\""},
                                        {"d:/a.frag", "\"file:///d:/a.frag\""},
                                        {"\\\\?\\C:\\a.frag", "\"file:///C:/a.frag\""},
                                        {"\\\\share\\a.frag", "\"file://share/a.frag\""},
                                        {"\\\\?\\UNC\\share\\a.frag", "\"file://share/a.frag\""},
                                        {"/src/a.frag", "\"file:///src/a.frag\""},
                                        {"src\\c:a.frag", "\"src/c%3Aa.frag\""}};
  static Caught caught;
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
    const spvk_file_report file = {.file = rows[i][0], .failure = "f{0}"};
    caught.length = 0;
    ASSERT(spvk_write_reports(&file, 1, SPVK_FORMAT_SARIF, NULL, catch_text, &caught) == SPVK_OK);
    ASSERT(strstr(caught.text, rows[i][1]) && strstr(caught.text, "\"f{{0}}\""));
  }
}

/* A log keeps nothing of what it is given. */
static void test_log(void) {
  static Caught caught;
  char name[] = "gone.spv";
  spvk_report_log *log;
  ASSERT(spvk_report_log_open((spvk_format)99, NULL, catch_text, &caught, &log) ==
         SPVK_BAD_ARGUMENT);
  ASSERT(spvk_report_log_open(SPVK_FORMAT_SARIF, NULL, catch_text, &caught, &log) == SPVK_OK);
  spvk_report *report = only_finding(HEAD MODEL TYPES START MISTAKE END);
  ASSERT(!spvk_report_log_add(log, &(const spvk_file_report){.file = "a.spv", .report = report}));
  ASSERT(!spvk_report_log_add(log, &(const spvk_file_report){.file = name, .failure = name}));
  spvk_report_destroy(report);
  *name = 'd';
  ASSERT(spvk_report_log_close(log) == SPVK_OK);
  ASSERT(strstr(caught.text, "\"startLine\": 1, \"byteOffset\": 144"));
  ASSERT(strstr(caught.text, "gone.spv") && !strstr(caught.text, "done.spv"));
}

static const char *first_rule(const spvk_report *report) {
  return report ? spvk_rule_name(spvk_report_finding(report, 0)->rule) : "";
}

static void test_assembly_input(void) {
  Sample sample = sample_from(HEAD MODEL TYPES START "  %sum = OpIAdd %uint %one %fn\n" END);
  spvk_report *report;
  ASSERT(spvk_validate_assembly(sample.assembly, "mine.spvasm", NULL, &report) == SPVK_INVALID);
  const spvk_finding *finding = spvk_report_finding(report, 0);
  ASSERT(strstr(finding->message, "%fn") && finding->source.line == 11 &&
         finding->source.column == 3);
  ASSERT_TEXT(finding->source.file, "mine.spvasm");
  spvk_report_destroy(report);
  free_sample(&sample);

  static const char misspelt[] = "OpCapabilty Shader\nOpNop\nOpCapability Shadr\n";
  spvk_assembly *assembly;
  spvk_assemble(misspelt, strlen(misspelt), SPVK_ENV_SPV_1_6, 0, NULL, &assembly);
  ASSERT(spvk_validate_assembly(assembly, "mine.spvasm", NULL, &report) == SPVK_INVALID);
  ASSERT_TEXT(first_rule(report), "assembly-syntax");
  ASSERT(spvk_report_count(report) == 2 && spvk_report_finding(report, 1)->source.line == 3);
  spvk_report_destroy(report);
  spvk_assembly_destroy(assembly);
}

static void test_error_limit_and_allow(void) {
  Sample sample = sample_in("../examples/lighting.spvasm");
  spvk_val_options *options = spvk_val_options_create(NULL);
  spvk_report *report;
  spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, 1);
  ASSERT(spvk_validate_module(sample.module, options, &report) == SPVK_INVALID);
  ASSERT(spvk_report_count(report) == 1 && spvk_report_is_cut_short(report));
  spvk_report_destroy(report);
  free_sample(&sample);

  sample = sample_in("../examples/triangle.spvasm");
  spvk_val_options_set_env(options, SPVK_ENV_VULKAN_1_2);
  ASSERT(spvk_validate_module(sample.module, options, NULL) == SPVK_INVALID);
  ASSERT(spvk_val_options_allow(options, spvk_rule_by_name("id-undefined")) == SPVK_BAD_ARGUMENT);
  ASSERT(spvk_val_options_allow(options, spvk_rule_by_name("environment-version")) == SPVK_OK);
  spvk_val_options *copy = spvk_val_options_copy(options);
  spvk_val_options_destroy(options);
  ASSERT(spvk_validate_module(sample.module, copy, &report) == SPVK_OK);
  ASSERT(spvk_report_finding(report, 0)->severity == SPVK_SEVERITY_WARNING);
  spvk_report_destroy(report);
  spvk_val_options_destroy(copy);
  free_sample(&sample);
}

static void test_specialized_validation(void) {
  Sample sample = sample_from(
      HEAD MODEL "OpName %length \"LENGTH\"\nOpDecorate %length SpecId 3\n" TYPES
                 "%length = OpSpecConstant %uint 4\n%array = OpTypeArray %uint %length\n");
  static const char *const rows[][2] = {{"LENGTH=8", ""},
                                        {"3=0", "type-length"},
                                        {"4=1", "specialization-setting"},
                                        {"3=1.5", "specialization-setting"}};
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
    spvk_val_options *options = spvk_val_options_create(NULL);
    spvk_specialization *specialization = spvk_specialization_create(NULL);
    spvk_report *report;
    spvk_specialization_parse(specialization, rows[i][0]);
    spvk_val_options_set_specialization(options, specialization);
    ASSERT((spvk_validate_module(sample.module, options, &report) == SPVK_OK) == (i == 0));
    ASSERT_TEXT(first_rule(report), rows[i][1]);
    if (i == 1) ASSERT(spvk_report_finding(report, 0)->instruction == 12); /* as in the original */
    spvk_report_destroy(report);
    spvk_specialization_destroy(specialization);
    spvk_val_options_destroy(options);
  }
  free_sample(&sample);
}

static void test_choice_of_environment(void) {
#define COMPUTE                                                                                    \
  MODEL "OpEntryPoint GLCompute %f \"main\"\nOpExecutionMode %f LocalSize 1 1 1\n" TYPES START END
  static const struct {
    const char *text;
    spvk_env env;
  } rows[] = {
      {"; SPIR-V\n; Version: 1.0\nOpCapability Shader\n" COMPUTE, SPVK_ENV_VULKAN_1_0},
      {"; SPIR-V\n; Version: 1.4\nOpCapability Shader\n" COMPUTE, SPVK_ENV_VULKAN_1_1_SPV_1_4},
      {"; SPIR-V\n; Version: 1.0\nOpCapability Kernel\nOpCapability Addresses\nOpCapability "
       "Linkage\n"
       "OpCapability GenericPointer\nOpMemoryModel Physical64 OpenCL\n",
       SPVK_ENV_OPENCL_2_0},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
    Sample sample = sample_from(rows[i].text);
    spvk_env env;
    ASSERT(spvk_choose_env(sample.words, sample.size, NULL, &env) == SPVK_OK && env == rows[i].env);
    free_sample(&sample);
  }
}

/* A thousand decorations on a group, and the group on a thousand targets. */
static void test_input_limit(void) {
  enum { MANY = 1000 };
  static uint32_t words[16 + 4 * MANY] = {
      SPVK_MAGIC, 0x10000, 0, 3, 0, 2 << 16 | SPVK_OpDecorationGroup, 1, 2 << 16 | SPVK_OpTypeBool,
      2};
  size_t count = 9;
  for (int i = 0; i < MANY; i++, count += 3)
    memcpy(words + count, (const uint32_t[]){3 << 16 | SPVK_OpDecorate, 1, SPVK_Decoration_Flat},
           12);
  words[count++] = spvk_make_first_word(MANY + 2, SPVK_OpGroupDecorate);
  for (int i = 0; i <= MANY; i++) words[count++] = i ? 2 : 1;
  spvk_report *report;
  ASSERT(spvk_validate(words, 4 * count, NULL, &report) == SPVK_INVALID);
  ASSERT_TEXT(first_rule(report), "limit-input");
  spvk_report_destroy(report);
}

/* The decoration and its parameter both need Linkage, and both are used twice. */
static void test_first_use_of_a_gate(void) {
  Sample sample = sample_from("OpCapability Shader\n" MODEL "OpDecorate %one SpecId 0\n"
                              "OpDecorate %f LinkageAttributes \"f\" Export\n"
                              "OpDecorate %two LinkageAttributes \"two\" Export\n" TYPES START END);
  spvk_report *report;
  spvk_validate(sample.words, sample.size, NULL, &report);
  size_t count = 0;
  const spvk_finding *finding;
  for (size_t i = 0; (finding = spvk_report_finding(report, i)); i++) {
    if (!same_text(spvk_rule_name(finding->rule), "capability-missing")) continue;
    ASSERT(finding->instruction == 4 && strstr(finding->message, "LinkageAttributes"));
    count++;
  }
  ASSERT(count == 1);
  spvk_report_destroy(report);
  free_sample(&sample);
}

static void test_categories(void) {
  static const char names[][24] = {
      "type-mismatch",      "binary-length",     "literal-high-bits",
      "id-undefined",       "construct-exit",    "layout-order",
      "capability-missing", "extension-missing", "environment-version"};
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
    ASSERT((size_t)spvk_rule_category_of(spvk_rule_by_name(names[i])) == i);
}

int main(void) {
  test_categories();
  test_formats();
  test_source_lines();
  test_names_stay_text();
  test_ids_are_told_apart();
  test_sarif_paths_and_braces();
  test_log();
  test_assembly_input();
  test_error_limit_and_allow();
  test_specialized_validation();
  test_choice_of_environment();
  test_input_limit();
  test_first_use_of_a_gate();
  return test_result();
}
