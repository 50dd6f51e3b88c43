/* Phis and selects of resources that make no real choice: each alternative is undefined, or the
 * same resource worked out once more. Cycles of phis are common, so each starts as undefined and
 * moves only toward "several". */
#include "optimize/legalize/legalize.h"

enum { MOST_DEPTH = 8 };

typedef struct {
  Node *node;
  Node *outcome; /* NULL while undefined, and none once there are several */
} Choice;

typedef struct {
  Optimizer *o;
  Ir *ir;
  LIST(Choice) choices; /* by their marks */
} Resolver;

static bool is_step(const Optimizer *o, const Node *value) {
  return is_chain(value) || value->opcode == OpCopyObject ||
         (value->opcode == OpLoad && value->count == 1 &&
          is_read_only(o, ir_operand(o->ir, value, 0)));
}

static bool is_before_loop(const Optimizer *o, const Node *index, const Node *header) {
  const Node *home = ir_parent(o->ir, index);
  return home->opcode != OpLabel ||
         (home != header &&
          flow_dominates(&o->flow, flow_number(&o->flow, home), flow_number(&o->flow, header)));
}

/* Whether working a value out again, at a use of a choice in `block`, gives the same. The header of
 * a loop may hand on a value from an earlier trip, whose indexes have changed since. */
static bool can_redo(const Optimizer *o, const Node *value, const Node *block) {
  for (uint32_t depth = 0; depth < MOST_DEPTH && is_step(o, value); depth++) {
    for (uint32_t i = 1; is_loop_header(block) && i < value->count; i++)
      if (!is_before_loop(o, ir_operand(o->ir, value, i), block)) return false;
    value = ir_operand(o->ir, value, 0);
  }
  return value->opcode == OpVariable || value->opcode == OpFunctionParameter;
}

/* Both can be redone. */
static bool are_alike(const Optimizer *o, const Node *a, const Node *b) {
  for (; a != b; a = ir_operand(o->ir, a, 0), b = ir_operand(o->ir, b, 0)) {
    if (!is_step(o, a) || a->opcode != b->opcode || a->count != b->count ||
        (a->traits ^ b->traits) & TRAIT_NON_UNIFORM)
      return false;
    for (uint32_t i = 1; i < a->count; i++)
      if (ir_operand(o->ir, a, i) != ir_operand(o->ir, b, i)) return false;
  }
  return true;
}

static Node *outcome_of(const Resolver *resolver, Node *value) {
  if (value->mark < resolver->choices.count && resolver->choices.items[value->mark].node == value)
    return resolver->choices.items[value->mark].outcome;
  return value->opcode == OpUndef ? NULL : value;
}

/* Whether its outcome changed. */
static bool reconsider(const Resolver *resolver, Choice *choice) {
  const Ir *ir = resolver->ir;
  const Node *former = choice->outcome;
  if (former && !ir_exists(former)) return false;
  FOR_EACH_ALTERNATIVE(i, choice->node) {
    Node *value = outcome_of(resolver, ir_operand(ir, choice->node, i));
    if (!value || value == choice->outcome) continue;
    if (!can_redo(resolver->o, value, ir_parent(ir, choice->node)) ||
        (choice->outcome && !are_alike(resolver->o, value, choice->outcome))) {
      choice->outcome = ir_none(ir);
      break;
    }
    if (!choice->outcome) choice->outcome = value;
  }
  return choice->outcome != former;
}

static bool settle(const Resolver *resolver) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t i = 0; i < resolver->choices.count; i++) {
      Choice *choice = &resolver->choices.items[i];
      if (!spend(&resolver->o->steps_left, choice->node->count)) return false;
      has_changed |= reconsider(resolver, choice);
    }
  }
  return true;
}

bool resolve_choices(Optimizer *o, const Contents *contents) {
  Ir *ir = o->ir;
  Resolver resolver = {.o = o, .ir = ir};
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++)
    FOR_EACH_CHILD(node, ir, o->flow.blocks[number].label)
      if (is_choice(node) && is_illegal(o, contents, node) &&
          LIST_ADD(&o->scratch, resolver.choices, (Choice){node, NULL}))
        node->mark = resolver.choices.count - 1;
  if (has_failed(o) || !settle(&resolver)) return false;
  bool has_resolved = false;
  for (uint32_t i = 0; i < resolver.choices.count; i++) {
    const Choice *choice = &resolver.choices.items[i];
    if (!choice->outcome || !ir_exists(choice->outcome)) continue;
    ir_replace(ir, choice->node, choice->outcome);
    has_resolved = true;
  }
  if (has_resolved) repair_dominance(o);
  return has_resolved;
}
