#include "validate/core/fast_math.h"

#include "module/uses.h"
#include "validate/core/entry_points.h"
#include "validate/core/type_parts.h"
#include "validate/stage_limits.h"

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

static void forbid_mode(Checker *c, uint32_t function, uint32_t mode) {
  const Inst inst = find_mode(c->module, function, mode);
  if (!inst.at) return;
  report(c, find_mode(c->module, function, ExecutionMode_FPFastMathDefault),
         RULE_FAST_MATH_CONFLICT, "FPFastMathDefault replaces %E, but the entry point has both",
         SPVK_KIND_ExecutionMode, mode);
  note(c, inst, "%E is set", SPVK_KIND_ExecutionMode, mode);
}

/* The replaced control that decorates an id, or NULL. */
static const char *replaced_control(const Module *module, uint32_t id) {
  const Decoration *mode = find_decoration(module, id, Decoration_FPFastMathMode);
  if (mode && mode->value & FPFastMathMode_Fast) return "the Fast flag";
  return has_decoration(module, id, Decoration_NoContraction) ? "NoContraction" : NULL;
}

/* `inst` is the decorated instruction, or one in a function that depends on it. */
static void forbid_reach(Checker *c, Inst inst, uint32_t function, uint32_t decorated) {
  if (!find_entry_reaching(c, function, has_fast_math_default) ||
      !first_time(c, RULE_FAST_MATH_CONFLICT, decorated))
    return;
  report(c, inst, RULE_FAST_MATH_CONFLICT,
         "%I has %s, but an entry point that uses it has FPFastMathDefault, which replaces that",
         decorated, replaced_control(c->module, decorated));
  note_path_from_entry(c, function, has_fast_math_default);
}

/* Follows decorated constants and functions, through other global ids, to where they are used. */
static void follow_globals(Checker *c, WordList *pending) {
  const Module *module = c->module;
  Uses uses;
  uint32_t *origins = ARENA_NEW(c->arena, uint32_t, module->ids.slot_count);
  if (!origins || !uses_build(&uses, c->arena, module)) return;
  for (uint32_t i = 0; i < pending->count; i++)
    origins[slot_of(module, pending->items[i])] = pending->items[i];
  while (pending->count) {
    const uint32_t id = pending->items[--pending->count], origin = origins[slot_of(module, id)];
    uint32_t count;
    const Use *use = uses_of(&uses, id, &count);
    for (uint32_t i = 0; i < count; i++) {
      const Inst user = inst_at(module, use[i].at);
      const uint32_t function = function_holding(module, user.at), result = result_id(user);
      if (function) {
        forbid_reach(c, user, function, origin);
      } else if (result && !origins[slot_of(module, result)]) {
        origins[slot_of(module, result)] = origin;
        LIST_ADD(c->arena, *pending, result);
      }
    }
  }
}

void check_replaced_float_controls(Checker *c) {
  const Module *module = c->module;
  if (!declares(c, Capability_FloatControls2)) return;
  FOR_EACH_ENTRY_FUNCTION(entry, module) {
    if (!has_fast_math_default(c, entry)) continue;
    forbid_mode(c, entry->function, ExecutionMode_ContractionOff);
    forbid_mode(c, entry->function, ExecutionMode_SignedZeroInfNanPreserve);
  }
  WordList globals = {0};
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    if (!replaced_control(module, id)) continue;
    const Inst inst = inst_of(module, id);
    const uint32_t function = function_holding(module, inst.at);
    if (function && inst.opcode != OpFunction)
      forbid_reach(c, inst, function, id);
    else
      LIST_ADD(c->arena, globals, id);
  }
  if (globals.count) follow_globals(c, &globals);
}
