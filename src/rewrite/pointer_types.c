/* DXC declares every pointer parameter and local as Function, with no layout, whatever it will
 * point to. Once calls are inlined, the types of the pointers that follow from them are wrong. */
#include "rewrite/resources.h"
#include "rewrite/rewrite.h"

enum { MOST_DEPTH = 32, MOST_PARTS = 16384 };

static bool retype(Ir *ir, Node *pointer, uint32_t storage, const Node *pointee) {
  if (storage == NO_STORAGE || !ir_exists(pointee) || !ir_exists(ir_pointee(ir, pointer)) ||
      (ir_storage(ir, pointer) == storage && ir_pointee(ir, pointer) == pointee))
    return false;
  ir_set_type(pointer, ir_pointer_type(ir, storage, pointee));
  return true;
}

static bool mend_derived(Ir *ir, Node *pointer, uint32_t first_index) {
  const Node *base = ir_operand(ir, pointer, 0), *pointee = ir_pointee(ir, base);
  for (uint32_t i = first_index; i < pointer->count; i++) {
    uint64_t index;
    ir_scalar_bits(ir, ir_operand(ir, pointer, i), &index);
    pointee = ir_part_type(ir, pointee, index);
  }
  return retype(ir, pointer, ir_storage(ir, base), pointee);
}

/* A phi or a select takes the type of its values if they agree, apart from any that it feeds. */
static bool mend_choice(Ir *ir, Node *choice, uint32_t first, uint32_t step) {
  const Node *model = NULL;
  for (uint32_t i = first; i < choice->count; i += step) {
    const Node *value = ir_operand(ir, choice, i);
    if (value->opcode == OpUndef || value == choice || ir_operand(ir, value, 0) == choice) continue;
    if (model && (ir_storage(ir, value) != ir_storage(ir, model) ||
                  ir_pointee(ir, value) != ir_pointee(ir, model)))
      return false;
    model = value;
  }
  if (!model || !retype(ir, choice, ir_storage(ir, model), ir_pointee(ir, model))) return false;
  for (uint32_t i = first; i < choice->count; i += step)
    if (ir_operand(ir, choice, i)->opcode == OpUndef)
      ir_set(choice, i, as_id(ir_undef(ir, ir_type(ir, choice))));
  return true;
}

/* Whether two types have one shape, and the budget has room to convert between them. */
static bool can_convert(const Ir *ir, const Node *from, const Node *to, uint64_t *budget,
                        uint32_t depth) {
  if (from == to) return true;
  const uint64_t count = ir_part_count(ir, from);
  if (from->opcode != to->opcode || (from->opcode != OpTypeStruct && from->opcode != OpTypeArray) ||
      count != ir_part_count(ir, to) || (!count && from->opcode == OpTypeArray) ||
      count > MOST_PARTS || count >= *budget || depth == MOST_DEPTH)
    return false;
  *budget -= count + 1;
  for (uint32_t i = 0; i < count; i++)
    if (!can_convert(ir, ir_part_type(ir, from, i), ir_part_type(ir, to, i), budget, depth + 1))
      return false;
  return true;
}

static Node *convert(Cursor cursor, Node *value, const Node *to) {
  Ir *ir = cursor.ir;
  const Node *from = ir_type(ir, value);
  if (from == to || ir_failed(ir)) return value;
  Node *whole = ir_make(ir, OpCompositeConstruct, to, NO_OPERANDS);
  for (uint32_t i = 0; i < ir_part_count(ir, to); i++) {
    Node *part = ir_emit(cursor, OpCompositeExtract, ir_part_type(ir, from, i),
                         OPERANDS(as_id(value), as_literal(i)));
    ir_add(ir, whole, as_id(convert(cursor, part, ir_part_type(ir, to, i))));
  }
  return ir_put(cursor, whole);
}

static bool needs_converting(const Ir *ir, const Node *from, const Node *to, uint64_t *budget) {
  return from != to && can_convert(ir, from, to, budget, 0);
}

static bool mend_load(Ir *ir, Node *load, uint64_t *budget) {
  const Node *stored = ir_pointee(ir, ir_operand(ir, load, 0)), *wanted = ir_type(ir, load);
  if (!needs_converting(ir, stored, wanted, budget)) return false;
  const Cursor cursor = cursor_before(ir, load);
  Node *raw = ir_put(cursor, ir_copy(ir, load));
  ir_set_type(raw, stored);
  ir_copy_decorations(ir, load, raw);
  ir_replace(ir, load, convert(cursor, raw, wanted));
  return true;
}

static bool mend_store(Ir *ir, Node *store, uint64_t *budget) {
  const Node *stored = ir_pointee(ir, ir_operand(ir, store, 0));
  Node *value = ir_operand(ir, store, 1);
  if (!needs_converting(ir, ir_type(ir, value), stored, budget)) return false;
  ir_set(store, 1, as_id(convert(cursor_before(ir, store), value, stored)));
  return true;
}

static bool mend_copy(Ir *ir, Node *copy, uint64_t *budget) {
  const Node *source = ir_operand(ir, copy, 1), *from = ir_pointee(ir, source);
  const Node *to = ir_pointee(ir, ir_operand(ir, copy, 0));
  if (copy->count != 2 || !needs_converting(ir, from, to, budget)) return false;
  const Cursor cursor = cursor_before(ir, copy);
  const Node *value = convert(cursor, ir_emit(cursor, OpLoad, from, OPERANDS(as_id(source))), to);
  ir_rewrite(ir, copy, OpStore, OPERANDS(ir_get(copy, 0), as_id(value)));
  return true;
}

bool mend_pointer_types(Ir *ir, Node *node, uint64_t *budget) {
  switch (node->opcode) {
  case OpAccessChain:
  case OpInBoundsAccessChain:
  case OpCopyObject: return mend_derived(ir, node, 1);
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain: return mend_derived(ir, node, 2);
  case OpPhi: return is_pointer_type(ir_type(ir, node)) && mend_choice(ir, node, 0, 2);
  case OpSelect: return is_pointer_type(ir_type(ir, node)) && mend_choice(ir, node, 1, 1);
  case OpLoad: return mend_load(ir, node, budget);
  case OpStore: return mend_store(ir, node, budget);
  case OpCopyMemory: return mend_copy(ir, node, budget);
  default: return false;
  }
}
