/* Strict rules for what a module declares ahead of its types. */
#include "validate/core/entry_points.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_declarations.def"

static void check_one_size(Checker *c, uint32_t function) {
  static const uint8_t modes[] = {ExecutionMode_LocalSize, ExecutionMode_LocalSizeId,
                                  ExecutionMode_LocalSizeHint, ExecutionMode_LocalSizeHintId};
  Inst first = no_inst(c->module);
  for (size_t i = 0; i < COUNT_OF(modes); i++) {
    const Inst mode = find_mode(c->module, function, modes[i]);
    if (mode.at && first.at) {
      report(c, mode, RULE_MODE_SIZE_CONFLICT, "an entry point cannot have both %E and %E",
             SPVK_KIND_ExecutionMode, first.words[2], SPVK_KIND_ExecutionMode, mode.words[2]);
      note(c, first, "%E is set", SPVK_KIND_ExecutionMode, first.words[2]);
    }
    if (!first.at) first = mode;
  }
}

static void check_mode_ids(Checker *c, Inst inst) {
  const uint32_t mode = inst.words[2];
  if (inst.opcode == OpExecutionMode && inst.count > 3 && is_id_word(c->module, inst, 3))
    report(c, inst, RULE_MODE_ID_OPERAND, "%E takes ids, so OpExecutionModeId must set it",
           SPVK_KIND_ExecutionMode, mode);
  if (mode != ExecutionMode_LocalSizeId && mode != ExecutionMode_LocalSizeHintId &&
      mode != ExecutionMode_SubgroupsPerWorkgroupId)
    return;
  for (uint32_t word = 3; word < inst.count; word++)
    if (!is_kind(operand_type(c, inst, word), INT_SCALAR))
      report(c, inst, RULE_MODE_ID_OPERAND, "%E takes integers, but %I is %T",
             SPVK_KIND_ExecutionMode, mode, inst.words[word], operand_type(c, inst, word));
}

static void check_import(Checker *c, Inst inst) {
  uint32_t extension;
  switch (def_of(c->module, inst.words[1])->ext_set) {
  case SPVK_SET_AmdBallot: extension = SPV_AMD_shader_ballot; break;
  case SPVK_SET_AmdGcn: extension = SPV_AMD_gcn_shader; break;
  case SPVK_SET_AmdMinMax: extension = SPV_AMD_shader_trinary_minmax; break;
  case SPVK_SET_AmdVertexParameter: extension = SPV_AMD_shader_explicit_vertex_parameter; break;
  default: return;
  }
  if (!has_extension(c->module, extension))
    report(c, inst, RULE_IMPORT_VENDOR_EXTENSION,
           "this instruction set belongs to an extension; add OpExtension \"%s\"",
           extension_name(extension));
}

static void check_distance(Checker *c, Inst user, const Holder *holder) {
  const Decoration *built_in = find_held(c->module, holder, Decoration_BuiltIn);
  if (!built_in) return;
  const uint32_t capability = built_in->value == BuiltIn_ClipDistance   ? Capability_ClipDistance
                              : built_in->value == BuiltIn_CullDistance ? Capability_CullDistance
                                                                        : 0;
  if (capability && !declares(c, capability) &&
      first_time(c, RULE_BUILTIN_DISTANCE_CAPABILITY, capability))
    report(c, user, RULE_BUILTIN_DISTANCE_CAPABILITY,
           "%N uses the built-in %E; add OpCapability %E", SPVK_KIND_BuiltIn, built_in->value,
           SPVK_KIND_Capability, capability);
}

/* Compilers declare both distances in gl_PerVertex, so a member counts once a chain picks it. */
static void check_chosen_member(Checker *c, Inst chain) {
  const Type *type = operand_type(c, chain, 3)->element;
  uint32_t word = 4, member;
  for (; is_kind(type, ARRAY) && word < chain.count; word++) type = type->element;
  if (word < chain.count && int32_constant(&c->types, chain.words[word], &member))
    check_distance(c, chain, member_holder(c->module, type->id, member));
}

static void visit(Checker *c, Inst inst) {
  switch (inst.opcode) {
  case OpExecutionMode:
  case OpExecutionModeId: check_mode_ids(c, inst); break;
  case OpExtInstImport: check_import(c, inst); break;
  case OpSource:
    if (inst.count > 3 && opcode_of(c->module, inst.words[3]) != OpString)
      report(c, inst, RULE_DEBUG_SOURCE_FILE, "%O of %N must be an OpString, but is %P", 3,
             opcode_of(c->module, inst.words[3]));
    break;
  case OpMemberDecorateString: {
    const Type *type = type_named(&c->types, inst.words[1]);
    if (type->kind != STRUCT || inst.words[2] >= type->count)
      report(c, inst, RULE_DECORATION_STRING_MEMBER, "%I is no struct with a member %u",
             inst.words[1], inst.words[2]);
    break;
  }
  case OpAccessChain:
  case OpInBoundsAccessChain: check_chosen_member(c, inst); break;
  default: break;
  }
}

void check_strict_declarations(Checker *c) {
  const Module *module = c->module;
  FOR_EACH_ENTRY_FUNCTION(entry, module) check_one_size(c, entry->function);
  walk_sound_instructions(c, visit);
  for (uint32_t i = 0; i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    check_distance(c, inst_at(module, use.at), holder_of(module, use.variable));
  }
}
