/* The index has short routes that the parser lacks, so the two must agree on every small edit. */
#include "grammar/grammar.h"
#include "samples.h"

static bool lists_use(const spvk_uses *uses, uint32_t id, uint32_t offset, uint32_t word) {
  spvk_instruction user;
  uint32_t found;
  for (size_t i = 0; (user = spvk_uses_get(uses, id, i, &found)).words; i++)
    if (user.offset == offset && found == word) return true;
  return false;
}

typedef struct {
  const spvk_module *module;
  const spvk_uses *uses;
} Index;

static bool agrees_with_index(void *user, const spvk_parsed_instruction *inst) {
  const Index *index = user;
  if (inst->result_id &&
      spvk_module_definition(index->module, inst->result_id).offset != inst->offset)
    return false;
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const uint32_t word = inst->operands[i].offset, value = inst->words[word];
    if (!spvk_module_definition(index->module, value).words) continue;
    const bool is_id = form_of(inst->operands[i].kind) == FORM_ID;
    if (lists_use(index->uses, value, inst->offset, word) != is_id) return false;
  }
  return true;
}

static bool both_agree(const uint32_t *words, size_t size) {
  spvk_module *module;
  spvk_uses *uses = NULL;
  if (spvk_module_create(words, size, NULL, &module, NULL) != SPVK_OK)
    return spvk_parse(words, size, NULL, NULL, NULL, NULL, NULL) == SPVK_INVALID;
  const bool agree = spvk_uses_create(module, &uses) == SPVK_OK &&
                     spvk_parse(words, size, NULL, NULL, agrees_with_index, &(Index){module, uses},
                                NULL) == SPVK_OK;
  spvk_uses_destroy(uses);
  spvk_module_destroy(module);
  return agree;
}

static void edit_each_word(Sample sample) {
  uint32_t *words = malloc(sample.size);
  if (!words) exit(1);
  memcpy(words, sample.words, sample.size);
  ASSERT(sample.module && both_agree(words, sample.size));
  for (size_t at = SPVK_HEADER_WORDS; at < sample.size / 4; at++) {
    const uint32_t old = words[at];
    const uint32_t edits[] = {0, old + 1, old + 0x10000, old - 0x10000, 0x41414141};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
      words[at] = edits[i];
      if (!ASSERT(both_agree(words, sample.size)))
        fprintf(stderr, "  word %u as 0x%x\n", (unsigned)at, (unsigned)edits[i]);
    }
    words[at] = old;
  }
  free(words);
  free_sample(&sample);
}

int main(void) {
  edit_each_word(sample_in("modules/constructs.spvasm"));
  edit_each_word(sample_in("modules/stages.spvasm"));
  edit_each_word(sample_from("OpCapability Shader\n"
                             "%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                             "OpMemoryModel Logical GLSL450\n"
                             "OpEntryPoint GLCompute %f \"main\" %x %y %z %w %x %y %z %w\n"
                             "OpExecutionMode %f LocalSize 1 2 3\n"
                             "OpSource GLSL 450\nOpSourceExtension \"more\"\n"
                             "OpName %x \"thirty-one characters, to fit .\"\n"
                             "OpName %y \"thirty-two characters, too many.\"\n"
                             "OpMemberName %pair 0 \"thirty-one characters, to fit .\"\n"
                             "OpMemberDecorate %pair 0 BuiltIn PointSize\n"
                             "OpMemberDecorate %pair 1 Offset 4\n"
                             "%float = OpTypeFloat 32\n"
                             "%pair = OpTypeStruct %float %float\n"
                             "%pointer = OpTypePointer Function %float\n"
                             "%fn = OpTypeFunction %float %pointer\n"
                             "%f = OpFunction %float None %fn\n"
                             "%p = OpFunctionParameter %pointer\n"
                             "%start = OpLabel\n"
                             "%x = OpLoad %float %p Aligned 4\n"
                             "%y = OpExtInst %float %glsl FClamp %x %x %x\n"
                             "OpStore %p %y Aligned 4\n"
                             "%z = OpFunctionCall %float %f %p\n"
                             "%w = OpDPdx %float %z\n"
                             "%long = OpCompositeConstruct %pair %x %y %z %w %x %y %z %w\n"
                             "OpReturnValue %w\n"
                             "OpFunctionEnd\n"));
  /* Too near the header for a scan that looks back, and with nothing after the last instruction. */
  edit_each_word(sample_from("%1 = OpTypeVoid\n%2 = OpTypeFunction %1\n%3 = OpTypeBool\n"));
  edit_each_word(sample_from("%2 = OpFunction %1 None %3\nOpFunctionEnd\nOpFunctionEnd\n"));
  return test_result();
}
