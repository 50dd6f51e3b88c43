/* Strict rules for functions and branches. */
#include "base/sort.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_flow.def"

/* The cases of an OpSwitch: each is a literal of one or two words, and then a label. */
typedef struct {
  const uint32_t *words;
  uint32_t stride, count;
} Cases;

static uint64_t case_value(Cases cases, uint32_t index) {
  const uint32_t *literal = cases.words + (size_t)index * cases.stride;
  return pair_key(cases.stride > 2 ? literal[1] : 0, literal[0]);
}

static uint32_t case_label(Cases cases, uint32_t index) {
  return cases.words[(index + 1) * cases.stride - 1];
}

static void check_case_values(Checker *c, Inst inst, Cases cases, SortEntry *sorted) {
  for (uint32_t i = 0; i < cases.count; i++) sorted[i] = (SortEntry){case_value(cases, i), i};
  if (!sort_entries(c->arena, sorted, cases.count)) return;
  for (uint32_t i = 1; i < cases.count; i++) {
    const uint64_t value = sorted[i].key;
    if (value != sorted[i - 1].key) continue;
    const uint64_t sign = (uint64_t)1 << (cases.stride > 2 ? 63 : 31);
    const bool negative = operand_type(c, inst, 1)->kind == SINT_SCALAR && value & sign;
    report(c, inst, RULE_SWITCH_CASE_REPEATED, "%N has the case %s%U twice: for %I and for %I",
           negative ? "-" : "", negative ? 2 * sign - value : value,
           case_label(cases, sorted[i - 1].item), case_label(cases, sorted[i].item));
    return;
  }
}

static void check_case_labels(Checker *c, Inst inst, Cases cases, SortEntry *sorted) {
  for (uint32_t i = 0; i < cases.count; i++) sorted[i] = (SortEntry){case_label(cases, i), i};
  if (!sort_entries(c->arena, sorted, cases.count)) return;
  for (uint32_t i = 1; i < cases.count; i++) {
    const uint32_t before = sorted[i - 1].item;
    if (sorted[i].key != sorted[i - 1].key || sorted[i].item == before + 1) continue;
    report(c, inst, RULE_SWITCH_TARGET_SCATTERED,
           "the cases that go to %I must stand together, but one for %I comes between them",
           case_label(cases, before), case_label(cases, before + 1));
    return;
  }
}

static void check_cases(Checker *c, Inst inst) {
  const Type *selector = operand_type(c, inst, 1);
  const uint32_t stride = selector->width > 32 ? 3 : 2;
  const Cases cases = {inst.words + 3, stride, (inst.count - 3u) / stride};
  if (!is_kind(selector, INT_SCALAR) || selector->width > 64 || cases.count < 2) return;
  SortEntry *sorted = ARENA_RAW(c->arena, SortEntry, cases.count);
  if (!sorted) return;
  check_case_values(c, inst, cases, sorted);
  if (declares(c, Capability_Shader)) check_case_labels(c, inst, cases, sorted);
}

static void check_weights(Checker *c, Inst inst) {
  if (inst.count != 6) return;
  const uint64_t sum = (uint64_t)inst.words[4] + inst.words[5];
  if (!sum || sum > UINT32_MAX)
    report(c, inst, RULE_BRANCH_WEIGHT_SUM,
           "the weights of %N must add up to between 1 and 4294967295, but make %U", sum);
}

static void check_lifetime_size(Checker *c, Inst inst) {
  const Type *pointer = operand_type(c, inst, 1);
  const bool is_typed = pointer->kind == TYPED_POINTER && pointer->element->kind != VOID_TYPE;
  if (inst.words[2] && (is_typed || !declares(c, Capability_Addresses)))
    report(c, inst, RULE_LIFETIME_SIZE, "the size of %N must be 0 %s, but is %u",
           is_typed ? "unless its pointer is to void" : "without OpCapability Addresses",
           inst.words[2]);
}

static void check_parameters_present(Checker *c, Inst inst) {
  const Type *signature = type_named(&c->types, inst.words[4]);
  uint32_t count = 0;
  if (!c->function || signature->kind != FUNCTION_TYPE) return;
  FOR_EACH_INST(part, c->module, c->module->functions.items[c->function].span)
    count += part.opcode == OpFunctionParameter;
  if (count < signature->count)
    report(c, inst, RULE_FUNCTION_PARAMETER_MISSING,
           "the type of %I has %u parameters, but the function declares %u", inst.words[2],
           signature->count, count);
}

static void check_ids_are_local(Checker *c, Inst inst) {
  const Module *module = c->module;
  const Span own = module->functions.items[c->function].span;
  for (uint32_t word = 1; c->block && word < inst.count; word++) {
    if (!is_id_word(module, inst, word)) continue;
    const Def *def = def_of(module, inst.words[word]);
    if ((def->at >= own.begin && def->at < own.end) || def->opcode == OpFunction ||
        !function_holding(module, def->at))
      continue;
    report(c, inst, RULE_SSA_UNREACHABLE_USE, "%O is defined in another function", word);
    note_definition(c, inst.words[word]);
    return;
  }
}

static void visit(Checker *c, Inst inst) {
  switch (inst.opcode) {
  case OpSwitch: check_cases(c, inst); break;
  case OpBranchConditional: check_weights(c, inst); break;
  case OpLifetimeStart:
  case OpLifetimeStop: check_lifetime_size(c, inst); break;
  case OpFunction: check_parameters_present(c, inst); break;
  default: break;
  }
}

void check_strict_flow(Checker *c) {
  /* A function that has lost its start or its end would make every id look foreign. */
  if (!has_errors(c)) walk_sound_instructions(c, check_ids_are_local);
  walk_sound_instructions(c, visit);
}
