/* One walk over a function, dominators first. It folds constants, applies rules, shares equal
 * values, forwards loads and decides branches, and skips the blocks that its decisions cut off. */
#include "optimize/simplifier.h"

enum { MOST_REWRITES = 8 };

/* How the walk has left a block. Otherwise it is the one successor that is still reached. */
#define NOT_REACHED 0
#define ANY_SUCCESSOR UINT32_MAX

typedef struct {
  Simplifier s;
  uint32_t *exits; /* by block */
  bool does_values, does_branches;
} Walk;

bool forward_value(Optimizer *o, Node *node, Node *value) {
  if (node->traits & ~value->traits & TRAIT_NON_UNIFORM && !ir_is_global(value)) {
    if (node->opcode != OpPhi) ir_rewrite(o->ir, node, OpCopyObject, OPERANDS(as_id(value)));
    return false;
  }
  ir_replace(o->ir, node, value);
  return true;
}

static Node *fold_constants(const Simplifier *s, const Node *node) {
  const uint32_t first = is_ext_inst(node->opcode) ? EXT_OPERANDS : 0, count = node->count - first;
  Numbers operands[MOST_FOLDED_OPERANDS], result;
  if (count - 1 >= MOST_FOLDED_OPERANDS) return NULL;
  for (uint32_t i = 0; i < count; i++)
    if (!is_fixed_constant(operand(s, node, first + i))) return NULL;
  for (uint32_t i = 0; i < count; i++)
    if (!read_constant(s->ir, operand(s, node, first + i), &operands[i])) return NULL;
  const Node *type = ir_type(s->ir, node);
  return shape_of_type(s->ir, type, &result) && fold_node(s->o, node, operands, count, &result)
             ? constant_of(s->ir, type, &result)
             : NULL;
}

static Node *apply_rule(Simplifier *s, Node *node) {
  if (node->traits & TRAIT_OTHER) return NULL;
  if (is_chain(node)) return simplify_chain(s, node);
  if (node->opcode == OpCopyObject) return operand(s, node, 0);
  if (ir_type(s->ir, node)->facts & FACT_STORAGE_ONLY) return NULL;
  if (node->opcode >= OpVectorExtractDynamic && node->opcode <= OpCompositeInsert)
    return simplify_composite(s, node);
  Node *constant = fold_constants(s, node);
  if (constant || node->traits & (TRAIT_NO_CONTRACTION | TRAIT_NO_WRAP)) return constant;
  return node->opcode >= OpAny && node->opcode <= OpFUnordGreaterThanEqual
             ? simplify_logic(s, node)
             : simplify_algebra(s, node);
}

/* Integer instructions take operands of either signedness. */
static bool differs_in_sign_alone(const Ir *ir, Node *a, Node *b) {
  const Node *of_a = ir_component_type(ir, a), *of_b = ir_component_type(ir, b);
  return of_a->opcode == OpTypeInt && of_b->opcode == OpTypeInt &&
         scalar_width(of_a) == scalar_width(of_b) && component_count(a) == component_count(b);
}

bool apply_rules(Simplifier *s, Node *node) {
  for (uint32_t round = 0; round < MOST_REWRITES; round++) {
    Node *value = apply_rule(s, node), *type = ir_type(s->ir, node);
    if (!value) return false;
    if (value != node && ir_type(s->ir, value) == type) {
      const bool is_gone = forward_value(s->o, node, value);
      if (is_gone) tally(s->o, VALUES_SIMPLIFIED);
      return is_gone;
    }
    if (value != node && !differs_in_sign_alone(s->ir, ir_type(s->ir, value), type)) return false;
    if (value != node) ir_rewrite(s->ir, node, OpBitcast, OPERANDS(as_id(value)));
    tally(s->o, VALUES_SIMPLIFIED);
  }
  return false;
}

static void share(Simplifier *s, Node *node, bool only_in_block) {
  Node *equal = find_equal(s, node, only_in_block);
  if (!equal) return;
  ir_replace(s->ir, node, equal);
  tally(s->o, VALUES_SHARED);
}

static void visit_value(Simplifier *s, Node *node) {
  if (node->opcode == OpLoad) {
    Node *value = visit_load(s, node);
    if (value) tally(s->o, LOADS_FORWARDED);
    if (!value || (value != node && forward_value(s->o, node, value))) return;
  }
  const Effects effects = node_effects(node);
  if (effects.flags & (EFFECT_OTHER | EFFECT_READS_STATE | EFFECT_CLOBBERS) || effects.reads ||
      effects.writes) {
    visit_effects(s, node, effects);
  } else if (effects.flags & EFFECT_CONVERGENT) {
    share(s, node, true);
  } else if (node->opcode == OpUndef) {
    ir_replace(s->ir, node, ir_undef(s->ir, ir_type(s->ir, node)));
  } else if (node->type && !is_variable(node->opcode) && !apply_rules(s, node)) {
    share(s, node, node->opcode == OpSampledImage);
  }
}

/* An OpSampledImage has to stand in the block that uses it. */
static Node *bring_sampled_image(Walk *walk, Node *user, const Node *sampled) {
  Ir *ir = walk->s.ir;
  Node *copy = ir_put(cursor_before(ir, user), ir_copy(ir, sampled));
  ir_copy_decorations(ir, sampled, copy);
  if (ir_exists(copy)) share(&walk->s, copy, true);
  return ir_resolve(ir, copy->self);
}

static void resolve_operands(Walk *walk, Node *node) {
  const Ir *ir = walk->s.ir;
  FOR_EACH_ID(i, node) {
    Node *value = ir_node(ir, node->operands[i]);
    if (UNLIKELY(value->forward)) {
      value = ir_follow_forward(ir, value);
      node->operands[i] = value->self;
      /* A variable may now be known where it was not, or be indexed by constants. */
      if (value->opcode == OpVariable || (is_chain(node) && is_fixed_constant(value)))
        walk->s.o->wants_promotion |=
            ir_storage(ir, ir_operand(ir, node, 0)) == StorageClass_Function;
    }
    if (UNLIKELY(value->opcode == OpSampledImage) && value->parent != node->parent)
      node->operands[i] = bring_sampled_image(walk, node, value)->self;
  }
}

/* Debug information follows the code, and never holds it. */
static void visit_debug_info(Walk *walk, Node *node) {
  enum { DESCRIBED = EXT_OPERANDS + 1 };
  const Node *described = operand(&walk->s, node, DESCRIBED);
  const bool is_storage =
      is_variable(described->opcode) || described->opcode == OpFunctionParameter;
  if (ir_is_debug(node, ShaderDebugInfo_DebugDeclare)
          ? ir_is_removed(described) || !is_storage
          : ir_is_debug(node, ShaderDebugInfo_DebugValue) &&
                (ir_is_removed(described) || described->opcode == OpSampledImage))
    ir_remove(walk->s.ir, node);
}

static bool is_edge_taken(const Walk *walk, uint32_t parent) {
  const uint32_t here = walk->s.block;
  if (parent >= here) return walk->s.o->flow.blocks[parent].is_reached;
  return walk->exits[parent] == ANY_SUCCESSOR || walk->exits[parent] == here;
}

static void visit_phi(Walk *walk, Node *phi) {
  Simplifier *s = &walk->s;
  Node *sole = NULL;
  /* A resource that is undefined on one path can only be the one from the other. But one from the
   * last trip of a loop cannot be worked out again, as its index may have moved on. */
  const bool skips_undefined =
      value_facts(s->o, phi) & FACT_HANDLE && !s->o->flow.blocks[s->block].has_back_edge;
  for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
    Node *value = operand(s, phi, i);
    if (value == phi || value == sole ||
        !is_edge_taken(walk, flow_number(&s->o->flow, operand(s, phi, i + 1))))
      continue;
    if (sole && sole->opcode == OpUndef && skips_undefined) sole = NULL;
    if (sole && value->opcode == OpUndef && skips_undefined) continue;
    if (sole) {
      if (walk->does_values) share(s, phi, true);
      return;
    }
    sole = value;
  }
  if (sole && value_facts(s->o, phi) & FACT_HANDLE && ir_parent(s->ir, sole)->opcode == OpLabel)
    s->o->wants_repair = true;
  if (forward_value(s->o, phi, sole ? sole : ir_undef(s->ir, ir_type(s->ir, phi))))
    tally(s->o, VALUES_SIMPLIFIED);
}

/* A loop needs its back edge. So that can only go if the continue construct can become plain code,
 * and then the loop gets a new continue target that nothing reaches. */
static bool give_up_back_edge(Walk *walk, uint32_t header) {
  const Flow *flow = &walk->s.o->flow;
  const FlowBlock *loop = &flow->blocks[header], *target = &flow->blocks[loop->continue_target];
  if (!walk->s.o->is_structured) return true;
  if (!loop->continue_target) return false;
  if (loop->continue_target != header) {
    if (target->parent_count - target->has_back_edge != 1) return false;
    const uint32_t number = flow->edges.items[target->first_parent];
    const FlowBlock *parent = &flow->blocks[number];
    if (number != header && (parent->header != header || parent->merge)) return false;
    FOR_EACH_SUCCESSOR(successor, flow, parent)
      if (successor != loop->continue_target && successor != loop->merge) return false;
  }
  Ir *ir = walk->s.ir;
  Node *stub = ir_block_after(ir, flow->blocks[walk->s.block].label);
  ir_emit(cursor_at_end(ir, stub), OpBranch, NULL, OPERANDS(as_id(loop->label)));
  ir_set(loop->label, LABEL_CONTINUE, as_id(stub));
  return true;
}

/* The operand of the label that a conditional branch is sure to take, or 0. */
static uint32_t decide_conditional(Walk *walk, Node *branch) {
  enum { IF_TRUE = 1, IF_FALSE, TRUE_WEIGHT };
  Simplifier *s = &walk->s;
  const Node *condition = operand(s, branch, 0);
  uint64_t holds;
  if (is_plain_op(condition, OpLogicalNot) && branch->count == TRUE_WEIGHT)
    ir_rewrite(s->ir, branch, OpBranchConditional,
               OPERANDS(ir_get(condition, 0), ir_get(branch, IF_FALSE), ir_get(branch, IF_TRUE)));
  if (operand(s, branch, IF_TRUE) == operand(s, branch, IF_FALSE)) return IF_TRUE;
  if (!ir_scalar_bits(s->ir, operand(s, branch, 0), &holds)) return 0;
  const uint32_t other = flow_number(&s->o->flow, operand(s, branch, holds ? IF_FALSE : IF_TRUE));
  if (other <= s->block && !give_up_back_edge(walk, other)) return 0;
  return holds ? IF_TRUE : IF_FALSE;
}

/* A branch that may fall into another case needs no merge block, as long as that is a case. */
static bool has_conditional_fall_through(const Simplifier *s) {
  const Flow *flow = &s->o->flow;
  const FlowBlock *header = &flow->blocks[s->block];
  FOR_EACH_SUCCESSOR(target, flow, header)
    FOR_EACH_PARENT(parent, flow, &flow->blocks[target])
      if (target != header->merge && parent > s->block && parent < target &&
          flow->blocks[parent].successor_count > 1)
        return true;
  return false;
}

static uint32_t decide_switch(const Simplifier *s, const Node *branch) {
  enum { DEFAULT = 1, CASES };
  const Node *selector = operand(s, branch, 0);
  const uint32_t width = scalar_width(ir_type(s->ir, selector));
  uint64_t bits;
  if (branch->count == CASES || !width || !ir_scalar_bits(s->ir, selector, &bits)) return 0;
  if (s->o->is_structured && has_conditional_fall_through(s)) return 0;
  for (uint32_t i = CASES, label; (label = ir_next_id(branch, i)) < branch->count; i = label + 1) {
    const uint64_t high = width > 32 ? ir_literal(branch, i + 1) : 0;
    if (((high << 32 | branch->operands[i]) & low_bits(width)) == bits) return label;
  }
  return DEFAULT;
}

/* A switch stays one, since breaks may need it. */
static void visit_branch(Walk *walk, Node *branch) {
  Simplifier *s = &walk->s;
  const bool is_switch = branch->opcode == OpSwitch;
  const uint32_t taken = is_switch ? decide_switch(s, branch) : decide_conditional(walk, branch);
  if (!taken) return;
  walk->exits[s->block] = flow_number(&s->o->flow, operand(s, branch, taken));
  if (is_switch && s->o->is_structured)
    ir_rewrite(s->ir, branch, OpSwitch, OPERANDS(ir_get(branch, 0), ir_get(branch, taken)));
  else
    ir_rewrite(s->ir, branch, OpBranch, OPERANDS(ir_get(branch, taken)));
  s->o->is_flow_stale = s->o->wants_simplify = s->o->wants_promotion = true;
  tally(s->o, BRANCHES_DECIDED);
}

static void visit_block(Walk *walk, const FlowBlock *block) {
  Simplifier *s = &walk->s;
  bool is_reached = s->block == ENTRY_BLOCK;
  FOR_EACH_PARENT(parent, &s->o->flow, block)
    is_reached |= parent < s->block && is_edge_taken(walk, parent);
  if (!is_reached) return;
  walk->exits[s->block] = ANY_SUCCESSOR;
  if (block->has_back_edge) forget_memory(s);
  FOR_EACH_CHILD(node, s->ir, block->label) {
    if (node->opcode == OpPhi) {
      visit_phi(walk, node);
    } else if (ir_is_debug_info(node)) {
      visit_debug_info(walk, node);
    } else if (node->opcode != OpBranch) {
      resolve_operands(walk, node);
      if (node->opcode == OpBranchConditional || node->opcode == OpSwitch) {
        if (walk->does_branches) visit_branch(walk, node);
      } else if (walk->does_values) {
        if (node->opcode == OpStore)
          visit_store(s, node);
        else
          visit_value(s, node);
      }
    }
  }
}

/* What comes round a loop is only known once its body has been walked. */
static void revisit_loop_phis(Optimizer *o) {
  for (uint32_t number = o->flow.count; number; number--) {
    if (!o->flow.blocks[number].has_back_edge) continue;
    FOR_EACH_PHI(phi, o->ir, o->flow.blocks[number].label) {
      Node *sole = sole_value(o, phi);
      if (sole && forward_value(o, phi, sole)) o->wants_simplify = true;
    }
  }
}

void simplify(Optimizer *o) {
  if (!refresh_flow(o)) return;
  arena_reset(&o->scratch);
  Walk walk = {.s = {.o = o, .ir = o->ir},
               .exits = ARENA_NEW(&o->scratch, uint32_t, (size_t)o->flow.count + 1),
               .does_values = runs(o, PASS(SIMPLIFY)),
               .does_branches = runs(o, PASS(BRANCHES))};
  o->wants_simplify = false;
  for (walk.s.block = ENTRY_BLOCK; walk.s.block <= o->flow.count && !has_failed(o); walk.s.block++)
    visit_block(&walk, &o->flow.blocks[walk.s.block]);
  revisit_loop_phis(o);
}
