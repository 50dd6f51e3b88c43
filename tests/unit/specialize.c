#include "samples.h"

static const char head[] =
    "OpCapability Shader\nOpCapability Linkage\nOpCapability Int8\nOpCapability Int64\n"
    "OpCapability Float16\nOpCapability Float64\nOpMemoryModel Logical GLSL450\n"
    "OpName %f \"SCALE\"\nOpDecorate %a SpecId 0\nOpDecorate %b SpecId 1\nOpDecorate %f SpecId 2\n"
    "OpDecorate %t SpecId 3\nOpDecorate %d SpecId 4\n"
    "%bool = OpTypeBool\n%int = OpTypeInt 32 1\n%char = OpTypeInt 8 1\n%ulong = OpTypeInt 64 0\n"
    "%half = OpTypeFloat 16\n%float = OpTypeFloat 32\n%double = OpTypeFloat 64\n"
    "%ivec2 = OpTypeVector %int 2\n%bvec2 = OpTypeVector %bool 2\n%pair = OpTypeStruct %int "
    "%ivec2\n"
    "%a = OpSpecConstant %int -7\n%b = OpSpecConstant %int 2\n%f = OpSpecConstant %float 1.5\n"
    "%t = OpSpecConstantTrue %bool\n%d = OpSpecConstant %double 0.1\n%null = OpConstantNull %pair\n"
    "%ab = OpSpecConstantComposite %ivec2 %a %b\n%ba = OpSpecConstantComposite %ivec2 %b %a\n";

typedef struct {
  const char *setting; /* may be NULL */
  const char *text;    /* defines %r */
  uint64_t bits;       /* its words, or 1 or 0 for a Boolean */
} Row;

#define STAYS ((uint64_t)0x57A75) /* for `bits`: it is not folded */
#define FOLD(type, operation) "%r = OpSpecConstantOp %" type " " operation "\n"
#define FIRST(type, operation) "%v = OpSpecConstantOp %" type " " operation "\n"

static const Row rows[] = {
    {NULL, FOLD("int", "IAdd %a %b"), (uint32_t)-5},
    {"0=40", FOLD("int", "ISub %a %b"), 38},
    {"0=0x7fffffff", FOLD("int", "IMul %a %b"), (uint32_t)-2},
    {NULL, FOLD("int", "SDiv %a %b"), (uint32_t)-3},
    {NULL, FOLD("int", "SRem %a %b"), (uint32_t)-1},
    {NULL, FOLD("int", "SMod %a %b"), 1},
    {"1=0", FOLD("int", "SDiv %a %b"), 0},
    {NULL, FOLD("int", "UDiv %a %b"), 0x7FFFFFFC},
    {NULL, FOLD("int", "UMod %a %b"), 1},
    {NULL, FOLD("int", "SNegate %a"), 7},
    {NULL, FOLD("int", "Not %a"), 6},
    {NULL, FOLD("int", "ShiftRightArithmetic %a %b"), (uint32_t)-2},
    {NULL, FOLD("int", "ShiftRightLogical %a %b"), 0x3FFFFFFE},
    {NULL, FOLD("int", "ShiftLeftLogical %b %b"), 8},
    {"0=6", FOLD("int", "BitwiseXor %a %b"), 4},
    {"0=6", FOLD("int", "BitwiseAnd %a %b"), 2},
    {"0=5", FOLD("int", "BitwiseOr %a %b"), 7},
    {"0=200", FOLD("char", "SConvert %a"), (uint32_t)-56},
    {NULL, FOLD("ulong", "SConvert %a"), (uint64_t)-7},
    {NULL, FOLD("ulong", "UConvert %a"), (uint32_t)-7},
    {NULL, FOLD("bool", "SLessThan %a %b"), 1},
    {NULL, FOLD("bool", "SGreaterThan %a %b"), 0},
    {NULL, FOLD("bool", "SLessThanEqual %a %a"), 1},
    {NULL, FOLD("bool", "SGreaterThanEqual %a %b"), 0},
    {NULL, FOLD("bool", "ULessThan %a %b"), 0},
    {NULL, FOLD("bool", "UGreaterThan %a %b"), 1},
    {NULL, FOLD("bool", "ULessThanEqual %a %b"), 0},
    {NULL, FOLD("bool", "UGreaterThanEqual %b %b"), 1},
    {"0=2", FOLD("bool", "IEqual %a %b"), 1},
    {NULL, FOLD("bool", "LogicalNotEqual %t %t"), 0},
    {"3=false", FOLD("bool", "LogicalNot %t"), 1},
    {"3=0", FOLD("int", "Select %t %a %b"), 2},
    {NULL, FOLD("half", "FConvert %f"), 0x3E00},
    {"SCALE=-65520", FOLD("half", "FConvert %f"), 0xFC00},
    {"SCALE=0x1.002p0", FOLD("half", "FConvert %f"), 0x3C00}, /* a tie goes to even */
    {"SCALE=0x1.006p0", FOLD("half", "FConvert %f"), 0x3C02},
    {"SCALE=0x1p-24", FOLD("half", "FConvert %f"), 1},
    {"SCALE=0x1p-149", FOLD("double", "FConvert %f"), 0x36A0000000000000},
    {NULL, FOLD("float", "FConvert %d"), 0x3DCCCCCD},
    {"SCALE=0.1", FOLD("float", "QuantizeToF16 %f"), 0x3DCCC000},
    {"SCALE=1e-6", FOLD("float", "QuantizeToF16 %f"), 0},
    {NULL, FIRST("ivec2", "ISub %ab %ba") FOLD("int", "CompositeExtract %v 1"), 9},
    {NULL,
     FIRST("ivec2", "VectorShuffle %ab %ba 4294967295 3") FOLD("int", "CompositeExtract %v 1"),
     (uint32_t)-7},
    {NULL, FIRST("pair", "CompositeInsert %b %null 1 1") FOLD("int", "CompositeExtract %v 1 1"), 2},
    {NULL, FIRST("pair", "CompositeInsert %b %null 1 1") FOLD("int", "CompositeExtract %v 1 0"), 0},
    {NULL,
     "%c = OpSpecConstantOp %bvec2 SLessThan %ab %ba\n" FIRST("ivec2", "Select %c %ab %ba")
         FOLD("int", "CompositeExtract %v 1"),
     (uint32_t)-7},
};

static uint64_t constant_bits(spvk_instruction constant) {
  if (constant.opcode != SPVK_OpConstant) return constant.opcode == SPVK_OpConstantTrue;
  return constant.words[3] | (constant.word_count > 4 ? (uint64_t)constant.words[4] << 32 : 0);
}

static void check_frozen(const spvk_module *module, uint32_t id, const Row *row) {
  const spvk_instruction result = spvk_module_definition(module, id);
  const uint64_t bits = result.opcode == SPVK_OpSpecConstantOp ? STAYS : constant_bits(result);
  if (!ASSERT(bits == row->bits) || !ASSERT(spvk_validate_module(module, NULL, NULL) == SPVK_OK))
    fputs(row->text, stderr);
  if (bits == STAYS) return;
  spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
  for (spvk_instruction instruction; spvk_module_next(module, &all, &instruction);)
    ASSERT(!spvk_opcode_is(instruction.opcode, SPVK_CLASS_SPEC_CONSTANT));
}

static void check_text(const char *text, const Row *row) {
  Sample sample = sample_from(text);
  spvk_specialization *specialization = spvk_specialization_create(NULL);
  if (row->setting) ASSERT(spvk_specialization_parse(specialization, row->setting) == SPVK_OK);
  spvk_binary *binary;
  spvk_module *frozen = NULL;
  size_t count;
  if (ASSERT(spvk_specialize(sample.module, specialization, &binary, NULL) == SPVK_OK)) {
    const uint32_t *words = spvk_binary_words(binary, &count);
    if (ASSERT(spvk_module_create(words, 4 * count, NULL, &frozen, NULL) == SPVK_OK))
      check_frozen(frozen, sample_id(&sample, "r"), row);
  }
  spvk_module_destroy(frozen);
  spvk_binary_destroy(binary);
  spvk_specialization_destroy(specialization);
  free_sample(&sample);
}

static void check_row(const Row *row) {
  char text[2048];
  (void)snprintf(text, sizeof text, "%s%s", head, row->text);
  check_text(text, row);
}

typedef struct {
  const char *marks; /* execution modes and decorations */
  Row row;
} MarkedRow;

#define MODE(entry, mode) "OpExecutionMode %" entry " " mode "\n"
#define MARK(decoration) "OpDecorate %r " decoration "\n"
#define NARROWED FOLD("half", "FConvert %f")

static const MarkedRow shader_rows[] = {
    {"", {"0=70000", NARROWED, 0x7C00}},
    {MODE("one", "RoundingModeRTZ 16"), {"0=70000", NARROWED, 0x7BFF}},
    {MODE("one", "RoundingModeRTZ 32"), {"0=70000", NARROWED, 0x7C00}},
    {MODE("one", "RoundingModeRTZ 16") MODE("two", "RoundingModeRTE 16"),
     {"0=70000", NARROWED, STAYS}},
    {MODE("one", "RoundingModeRTZ 16") MODE("two", "RoundingModeRTE 16"),
     {"0=1", NARROWED, 0x3C00}},
    {MODE("two", "DenormFlushToZero 16"), {"0=0x1p-24", NARROWED, STAYS}},
    {MODE("two", "DenormFlushToZero 16"), {"0=0x1p-14", NARROWED, 0x400}},
    {"", {"0=1000", FOLD("e4m3", "FConvert %f"), 0x7F}},
    {MARK("SaturatedToLargestFloat8NormalConversionEXT"),
     {"0=1000", FOLD("e4m3", "FConvert %f"), 0x7E}},
    {MARK("NoSignedWrap"), {NULL, FOLD("uint", "IAdd %k %k"), 600}},
};

static const MarkedRow kernel_rows[] = {
    {"", {NULL, FOLD("uchar", "UConvert %k"), 44}},
    {MARK("SaturatedConversion"), {NULL, FOLD("uchar", "UConvert %k"), 255}},
    {MARK("SaturatedConversion"), {NULL, FOLD("uchar", "SConvert %k"), 127}},
    {"OpDecorate %g SaturatedConversion\n%g = OpDecorationGroup\nOpGroupDecorate %g %r\n",
     {"0=-3", FOLD("uchar", "ConvertFToU %f"), 0}},
    {"OpDecorate %g NoSignedWrap\n%g = OpDecorationGroup\nOpGroupDecorate %g %r\n",
     {NULL, FOLD("uint", "ISub %k %k"), 0}},
    {"", {"0=2.75", FOLD("uint", "ConvertFToS %f"), 2}},
    {MARK("FPRoundingMode RTE"), {"0=2.75", FOLD("uint", "ConvertFToS %f"), 3}},
    {MARK("FPRoundingMode RTP"), {"0=1.0001", NARROWED, 0x3C01}},
    {MODE("one", "RoundingModeRTZ 16"), {"0=70000", NARROWED, STAYS}},
    {"", {NULL, FOLD("float", "FMul %f %f"), 0x40100000}},
    {"", {NULL, FIRST("halves", "Bitcast %f") FOLD("half", "CompositeExtract %v 1"), 0x3FC0}},
};

static void check_marked_row(const MarkedRow *marked, bool is_kernel) {
  static const char shader[] =
      "OpCapability Shader\nOpCapability Float8EXT\nOpExtension \"SPV_EXT_float8\"\n"
      "OpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %one \"one\"\n"
      "OpEntryPoint Vertex %two \"two\"\n";
  static const char kernel[] =
      "OpCapability Kernel\nOpCapability Addresses\nOpMemoryModel Physical64 OpenCL\n"
      "OpEntryPoint Kernel %one \"one\"\nOpEntryPoint Kernel %two \"two\"\n";
  char text[2048];
  (void)snprintf(text, sizeof text, "%s%s%s%s%s%s%s",
                 "OpCapability Int8\nOpCapability Float16\nOpCapability RoundingModeRTZ\n"
                 "OpCapability RoundingModeRTE\nOpCapability DenormFlushToZero\n",
                 is_kernel ? kernel : shader, marked->marks,
                 "OpDecorate %f SpecId 0\n%void = OpTypeVoid\n%fn = OpTypeFunction %void\n"
                 "%uchar = OpTypeInt 8 0\n%uint = OpTypeInt 32 0\n%half = OpTypeFloat 16\n"
                 "%halves = OpTypeVector %half 2\n%float = OpTypeFloat 32\n"
                 "%f = OpSpecConstant %float 1.5\n%k = OpSpecConstant %uint 300\n",
                 is_kernel ? "" : "%e4m3 = OpTypeFloat 8 Float8E4M3EXT\n", marked->row.text,
                 "%one = OpFunction %void None %fn\n%first = OpLabel\nOpReturn\nOpFunctionEnd\n"
                 "%two = OpFunction %void None %fn\n%second = OpLabel\nOpReturn\nOpFunctionEnd\n");
  check_text(text, &marked->row);
}

static void test_bad_settings(void) {
  static const char *const unsuited[] = {"9=1",          "NONE=1", "0=1.5",
                                         "0=4294967296", "3=yes",  "SCALE=big"};
  Sample sample = sample_from(head);
  for (size_t i = 0; i < sizeof unsuited / sizeof unsuited[0]; i++) {
    spvk_specialization *specialization = spvk_specialization_create(NULL);
    spvk_binary *binary;
    spvk_error error;
    ASSERT(spvk_specialization_parse(specialization, "0") == SPVK_BAD_ARGUMENT);
    ASSERT(spvk_specialization_set(specialization, 9, 1) == SPVK_OK); /* by bits, it is ignored */
    ASSERT(spvk_specialize(sample.module, specialization, &binary, &error) == SPVK_OK);
    spvk_binary_destroy(binary);
    spvk_specialization_parse(specialization, unsuited[i]);
    ASSERT(spvk_specialize(sample.module, specialization, &binary, &error) == SPVK_BAD_ARGUMENT);
    ASSERT(!binary && strstr(error.message, "specialization constant"));
    spvk_specialization_destroy(specialization);
  }
  free_sample(&sample);
}

int main(void) {
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) check_row(&rows[i]);
  for (size_t i = 0; i < sizeof shader_rows / sizeof shader_rows[0]; i++)
    check_marked_row(&shader_rows[i], false);
  for (size_t i = 0; i < sizeof kernel_rows / sizeof kernel_rows[0]; i++)
    check_marked_row(&kernel_rows[i], true);
  test_bad_settings();
  return test_result();
}
