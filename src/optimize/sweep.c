/* Removes the code whose result nothing needs.
 *
 * What has an effect is live, and so is all that it depends on: its operands, the constructs around
 * it, and the stores to a local variable that it reads. A node's mark says which of its first parts
 * are live, so an insert into a dead component goes too. */
#include "base/int_map.h"
#include "optimize/optimizer.h"

#define ALL_PARTS UINT32_MAX
/* Parts from this one on share its bit. */
enum { LAST_PART = 30 };
/* Of a composite: more than extracts use it. */
#define WHOLE 0x80000000u
/* Of a pointer: it is stored through, and nothing more. */
enum { ADDRESS_ONLY = 1 };

typedef struct {
  Node *store;
  uint32_t next; /* of the same variable; 1 more than its index */
} WaitingStore;

typedef struct {
  Optimizer *o;
  Ir *ir;
  const FlowBlock *blocks;
  bool *is_block_live;
  WordList work;
  LIST(WaitingStore) stores; /* those that matter only if their variable is read */
  IntMap stores_of;          /* by variable */
  IntMap narrowed;           /* by load and part */
} Sweeper;

static uint32_t part_bit(uint32_t index) { return 1u << (index < LAST_PART ? index : LAST_PART); }

static void read_variable(Sweeper *sweeper, const Node *variable);

static ALWAYS_INLINE void enliven(Sweeper *sweeper, Node *node, uint32_t parts) {
  if (node->opcode == OpVariable && parts != ADDRESS_ONLY && sweeper->stores.count)
    read_variable(sweeper, node);
  if (ir_is_global(node) || !(parts & ~node->mark) || node->opcode == OpLabel) return;
  node->mark |= parts;
  LIST_ADD(&sweeper->o->scratch, sweeper->work, node->self);
}

static void enliven_all(Sweeper *sweeper, Node *node) {
  if (node->mark) return;
  node->mark = ALL_PARTS;
  LIST_ADD(&sweeper->o->scratch, sweeper->work, node->self);
}

static void read_variable(Sweeper *sweeper, const Node *variable) {
  uint32_t next = int_map_get(&sweeper->stores_of, variable->self);
  for (; next && !sweeper->stores.items[next - 1].store->mark;
       next = sweeper->stores.items[next - 1].next)
    enliven_all(sweeper, sweeper->stores.items[next - 1].store);
}

/* A header's branch stands for its construct. */
static void enliven_branch(Sweeper *sweeper, uint32_t block) {
  if (block) enliven_all(sweeper, ir_last(sweeper->ir, sweeper->blocks[block].label));
}

static void enliven_ways_into(Sweeper *sweeper, uint32_t block) {
  FOR_EACH_PARENT(parent, &sweeper->o->flow, &sweeper->blocks[block])
    enliven_branch(sweeper, parent);
}

/* The blocks of one level of nesting. A construct among them that is never left cannot be skipped.
 */
static void enliven_level(Sweeper *sweeper, uint32_t first, uint32_t end) {
  for (uint32_t number = first; number < end;) {
    const uint32_t merge = sweeper->blocks[number].merge;
    if (merge <= number || !sweeper->blocks[merge].is_reached) enliven_branch(sweeper, number);
    number = merge > number ? merge : number + 1;
  }
}

static void enliven_construct(Sweeper *sweeper, uint32_t header) {
  const FlowBlock *block = &sweeper->blocks[header];
  enliven_level(sweeper, header + 1, block->merge);
  enliven_ways_into(sweeper, block->merge);
  if (block->continue_target) enliven_ways_into(sweeper, block->continue_target);
}

static void enliven_surroundings(Sweeper *sweeper, const Node *node) {
  const uint32_t number = flow_number(&sweeper->o->flow, ir_parent(sweeper->ir, node));
  const FlowBlock *block = &sweeper->blocks[number];
  if (!node->next && block->merge && sweeper->o->is_structured) enliven_construct(sweeper, number);
  if (node->opcode == OpPhi) enliven_ways_into(sweeper, number);
  if (sweeper->is_block_live[number]) return;
  sweeper->is_block_live[number] = true;
  enliven_branch(sweeper, block->header);
  if (block->continue_target) enliven_branch(sweeper, number);
}

static void follow_insert(Sweeper *sweeper, const Node *insert) {
  const uint32_t index = ir_literal(insert, 2), bit = part_bit(index);
  const bool covers = insert->count == 3 && index < LAST_PART;
  if (insert->mark & bit) enliven(sweeper, ir_operand(sweeper->ir, insert, 0), ALL_PARTS);
  const uint64_t count = ir_part_count(sweeper->ir, ir_type(sweeper->ir, insert));
  const uint32_t existing = count - 1 < LAST_PART ? (uint32_t)low_bits((uint32_t)count) : ~WHOLE;
  const uint32_t rest = insert->mark & existing & ~(covers ? bit : 0);
  if (rest) enliven(sweeper, ir_operand(sweeper->ir, insert, 1), rest | WHOLE);
}

static void follow_shuffle(Sweeper *sweeper, const Node *shuffle) {
  const Ir *ir = sweeper->ir;
  const uint32_t first_count = component_count(ir_type(ir, ir_operand(ir, shuffle, 0)));
  for (uint32_t i = 2; i < shuffle->count; i++) {
    const uint32_t pick = shuffle->operands[i];
    if (shuffle->mark & part_bit(i - 2) && pick != UINT32_MAX)
      enliven(sweeper, ir_operand(ir, shuffle, pick >= first_count),
              part_bit(pick >= first_count ? pick - first_count : pick) | WHOLE);
  }
}

static void follow_construct(Sweeper *sweeper, const Node *construct) {
  const Ir *ir = sweeper->ir;
  const bool is_vector = ir_type(ir, construct)->opcode == OpTypeVector;
  for (uint32_t i = 0, first = 0; i < construct->count; i++) {
    Node *part = ir_operand(ir, construct, i);
    const uint32_t width = is_vector ? component_count(ir_type(ir, part)) : 1;
    if (width - 1 >= MOST_NUMBERS || first + width > LAST_PART) {
      enliven(sweeper, part, ALL_PARTS);
    } else {
      const uint32_t parts = construct->mark >> first & (uint32_t)low_bits(width);
      if (parts) enliven(sweeper, part, width > 1 ? parts | WHOLE : ALL_PARTS);
    }
    first += width;
  }
}

/* Whether each component of the result needs only that component of each vector operand. An
 * undefined component must not be able to do harm, as it could in a division. */
static bool works_by_component(const Ir *ir, const Node *node) {
  if (ir_type(ir, node)->opcode != OpTypeVector || node_effects(node).flags & EFFECT_UNSAFE ||
      node->traits & TRAIT_NO_WRAP)
    return false;
  if (!is_ext_inst(node->opcode)) return opcode_is(node->opcode, CLASS(SCALARIZABLE));
  const uint32_t number = ir_literal(node, EXT_NUMBER);
  return node->set == SPVK_SET_Glsl &&
         (number <= Glsl_InverseSqrt || (number >= Glsl_FMin && number <= Glsl_Fma));
}

static void follow(Sweeper *sweeper, const Node *node) {
  const Ir *ir = sweeper->ir;
  const bool is_partial = node->mark != ALL_PARTS;
  enliven_surroundings(sweeper, node);
  if (node->opcode == OpCompositeExtract && node->count > 1) {
    enliven(sweeper, ir_operand(ir, node, 0), part_bit(node->operands[1]));
  } else if (node->opcode == OpCompositeInsert && node->count > 2 &&
             !(value_facts(sweeper->o, node) & FACT_EXOTIC)) {
    follow_insert(sweeper, node);
  } else if (node->opcode == OpVectorShuffle && ir_type(ir, node)->opcode == OpTypeVector &&
             !value_facts(sweeper->o, node)) {
    follow_shuffle(sweeper, node);
  } else if (node->opcode == OpCompositeConstruct && is_partial && !value_facts(sweeper->o, node)) {
    follow_construct(sweeper, node);
  } else {
    const bool stores_only = node->opcode == OpStore || node->opcode == OpAtomicStore ||
                             (is_chain(node) && node->mark == ADDRESS_ONLY);
    const bool passes_on =
        is_partial && (node->opcode == OpPhi ? !is_pointer_type(ir_type(ir, node))
                                             : works_by_component(ir, node));
    FOR_EACH_ID(i, node) {
      Node *operand = ir_operand(ir, node, i);
      enliven(sweeper, operand,
              stores_only && !i && (is_chain(operand) || operand->opcode == OpVariable)
                  ? ADDRESS_ONLY
              : passes_on && (node->opcode == OpPhi || ir_type(ir, operand)->opcode == OpTypeVector)
                  ? node->mark | WHOLE
                  : ALL_PARTS);
    }
  }
}

/* Whether only the function at hand can read a variable. */
static bool is_own_variable(const Optimizer *o, const Node *root) {
  if (root->opcode != OpVariable) return false;
  const uint32_t storage = ir_literal(root, VARIABLE_STORAGE);
  return storage == StorageClass_Function ||
         (o->owns_globals && !(root->facts & (FACT_SHARED | FACT_BLOCK)) &&
          (storage == StorageClass_Private || storage == StorageClass_Workgroup));
}

static void seed_store(Sweeper *sweeper, Node *store) {
  Optimizer *o = sweeper->o;
  const Node *root = root_of(o, ir_operand(sweeper->ir, store, 0));
  if (!is_own_variable(o, root) || is_volatile_access(o, store)) {
    enliven_all(sweeper, store);
    return;
  }
  uint32_t *first = int_map_at(&o->scratch, &sweeper->stores_of, root->self);
  if (first && LIST_ADD(&o->scratch, sweeper->stores, (WaitingStore){store, *first}))
    *first = sweeper->stores.count;
}

static void seed(Sweeper *sweeper, Node *node) {
  const Effects effects = node_effects(node);
  node->mark = 0;
  if (node->opcode == OpStore) {
    seed_store(sweeper, node);
  } else if (node->opcode == OpLoad) {
    if (is_volatile_access(sweeper->o, node)) enliven_all(sweeper, node);
  } else if (effects.flags & EFFECT_OTHER || effects.writes) {
    const bool is_only_flow =
        opcode_is(node->opcode, CLASS(BRANCH)) || node->opcode == OpUnreachable;
    if (!(is_only_flow && sweeper->o->is_structured) && !ir_is_debug_info(node))
      enliven_all(sweeper, node);
  }
}

/* Removing. */

static bool is_dead(const Node *node) {
  return !ir_is_global(node) && node->opcode != OpFunctionParameter &&
         (!node->mark || ir_is_removed(node));
}

static void drop_dead_operands(Sweeper *sweeper, Node *node) {
  Ir *ir = sweeper->ir;
  FOR_EACH_ID(i, node) {
    const Node *operand = ir_operand(ir, node, i), *other = ir_operand(ir, node, !i);
    if (!is_dead(operand)) continue;
    const bool takes_other =
        node->opcode == OpVectorShuffle && !is_dead(other) && other->type == operand->type;
    ir_set(node, i, as_id(takes_other ? other : ir_undef(ir, ir_type(ir, operand))));
  }
}

/* Where extracts use few parts of a loaded aggregate, each part is loaded by itself. */
static void narrow_load(Sweeper *sweeper, Node *extract, Node *load) {
  Ir *ir = sweeper->ir;
  const Node *type = ir_type(ir, load), *pointer = ir_operand(ir, load, 0);
  if (load->mark & (WHOLE | part_bit(LAST_PART)) || load->count > 1 ||
      load->traits & TRAITS_OF_DECORATIONS ||
      (type->opcode != OpTypeStruct && type->opcode != OpTypeArray) ||
      2 * (uint64_t)count_bits(load->mark) > ir_part_count(ir, type) ||
      !sweeper->o->is_structured || ir_pointee(ir, pointer) != type ||
      pointer->traits & TRAIT_NON_UNIFORM)
    return;
  const uint32_t index = extract->operands[1];
  const Node *part_type = ir_part_type(ir, type, index);
  uint32_t *known =
      int_map_at(&sweeper->o->scratch, &sweeper->narrowed, pair_key(load->self, index));
  if (!known) return;
  if (!*known) {
    const Cursor cursor = cursor_before(ir, load);
    const Node *step = ir_uint(ir, index);
    Node *chain =
        ir_emit(cursor, OpAccessChain, ir_pointer_type(ir, ir_storage(ir, pointer), part_type),
                OPERANDS(as_id(pointer), as_id(step)));
    Node *part = ir_emit(cursor, OpLoad, part_type, OPERANDS(as_id(chain)));
    chain->mark = part->mark = ALL_PARTS;
    *known = part->self;
    sweeper->o->wants_simplify = true;
    tally(sweeper->o, LOADS_NARROWED);
  }
  ir_set(extract, 0, (Operand){*known, true});
  for (uint32_t i = 2; i < extract->count; i++) ir_set(extract, i - 1, ir_get(extract, i));
  ir_truncate(extract, extract->count - 1u);
  if (extract->count == 1) forward_value(sweeper->o, extract, ir_node(ir, *known));
}

static void finish_live(Sweeper *sweeper, Node *node) {
  Ir *ir = sweeper->ir;
  if (node->opcode == OpCompositeExtract) {
    Node *whole = ir_operand(ir, node, 0);
    if (whole->opcode == OpLoad && node->count > 1) narrow_load(sweeper, node, whole);
  } else if (node->opcode == OpCompositeInsert && node->count > 2 &&
             !(node->mark & part_bit(node->operands[2])) &&
             !(value_facts(sweeper->o, node) & FACT_EXOTIC)) {
    ir_replace(ir, node, ir_operand(ir, node, 1));
    tally(sweeper->o, INSTRUCTIONS_REMOVED);
  } else if (node->opcode >= OpVectorShuffle && node->opcode <= OpCompositeInsert) {
    drop_dead_operands(sweeper, node);
  }
}

static bool describes_dead_code(const Ir *ir, const Node *description) {
  FOR_EACH_ID(i, description)
    if (is_dead(ir_operand(ir, description, i))) return true;
  return false;
}

/* Gives the number of the next block that stays. */
static uint32_t sweep_block(Sweeper *sweeper, uint32_t number) {
  Ir *ir = sweeper->ir;
  const FlowBlock *block = &sweeper->blocks[number];
  Node *terminator = ir_last(ir, block->label);
  for (Node *node = ir_first(ir, block->label); node != terminator && ir_exists(node);
       node = ir_next(ir, node)) {
    if (node->mark) {
      finish_live(sweeper, node);
    } else if (!ir_is_debug_info(node) || describes_dead_code(ir, node)) {
      sweeper->o->wants_promotion |= is_chain(node);
      ir_remove(ir, node);
      tally(sweeper->o, INSTRUCTIONS_REMOVED);
    }
  }
  if (terminator->mark || block->merge <= number) return number + 1;
  ir_drop_merge(block->label);
  ir_rewrite(ir, terminator, OpBranch, OPERANDS(as_id(sweeper->blocks[block->merge].label)));
  sweeper->o->is_flow_stale = true;
  return block->merge;
}

void sweep(Optimizer *o) {
  if (!refresh_flow(o)) return;
  arena_reset(&o->scratch);
  const uint32_t count = o->flow.count;
  Sweeper sweeper = {.o = o,
                     .ir = o->ir,
                     .blocks = o->flow.blocks,
                     .is_block_live = ARENA_NEW(&o->scratch, bool, (size_t)count + 1)};
  if (!sweeper.is_block_live) return;
  for (uint32_t i = FUNCTION_PARAMETERS; i < o->function->count; i++)
    ir_operand(o->ir, o->function, i)->mark = ALL_PARTS;
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++)
    FOR_EACH_CHILD(node, o->ir, sweeper.blocks[number].label) seed(&sweeper, node);
  enliven_level(&sweeper, ENTRY_BLOCK, count + 1);
  while (sweeper.work.count)
    follow(&sweeper, ir_node(o->ir, sweeper.work.items[--sweeper.work.count]));
  for (uint32_t number = ENTRY_BLOCK; number <= count && !has_failed(o);)
    number = sweep_block(&sweeper, number);
}
