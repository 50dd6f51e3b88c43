/* Joins blocks that follow one another, and skips those that only branch. */
#include "optimize/optimizer.h"

typedef struct {
  uint32_t merge_of, continue_of; /* the header that names the block so, or 0 */
  uint32_t parent_count;
} Role;

typedef struct {
  Optimizer *o;
  Ir *ir;
  const FlowBlock *blocks;
  Role *roles;
} Joiner;

static uint32_t number_of(const Joiner *joiner, const Node *node, uint32_t index) {
  return flow_number(&joiner->o->flow, ir_operand(joiner->ir, node, index));
}

static bool is_named(const Role *role) { return role->merge_of || role->continue_of; }

/* The innermost construct around a block that is still there. */
static uint32_t header_around(const Joiner *joiner, uint32_t number) {
  uint32_t header = joiner->blocks[number].header;
  while (header && !joiner->roles[joiner->blocks[header].merge].merge_of)
    header = joiner->blocks[header].header;
  return header;
}

/* A loop of one block is its own continue target, but a branch to it leaves nothing. */
static bool is_way_out(const Joiner *joiner, uint32_t target) {
  const Role *role = &joiner->roles[target];
  return role->merge_of || (role->continue_of && role->continue_of < target);
}

/* An if with an arm that only breaks or continues needs no merge block. */
static void drop_needless_merge(Joiner *joiner, uint32_t number) {
  Node *label = joiner->blocks[number].label;
  const Node *branch = ir_last(joiner->ir, label);
  if (!is_header(label) || is_loop_header(label) || branch->opcode != OpBranchConditional ||
      ir_literal(label, LABEL_SELECTION_CONTROL))
    return;
  const uint32_t merge = number_of(joiner, label, LABEL_MERGE);
  const uint32_t if_true = number_of(joiner, branch, 1), if_false = number_of(joiner, branch, 2);
  if ((if_true == merge) == (if_false == merge) || joiner->roles[merge].parent_count != 1 ||
      joiner->roles[merge].continue_of ||
      !is_way_out(joiner, if_true == merge ? if_false : if_true))
    return;
  ir_drop_merge(label);
  joiner->roles[merge].merge_of = 0;
  /* A switch with one arm may have been there only for this break, and can now become an if. */
  const FlowBlock *around = &joiner->blocks[joiner->blocks[number].breakable];
  joiner->o->wants_simplify |= around->successor_count == 1 && !around->continue_target;
  joiner->o->is_flow_stale = true;
}

/* Sends a conditional branch straight to the merge block or continue target that an empty block
 * leads to. */
static void skip_empty_target(Joiner *joiner, uint32_t number, uint32_t index) {
  Ir *ir = joiner->ir;
  Node *label = joiner->blocks[number].label, *branch = ir_last(ir, label);
  const uint32_t empty = number_of(joiner, branch, index);
  Node *skipped = joiner->blocks[empty].label;
  if (empty <= number || joiner->roles[empty].parent_count != 1 ||
      is_named(&joiner->roles[empty]) || is_header(skipped) ||
      ir_first(ir, skipped)->opcode != OpBranch)
    return;
  const uint32_t target = number_of(joiner, ir_first(ir, skipped), 0);
  if (target <= empty || target == number_of(joiner, branch, 3 - index) ||
      (joiner->o->is_structured && !is_named(&joiner->roles[target])))
    return;
  ir_set(branch, index, as_id(joiner->blocks[target].label));
  ir_replace(ir, skipped, label); /* for the target's phis */
  joiner->o->is_flow_stale = true;
  tally(joiner->o, BLOCKS_MERGED);
}

static bool may_join(const Joiner *joiner, uint32_t first, uint32_t second) {
  const Node *label = joiner->blocks[first].label, *next = joiner->blocks[second].label;
  const Role *role = &joiner->roles[second];
  const uint32_t ending = ir_last(joiner->ir, next)->opcode;
  if (second <= first || role->parent_count != 1 || !joiner->blocks[second].is_reached)
    return false;
  if (is_header(label))
    return !is_header(next) && !role->merge_of &&
           (ending == OpBranch || ending == OpBranchConditional) &&
           (!role->continue_of || role->continue_of == first);
  if (!is_named(role)) return true;
  /* The first block would take on the role, so it must have none, and lie just inside. A block of a
   * loop or a switch may not leave it, since that changes which invocations run it together. */
  const uint32_t header = role->merge_of ? role->merge_of : role->continue_of;
  if (!joiner->o->is_structured || is_named(&joiner->roles[first]) ||
      (role->merge_of && role->continue_of) || header_around(joiner, first) != header)
    return false;
  const Node *opener = ir_resolve(joiner->ir, joiner->blocks[header].label->self);
  return role->continue_of ||
         (!is_loop_header(opener) && ir_last(joiner->ir, opener)->opcode == OpBranchConditional);
}

static void join(Joiner *joiner, uint32_t first, uint32_t second) {
  Ir *ir = joiner->ir;
  Node *label = joiner->blocks[first].label, *next = joiner->blocks[second].label;
  ir_remove(ir, ir_last(ir, label));
  FOR_EACH_PHI(phi, ir, next)
    if (!forward_value(joiner->o, phi, ir_operand(ir, phi, 0)))
      ir_rewrite(ir, phi, OpCopyObject, OPERANDS(ir_get(phi, 0)));
  ir_move_run(ir, ir_first(ir, next), NULL, label, NULL);
  if (is_header(next)) ir_move_merge(next, label);
  ir_replace(ir, next, label);
  joiner->roles[first].merge_of |= joiner->roles[second].merge_of;
  joiner->roles[first].continue_of |= joiner->roles[second].continue_of;
  joiner->o->is_flow_stale = true;
  tally(joiner->o, BLOCKS_MERGED);
}

static void join_successors(Joiner *joiner, uint32_t number) {
  for (;;) {
    const Node *branch = ir_last(joiner->ir, joiner->blocks[number].label);
    const uint32_t next = branch->opcode == OpBranch ? number_of(joiner, branch, 0) : 0;
    if (!next || !may_join(joiner, number, next) || has_failed(joiner->o)) return;
    join(joiner, number, next);
  }
}

static void join_all(Joiner *joiner) {
  for (uint32_t number = ENTRY_BLOCK; number <= joiner->o->flow.count; number++)
    if (joiner->blocks[number].is_reached && !ir_is_removed(joiner->blocks[number].label))
      join_successors(joiner, number);
}

static void skip_all(Joiner *joiner) {
  for (uint32_t number = joiner->o->flow.count; number; number--) {
    const Node *label = joiner->blocks[number].label;
    if (ir_is_removed(label) || ir_last(joiner->ir, label)->opcode != OpBranchConditional) continue;
    skip_empty_target(joiner, number, 1);
    skip_empty_target(joiner, number, 2);
    if (joiner->o->is_structured) drop_needless_merge(joiner, number);
  }
}

void merge_blocks(Optimizer *o) {
  if (!refresh_flow(o) || o->flow.count == 1) return;
  arena_reset(&o->scratch);
  const uint32_t count = o->flow.count;
  Joiner joiner = {o, o->ir, o->flow.blocks, ARENA_NEW(&o->scratch, Role, (size_t)count + 1)};
  if (!joiner.roles) return;
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++) {
    const FlowBlock *block = &joiner.blocks[number];
    joiner.roles[number].parent_count = block->parent_count;
    if (block->merge) joiner.roles[block->merge].merge_of = number;
    if (block->continue_target) joiner.roles[block->continue_target].continue_of = number;
  }
  join_all(&joiner);
  skip_all(&joiner);
  join_all(&joiner);
}
