/* The entries that change inputs, outputs and features, for entries.h and the fuzzers. */
#ifndef TESTS_STAGE_ENTRIES_H
#define TESTS_STAGE_ENTRIES_H

#include "edit_entries.h"

static const struct {
  spvk_edit_kind kind;
  const char *argument;
} stage_edits[] = {{SPVK_EDIT_DROP_OUTPUT_STORES, "1:1"},
                   {SPVK_EDIT_SHORTEN_VERTEX_INPUTS, NULL},
                   {SPVK_EDIT_SHORTEN_INPUTS, NULL},
                   {SPVK_EDIT_SHORTEN_OUTPUTS, NULL},
                   {SPVK_EDIT_SPLIT_INTERFACE, NULL},
                   {SPVK_EDIT_AMD_TO_KHR, NULL},
                   {SPVK_EDIT_RELAX_FLOATS, NULL},
                   {SPVK_EDIT_RELAXED_TO_HALF, NULL},
                   {SPVK_EDIT_UPGRADE_MEMORY_MODEL, NULL},
                   {SPVK_EDIT_SPREAD_VOLATILE, NULL},
                   {SPVK_EDIT_UNTYPED_POINTERS, NULL},
                   {SPVK_EDIT_MAXIMAL_RECONVERGENCE, "add"},
                   {SPVK_EDIT_MAXIMAL_RECONVERGENCE, "remove"},
                   {SPVK_EDIT_WRAP_KILLS, NULL},
                   {SPVK_EDIT_ALLOW_INLINING, NULL},
                   {SPVK_EDIT_REDUCE_STRENGTH, NULL}};

/* Makes those whose bit is set in `chosen`, with no validation. */
static inline spvk_status digest_stage_edits(Digest *digest, const void *data, size_t size,
                                             uint32_t chosen, const spvk_allocator *allocator) {
  spvk_binary *binary = NULL;
  spvk_edits *edits = choose_edits(0, allocator);
  spvk_status status = edits ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  for (size_t i = 0; i < sizeof stage_edits / sizeof *stage_edits && status == SPVK_OK; i++)
    if (chosen >> i & 1)
      status = spvk_edits_add(edits, stage_edits[i].kind, stage_edits[i].argument);
  if (status == SPVK_OK) status = spvk_edit(data, size, edits, &binary, NULL);
  spvk_edits_destroy(edits);
  return digest_and_destroy(digest, status, binary);
}

static inline void digest_live_input(void *digest, bool is_built_in, uint32_t number) {
  digest_number(digest, 2 * number + is_built_in);
}

#define NEIGHBOUR(entry_point, storage, code)                                                      \
  "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint " entry_point                    \
  " OpDecorate %a Location 0 OpDecorate %b Location 1 OpDecorate %colour Location 7"               \
  " %void = OpTypeVoid %action = OpTypeFunction %void %float = OpTypeFloat 32"                     \
  " %vec4 = OpTypeVector %float 4 %one = OpConstant %float 1 %null = OpConstantNull %vec4"         \
  " %any = OpSpecConstant %float 2 %some = OpSpecConstantComposite %vec4 %any %one %any %any"      \
  " %port = OpTypePointer " storage " %vec4 %out = OpTypePointer Output %vec4"                     \
  " %a = OpVariable %port " storage " %b = OpVariable %port " storage                              \
  " %colour = OpVariable %out Output %main = OpFunction %void None %action %entry = OpLabel " code \
  " OpReturn OpFunctionEnd"

/* Optimizes a module together with a small vertex shader, or else a fragment shader. */
static inline spvk_status digest_with_neighbour(Digest *digest, const void *data, size_t size,
                                                bool is_vertex, const spvk_allocator *allocator) {
  const char *text =
      is_vertex
          ? NEIGHBOUR("Vertex %main \"main\" %a %b", "Output", "OpStore %a %some OpStore %b %null")
          : NEIGHBOUR("Fragment %main \"main\" %a %b %colour "
                      "OpExecutionMode %main OriginUpperLeft",
                      "Input",
                      "%x = OpLoad %vec4 %a %y = OpLoad %vec4 %b "
                      "%z = OpVectorShuffle %vec4 %x %y 0 2 5 5 OpStore %colour %z");
  spvk_opt_options *options = spvk_opt_options_create(allocator);
  if (!options) return SPVK_OUT_OF_MEMORY;
  spvk_opt_options_set_recipe(options, SPVK_OPT_FOR_SIZE);
  spvk_opt_options_set_validation(options, false, NULL);
  spvk_assembly *neighbour;
  spvk_assemble(text, strlen(text), SPVK_ENV_SPV_1_0, 0, NULL, &neighbour);
  size_t count;
  const uint32_t *words = spvk_assembly_words(neighbour, &count);
  const spvk_stage_module modules[] = {{data, size, .options = options},
                                       {words, 4 * count, .options = options}};
  spvk_binary *binaries[2];
  spvk_report *reports[2];
  const spvk_status status = spvk_optimize_pipeline(modules, 2, binaries, reports);
  for (size_t i = 0; i < 2; i++) {
    if (!binaries[i] == (status == SPVK_OK)) abort();
    digest_and_destroy(digest, status, binaries[i]);
    spvk_report_destroy(reports[i]);
  }
  spvk_assembly_destroy(neighbour);
  spvk_opt_options_destroy(options);
  return status;
}

#endif
