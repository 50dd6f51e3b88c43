/* Strict rules for decorations. */
#include "validate/core/block_structs.h"
#include "validate/core/decoration_table.h"
#include "validate/core/memory.h"

#include "validate/strict/core_decorations.def"

#define BIT(name) ((uint64_t)1 << Decoration_##name)
#define SMOOTHNESS (BIT(Flat) | BIT(NoPerspective))
#define FREQUENCY (BIT(Patch) | BIT(Centroid) | BIT(Sample))

/* An id, or one member of a struct. */
typedef struct {
  Inst inst;
  uint32_t id;
  const Type *member; /* the member's type, or NULL */
  const Holder *holder;
} Target;

static bool comes_from_group(const Checker *c, Target target, const Decoration *decoration) {
  return inst_at(c->module, decoration->at).words[1] != target.id;
}

static bool is_global_variable(Inst inst) {
  return is_variable(inst.opcode) && inst.words[3] != StorageClass_Function;
}

static bool converts_to_integer(uint32_t opcode) {
  return opcode == OpConvertFToU || opcode == OpConvertFToS || opcode == OpUConvert ||
         opcode == OpSConvert || opcode == OpConvertPtrToU || opcode == OpSpecConstantOp;
}

/* These three give what a decoration should be on, or NULL if it is on that. */

static const char *wanted_by_table(const Checker *c, Target target, DecorationRow row) {
  const uint32_t opcode = target.inst.opcode;
  if (target.member) return row.flags & NOT_ON_MEMBERS ? "a whole id" : NULL;
  switch (row.target) {
  case ON_NO_ID: return "a member of a struct";
  case ON_STRUCT: return opcode == OpTypeStruct ? NULL : "a struct type";
  case ON_ARRAY_OR_POINTER:
    return is_kind(type_named(&c->types, target.id), ARRAY | POINTER) ? NULL
                                                                      : "an array or pointer type";
  case ON_SPEC_CONSTANT:
    return opcode_is(opcode, CLASS(SCALAR_SPEC_CONSTANT)) ? NULL
                                                          : "a scalar specialization constant";
  case ON_VARIABLE: return is_variable(opcode) ? NULL : "a variable";
  case ON_MEMORY_OBJECT:
    return is_variable(opcode) || opcode == OpFunctionParameter ? NULL
                                                                : "a variable or a parameter";
  default: return NULL;
  }
}

static const char *wanted_of_member(Checker *c, Target target, uint32_t kind) {
  const bool is_for_matrices =
      kind == Decoration_RowMajor || kind == Decoration_ColMajor || kind == Decoration_MatrixStride;
  if (!is_for_matrices || !target.member->kind) return NULL;
  return contents_of(c, target.member).innermost->kind == MATRIX ? NULL
                                                                 : "a matrix or an array of them";
}

static const char *wanted_of_id(Checker *c, Target target, uint32_t kind) {
  const Inst inst = target.inst;
  const Type *type = type_of(&c->types, target.id);
  const bool may_be_output = !is_variable(inst.opcode) || inst.words[3] == StorageClass_Output;
  switch (kind) {
  case Decoration_Alignment:
  case Decoration_AlignmentId:
  case Decoration_MaxByteOffset:
  case Decoration_MaxByteOffsetId: return is_kind(type, POINTER) ? NULL : "a pointer";
  case Decoration_ArrayStride: {
    const Type *pointer = type_named(&c->types, target.id);
    return is_kind(pointer, POINTER) && is_any_block(c->module, pointer->element)
               ? "an array, or a pointer to anything but a block"
               : NULL;
  }
  case Decoration_SaturatedConversion:
    return converts_to_integer(inst.opcode) ? NULL : "a conversion to integers";
  case Decoration_FuncParamAttr:
    return inst.opcode == OpFunction || inst.opcode == OpFunctionParameter
               ? NULL
               : "a function or a parameter";
  case Decoration_LinkageAttributes:
    return inst.opcode == OpFunction || is_global_variable(inst)
               ? NULL
               : "a function or a global variable";
  case Decoration_Constant:
    return !is_variable(inst.opcode) || is_global_variable(inst) ? NULL : "a global variable";
  case Decoration_Stream:
  case Decoration_XfbBuffer:
  case Decoration_XfbStride:
  case Decoration_Index: return may_be_output ? NULL : "an output";
  case Decoration_Flat:
  case Decoration_NoPerspective:
  case Decoration_Centroid:
  case Decoration_Sample:
  case Decoration_Patch:
    return may_be_output || inst.words[3] == StorageClass_Input ? NULL : "an input or an output";
  default: return NULL;
  }
}

static void check_place(Checker *c, Target target, const Decoration *decoration) {
  const uint32_t kind = decoration->kind;
  const bool from_group = comes_from_group(c, target, decoration);
  const char *wanted = from_group ? wanted_by_table(c, target, decoration_row(kind)) : NULL;
  if (!wanted)
    wanted = target.member ? wanted_of_member(c, target, kind) : wanted_of_id(c, target, kind);
  if (!wanted) return;
  report(c, inst_at(c->module, decoration->at), RULE_DECORATION_PLACE,
         "%E goes on %s, which %s%I is not", SPVK_KIND_Decoration, kind, wanted,
         target.member ? "this member of " : "", target.id);
  note_definition(c, target.id);
}

/* The kinds that may not join `kind`. With `any_group`, those too that the default rules miss only
 * where a group brings them. */
static uint64_t rivals_of(uint32_t kind, bool any_group) {
  static const uint64_t sets[] = {SMOOTHNESS, FREQUENCY, BIT(Block) | BIT(BufferBlock),
                                  BIT(RowMajor) | BIT(ColMajor), BIT(Restrict) | BIT(Aliased)};
  const uint64_t bit = decoration_bit(kind);
  uint64_t rivals = any_group && !(decoration_row(kind).flags & MAY_REPEAT) ? bit : 0;
  for (size_t i = 0; i < (any_group ? COUNT_OF(sets) : 2); i++)
    if (sets[i] & bit) rivals |= sets[i] & ~bit;
  return rivals;
}

static void check_holder(Checker *c, Target target) {
  uint64_t seen = 0;
  FOR_EACH_DECORATION(decoration, c->module, target.holder) {
    check_place(c, target, decoration);
    if (decoration->kind >= CORE_DECORATION_LIMIT) continue;
    /* Those from groups come last, so the later of a pair tells whether a group had a part. */
    const uint64_t met =
        seen & rivals_of(decoration->kind, comes_from_group(c, target, decoration));
    seen |= decoration_bit(decoration->kind);
    if (!met) continue;
    const char *part = target.member ? "a member of " : "";
    if (lowest_bit(met) == decoration->kind)
      report(c, target.inst, RULE_DECORATION_EXCLUSIVE, "%s%I may have %E once, but has it twice",
             part, target.id, SPVK_KIND_Decoration, decoration->kind);
    else
      report(c, target.inst, RULE_DECORATION_EXCLUSIVE, "%s%I cannot have both %E and %E", part,
             target.id, SPVK_KIND_Decoration, lowest_bit(met), SPVK_KIND_Decoration,
             decoration->kind);
    note(c, inst_at(c->module, decoration->at), "%E is given", SPVK_KIND_Decoration,
         decoration->kind);
  }
}

/* `agreed` maps a buffer and a kind to the first decoration of that kind for the buffer. */
static void check_buffer_agreement(Checker *c, Target target, IntMap *agreed, uint32_t kind) {
  const Decoration *buffer = find_held(c->module, target.holder, Decoration_XfbBuffer);
  const Decoration *own = find_held(c->module, target.holder, kind);
  uint32_t *first =
      buffer && own ? int_map_at(c->arena, agreed, pair_key(buffer->value, kind)) : NULL;
  if (!first) return;
  if (!*first) *first = (uint32_t)(own - c->module->decorations) + 1;
  const Decoration *model = &c->module->decorations[*first - 1];
  if (model->value == own->value) return;
  report(c, inst_at(c->module, own->at), RULE_DECORATION_BUFFER_AGREEMENT,
         "buffer %u has the %E %u, but %I gives it %u", buffer->value, SPVK_KIND_Decoration, kind,
         model->value, target.id, own->value);
  note(c, inst_at(c->module, model->at), "it is first given");
}

static void check_targets(Checker *c) {
  const Module *module = c->module;
  IntMap agreed = {0};
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Type *type = type_named(&c->types, id);
    if (opcode_of(module, id) == OpDecorationGroup) continue;
    for (uint32_t k = 0; k <= (type->kind == STRUCT ? type->count : 0); k++) {
      const Target target = {inst_of(module, id), id,
                             k ? member_type(&c->types, type, k - 1) : NULL,
                             k ? member_holder(module, id, k - 1) : holder_of(module, id)};
      check_holder(c, target);
      if (c->vulkan) continue; /* its own rules for transform feedback go further */
      check_buffer_agreement(c, target, &agreed, Decoration_XfbStride);
      check_buffer_agreement(c, target, &agreed, Decoration_Stream);
    }
  }
}

/* Of one type: a struct in it whose members say how to interpolate, as an id or 0. */
typedef struct {
  uint32_t anywhere, nested;
} Interpolated;

static void check_nested_interpolation(Checker *c) {
  const Module *module = c->module;
  Interpolated *found = ARENA_NEW(c->arena, Interpolated, module->types.count);
  if (!found) return;
  for (uint32_t i = 1; i < module->types.count; i++) {
    const Type *type = &c->types.all[i];
    if (is_kind(type, ARRAY)) found[i] = found[type_index(&c->types, type->element)];
    for (uint32_t k = 0; type->kind == STRUCT && k < type->count; k++) {
      const uint32_t inner = found[type_index(&c->types, member_type(&c->types, type, k))].anywhere;
      if (inner) found[i] = (Interpolated){inner, inner};
      if (member_holder(module, type->id, k)->kinds & (SMOOTHNESS | FREQUENCY))
        found[i].anywhere = type->id;
    }
  }
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    const Type *type = variable_data_type(&c->types, variable);
    const uint32_t nested = found[type_index(&c->types, type)].nested;
    const uint32_t storage_class = variable.words[3];
    if (!nested || (storage_class != StorageClass_Input && storage_class != StorageClass_Output))
      continue;
    report(c, variable, RULE_DECORATION_NESTED_INTERPOLATION,
           "only the outermost members of %I may say how to interpolate, but those of %I do",
           variable.words[2], nested);
    note_definition(c, nested);
  }
}

void check_strict_decorations(Checker *c) {
  check_targets(c);
  check_nested_interpolation(c);
}
