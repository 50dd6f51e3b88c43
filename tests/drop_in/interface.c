/* The drop-in library, through its own header alone, as a client of SPIRV-Tools uses it. */
#include "check.h"
#include "spirv-tools/libspirv.h"

static const char shader[] = "OpCapability Shader\n"
                             "%1 = OpExtInstImport \"GLSL.std.450\"\n"
                             "OpMemoryModel Logical GLSL450\n"
                             "OpEntryPoint GLCompute %2 \"main\"\n"
                             "OpExecutionMode %2 LocalSize 1 1 1\n"
                             "%3 = OpTypeVoid\n"
                             "%4 = OpTypeFunction %3\n"
                             "%5 = OpTypeFloat 32\n"
                             "%6 = OpConstant %5 1.5\n"
                             "%7 = OpTypeStruct %5 %5\n"
                             "%2 = OpFunction %3 None %4\n"
                             "%8 = OpLabel\n"
                             "%9 = OpExtInst %5 %1 Sqrt %6\n"
                             "OpReturn\n"
                             "OpFunctionEnd\n";

enum { INSTRUCTION_COUNT = 15, OP_EXT_INST = 12, OP_CONSTANT = 43, HEADER_WORDS = 5 };

static void test_environments(void) {
  spv_target_env env;
  ASSERT(spvParseTargetEnv("vulkan1.1spv1.4", &env) && env == SPV_ENV_VULKAN_1_1_SPIRV_1_4);
  ASSERT(spvParseTargetEnv("opencl2.0embedded", &env) && env == SPV_ENV_OPENCL_EMBEDDED_2_0);
  ASSERT(!spvParseTargetEnv("metal", &env) && !spvParseTargetEnv(NULL, &env));
  ASSERT(spvParseVulkanEnv(1u << 22, 0x10400, &env) && env == SPV_ENV_VULKAN_1_1_SPIRV_1_4);
  ASSERT(!spvParseVulkanEnv(2u << 22, 0x10000, &env));
  for (int i = 0; i <= SPV_ENV_MAX; i++) {
    const bool supported = i != SPV_ENV_WEBGPU_0 && i != SPV_ENV_MAX;
    spv_context context = spvContextCreate((spv_target_env)i);
    ASSERT((context != NULL) == supported);
    ASSERT((*spvTargetEnvDescription((spv_target_env)i) != '\0') == supported);
    spvContextDestroy(context);
  }
  ASSERT(strstr(spvSoftwareVersionDetailsString(), spvSoftwareVersionString()) != NULL);
  ASSERT_TEXT(spvOpcodeString(OP_CONSTANT), "Constant");
  ASSERT_TEXT(spvOpcodeString(0xFFFF), "unknown");
}

static void test_disassembling(spv_const_context context, const spv_binary_t *binary) {
  spv_text text = NULL;
  spv_diagnostic diagnostic = NULL;
  const uint32_t plain = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
  spvBinaryToText(context, binary->code, binary->wordCount, plain, &text, NULL);
  ASSERT(text && same_text(text->str, shader) && text->length == strlen(shader));
  spvTextDestroy(text);

  text = NULL;
  const uint32_t friendly =
      SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT;
  spvBinaryToText(context, binary->code, binary->wordCount, friendly, &text, NULL);
  ASSERT(text && strstr(text->str, "; Bound: 10\n") && strstr(text->str, "  %void = OpTypeVoid"));
  spvTextDestroy(text);

  text = NULL;
  ASSERT(spvBinaryToText(context, binary->code, HEADER_WORDS + 1, plain, &text, &diagnostic) ==
         SPV_ERROR_INVALID_BINARY);
  ASSERT(!text && diagnostic && !diagnostic->isTextSource && *diagnostic->error);
  spvDiagnosticDestroy(diagnostic);
}

static void test_assembling(spv_const_context context) {
  static const char numbered[] = "%40 = OpTypeVoid", wrong[] = "OpNop\n  OpNoSuchThing";
  spv_binary binary = NULL;
  spvTextToBinaryWithOptions(context, numbered, strlen(numbered),
                             SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary, NULL);
  ASSERT(binary && binary->wordCount == HEADER_WORDS + 2 && binary->code[HEADER_WORDS + 1] == 40);
  spvBinaryDestroy(binary);

  binary = NULL;
  ASSERT(spvTextToBinary(context, NULL, 0, &binary, NULL) == SPV_ERROR_INVALID_TEXT);
  ASSERT(spvTextToBinary(context, wrong, strlen(wrong), NULL, NULL) == SPV_ERROR_INVALID_POINTER);
}

static void test_text_errors(spv_const_context context) {
  static const struct {
    const char *text;
    spv_result_t result;
    spv_position_t position;
  } cases[] = {
      {"OpNop\n  OpNoSuchThing", SPV_ERROR_INVALID_LOOKUP, {1, 2, 8}},
      {"%a = OpNoSuchThing", SPV_ERROR_INVALID_LOOKUP, {0, 5, 5}},
      {"%a = NoSuchThing", SPV_ERROR_INVALID_TEXT, {0, 5, 5}},
      {"OpLoopMerge %1 %2 Sideways", SPV_ERROR_INVALID_LOOKUP, {0, 18, 18}},
      {"%1 = OpSpecConstantOp %2 Plus", SPV_ERROR_INVALID_TEXT, {0, 25, 25}},
      {"OpNop\r\n\tOpCapability Magic", SPV_ERROR_INVALID_TEXT, {1, 14, 21}},
      {"; \xC3\xA9\nOpName %a \"\xC3\xA9\" 5", SPV_ERROR_INVALID_TEXT, {1, 15, 20}},
      {"\xEF\xBB\xBFOpNop\nOpCapability Magic", SPV_ERROR_INVALID_TEXT, {1, 13, 22}},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    ASSERT(spvTextToBinary(context, cases[i].text, strlen(cases[i].text), &binary, &diagnostic) ==
           cases[i].result);
    ASSERT(!binary && diagnostic && diagnostic->isTextSource &&
           memcmp(&diagnostic->position, &cases[i].position, sizeof(spv_position_t)) == 0);
    spvDiagnosticDestroy(diagnostic);
  }
}

typedef struct {
  uint32_t bound, instructions, stop_after;
} Seen;

static spv_result_t see_header(void *user, spv_endianness_t endian, uint32_t magic,
                               uint32_t version, uint32_t generator, uint32_t bound,
                               uint32_t reserved) {
  const uint16_t one = 1;
  (void)generator;
  ASSERT(endian == (*(const char *)&one ? SPV_ENDIANNESS_LITTLE : SPV_ENDIANNESS_BIG));
  ASSERT(magic == 0x07230203 && version == 0x10300 && reserved == 0);
  ((Seen *)user)->bound = bound;
  return SPV_SUCCESS;
}

static spv_result_t see_instruction(void *user, const spv_parsed_instruction_t *instruction) {
  Seen *seen = user;
  const spv_parsed_operand_t *operands = instruction->operands;
  if (instruction->opcode == OP_CONSTANT) {
    ASSERT(instruction->type_id == 5 && instruction->result_id == 6);
    ASSERT(instruction->num_operands == 3 && operands[0].type == SPV_OPERAND_TYPE_TYPE_ID);
    ASSERT(operands[2].type == SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER);
    ASSERT(operands[2].number_kind == SPV_NUMBER_FLOATING && operands[2].number_bit_width == 32);
    ASSERT(instruction->words[operands[2].offset] == 0x3FC00000);
  }
  const bool is_glsl = instruction->ext_inst_type == SPV_EXT_INST_TYPE_GLSL_STD_450;
  ASSERT(is_glsl == (instruction->opcode == OP_EXT_INST));
  return ++seen->instructions == seen->stop_after ? SPV_REQUESTED_TERMINATION : SPV_SUCCESS;
}

static void test_parsing(spv_const_context context, const spv_binary_t *binary) {
  Seen all = {0}, some = {.stop_after = 3};
  ASSERT(spvBinaryParse(context, &all, binary->code, binary->wordCount, see_header, see_instruction,
                        NULL) == SPV_SUCCESS);
  ASSERT(all.bound == 10 && all.instructions == INSTRUCTION_COUNT);
  ASSERT(spvBinaryParse(context, &some, binary->code, binary->wordCount, NULL, see_instruction,
                        NULL) == SPV_REQUESTED_TERMINATION);
  ASSERT(some.instructions == 3);
  ASSERT(spvBinaryParse(context, NULL, NULL, 0, NULL, NULL, NULL) == SPV_ERROR_INVALID_BINARY);
}

static void test_operand_types(void) {
  ASSERT(spvOperandIsConcrete(SPV_OPERAND_TYPE_ID) && spvOperandIsConcrete(SPV_OPERAND_TYPE_IMAGE));
  ASSERT(!spvOperandIsConcrete(SPV_OPERAND_TYPE_OPTIONAL_IMAGE) &&
         !spvOperandIsConcrete(SPV_OPERAND_TYPE_NONE));
  ASSERT(spvOperandIsConcreteMask(SPV_OPERAND_TYPE_IMAGE) &&
         !spvOperandIsConcreteMask(SPV_OPERAND_TYPE_DECORATION));
}

static void test_versions(spv_const_context context) {
  static const uint32_t versions[] = {0x10600, 0x10700, 0x10601, 0x20000, 0x900, 0x1010000};
  for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
    const uint32_t header[HEADER_WORDS] = {0x07230203, versions[i], 0, 1, 0};
    const spv_result_t result = i ? SPV_ERROR_INTERNAL : SPV_SUCCESS;
    spv_text text = NULL;
    ASSERT(spvBinaryParse(context, NULL, header, HEADER_WORDS, NULL, NULL, NULL) == result);
    ASSERT(spvBinaryToText(context, header, HEADER_WORDS, 0, &text, NULL) == result);
    spvTextDestroy(text);
  }
}

static void test_validating(spv_const_context context, const spv_binary_t *binary) {
  spv_const_binary_t module = {binary->code, binary->wordCount};
  spv_diagnostic diagnostic = NULL;
  ASSERT(spvValidate(context, &module, &diagnostic) == SPV_SUCCESS && !diagnostic);
  ASSERT(spvValidateBinary(context, binary->code, binary->wordCount - 1, NULL) ==
         SPV_ERROR_INVALID_LAYOUT);

  spv_validator_options options = spvValidatorOptionsCreate();
  ASSERT(spvValidateWithOptions(context, options, &module, NULL) == SPV_SUCCESS);
  spvValidatorOptionsSetUniversalLimit(options, spv_validator_limit_max_struct_members, 1);
  ASSERT(spvValidateWithOptions(context, options, &module, &diagnostic) ==
         SPV_ERROR_INVALID_BINARY);
  ASSERT(diagnostic && diagnostic->position.index == 10 &&
         strstr(diagnostic->error, "OpTypeStruct"));
  spvDiagnosticDestroy(diagnostic);
  spvValidatorOptionsDestroy(options);

  spv_context older = spvContextCreate(SPV_ENV_VULKAN_1_0);
  ASSERT(spvValidate(older, &module, NULL) == SPV_ERROR_WRONG_VERSION);
  spvContextDestroy(older);
}

static int messages;

static void count_message(spv_message_level_t level, const char *source,
                          const spv_position_t *position, const char *message) {
  messages += level == SPV_MSG_ERROR && source && position && *message;
}

static void test_optimizing(spv_const_context context, const spv_binary_t *binary) {
  const char *flags[] = {"--strip-debug", "--no-such-pass"};
  spv_optimizer_t *optimizer = spvOptimizerCreate(SPV_ENV_VULKAN_1_1);
  spvOptimizerSetMessageConsumer(optimizer, count_message);
  spvOptimizerRegisterLegalizationPasses(optimizer);
  spvOptimizerRegisterPerformancePasses(optimizer);
  spvOptimizerRegisterSizePasses(optimizer);
  ASSERT(spvOptimizerRegisterPassFromFlag(optimizer, "--ccp"));
  ASSERT(spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(optimizer, flags, 1));
  ASSERT(!spvOptimizerRegisterPassesFromFlags(optimizer, flags, 2) && messages == 1);

  spv_optimizer_options options = spvOptimizerOptionsCreate();
  spv_validator_options validator = spvValidatorOptionsCreate();
  spvValidatorOptionsSetUniversalLimit(validator, spv_validator_limit_max_struct_members, 1);
  spvOptimizerOptionsSetValidatorOptions(options, validator);
  spvValidatorOptionsDestroy(validator);
  spv_binary result;
  ASSERT(spvOptimizerRun(optimizer, binary->code, binary->wordCount, &result, options) ==
         SPV_ERROR_INTERNAL);
  ASSERT(!result && messages == 2);
  spvOptimizerOptionsSetRunValidator(options, false);
  ASSERT(spvOptimizerRun(optimizer, binary->code, binary->wordCount, &result, options) ==
         SPV_SUCCESS);
  ASSERT(result && result->wordCount < binary->wordCount &&
         spvValidateBinary(context, result->code, result->wordCount, NULL) == SPV_SUCCESS);
  spvBinaryDestroy(result);
  spvOptimizerOptionsDestroy(options);
  spvOptimizerDestroy(optimizer);
}

static void test_diagnostics(void) {
  char message[] = "kept";
  spv_diagnostic diagnostic = spvDiagnosticCreate(&(spv_position_t){1, 2, 3}, message);
  message[0] = '\0';
  ASSERT(diagnostic && same_text(diagnostic->error, "kept") && diagnostic->position.index == 3);
  spvDiagnosticDestroy(diagnostic);
  ASSERT(spvDiagnosticPrint(NULL) == SPV_ERROR_INVALID_DIAGNOSTIC);
}

int main(void) {
  spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_1);
  spv_binary binary = NULL;
  ASSERT(spvTextToBinary(context, shader, strlen(shader), &binary, NULL) == SPV_SUCCESS);
  if (!binary) return 1;
  test_environments();
  test_assembling(context);
  test_disassembling(context, binary);
  test_parsing(context, binary);
  test_validating(context, binary);
  test_text_errors(context);
  test_operand_types();
  test_versions(context);
  test_optimizing(context, binary);
  test_diagnostics();
  spvBinaryDestroy(binary);
  spvContextDestroy(context);
  return test_result();
}
