/* Where blocks may stand: in other types, and in Workgroup memory. */
#include "validate/core/block_structs.h"

#include "validate/checker.h"
#include "validate/core/block_structs.def"

/* `blocks` gives, by type index, the id of a block that the type is or holds. */
static uint32_t check_struct_of_blocks(Checker *c, const Type *type, const uint32_t *blocks) {
  const bool is_own_block = is_any_block(c->module, type);
  uint32_t inner = 0;
  for (uint32_t i = 0; holds_aggregates(type) && !inner && i < type->count; i++)
    inner = blocks[type_index(&c->types, member_type(&c->types, type, i))];
  if (is_own_block && inner) {
    report(c, type_inst(&c->types, type), RULE_BLOCK_NESTED,
           "%I is a block, so it cannot hold the block %I", type->id, inner);
    note_definition(c, inner);
  }
  return is_own_block ? type->id : inner;
}

static void check_array_of_blocks(Checker *c, const Type *type) {
  if (has_decoration(c->module, type->id, Decoration_ArrayStride) ||
      has_decoration(c->module, type->id, Decoration_ArrayStrideIdEXT))
    report(c, type_inst(&c->types, type), RULE_BLOCK_ARRAY_STRIDE,
           "%T is an array of blocks, which are apart in memory, so it cannot have a stride", type);
}

void check_block_types(Checker *c) {
  const uint32_t count = c->module->types.count;
  uint32_t *blocks = ARENA_NEW(c->arena, uint32_t, count);
  for (uint32_t i = 1; blocks && i < count; i++) {
    const Type *type = &c->types.all[i];
    if (!(type->contains & STRUCT)) continue;
    if (type->kind == STRUCT) blocks[i] = check_struct_of_blocks(c, type, blocks);
    if (!is_kind(type, ARRAY)) continue;
    blocks[i] = blocks[type_index(&c->types, type->element)];
    if (is_any_block(c->module, type->element)) check_array_of_blocks(c, type);
  }
}

static bool is_workgroup_variable(Inst inst) {
  return is_variable(inst.opcode) && inst.words[3] == StorageClass_Workgroup;
}

static bool holds_block(const Checker *c, Inst variable) {
  return is_plain_block(c->module, variable_data_type(&c->types, variable));
}

static COLD void check_untyped_workgroup(Checker *c, Inst variable) {
  if (variable.opcode == OpUntypedVariableKHR && variable.count > 4 && !holds_block(c, variable))
    report(c, variable, RULE_BLOCK_WORKGROUP_UNTYPED,
           "the untyped Workgroup variable %I must hold a Block struct, but holds %T",
           variable.words[2], variable_data_type(&c->types, variable));
}

static void check_entry_workgroup(Checker *c, const EntryPoint *entry) {
  uint32_t block_count = 0, block = 0, plain = 0, unaliased = 0;
  for (uint32_t i = 0; i < entry->interface_count; i++) {
    const uint32_t id = entry->interface[i];
    const Inst variable = inst_of(c->module, id);
    if (!is_workgroup_variable(variable)) continue;
    if (declares(c, Capability_Shader)) check_untyped_workgroup(c, variable);
    if (holds_block(c, variable)) {
      block_count++;
      block = id;
      if (!has_decoration(c->module, id, Decoration_Aliased)) unaliased = id;
    } else {
      plain = id;
    }
  }
  if (!block) return;
  const Inst function = inst_of(c->module, entry->function_id);
  if (!declares(c, Capability_WorkgroupMemoryExplicitLayoutKHR))
    report(c, function, RULE_BLOCK_WORKGROUP_CAPABILITY,
           "the Workgroup variable %I is a block; add OpCapability "
           "WorkgroupMemoryExplicitLayoutKHR",
           block);
  else if (declares(c, Capability_UntypedPointersKHR))
    return; /* which lifts the two rules below */
  else if (plain)
    report(c, function, RULE_BLOCK_WORKGROUP_MIXED,
           "entry point \"%s\" has the Workgroup block %I, so %I must be a block too", entry->name,
           block, plain);
  else if (block_count > 1 && unaliased)
    report(c, function, RULE_BLOCK_WORKGROUP_ALIASED,
           "the %u Workgroup blocks of entry point \"%s\" share their memory, so %I needs an "
           "Aliased decoration",
           block_count, entry->name, unaliased);
}

void check_workgroup_blocks(Checker *c) {
  const Module *module = c->module;
  bool any = false;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    if (!is_workgroup_variable(variable)) continue;
    any |= variable.opcode != OpVariable || holds_block(c, variable);
    if (c->vulkan) check_untyped_workgroup(c, variable);
  }
  for (uint32_t i = 0; any && i < module->entry_points.count; i++)
    check_entry_workgroup(c, &module->entry_points.items[i]);
}
