/* Copies of blocks, for inlining and unrolling. */
#include "optimize/optimizer.h"

void start_copy(Optimizer *o) { o->copy_stamp++; }

static NO_INLINE bool make_room(Optimizer *o) {
  const size_t count = 2 * (size_t)o->ir->node_count;
  Substitute *substitutes = ARENA_NEW(o->ir->arena, Substitute, count);
  if (!substitutes) return false;
  if (o->substitute_count)
    memcpy(substitutes, o->substitutes, o->substitute_count * sizeof *substitutes);
  o->substitutes = substitutes;
  o->substitute_count = (uint32_t)count;
  return true;
}

void substitute(Optimizer *o, const Node *node, const Node *copy) {
  if (node->self < o->substitute_count || make_room(o))
    o->substitutes[node->self] = (Substitute){o->copy_stamp, copy->self};
}

static bool has_substitute(const Optimizer *o, const Node *node) {
  return node->self < o->substitute_count && o->substitutes[node->self].stamp == o->copy_stamp;
}

Node *substitute_for(const Optimizer *o, Node *node) {
  return has_substitute(o, node) ? ir_node(o->ir, o->substitutes[node->self].copy) : node;
}

static Node *copy_node(Optimizer *o, const Node *node) {
  Node *copy = ir_copy(o->ir, node);
  if (node->notes) ir_copy_decorations(o->ir, node, copy);
  substitute(o, node, copy);
  return copy;
}

static void use_substitutes(const Optimizer *o, Node *copy) {
  FOR_EACH_ID(i, copy) copy->operands[i] = substitute_for(o, ir_operand(o->ir, copy, i))->self;
}

void copy_blocks(Optimizer *o, Node *const *blocks, uint32_t count, Node *function, Node *before) {
  Ir *ir = o->ir;
  for (uint32_t i = 0; i < count; i++) {
    Node *label = ir_insert(ir, function, before, copy_node(o, blocks[i]));
    FOR_EACH_CHILD(node, ir, blocks[i]) {
      if (has_substitute(o, node)) continue;
      Node *copy = copy_node(o, node);
      if (ir_failed(ir)) return;
      ir_append_new(ir, label, copy);
    }
  }
  for (uint32_t i = 0; i < count && !ir_failed(ir); i++) {
    Node *label = substitute_for(o, blocks[i]);
    use_substitutes(o, label);
    FOR_EACH_CHILD(copy, ir, label) use_substitutes(o, copy);
  }
}
