#include "validate/extensions/image_processing.h"

/* The words of OpSampledImage. */
typedef enum { IMAGE_PART = 3, SAMPLER_PART = 4 } Part;

/* Where one part of a sampled image comes from. Both parts of a combined one share a source. */
static Inst source_of(const Module *module, uint32_t id, Part part) {
  const Inst maker = inst_of(module, id);
  return maker.opcode == OpSampledImage ? inst_of(module, maker.words[part]) : maker;
}

static bool loads_decorated(const Module *module, Inst source, uint32_t decoration) {
  return source.opcode == OpLoad && has_decoration(module, source.words[3], decoration);
}

static void expect_decorated(Checker *c, Inst inst, uint32_t word, Part part, uint32_t decoration) {
  const Inst source = source_of(c->module, inst.words[word], part);
  if (loads_decorated(c->module, source, decoration)) return;
  if (source.opcode != OpLoad) {
    report(c, inst, RULE_IMAGE_PROCESSING_DECORATION,
           "%O of %N must be loaded from a variable with the decoration %E, but comes from %P",
           word, SPVK_KIND_Decoration, decoration, source.opcode);
    return;
  }
  report(c, source, RULE_IMAGE_PROCESSING_DECORATION, "%I is loaded for %P; decorate it with %E",
         source.words[3], inst.opcode, SPVK_KIND_Decoration, decoration);
  note(c, inst, "the loaded value is used");
}

void check_weighted_sample(Checker *c, Inst inst) {
  expect_decorated(c, inst, 5, IMAGE_PART, Decoration_WeightTextureQCOM);
}

void check_block_match(Checker *c, Inst inst) {
  expect_decorated(c, inst, 3, IMAGE_PART, Decoration_BlockMatchTextureQCOM);
  expect_decorated(c, inst, 5, IMAGE_PART, Decoration_BlockMatchTextureQCOM);
}

void check_window_block_match(Checker *c, Inst inst) {
  check_block_match(c, inst);
  expect_decorated(c, inst, 3, SAMPLER_PART, Decoration_BlockMatchSamplerQCOM);
  expect_decorated(c, inst, 5, SAMPLER_PART, Decoration_BlockMatchSamplerQCOM);
}

void check_ordinary_texture(Checker *c, Inst inst, uint32_t word) {
  static const uint16_t decorations[] = {Decoration_WeightTextureQCOM,
                                         Decoration_BlockMatchTextureQCOM,
                                         Decoration_BlockMatchSamplerQCOM};
  const Inst source = source_of(c->module, inst.words[word], IMAGE_PART);
  for (size_t i = 0; i < sizeof decorations / sizeof *decorations; i++)
    if (loads_decorated(c->module, source, decorations[i]))
      report(c, inst, RULE_IMAGE_PROCESSING_USE,
             "%N uses %I, which the decoration %E keeps for image processing", source.words[3],
             SPVK_KIND_Decoration, decorations[i]);
}
