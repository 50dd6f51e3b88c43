/* Compute shaders, valid for Vulkan 1.3, that are as long or as deep as a test asks. */
#ifndef TESTS_LARGE_SAMPLES_H
#define TESTS_LARGE_SAMPLES_H

#include "samples.h"

typedef struct {
  char *text;
  size_t length, capacity;
} Draft;

/* Appends a line, with "#" standing for a number and "@" for the one before it. */
static inline void add_line(Draft *draft, const char *line, unsigned number) {
  const size_t most = draft->length + 10 * strlen(line) + 2;
  if (most > draft->capacity && !(draft->text = realloc(draft->text, draft->capacity = 2 * most)))
    abort();
  char *end = draft->text + draft->length;
  for (; *line; line++)
    if (*line == '#' || *line == '@')
      end += snprintf(end, 11, "%u", number - (*line == '@'));
    else
      *end++ = *line;
  memcpy(end, "\n", 2);
  draft->length = (size_t)(end + 1 - draft->text);
}

/* Each part is repeated for the numbers from 1 to the count. */
typedef struct {
  const char *name;
  unsigned count;
  const char *interface, *decorations, *globals;
  const char *last_decorations, *last_globals; /* these come once */
  const char *code, *closing_code;             /* the second counts down */
  const char *functions;
} Shape;

static inline void add_lines(Draft *draft, const char *line, unsigned count) {
  for (unsigned i = 1; line && i <= count; i++) add_line(draft, line, i);
}

/* To be freed. `last_code` ends the entry point's code, and may hold a mistake. */
static inline char *shape_text(const Shape *shape, const char *last_code) {
  Draft draft = {0};
  add_line(&draft,
           "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
           "OpEntryPoint GLCompute %main \"main\"",
           0);
  add_lines(&draft, shape->interface, shape->count);
  add_line(&draft, "OpExecutionMode %main LocalSize 1 1 1\nOpDecorate %spec0 SpecId 0", 0);
  add_lines(&draft, shape->decorations, shape->count);
  if (shape->last_decorations) add_line(&draft, shape->last_decorations, shape->count);
  add_line(&draft,
           "%void = OpTypeVoid\n%signature = OpTypeFunction %void\n%bool = OpTypeBool\n"
           "%type0 = OpTypeInt 32 0\n%true = OpConstantTrue %bool\n%zero = OpConstant %type0 0\n"
           "%value0 = OpConstant %type0 1\n%spec0 = OpSpecConstant %type0 1\n"
           "%pointer0 = OpTypePointer StorageBuffer %type0",
           0);
  add_lines(&draft, shape->globals, shape->count);
  if (shape->last_globals) add_line(&draft, shape->last_globals, shape->count);
  add_line(&draft, "%main = OpFunction %void None %signature\n%start = OpLabel", 0);
  add_lines(&draft, shape->code, shape->count);
  for (unsigned i = shape->count; shape->closing_code && i; i--)
    add_line(&draft, shape->closing_code, i);
  add_line(&draft, last_code, shape->count);
  add_line(&draft, "%call = OpFunctionCall %void %function#\nOpReturn\nOpFunctionEnd",
           shape->functions ? shape->count : 0);
  add_lines(&draft, shape->functions, shape->count);
  add_line(
      &draft,
      "%function0 = OpFunction %void None %signature\n%leaf = OpLabel\nOpReturn\nOpFunctionEnd", 0);
  return draft.text;
}

#define CHAINED_FUNCTION                                                                           \
  "%function# = OpFunction %void None %signature\n%first# = OpLabel\n"                             \
  "%call# = OpFunctionCall %void %function@\nOpReturn\nOpFunctionEnd"

/* Something of everything: buffers, specialization, branches and calls. */
static inline Shape mixed_shape(unsigned count) {
  return (Shape){
      "mixed",
      count,
      .interface = "%buffer#",
      .decorations = "OpDecorate %block# Block\nOpMemberDecorate %block# 0 Offset 0\n"
                     "OpDecorate %buffer# DescriptorSet 0\nOpDecorate %buffer# Binding #",
      .globals = "%block# = OpTypeStruct %type0\n%pointer# = OpTypePointer StorageBuffer %block#\n"
                 "%buffer# = OpVariable %pointer# StorageBuffer\n"
                 "%spec# = OpSpecConstantOp %type0 IAdd %spec@ %value0",
      .code = "OpSelectionMerge %merge# None\nOpBranchConditional %true %then# %merge#\n"
              "%then# = OpLabel\n%place# = OpAccessChain %pointer0 %buffer# %zero\n"
              "OpStore %place# %spec#\nOpBranch %merge#\n%merge# = OpLabel",
      .functions = CHAINED_FUNCTION};
}

#endif
