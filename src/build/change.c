/* Finds instructions, moves the cursor among them, and replaces and removes them. */
#include "build/builder.h"
#include "ir/flow.h"
#include "ir/intern.h"
#include "ir/notes.h"

spvk_handle spvk_build_definition(spvk_builder *builder, uint32_t id) {
  if (has_failed(builder)) return (spvk_handle){0};
  const Node *node = node_of_id(builder, id, __func__);
  if (!is_defined(node)) REFUSE(builder, "id %u is not defined yet", id);
  return (spvk_handle){has_failed(builder) ? 0 : node->self};
}

spvk_handle spvk_build_original(spvk_builder *builder, uint32_t offset) {
  if (has_failed(builder)) return (spvk_handle){0};
  const uint32_t index = offset < builder->original_count ? builder->originals[offset] : 0;
  if (!index) REFUSE(builder, "no instruction with a handle was at offset %u", offset);
  return (spvk_handle){index};
}

spvk_handle spvk_build_latest(const spvk_builder *builder) {
  return (spvk_handle){has_failed(builder) ? 0 : builder->latest};
}

/* The handle's node, which for a merge instruction is its label. NULL after an error. */
static Node *node_of_handle(spvk_builder *builder, spvk_handle handle, const char *user) {
  if (has_failed(builder)) return NULL;
  const Ref ref = handle.index & ~MERGE_HANDLE;
  Node *node = ir_node(&builder->ir, ref < builder->ir.node_count ? ref : 0);
  if (is_defined(node) && (ref == handle.index || (node->opcode == OpLabel && is_header(node))))
    return node;
  REFUSE(builder, "%s is given the handle of no instruction, or of one that has been removed",
         user);
  return NULL;
}

static void move_cursor(spvk_builder *builder, Node *block, Node *before, const Node *neighbour) {
  Ir *ir = &builder->ir;
  while (before->opcode == OpPhi || is_variable(before->opcode)) before = ir_next(ir, before);
  builder->function = ir_parent(ir, block);
  builder->cursor = (Cursor){ir, block, before, (neighbour ? neighbour : before)->place};
}

static void move_to_end(spvk_builder *builder, Node *block) {
  Node *last = ir_last(&builder->ir, block);
  move_cursor(builder, block, is_terminator(last->opcode) ? last : ir_none(&builder->ir), last);
}

static void move_beside(spvk_builder *builder, spvk_handle handle, bool after, const char *user) {
  Node *node = node_of_handle(builder, handle, user);
  if (!node) return;
  const Ir *ir = &builder->ir;
  Node *parent = ir_parent(ir, node);
  if (handle.index & MERGE_HANDLE)
    move_to_end(builder, node);
  else if (node->opcode == OpLabel && after)
    move_cursor(builder, node, ir_first(ir, node), NULL);
  else if (parent->opcode == OpLabel)
    move_cursor(builder, parent, after ? ir_next(ir, node) : node, node);
  else
    REFUSE(builder, "%s needs an instruction in a block, not this %s", user,
           opcode_name(node->opcode));
}

void spvk_build_before(spvk_builder *builder, spvk_handle instruction) {
  move_beside(builder, instruction, false, __func__);
}

void spvk_build_after(spvk_builder *builder, spvk_handle instruction) {
  move_beside(builder, instruction, true, __func__);
}

void spvk_build_at_start(spvk_builder *builder, uint32_t block) {
  if (has_failed(builder)) return;
  Node *label = defined_as(builder, block, OpLabel, __func__);
  move_cursor(builder, label, ir_first(&builder->ir, label), NULL);
}

void spvk_build_at_end(spvk_builder *builder, uint32_t block) {
  if (!has_failed(builder)) move_to_end(builder, defined_as(builder, block, OpLabel, __func__));
}

static void record_uses_in_phis(spvk_builder *builder, const Node *block) {
  const Ir *ir = &builder->ir;
  const Node *terminator = ir_last(ir, block);
  FOR_EACH_TARGET(i, terminator)
    FOR_EACH_PHI(phi, ir, ir_operand(ir, terminator, i)) record_uses(builder, phi, 0);
}

uint32_t spvk_build_split_block(spvk_builder *builder) {
  if (has_failed(builder)) return 0;
  Ir *ir = &builder->ir;
  Node *block = builder->cursor.block, *first = builder->cursor.before;
  if (!is_defined(block) || !first || !ir_exists(first)) {
    REFUSE(builder, "%s needs the cursor before an instruction", __func__);
    return 0;
  }
  Node *tail = ir_split_block(ir, first);
  if (!is_loop_header(block)) ir_move_merge(block, tail);
  ir_retarget_phis(ir, tail, block);
  record_uses(builder, tail, 0);
  record_uses_in_phis(builder, tail);
  builder->cursor.before = NULL;
  return id_of_node(builder, tail);
}

/* Instructions that the IR keeps in a form of their own, or that have a fixed spot in a block. */
static bool is_special(uint32_t opcode) {
  return (shape_of(opcode)->structural && opcode != OpFunctionCall && !is_terminator(opcode)) ||
         opcode == OpFunctionParameter || opcode == OpTypeForwardPointer ||
         opcode == OpExtInstImport || is_note(&(Node){.opcode = (uint16_t)opcode});
}

static bool can_become(const spvk_builder *builder, const Node *node, const Checked *checked) {
  const Ir *ir = &builder->ir;
  const uint32_t old = node->opcode, opcode = checked->opcode;
  const uint32_t wanted = section_for(builder, checked);
  const bool is_in_block = ir_parent(ir, node)->opcode == OpLabel;
  /* Where these go follows from where they stand, and not from the cursor. */
  const bool goes_anywhere =
      opcode == OpUndef || (is_ext_inst(opcode) && !is_debug_set(checked->set));
  const uint32_t section =
      goes_anywhere ? is_in_block ? SECTION_FUNCTIONS : SECTION_GLOBALS : wanted;
  if (is_special(old) || is_special(opcode) || section == SECTION_PLACES ||
      !shape_of(old)->result_word != !shape_of(opcode)->result_word)
    return false;
  if (section != SECTION_FUNCTIONS) return ir_parent(ir, node) == ir_section(ir, section);
  return is_in_block && is_terminator(old) == is_terminator(opcode) &&
         (old == OpPhi) == (opcode == OpPhi) && is_variable(old) == is_variable(opcode);
}

void spvk_build_replace(spvk_builder *builder, spvk_handle instruction, uint32_t opcode,
                        uint32_t type, const uint32_t *words, size_t count) {
  Node *node = node_of_handle(builder, instruction, __func__);
  Checked checked;
  if (!node || !check_spelling(builder, (Spelling){opcode, type, words, count}, &checked)) return;
  const bool was_merge = instruction.index & MERGE_HANDLE;
  if (was_merge ? !is_merge(opcode) : !can_become(builder, node, &checked)) {
    REFUSE(builder, "%s cannot take the place of %s; remove the one and add the other",
           opcode_name(opcode), was_merge ? "a merge instruction" : opcode_name(node->opcode));
  } else if (was_merge) {
    set_merge(builder, node, &checked);
  } else {
    ir_set_type(node, checked.type);
    ir_rewrite(&builder->ir, node, opcode, checked.operands);
    record_uses(builder, node, 0);
    if (ir_is_global(node)) ir_first_twin(&builder->ir, node);
  }
}

void spvk_build_remove(spvk_builder *builder, spvk_handle instruction) {
  Node *node = node_of_handle(builder, instruction, __func__);
  if (!node) return;
  Ir *ir = &builder->ir;
  if (instruction.index & MERGE_HANDLE) {
    ir_drop_merge(node);
  } else if (node->opcode == OpFunctionParameter) {
    REFUSE(builder, "a parameter cannot be removed from its function");
  } else {
    if (node == builder->cursor.before) builder->cursor.before = ir_next(ir, node);
    ir_remove(ir, node);
  }
}
