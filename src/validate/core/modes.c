/* Execution modes: their operands, their stages, and which go together. */
#include "report/message.h"
#include "validate/core/entry_points.h"
#include "validate/core/fast_math.h"
#include "validate/expect.h"

#include "validate/core/modes.def"

#define MODE(name) ExecutionMode_##name

static Stages stages_with_mode(uint32_t mode) {
  switch (mode) {
  case MODE(Invocations):
  case MODE(InputPoints):
  case MODE(InputLines):
  case MODE(InputLinesAdjacency):
  case MODE(InputTrianglesAdjacency):
  case MODE(OutputLineStrip):
  case MODE(OutputTriangleStrip): return STAGE_GEOMETRY;
  case MODE(OutputPoints): return STAGE_GEOMETRY | STAGES_MESH;
  case MODE(Triangles): return STAGE_GEOMETRY | STAGES_TESSELLATION;
  case MODE(OutputVertices): return STAGE_GEOMETRY | STAGES_TESSELLATION | STAGES_MESH;
  case MODE(SpacingEqual):
  case MODE(SpacingFractionalEven):
  case MODE(SpacingFractionalOdd):
  case MODE(VertexOrderCw):
  case MODE(VertexOrderCcw):
  case MODE(PointMode):
  case MODE(Quads):
  case MODE(Isolines): return STAGES_TESSELLATION;
  case MODE(OutputLinesEXT):
  case MODE(OutputTrianglesEXT):
  case MODE(OutputPrimitivesEXT): return STAGES_MESH;
  case MODE(PixelCenterInteger):
  case MODE(OriginUpperLeft):
  case MODE(OriginLowerLeft):
  case MODE(EarlyFragmentTests):
  case MODE(EarlyAndLateFragmentTestsAMD):
  case MODE(DepthReplacing):
  case MODE(DepthGreater):
  case MODE(DepthLess):
  case MODE(DepthUnchanged):
  case MODE(PostDepthCoverage):
  case MODE(NonCoherentColorAttachmentReadEXT):
  case MODE(NonCoherentDepthAttachmentReadEXT):
  case MODE(NonCoherentStencilAttachmentReadEXT):
  case MODE(StencilRefReplacingEXT):
  case MODE(StencilRefUnchangedFrontAMD):
  case MODE(StencilRefGreaterFrontAMD):
  case MODE(StencilRefLessFrontAMD):
  case MODE(StencilRefUnchangedBackAMD):
  case MODE(StencilRefGreaterBackAMD):
  case MODE(StencilRefLessBackAMD):
  case MODE(PixelInterlockOrderedEXT):
  case MODE(PixelInterlockUnorderedEXT):
  case MODE(SampleInterlockOrderedEXT):
  case MODE(SampleInterlockUnorderedEXT):
  case MODE(ShadingRateInterlockOrderedEXT):
  case MODE(ShadingRateInterlockUnorderedEXT):
  case MODE(RequireFullQuadsKHR): return STAGE_FRAGMENT;
  case MODE(QuadDerivativesKHR): return STAGE_FRAGMENT | STAGE_COMPUTE;
  case MODE(LocalSize):
  case MODE(LocalSizeId): return STAGE_KERNEL | STAGE_COMPUTE | STAGES_TASK | STAGES_MESH;
  case MODE(LocalSizeHint):
  case MODE(LocalSizeHintId):
  case MODE(VecTypeHint):
  case MODE(ContractionOff): return STAGE_KERNEL;
  default: return STAGES_ALL;
  }
}

/* Modes that are set once for each float width or type. */
static bool is_float_mode(uint32_t mode) {
  return (mode >= MODE(DenormPreserve) && mode <= MODE(RoundingModeRTZ)) ||
         (mode >= MODE(RoundingModeRTPINTEL) && mode <= MODE(FloatingPointModeIEEEINTEL)) ||
         mode == MODE(FPFastMathDefault);
}

/* Modes of which an entry point of some stages has at most one. */
typedef struct {
  Stages stages;
  enum { AT_MOST_ONE, EXACTLY_ONE } need;
  uint8_t count;
  uint16_t modes[6];
} Choice;

#define CHOICE(stages, need, ...)                                                                  \
  {                                                                                                \
    stages, need, sizeof((uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t), { __VA_ARGS__ }            \
  }

static const Choice choices[] = {
    CHOICE(STAGE_FRAGMENT, EXACTLY_ONE, MODE(OriginUpperLeft), MODE(OriginLowerLeft)),
    CHOICE(STAGE_FRAGMENT, AT_MOST_ONE, MODE(DepthGreater), MODE(DepthLess), MODE(DepthUnchanged)),
    CHOICE(STAGE_FRAGMENT, AT_MOST_ONE, MODE(PixelInterlockOrderedEXT),
           MODE(PixelInterlockUnorderedEXT), MODE(SampleInterlockOrderedEXT),
           MODE(SampleInterlockUnorderedEXT), MODE(ShadingRateInterlockOrderedEXT),
           MODE(ShadingRateInterlockUnorderedEXT)),
    CHOICE(STAGE_FRAGMENT, AT_MOST_ONE, MODE(StencilRefUnchangedFrontAMD),
           MODE(StencilRefGreaterFrontAMD), MODE(StencilRefLessFrontAMD)),
    CHOICE(STAGE_FRAGMENT, AT_MOST_ONE, MODE(StencilRefUnchangedBackAMD),
           MODE(StencilRefGreaterBackAMD), MODE(StencilRefLessBackAMD)),
    CHOICE(STAGES_TESSELLATION, AT_MOST_ONE, MODE(SpacingEqual), MODE(SpacingFractionalEven),
           MODE(SpacingFractionalOdd)),
    CHOICE(STAGES_TESSELLATION, AT_MOST_ONE, MODE(Triangles), MODE(Quads), MODE(Isolines)),
    CHOICE(STAGES_TESSELLATION, AT_MOST_ONE, MODE(VertexOrderCw), MODE(VertexOrderCcw)),
    CHOICE(STAGE_GEOMETRY, EXACTLY_ONE, MODE(InputPoints), MODE(InputLines),
           MODE(InputLinesAdjacency), MODE(Triangles), MODE(InputTrianglesAdjacency)),
    CHOICE(STAGE_GEOMETRY, EXACTLY_ONE, MODE(OutputPoints), MODE(OutputLineStrip),
           MODE(OutputTriangleStrip)),
    CHOICE(STAGE_MESH_EXT, EXACTLY_ONE, MODE(OutputPoints), MODE(OutputLinesEXT),
           MODE(OutputTrianglesEXT)),
    CHOICE(STAGE_MESH_EXT, EXACTLY_ONE, MODE(OutputVertices)),
    CHOICE(STAGE_MESH_EXT, EXACTLY_ONE, MODE(OutputPrimitivesEXT)),
};

static void check_mode_ids(Checker *c, Inst inst) {
  const uint32_t mode = inst.words[2];
  if (mode == MODE(FPFastMathDefault)) {
    check_fast_math_default(c, inst);
    return;
  }
  if (mode == MODE(MaximumRegistersIdINTEL)) return;
  for (uint32_t word = 3; word < inst.count; word++) expect_constant(c, inst, word);
  if (mode == MODE(OpacityMicromapIdKHR)) expect_operand(c, inst, 3, BOOL_SCALAR);
}

static void check_vulkan_mode(Checker *c, Inst inst) {
  const uint32_t mode = inst.words[2];
  if (mode == MODE(OriginLowerLeft) || mode == MODE(PixelCenterInteger))
    report_vuid(c, inst, RULE_MODE_ENVIRONMENT, mode == MODE(OriginLowerLeft) ? 4653 : 4654,
                "Vulkan does not have the %E mode", SPVK_KIND_ExecutionMode, mode);
  if (mode == MODE(LocalSizeId) && c->env->api_version < 13 &&
      !has_option(c, SPVK_VAL_ALLOW_LOCAL_SIZE_ID))
    report_vuid(c, inst, RULE_MODE_ENVIRONMENT, 0,
                "LocalSizeId needs Vulkan 1.3, or maintenance4 (--allow-localsizeid)");
  if (mode == MODE(TileShadingRateQCOM) &&
      (count_bits(inst.words[3]) > 1 || count_bits(inst.words[4]) > 1))
    report_vuid(c, inst, RULE_MODE_TILE_SHADING, 0,
                "a tile shading rate's x and y must be powers of 2, but are %u and %u",
                inst.words[3], inst.words[4]);
}

void check_execution_mode(Checker *c, Inst inst) {
  const Module *module = c->module;
  const uint32_t mode = inst.words[2], function = function_index(module, inst.words[1]);
  const bool takes_ids = inst.count > 3 && is_id_word(module, inst, 3);
  const bool has_either_form =
      mode == MODE(OpacityMicromapIdKHR) || mode == MODE(MaximumRegistersIdINTEL);
  if (!module->functions.items[function].first_entry_point) {
    if (first_time(c, RULE_MODE_TARGET, inst.words[1]))
      report(c, inst, RULE_MODE_TARGET, "%N is for an entry point, but no OpEntryPoint names %I",
             inst.words[1]);
  } else if (takes_ids != (inst.opcode == OpExecutionModeId)) {
    if (!has_either_form)
      report(c, inst, RULE_MODE_FORM, "%E takes %s, so %P must set it", SPVK_KIND_ExecutionMode,
             mode, takes_ids ? "ids" : "no ids", takes_ids ? OpExecutionModeId : OpExecutionMode);
  } else if (takes_ids) {
    check_mode_ids(c, inst);
  }
  if (c->vulkan) check_vulkan_mode(c, inst);
}

static COLD void report_no_choice(Checker *c, Inst entry, const Choice *choice) {
  Text modes = text_in(c->arena);
  for (uint32_t i = 0; i < choice->count; i++) {
    add_list_separator(&modes, i, choice->count);
    text_add(&modes, enumerant_name(SPVK_KIND_ExecutionMode, choice->modes[i]));
  }
  report(c, entry, RULE_MODE_MISSING, "a %S entry point lacks a mode; add OpExecutionMode %s",
         choice->stages, text_string(&modes));
}

static void check_choice(Checker *c, uint32_t function, const Choice *choice) {
  const Module *module = c->module;
  Inst chosen = no_inst(module);
  for (uint32_t i = 0; i < choice->count; i++) {
    const Inst inst = find_mode(module, function, choice->modes[i]);
    if (inst.at && chosen.at) {
      report(c, entry_point_of_stage(module, function, choice->stages), RULE_MODE_CONFLICT,
             "an entry point cannot have both %E and %E", SPVK_KIND_ExecutionMode, chosen.words[2],
             SPVK_KIND_ExecutionMode, inst.words[2]);
      note(c, inst, "%E is set", SPVK_KIND_ExecutionMode, inst.words[2]);
    }
    if (inst.at) chosen = inst;
  }
  if (!chosen.at && choice->need == EXACTLY_ONE)
    report_no_choice(c, entry_point_of_stage(module, function, choice->stages), choice);
}

static void forbid_repeat(Checker *c, IntMap *seen, Inst inst) {
  const uint32_t mode = inst.words[2], subject = is_float_mode(mode) ? inst.words[3] : 0;
  uint32_t *first = int_map_at(c->arena, seen, pair_key(mode, subject));
  if (!first) return;
  if (*first) {
    report(c, inst, RULE_MODE_REPEATED, "%I has the %E mode already", inst.words[1],
           SPVK_KIND_ExecutionMode, mode);
    note(c, inst_at(c->module, *first), "it is first set");
  } else {
    *first = inst.at;
  }
}

static void check_each_mode(Checker *c, const Function *function, Stages stages) {
  IntMap seen = {0};
  for (uint32_t i = 0; i < function->mode_count; i++) {
    const Inst inst = inst_at(c->module, c->module->modes.items[function->first_mode + i]);
    const uint32_t mode = inst.words[2];
    const Stages allowed = stages_with_mode(mode);
    if (stages & ~allowed)
      report(c, inst, RULE_MODE_STAGE, "%E is only for the %S stage, but %I is a %S entry point",
             SPVK_KIND_ExecutionMode, mode, allowed, function->id, stages & ~allowed);
    if (function->mode_count > 1) forbid_repeat(c, &seen, inst);
    const bool sizes_outputs = mode == MODE(OutputVertices) || mode == MODE(OutputPrimitivesEXT);
    if (sizes_outputs && !inst.words[3] && c->vulkan && stages & STAGE_MESH_EXT)
      report_vuid(c, inst, RULE_MODE_MESH_OUTPUTS, mode == MODE(OutputVertices) ? 7330 : 7331,
                  "a mesh shader's %E must be at least 1, but is 0", SPVK_KIND_ExecutionMode, mode);
  }
}

static void limit_tile_shading(Checker *c, uint32_t function, Stages found, Stages allowed,
                               uint32_t vuid, const char *what) {
  if (found & ~allowed)
    report_vuid(c, entry_point_of_stage(c->module, function, ~allowed), RULE_MODE_TILE_SHADING,
                vuid, "%s is only for the %S stage, but this is a %S entry point", what, allowed,
                found & ~allowed);
}

static void check_tile_shading(Checker *c, uint32_t function, Stages stages) {
  const Module *module = c->module;
  limit_tile_shading(c, function, stages, STAGE_COMPUTE | STAGE_FRAGMENT, 10686,
                     "the TileShadingQCOM capability");
  if (find_mode(module, function, MODE(NonCoherentTileAttachmentReadQCOM)).at)
    limit_tile_shading(c, function, stages, STAGE_FRAGMENT, 10687,
                       "NonCoherentTileAttachmentReadQCOM");
  if (!find_mode(module, function, MODE(TileShadingRateQCOM)).at) return;
  limit_tile_shading(c, function, stages, STAGE_COMPUTE, 10688, "TileShadingRateQCOM");
  if (find_mode(module, function, MODE(LocalSize)).at ||
      find_mode(module, function, MODE(LocalSizeId)).at)
    report_vuid(c, entry_point_of_stage(module, function, stages), RULE_MODE_TILE_SHADING, 10692,
                "TileShadingRateQCOM decides the workgroup's size, so remove the local size");
}

void check_modes_of_entry_points(Checker *c) {
  const Module *module = c->module;
  FOR_EACH_ENTRY_FUNCTION(entry, module) {
    const Function *function = &module->functions.items[entry->function];
    const Stages stages = entry_stages_of(module, entry->function);
    for (const Choice *choice = choices; choice < choices + COUNT_OF(choices); choice++)
      if (stages & choice->stages && (choice->need == EXACTLY_ONE || function->mode_count > 1))
        check_choice(c, entry->function, choice);
    check_each_mode(c, function, stages);
    if (c->vulkan && declares(c, Capability_TileShadingQCOM))
      check_tile_shading(c, entry->function, stages);
  }
}
