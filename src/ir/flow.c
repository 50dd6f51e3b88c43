#include "ir/flow.h"

enum { STEPS_PER_EDGE = 64, FINISHING = 1 << 30 };

static ALWAYS_INLINE void push_block(Flow *flow, Ir *ir, const Node *function, const Node *label) {
  if (!label->mark && label->parent == function->self && label->opcode == OpLabel &&
      !ir_is_removed(label))
    LIST_ADD(ir->arena, flow->stack, label->self);
}

/* Depth first, and to a header's merge block before all else, so that it finishes first. */
static void search(Flow *flow, Ir *ir, const Node *function) {
  flow->stack.count = flow->finished.count = 0;
  push_block(flow, ir, function, ir_first(ir, function));
  while (flow->stack.count) {
    const uint32_t entry = flow->stack.items[--flow->stack.count];
    Node *label = ir_node(ir, entry & (FINISHING - 1));
    if (entry & FINISHING) LIST_ADD(ir->arena, flow->finished, label->self);
    if (label->mark) continue;
    label->mark = UINT32_MAX;
    flow->stack.items[flow->stack.count++] = entry | FINISHING;
    const Node *terminator = ir_last(ir, label);
    FOR_EACH_TARGET(i, terminator) push_block(flow, ir, function, ir_operand(ir, terminator, i));
    if (is_loop_header(label))
      push_block(flow, ir, function, ir_operand(ir, label, LABEL_CONTINUE));
    if (is_header(label)) push_block(flow, ir, function, ir_operand(ir, label, LABEL_MERGE));
  }
}

/* Until the parents are listed, `first_parent` is the last block that was seen to branch here. */
static void list_successors(Flow *flow, Ir *ir, uint32_t number) {
  FlowBlock *block = &flow->blocks[number];
  const Node *label = block->label, *terminator = ir_last(ir, label);
  block->first_successor = flow->edges.count;
  FOR_EACH_TARGET(i, terminator) {
    const uint32_t target = flow_number(flow, ir_operand(ir, terminator, i));
    FlowBlock *successor = &flow->blocks[target];
    if (!target || successor->first_parent == number) continue;
    successor->first_parent = number;
    successor->parent_count++;
    LIST_ADD(ir->arena, flow->edges, target);
  }
  block->successor_count = flow->edges.count - block->first_successor;
  if (is_header(label)) block->merge = flow_number(flow, ir_operand(ir, label, LABEL_MERGE));
  if (is_loop_header(label))
    block->continue_target = flow_number(flow, ir_operand(ir, label, LABEL_CONTINUE));
}

static bool list_parents(Flow *flow, Arena *arena) {
  WordList *edges = &flow->edges;
  while (edges->capacity / 2 < edges->count && !arena->failed)
    edges->items = arena_grow(arena, edges->items, &edges->capacity, sizeof *edges->items);
  if (arena->failed) return false;
  for (FlowBlock *block = flow->blocks + 1; block <= flow->blocks + flow->count; block++) {
    block->first_parent = edges->count;
    edges->count += block->parent_count;
    block->parent_count = 0;
  }
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++)
    FOR_EACH_SUCCESSOR(target, flow, &flow->blocks[number]) {
      FlowBlock *successor = &flow->blocks[target];
      edges->items[successor->first_parent + successor->parent_count++] = number;
    }
  return true;
}

/* The nearest block that dominates every earlier parent. Taking the last parent first makes a long
 * row of breaks cost one step each. */
static void find_dominator(Flow *flow, uint32_t number, uint64_t *steps) {
  FlowBlock *blocks = flow->blocks, *block = &blocks[number];
  uint32_t common = 0;
  for (uint32_t i = block->parent_count; i--;) {
    uint32_t parent = flow->edges.items[block->first_parent + i];
    if (parent >= number || !blocks[parent].is_reached) continue;
    if (!common) common = parent;
    for (; common != parent && *steps; --*steps)
      if (common > parent)
        common = blocks[common].dominator;
      else
        parent = blocks[parent].dominator;
  }
  block->dominator = common;
  block->is_reached = common;
}

/* While the tree is numbered, a block's `tree_size` is how much of its subtree has been placed. */
static void number_tree(Flow *flow) {
  FlowBlock *blocks = flow->blocks;
  for (uint32_t number = flow->count; number > ENTRY_BLOCK; number--)
    if (blocks[number].is_reached)
      blocks[blocks[number].dominator].tree_size += ++blocks[number].tree_size;
  blocks[ENTRY_BLOCK].tree_first = blocks[ENTRY_BLOCK].tree_size = 1;
  for (uint32_t number = ENTRY_BLOCK + 1; number <= flow->count; number++) {
    FlowBlock *block = &blocks[number], *dominator = &blocks[block->dominator];
    if (!block->is_reached) continue;
    block->tree_first = dominator->tree_first + dominator->tree_size;
    dominator->tree_size += block->tree_size;
    block->tree_size = 1;
  }
}

static void find_nesting(Flow *flow, const Ir *ir, uint32_t number) {
  FlowBlock *blocks = flow->blocks, *block = &blocks[number];
  uint32_t header = blocks[number - 1].merge ? number - 1 : blocks[number - 1].header;
  while (header && blocks[header].merge <= number) header = blocks[header].header;
  const FlowBlock *around = &blocks[header];
  block->header = header;
  block->loop = around->continue_target ? header : around->loop;
  block->breakable =
      around->continue_target || (header && ir_last(ir, around->label)->opcode == OpSwitch)
          ? header
          : around->breakable;
  block->is_continuing = around->is_continuing || block->continue_target == number ||
                         (around->continue_target && number >= around->continue_target);
}

static void find_back_edges(Flow *flow, uint32_t number) {
  FlowBlock *block = &flow->blocks[number];
  FOR_EACH_PARENT(parent, flow, block) {
    if (parent < number || !flow->blocks[parent].is_reached) continue;
    block->has_back_edge = true;
    flow->is_misordered |= !block->is_reached;
    flow->is_tangled |= number == ENTRY_BLOCK || !flow_dominates(flow, number, parent);
  }
}

/* Most functions are one block. */
static bool build_for_one_block(Flow *flow, Ir *ir, Node *label) {
  flow->blocks = SCRATCH_RAW(ir->arena, &flow->memory, FlowBlock, 2);
  flow->count = flow->blocks != NULL;
  flow->unlisted_count = 0;
  flow->is_tangled = flow->is_misordered = false;
  if (!flow->blocks) return false;
  label->mark = ENTRY_BLOCK;
  flow->blocks[0] = (FlowBlock){0};
  flow->blocks[ENTRY_BLOCK] =
      (FlowBlock){.label = label, .tree_first = 1, .tree_size = 1, .is_reached = true};
  return true;
}

bool flow_build(Flow *flow, Ir *ir, const Node *function) {
  Node *entry = ir_first(ir, function);
  if (ir_exists(entry) && !entry->next && !opcode_is(ir_last(ir, entry)->opcode, CLASS(BRANCH)))
    return build_for_one_block(flow, ir, entry);
  uint32_t total = 0;
  FOR_EACH_CHILD(label, ir, function) {
    label->mark = 0;
    total++;
  }
  search(flow, ir, function);
  const uint32_t count = flow->finished.count;
  flow->count = flow->edges.count = 0;
  flow->blocks = SCRATCH_RAW(ir->arena, &flow->memory, FlowBlock, (size_t)count + 1);
  if (!count || ir->arena->failed) return false;
  flow->count = count;
  flow->unlisted_count = total - count;
  flow->blocks[0] = (FlowBlock){0};
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++) {
    Node *label = ir_node(ir, flow->finished.items[count - number]);
    label->mark = number;
    flow->blocks[number] = (FlowBlock){.label = label};
  }
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++) list_successors(flow, ir, number);
  if (!list_parents(flow, ir->arena)) return false;
  uint64_t steps = STEPS_PER_EDGE * ((uint64_t)flow->edges.count + 1);
  flow->blocks[ENTRY_BLOCK].is_reached = true;
  for (uint32_t number = ENTRY_BLOCK + 1; number <= count; number++) {
    find_dominator(flow, number, &steps);
    find_nesting(flow, ir, number);
  }
  number_tree(flow);
  flow->is_tangled = !steps;
  flow->is_misordered = false;
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++) find_back_edges(flow, number);
  for (uint32_t number = ENTRY_BLOCK; flow->is_misordered && number <= count; number++)
    flow->blocks[number].is_reached = true;
  return true;
}

void ir_make_selection(Ir *ir, Node *header, const Node *merge) {
  ir_drop_merge(header);
  ir_rewrite(ir, header, OpLabel, OPERANDS(as_id(merge), as_literal(0)));
}

void ir_drop_merge(Node *header) {
  ir_truncate(header, 0);
  header->flags &= (uint8_t) ~(NODE_LOOP | NODE_ROOMY);
}

void ir_move_merge(Node *from, Node *to) {
  if (!ir_exists(to) || from == to) return;
  ir_drop_merge(to);
  to->operands = from->operands;
  to->count = from->count;
  to->id_mask = from->id_mask;
  to->flags |= from->flags & NODE_LOOP;
  ir_drop_merge(from);
}

Node *ir_block_after(Ir *ir, Node *block) {
  return ir_insert(ir, ir_parent(ir, block), ir_next(ir, block),
                   ir_make(ir, OpLabel, NULL, NO_OPERANDS));
}

Node *ir_split_block(Ir *ir, Node *first) {
  Node *tail = ir_block_after(ir, ir_parent(ir, first));
  ir_move_run(ir, first, NULL, tail, NULL);
  return tail;
}

void ir_retarget_phis(Ir *ir, const Node *block, const Node *former) {
  const Node *terminator = ir_last(ir, block);
  FOR_EACH_TARGET(target, terminator)
    FOR_EACH_PHI(phi, ir, ir_operand(ir, terminator, target))
      for (uint32_t i = 1; i < phi->count; i += 2)
        if (ir_operand(ir, phi, i) == former) ir_set(phi, i, as_id(block));
}

Node *ir_phi_value(const Ir *ir, const Node *phi, const Node *parent) {
  for (uint32_t i = 1; i < phi->count; i += 2)
    if (ir_operand(ir, phi, i) == parent) return ir_operand(ir, phi, i - 1);
  return ir_none(ir);
}
