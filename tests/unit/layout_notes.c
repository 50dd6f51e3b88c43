/* The notes of a layout finding: the members, the rules in force, and what would allow it. */
#include "check.h"
#include "spvkit/spvkit.h"

static const char module_format[] = "OpCapability Shader\n"
                                    "OpMemoryModel Logical GLSL450\n"
                                    "OpEntryPoint GLCompute %%main \"main\"\n"
                                    "OpExecutionMode %%main LocalSize 1 1 1\n"
                                    "OpName %%block \"Light\"\n"
                                    "OpDecorate %%block Block\n"
                                    "OpDecorate %%light DescriptorSet 0\n"
                                    "OpDecorate %%light Binding 0\n"
                                    "%s"
                                    "%%void = OpTypeVoid\n"
                                    "%%float = OpTypeFloat 32\n"
                                    "%%vec3 = OpTypeVector %%float 3\n"
                                    "%%inner = OpTypeStruct %%float\n"
                                    "%%block = OpTypeStruct %s\n"
                                    "%%pointer = OpTypePointer Uniform %%block\n"
                                    "%%light = OpVariable %%pointer Uniform\n"
                                    "%%fn = OpTypeFunction %%void\n"
                                    "%%main = OpFunction %%void None %%fn\n"
                                    "%%start = OpLabel\n"
                                    "OpReturn\n"
                                    "OpFunctionEnd\n";

/* The notes, one a line, of the only finding on a uniform block whose members are `step` apart. */
static const char *notes_for(const char *members, uint32_t step) {
  static char notes[2048];
  char offsets[2048] = "OpMemberDecorate %inner 0 Offset 0\n", text[4096];
  uint32_t index = 0;
  for (const char *at = strchr(members, '%'); at; at = strchr(at + 1, '%'), index++)
    snprintf(offsets + strlen(offsets), sizeof offsets - strlen(offsets),
             "OpMemberDecorate %%block %u Offset %u\n", index, index * step);
  snprintf(text, sizeof text, module_format, offsets, members);

  spvk_assembly *assembly = NULL;
  spvk_report *report = NULL;
  spvk_val_options *options = spvk_val_options_create(NULL);
  size_t count = 0, length = 0;
  ASSERT(spvk_assemble(text, strlen(text), SPVK_ENV_VULKAN_1_0, 0, NULL, &assembly) == SPVK_OK);
  const uint32_t *words = spvk_assembly_words(assembly, &count);
  spvk_val_options_set_env(options, SPVK_ENV_VULKAN_1_0);
  ASSERT(spvk_validate(words, 4 * count, options, &report) == SPVK_INVALID);
  notes[0] = 0;
  if (ASSERT(spvk_report_count(report) == 1)) {
    const spvk_finding *finding = spvk_report_finding(report, 0);
    for (size_t i = 0; spvk_finding_note(finding, i); i++)
      length += (size_t)snprintf(notes + length, sizeof notes - length, "%s\n",
                                 spvk_finding_note(finding, i)->message);
  }
  spvk_report_destroy(report);
  spvk_val_options_destroy(options);
  spvk_assembly_destroy(assembly);
  return notes;
}

int main(void) {
  ASSERT_TEXT(notes_for("%float %vec3", 4),
              "member 0 (float): offset 0, size 4, alignment 4\n"
              "member 1 (vec3): offset 4, size 12, alignment 16\n"
              "the extended (std140) layout rules apply, as it is used in the Uniform storage "
              "class\n"
              "Vulkan's VK_KHR_relaxed_block_layout extension, which is part of Vulkan 1.1, allows "
              "this; pass --relax-block-layout if the device enables it\n");
  ASSERT(strstr(notes_for("%float %inner", 4), "pass --uniform-buffer-standard-layout") != NULL);
  ASSERT(strstr(notes_for("%float %vec3", 8), "pass --scalar-block-layout") != NULL);
  ASSERT(strstr(notes_for("%float %float", 2), "pass --") == NULL);

  const char *wide = notes_for("%float %float %float %float %float %float %float %float %float "
                               "%float %vec3 %float",
                               12);
  ASSERT(strstr(wide, "%Light has 12 members") && strstr(wide, "member 10 (vec3): offset 120"));
  ASSERT(strstr(wide, "member 4 (") && !strstr(wide, "member 3 ("));
  return test_result();
}
