#include "validate/core/fast_math.h"

#include "validate/core/entry_points.h"
#include "validate/core/type_parts.h"
#include "validate/stages.h"

#include "validate/core/fast_math.def"

enum {
  TRANSFORM_NEEDS = FPFastMathMode_AllowContract | FPFastMathMode_AllowReassoc,
  DEFAULT_FLAGS = FPFastMathMode_NotNaN | FPFastMathMode_NotInf | FPFastMathMode_NSZ |
                  FPFastMathMode_AllowRecip | TRANSFORM_NEEDS | FPFastMathMode_AllowTransform
};

void check_fast_math_default(Checker *c, Inst inst) {
  uint32_t flags;
  expect_type_part(c, inst, 3, FLOAT_SCALAR);
  expect_operand_shape(c, inst, 4, (Shape){INT_SCALAR, 32, 0});
  if (!int32_constant(&c->types, inst.words[4], &flags))
    report(c, inst, RULE_FAST_MATH_DEFAULT,
           "FPFastMathDefault needs flags that cannot be specialized, but %I comes from %P",
           inst.words[4], opcode_of(c->module, inst.words[4]));
  else if (flags & ~(uint32_t)DEFAULT_FLAGS)
    report(c, inst, RULE_FAST_MATH_DEFAULT, "FPFastMathDefault cannot set %s, but its flags are %x",
           flags & FPFastMathMode_Fast ? "Fast" : "unknown bits", flags);
  else if (flags & FPFastMathMode_AllowTransform && ~flags & TRANSFORM_NEEDS)
    report(c, inst, RULE_FAST_MATH_DEFAULT,
           "AllowTransform needs AllowContract and AllowReassoc beside it, but the flags are %x",
           flags);
}

static bool has_fast_math_default(const void *checker, const EntryPoint *entry) {
  const Module *module = ((const Checker *)checker)->module;
  return is_first_of_function(module, entry) &&
         find_mode(module, entry->function, ExecutionMode_FPFastMathDefault).at;
}

static void forbid_mode(Checker *c, const EntryPoint *entry, uint32_t mode) {
  const Inst inst = find_mode(c->module, entry->function, mode);
  if (!inst.at) return;
  report(c, inst_at(c->module, entry->at), RULE_FAST_MATH_CONFLICT,
         "entry point \"%s\" has FPFastMathDefault, which replaces its %E mode", entry->name,
         SPVK_KIND_ExecutionMode, mode);
  note(c, inst, "%E is set", SPVK_KIND_ExecutionMode, mode);
}

static void forbid_decorations(Checker *c, uint32_t id) {
  const Module *module = c->module;
  const Decoration *mode = find_decoration(module, id, Decoration_FPFastMathMode);
  const bool fast = mode && mode->value & FPFastMathMode_Fast;
  if (!fast && !has_decoration(module, id, Decoration_NoContraction)) return;
  const Inst inst = inst_of(module, id);
  const uint32_t function = function_holding(module, inst.at);
  if (!find_entry_reaching(c, function, has_fast_math_default)) return;
  report(c, inst, RULE_FAST_MATH_CONFLICT,
         "%I has %s, but is reached by an entry point with FPFastMathDefault, which replaces it", id,
         fast ? "the Fast flag" : "NoContraction");
  note_path_from_entry(c, function, has_fast_math_default);
}

void check_replaced_float_controls(Checker *c) {
  const Module *module = c->module;
  if (!declares(c, Capability_FloatControls2)) return;
  FOR_EACH_ENTRY_FUNCTION(entry, module) {
    if (!has_fast_math_default(c, entry)) continue;
    forbid_mode(c, entry, ExecutionMode_ContractionOff);
    forbid_mode(c, entry, ExecutionMode_SignedZeroInfNanPreserve);
  }
  for (uint32_t i = 0; i < module->decorated.count; i++)
    forbid_decorations(c, module->decorated.items[i]);
}
