#include "samples.h"

/* One id is far beyond the module's size, so that it takes the index's sparse path. */
static const char module_text[] = "OpCapability Geometry\n"
                                  "OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint Vertex %1 \"first\"\n"
                                  "OpEntryPoint Fragment %1 \"second\"\n"
                                  "OpExecutionMode %1 OriginUpperLeft\n"
                                  "OpSource GLSL 450\n"
                                  "OpName %4000000 \"Far\"\n"
                                  "OpMemberName %4000000 1 \"second\"\n"
                                  "OpDecorate %9 Offset 16\n"
                                  "OpDecorate %9 Flat\n"
                                  "%9 = OpDecorationGroup\n"
                                  "OpDecorate %4000000 Block\n"
                                  "OpGroupDecorate %9 %5\n"
                                  "OpGroupMemberDecorate %9 %4000000 1 %4000000 7\n"
                                  "OpMemberDecorate %4000000 1 NonWritable\n"
                                  "%3 = OpTypeVoid\n"
                                  "%4 = OpTypeFunction %3\n"
                                  "%5 = OpTypeFloat 32\n"
                                  "%4000000 = OpTypeStruct %5 %5\n"
                                  "%1 = OpFunction %3 None %4\n"
                                  "%6 = OpLabel\n"
                                  "%7 = OpFunctionCall %3 %2\n"
                                  "OpReturn\n"
                                  "OpFunctionEnd\n"
                                  "%2 = OpFunction %3 None %4\n"
                                  "OpFunctionEnd\n";

enum { FAR = 4000000 };

static uint32_t count_in(const spvk_module *module, spvk_range range) {
  uint32_t count = 0;
  for (spvk_instruction instruction; spvk_module_next(module, &range, &instruction);) count++;
  return count;
}

static void test_sections(const spvk_module *module) {
  static const uint32_t counts[] = {26, 1, 0, 0, 1, 2, 1, 3, 2, 7, 4, 7, 0, 0};
  for (uint32_t section = 0; section < sizeof counts / sizeof counts[0]; section++)
    ASSERT(count_in(module, spvk_module_section(module, (spvk_section)section)) == counts[section]);
  ASSERT(spvk_module_instruction_count(module) == 26 &&
         spvk_module_header(module)->bound == FAR + 1);
  ASSERT(spvk_module_has_capability(module, SPVK_Capability_Matrix)); /* through Shader */
  ASSERT(!spvk_module_has_capability(module, SPVK_Capability_Kernel));
  ASSERT(!spvk_module_has_capability(module, UINT32_MAX));
}

static void test_ids(const spvk_module *module) {
  const spvk_instruction call = spvk_module_definition(module, 7);
  ASSERT(spvk_instruction_result_id(call) == 7 && spvk_instruction_type_id(call) == 3);
  ASSERT(spvk_module_definition(module, FAR).opcode == SPVK_OpTypeStruct);
  ASSERT(!spvk_module_definition(module, FAR - 1).words &&
         !spvk_module_definition(module, 0).words);
  ASSERT_TEXT(spvk_module_name(module, FAR), "Far");
  ASSERT_TEXT(spvk_module_member_name(module, FAR, 1), "second");
  ASSERT(!spvk_module_name(module, 5) && !spvk_module_member_name(module, FAR, 0));
  ASSERT(!spvk_module_member_name(module, FAR, 2) && !spvk_module_member_name(module, 5, 0));
}

static void test_decorations(const spvk_module *module) {
  spvk_decoration found;
  ASSERT(spvk_module_decoration(module, FAR, 0, &found) && found.kind == SPVK_Decoration_Block);
  ASSERT(!spvk_module_decoration(module, FAR, 1, &found));
  ASSERT(spvk_module_decoration(module, 5, 1, &found) && found.kind == SPVK_Decoration_Flat);
  ASSERT(spvk_module_member_decoration(module, FAR, 1, 0, &found) &&
         found.instruction.words[found.parameter_word] == 16);
  ASSERT(spvk_module_member_decoration(module, FAR, 1, 2, &found) &&
         found.kind == SPVK_Decoration_NonWritable);
  ASSERT(!spvk_module_member_decoration(module, FAR, 1, 3, &found));
  ASSERT(!spvk_module_member_decoration(module, FAR, 0, 0, &found));
  ASSERT(!spvk_module_member_decoration(module, FAR, 7, 0, &found));
}

/* Each target keeps its own in their order, whether or not they stand together. */
static void test_order_of_decorations(void) {
#define TARGETS "%1 = OpTypeBool\n%2 = OpTypeStruct %1\n"
  static const char *const texts[] = {
      "OpDecorate %1 Flat\nOpDecorate %1 Patch\nOpDecorate %7 Block\n"
      "OpMemberDecorate %2 0 Sample\nOpDecorate %2 Block\n" TARGETS,
      "OpDecorate %1 Flat\nOpDecorate %7 Block\nOpDecorate %1 Patch\n"
      "OpDecorate %2 Block\nOpMemberDecorate %2 0 Sample\n" TARGETS,
      "OpDecorate %2 Block\nOpDecorate %1 Flat\nOpMemberDecorate %2 0 Sample\n"
      "OpDecorate %1 Patch\n" TARGETS};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    Sample sample = sample_from(texts[i]);
    const spvk_module *module = sample.module;
    spvk_decoration found;
    ASSERT(spvk_module_decoration(module, 1, 0, &found) && found.kind == SPVK_Decoration_Flat);
    ASSERT(spvk_module_decoration(module, 1, 1, &found) && found.kind == SPVK_Decoration_Patch);
    ASSERT(spvk_module_decoration(module, 2, 0, &found) && found.kind == SPVK_Decoration_Block);
    ASSERT(spvk_module_member_decoration(module, 2, 0, 0, &found) &&
           found.kind == SPVK_Decoration_Sample);
    ASSERT(!spvk_module_decoration(module, 1, 2, &found));
    ASSERT(!spvk_module_decoration(module, 2, 1, &found));
    ASSERT(!spvk_module_decoration(module, 7, 0, &found));
    free_sample(&sample);
  }
}

static void test_functions(const spvk_module *module) {
  ASSERT(spvk_module_function(module, 1) == 2 && !spvk_module_function(module, 2));
  ASSERT(count_in(module, spvk_module_function_range(module, 1)) == 5);
  ASSERT(count_in(module, spvk_module_function_range(module, 5)) == 0);
  ASSERT(spvk_module_function_callee(module, 1, 0) == 2 &&
         !spvk_module_function_callee(module, 1, 1));
  const spvk_instruction second = spvk_module_function_entry_point(module, 1, 1);
  ASSERT_TEXT(spvk_module_string(module, second, 3), "second");
  ASSERT(!spvk_module_string(module, second, 9) &&
         !spvk_module_function_entry_point(module, 1, 2).words);
  ASSERT(spvk_module_function_mode(module, 1, 0).words[2] == SPVK_ExecutionMode_OriginUpperLeft);
  ASSERT(!spvk_module_function_mode(module, 2, 0).words);
}

static void test_uses(const spvk_module *module) {
  spvk_uses *uses;
  uint32_t word;
  if (!ASSERT(spvk_uses_create(module, &uses) == SPVK_OK)) return;
  ASSERT(spvk_uses_get(uses, 5, 0, &word).opcode == SPVK_OpGroupDecorate && word == 2);
  ASSERT(spvk_uses_get(uses, 5, 2, &word).opcode == SPVK_OpTypeStruct && word == 3);
  ASSERT(!spvk_uses_get(uses, 5, 3, NULL).words && !spvk_uses_get(uses, 7, 0, NULL).words);
  ASSERT(spvk_uses_get(uses, FAR, 5, NULL).opcode == SPVK_OpMemberDecorate);
  spvk_uses_destroy(uses);
}

int main(void) {
  Sample sample = sample_from(module_text);
  test_sections(sample.module);
  test_ids(sample.module);
  test_decorations(sample.module);
  test_functions(sample.module);
  test_uses(sample.module);
  free_sample(&sample);
  test_order_of_decorations();
  return test_result();
}
