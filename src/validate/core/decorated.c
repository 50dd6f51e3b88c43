/* The rules for all of an id's decorations, those that come through groups included. */
#include "module/uses.h"
#include "validate/core/block_structs.h"
#include "validate/core/decoration_table.h"
#include "validate/core/image_types.h"
#include "validate/core/scopes.h"

#include "validate/core/annotations.def"
#include "validate/core/decorated.def"

#define BIT(name) ((uint64_t)1 << Decoration_##name)
#define EXTENSION_BIT ((uint64_t)1 << 63)
#define WHOLE_ID UINT32_MAX

typedef struct {
  Checker *c;
  Inst inst; /* that defines the id */
  uint32_t id;
  uint32_t member; /* or WHOLE_ID */
  const Holder *holder;
  IntMap seen; /* by holder and kind: the instruction that gave it first */
  Uses uses;   /* built on first need */
} Target;

static const uint16_t conflicts[][2] = {{Decoration_Block, Decoration_BufferBlock},
                                        {Decoration_RowMajor, Decoration_ColMajor},
                                        {Decoration_Restrict, Decoration_Aliased},
                                        {Decoration_FPFastMathMode, Decoration_NoContraction},
                                        {Decoration_RestrictPointer, Decoration_AliasedPointer},
                                        {Decoration_Offset, Decoration_OffsetIdEXT}};

static COLD void note_decoration(const Target *target, const Decoration *decoration) {
  const Inst inst = inst_at(target->c->module, decoration->at);
  if (target->member == WHOLE_ID)
    note(target->c, inst, "%E is given", SPVK_KIND_Decoration, decoration->kind);
  else
    note(target->c, inst, "%E is given to member %u", SPVK_KIND_Decoration, decoration->kind,
         target->member);
}

static const char *member_words(const Target *target) {
  return target->member == WHOLE_ID ? "" : "a member of ";
}

/* SPIRV-Tools finds repeats and conflicts only among an id's own literal decorations and offsets. A
 * strict rule has the rest. */
static bool is_spelt_out(const Target *target, const Decoration *decoration) {
  const Inst inst = inst_at(target->c->module, decoration->at);
  return inst.words[1] == target->id &&
         (inst.opcode == OpDecorate || inst.opcode == OpMemberDecorate ||
          inst.opcode == OpMemberDecorateIdEXT);
}

/* A cache control may be given once for each level of cache. */
static uint32_t repeat_key(const Decoration *decoration) {
  const bool has_level = decoration->kind == Decoration_CacheControlLoadINTEL ||
                         decoration->kind == Decoration_CacheControlStoreINTEL;
  return decoration->kind | (has_level ? decoration->value << 16 : 0);
}

static void check_repeats(Target *target) {
  Checker *c = target->c;
  FOR_EACH_DECORATION(decoration, c->module, target->holder) {
    if (!is_spelt_out(target, decoration) || decoration_row(decoration->kind).flags & MAY_REPEAT)
      continue;
    const uint64_t key = pair_key(target->holder->first, repeat_key(decoration));
    uint32_t *first = int_map_at(c->arena, &target->seen, key);
    if (!first) return;
    if (*first) {
      report(c, target->inst, RULE_DECORATION_REPEATED, "%s%I may have %E once, but has it twice",
             member_words(target), target->id, SPVK_KIND_Decoration, decoration->kind);
      note_decoration(target, &(Decoration){*first, decoration->kind, 0});
      note_decoration(target, decoration);
      return;
    }
    *first = decoration->at;
  }
}

static void check_conflicts(const Target *target) {
  Checker *c = target->c;
  for (size_t i = 0; i < sizeof conflicts / sizeof *conflicts; i++) {
    const Decoration *one = find_held(c->module, target->holder, conflicts[i][0]);
    const Decoration *other = one ? find_held(c->module, target->holder, conflicts[i][1]) : NULL;
    if (!other || !is_spelt_out(target, one) || !is_spelt_out(target, other)) continue;
    report(c, target->inst, RULE_DECORATION_CONFLICT, "%s%I cannot have both %E and %E",
           member_words(target), target->id, SPVK_KIND_Decoration, one->kind, SPVK_KIND_Decoration,
           other->kind);
    note_decoration(target, one);
    note_decoration(target, other);
  }
}

static COLD void wrong_target(const Target *target, const Decoration *decoration,
                              const char *wanted) {
  report(target->c, target->inst, RULE_DECORATION_TARGET, "%E goes on %s, but %I is %P",
         SPVK_KIND_Decoration, decoration->kind, wanted, target->id, target->inst.opcode);
  note_decoration(target, decoration);
}

static bool is_limitable_resource(const Checker *c, Inst inst, const Type *pointer) {
  const bool knows_type =
      pointer->kind == TYPED_POINTER || (is_variable(inst.opcode) && inst.count > 4);
  const Type *type = without_descriptor_array(
      is_variable(inst.opcode) ? variable_data_type(&c->types, inst) : pointer->element);
  switch (pointer->storage_class) {
  case StorageClass_Uniform: return !knows_type || is_any_block(c->module, type);
  case StorageClass_StorageBuffer: return !knows_type || is_plain_block(c->module, type);
  case StorageClass_UniformConstant:
    return !knows_type || type->kind == TENSOR ||
           (type->kind == IMAGE && image_fields(c, type)->sampled == USED_AS_STORAGE);
  default: return false;
  }
}

static void check_access(const Target *target, const Decoration *decoration) {
  Checker *c = target->c;
  const Inst inst = target->inst;
  const Type *pointer = type_of(&c->types, target->id);
  const uint32_t storage_class = pointer->storage_class;
  const bool forbids_writes = decoration->kind == Decoration_NonWritable;
  const bool may_be_private = forbids_writes && c->module->minor_version >= 4;
  if (inst.opcode == OpRawAccessChainNV) return;
  if (may_be_private && is_variable(inst.opcode) &&
      (storage_class == StorageClass_Private || storage_class == StorageClass_Function))
    return;
  if (inst.opcode == OpBufferPointerEXT) {
    if (!forbids_writes || storage_class != StorageClass_Uniform) return;
    report(c, inst, RULE_DECORATION_ACCESS,
           "%I points to a uniform buffer, which is never written, so it cannot be NonWritable",
           target->id);
  } else if (is_variable(inst.opcode) || inst.opcode == OpFunctionParameter) {
    if (is_limitable_resource(c, inst, pointer) || (!is_kind(pointer, POINTER) && has_errors(c)))
      return;
    report(c, inst, RULE_DECORATION_ACCESS, "%E goes on a buffer, a storage image%s, but %I is %T",
           SPVK_KIND_Decoration, decoration->kind,
           may_be_private ? ", a tensor or a Private or Function variable" : " or a tensor",
           target->id, pointer);
  } else {
    if (!is_spelt_out(target, decoration) || !has_errors(c))
      wrong_target(target, decoration, "a variable or a parameter");
    return;
  }
  note_decoration(target, decoration);
}

static bool is_rounded_store(const Checker *c, Inst user, uint32_t word) {
  if (user.opcode != OpStore || word != 2) return false;
  const Type *pointer = type_of(&c->types, user.words[1]);
  const Type *stored =
      pointer->kind == TYPED_POINTER ? pointer->element : type_of(&c->types, user.words[2]);
  switch (pointer->storage_class) {
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_Uniform:
  case StorageClass_PushConstant:
  case StorageClass_Input:
  case StorageClass_Output: return is_sized(stored, FLOATS, 16);
  default: return false;
  }
}

static bool only_describes(const Checker *c, Inst user) {
  if (is_ext_inst(user.opcode))
    return set_is_non_semantic(def_of(c->module, user.words[2])->ext_set);
  return opcode_is(user.opcode, CLASS(DEBUG) | CLASS(DECORATION));
}

static void check_rounded_uses(Target *target) {
  Checker *c = target->c;
  if (!target->uses.starts && !uses_build(&target->uses, c->arena, c->module)) return;
  if (c->arena->failed) return;
  uint32_t count;
  const Use *uses = uses_of(&target->uses, target->id, &count);
  for (uint32_t i = 0; i < count; i++) {
    const Inst user = inst_at(c->module, uses[i].at);
    /* Like SPIRV-Tools, this lets a rounded value go on to another conversion. */
    if (user.opcode == OpFConvert || only_describes(c, user)) continue;
    if (is_rounded_store(c, user, uses[i].word)) continue;
    report(c, target->inst, RULE_DECORATION_ROUNDING_USE,
           "%I has FPRoundingMode, so it may only be stored as 16-bit floats in a buffer, a push "
           "constant, an input or an output",
           target->id);
    note(c, user, "%P uses it otherwise", user.opcode);
    return;
  }
}

static bool divides_or_takes_root(const Checker *c, Inst inst) {
  return inst.opcode == OpFDiv || (inst.opcode == OpExtInst && inst.words[4] == OpenCL_sqrt &&
                                   def_of(c->module, inst.words[2])->ext_set == SPVK_SET_OpenCL);
}

static void check_kernel_rounding(const Target *target, const Decoration *decoration) {
  const uint32_t opcode = target->inst.opcode;
  if (in_group(opcode, GROUP_NUMBER_CONVERSION) && opcode != OpUConvert && opcode != OpSConvert)
    return;
  if (!divides_or_takes_root(target->c, target->inst))
    wrong_target(target, decoration, "a conversion to or from a float");
  else if (!declares(target->c, Capability_RoundedDivideSqrtINTEL))
    wrong_target(target, decoration,
                 "a division or square root only with OpCapability RoundedDivideSqrtINTEL");
}

static void check_rounding(Target *target, const Decoration *decoration) {
  Checker *c = target->c;
  if (declares(c, Capability_Kernel)) check_kernel_rounding(target, decoration);
  if (!declares(c, Capability_Shader)) return;
  if (target->inst.opcode != OpFConvert) {
    wrong_target(target, decoration, "OpFConvert in a shader");
    return;
  }
  if (c->vulkan && decoration->value != FPRoundingMode_RTE &&
      decoration->value != FPRoundingMode_RTZ)
    report(c, target->inst, RULE_DECORATION_ROUNDING_MODE,
           "Vulkan rounds with RTE or RTZ, but %I has %E", target->id, SPVK_KIND_FPRoundingMode,
           decoration->value);
  if (first_time(c, RULE_DECORATION_ROUNDING_USE, target->id)) check_rounded_uses(target);
}

static void check_uniform(const Target *target, const Decoration *decoration) {
  Checker *c = target->c;
  const Type *type = type_of(&c->types, target->id);
  if (shape_of(target->inst.opcode)->result_word != 2 || type->kind == VOID_TYPE)
    wrong_target(target, decoration, "a value whose type is not void");
  else if (decoration->kind == Decoration_UniformId && opcode_of(c->module, decoration->value))
    check_execution_scope(c, inst_at(c->module, decoration->at), 3);
}

static bool may_wrap(uint32_t opcode) {
  return opcode == OpIAdd || opcode == OpISub || opcode == OpIMul || opcode == OpShiftLeftLogical ||
         opcode == OpSNegate || is_ext_inst(opcode);
}

static void check_decoration(Target *target, const Decoration *decoration) {
  Checker *c = target->c;
  const uint32_t opcode = target->inst.opcode;
  const bool is_member = target->member != WHOLE_ID;
  switch (decoration->kind) {
  case Decoration_RelaxedPrecision:
    if (!is_member && opcode_is(opcode, CLASS(TYPE)))
      wrong_target(target, decoration, "a value or a member, never on a type");
    break;
  case Decoration_Block:
  case Decoration_BufferBlock:
    if (opcode != OpTypeStruct && !is_spelt_out(target, decoration))
      wrong_target(target, decoration, "a struct type");
    break;
  case Decoration_Coherent:
  case Decoration_Volatile:
    if (c->module->memory_model != MemoryModel_Vulkan) break;
    report(c, target->inst, RULE_DECORATION_MEMORY_MODEL,
           "%s%I cannot be %E under the Vulkan memory model; use memory operands on its accesses",
           member_words(target), target->id, SPVK_KIND_Decoration, decoration->kind);
    note_decoration(target, decoration);
    break;
  case Decoration_NonWritable:
  case Decoration_NonReadable:
    if (!is_member) check_access(target, decoration);
    break;
  case Decoration_Uniform:
  case Decoration_UniformId: check_uniform(target, decoration); break;
  case Decoration_FPRoundingMode: check_rounding(target, decoration); break;
  case Decoration_NoSignedWrap:
  case Decoration_NoUnsignedWrap:
    if (!may_wrap(opcode)) wrong_target(target, decoration, "integer arithmetic that can overflow");
    break;
  default: break;
  }
}

static bool has_both(uint64_t kinds, uint64_t both) { return (kinds & both) == both; }

static bool may_conflict(const Holder *holder) {
  const uint64_t kinds = holder->kinds;
  return kinds & EXTENSION_BIT || has_both(kinds, BIT(Block) | BIT(BufferBlock)) ||
         has_both(kinds, BIT(RowMajor) | BIT(ColMajor)) ||
         has_both(kinds, BIT(Restrict) | BIT(Aliased)) ||
         has_both(kinds, BIT(FPFastMathMode) | BIT(NoContraction));
}

/* The kinds that check_decoration has something to say about. */
static uint64_t kinds_with_rules(uint32_t opcode, bool is_member) {
  const uint64_t anywhere = BIT(Coherent) | BIT(Volatile) | BIT(Uniform) | BIT(UniformId) |
                            BIT(FPRoundingMode) | EXTENSION_BIT;
  if (opcode == OpDecorationGroup) return 0;
  if (is_member) return anywhere;
  return anywhere | BIT(NonWritable) | BIT(NonReadable) |
         (opcode == OpTypeStruct ? 0 : BIT(Block) | BIT(BufferBlock)) |
         (opcode_is(opcode, CLASS(TYPE)) ? BIT(RelaxedPrecision) : 0);
}

static void check_holder(Target *target, uint64_t checked_kinds) {
  const Holder *holder = target->holder;
  target->inst = inst_of(target->c->module, target->id);
  if (holder->count > count_bits(holder->kinds)) check_repeats(target);
  if (holder->count > 1 && may_conflict(holder)) check_conflicts(target);
  if (holder->kinds & checked_kinds)
    FOR_EACH_DECORATION(decoration, target->c->module, holder) check_decoration(target, decoration);
}

void check_decorated_ids(Checker *c) {
  const Module *module = c->module;
  Target target = {.c = c};
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    target.id = module->decorated.items[i];
    const Def *def = def_of(module, target.id);
    const uint32_t members = def->opcode == OpTypeStruct ? c->types.all[def->index].count : 0;
    for (uint32_t k = 0; k <= members; k++) {
      const Holder *holder = &module->holders.items[def->holder + k];
      const uint64_t checked_kinds = kinds_with_rules(def->opcode, k > 0);
      if (LIKELY(holder->count < 2 && !(holder->kinds & checked_kinds))) continue;
      target.holder = holder;
      target.member = k ? k - 1 : WHOLE_ID;
      check_holder(&target, checked_kinds);
    }
  }
}
