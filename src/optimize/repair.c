/* Restores the rule that a definition dominates its uses, after new edges have broken it.
 *
 * Such a value is put in a variable, which promotion later turns into the right phis. A pointer or
 * an image may not be held so, and is worked out again where it is used. */
#include "base/int_map.h"
#include "optimize/optimizer.h"

typedef struct {
  Optimizer *o;
  IntMap variables; /* by the value that each holds */
} Repairer;

Node *add_variable(Optimizer *o, const Node *type) {
  Ir *ir = o->ir;
  Node *entry = ir_first(ir, o->function);
  Node *variable = ir_make(ir, OpVariable, ir_pointer_type(ir, StorageClass_Function, type),
                           OPERANDS(as_literal(StorageClass_Function)));
  while (type->opcode == OpTypeArray) type = ir_operand(ir, type, 0);
  if (is_pointer_type(type) &&
      ir_literal(type, POINTER_STORAGE) == StorageClass_PhysicalStorageBuffer)
    ir_decorate(ir, variable, NO_MEMBER, Decoration_AliasedPointer, NO_OPERANDS);
  o->wants_promotion = true;
  return ir_insert(ir, entry, ir_first(ir, entry), variable);
}

static bool can_be_redone(const Optimizer *o, const Node *value) {
  if (!(value_facts(o, value) & FACT_HANDLE)) return false;
  if (value->opcode == OpLoad) return is_read_only(o, ir_operand(o->ir, value, 0));
  const Effects effects = node_effects(value);
  return value->opcode != OpPhi && !(effects.flags & ~EFFECT_UNSAFE) && !effects.reads;
}

static Node *variable_for(Repairer *repairer, Node *value) {
  Optimizer *o = repairer->o;
  uint32_t *known = int_map_at(&o->scratch, &repairer->variables, value->self);
  if (!known) return ir_none(o->ir);
  if (!*known) {
    const Node *variable = add_variable(o, ir_type(o->ir, value));
    ir_emit(cursor_after(o->ir, value), OpStore, NULL, OPERANDS(as_id(variable), as_id(value)));
    *known = variable->self;
  }
  return ir_node(o->ir, *known);
}

static bool is_at_hand(const Optimizer *o, const Node *value, const Node *block) {
  const Node *home = ir_parent(o->ir, value);
  return home == block || home->opcode != OpLabel ||
         flow_dominates(&o->flow, flow_number(&o->flow, home), flow_number(&o->flow, block));
}

/* Makes an operand available just before `spot`. */
static void repair_operand(Repairer *repairer, Node *user, uint32_t index, Node *spot,
                           uint32_t depth) {
  enum { MOST_DEPTH = 16 };
  Optimizer *o = repairer->o;
  Node *value = ir_operand(o->ir, user, index), *stand_in;
  if (is_at_hand(o, value, ir_parent(o->ir, spot)) || !value->type) return;
  if (ir_is_debug_info(user)) {
    ir_remove(o->ir, user);
    return;
  }
  if (depth < MOST_DEPTH && can_be_redone(o, value) && spend(&o->steps_left, 1)) {
    stand_in = ir_put(cursor_before(o->ir, spot), ir_copy(o->ir, value));
    ir_copy_decorations(o->ir, value, stand_in);
    FOR_EACH_ID(i, stand_in) repair_operand(repairer, stand_in, i, stand_in, depth + 1);
  } else {
    stand_in = ir_emit(cursor_before(o->ir, spot), OpLoad, ir_type(o->ir, value),
                       OPERANDS(as_id(variable_for(repairer, value))));
    if (value->traits & TRAIT_NON_UNIFORM)
      ir_decorate(o->ir, stand_in, NO_MEMBER, Decoration_NonUniform, NO_OPERANDS);
  }
  ir_set(user, index, as_id(stand_in));
}

static void repair_uses(Repairer *repairer, Node *user) {
  const Optimizer *o = repairer->o;
  if (user->opcode != OpPhi) {
    FOR_EACH_ID(i, user) repair_operand(repairer, user, i, user, 0);
    return;
  }
  for (uint32_t i = 0; i + 1 < user->count; i += 2) {
    const Node *parent = ir_operand(o->ir, user, i + 1);
    if (o->flow.blocks[flow_number(&o->flow, parent)].is_reached)
      repair_operand(repairer, user, i, ir_last(o->ir, parent), 0);
  }
}

void repair_dominance(Optimizer *o) {
  if (!refresh_flow(o)) return;
  Repairer repairer = {.o = o};
  for (uint32_t number = ENTRY_BLOCK + 1; number <= o->flow.count; number++)
    if (o->flow.blocks[number].is_reached)
      FOR_EACH_CHILD(user, o->ir, o->flow.blocks[number].label) repair_uses(&repairer, user);
}
