/* What the BuiltIn decoration may go on, in every environment. */
#include "validate/core/interfaces.h"

#include "validate/core/builtin_targets.def"

static void check_target(Checker *c, uint32_t id, const Decoration *builtin) {
  const Inst decoration = inst_at(c->module, builtin->at);
  const uint32_t opcode = opcode_of(c->module, id);
  if (opcode == OpDecorationGroup || decoration.words[1] != id) return;
  const bool wants_constant =
      builtin->value == BuiltIn_WorkgroupSize && declares(c, Capability_Shader);
  if (wants_constant ? is_constant(c->module, id) : is_variable(opcode)) return;
  report(c, decoration, RULE_BUILTIN_TARGET, "BuiltIn %E must go on %s, but %I comes from %P",
         SPVK_KIND_BuiltIn, builtin->value,
         wants_constant ? "a constant" : "a variable or a member", id, opcode);
  note_definition(c, id);
}

/* Returns whether any member is a built-in. */
static bool check_members(Checker *c, const Type *type) {
  const Holder *members = member_holder(c->module, type->id, 0);
  uint32_t builtins = 0;
  for (uint32_t i = 0; i < type->count; i++)
    builtins += holds(c->module, &members[i], Decoration_BuiltIn);
  if (builtins && builtins < type->count)
    report(c, type_inst(&c->types, type), RULE_BUILTIN_MIXED_STRUCT,
           "all or none of the members of %I must be built-ins, but %u of its %u are", type->id,
           builtins, type->count);
  return builtins;
}

static void check_nesting(Checker *c) {
  for (uint32_t i = 1; i < c->module->types.count; i++) {
    const Type *type = &c->types.all[i];
    for (uint32_t k = 0; type->kind == STRUCT && type->depth > 1 && k < type->count; k++) {
      const Type *member = member_type(&c->types, type, k);
      if (is_builtin_struct(c->module, member))
        report(c, type_inst(&c->types, type), RULE_BUILTIN_NESTED_STRUCT,
               "%I holds built-ins, so it cannot be member %u of %I", member->id, k, type->id);
    }
  }
}

void check_builtin_targets(Checker *c) {
  const Module *module = c->module;
  bool has_builtin_struct = false;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Decoration *builtin = find_decoration(module, id, Decoration_BuiltIn);
    if (builtin) check_target(c, id, builtin);
    if (opcode_of(module, id) == OpTypeStruct)
      has_builtin_struct |= check_members(c, type_named(&c->types, id));
  }
  if (has_builtin_struct) check_nesting(c);
}
