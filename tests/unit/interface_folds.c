/* Interfaces of many entry points over random call graphs, held against a plain closure. They are
 * large enough for functions to be folded. */
#include "samples.h"

enum { FUNCTIONS = 48, ENTRIES = 160, VARIABLES = 24, FIRST_VARIABLE = 1000 };

#define ADD(to, ...)                                                                               \
  ((to)->length +=                                                                                 \
   (size_t)snprintf((to)->text + (to)->length, sizeof((to)->text) - (to)->length, __VA_ARGS__))

typedef struct {
  unsigned callees[FUNCTIONS][2], variable[FUNCTIONS];
  uint32_t reached[FUNCTIONS]; /* a set of variables */
} Library;

static Library random_library(uint64_t *state, bool has_cycles) {
  Library library;
  for (unsigned f = 0; f < FUNCTIONS; f++) {
    for (unsigned i = 0; i < 2; i++)
      library.callees[f][i] = random_below(state, has_cycles && f % 8 == 3 ? FUNCTIONS : f + 1);
    library.variable[f] = random_below(state, VARIABLES);
    library.reached[f] = 1u << library.variable[f];
  }
  for (unsigned round = 0; round < FUNCTIONS; round++)
    for (unsigned f = 0; f < FUNCTIONS; f++)
      library.reached[f] |=
          library.reached[library.callees[f][0]] | library.reached[library.callees[f][1]];
  return library;
}

static void add_definitions(Caught *text, const Library *library, const unsigned *roots) {
  ADD(text, "%%void = OpTypeVoid\n%%fn = OpTypeFunction %%void\n%%bool = OpTypeBool\n"
            "%%true = OpConstantTrue %%bool\n%%pointer = OpTypePointer Private %%bool\n");
  for (unsigned v = 0; v < VARIABLES; v++)
    ADD(text, "%%%u = OpVariable %%pointer Private\n", FIRST_VARIABLE + v);
  for (unsigned f = 0; f < FUNCTIONS; f++) {
    ADD(text, "%%f%u = OpFunction %%void None %%fn\n%%l%u = OpLabel\nOpStore %%%u %%true\n", f, f,
        FIRST_VARIABLE + library->variable[f]);
    for (unsigned i = 0; i < 2; i++)
      ADD(text, "%%c%u_%u = OpFunctionCall %%void %%f%u\n", f, i, library->callees[f][i]);
    ADD(text, "OpReturn\nOpFunctionEnd\n");
  }
  for (unsigned e = 0; e < ENTRIES; e++)
    ADD(text,
        "%%e%u = OpFunction %%void None %%fn\n%%k%u = OpLabel\n"
        "%%d%u = OpFunctionCall %%void %%f%u\nOpReturn\nOpFunctionEnd\n",
        e, e, e, roots[e]);
}

/* Each interface lists just what is used, but the last few leave out some of that. */
static void test_library(uint64_t state) {
  static Caught text;
  const Library library = random_library(&state, state % 2);
  unsigned roots[ENTRIES];
  uint32_t left_out = 0, found = 0;
  text.length = 0;
  ADD(&text, "OpCapability Shader\nOpMemoryModel Logical GLSL450\n");
  for (unsigned e = 0; e < ENTRIES; e++) {
    roots[e] = random_below(&state, FUNCTIONS);
    const uint32_t kept = e + 3 < ENTRIES ? UINT32_MAX : random_below(&state, 1 << VARIABLES);
    left_out |= library.reached[roots[e]] & ~kept;
    ADD(&text, "OpEntryPoint Vertex %%e%u \"e%u\"", e, e);
    for (unsigned v = 0; v < VARIABLES; v++)
      if ((library.reached[roots[e]] & kept) >> v & 1) ADD(&text, " %%%u", FIRST_VARIABLE + v);
    ADD(&text, "\n");
  }
  add_definitions(&text, &library, roots);
  Sample sample = sample_from(text.text);
  spvk_report *report;
  spvk_validate(sample.words, sample.size, NULL, &report);
  const spvk_finding *finding;
  for (size_t i = 0; (finding = spvk_report_finding(report, i)); i++)
    if (ASSERT_TEXT(spvk_rule_name(finding->rule), "interface-missing"))
      found |= 1u << (sample.words[finding->offset + 2] - FIRST_VARIABLE);
  ASSERT(found == left_out);
  spvk_report_destroy(report);
  free_sample(&sample);
}

int main(void) {
  for (uint32_t seed = 1; seed <= 40; seed++) test_library(seed);
  return test_result();
}
