/* Turns a small if, whose arms only compute, into selects. */
#include "optimize/simplifier.h"

enum { MOST_COST = 8, MOST_ARM_BLOCKS = 12, MOST_PHIS = 8, DEAR = 4 };

/* One way from a header to its merge block. */
typedef struct {
  Node *blocks[MOST_ARM_BLOCKS];
  uint32_t count;
  const Node *last; /* the block that the phis name */
} Arm;

/* What it costs to run an instruction where it may not be needed. */
static uint32_t cost_of(const Optimizer *o, const Node *node) {
  if (ir_is_debug_info(node)) return 0;
  if (node_effects(node).flags & EFFECT_UNSAFE || node->opcode == OpPhi || !node->type ||
      node->traits & (TRAIT_NO_WRAP | TRAIT_OTHER) || value_facts(o, node))
    return MOST_COST + 1;
  if (node->opcode >= OpVectorShuffle && node->opcode <= OpCopyObject) return 1;
  return is_ext_inst(node->opcode) || opcode_is(node->opcode, CLASS(LINEAR_ALGEBRA)) ||
                 (node->opcode >= OpFDiv && node->opcode <= OpFMod)
             ? DEAR
             : 1;
}

static bool find_arm(const Optimizer *o, const Node *header, uint32_t target, Arm *arm,
                     uint32_t *cost) {
  const Ir *ir = o->ir;
  const Node *merge = ir_operand(ir, header, LABEL_MERGE);
  arm->count = 0;
  arm->last = header;
  for (Node *block = ir_operand(ir, ir_last(ir, header), target); block != merge;) {
    const Node *terminator = ir_last(ir, block);
    const FlowBlock *facts = &o->flow.blocks[flow_number(&o->flow, block)];
    if (arm->count == MOST_ARM_BLOCKS || facts->parent_count != 1 || is_header(block) ||
        terminator->opcode != OpBranch || block->mark >= merge->mark)
      return false;
    for (const Node *node = ir_first(ir, block); node != terminator; node = ir_next(ir, node))
      if ((*cost += cost_of(o, node)) > MOST_COST) return false;
    arm->last = arm->blocks[arm->count++] = block;
    block = ir_operand(ir, terminator, 0);
  }
  return true;
}

static bool can_select(const Optimizer *o, const Node *merge) {
  uint32_t count = 0;
  FOR_EACH_PHI(phi, o->ir, merge) {
    const Node *type = ir_type(o->ir, phi);
    if (++count > MOST_PHIS || type_facts(o, type) || phi->count != 4 ||
        (!component_count(type) && o->ir->version < SPVK_SPIRV_VERSION(1, 4)))
      return false;
  }
  return true;
}

/* What debug information says in an arm holds only there. */
static void hoist(Ir *ir, const Arm *arm, Node *before) {
  for (uint32_t i = 0; i < arm->count; i++) {
    for (Node *node; (node = ir_first(ir, arm->blocks[i]))->next;)
      if (ir_is_debug_info(node))
        ir_remove(ir, node);
      else
        ir_insert(ir, ir_parent(ir, before), before, node);
    ir_remove(ir, arm->blocks[i]);
  }
}

/* Before version 1.4, vectors are selected by a vector. `vectors` has those made, by length. */
static Node *condition_for(Ir *ir, Node *branch, const Node *type, Node **vectors) {
  Node *condition = ir_operand(ir, branch, 0);
  if (type->opcode != OpTypeVector || ir->version >= SPVK_SPIRV_VERSION(1, 4)) return condition;
  const uint32_t count = component_count(type);
  Node **vector = &vectors[count % MOST_NUMBERS];
  if (*vector) return *vector;
  *vector = ir_emit(cursor_before(ir, branch), OpCompositeConstruct,
                    ir_vector_type(ir, ir_type(ir, condition), count), NO_OPERANDS);
  for (uint32_t i = 0; i < count && i < MOST_NUMBERS; i++) ir_add(ir, *vector, as_id(condition));
  return *vector;
}

static void flatten(Optimizer *o, const FlowBlock *header) {
  Ir *ir = o->ir;
  FlowBlock *merge = &o->flow.blocks[header->merge];
  Node *branch = ir_last(ir, header->label);
  Arm if_true, if_false;
  uint32_t cost = 0;
  if (branch->opcode != OpBranchConditional || merge->parent_count != 2 ||
      header->successor_count != 2 ||
      ir_literal(header->label, LABEL_SELECTION_CONTROL) & SelectionControl_DontFlatten ||
      !find_arm(o, header->label, 1, &if_true, &cost) ||
      !find_arm(o, header->label, 2, &if_false, &cost) || !can_select(o, merge->label))
    return;
  Node *vectors[MOST_NUMBERS] = {NULL};
  hoist(ir, &if_true, branch);
  hoist(ir, &if_false, branch);
  for (Node *phi; (phi = ir_first(ir, merge->label))->opcode == OpPhi && !has_failed(o);) {
    const Node *a = ir_phi_value(ir, phi, if_true.last), *b = ir_phi_value(ir, phi, if_false.last);
    const Node *condition = condition_for(ir, branch, ir_type(ir, phi), vectors);
    ir_rewrite(ir, phi, OpSelect, OPERANDS(as_id(condition), as_id(a), as_id(b)));
    ir_put(cursor_before(ir, branch), phi);
    apply_rules(&(Simplifier){.o = o, .ir = ir}, phi);
  }
  ir_drop_merge(header->label);
  ir_rewrite(ir, branch, OpBranch, OPERANDS(as_id(merge->label)));
  merge->parent_count = 1; /* so that it can be part of an outer arm */
  o->is_flow_stale = true;
  tally(o, BRANCHES_FLATTENED);
}

void flatten_branches(Optimizer *o) {
  if (!o->is_structured || !refresh_flow(o)) return;
  for (uint32_t number = o->flow.count; number; number--) {
    const FlowBlock *block = &o->flow.blocks[number];
    if (block->merge > number && !block->continue_target && block->is_reached) flatten(o, block);
  }
}
