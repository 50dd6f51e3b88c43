#include "specialize/fold.h"

#include "base/limits.h"
#include "module/decorations.h"
#include "specialize/arithmetic.h"
#include "specialize/settings.h"

enum { MOST_PARTS = UINT16_MAX - 3, MOST_INDICES = 255 };

Value spelt_scalar(const Types *types, Inst inst) {
  Value value = {.type = type_of(types, inst.words[2]), .id = inst.words[2]};
  if (!fits_in_bits(value.type)) return value;
  value.form = VALUE_SCALAR;
  value.bits = inst.opcode == OpConstantTrue || inst.opcode == OpSpecConstantTrue;
  if (inst.count > 3) value.bits = inst.words[3];
  if (inst.count > 4) value.bits |= (uint64_t)inst.words[4] << 32;
  value.bits = truncated(value.bits, value.type);
  return value;
}

static Value spelt_composite(const Types *types, Inst inst) {
  const bool listed = inst.opcode == OpConstantComposite || inst.opcode == OpSpecConstantComposite;
  const Type *type = type_of(types, inst.words[2]);
  return (Value){.type = type,
                 .ids = inst.words + 3,
                 .count = listed ? inst.count - 3u : type->count,
                 .id = inst.words[2],
                 .form = listed ? VALUE_LISTED : VALUE_REPLICATED};
}

Value value_of(const Folder *folder, uint32_t id) {
  const Types *types = folder->types;
  const Inst inst = inst_of(types->module, id);
  switch (inst.opcode) {
  case OpConstantTrue:
  case OpConstantFalse:
  case OpConstant: return spelt_scalar(types, inst);
  case OpConstantComposite:
  case OpConstantCompositeReplicateEXT: return spelt_composite(types, inst);
  case OpUndef:
  case OpConstantNull: return (Value){.type = type_of(types, id), .id = id, .form = VALUE_ZERO};
  default: {
    const Value *folded = folder->of_slot ? folder->of_slot[slot_of(types->module, id)] : NULL;
    return folded ? *folded : (Value){.type = type_of(types, id), .id = id};
  }
  }
}

Value part_of(const Folder *folder, const Value *composite, uint32_t index) {
  const Type *type = member_type(folder->types, composite->type, index);
  if (composite->form == VALUE_ZERO && is_kind(composite->type, COMPOSITE))
    return (Value){.type = type, .form = VALUE_ZERO};
  if (index >= composite->count) return (Value){.type = type};
  if (composite->form == VALUE_BUILT) return composite->parts[index];
  return value_of(folder, composite->ids[composite->form == VALUE_LISTED ? index : 0]);
}

static bool spend(Folder *folder, uint32_t parts) {
  if (parts > folder->parts_budget) return false;
  folder->parts_budget -= parts;
  return true;
}

/* A composite with room for its parts, or an unknown value with none. */
static Value new_composite(Folder *folder, const Type *type) {
  Value value = {.type = type};
  if (!is_kind(type, COMPOSITE) || !type->count || type->count > MOST_PARTS ||
      !spend(folder, type->count))
    return value;
  value.parts = ARENA_RAW(folder->arena, Value, type->count);
  if (!value.parts) return value;
  value.count = type->count;
  value.form = VALUE_BUILT;
  return value;
}

static Value known_or_not(Value value) {
  for (uint32_t i = 0; i < value.count; i++)
    if (!value.parts[i].form) return (Value){.type = value.type};
  return value;
}

static Value selected(Value condition, Value if_true, Value if_false) {
  uint64_t bits;
  if (!scalar_bits(condition, &bits)) return (Value){.type = if_true.type};
  return bits ? if_true : if_false;
}

/* An operation on scalars, or on vectors that the folder can hold. */
static Value fold_whole(Folder *folder, Inst inst, const Type *type, Value a, Value b) {
  const Numbers operands[] = {numbers_in_value(folder, &a), numbers_in_value(folder, &b)};
  Numbers numbers = numbers_of_type(type);
  const uint32_t count = inst.count - 4u;
  if (count > COUNT_OF(operands) || !fold_spec_operation(folder, inst, operands, count, &numbers))
    return (Value){.type = type};
  if (is_kind(type, SCALAR))
    return (Value){.type = type, .bits = numbers.bits[0], .form = VALUE_SCALAR};
  const Value result = new_composite(folder, type);
  for (uint32_t i = 0; i < result.count; i++)
    result.parts[i] = (Value){.type = type->element, .bits = numbers.bits[i], .form = VALUE_SCALAR};
  return result;
}

/* Vectors may be of any length, so they go component by component. Only a cast can mix those. */
static Value fold_arithmetic(Folder *folder, Inst inst, const Type *type) {
  const uint32_t opcode = inst.words[3];
  const Value a = value_of(folder, inst.words[4]);
  const Value b = inst.count > 5 ? value_of(folder, inst.words[5]) : a;
  const Value c = inst.count > 6 ? value_of(folder, inst.words[6]) : a;
  if (!is_kind(a.type, VECTOR) || (opcode == OpBitcast && a.type->count != type->count))
    return opcode == OpSelect ? selected(a, b, c) : fold_whole(folder, inst, type, a, b);
  const Value result = new_composite(folder, type);
  for (uint32_t i = 0; i < result.count; i++) {
    const Value first = part_of(folder, &a, i), second = part_of(folder, &b, i);
    result.parts[i] = opcode == OpSelect ? selected(first, second, part_of(folder, &c, i))
                                         : fold_whole(folder, inst, type->element, first, second);
  }
  return known_or_not(result);
}

static Value fold_shuffle(Folder *folder, Inst inst, const Type *type) {
  const Value first = value_of(folder, inst.words[4]), second = value_of(folder, inst.words[5]);
  if (type->count != inst.count - 6u) return (Value){.type = type};
  const Value result = new_composite(folder, type);
  for (uint32_t i = 0; i < result.count; i++) {
    const uint32_t index = inst.words[6 + i];
    result.parts[i] = index == UINT32_MAX ? (Value){.type = type->element, .form = VALUE_ZERO}
                      : index < first.type->count
                          ? part_of(folder, &first, index)
                          : part_of(folder, &second, index - first.type->count);
  }
  return known_or_not(result);
}

static Value fold_extract(const Folder *folder, Inst inst) {
  Value value = value_of(folder, inst.words[4]);
  for (uint32_t word = 5; word < inst.count; word++)
    value = part_of(folder, &value, inst.words[word]);
  return value;
}

/* Copies the composites on the way to the changed part, and shares the rest. */
static Value fold_insert(Folder *folder, Inst inst, const Type *type) {
  const Value unknown = {.type = type};
  Value result = value_of(folder, inst.words[5]), *place = &result;
  if (inst.count - 6 > MOST_INDICES) return unknown;
  for (uint32_t word = 6; word < inst.count; word++) {
    const Value copy = new_composite(folder, place->type);
    for (uint32_t i = 0; i < copy.count; i++) copy.parts[i] = part_of(folder, place, i);
    if (!known_or_not(copy).form || inst.words[word] >= copy.count) return unknown;
    *place = copy;
    place = &copy.parts[inst.words[word]];
  }
  *place = value_of(folder, inst.words[4]);
  return place->form ? result : unknown;
}

static Value fold_operation(Folder *folder, Inst inst, const Type *type) {
  switch (inst.words[3]) {
  case OpVectorShuffle: return fold_shuffle(folder, inst, type);
  case OpCompositeExtract: return fold_extract(folder, inst);
  case OpCompositeInsert: return fold_insert(folder, inst, type);
  default: return fold_arithmetic(folder, inst, type);
  }
}

static Value fold_composite(const Folder *folder, Inst inst) {
  for (uint32_t word = 3; word < inst.count; word++)
    if (!value_of(folder, inst.words[word]).form) return (Value){0};
  return spelt_composite(folder->types, inst);
}

static void store(Folder *folder, uint32_t id, Value value) {
  const Module *module = folder->types->module;
  if (!value.form || value.type != type_of(folder->types, id)) return;
  if (!folder->of_slot) folder->of_slot = ARENA_NEW(folder->arena, Value *, module->ids.slot_count);
  Value *stored = ARENA_RAW(folder->arena, Value, 1);
  if (!folder->of_slot || !stored) return;
  *stored = value;
  stored->id = id;
  folder->of_slot[slot_of(module, id)] = stored;
}

static void fold_declaration(Folder *folder, Inst inst) {
  Types *types = folder->types;
  uint64_t length;
  switch (inst.opcode) {
  case OpSpecConstantOp: {
    /* Freezing writes the result out in full, so even a composite that is shared is paid for. */
    const Value value = fold_operation(folder, inst, type_of(types, inst.words[2]));
    if (value.form == VALUE_REPLICATED || spend(folder, value.count))
      store(folder, inst.words[2], value);
    break;
  }
  case OpSpecConstantComposite:
  case OpSpecConstantCompositeReplicateEXT:
    store(folder, inst.words[2], fold_composite(folder, inst));
    break;
  case OpTypeArray:
  case OpTypeVectorIdEXT:
    if (scalar_bits(value_of(folder, inst.words[3]), &length))
      types->all[def_of(types->module, inst.words[1])->index].count =
          length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
    break;
  default: break;
  }
}

spvk_status fold_module(Folder *folder, Arena *arena, Types *types,
                        const spvk_specialization *settings, spvk_error *error) {
  const Module *module = types->module;
  *folder = (Folder){.types = types,
                     .arena = arena,
                     .parts_budget = module->binary.count / 4 + LIMIT_FOLDED_PARTS};
  if (!module->has_spec_constants) return apply_settings(folder, settings, error);
  FOR_EACH_INST(inst, module, module->sections[SECTION_GLOBALS]) {
    if (!opcode_is(inst.opcode, CLASS(SCALAR_SPEC_CONSTANT))) continue;
    const Value value = spelt_scalar(types, inst);
    store(folder, inst.words[2], value);
    if (value.form && has_decoration(module, inst.words[2], Decoration_SpecId))
      LIST_ADD(arena, folder->constants, inst.at);
  }
  if (arena->failed) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = apply_settings(folder, settings, error);
  if (status != SPVK_OK) return status;
  gather_float_controls(folder);
  FOR_EACH_INST(inst, module, module->sections[SECTION_GLOBALS]) fold_declaration(folder, inst);
  return arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}
