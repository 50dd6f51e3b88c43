/* Cuts of control flow. */
#include "reduce/cutter.h"

typedef void FlowCut(Cutter *cutter, Node *function);

/* The cut is given the function's flow as it was, and may leave phis and blocks to be mended. */
static void cut_each_flow(Cutter *cutter, FlowCut *cut) {
  FOR_EACH_BODY(function, cutter) {
    const uint32_t earlier = cutter->cut_count;
    if (flow_build(&cutter->flow, cutter->ir, function)) cut(cutter, function);
    if (cutter->cut_count != earlier) mend_flow(cutter, function);
  }
}

static void branch_to(Ir *ir, Node *block, const Node *target) {
  ir_rewrite(ir, ir_last(ir, block), OpBranch, OPERANDS(as_id(target)));
}

static void skip_constructs(Cutter *cutter, Node *function) {
  FOR_EACH_CHILD(block, cutter->ir, function) {
    if (!is_header(block) || !takes_site(cutter)) continue;
    branch_to(cutter->ir, block, ir_operand(cutter->ir, block, LABEL_MERGE));
    ir_drop_merge(block);
  }
}

void cut_constructs(Cutter *cutter) { cut_each_flow(cutter, skip_constructs); }

/* What a phi takes from a block that comes before its own, or none. */
static Node *earlier_value(const Cutter *cutter, const Node *phi, uint32_t number) {
  for (uint32_t i = 1; i < phi->count; i += 2) {
    const uint32_t parent = flow_number(&cutter->flow, ir_operand(cutter->ir, phi, i));
    if (parent < number && cutter->flow.blocks[parent].is_reached)
      return ir_operand(cutter->ir, phi, i - 1);
  }
  return ir_none(cutter->ir);
}

/* Moves the code of the blocks after `first` and before `end` into `first`, to run in turn. Their
 * order puts each definition before its uses. */
static void flatten(Cutter *cutter, uint32_t first, uint32_t end) {
  Ir *ir = cutter->ir;
  Node *home = cutter->flow.blocks[first].label, *terminator = ir_last(ir, home);
  ir_drop_merge(home);
  for (uint32_t number = first + 1; number < end; number++) {
    const FlowBlock *block = &cutter->flow.blocks[number];
    while (block->is_reached && ir_first(ir, block->label)->next) {
      Node *node = ir_insert(ir, home, terminator, ir_first(ir, block->label));
      if (node->opcode != OpPhi) continue;
      ir_replace(ir, node, earlier_value(cutter, node, number));
      ir_remove(ir, node);
    }
  }
}

static void flatten_function(Cutter *cutter, Node *function) {
  Ir *ir = cutter->ir;
  const Flow *flow = &cutter->flow;
  if (!ir_first(ir, function)->next || !takes_site(cutter)) return;
  Node *home = ir_first(ir, function);
  const Node *value = NULL;
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++) {
    const Node *last = ir_last(ir, flow->blocks[number].label);
    if (last->opcode == OpReturnValue && flow->blocks[number].is_reached)
      value = ir_operand(ir, last, 0);
  }
  flatten(cutter, ENTRY_BLOCK, flow->count + 1);
  const bool is_void = ir_type(ir, function)->opcode == OpTypeVoid;
  if (value)
    ir_rewrite(ir, ir_last(ir, home), OpReturnValue, OPERANDS(as_id(value)));
  else
    ir_rewrite(ir, ir_last(ir, home), is_void ? OpReturn : OpUnreachable, NO_OPERANDS);
}

void flatten_functions(Cutter *cutter) { cut_each_flow(cutter, flatten_function); }

static void flatten_each_construct(Cutter *cutter, Node *function) {
  const Flow *flow = &cutter->flow;
  (void)function;
  for (uint32_t number = ENTRY_BLOCK, done = 0; number <= flow->count; number++) {
    const FlowBlock *block = &flow->blocks[number];
    if (block->merge <= number || !takes_site(cutter) || number < done) continue;
    flatten(cutter, number, block->merge);
    branch_to(cutter->ir, block->label, flow->blocks[block->merge].label);
    done = block->merge;
  }
}

void flatten_constructs(Cutter *cutter) { cut_each_flow(cutter, flatten_each_construct); }

/* Once the loop is gone, a branch that has no merge of its own may not choose to leave it. */
static void stay_inside(Ir *ir, Node *block, const Node *merge) {
  const Node *branch = ir_last(ir, block);
  if (branch->opcode == OpBranchConditional && !is_header(block))
    branch_to(ir, block, ir_operand(ir, branch, ir_operand(ir, branch, 1) == merge ? 2 : 1));
}

/* The back edge leads out instead, so the body runs once. */
static void open_each_loop(Cutter *cutter, Node *function) {
  Ir *ir = cutter->ir;
  const Flow *flow = &cutter->flow;
  (void)function;
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++) {
    const FlowBlock *header = &flow->blocks[number];
    if (!is_loop_header(header->label) || !takes_site(cutter)) continue;
    const Node *merge = flow->blocks[header->merge].label;
    FOR_EACH_PARENT(parent, flow, header)
      if (parent >= number) branch_to(ir, flow->blocks[parent].label, merge);
    ir_drop_merge(header->label);
    FOR_EACH_PARENT(parent, flow, &flow->blocks[header->merge])
      stay_inside(ir, flow->blocks[parent].label, merge);
    if (ir_last(ir, header->label)->opcode != OpBranch) ir_make_selection(ir, header->label, merge);
  }
}

void open_loops(Cutter *cutter) { cut_each_flow(cutter, open_each_loop); }

/* A switch stays one, with only a default, as the blocks inside may break out of it. */
static void choose_each_branch(Cutter *cutter, Node *function) {
  Ir *ir = cutter->ir;
  FOR_EACH_CHILD(block, ir, function) {
    Node *branch = ir_last(ir, block);
    const Node *chosen = NULL;
    if (branch->opcode == OpBranch) continue;
    FOR_EACH_TARGET(i, branch)
      if (takes_site(cutter) && !chosen) chosen = ir_operand(ir, branch, i);
    if (!chosen) continue;
    if (branch->opcode == OpSwitch && branch->count > 2 && is_header(block)) {
      ir_rewrite(ir, branch, OpSwitch, OPERANDS(ir_get(branch, 0), as_id(chosen)));
      continue;
    }
    branch_to(ir, block, chosen);
    if (!is_loop_header(block)) ir_drop_merge(block);
  }
}

void choose_branches(Cutter *cutter) { cut_each_flow(cutter, choose_each_branch); }

static void cut_each_case(Cutter *cutter, Node *function) {
  enum { FIRST_CASE = 2 };
  FOR_EACH_CHILD(block, cutter->ir, function) {
    Node *branch = ir_last(cutter->ir, block);
    if (branch->opcode != OpSwitch) continue;
    uint32_t kept = FIRST_CASE;
    for (uint32_t start = FIRST_CASE, end; start < branch->count; start = end) {
      end = ir_next_id(branch, start) + 1;
      if (takes_site(cutter)) continue;
      for (uint32_t i = start; i < end; i++) ir_set(branch, kept++, ir_get(branch, i));
    }
    ir_truncate(branch, kept);
  }
}

void cut_cases(Cutter *cutter) { cut_each_flow(cutter, cut_each_case); }

static bool can_join(const Ir *ir, const Node *block, const Node *next) {
  const uint32_t ending = ir_last(ir, next)->opcode;
  return block != next && ir_last(ir, block)->opcode == OpBranch &&
         (!is_header(block) ||
          (!is_header(next) && (ending == OpBranch || ending == OpBranchConditional)));
}

static void join(Ir *ir, Node *block, Node *next) {
  FOR_EACH_PHI(phi, ir, next) {
    ir_replace(ir, phi, ir_operand(ir, phi, 0));
    ir_remove(ir, phi);
  }
  ir_remove(ir, ir_last(ir, block));
  while (next->first) ir_append(ir, block, ir_first(ir, next));
  if (is_header(next)) ir_move_merge(next, block);
  ir_replace(ir, next, block);
}

static void join_each_block(Cutter *cutter, Node *function) {
  Ir *ir = cutter->ir;
  const Flow *flow = &cutter->flow;
  bool *is_named = ARENA_NEW(ir->arena, bool, (size_t)flow->count + 1); /* by a merge instruction */
  (void)function;
  if (!is_named) return;
  for (const FlowBlock *block = flow->blocks; block <= flow->blocks + flow->count; block++)
    is_named[block->merge] = is_named[block->continue_target] = true;
  for (uint32_t number = ENTRY_BLOCK + 1; number <= flow->count; number++) {
    const FlowBlock *next = &flow->blocks[number];
    if (is_named[number] || next->parent_count != 1) continue;
    Node *block = ir_resolve(ir, flow->blocks[flow->edges.items[next->first_parent]].label->self);
    if (can_join(ir, block, next->label) && takes_site(cutter)) join(ir, block, next->label);
  }
}

void join_blocks(Cutter *cutter) { cut_each_flow(cutter, join_each_block); }
