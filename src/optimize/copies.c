/* Variables that have to stay in memory, but are only ever a copy of something that never changes.
 *
 * A copy of a constant becomes an initializer. A copy of a uniform or an input gives way to that.
 */
#include "base/int_map.h"
#include "optimize/locals.h"

enum { MOST_DEPTH = 8 };

/* A place in memory: a pointer, and constant indexes from there. */
typedef struct {
  Node *pointer;
  uint32_t indexes[MOST_DEPTH];
  uint32_t count;
} Source;

static bool is_same_source(const Source *a, const Source *b) {
  return a->pointer == b->pointer && a->count == b->count &&
         memcmp(a->indexes, b->indexes, a->count * sizeof *a->indexes) == 0;
}

static Node *type_at(const Ir *ir, const Source *source) {
  Node *type = ir_pointee(ir, source->pointer);
  for (uint32_t i = 0; i < source->count; i++) type = ir_part_type(ir, type, source->indexes[i]);
  return type;
}

static bool find_source(Optimizer *o, const Node *value, Source *source, uint32_t depth);

/* Compilers copy between two layouts of one type part by part. */
static bool find_source_of_parts(Optimizer *o, const Node *value, Source *source, uint32_t depth) {
  for (uint32_t i = 0; i < value->count; i++) {
    Source part;
    if (!find_source(o, ir_operand(o->ir, value, i), &part, depth) || !part.count ||
        part.indexes[--part.count] != i || (i && !is_same_source(source, &part)))
      return false;
    *source = part;
  }
  return value->count && ir_part_count(o->ir, type_at(o->ir, source)) == value->count &&
         type_at(o->ir, source)->opcode == ir_type(o->ir, value)->opcode;
}

static bool find_source(Optimizer *o, const Node *value, Source *source, uint32_t depth) {
  if (depth == MOST_DEPTH || !spend(&o->steps_left, 1)) return false;
  Node *operand = ir_operand(o->ir, value, 0);
  switch (value->opcode) {
  case OpLoad:
    *source = (Source){.pointer = operand};
    return value->count == 1 && is_read_only(o, operand) && !(operand->traits & TRAIT_NON_UNIFORM);
  case OpCopyLogical: return find_source(o, operand, source, depth + 1);
  case OpCompositeConstruct: return find_source_of_parts(o, value, source, depth + 1);
  case OpCompositeExtract:
    if (!find_source(o, operand, source, depth + 1) ||
        source->count + value->count - 1 > MOST_DEPTH)
      return false;
    for (uint32_t i = 1; i < value->count; i++)
      source->indexes[source->count++] = value->operands[i];
    return true;
  default: return false;
  }
}

static Node *type_through(const Ir *ir, Node *type, const Node *chain) {
  for (uint32_t i = 1; i < chain->count; i++) {
    uint64_t index;
    ir_scalar_bits(ir, ir_operand(ir, chain, i), &index);
    type = ir_part_type(ir, type, index);
  }
  return type;
}

static bool loads_only(const Locals *locals, uint32_t pointer, const Node *type) {
  FOR_EACH_ACCESS(access, locals, pointer) {
    const Node *user = user_of(locals, access);
    if (user->opcode == OpLoad && ir_type(locals->ir, user) != type) return false;
  }
  return true;
}

/* Whether the store comes before every other access, and each load finds its own type there. */
static bool can_read_from(const Locals *locals, uint32_t variable, uint32_t store, Node *type) {
  const Access *accesses = locals->accesses.items;
  FOR_EACH_ACCESS(access, locals, variable) {
    const Node *user = accesses[access].user;
    if (user->opcode != OpLoad && !is_chain(user)) continue;
    if (access < store ||
        !flow_dominates(&locals->o->flow, accesses[store].block, accesses[access].block) ||
        (is_chain(user) && !loads_only(locals, user->mark, type_through(locals->ir, type, user))))
      return false;
  }
  return loads_only(locals, variable, type);
}

static bool read_from_source(Locals *locals, uint32_t variable, uint32_t access) {
  Ir *ir = locals->ir;
  Node *store = user_of(locals, access);
  Source source;
  if (!find_source(locals->o, ir_operand(ir, store, STORE_VALUE), &source, 0)) return false;
  const uint32_t storage = ir_storage(ir, source.pointer);
  Node *type = type_at(ir, &source);
  /* Older drivers want the same index into push constants from every invocation. */
  if (storage == StorageClass_PushConstant || !can_read_from(locals, variable, access, type))
    return false;
  Node *base = source.pointer;
  if (source.count)
    base = ir_emit(cursor_before(ir, store), OpAccessChain, ir_pointer_type(ir, storage, type),
                   OPERANDS(as_id(base)));
  for (uint32_t i = 0; i < source.count; i++)
    ir_add(ir, base, as_id(ir_uint(ir, source.indexes[i])));
  FOR_EACH_ACCESS(other, locals, variable) {
    Node *user = user_of(locals, other);
    if (is_chain(user))
      ir_set_type(user, ir_pointer_type(ir, storage, type_through(ir, type, user)));
    if (is_chain(user) || user->opcode == OpLoad)
      ir_set(user, 0, as_id(base));
    else
      ir_remove(ir, user);
  }
  ir_remove(ir, locals->pointers.items[variable].node);
  return true;
}

/* Gives the last access that stores the whole variable, or 0. */
static uint32_t count_stores(const Locals *locals, uint32_t variable, uint32_t *count) {
  uint32_t whole = 0;
  FOR_EACH_ACCESS(access, locals, variable) {
    const Node *user = user_of(locals, access);
    if (user->opcode == OpStore) whole = access, ++*count;
    if (is_chain(user))
      FOR_EACH_ACCESS(part, locals, user->mark) *count += user_of(locals, part)->opcode == OpStore;
  }
  return whole;
}

/* `tables` has a variable for each constant that is some variable's whole life. */
static bool propagate_copy(Locals *locals, uint32_t variable, IntMap *tables) {
  Ir *ir = locals->ir;
  Node *node = locals->pointers.items[variable].node;
  uint32_t store_count = 0;
  const uint32_t store = count_stores(locals, variable, &store_count);
  if (store_count > 1 || store_count != (store != 0) || store_count + node->count != 2)
    return false;
  if (store) {
    const Node *value = ir_operand(ir, user_of(locals, store), STORE_VALUE);
    if (!opcode_is(value->opcode, CLASS(CONSTANT)))
      return read_from_source(locals, variable, store);
    ir_add(ir, node, as_id(value));
    ir_remove(ir, user_of(locals, store));
  }
  const bool is_news = !(node->facts & FACT_READ_ONLY);
  node->facts |= FACT_READ_ONLY;
  uint32_t *table =
      int_map_at(&locals->o->scratch, tables,
                 pair_key(node->type, ir_operand(ir, node, VARIABLE_INITIALIZER)->self));
  if (!table || node->traits & TRAITS_OF_DECORATIONS) return is_news;
  if (*table) ir_replace(ir, node, ir_node(ir, *table));
  if (!*table) *table = node->self;
  return is_news;
}

void propagate_copies(Optimizer *o) {
  Locals locals;
  IntMap tables = {0};
  if (!refresh_flow(o) || !find_locals(&locals, o, false)) return;
  for (uint32_t i = 1; i < locals.pointers.count && !has_failed(o); i++) {
    if (!is_local_variable(&locals, i) || lets_anything_escape(&locals, i) ||
        !propagate_copy(&locals, i, &tables))
      continue;
    o->wants_simplify = true;
    tally(o, COPIES_PROPAGATED);
  }
}
