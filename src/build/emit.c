/* Puts each instruction where it belongs. */
#include "build/builder.h"
#include "ir/flow.h"
#include "ir/intern.h"
#include "ir/notes.h"

static bool is_debug_instruction(const Checked *checked) {
  return is_ext_inst(checked->opcode) && is_debug_set(checked->set);
}

static uint32_t debug_section(uint32_t number) {
  switch (number) {
  case ShaderDebugInfo_DebugScope:
  case ShaderDebugInfo_DebugNoScope:
  case ShaderDebugInfo_DebugLine:
  case ShaderDebugInfo_DebugNoLine: return SECTION_PLACES;
  case ShaderDebugInfo_DebugDeclare:
  case ShaderDebugInfo_DebugValue:
  case ShaderDebugInfo_DebugFunctionDefinition: return SECTION_FUNCTIONS;
  default: return SECTION_GLOBALS;
  }
}

uint32_t section_for(const spvk_builder *builder, const Checked *checked) {
  const uint32_t opcode = checked->opcode, section = shape_of(opcode)->section;
  const Operand *operands = checked->operands.items;
  if (opcode == OpLine || opcode == OpNoLine) return SECTION_PLACES;
  if (section != SECTION_FUNCTIONS && section != SECTION_GLOBALS_OR_FUNCTIONS) return section;
  if (opcode == OpUndef) return SECTION_GLOBALS;
  if (is_variable(opcode))
    return operands[VARIABLE_STORAGE].word == StorageClass_Function ? SECTION_FUNCTIONS
                                                                    : SECTION_GLOBALS;
  if (is_debug_instruction(checked)) return debug_section(operands[EXT_NUMBER].word);
  if (builder->in_graph) return SECTION_GRAPHS;
  return section == SECTION_FUNCTIONS || ir_exists(builder->function) ? SECTION_FUNCTIONS
                                                                      : SECTION_GLOBALS;
}

/* Fills in a reserved node, or else a new one. */
static Node *make_node(spvk_builder *builder, Node *reserved, const Checked *checked) {
  Node *node = reserved ? reserved : ir_allocate(&builder->ir);
  ir_set_type(node, checked->type);
  ir_rewrite(&builder->ir, node, checked->opcode, checked->operands);
  if (ir_exists(node)) node->set = (uint8_t)checked->set;
  record_uses(builder, node, 0);
  return has_failed(builder) ? ir_none(&builder->ir) : node;
}

/* The same, with the present source line. */
static Node *put_in(spvk_builder *builder, Node *parent, Node *before, Node *node) {
  return ir_put((Cursor){&builder->ir, parent, before, builder->cursor.place}, node);
}

void set_merge(spvk_builder *builder, Node *label, const Checked *merge) {
  ir_drop_merge(label);
  ir_rewrite(&builder->ir, label, OpLabel, merge->operands);
  if (merge->opcode == OpLoopMerge) label->flags |= NODE_LOOP;
  record_uses(builder, label, 0);
}

static Node *set_place(spvk_builder *builder, Node *reserved, const Checked *checked) {
  Ir *ir = &builder->ir;
  Place place = ir->places.items[builder->cursor.place];
  const uint32_t number =
      is_ext_inst(checked->opcode) ? checked->operands.items[EXT_NUMBER].word : 0;
  const bool is_scope =
      number == ShaderDebugInfo_DebugScope || number == ShaderDebugInfo_DebugNoScope;
  const bool ends = checked->opcode == OpNoLine || number == ShaderDebugInfo_DebugNoScope ||
                    number == ShaderDebugInfo_DebugNoLine;
  Node *node = ir_append(ir, ir_section(ir, SECTION_PLACES), make_node(builder, reserved, checked));
  *(!number ? &place.line : is_scope ? &place.scope : &place.debug_line) = ends ? 0 : node->self;
  builder->cursor.place = ir_add_place(ir, place);
  return node;
}

static void leave_block(spvk_builder *builder) {
  builder->cursor.block = ir_none(&builder->ir);
  builder->cursor.before = NULL;
}

static Node *shape_function(spvk_builder *builder, Node *reserved, const Checked *checked) {
  Ir *ir = &builder->ir;
  Node *function = builder->function, *node = make_node(builder, reserved, checked);
  if (checked->opcode != OpFunction && !is_defined(function))
    REFUSE(builder, "%s needs a current function", opcode_name(checked->opcode));
  else if (checked->opcode == OpFunctionParameter && function->first)
    REFUSE(builder, "function %u has blocks, so its parameters are complete", ir_id(ir, function));
  if (has_failed(builder)) return ir_none(ir);
  leave_block(builder);
  if (checked->opcode == OpFunction) {
    builder->function = put_in(builder, ir_section(ir, SECTION_FUNCTIONS), NULL, node);
  } else if (checked->opcode == OpLabel) {
    builder->cursor.block = put_in(builder, function, NULL, node);
  } else if (checked->opcode == OpFunctionParameter) {
    node->parent = function->self;
    ir_add(ir, function, as_id(node));
  } else {
    builder->function = ir_none(ir);
    return ir_none(ir);
  }
  return node;
}

static Node *add_local_variable(spvk_builder *builder, Node *reserved, const Checked *checked) {
  Ir *ir = &builder->ir;
  Node *entry = ir_first(ir, builder->function), *last = builder->last_variable;
  Node *before = is_defined(last) && last->parent == entry->self ? last : ir_first(ir, entry);
  while (is_variable(before->opcode)) before = ir_next(ir, before);
  return builder->last_variable =
             put_in(builder, entry, before, make_node(builder, reserved, checked));
}

static Node *add_phi(spvk_builder *builder, Node *reserved, const Checked *checked) {
  const Ir *ir = &builder->ir;
  Node *block = builder->cursor.block, *before = ir_none(ir);
  if (ir_last(ir, block)->opcode != OpPhi)
    for (before = ir_first(ir, block); before->opcode == OpPhi;) before = ir_next(ir, before);
  return put_in(builder, block, before, make_node(builder, reserved, checked));
}

static Node *add_to_block(spvk_builder *builder, Node *reserved, const Checked *checked) {
  Ir *ir = &builder->ir;
  Cursor *cursor = &builder->cursor;
  const char *name = opcode_name(checked->opcode);
  if (!is_defined(cursor->block)) {
    REFUSE(builder, "%s belongs in a block, but the cursor is in none", name);
    return ir_none(ir);
  }
  if (is_variable(checked->opcode)) return add_local_variable(builder, reserved, checked);
  if (checked->opcode == OpPhi) return add_phi(builder, reserved, checked);
  const uint32_t label = ir_id(ir, cursor->block);
  const bool is_at_end = !cursor->before || !ir_exists(cursor->before);
  if (is_merge(checked->opcode) && is_header(cursor->block))
    REFUSE(builder, "block %u has a merge instruction already", label);
  else if (is_at_end && !is_merge(checked->opcode) &&
           is_terminator(ir_last(ir, cursor->block)->opcode))
    REFUSE(builder, "%s cannot follow the %s that ends block %u", name,
           opcode_name(ir_last(ir, cursor->block)->opcode), label);
  else if (!is_at_end && is_terminator(checked->opcode))
    REFUSE(builder, "%s would stand in the middle of block %u", name, label);
  if (has_failed(builder)) return ir_none(ir);
  if (is_merge(checked->opcode)) {
    set_merge(builder, cursor->block, checked);
    return cursor->block;
  }
  Node *node = ir_put(*cursor, make_node(builder, reserved, checked));
  if (is_terminator(checked->opcode)) cursor->place = 0;
  return node;
}

/* The IR has a note for each target of a group, and joins those that have one origin. */
static Node *add_group_uses(spvk_builder *builder, const Checked *checked) {
  const Operand *operands = checked->operands.items;
  const uint32_t stride = checked->opcode == OpGroupDecorate ? 1 : 2;
  const uint32_t origin = builder->original_count + builder->ir.node_count;
  Node *note = ir_none(&builder->ir);
  for (uint32_t i = 1; i + stride <= checked->operands.count; i += stride) {
    const Operand own[] = {operands[i], operands[0], operands[i + stride - 1]};
    const Checked use = {checked->opcode, checked->type, {own, 1 + stride}, SPVK_SET_None};
    note = ir_add_note(&builder->ir, make_node(builder, NULL, &use));
    if (ir_exists(note)) note->origin = origin;
  }
  return note;
}

static bool is_made_once(uint32_t opcode) {
  if (opcode_is(opcode, CLASS(TYPE) | CLASS(CONSTANT_OR_UNDEF)))
    return opcode != OpTypeStruct && !opcode_is(opcode, CLASS(SPEC_CONSTANT));
  return opcode == OpCapability || opcode == OpExtension || opcode == OpExtInstImport ||
         opcode == OpString;
}

static Node *add_global(spvk_builder *builder, Node *reserved, const Checked *checked,
                        uint32_t section) {
  Ir *ir = &builder->ir;
  const uint32_t opcode = checked->opcode;
  if (opcode == OpGroupDecorate || opcode == OpGroupMemberDecorate)
    return add_group_uses(builder, checked);
  if (opcode == OpTypeForwardPointer) {
    ir_node(ir, checked->operands.items[0].word)->flags |= NODE_DECLARED_AHEAD;
    return ir_none(ir);
  }
  if (!reserved && is_made_once(opcode)) {
    const uint32_t old_count = ir->node_count;
    Node *node = ir_intern(ir, opcode, checked->type, checked->operands);
    if (ir_exists(node)) node->set = (uint8_t)checked->set;
    if (node->self >= old_count) record_uses(builder, node, 0);
    return node;
  }
  Node *node = make_node(builder, reserved, checked);
  if (is_note(node)) return ir_add_note(ir, node);
  /* Debug information has cycles, and the writer keeps the order of what has an origin. */
  if (ir_is_debug_info(node) || node->opcode == OpExtInstWithForwardRefsKHR) node->origin = 1;
  if (opcode == OpMemoryModel) ir_remove(ir, ir_first(ir, ir_section(ir, section)));
  if (opcode == OpGraphARM || opcode == OpGraphEndARM) builder->in_graph = opcode == OpGraphARM;
  ir_append(ir, ir_section(ir, section), node);
  if (is_made_once(opcode) && ir_exists(node)) ir_first_twin(ir, node);
  if (section == SECTION_GLOBALS && ir_exists(node) && !ir_exists(builder->function))
    node->place = builder->cursor.place;
  return node;
}

static uint32_t emit(spvk_builder *builder, Node *reserved, Spelling spelling) {
  Checked checked;
  if (!check_spelling(builder, spelling, &checked)) return 0;
  const uint32_t opcode = checked.opcode, section = section_for(builder, &checked);
  const Node *node;
  if (opcode == OpFunction || opcode == OpFunctionParameter || opcode == OpLabel ||
      opcode == OpFunctionEnd)
    node = shape_function(builder, reserved, &checked);
  else if (section == SECTION_PLACES)
    node = set_place(builder, reserved, &checked);
  else if (section == SECTION_FUNCTIONS)
    node = add_to_block(builder, reserved, &checked);
  else
    node = add_global(builder, reserved, &checked, section);
  builder->latest = node->self | (is_merge(opcode) ? MERGE_HANDLE : 0);
  return is_merge(opcode) ? 0 : id_of_node(builder, node);
}

uint32_t spvk_build_op(spvk_builder *builder, uint32_t opcode, uint32_t type, const uint32_t *words,
                       size_t count) {
  return emit(builder, NULL, (Spelling){opcode, type, words, count});
}

uint32_t spvk_build_define(spvk_builder *builder, uint32_t id, uint32_t opcode, uint32_t type,
                           const uint32_t *words, size_t count) {
  if (has_failed(builder)) return 0;
  Node *reserved = node_of_id(builder, id, "spvk_build_define");
  if (is_defined(reserved))
    REFUSE(builder, "id %u is defined already, by %s", id, opcode_name(reserved->opcode));
  else if (opcode_index(opcode) && !shape_of(opcode)->result_word)
    REFUSE(builder, "%s has no result, so it cannot define id %u", opcode_name(opcode), id);
  return emit(builder, reserved, (Spelling){opcode, type, words, count});
}
