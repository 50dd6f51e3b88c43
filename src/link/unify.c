/* Compares types that interning keeps apart: structs whose names differ, and types that contain
 * themselves. Two are taken to be equal while their parts are compared, which ends any cycle. What
 * was assumed stands if no parts differ, and is taken back otherwise. */
#include "link/linker.h"

enum { FAILED_STEPS_PER_NODE = 16, SPARE_FAILED_STEPS = 1 << 22 };

static bool start(Linker *linker) {
  Unifier *unifier = &linker->unifier;
  const uint32_t count = linker->ir.node_count;
  if (unifier->leaders) return true;
  unifier->leaders = ARENA_NEW(&linker->arena, Ref, count);
  unifier->count = count;
  return unifier->leaders;
}

static void set_leader(Linker *linker, Ref ref, Ref leader) {
  Unifier *unifier = &linker->unifier;
  if (LIST_ADD(&linker->arena, unifier->trail, ref) &&
      LIST_ADD(&linker->arena, unifier->trail, unifier->leaders[ref]))
    unifier->leaders[ref] = leader;
}

/* It halves the way for the next search. */
static Ref leader_of(Linker *linker, Ref ref) {
  const Ref *leaders = linker->unifier.leaders;
  for (; leaders[ref]; ref = leaders[ref])
    if (leaders[leaders[ref]]) set_leader(linker, ref, leaders[leaders[ref]]);
  return ref;
}

static void add_pair(Linker *linker, const Node *mine, const Node *theirs) {
  if (mine == theirs) return;
  LIST_ADD(&linker->arena, linker->unifier.pairs, mine->self);
  LIST_ADD(&linker->arena, linker->unifier.pairs, theirs->self);
}

/* Compares what the two hold themselves, and lists their parts for later. */
static bool are_alike(Linker *linker, const Node *mine, const Node *theirs) {
  const Ir *ir = &linker->ir;
  if (mine->opcode != theirs->opcode || mine->count != theirs->count ||
      !opcode_is(mine->opcode, CLASS(TYPE) | CLASS(CONSTANT)))
    return false;
  add_pair(linker, ir_type(ir, mine), ir_type(ir, theirs));
  for (uint32_t i = mine->count; i--;) {
    if (ir_is_id(mine, i) && ir_is_id(theirs, i))
      add_pair(linker, ir_operand(ir, mine, i), ir_operand(ir, theirs, i));
    else if (ir_is_id(mine, i) || ir_is_id(theirs, i) || mine->operands[i] != theirs->operands[i])
      return false;
  }
  return true;
}

static void take_back(Unifier *unifier, uint64_t steps) {
  for (const uint32_t *trail = unifier->trail.items; unifier->trail.count >= 2;) {
    unifier->trail.count -= 2;
    unifier->leaders[trail[unifier->trail.count]] = trail[unifier->trail.count + 1];
  }
  unifier->failed_steps += steps;
}

bool unify(Linker *linker, const Node *mine, const Node *theirs, Difference *difference) {
  Unifier *unifier = &linker->unifier;
  const Ir *ir = &linker->ir;
  *difference = (Difference){mine, theirs, false};
  if (mine == theirs) return true;
  if (!start(linker)) return false;
  unifier->trail.count = unifier->pairs.count = 0;
  add_pair(linker, mine, theirs);
  for (uint64_t steps = 0; unifier->pairs.count && !ir_failed(ir);) {
    theirs = ir_node(ir, unifier->pairs.items[--unifier->pairs.count]);
    mine = ir_node(ir, unifier->pairs.items[--unifier->pairs.count]);
    const Ref one = leader_of(linker, mine->self), other = leader_of(linker, theirs->self);
    if (one == other) continue;
    steps += 1u + mine->count + theirs->count;
    const bool is_alike = are_alike(linker, mine, theirs);
    if (!is_alike || !ir_same_decorations(ir, mine, theirs)) {
      *difference = (Difference){mine, theirs, is_alike};
      take_back(unifier, steps);
      return false;
    }
    set_leader(linker, one > other ? one : other, one > other ? other : one);
  }
  return !ir_failed(ir);
}

bool may_fail_again(const Linker *linker) {
  return linker->unifier.failed_steps <
         (uint64_t)FAILED_STEPS_PER_NODE * linker->ir.node_count + SPARE_FAILED_STEPS;
}

/* Of each set the one that is declared first stays, so that nothing is used before it is declared.
 * The leader's mark holds that one. */
bool join_unified(Linker *linker) {
  Ir *ir = &linker->ir;
  Unifier *unifier = &linker->unifier;
  bool has_joined = false;
  if (!unifier->leaders) return false;
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) node->mark = 0;
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) {
    if (node->self >= unifier->count) continue;
    unifier->trail.count = 0;
    Node *leader = ir_node(ir, leader_of(linker, node->self));
    if (!leader->mark) leader->mark = node->self;
    if (leader->mark == node->self) continue;
    Node *kept = ir_node(ir, leader->mark);
    kept->flags |= node->flags & NODE_DECLARED_AHEAD;
    ir_replace(ir, node, kept);
    has_joined = true;
  }
  unifier->leaders = NULL;
  return has_joined;
}
