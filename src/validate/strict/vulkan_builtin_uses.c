/* Rules about the built-ins that a stage really uses. Compilers declare whole blocks of them, so a
 * member counts only where an access chain picks it. */
#include "validate/strict/vulkan_builtins.h"

#include "validate/strict/vulkan_builtin_uses.def"

/* What a function and its callees use: the id of a variable for each, or 0. */
enum { VIEWPORT_INDEX, VIEWPORT_MASK, RELATIVE_LAYER, VIEWPORT_USE_COUNT };
typedef struct {
  uint32_t variables[VIEWPORT_USE_COUNT];
} ViewportUses;

BuiltinUse use_through(Checker *c, uint32_t pointer) {
  const Module *module = c->module;
  const Inst variable = base_pointer(c, pointer);
  if (variable.opcode != OpVariable || !is_input_or_output(variable.words[3]))
    return (BuiltinUse){.builtin = UINT32_MAX};
  BuiltinUse use = {.variable = variable,
                    .holder = holder_of(module, variable.words[2]),
                    .type = variable_data_type(&c->types, variable)};
  const Inst chain = inst_of(module, pointer);
  if (!holds(module, use.holder, Decoration_BuiltIn) &&
      (chain.opcode == OpAccessChain || chain.opcode == OpInBoundsAccessChain)) {
    const Type *type = operand_type(c, chain, 3)->element;
    const uint32_t word = is_kind(type, ARRAY) ? 5 : 4;
    uint32_t member;
    type = without_descriptor_array(type);
    if (type->kind == STRUCT && word < chain.count &&
        int32_constant(&c->types, chain.words[word], &member)) {
      use.holder = member_holder(module, type->id, member);
      use.type = member_type(&c->types, type, member);
      use.is_member = true;
    }
  }
  use.builtin = held_builtin(module, use.holder);
  return use;
}

static void check_volatile(Checker *c, Inst inst, uint32_t function, BuiltinUse use) {
  const Stages stages = use.stages & stages_where_volatile(use.builtin);
  const uint32_t id = use.variable.words[2];
  if (!stages) return;
  if (!declares(c, Capability_VulkanMemoryModel)) {
    if (holds(c->module, use.holder, Decoration_Volatile) ||
        has_decoration(c->module, id, Decoration_Volatile) ||
        !first_time(c, RULE_BUILTIN_VOLATILE, id))
      return;
    report_vuid(c, use.variable, RULE_BUILTIN_VOLATILE, 4678,
                "BuiltIn %E may change in the %S stage; decorate %I Volatile", SPVK_KIND_BuiltIn,
                use.builtin, stages, id);
  } else {
    if (inst.opcode != OpLoad || (inst.count > 4 && inst.words[4] & MemoryAccess_Volatile) ||
        !first_time(c, RULE_BUILTIN_VOLATILE, id))
      return;
    report_vuid(c, inst, RULE_BUILTIN_VOLATILE, 4679,
                "BuiltIn %E may change in the %S stage; give each load of it the Volatile operand",
                SPVK_KIND_BuiltIn, use.builtin, stages);
  }
  note_path_from_stage(c, function, stages);
}

/* The default rules let these pass in any stage that has the built-in. */
static void check_mesh_form(Checker *c, BuiltinUse use) {
  const uint32_t array_vuid = use.builtin == BuiltIn_PrimitiveId     ? 4337
                              : use.builtin == BuiltIn_Layer         ? 4276
                              : use.builtin == BuiltIn_ViewportIndex ? 4408
                                                                     : 0;
  if (array_vuid && use.stages & ~(Stages)STAGES_MESH && is_kind(use.type, ARRAY))
    report_vuid(c, use.variable, RULE_BUILTIN_MESH_FORM, array_vuid,
                "only a mesh stage has an array of BuiltIn %E, but in the %S stage it is %T",
                SPVK_KIND_BuiltIn, use.builtin, use.stages & ~(Stages)STAGES_MESH, use.type);
  if ((use.builtin == BuiltIn_PrimitiveId || use.builtin == BuiltIn_PointSize) &&
      use.stages & STAGES_MESH && use.variable.words[3] == StorageClass_Input)
    report_vuid(c, use.variable, RULE_BUILTIN_MESH_FORM,
                use.builtin == BuiltIn_PrimitiveId ? 4336 : 4315,
                "a mesh stage has BuiltIn %E only as an output, but %I is in Input",
                SPVK_KIND_BuiltIn, use.builtin, use.variable.words[2]);
}

static void note_viewport_use(Checker *c, BuiltinUse use, ViewportUses *uses) {
  const uint32_t id = use.variable.words[2];
  if (use.builtin == BuiltIn_ViewportIndex) uses->variables[VIEWPORT_INDEX] = id;
  if (use.builtin == BuiltIn_ViewportMaskNV) uses->variables[VIEWPORT_MASK] = id;
  if (use.builtin != BuiltIn_Layer || !holds(c->module, use.holder, Decoration_ViewportRelativeNV))
    return;
  const Stages strangers = use.stages & ~(STAGE_VERTEX | STAGE_TESS_EVALUATION | STAGE_GEOMETRY);
  if (strangers)
    report_vuid(c, use.variable, RULE_VIEWPORT_RELATIVE, 4672,
                "%I is ViewportRelativeNV, which the %S stage does not have", id, strangers);
  else
    uses->variables[RELATIVE_LAYER] = id;
}

static void check_function(Checker *c, uint32_t index, ViewportUses *all) {
  const Module *module = c->module;
  FOR_EACH_INST(inst, module, module->functions.items[index].span) {
    if (inst.opcode == OpFunctionCall) {
      const ViewportUses *below = &all[function_index(module, inst.words[3])];
      for (uint32_t i = 0; i < VIEWPORT_USE_COUNT; i++)
        if (below->variables[i]) all[index].variables[i] = below->variables[i];
    }
    for (uint32_t word = 1; word < inst.count && !only_describes(c, inst); word++) {
      if (!is_id_word(module, inst, word) ||
          !is_input_or_output(operand_type(c, inst, word)->storage_class))
        continue;
      BuiltinUse use = use_through(c, inst.words[word]);
      if (use.builtin == UINT32_MAX) continue;
      use.stages = c->calls.stages[index];
      check_vendor_builtin(c, use);
      check_mesh_form(c, use);
      check_volatile(c, inst, index, use);
      note_viewport_use(c, use, &all[index]);
    }
  }
}

static void check_viewports(Checker *c, const EntryPoint *entry, const uint32_t *used) {
  if (used[VIEWPORT_INDEX] && used[VIEWPORT_MASK] && entry->model != ExecutionModel_Fragment)
    report(c, inst_at(c->module, entry->at), RULE_VIEWPORT_INDEX_AND_MASK,
           "\"%s\" may use ViewportIndex or ViewportMaskNV, but uses both, in %I and %I",
           entry->name, used[VIEWPORT_INDEX], used[VIEWPORT_MASK]);
  if (used[RELATIVE_LAYER] && !used[VIEWPORT_INDEX] && !used[VIEWPORT_MASK])
    report_vuid(
        c, inst_of(c->module, used[RELATIVE_LAYER]), RULE_VIEWPORT_RELATIVE, 4673,
        "%I is ViewportRelativeNV, but \"%s\" uses neither ViewportIndex nor ViewportMaskNV",
        used[RELATIVE_LAYER], entry->name);
}

static void require_layer(Checker *c, Inst target, const Holder *holder) {
  if (holds(c->module, holder, Decoration_ViewportRelativeNV) &&
      held_builtin(c->module, holder) != BuiltIn_Layer)
    report_vuid(c, target, RULE_VIEWPORT_RELATIVE, 4672,
                "ViewportRelativeNV goes only with BuiltIn Layer, but %I has it without",
                result_id(target));
}

void check_used_builtins(Checker *c) {
  const Module *module = c->module;
  ViewportUses *all = c->vulkan ? ARENA_NEW(c->arena, ViewportUses, module->functions.count) : NULL;
  if (!all) return;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Inst target = inst_of(module, id);
    if (target.opcode != OpDecorationGroup) require_layer(c, target, holder_of(module, id));
    for (uint32_t k = 0; target.opcode == OpTypeStruct && k + 2 < target.count; k++)
      require_layer(c, target, member_holder(module, id, k));
  }
  for (uint32_t i = 0; i + 1 < module->functions.count; i++)
    if (c->calls.stages[c->calls.order[i]]) check_function(c, c->calls.order[i], all);
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    check_viewports(c, entry, all[entry->function].variables);
  }
}
