#include "spvkit/grammar.h"
#include "check.h"
#include "grammar/grammar.h"

static void test_opcodes(void) {
  size_t count = 0;
  for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++) {
    const spvk_symbol *symbol = spvk_opcode_by_value(opcode);
    if (!symbol) continue;
    count++;
    ASSERT(spvk_symbol_value(symbol) == opcode);
    ASSERT(spvk_opcode_by_name(spvk_symbol_name(symbol)) == symbol);
    for (size_t i = 0; spvk_symbol_alias(symbol, i); i++)
      ASSERT(spvk_opcode_by_name(spvk_symbol_alias(symbol, i)) == symbol);
  }
  ASSERT(count >= 877);
  ASSERT(!spvk_opcode_by_name("Load") && !spvk_opcode_by_name("") && !spvk_opcode_by_value(9));
  ASSERT(spvk_symbol_value(spvk_opcode_by_name("OpDecorateStringGOOGLE")) == SPVK_OpDecorateString);
  uint16_t word_count, opcode;
  spvk_split_first_word(spvk_make_first_word(4, SPVK_OpLoad), &word_count, &opcode);
  ASSERT(word_count == 4 && opcode == 61);
}

static void test_operands(void) {
  const spvk_symbol *load = spvk_opcode_by_value(SPVK_OpLoad);
  spvk_operand_kind kind;
  spvk_quantifier quantifier;
  const char *name;
  ASSERT(spvk_symbol_operand(load, 2, &kind, &quantifier, &name) && kind == SPVK_KIND_IdRef &&
         quantifier == SPVK_ONE && same_text(name, "Pointer"));
  ASSERT(spvk_symbol_operand(load, 3, &kind, &quantifier, NULL) && kind == SPVK_KIND_MemoryAccess &&
         quantifier == SPVK_OPTIONAL);
  ASSERT(!spvk_symbol_operand(load, 4, NULL, NULL, NULL));
  ASSERT(spvk_opcode_memory_semantics_operands(SPVK_OpAtomicCompareExchange) == (1 << 4 | 1 << 5));
  ASSERT(spvk_opcode_memory_semantics_operands(SPVK_OpMemoryBarrier) == 1 << 1);
  ASSERT(spvk_opcode_memory_semantics_operands(SPVK_OpLoad) == 0);
}

static void test_enumerants(void) {
  const spvk_symbol *block = spvk_enumerant_by_name(SPVK_KIND_Decoration, "BufferBlock");
  ASSERT(block == spvk_enumerant_by_value(SPVK_KIND_Decoration, SPVK_Decoration_BufferBlock));
  ASSERT(spvk_symbol_first_version(block) == SPVK_SPIRV_VERSION(1, 0));
  ASSERT(spvk_symbol_last_version(block) == SPVK_SPIRV_VERSION(1, 3));
  ASSERT_TEXT(spvk_symbol_name(spvk_symbol_capability(block, 0)), "Shader");
  ASSERT(!spvk_symbol_capability(block, 1) && !spvk_symbol_extension(block, 0));
  const spvk_symbol *query = spvk_enumerant_by_value(SPVK_KIND_Capability, 4472);
  ASSERT_TEXT(spvk_symbol_extension(query, 0), "SPV_KHR_ray_query");
  ASSERT(spvk_symbol_first_version(query) == 0 && spvk_symbol_last_version(query) == 0);
  ASSERT(!spvk_enumerant_by_value(SPVK_KIND_Capability, 4471 + 1000000));
  ASSERT(!spvk_enumerant_by_name(SPVK_KIND_BuiltIn, "BufferBlock"));
  ASSERT(!spvk_enumerant_by_value((spvk_operand_kind)120, 0));
  ASSERT_TEXT(spvk_operand_kind_name(SPVK_KIND_Dim), "Dim");
}

/* Large values share a hash table with the names, and with other domains' values. */
static void test_every_value_is_found(void) {
  uint32_t found = 0;
  for (uint32_t domain = 0; domain < DOMAIN_SETS + SET_COUNT; domain++)
    for (uint32_t i = 1; i < SYMBOL_COUNT; i++) {
      const uint32_t index = symbol_index(domain, grammar_symbols[i].value);
      ASSERT(!index || (is_in_domain(index, domain) &&
                        grammar_symbols[index].value == grammar_symbols[i].value));
      found += index == i;
    }
  ASSERT(found == SYMBOL_COUNT - 1);
}

static void test_sets(void) {
  ASSERT(spvk_ext_set_by_name("GLSL.std.450") == SPVK_SET_Glsl);
  ASSERT(spvk_ext_set_by_name("GLSL.std.4500") == SPVK_SET_None);
  ASSERT(spvk_ext_set_by_name("NonSemantic.ClspvReflection.5") == SPVK_SET_Clspv);
  ASSERT(spvk_ext_set_by_name("NonSemantic.Mine") == SPVK_SET_UnknownNonSemantic);
  ASSERT(spvk_ext_instruction_by_name(SPVK_SET_Glsl, "Sqrt") ==
         spvk_ext_instruction_by_value(SPVK_SET_Glsl, 31));
  ASSERT_TEXT(spvk_symbol_name(spvk_ext_instruction_by_value(SPVK_SET_OpenCL, 61)), "sqrt");
  ASSERT_TEXT(spvk_generator_name(8 << 16 | 11), "Khronos Glslang Reference Front End");
  ASSERT(!spvk_generator_name(0xFFFF0000u));
}

static void test_classes(void) {
  static const struct {
    spvk_opcode_class opcode_class;
    uint32_t member, near_miss;
  } rows[] = {
      {SPVK_CLASS_TYPE, SPVK_OpTypeRayQueryKHR, SPVK_OpTypeForwardPointer},
      {SPVK_CLASS_SCALAR_TYPE, SPVK_OpTypeBool, SPVK_OpTypeVoid},
      {SPVK_CLASS_COMPOSITE_TYPE, SPVK_OpTypeMatrix, SPVK_OpTypePointer},
      {SPVK_CLASS_OPAQUE_TYPE, SPVK_OpTypeSampler, SPVK_OpTypeStruct},
      {SPVK_CLASS_CONSTANT, SPVK_OpSpecConstantOp, SPVK_OpUndef},
      {SPVK_CLASS_SPEC_CONSTANT, SPVK_OpSpecConstantComposite, SPVK_OpConstant},
      {SPVK_CLASS_SCALAR_SPEC_CONSTANT, SPVK_OpSpecConstantTrue, SPVK_OpSpecConstantOp},
      {SPVK_CLASS_CONSTANT_OR_UNDEF, SPVK_OpUndef, SPVK_OpVariable},
      {SPVK_CLASS_DECORATION, SPVK_OpGroupMemberDecorate, SPVK_OpDecorationGroup},
      {SPVK_CLASS_DEBUG, SPVK_OpNoLine, SPVK_OpExtension},
      {SPVK_CLASS_LOAD, SPVK_OpImageFetch, SPVK_OpImageWrite},
      {SPVK_CLASS_ACCESS_CHAIN, SPVK_OpInBoundsPtrAccessChain, SPVK_OpImageTexelPointer},
      {SPVK_CLASS_LOGICAL_POINTER, SPVK_OpFunctionParameter, SPVK_OpSelect},
      {SPVK_CLASS_LOGICAL_VARIABLE_POINTER, SPVK_OpSelect, SPVK_OpBitcast},
      {SPVK_CLASS_BRANCH, SPVK_OpSwitch, SPVK_OpReturn},
      {SPVK_CLASS_RETURN, SPVK_OpReturnValue, SPVK_OpKill},
      {SPVK_CLASS_ABORT, SPVK_OpUnreachable, SPVK_OpReturn},
      {SPVK_CLASS_BLOCK_TERMINATOR, SPVK_OpEmitMeshTasksEXT, SPVK_OpDemoteToHelperInvocation},
      {SPVK_CLASS_TERMINATES_EXECUTION, SPVK_OpKill, SPVK_OpUnreachable},
      {SPVK_CLASS_ATOMIC, SPVK_OpAtomicStore, SPVK_OpMemoryBarrier},
      {SPVK_CLASS_ATOMIC_LOAD, SPVK_OpAtomicIAdd, SPVK_OpAtomicStore},
      {SPVK_CLASS_NON_UNIFORM_GROUP, SPVK_OpGroupNonUniformElect, SPVK_OpGroupAll},
      {SPVK_CLASS_SCALARIZABLE, SPVK_OpFOrdLessThan, SPVK_OpDot},
      {SPVK_CLASS_COMMUTATIVE, SPVK_OpIMul, SPVK_OpISub},
      {SPVK_CLASS_LINEAR_ALGEBRA, SPVK_OpMatrixTimesVector, SPVK_OpFMul},
      {SPVK_CLASS_IMAGE_SAMPLE, SPVK_OpImageSparseSampleDrefExplicitLod, SPVK_OpImageGather},
      {SPVK_CLASS_BIT_OPERATION, SPVK_OpBitCount, SPVK_OpBitcast},
      {SPVK_CLASS_SPEC_OPERATION, SPVK_OpSelect, SPVK_OpDot},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
    ASSERT(spvk_opcode_is(rows[i].member, rows[i].opcode_class));
    ASSERT(!spvk_opcode_is(rows[i].near_miss, rows[i].opcode_class));
    ASSERT(!spvk_opcode_is(UINT32_MAX, rows[i].opcode_class));
  }
}

static void test_environments(void) {
  spvk_env env;
  int count = 0;
  for (; spvk_env_name((spvk_env)count); count++)
    ASSERT(spvk_env_by_name(spvk_env_name((spvk_env)count), &env) && (int)env == count);
  ASSERT(count == 27 && !spvk_env_by_name("vulkan1", &env));
  ASSERT(spvk_env_spirv_version(SPVK_ENV_VULKAN_1_2) == SPVK_SPIRV_VERSION(1, 5));
}

int main(void) {
  test_opcodes();
  test_operands();
  test_enumerants();
  test_every_value_is_found();
  test_sets();
  test_classes();
  test_environments();
  return test_result();
}
