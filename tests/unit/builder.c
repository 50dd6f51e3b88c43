/* The builder: where things go, what is made once, changes to a module, and wrong calls. */
#include "edit_entries.h"
#include "samples.h"
#include "text.h"

#define NO_WORDS NULL, 0

/* A library, which needs no entry point. */
static spvk_builder *start(void) {
  spvk_builder *b = spvk_builder_create(SPVK_SPIRV_VERSION(1, 4), NULL);
  spvk_build_op(b, SPVK_OpMemoryModel, 0, SPVK_WORDS(0, SPVK_MemoryModel_Simple));
  spvk_build_op(b, SPVK_OpMemoryModel, 0, SPVK_WORDS(0, SPVK_MemoryModel_GLSL450));
  spvk_build_capability(b, SPVK_Capability_Shader);
  spvk_build_capability(b, SPVK_Capability_Linkage);
  return b;
}

static uint32_t start_function(spvk_builder *b) {
  const uint32_t function = spvk_build_function(b, 0, 0, spvk_build_void_type(b), NO_WORDS);
  spvk_build_block(b, 0);
  return function;
}

/* Destroys the builder. Gives its module's text, or else the first finding's rule and message. */
static const char *outcome(spvk_builder *b, spvk_status expected) {
  static char text[2 * MOST_TEST_TEXT];
  spvk_binary *binary;
  spvk_report *report;
  ASSERT(spvk_builder_finish(b, &binary, &report) == expected);
  const spvk_finding *finding = spvk_report_finding(report, 0);
  Words module = {0};
  if (binary) {
    const uint32_t *words = spvk_binary_words(binary, &module.count);
    memcpy(module.words, words, module.count * sizeof *words);
  }
  (void)snprintf(text, sizeof text, "%s%s%s", finding ? spvk_rule_name(finding->rule) : "",
                 finding ? ": " : "",
                 finding ? finding->message
                         : disassemble(module, SPVK_DIS_NO_HEADER | SPVK_DIS_NO_INDENT));
  spvk_report_destroy(report);
  spvk_binary_destroy(binary);
  spvk_builder_destroy(b);
  return text;
}

static void test_made_once(void) {
  spvk_builder *b = start();
  const uint32_t real = spvk_build_float_type(b, 32), four = spvk_build_uint(b, 4);
  const uint32_t plain = spvk_build_array_type(b, real, four, 0);
  const uint32_t packed = spvk_build_array_type(b, real, four, 4);
  ASSERT(real == 1 && real == spvk_build_float_type(b, 32) && four == spvk_build_uint(b, 4));
  ASSERT(plain != packed && packed == spvk_build_array_type(b, real, four, 4));
  ASSERT(plain == spvk_build_op(b, SPVK_OpTypeArray, 0, SPVK_WORDS(real, four)));
  ASSERT(packed != spvk_build_array_type(b, real, four, 16));
  ASSERT(spvk_build_float(b, 1) == spvk_build_op(b, SPVK_OpConstant, real, SPVK_WORDS(0x3F800000)));
  ASSERT(spvk_build_float(b, 0.0F) != spvk_build_float(b, -0.0F));
  const uint32_t glsl = spvk_build_import(b, "GLSL.std.450");
  ASSERT(glsl == spvk_build_import(b, "GLSL.std.450"));
  const uint32_t record = spvk_build_op(b, SPVK_OpTypeStruct, 0, SPVK_WORDS(real));
  ASSERT(record != spvk_build_op(b, SPVK_OpTypeStruct, 0, SPVK_WORDS(real)));
  const uint32_t setting = spvk_build_op(b, SPVK_OpSpecConstant, real, SPVK_WORDS(0));
  ASSERT(setting != spvk_build_op(b, SPVK_OpSpecConstant, real, SPVK_WORDS(0)));
  const uint32_t reserved = spvk_build_id(b);
  ASSERT(spvk_build_define(b, reserved, SPVK_OpTypeBool, 0, NO_WORDS) == reserved);
  ASSERT(spvk_build_bool_type(b) == reserved);
  spvk_build_capability(b, SPVK_Capability_Shader);
  const char *shader = strstr(outcome(b, SPVK_OK), "OpCapability Shader");
  ASSERT(shader && !strstr(shader + 1, "OpCapability Shader"));
}

/* Everything here comes in an order that a module may not have. */
static void test_any_order(void) {
  spvk_builder *b = start();
  const uint32_t link = spvk_build_id(b), node = spvk_build_id(b), callee = spvk_build_id(b);
  spvk_build_name(b, node, "Old");
  spvk_build_name(b, node, "Node");
  spvk_build_name(b, spvk_build_id(b), "never_defined");
  const uint32_t main = start_function(b), middle = spvk_build_id(b), last = spvk_build_id(b);
  const uint32_t entry = spvk_build_current_block(b), wide = spvk_build_int_type(b, 64, true);
  spvk_build_op(b, SPVK_OpBranch, 0, SPVK_WORDS(middle));
  spvk_build_block(b, last);
  const uint32_t file = spvk_build_op_with_string(b, SPVK_OpString, NO_WORDS, "a.comp");
  spvk_build_op(b, SPVK_OpLine, 0, SPVK_WORDS(file, 7, 1));
  spvk_build_op(b, SPVK_OpFunctionCall, spvk_build_void_type(b), SPVK_WORDS(callee));
  spvk_build_op(b, SPVK_OpReturn, 0, NO_WORDS);
  spvk_build_block(b, middle);
  const uint32_t value = spvk_build_scalar(b, wide, (uint64_t)-2);
  const uint32_t local = spvk_build_variable(b, SPVK_StorageClass_Function, wide, 0);
  const uint32_t global = spvk_build_variable(b, SPVK_StorageClass_Private, wide, value);
  spvk_build_op(b, SPVK_OpCopyMemory, 0, SPVK_WORDS(local, global));
  const uint32_t phi = spvk_build_op(b, SPVK_OpPhi, wide, NO_WORDS);
  spvk_build_add_to_phi(b, phi, value, entry);
  spvk_build_op(b, SPVK_OpSelectionMerge, 0, SPVK_WORDS(last, 0));
  spvk_build_op(b, SPVK_OpSwitch, 0, SPVK_WORDS(phi, last, 1, 2, last));
  spvk_build_function(b, callee, 0, spvk_build_void_type(b), NO_WORDS);
  spvk_build_decorate(b, callee, SPVK_NO_MEMBER, SPVK_Decoration_LinkageAttributes,
                      SPVK_WORDS('f', SPVK_LinkageType_Import));
  spvk_build_decorate(b, global, SPVK_NO_MEMBER, SPVK_Decoration_UserSemantic, SPVK_WORDS('S'));
  const uint32_t scope = spvk_build_uint(b, SPVK_Scope_Subgroup);
  spvk_build_decorate(b, global, SPVK_NO_MEMBER, SPVK_Decoration_UniformId, SPVK_WORDS(scope));
  const uint32_t physical = SPVK_StorageClass_PhysicalStorageBuffer;
  spvk_build_define(b, link, SPVK_OpTypePointer, 0, SPVK_WORDS(physical, node));
  spvk_build_define(b, node, SPVK_OpTypeStruct, 0, SPVK_WORDS(link));
  spvk_build_op(b, SPVK_OpTypeForwardPointer, 0, SPVK_WORDS(link, physical));
  spvk_build_decorate(b, node, 0, SPVK_Decoration_Offset, SPVK_WORDS(0));
  spvk_build_op(b, SPVK_OpExecutionMode, 0,
                SPVK_WORDS(main, SPVK_ExecutionMode_LocalSize, 1, 1, 1));
  spvk_build_entry_point(b, SPVK_ExecutionModel_GLCompute, main, "main", NO_WORDS);
  spvk_build_extension(b, "SPV_KHR_physical_storage_buffer");
  spvk_build_capability(b, SPVK_Capability_PhysicalStorageBufferAddresses);
  spvk_build_capability(b, SPVK_Capability_Int64);
  spvk_build_op(b, SPVK_OpMemoryModel, 0,
                SPVK_WORDS(SPVK_AddressingModel_PhysicalStorageBuffer64, SPVK_MemoryModel_GLSL450));
  ASSERT(matches_golden(outcome(b, SPVK_OK), "golden/builder_any_order.txt"));
}

static const char original[] =
    "OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450 "
    "OpName %sum \"sum\" OpName %idle \"idle\" OpDecorate %sum RelaxedPrecision "
    "OpDecorate %twice RelaxedPrecision "
    "%bool = OpTypeBool %uint = OpTypeInt 32 0 %one = OpConstant %uint 1 %yes = OpConstantTrue "
    "%bool "
    "%signature = OpTypeFunction %uint %uint "
    "%f = OpFunction %uint None %signature %x = OpFunctionParameter %uint %entry = OpLabel "
    "%sum = OpIAdd %uint %x %one %idle = OpIAdd %uint %x %x %twice = OpIAdd %uint %sum %sum "
    "OpSelectionMerge %end None OpBranchConditional %yes %then %end "
    "%then = OpLabel OpBranch %end "
    "%end = OpLabel %phi = OpPhi %uint %twice %entry %sum %then OpReturnValue %phi OpFunctionEnd";

static spvk_instruction first_with(const Sample *sample, uint32_t opcode) {
  spvk_range all = spvk_module_section(sample->module, SPVK_SECTION_ALL);
  spvk_instruction inst = {0};
  while (spvk_module_next(sample->module, &all, &inst) && inst.opcode != opcode) continue;
  return inst;
}

static void test_changes(const Sample *sample) {
  const uint32_t sum = sample_id(sample, "sum"), one = sample_id(sample, "one");
  const uint32_t uint = sample_id(sample, "uint"), end = sample_id(sample, "end");
  spvk_builder *b = spvk_builder_from_module(sample->module);
  ASSERT(spvk_build_uint(b, 1) == one && spvk_build_id(b) == sample->words[3]);
  spvk_build_capability(b, SPVK_Capability_Shader);
  spvk_build_remove(b, spvk_build_definition(b, sample_id(sample, "idle")));
  spvk_build_replace(b, spvk_build_definition(b, sum), SPVK_OpISub, uint,
                     SPVK_WORDS(sample_id(sample, "x"), one));
  spvk_build_undecorate(b, sample_id(sample, "twice"), SPVK_NO_MEMBER,
                        SPVK_Decoration_RelaxedPrecision);

  /* Wrap a value in two steps: the first of them comes after the replacing, and keeps the old. */
  const uint32_t wrapped = spvk_build_id(b);
  spvk_build_replace_uses(b, sum, wrapped);
  spvk_build_after(b, spvk_build_definition(b, sum));
  const uint32_t inverted = spvk_build_op(b, SPVK_OpNot, uint, SPVK_WORDS(sum));
  spvk_build_define(b, wrapped, SPVK_OpNot, uint, SPVK_WORDS(inverted));
  /* And in one. */
  spvk_build_replace_uses(b, wrapped, spvk_build_op(b, SPVK_OpCopyObject, uint, &wrapped, 1));

  const spvk_handle merge =
      spvk_build_original(b, first_with(sample, SPVK_OpSelectionMerge).offset);
  spvk_build_replace(b, merge, SPVK_OpSelectionMerge, 0,
                     SPVK_WORDS(end, SPVK_SelectionControl_Flatten));
  spvk_build_before(b, merge);
  spvk_build_op(b, SPVK_OpBranch, 0, SPVK_WORDS(spvk_build_split_block(b)));
  spvk_build_at_start(b, end);
  spvk_build_op(b, SPVK_OpNop, 0, NO_WORDS);
  const spvk_handle nop = spvk_build_latest(b);
  spvk_build_at_end(b, end);
  spvk_build_op(b, SPVK_OpIMul, uint, SPVK_WORDS(one, one));
  spvk_build_before(b, nop);
  spvk_build_remove(b, nop);
  spvk_build_op(b, SPVK_OpUDiv, uint, SPVK_WORDS(one, one));
  ASSERT(matches_golden(outcome(b, SPVK_OK), "golden/builder_changes.txt"));
}

/* Each makes a wrong call on the original module, whose ids are numbered as they first appear. */
enum { SUM = 1, IDLE, TWICE, BOOL, UINT, ONE, YES, SIGNATURE, F, X, ENTRY, END, THEN, PHI, BOUND };

#define REFUSES(message, ...)                                                                      \
  do {                                                                                             \
    spvk_builder *b = spvk_builder_from_module(sample->module);                                    \
    __VA_ARGS__;                                                                                   \
    ASSERT_TEXT(outcome(b, SPVK_BAD_ARGUMENT), "build-call: " message);                            \
  } while (0)

static void test_wrong_operands(const Sample *sample) {
  REFUSES("65000 is no opcode", spvk_build_op(b, 65000, 0, NO_WORDS));
  REFUSES("OpIAdd needs a result type", spvk_build_op(b, SPVK_OpIAdd, 0, SPVK_WORDS(X, X)));
  REFUSES("OpReturn has no result type, so give it 0",
          spvk_build_op(b, SPVK_OpReturn, UINT, NO_WORDS));
  REFUSES("OpUndef needs a result type, but id 6 is OpConstant",
          spvk_build_op(b, SPVK_OpUndef, ONE, NO_WORDS));
  REFUSES("OpIAdd ends after 4 words, where its operand Operand 2 must follow",
          spvk_build_op(b, SPVK_OpIAdd, UINT, SPVK_WORDS(X)));
  REFUSES("OpConstant has 5 words, but its operands end after 4",
          spvk_build_op(b, SPVK_OpConstant, UINT, SPVK_WORDS(1, 2)));
  REFUSES("OpConstant needs an integer or float type that is defined already",
          spvk_build_op(b, SPVK_OpConstant, BOOL, SPVK_WORDS(1)));
  REFUSES("OpCapability has the unknown Capability 999999", spvk_build_capability(b, 999999));
  REFUSES("OpIAdd is given 99, which is no id of this builder",
          spvk_build_op(b, SPVK_OpIAdd, UINT, SPVK_WORDS(X, 99)));
  REFUSES("OpExtInst needs an OpExtInstImport, but id 6 is OpConstant",
          spvk_build_op(b, SPVK_OpExtInst, UINT, SPVK_WORDS(ONE, 1, X)));
  REFUSES("unknown extended instruction set \"GLSL\"", spvk_build_import(b, "GLSL"));
  REFUSES("a call has NULL for a string", spvk_build_name(b, X, NULL));
  REFUSES("OpTypeStruct is given a count of words, but NULL for the words",
          spvk_build_op(b, SPVK_OpTypeStruct, 0, NULL, 2));
  REFUSES("OpTypeStruct would take more than 65535 words",
          spvk_build_op(b, SPVK_OpTypeStruct, 0, sample->words, SIZE_MAX));
  REFUSES("spvk_build_scalar needs a scalar type of up to 64 bits, which id 8 is not",
          spvk_build_scalar(b, SIGNATURE, 0));
  REFUSES("function 9 has no parameter 1", spvk_build_parameter(b, F, 1));
}

static void test_wrong_places(const Sample *sample) {
  REFUSES("OpReturn belongs in a block, but the cursor is in none",
          spvk_build_op(b, SPVK_OpReturn, 0, NO_WORDS));
  REFUSES("OpLabel needs a current function", spvk_build_block(b, 0));
  REFUSES("id 11 is defined already, by OpLabel", spvk_build_block(b, ENTRY));
  REFUSES("OpReturn would stand in the middle of block 13", spvk_build_at_end(b, THEN),
          spvk_build_op(b, SPVK_OpReturn, 0, NO_WORDS));
  REFUSES("OpNop cannot follow the OpReturn that ends block 18", start_function(b),
          spvk_build_op(b, SPVK_OpReturn, 0, NO_WORDS), spvk_build_op(b, SPVK_OpNop, 0, NO_WORDS));
  REFUSES("block 11 has a merge instruction already", spvk_build_at_end(b, ENTRY),
          spvk_build_op(b, SPVK_OpSelectionMerge, 0, SPVK_WORDS(END, 0)));
  REFUSES("block 18 has no terminator", start_function(b));
  REFUSES("spvk_build_before needs an instruction in a block, not this OpConstant",
          spvk_build_before(b, spvk_build_definition(b, ONE)));
  REFUSES("spvk_build_after is given the handle of no instruction, or of one that has been removed",
          spvk_build_after(b, (spvk_handle){123456}));
  REFUSES("no instruction with a handle was at offset 6", spvk_build_original(b, 6));
  REFUSES(
      "OpConstant cannot take the place of OpIAdd; remove the one and add the other",
      spvk_build_replace(b, spvk_build_definition(b, SUM), SPVK_OpConstant, UINT, SPVK_WORDS(2)));
  REFUSES("OpIAdd uses id 1, which has been removed",
          spvk_build_remove(b, spvk_build_definition(b, SUM)));
  REFUSES("OpIAdd uses id 15, which is never defined",
          spvk_build_replace_uses(b, SUM, spvk_build_id(b)));
}

static void test_stickiness(const Sample *sample) {
  spvk_builder *b = spvk_builder_from_module(sample->module);
  ASSERT(!spvk_builder_error(b));
  spvk_build_parameter(b, F, 1);
  spvk_build_op(b, 65000, 0, NO_WORDS);
  ASSERT(!spvk_build_id(b) && !spvk_build_uint(b, 1));
  ASSERT_TEXT(spvk_builder_error(b), "function 9 has no parameter 1");
  spvk_builder_destroy(b);

  spvk_binary *binary;
  ASSERT(!start_function(NULL) && spvk_builder_error(NULL));
  ASSERT(spvk_builder_finish(NULL, &binary, NULL) == SPVK_OUT_OF_MEMORY && !binary);

  /* An invalid result is no wrong call, and can be mended. */
  b = spvk_builder_from_module(sample->module);
  spvk_build_int_type(b, 64, false);
  ASSERT(spvk_builder_finish(b, &binary, NULL) == SPVK_INVALID && !binary);
  spvk_build_capability(b, SPVK_Capability_Int64);
  ASSERT(strstr(outcome(b, SPVK_OK), "OpTypeInt 64 0"));
}

static void test_replay(const char *path) {
  Sample sample = sample_in(path);
  spvk_builder *builders[] = {replay(sample.module, NULL), spvk_builder_from_module(sample.module)};
  Digest digests[2] = {0};
  for (size_t i = 0; i < 2; i++) ASSERT(digest_builder(&digests[i], builders[i]) == SPVK_OK);
  ASSERT(digests[0] == digests[1]);
  free_sample(&sample);
}

int main(void) {
  Sample sample = sample_from(original);
  ASSERT(sample_id(&sample, "phi") == PHI && sample.words[3] == BOUND);
  test_made_once();
  test_any_order();
  test_changes(&sample);
  test_wrong_operands(&sample);
  test_wrong_places(&sample);
  test_stickiness(&sample);
  test_replay("modules/resources.spvasm");
  test_replay("modules/constructs.spvasm");
  free_sample(&sample);
  return test_result();
}
