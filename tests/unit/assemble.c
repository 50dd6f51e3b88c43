/* The assembler: syntax, ids, headers, encodings and errors. */
#include "text.h"

/* The words after the header, in hexadecimal. */
static const char *hex_of(const char *text, uint32_t flags) {
  static char hex[1024];
  const Words module = assemble(text, flags);
  size_t length = 0;
  hex[1] = '\0';
  for (size_t i = SPVK_HEADER_WORDS; i < module.count; i++)
    length += (size_t)snprintf(hex + length, sizeof hex - length, " %x", (unsigned)module.words[i]);
  return module.count ? hex + 1 : "error";
}

static void test_syntax(void) {
  static const char *const rows[][2] = {
      {"", ""},
      {"; comment\n\tOpNop;another", "10000"},
      {"%v = OpUndef %t", "30001 1 2"},
      {"%v = OpUndef %t %v = OpUndef %t", "30001 1 2 30001 1 2"},
      {"%7 = OpTypeVoid %07 = OpTypeBool OpBranch %7", "20013 1 20014 2 200f9 1"},
      {"OpBranch %a_long_name_1 OpBranch %a_long_name_2 OpBranch %a_long_name_1",
       "200f9 1 200f9 2 200f9 1"},
      {"%s = OpTypeStruct %a %b\n%t\n=\nOpTypeStruct", "4001e 1 2 3 2001e 4"},
      {"OpCapability StorageUniformBufferBlock16", "20011 1151"},
      {"OpStore %p %v Aligned|Volatile|MakePointerAvailable 4 %s", "6003e 1 2 b 4 3"},
      {"OpDecorate %v BuiltIn Position", "40047 1 b 0"},
      {"OpSourceExtension \"a\\\"; \\\\\"", "30004 203b2261 5c"},
      {"OpSourceExtension \"abcd\"", "30004 64636261 0"},
      {"%g = OpExtInstImport \"NonSemantic.\" %r = OpExtInst %t %g 9 %t",
       "6000b 1 536e6f4e 6e616d65 2e636974 0 6000c 2 3 1 9 2"},
      {"%g = OpExtInstImport \"OpenCL.std\" %r = OpExtInst %t %g sqrt %t",
       "5000b 1 6e65704f 732e4c43 6474 6000c 2 3 1 3d 2"},
      {"%r = OpSpecConstantOp %t CompositeExtract %c 1 2", "70034 1 2 51 3 1 2"},
      {"%l = OpTypeInt 64 1 %s = OpUndef %l OpSwitch %s %d -1 %d",
       "40015 1 40 1 30001 1 2 600fb 2 3 ffffffff ffffffff 3"},
      {"OpGroupMemberDecorate %g %s 4", "4004b 1 2 4"},
      {"%r = OpIAdd !7 1.5 -1 \"a\" %x", "70080 7 1 3fc00000 ffffffff 61 2"},
      {"!0x00020011 1 OpNop", "20011 1 10000"},
      {"OpUnknown(9999, 3) 5 %a", "3270f 5 1"},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
    ASSERT_TEXT(hex_of(rows[i][0], 0), rows[i][1]);
}

static void test_numeric_ids(void) {
  const char *text = "%a = OpTypeVoid %b = OpTypeBool %1 = OpTypeSampler %3 = OpTypeQueue";
  ASSERT_TEXT(hex_of(text, 0), "20013 1 20014 2 2001a 3 20025 4");
  ASSERT_TEXT(hex_of(text, SPVK_AS_PRESERVE_NUMERIC_IDS), "20013 2 20014 4 2001a 1 20025 3");
  const Words high = assemble("%4000000000 = OpTypeInt 32 0 %c = OpConstant %4000000000 7",
                              SPVK_AS_PRESERVE_NUMERIC_IDS);
  ASSERT(high.count == 13 && high.words[3] == 4000000001u && high.words[12] == 7);
}

static void test_header(void) {
  const char *text = "; SPIR-V\n; Version: 1.2\n; Generator: Unknown(999); 7\n; Bound: 50\n; "
                     "Schema: 3\n%9 = OpTypeVoid";
  const uint32_t plain[] = {SPVK_MAGIC, 0x10600, 0, 2, 0},
                 exact[] = {SPVK_MAGIC, 0x10200, 999 << 16 | 7, 50, 3};
  Words module = assemble(text, 0);
  ASSERT(memcmp(module.words, plain, sizeof plain) == 0);
  module = assemble(text, SPVK_AS_VERSION_FROM_COMMENT);
  ASSERT(module.words[1] == 0x10200 && module.words[2] == 0);
  module = assemble(text, SPVK_AS_EXACT);
  ASSERT(memcmp(module.words, exact, sizeof exact) == 0);
  for (uint32_t tool = 0; tool < 100; tool++) {
    module.words[2] = tool << 16 | 12;
    const uint32_t generator = assemble(disassemble(module, 0), SPVK_AS_EXACT).words[2];
    /* Tools that share a name cannot be told apart, and come back as the first of them. */
    const char *name = spvk_generator_name(generator);
    ASSERT(generator == module.words[2] ||
           (generator < module.words[2] && (generator & 0xFFFF) == 12 &&
            same_text(spvk_generator_name(tool << 16), name ? name : "")));
  }
  module = assemble("OpNop\n; Version: 1.2", SPVK_AS_VERSION_FROM_COMMENT);
  ASSERT(module.words[1] == 0x10600);
  module = assemble("; Bound: 2\n%1 = OpTypeVoid %added = OpTypeBool", SPVK_AS_EXACT);
  ASSERT(module.words[3] == 3);
  ASSERT(assemble("; Bound: 0\nOpNop", SPVK_AS_EXACT).words[3] == 0);
  ASSERT(assemble("; Bound: 0\nOpNop", SPVK_AS_VERSION_FROM_COMMENT).words[3] == 1);
  ASSERT(assemble("%7 = OpTypeVoid", SPVK_AS_EXACT).words[3] == 8);
  ASSERT_TEXT(hex_of("; Version: 1.3\n%r = OpCopyLogical %t %v", SPVK_AS_VERSION_FROM_COMMENT),
              "error");
  ASSERT_TEXT(hex_of("; Version: 1.4\n%r = OpCopyLogical %t %v", SPVK_AS_VERSION_FROM_COMMENT),
              "40190 1 2 3");
}

static void test_encodings(void) {
  const Words clean = assemble("OpNop\n%s = OpString \"\xC3\xA9\n\xF0\x9F\x98\x80\"\n", 0);
  const char *windows = "\xEF\xBB\xBFOpNop\r\n%s\t=\tOpString \"\xC3\xA9\r\n\xF0\x9F\x98\x80\"";
  ASSERT(same_words(clean, assemble(windows, SPVK_AS_NORMALIZE_LINE_ENDS)));
  ASSERT(assemble(windows, 0).count && !same_words(clean, assemble(windows, 0)));
  ASSERT_TEXT(hex_of("OpSourceExtension \"\r\n\"\n", SPVK_AS_NORMALIZE_LINE_ENDS), "20004 a0d");

  ASSERT_TEXT(hex_of("; comment\rOpNop\r", SPVK_AS_NORMALIZE_LINE_ENDS), "10000");

  uint16_t units[32] = {0xFEFF};
  size_t count = 1;
  for (const char *at = "OpNop %s = OpString \""; *at; at++) units[count++] = (uint16_t)*at;
  const uint16_t rest[] = {0xE9, '\n', 0xD83D, 0xDE00, '"'};
  for (size_t i = 0; i < 5; i++) units[count++] = rest[i];
  for (size_t big = 0; big < 2; big++) {
    unsigned char bytes[64];
    for (size_t i = 0; i < 2 * count; i++)
      bytes[i] = (unsigned char)(units[i / 2] >> 8 * (i % 2 ^ big));
    ASSERT(same_words(clean, assemble_bytes(bytes, 2 * count, 0)));
    ASSERT(same_words(clean, assemble_bytes(bytes + 2, 2 * count - 2, 0)));
  }
}

/* Every error, as "LINE:COLUMN MESSAGE", one to a line. */
static const char *errors_of(const char *text) {
  static char list[2048];
  spvk_assembly *assembly;
  ASSERT(spvk_assemble(text, strlen(text), SPVK_ENV_SPV_1_6, 0, NULL, &assembly) == SPVK_INVALID);
  ASSERT(!spvk_assembly_words(assembly, NULL));
  const spvk_text_error *error;
  size_t length = 0;
  list[1] = '\0';
  for (size_t i = 0; (error = spvk_assembly_error(assembly, i)); i++)
    length += (size_t)snprintf(list + length, sizeof list - length, "\n%u:%u %s",
                               (unsigned)error->line, (unsigned)error->column, error->message);
  spvk_assembly_destroy(assembly);
  return list + 1;
}

static void test_errors(void) {
  static const char *const rows[][2] = {
      {"OpCapabilty Shader",
       "1:1 expected an opcode, but found 'OpCapabilty'; did you mean 'OpCapability'?"},
      {"OpCapability shader",
       "1:14 expected a name of kind Capability, but found 'shader'; did you mean 'Shader'?"},
      {"OpCapability 1",
       "1:14 expected a name of kind Capability, but found '1'; did you mean 'Shader'?"},
      {"OpSelectionMerge %m Flatten|\n",
       "1:29 expected a name of kind SelectionControl, but found nothing"},
      {"OpBranch\nOpNop", "1:1 'OpBranch' lacks its Target Label operand"},
      {"OpNop 5", "1:7 OpNop takes no more operands, but '5' follows"},
      {"%a=OpTypeVoid", "1:1 expected ' = ' and an opcode after '%a=OpTypeVoid'"},
      {"(", "1:1 expected an opcode or a result id, but found '('"},
      {"OpTypeVoid", "1:1 'OpTypeVoid' has a result, so it needs '%name =' before it"},
      {"%a = OpNop", "1:1 OpNop has no result to call '%a'"},
      {"OpBranch %a.b", "1:10 '%a.b' is no id: letters, digits and underscores must follow the %"},
      {"OpBranch 4", "1:10 expected an id such as %name, but found '4'"},
      {"OpName %a b", "1:11 expected a string in quotes, but found 'b'"},
      {"OpName %a \"b", "1:11 the string '\"b' does not end in a quote"},
      {"%a = OpTypeVoid %a = OpTypeBool", "1:17 '%a' is defined a second time"},
      {"%c = OpConstant %t 1", "1:20 '1' needs an integer or float type declared before it"},
      {"OpSwitch %s %d 1 %d", "1:16 the case '1' needs an integer selector defined before it"},
      {"%g = OpExtInstImport \"x\"", "1:22 unknown extended instruction set '\"x\"'"},
      {"%r = OpExtInst %t %g Sin", "1:19 '%g' is not a set imported before this instruction"},
      {"%r = OpSpecConstantOp %t Nop",
       "1:26 'Nop' is not an operation that OpSpecConstantOp can hold"},
      {"%f = OpTypeFloat 32 BFloat16KHR", "1:6 a float encoded as BFloat16KHR has 16 bits, not 32"},
      {"%i = OpTypeInt !8 0 0", "1:6 'OpTypeInt' cannot have 5 words"},
      {"OpUnknown(1, 3) 1", "1:1 'OpUnknown' has fewer than the 3 words that it states"},
      {"OpUnknown(1, 0)", "1:14 expected a number from 1 to 65535, but found '0'"},
      {"OpBranch !1 None",
       "1:13 only numbers, strings and ids can follow a raw word, but found 'None'"},
      /* It goes on to the next instruction, and says nothing of what follows from an error. */
      {"%i = OpTypeInt x 0\n%c = OpConstant %i 1\nOpName %c \"\n\xC3\xA9\" OpLine %c -1 1",
       "1:16 expected a literal of type 32-bit unsigned integer, but found 'x'\n"
       "4:14 '-1' is outside the range of type 32-bit unsigned integer"},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
    ASSERT_TEXT(errors_of(rows[i][0]), rows[i][1]);
}

static void test_places(void) {
  const char *text = "OpNop\r\n\tOpName %x \"\033\" 1\r\n",
             *valid = "; note\nOpNop\n  %void = OpTypeVoid ; a\r\n";
  spvk_assembly *assembly;
  spvk_assemble(text, strlen(text), SPVK_ENV_SPV_1_6, 0, NULL, &assembly);
  const spvk_text_error *error = spvk_assembly_error(assembly, 0);
  ASSERT_TEXT(error->line_text, " OpName %x \"\\x1b\" 1");
  ASSERT(error->line == 2 && error->column == 16 && error->line_text[error->caret] == '1');
  spvk_assembly_destroy(assembly);

  spvk_assemble(valid, strlen(valid), SPVK_ENV_SPV_1_6, 0, NULL, &assembly);
  uint32_t line = 0, column = 0;
  size_t length = 0;
  const char *found = spvk_assembly_line(assembly, 2, &line, &column, &length);
  ASSERT(line == 3 && column == 3 && length == 24 && strncmp(found, "  %void", 7) == 0);
  ASSERT(!spvk_assembly_line(assembly, 0, NULL, NULL, NULL) &&
         !spvk_assembly_line(assembly, 3, NULL, NULL, NULL));
  found = spvk_assembly_id_name(assembly, 1, &length);
  ASSERT(length == 4 && strncmp(found, "void", 4) == 0 &&
         !spvk_assembly_id_name(assembly, 2, &length));
  spvk_assembly_destroy(assembly);
}

static spvk_status assemble_repeated(const char *start, const char *piece, size_t times,
                                     spvk_assembly **assembly) {
  char *text = malloc(strlen(start) + times * (strlen(piece) + 8) + 1);
  if (!text) abort();
  size_t length = (size_t)sprintf(text, "%s", start);
  for (size_t i = 0; i < times; i++) length += (size_t)sprintf(text + length, "%s%zu", piece, i);
  const spvk_status status = spvk_assemble(text, length, SPVK_ENV_SPV_1_6, 0, NULL, assembly);
  free(text);
  return status;
}

static void test_limits(void) {
  spvk_assembly *assembly;
  ASSERT(assemble_repeated("%s = OpTypeStruct", " %member", 65533, &assembly) == SPVK_OK);
  ASSERT(spvk_assembly_words(assembly, NULL)[3] == 65535);
  spvk_assembly_destroy(assembly);
  ASSERT(assemble_repeated("%s = OpTypeStruct", " %", 65534, &assembly) == SPVK_INVALID);
  spvk_assembly_destroy(assembly);
  ASSERT(assemble_repeated("", " OpWrong", 500, &assembly) == SPVK_INVALID);
  ASSERT(spvk_assembly_error(assembly, 99) && !spvk_assembly_error(assembly, 100));
  ASSERT(strlen(spvk_assembly_error(assembly, 99)->line_text) < 300);
  spvk_assembly_destroy(assembly);
  ASSERT(spvk_assemble("", 0, SPVK_ENV_SPV_1_6, 1u << 31, NULL, &assembly) == SPVK_BAD_ARGUMENT &&
         !assembly);
}

int main(void) {
  test_syntax();
  test_numeric_ids();
  test_header();
  test_encodings();
  test_errors();
  test_places();
  test_limits();
  return test_result();
}
