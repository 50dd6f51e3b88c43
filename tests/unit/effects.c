#include "grammar/effects.h"

#include "samples.h"

static bool is(Effects effects, uint32_t flags, uint32_t reads, uint32_t writes) {
  return effects.flags == flags && effects.reads == reads && effects.writes == writes;
}

static bool is_unknown(Effects effects) {
  return is(effects, EFFECTS_UNKNOWN, EVERY_WORD, EVERY_WORD);
}

static bool has(uint32_t opcode, uint32_t flag) { return effects_of(opcode).flags & flag; }

static void test_near_misses(void) {
  ASSERT(is(effects_of(OpIAdd), EFFECT_COMMUTES, 0, 0) && is(effects_of(OpISub), 0, 0, 0));
  ASSERT(has(OpSDiv, EFFECT_UNSAFE) && !has(OpFDiv, EFFECT_UNSAFE));
  ASSERT(is(effects_of(OpCopyMemory), EFFECT_UNSAFE, 1 << 2, 1 << 1));
  ASSERT(has(OpImageRead, EFFECT_READS_STATE) && !has(OpImageFetch, EFFECT_READS_STATE));
  ASSERT(has(OpImageSampleImplicitLod, EFFECT_CONVERGENT));
  ASSERT(!has(OpImageSampleExplicitLod, EFFECT_CONVERGENT));
  ASSERT(has(OpControlBarrier, EFFECT_CONVERGENT) && !has(OpMemoryBarrier, EFFECT_CONVERGENT));
  ASSERT(effects_of(OpAtomicFAddEXT).writes == 1 << 3 && !effects_of(OpAtomicLoad).writes);
  ASSERT(has_word(effects_of(OpTraceRayKHR).writes, 11));
  ASSERT(!has_word(effects_of(OpTraceRayKHR).writes, 1));
  ASSERT(is(ext_effects_of(SPVK_SET_Glsl, Glsl_Modf), EFFECT_UNSAFE, 0, 1 << 1));
  ASSERT(is(ext_effects_of(SPVK_SET_Glsl, Glsl_ModfStruct), 0, 0, 0));
  ASSERT(is(ext_effects_of(SPVK_SET_OpenCL, OpenCL_vstoren), EFFECT_UNSAFE, 0, 1 << 2));
}

static void test_unknown_instructions(void) {
  ASSERT(is_unknown(effects_of(9)) && is_unknown(effects_of(UINT16_MAX)));
  ASSERT(is_unknown(effects_of(OpExtInst)));
  for (uint32_t set = 0; set <= SET_COUNT; set++)
    for (uint32_t number = 0; number < 300; number++)
      if (set == SET_COUNT || set_only_describes(set) ||
          !symbol_by_value(DOMAIN_SETS + set, number))
        ASSERT(is_unknown(ext_effects_of(set, number)));
  ASSERT(is_unknown(ext_effects_of(SPVK_SET_Glsl, UINT32_MAX)));
}

/* Each word that is named on its own is one that the grammar calls an id. */
static void check_words(const Symbol *symbol, Effects effects, uint32_t first) {
  const uint32_t words = effects.reads | effects.writes;
  for (uint32_t word = 0; word < LAST_EFFECT_WORD && !has_word(words, LAST_EFFECT_WORD); word++)
    if (has_word(words, word) && ASSERT(word - first < symbol->operand_count))
      ASSERT(symbol_operands(symbol)[word - first].kind == SPVK_KIND_IdRef);
  if (words || effects.flags & ~EFFECT_COMMUTES) ASSERT(effects.flags & EFFECT_UNSAFE);
}

static void test_agreement_with_the_grammar(void) {
  for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++) {
    const Symbol *symbol = symbol_by_value(DOMAIN_OPCODES, opcode);
    const Effects effects = effects_of(opcode);
    if (!symbol) continue;
    check_words(symbol, effects, 1);
    if (opcode_is(opcode, CLASS(TYPE) | CLASS(CONSTANT_OR_UNDEF))) ASSERT(is(effects, 0, 0, 0));
    const OpcodeShape *shape = shape_of(opcode);
    if (!shape->result_word && shape->section == SECTION_FUNCTIONS && opcode != OpNop)
      ASSERT(effects.flags & EFFECT_OTHER || effects.writes);
    for (uint32_t set = 0; set < SET_COUNT; set++)
      if ((symbol = symbol_by_value(DOMAIN_SETS + set, opcode)))
        check_words(symbol, ext_effects_of(set, opcode), 0);
  }
}

static uint32_t reflected_access(const char *code) {
  char text[2048];
  (void)snprintf(text, sizeof text, "%s%sOpReturn\nOpFunctionEnd\n",
                 "OpCapability Shader\nOpCapability PredicatedIOINTEL\n"
                 "OpExtension \"SPV_INTEL_predicated_io\"\n"
                 "%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                 "%tosa = OpExtInstImport \"TOSA.001000.1\"\n"
                 "%note = OpExtInstImport \"NonSemantic.Note\"\n"
                 "OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\" %buffer\n"
                 "OpExecutionMode %main LocalSize 1 1 1\n"
                 "OpDecorate %buffer DescriptorSet 0\nOpDecorate %buffer Binding 0\n"
                 "OpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\n"
                 "%void = OpTypeVoid\n%plain = OpTypeFunction %void\n%bool = OpTypeBool\n"
                 "%uint = OpTypeInt 32 0\n%float = OpTypeFloat 32\n%yes = OpConstantTrue %bool\n"
                 "%zero = OpConstant %uint 0\n%x = OpConstant %float 1.5\n"
                 "%block = OpTypeStruct %float\n%to_block = OpTypePointer StorageBuffer %block\n"
                 "%to_float = OpTypePointer StorageBuffer %float\n"
                 "%buffer = OpVariable %to_block StorageBuffer\n"
                 "%main = OpFunction %void None %plain\n%start = OpLabel\n"
                 "%p = OpAccessChain %to_float %buffer %zero\n",
                 code);
  Sample sample = sample_from(text);
  const spvk_reflection *reflection;
  ASSERT(spvk_validate_module(sample.module, NULL, NULL) == SPVK_OK);
  if (!ASSERT(spvk_reflect(sample.module, NULL, &reflection, NULL) == SPVK_OK)) exit(1);
  const uint32_t access = reflection->entry_points[0]->bindings[0]->access;
  spvk_reflection_destroy(reflection);
  free_sample(&sample);
  return access;
}

static void test_reflection(void) {
  enum { READ = SPVK_ACCESS_READ, WRITE = SPVK_ACCESS_WRITE };
  ASSERT(reflected_access("%r = OpExtInst %float %glsl Modf %x %p\n") == WRITE);
  ASSERT(reflected_access("OpPredicatedStoreINTEL %p %x %yes\n") == WRITE);
  ASSERT(reflected_access("%r = OpPredicatedLoadINTEL %float %p %yes %x\n") == READ);
  ASSERT(reflected_access("%r = OpExtInst %float %tosa ABS %p\n") == (READ | WRITE));
  ASSERT(reflected_access("%r = OpExtInst %void %note 1 %p\n") == 0);
}

int main(void) {
  test_reflection();
  test_near_misses();
  test_unknown_instructions();
  test_agreement_with_the_grammar();
  return test_result();
}
