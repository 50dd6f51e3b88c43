/* What the reading side tells of a function's blocks, and of an indexed instruction's operands. */
#include "samples.h"

static const char text[] =
    "OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450 "
    "OpDecorate %21 LinkageAttributes \"f\" Import "
    "%void = OpTypeVoid %signature = OpTypeFunction %void %bool = OpTypeBool "
    "%long = OpTypeInt 64 1 %yes = OpConstantTrue %bool %big = OpConstant %long -1 "
    "%21 = OpFunction %void None %signature OpFunctionEnd "
    "%20 = OpFunction %void None %signature "
    "%1 = OpLabel OpBranch %2 "
    "%2 = OpLabel OpLoopMerge %8 %7 None OpBranchConditional %yes %3 %8 "
    "%3 = OpLabel OpSelectionMerge %6 None OpSwitch %big %6 1 %4 2 %5 3 %4 "
    "%4 = OpLabel OpBranch %6 "
    "%5 = OpLabel OpBranch %8 "
    "%6 = OpLabel OpBranch %7 "
    "%7 = OpLabel OpBranch %2 "
    "%8 = OpLabel OpReturn "
    "%9 = OpLabel OpBranch %8 OpFunctionEnd "
    "%22 = OpFunction %void None %signature %10 = OpLabel OpBranch %1 OpFunctionEnd";

static void add_labels(char **at, const uint32_t *labels, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) *(*at)++ = (char)('0' + labels[i]);
  *(*at)++ = ' ';
}

/* Predecessors, successors, the dominator, and the kind and header of each construct around it. */
static const char *summary(const spvk_block *block) {
  static char line[64];
  char *at = line;
  add_labels(&at, block->predecessors, block->predecessor_count);
  add_labels(&at, block->successors, block->successor_count);
  add_labels(&at, &block->dominator, 1);
  for (const spvk_construct *construct = block->construct; construct;
       construct = construct->parent) {
    *at++ = "?iscLC"[construct->kind];
    add_labels(&at, &construct->header, 1);
  }
  at[-1] = '\0';
  return line;
}

static void test_blocks(const spvk_module *module) {
  static const char *const summaries[] = {" 2 0",           "17 38 1 L2",     "2 645 2 s3 L2",
                                          "3 6 3 c4 s3 L2", "3 8 3 c5 s3 L2", "34 7 3 L2",
                                          "6 2 6 C7 L2",    "259  2",         " 8 0"};
  spvk_flow *flow;
  if (!ASSERT(spvk_flow_create(module, 20, &flow, NULL) == SPVK_OK)) return;
  for (uint32_t label = 1; label <= 9; label++) {
    const spvk_block *block = spvk_flow_block(flow, label - 1);
    ASSERT(block->label == label && block == spvk_flow_block_by_label(flow, label));
    ASSERT(block->is_reachable == (label != 9));
    ASSERT_TEXT(summary(block), summaries[label - 1]);
  }
  const spvk_block *loop = spvk_flow_block_by_label(flow, 2);
  ASSERT(loop->merge == 8 && loop->continue_target == 7);
  ASSERT(loop->range.begin == spvk_module_definition(module, 2).offset);
  ASSERT(loop->range.end == spvk_module_definition(module, 3).offset);
  ASSERT(!spvk_flow_block(flow, 9) && !spvk_flow_block_by_label(flow, 10));
  ASSERT(spvk_flow_dominates(flow, 2, 7) && spvk_flow_dominates(flow, 4, 4));
  ASSERT(!spvk_flow_dominates(flow, 4, 6) && !spvk_flow_dominates(flow, 1, 9));
  ASSERT(!spvk_flow_dominates(flow, 1, 10));
  spvk_flow_destroy(flow);
}

static void test_no_blocks(const spvk_module *module) {
  spvk_flow *flow;
  spvk_error error;
  ASSERT(spvk_flow_create(module, 1, &flow, NULL) == SPVK_BAD_ARGUMENT && !flow);
  ASSERT(spvk_flow_create(module, 22, &flow, &error) == SPVK_INVALID && !flow);
  ASSERT(error.instruction_offset == spvk_module_definition(module, 22).offset);
  if (!ASSERT(spvk_flow_create(module, 21, &flow, NULL) == SPVK_OK)) return;
  ASSERT(!spvk_flow_block(flow, 0) && !spvk_flow_block_by_label(flow, 1));
  ASSERT(!spvk_flow_dominates(flow, 1, 1));
  spvk_flow_destroy(flow);
}

static bool has_same_operands(void *module, const spvk_parsed_instruction *parsed) {
  spvk_operand operands[16];
  const spvk_instruction inst = {parsed->words, parsed->offset, parsed->opcode, parsed->word_count};
  if (!ASSERT(spvk_module_operands(module, inst, operands, 16) == parsed->operand_count))
    return false;
  for (uint32_t i = 0; i < parsed->operand_count; i++) {
    const spvk_operand *expected = &parsed->operands[i];
    ASSERT(operands[i].offset == expected->offset && operands[i].kind == expected->kind);
    ASSERT(operands[i].word_count == expected->word_count && !operands[i].reserved);
    ASSERT(operands[i].number_width == expected->number_width);
  }
  return true;
}

static void test_operands(const Sample *sample) {
  spvk_operand operands[3];
  ASSERT(spvk_parse(sample->words, sample->size, NULL, NULL, has_same_operands, sample->module,
                    NULL) == SPVK_OK);
  ASSERT(!spvk_module_operands(sample->module, spvk_module_definition(sample->module, 20), operands,
                               3));
  ASSERT(!spvk_module_operands(sample->module, (spvk_instruction){0}, operands, 3));
  for (int kind = 0; spvk_operand_kind_name((spvk_operand_kind)kind); kind++)
    ASSERT(spvk_operand_kind_is_id((spvk_operand_kind)kind) ==
           (strncmp(spvk_operand_kind_name((spvk_operand_kind)kind), "Id", 2) == 0));
  ASSERT(!spvk_operand_kind_is_id((spvk_operand_kind)250));
}

int main(void) {
  Sample sample = sample_from(text);
  test_blocks(sample.module);
  test_no_blocks(sample.module);
  test_operands(&sample);
  free_sample(&sample);
  return test_result();
}
