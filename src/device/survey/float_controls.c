/* Denormals, rounding, and the keeping of signed zeros, infinities and NaNs. */
#include "device/survey/survey.h"

#define MODE(name) ExecutionMode_##name

/* The modes of one sort, for 16, 32 and 64 bits; an `at` of 0 where there is none. */
typedef struct {
  Inst of_width[3];
} Controls;

static bool keeps_special_values(uint64_t flags) {
  const uint64_t dropping = FPFastMathMode_NSZ | FPFastMathMode_NotInf | FPFastMathMode_NotNaN;
  return !(flags & FPFastMathMode_Fast) && (flags & dropping) != dropping;
}

static void survey_control(Survey *s, Inst mode, Need first, Controls *controls) {
  const uint32_t width = mode.words[3];
  need_by_width(s, mode, first, width);
  if (controls && (width == 16 || width == 32 || width == 64))
    controls->of_width[width / 32] = mode;
}

/* `first` is the need for 16 and 64 bits to differ, which that for any two follows. */
static void survey_independence(Survey *s, const Controls *controls, Need first) {
  for (uint32_t wide = 1; wide < 3; wide++)
    for (uint32_t narrow = 0; narrow < wide; narrow++) {
      const Inst one = controls->of_width[narrow], other = controls->of_width[wide];
      if (one.at && other.at && one.words[2] != other.words[2])
        need(s, other, need_after(first, wide - narrow == 1));
    }
}

static void survey_fast_math_default(Survey *s, Inst mode) {
  const Type *type = type_named(s->types, mode.words[3]);
  uint64_t flags;
  if (is_ieee(type) && known(s, mode.words[4], &flags) && keeps_special_values(flags))
    need_by_width(s, mode, NEED_STRICT_DEFAULT_16, type->width);
}

void survey_float_controls(Survey *s, const Shading *shading) {
  const WordList modes = modes_of(s->module, shading->entry);
  Controls denormals = {0}, rounding = {0};
  FOR_EACH_LISTED(mode, s->module, modes) {
    switch (mode.words[2]) {
    case MODE(SignedZeroInfNanPreserve):
      survey_control(s, mode, NEED_KEEP_SPECIALS_16, NULL);
      break;
    case MODE(DenormPreserve): survey_control(s, mode, NEED_KEEP_DENORMALS_16, &denormals); break;
    case MODE(DenormFlushToZero):
      survey_control(s, mode, NEED_FLUSH_DENORMALS_16, &denormals);
      break;
    case MODE(RoundingModeRTE): survey_control(s, mode, NEED_ROUND_TO_EVEN_16, &rounding); break;
    case MODE(RoundingModeRTZ): survey_control(s, mode, NEED_ROUND_TO_ZERO_16, &rounding); break;
    case MODE(FPFastMathDefault): survey_fast_math_default(s, mode); break;
    default: break;
    }
  }
  survey_independence(s, &denormals, NEED_DENORMALS_16_AND_64);
  survey_independence(s, &rounding, NEED_ROUNDING_16_AND_64);
}

static void survey_strict_operation(Survey *s, Inst inst) {
  FOR_EACH_ID_WORD(word, s->module, inst) {
    const Type *type = word == 1 ? type_named(s->types, inst.words[1]) : type_at(s, inst, word);
    if (is_ieee(type)) need_by_width(s, inst, NEED_STRICT_OPERATION_16, type->width);
  }
}

void survey_fast_math(Survey *s) {
  const Module *module = s->module;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Decoration *flags = find_decoration(module, id, Decoration_FPFastMathMode);
    if (flags && keeps_special_values(flags->value))
      survey_strict_operation(s, inst_of(module, id));
  }
}
