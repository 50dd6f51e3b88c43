/* Makes one of what several inputs declare, and puts the result in order. */
#include "base/string_hash.h"
#include "ir/interfaces.h"
#include "link/linker.h"

static bool is_part_of_long_source(const Ir *ir, const Node *node) {
  return node->opcode == OpSourceContinued || ir_next(ir, node)->opcode == OpSourceContinued;
}

void merge_preambles(Linker *linker) {
  static const uint8_t sections[] = {SECTION_CAPABILITIES, SECTION_EXTENSIONS, SECTION_IMPORTS,
                                     SECTION_SOURCE, SECTION_PROCESSES};
  Ir *ir = &linker->ir;
  for (size_t i = 0; i < COUNT_OF(sections); i++)
    FOR_EACH_IN_SECTION(node, ir, sections[i])
      if (!is_part_of_long_source(ir, node)) ir_unique(ir, node);
}

/* A type may name a pointer before that is found to be a twin, and so be one only afterwards. */
void merge_types(Linker *linker) {
  Ir *ir = &linker->ir;
  bool looks_ahead = false;
  FOR_EACH_IN_SECTION(group, ir, SECTION_DECORATIONS)
    if (group->opcode == OpDecorationGroup) ir_unique(ir, group);
  ir_merge_twins(ir, true);
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) looks_ahead |= node->flags & NODE_DECLARED_AHEAD;
  if (looks_ahead) ir_merge_twins(ir, true);
}

static bool is_built_in(const Ir *ir, const Node *variable) {
  const Node *type = ir_pointee(ir, variable);
  if (type->opcode == OpTypeArray) type = ir_operand(ir, type, 0);
  return (variable->traits | type->traits) & TRAIT_BUILT_IN;
}

/* Whether its decorations say which memory it is, so that its twins are the same memory. */
static bool is_supplied(const Ir *ir, const Node *variable) {
  switch (ir_storage(ir, variable)) {
  case StorageClass_Input:
  case StorageClass_Output:
    return is_built_in(ir, variable) || ir_has_decoration(ir, variable, Decoration_Location);
  case StorageClass_UniformConstant:
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer: return ir_has_decoration(ir, variable, Decoration_Binding);
  default: return ir_storage(ir, variable) == StorageClass_PushConstant;
  }
}

/* People see the names of all but built-ins in reflection, so those must agree too. */
void merge_variables(Linker *linker) {
  Ir *ir = &linker->ir;
  IntMap firsts = {0};
  FOR_EACH_IN_SECTION(variable, ir, SECTION_GLOBALS) {
    if (!is_variable(variable->opcode) || !is_supplied(ir, variable)) continue;
    const char *name = is_built_in(ir, variable) ? "" : ir_name(ir, variable);
    const Ref twin = ir_first_twin(ir, variable)->self;
    Ref *first = int_map_at(ir->arena, &firsts, pair_key(twin, (uint32_t)hash_string(name)));
    if (!first) return;
    Node *other = ir_node(ir, *first);
    if (!ir_exists(other))
      *first = variable->self;
    else if (is_built_in(ir, variable) || strcmp(name, ir_name(ir, other)) == 0)
      ir_replace(ir, variable, other);
    linker->needs_new_interfaces |= ir_is_removed(variable);
  }
}

static void forget_operand(Ir *ir, Node *description, uint32_t index) {
  const Node *nothing = ir_intern(
      ir, OpExtInst, ir_type(ir, description),
      OPERANDS(ir_get(description, EXT_IMPORT), as_literal(ShaderDebugInfo_DebugInfoNone)));
  ir_set(description, index, as_id(nothing));
}

/* A function that gave way to another is described no more, and nor is what it held. */
static void forget_dropped(Ir *ir, Node *node) {
  FOR_EACH_ID(i, node) {
    const Node *named = ir_node(ir, node->operands[i]);
    const bool is_gone = ir_is_removed(ir_operand(ir, node, i));
    const bool gave_way = named->opcode == OpFunction && named->first && named->forward;
    if (ir_is_debug_info(node) && (is_gone || gave_way))
      forget_operand(ir, node, i);
    else if (is_gone)
      ir_remove(ir, node);
  }
}

/* Vulkan does not have the capability, and a module without entry points must. */
static void drop_needless_linkage(Ir *ir) {
  if (!ir_section(ir, SECTION_ENTRY_POINTS)->first) return;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS)
    if (note_decoration(note) == Decoration_LinkageAttributes && note_applies(ir, note)) return;
  FOR_EACH_IN_SECTION(capability, ir, SECTION_CAPABILITIES)
    if (ir_literal(capability, 0) == Capability_Linkage ||
        ir_literal(capability, 0) == Capability_WeakLinkageAMD)
      ir_remove(ir, capability);
}

void tidy_linked(Linker *linker) {
  Ir *ir = &linker->ir;
  for (uint32_t section = SECTION_GLOBALS; section <= SECTION_FUNCTIONS; section++)
    if (linker->has_dropped_definitions)
      FOR_EACH_IN_SECTION(node, ir, section)
        if (is_ext_inst(node->opcode)) forget_dropped(ir, node);
  ir_put_declarations_first(ir);
  drop_needless_linkage(ir);
  if (linker->needs_new_interfaces && !ir_update_interfaces(ir, false) && !ir_failed(ir))
    input_error(linker, linker->inputs, 0, RULE_CHANGE_LIMIT,
                "so many entry points share so much code that their interfaces cannot be listed");
}
