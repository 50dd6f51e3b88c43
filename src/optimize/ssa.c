/* Turns variables into values, by the method of Cytron and others.
 *
 * Where the stores of a variable meet, there is a "junction". Most are never read, so a junction is
 * only a small record, and becomes a phi when a load needs it. */
#include "optimize/locals.h"

/* What a variable holds: a Ref, or a junction with this bit. 0 is undefined. */
#define JUNCTION 0x80000000u

enum { MOST_PARENTS = 30000, MOST_DECLARATIONS = 4 };

typedef struct {
  bool is_promoted, is_read;
  bool has_outside_access; /* one that `home` does not dominate */
  uint32_t home;           /* the block of its first access, if that stores all of it */
  uint32_t store_blocks;   /* a list in Builder.links */
  uint32_t declarations;   /* a list of accesses there too */
  uint32_t declaration_count, store_count;
  uint32_t held;
} Variable;

typedef struct {
  uint32_t item, next;
} Link;

typedef struct {
  uint32_t variable, block;
  uint32_t next;      /* of the same block */
  uint32_t *incoming; /* what is held at the end of each parent */
  Node *phi;
} Junction;

typedef struct {
  uint32_t first_access, end_access;
  uint32_t frontier;       /* a list of blocks */
  uint32_t junctions;      /* the first one */
  uint32_t queued, joined; /* the last variable for which it was */
} BlockState;

typedef struct {
  uint32_t variable, held, block;
} Undo;

typedef struct {
  Optimizer *o;
  Ir *ir;
  Locals *locals;
  Variable *variables; /* by pointer */
  BlockState *blocks;
  LIST(Link) links;
  LIST(Junction) junctions;
  LIST(Undo) undos;
  WordList work;
  bool has_frontiers;
} Builder;

static uint32_t link_before(Builder *builder, uint32_t item, uint32_t next) {
  return LIST_ADD(&builder->o->scratch, builder->links, (Link){item, next})
             ? builder->links.count - 1
             : 0;
}

#define FOR_EACH_LINK(link, builder, first)                                                        \
  for (uint32_t link = (first); (link); (link) = (builder)->links.items[link].next)

/* Choosing. */

/* A vector takes any index, since there are instructions for one that is not constant. */
static bool can_index_value(const Ir *ir, const Node *type, const Node *chain) {
  if (type->opcode == OpTypeVector) return chain->count == 2;
  if (type->opcode != OpTypeMatrix || chain->count > 3) return false;
  for (uint32_t i = 1; i < chain->count; i++) {
    uint64_t index;
    if (!ir_scalar_bits(ir, ir_operand(ir, chain, i), &index) || index >= ir_part_count(ir, type))
      return false;
    type = ir_operand(ir, type, 0);
  }
  return true;
}

static void choose_variables(Builder *builder) {
  const Locals *locals = builder->locals;
  for (uint32_t i = 1; i < locals->pointers.count; i++) {
    const Pointer *pointer = &locals->pointers.items[i];
    const Node *type = ir_pointee(builder->ir, locals->pointers.items[pointer->variable].node);
    bool *is_promoted = &builder->variables[pointer->variable].is_promoted;
    if (pointer->variable == i)
      *is_promoted = !pointer->escapes && !(type_facts(builder->o, type) & FACT_STORAGE_ONLY);
    else if (pointer->escapes || !can_index_value(builder->ir, type, pointer->node))
      *is_promoted = false;
    if (pointer->variable == i && pointer->node->count > VARIABLE_INITIALIZER) {
      builder->variables[i].home = ENTRY_BLOCK;
      builder->variables[i].held =
          ir_operand(builder->ir, pointer->node, VARIABLE_INITIALIZER)->self;
    }
  }
}

static void note_access(Builder *builder, uint32_t index) {
  const Access *access = &builder->locals->accesses.items[index];
  const uint32_t number = builder->locals->pointers.items[access->pointer].variable;
  Variable *variable = &builder->variables[number];
  BlockState *block = &builder->blocks[access->block];
  const uint32_t opcode = access->user->opcode;
  if (!block->first_access) block->first_access = index;
  block->end_access = index + 1;
  variable->store_count += opcode == OpStore;
  if (!variable->is_promoted) return;
  if (is_ext_inst(opcode) && variable->declaration_count++ < MOST_DECLARATIONS)
    variable->declarations = link_before(builder, index, variable->declarations);
  if (opcode != OpLoad && opcode != OpStore) return;
  const bool reads = opcode == OpLoad || access->pointer != number;
  if (!variable->home && !variable->is_read && !reads) variable->home = access->block;
  variable->is_read |= reads;
  variable->has_outside_access |= !flow_dominates(&builder->o->flow, variable->home, access->block);
  if (opcode == OpStore && builder->links.items[variable->store_blocks].item != access->block)
    variable->store_blocks = link_before(builder, access->block, variable->store_blocks);
}

/* Placing junctions. */

static void find_frontiers(Builder *builder) {
  const Flow *flow = &builder->o->flow;
  builder->has_frontiers = true;
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++) {
    const FlowBlock *block = &flow->blocks[number];
    if (block->parent_count < 2 || !block->is_reached) continue;
    FOR_EACH_PARENT(parent, flow, block) {
      if (!flow->blocks[parent].is_reached) continue;
      for (uint32_t runner = parent; runner && runner != block->dominator;
           runner = flow->blocks[runner].dominator) {
        uint32_t *frontier = &builder->blocks[runner].frontier;
        if (builder->links.items[*frontier].item == number) break;
        if (!spend(&builder->o->steps_left, 1)) return;
        *frontier = link_before(builder, number, *frontier);
      }
    }
  }
}

static void enqueue(Builder *builder, uint32_t block, uint32_t variable) {
  if (builder->blocks[block].queued != variable)
    LIST_ADD(&builder->o->scratch, builder->work, block);
  builder->blocks[block].queued = variable;
}

/* Where a first store comes before every other access, nothing outside its reach needs a junction.
 * False if the budget does not allow them. */
static bool place_junctions(Builder *builder, uint32_t number) {
  Optimizer *o = builder->o;
  const Variable *variable = &builder->variables[number];
  const uint32_t home = variable->has_outside_access ? 0 : variable->home;
  builder->work.count = 0;
  FOR_EACH_LINK(link, builder, variable->store_blocks)
    if (builder->links.items[link].item != home)
      enqueue(builder, builder->links.items[link].item, number);
  if (builder->work.count && !builder->has_frontiers) find_frontiers(builder);
  if (builder->work.count && !o->steps_left) return false;
  while (builder->work.count)
    FOR_EACH_LINK(link, builder,
                  builder->blocks[builder->work.items[--builder->work.count]].frontier) {
      const uint32_t block = builder->links.items[link].item;
      const uint32_t parents = o->flow.blocks[block].parent_count;
      if (!spend(&o->steps_left, 1)) return false;
      if (builder->blocks[block].joined == number ||
          (home && (block == home || !flow_dominates(&o->flow, home, block))))
        continue;
      if (parents > MOST_PARENTS || !spend(&o->junctions_left, 2 + parents)) return false;
      builder->blocks[block].joined = number;
      LIST_ADD(&o->scratch, builder->junctions,
               (Junction){number, block, 0, ARENA_NEW(&o->scratch, uint32_t, parents), NULL});
      enqueue(builder, block, number);
    }
  return true;
}

static void plan_variable(Builder *builder, uint32_t number) {
  const Optimizer *o = builder->o;
  Variable *variable = &builder->variables[number];
  const uint32_t first = builder->junctions.count;
  const Node *type = ir_pointee(builder->ir, builder->locals->pointers.items[number].node);
  if (!variable->is_read) return;
  variable->is_promoted = place_junctions(builder, number);
  if (type_facts(o, type) & FACT_HANDLE && !runs(o, PASS(LEGALIZE)) &&
      (builder->junctions.count > first || variable->has_outside_access))
    variable->is_promoted = false;
  if (!variable->is_promoted) builder->junctions.count = first;
  for (uint32_t i = first; i < builder->junctions.count; i++) {
    Junction *junction = &builder->junctions.items[i];
    junction->next = builder->blocks[junction->block].junctions;
    builder->blocks[junction->block].junctions = i;
  }
}

/* Renaming. */

/* Tells a debugger what the variable now holds. */
static void describe(Builder *builder, uint32_t variable, const Node *value, Cursor cursor) {
  Ir *ir = builder->ir;
  FOR_EACH_LINK(link, builder, builder->variables[variable].declarations) {
    const Node *declaration = user_of(builder->locals, builder->links.items[link].item);
    if (ir->places.items[cursor.place].scope != ir->places.items[declaration->place].scope &&
        (!cursor.place || builder->variables[variable].declaration_count > 1))
      cursor.place = declaration->place;
    Node *description = ir_put(cursor, ir_copy(ir, declaration));
    ir_set(description, EXT_NUMBER, as_literal(ShaderDebugInfo_DebugValue));
    ir_set(description, DECLARED_VARIABLE, as_id(value));
  }
}

static Node *node_of(Builder *builder, uint32_t variable, uint32_t held) {
  Ir *ir = builder->ir;
  if (held && !(held & JUNCTION)) return ir_resolve(ir, held);
  const Node *node = builder->locals->pointers.items[variable].node;
  if (!held) return ir_undef(ir, ir_pointee(ir, node));
  Junction *junction = &builder->junctions.items[held & ~JUNCTION];
  if (junction->phi) return junction->phi;
  Node *label = builder->o->flow.blocks[junction->block].label;
  junction->phi = ir_insert(ir, label, ir_first(ir, label),
                            ir_make(ir, OpPhi, ir_pointee(ir, node), NO_OPERANDS));
  if (node->traits & TRAIT_RELAXED)
    ir_decorate(ir, junction->phi, NO_MEMBER, Decoration_RelaxedPrecision, NO_OPERANDS);
  LIST_ADD(&builder->o->scratch, builder->work, held & ~JUNCTION);
  return junction->phi;
}

static void hold(Builder *builder, uint32_t variable, uint32_t held, uint32_t block) {
  uint32_t *current = &builder->variables[variable].held;
  if (builder->o->flow.count > 1)
    LIST_ADD(&builder->o->scratch, builder->undos, (Undo){variable, *current, block});
  *current = held;
}

/* Adds a chain's indexes to an extract or an insert, or makes that the dynamic sort. */
static void add_indexes(Ir *ir, Node *node, const Node *chain, const Node *type) {
  for (uint32_t i = 1; i < chain->count; i++) {
    uint64_t index;
    if (ir_scalar_bits(ir, ir_operand(ir, chain, i), &index) &&
        (i > 1 || index < ir_part_count(ir, type)))
      ir_add(ir, node, as_literal((uint32_t)index));
    else if (node->opcode == OpCompositeExtract)
      ir_rewrite(ir, node, OpVectorExtractDynamic, OPERANDS(ir_get(node, 0), ir_get(chain, i)));
    else
      ir_rewrite(ir, node, OpVectorInsertDynamic,
                 OPERANDS(ir_get(node, 1), ir_get(node, 0), ir_get(chain, i)));
  }
}

static void rename_access(Builder *builder, const Access *access) {
  Ir *ir = builder->ir;
  Node *user = access->user;
  const Pointer *pointer = &builder->locals->pointers.items[access->pointer];
  const uint32_t number = pointer->variable;
  const Variable *variable = &builder->variables[number];
  if (!variable->is_promoted || (user->opcode != OpLoad && user->opcode != OpStore)) return;
  const bool is_whole = access->pointer == number;
  Node *old = is_whole && user->opcode == OpStore ? NULL : node_of(builder, number, variable->held);
  if (user->opcode == OpLoad && is_whole) {
    forward_value(builder->o, user, old);
  } else if (user->opcode == OpLoad) {
    ir_rewrite(ir, user, OpCompositeExtract, OPERANDS(as_id(old)));
    add_indexes(ir, user, pointer->node, ir_type(ir, old));
  } else {
    Node *value = ir_operand(ir, user, STORE_VALUE);
    if (!is_whole) {
      value = ir_emit(cursor_before(ir, user), OpCompositeInsert, ir_type(ir, old),
                      OPERANDS(as_id(value), as_id(old)));
      add_indexes(ir, value, pointer->node, ir_type(ir, old));
    }
    hold(builder, number, value->self, access->block);
    if (variable->declarations) describe(builder, number, value, cursor_before(ir, user));
    ir_remove(ir, user);
  }
}

static uint32_t place_among_parents(const Flow *flow, const FlowBlock *block, uint32_t parent) {
  const uint32_t *parents = flow->edges.items + block->first_parent;
  uint32_t low = 0;
  for (uint32_t count = block->parent_count; count > 1; count -= count / 2)
    if (parents[low + count / 2] <= parent) low += count / 2;
  return low;
}

static void rename_block(Builder *builder, uint32_t number) {
  const Flow *flow = &builder->o->flow;
  const BlockState *state = &builder->blocks[number];
  Junction *junctions = builder->junctions.items;
  for (; builder->undos.count; builder->undos.count--) {
    const Undo *undo = &builder->undos.items[builder->undos.count - 1];
    if (flow_dominates(flow, undo->block, number)) break;
    builder->variables[undo->variable].held = undo->held;
  }
  for (uint32_t i = state->junctions; i; i = junctions[i].next)
    hold(builder, junctions[i].variable, i | JUNCTION, number);
  for (uint32_t i = state->first_access; i < state->end_access; i++)
    rename_access(builder, &builder->locals->accesses.items[i]);
  FOR_EACH_SUCCESSOR(successor, flow, &flow->blocks[number]) {
    if (!builder->blocks[successor].junctions) continue;
    const uint32_t place = place_among_parents(flow, &flow->blocks[successor], number);
    for (uint32_t i = builder->blocks[successor].junctions; i; i = junctions[i].next)
      junctions[i].incoming[place] = builder->variables[junctions[i].variable].held;
  }
}

static void fill_phis(Builder *builder) {
  Ir *ir = builder->ir;
  const Flow *flow = &builder->o->flow;
  for (uint32_t i = 0; i < builder->work.count; i++) {
    const Junction *junction = &builder->junctions.items[builder->work.items[i]];
    const uint32_t *incoming = junction->incoming;
    FOR_EACH_PARENT(parent, flow, &flow->blocks[junction->block])
      ir_add_to_phi(ir, junction->phi, node_of(builder, junction->variable, *incoming++),
                    flow->blocks[parent].label);
    if (builder->variables[junction->variable].declarations && ir_exists(junction->phi))
      describe(builder, junction->variable, junction->phi, cursor_after(ir, junction->phi));
  }
}

static void rename_all(Builder *builder) {
  const Flow *flow = &builder->o->flow;
  uint32_t *tree_order = ARENA_NEW(&builder->o->scratch, uint32_t, (size_t)flow->count + 1);
  if (has_failed(builder->o)) return;
  builder->work.count = 0;
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++)
    tree_order[flow->blocks[number].tree_first] = number;
  for (uint32_t place = 1; place <= flow->blocks[ENTRY_BLOCK].tree_size; place++)
    rename_block(builder, tree_order[place]);
  fill_phis(builder);
}

void build_ssa(Locals *locals) {
  Optimizer *o = locals->o;
  const uint32_t count = locals->pointers.count;
  Builder builder = {.o = o,
                     .ir = o->ir,
                     .locals = locals,
                     .variables = ARENA_NEW(&o->scratch, Variable, count),
                     .blocks = ARENA_NEW(&o->scratch, BlockState, (size_t)o->flow.count + 1)};
  LIST_ADD(&o->scratch, builder.links, (Link){0});
  LIST_ADD(&o->scratch, builder.junctions, (Junction){0});
  if (has_failed(o)) return;
  choose_variables(&builder);
  for (uint32_t i = 1; i < locals->accesses.count; i++) note_access(&builder, i);
  for (uint32_t i = 1; i < count; i++)
    if (builder.variables[i].is_promoted) plan_variable(&builder, i);
  rename_all(&builder);
  for (uint32_t i = 1; i < count; i++) {
    const Variable *variable = &builder.variables[i];
    if (!variable->is_promoted) {
      o->may_have_copies |= is_local_variable(locals, i) && variable->store_count <= 1;
      continue;
    }
    remove_local(locals, i);
    o->wants_simplify = true;
    tally(o, VARIABLES_PROMOTED);
  }
}
