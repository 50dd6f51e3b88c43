/* A finding spells a numeric type just as reflection does. */
#include "analysis/numeric_types.h"

#include "module/handle.h"
#include "samples.h"

static void check_spelling(const char *declarations, const char *expected) {
  char source[512];
  (void)snprintf(source, sizeof source, "%s%s%s",
                 "OpCapability Shader\nOpCapability Linkage\nOpCapability Float64\n"
                 "OpCapability Int16\nOpCapability BFloat16TypeKHR\n"
                 "OpExtension \"SPV_KHR_bfloat16\"\nOpMemoryModel Logical GLSL450\n",
                 declarations, "%mistake = OpConstantTrue %type\n");
  Sample sample = sample_from(source);
  Arena *arena = &sample.module->arena;
  Types types;
  Text text = text_in(arena);
  if (!ASSERT(types_build(&types, arena, &sample.module->index))) exit(1);
  add_numeric_type(&text, numeric_type_of(type_named(&types, sample_id(&sample, "type"))));
  ASSERT_TEXT(text_string(&text), expected);
  spvk_report *report;
  bool is_named = false;
  spvk_validate_module(sample.module, NULL, &report);
  for (size_t i = 0; i < spvk_report_count(report); i++)
    is_named |= strstr(spvk_report_finding(report, i)->message, expected) != NULL;
  ASSERT(is_named);
  spvk_report_destroy(report);
  free_sample(&sample);
}

int main(void) {
  check_spelling("%type = OpTypeInt 16 0\n", "uint16");
  check_spelling("%b = OpTypeBool\n%type = OpTypeVector %b 2\n", "bvec2");
  check_spelling("%f = OpTypeFloat 32\n%type = OpTypeVector %f 4\n", "vec4");
  check_spelling("%f = OpTypeFloat 64\n%v = OpTypeVector %f 2\n%type = OpTypeMatrix %v 3\n",
                 "f64mat3x2");
  check_spelling("%type = OpTypeFloat 16 BFloat16KHR\n", "bfloat16");
  check_spelling("%f = OpTypeFloat 16 BFloat16KHR\n%type = OpTypeVector %f 2\n", "bf16vec2");
  return test_result();
}
