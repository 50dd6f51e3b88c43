/* What the walk knows of memory.
 *
 * Equal pointers are one node by now, so each pointer remembers what was last loaded or stored
 * through it. That still holds if its block dominates this one and no write since then may have
 * touched it. Every path from there to here goes through blocks that the walk has seen in between,
 * or round a loop, whose header makes the walk forget. */
#include "optimize/simplifier.h"

void join_chains(Ir *ir, Node *chain, const Node *base) {
  const Node old = *chain;
  const uint32_t opcode = base->opcode == chain->opcode ? chain->opcode : OpAccessChain;
  chain->count = 0; /* so that it takes new room, and leaves `old` its operands */
  chain->flags &= (uint8_t)~NODE_ROOMY;
  ir_rewrite(ir, chain, opcode, NO_OPERANDS);
  ir_add_from(ir, chain, base, 0);
  ir_add_from(ir, chain, &old, 1);
}

Node *simplify_chain(Simplifier *s, Node *node) {
  enum { MOST_INDEXES = 16 };
  Node *base = operand(s, node, 0);
  if (node->count == 1) return base;
  if (!is_chain(base) || base->count + node->count > MOST_INDEXES ||
      base->traits & ~node->traits & TRAITS_OF_DECORATIONS)
    return NULL;
  join_chains(s->ir, node, base);
  return node;
}

/* Memory that only its own pointers reach, and of which a load gives what was last stored. A buffer
 * is not so: a store may be dropped for being out of bounds, or for coming from a helper. */
static bool is_own_storage(uint32_t storage) {
  return storage == StorageClass_Function || storage == StorageClass_Private ||
         storage == StorageClass_Output || storage == StorageClass_Workgroup;
}

static bool are_apart_in_one_variable(const Simplifier *s, const Node *a, const Node *b) {
  if (!is_chain(a) || !is_chain(b) || operand(s, a, 0) != operand(s, b, 0)) return false;
  for (uint32_t i = 1; i < a->count && i < b->count; i++) {
    const Node *of_a = operand(s, a, i), *of_b = operand(s, b, i);
    uint64_t index_a, index_b;
    if (of_a == of_b) continue;
    if (!ir_scalar_bits(s->ir, of_a, &index_a) || !ir_scalar_bits(s->ir, of_b, &index_b))
      return false;
    if (index_a != index_b)
      return !s->o->has_physical_pointers || (i + 1 == a->count && i + 1 == b->count);
  }
  return false;
}

static bool may_alias(const Simplifier *s, Node *a, Node *b) {
  const uint32_t storage = ir_storage(s->ir, a), other_storage = ir_storage(s->ir, b);
  if (storage == StorageClass_Generic || other_storage == StorageClass_Generic ||
      storage == NO_STORAGE || other_storage == NO_STORAGE)
    return true;
  if (storage != other_storage && (is_own_storage(storage) || is_own_storage(other_storage)))
    return false;
  const Node *root = root_of(s->o, a), *other_root = root_of(s->o, b);
  if (root == other_root) return !are_apart_in_one_variable(s, a, b);
  if (root->opcode != OpVariable || other_root->opcode != OpVariable) return true;
  if (!is_own_storage(storage)) return !((root->traits | other_root->traits) & TRAIT_RESTRICT);
  return storage == StorageClass_Workgroup && root->facts & other_root->facts & FACT_BLOCK;
}

static Known *entry_of(const Simplifier *s, const Node *pointer) {
  const Memory *memory = &s->memory;
  return pointer->mark < memory->known.count &&
                 memory->known.items[pointer->mark].pointer == pointer
             ? &memory->known.items[pointer->mark]
             : NULL;
}

/* NULL unless it still holds. */
static const Known *recall(Simplifier *s, Node *pointer) {
  const Memory *memory = &s->memory;
  Known *known = entry_of(s, pointer);
  if (!known || !flow_dominates(&s->o->flow, known->block, s->block)) return NULL;
  if (known->time == memory->time || is_read_only(s->o, pointer)) return known;
  if (known->time < memory->clobbered || memory->time - known->time > REMEMBERED_WRITES)
    return NULL;
  for (uint32_t time = known->time; time < memory->time; time++)
    if (may_alias(s, pointer, memory->writes[time % REMEMBERED_WRITES])) return NULL;
  return known;
}

static void remember(Simplifier *s, Node *pointer, Node *value, Node *store) {
  Memory *memory = &s->memory;
  const Known known = {pointer, value, store, s->block, memory->time, memory->reads};
  Known *entry = entry_of(s, pointer);
  if (entry)
    *entry = known;
  else if (pointer->type && LIST_ADD(&s->o->scratch, memory->known, known))
    pointer->mark = memory->known.count - 1;
}

static void note_write(Simplifier *s, Node *pointer) {
  s->memory.writes[s->memory.time++ % REMEMBERED_WRITES] = pointer;
}

void forget_memory(Simplifier *s) {
  s->memory.clobbered = ++s->memory.time;
  s->memory.reads++;
}

static Node *known_value(Simplifier *s, Node *pointer) {
  if (pointer->opcode == OpVariable && pointer->count > VARIABLE_INITIALIZER &&
      pointer->facts & FACT_READ_ONLY && !(pointer->traits & TRAIT_LINKED))
    return operand(s, pointer, VARIABLE_INITIALIZER);
  const Known *known = recall(s, pointer);
  return known ? ir_resolve(s->ir, known->value->self) : NULL;
}

/* Makes a load through a chain an extract, if what the chain's base holds is known. */
static bool load_from_whole(Simplifier *s, Node *load, const Node *chain) {
  enum { MOST_INDEXES = 8 };
  Operand operands[1 + MOST_INDEXES];
  const Node *whole =
      chain->count <= 1 + MOST_INDEXES ? known_value(s, operand(s, chain, 0)) : NULL;
  if (!whole || value_facts(s->o, whole) & (FACT_STORAGE_ONLY | FACT_HANDLE | FACT_EXOTIC))
    return false;
  const Node *type = ir_type(s->ir, whole);
  operands[0] = as_id(whole);
  for (uint32_t i = 1; i < chain->count; i++) {
    uint64_t index;
    if (!ir_scalar_bits(s->ir, operand(s, chain, i), &index) ||
        index >= ir_part_count(s->ir, type) || index > UINT32_MAX)
      return false;
    operands[i] = as_literal((uint32_t)index);
    type = ir_part_type(s->ir, type, index);
  }
  if (chain->count == 1 || type != ir_type(s->ir, load)) return false;
  ir_rewrite(s->ir, load, OpCompositeExtract, (Operands){operands, chain->count});
  return true;
}

Node *visit_load(Simplifier *s, Node *load) {
  Node *pointer = operand(s, load, 0);
  if (is_volatile_access(s->o, load) || load->traits & TRAIT_OTHER) {
    if (has_plain_operands(load))
      s->memory.reads++;
    else
      forget_memory(s);
    return NULL;
  }
  Node *value = known_value(s, pointer);
  if (value && value->type == load->type &&
      !(value->opcode == OpLoad && value->traits & ~load->traits & TRAIT_RELAXED))
    return value;
  if (is_chain(pointer) && load_from_whole(s, load, pointer)) return load;
  s->memory.reads += is_own_storage(ir_storage(s->ir, pointer)) ||
                     ir_storage(s->ir, pointer) == StorageClass_Generic;
  remember(s, pointer, load, NULL);
  return NULL;
}

void visit_store(Simplifier *s, Node *store) {
  Node *pointer = operand(s, store, 0), *value = operand(s, store, 1);
  if (!has_plain_operands(store)) forget_memory(s);
  if (!is_own_storage(ir_storage(s->ir, pointer)) || is_volatile_access(s->o, store)) {
    note_write(s, pointer);
    return;
  }
  const Known *last = entry_of(s, pointer);
  if (last && last->store && last->block == s->block && last->reads == s->memory.reads) {
    ir_remove(s->ir, last->store);
    tally(s->o, INSTRUCTIONS_REMOVED);
  }
  note_write(s, pointer);
  /* A conversion with a rounding mode may be used by nothing but a store. */
  if (!(value->traits & TRAIT_OTHER))
    remember(s, pointer, value, store);
  else if (last)
    entry_of(s, pointer)->store = NULL;
}

void visit_effects(Simplifier *s, Node *node, Effects effects) {
  const uint32_t first = is_ext_inst(node->opcode) ? EXT_OPERANDS : 0;
  const uint32_t word = is_ext_inst(node->opcode) ? 0 : 1u + shape_of(node->opcode)->result_word;
  s->memory.reads++;
  if (effects.flags & EFFECT_CLOBBERS) {
    forget_memory(s);
    return;
  }
  for (uint32_t i = first; effects.writes && i < node->count; i++)
    if (has_word(effects.writes, word + i - first) && ir_is_id(node, i))
      note_write(s, operand(s, node, i));
}
