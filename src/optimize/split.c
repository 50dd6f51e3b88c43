/* Makes global variables local, and splits aggregates into a variable for each part that is used.
 *
 * It goes one level at a time, so a part that is indexed at run time stays in memory by itself.
 * Where few parts of a large aggregate are used, the old variable keeps the rest. */
#include "base/int_map.h"
#include "optimize/locals.h"

enum { FEW_PARTS = 16, MOST_PARTS = 4096 };

static void localize(Locals *locals, uint32_t variable) {
  Ir *ir = locals->ir;
  const Node *global = locals->pointers.items[variable].node;
  Node *local = add_variable(locals->o, ir_pointee(ir, global));
  if (!ir_exists(local)) return;
  ir_add_from(ir, local, global, VARIABLE_INITIALIZER);
  FOR_EACH_NOTE(note, ir, global)
    if (note->opcode == OpName || note_decoration(note) == Decoration_RelaxedPrecision)
      ir_copy_note(ir, note, local);
  locals->pointers.items[variable].node = local;
  local->mark = variable;
  FOR_EACH_ACCESS(access, locals, variable) {
    Node *user = user_of(locals, access);
    ir_set(user, is_ext_inst(user->opcode) ? DECLARED_VARIABLE : 0, as_id(local));
    if (is_chain(user))
      ir_set_type(user, ir_pointer_type(ir, StorageClass_Function, ir_pointee(ir, user)));
  }
  tally(locals->o, VARIABLES_LOCALIZED);
}

bool localize_globals(Locals *locals) {
  bool are_all_local = true;
  for (uint32_t i = 1; i < locals->pointers.count; i++) {
    Pointer *pointer = &locals->pointers.items[i];
    if (pointer->variable != i || !ir_is_global(pointer->node)) continue;
    pointer->escapes =
        lets_anything_escape(locals, i) || !ir_exists(ir_pointee(locals->ir, pointer->node));
    are_all_local &= !pointer->escapes;
    if (!pointer->escapes) localize(locals, i);
  }
  return are_all_local;
}

typedef struct {
  uint32_t index;
  uint32_t pointer; /* its variable, once there is one */
} Part;

typedef struct {
  Locals *locals;
  Ir *ir;
  uint32_t variable;
  Node *node, *type;
  uint64_t length;
  IntMap part_of;   /* by index: 1 more than its place in `parts` */
  LIST(Part) parts; /* of the variable at hand */
  uint32_t inside;  /* how many of them are in range */
  uint64_t whole_accesses;
} Splitter;

static bool first_index(const Ir *ir, const Node *chain, uint32_t *index) {
  uint64_t bits;
  const bool is_known = ir_scalar_bits(ir, ir_operand(ir, chain, 1), &bits);
  *index = bits < UINT32_MAX ? (uint32_t)bits : UINT32_MAX;
  return is_known;
}

/* An index past the end may stand in code that never runs. It gets a part that nothing else sees.
 */
static Part *part_at(Splitter *splitter, uint32_t index) {
  Arena *scratch = &splitter->locals->o->scratch;
  uint32_t *known = int_map_at(scratch, &splitter->part_of, index);
  if (known && !*known && LIST_ADD(scratch, splitter->parts, (Part){index, 0})) {
    *known = splitter->parts.count;
    splitter->inside += index < splitter->length;
  }
  return known && *known ? &splitter->parts.items[*known - 1] : NULL;
}

static bool choose_parts(Splitter *splitter) {
  const Locals *locals = splitter->locals;
  Optimizer *o = locals->o;
  splitter->parts.count = splitter->part_of.nodes.count = splitter->inside = 0;
  splitter->whole_accesses = splitter->node->count > VARIABLE_INITIALIZER;
  FOR_EACH_ACCESS(access, locals, splitter->variable) {
    const Node *user = user_of(locals, access);
    uint32_t index;
    splitter->whole_accesses += !is_chain(user);
    if (is_chain(user) &&
        !(first_index(splitter->ir, user, &index) &&
          ir_exists(ir_part_type(splitter->ir, splitter->type, index)) && part_at(splitter, index)))
      return false;
  }
  /* A phi of the whole would hide a resource that is known. */
  const bool needs_all = splitter->type->facts & FACT_HANDLE && runs(o, PASS(LEGALIZE));
  if (!splitter->parts.count && !needs_all) return false;
  if (splitter->whole_accesses && splitter->length <= MOST_PARTS &&
      (needs_all || splitter->length <= FEW_PARTS ||
       splitter->length <= 2 * (uint64_t)splitter->inside))
    for (uint32_t index = 0; index < splitter->length; index++) part_at(splitter, index);
  return !has_failed(o) && spend(&o->splits_left, 2 * splitter->whole_accesses * splitter->inside);
}

static void make_part(Splitter *splitter, Part *part) {
  Ir *ir = splitter->ir;
  Node *variable = add_variable(splitter->locals->o, ir_part_type(ir, splitter->type, part->index));
  FOR_EACH_NOTE(note, ir, splitter->node)
    if (note_decoration(note) == Decoration_RelaxedPrecision ||
        note_decoration(note) == Decoration_Alignment)
      ir_copy_note(ir, note, variable);
  part->pointer = add_pointer(splitter->locals, variable, 0);
}

static Node *variable_of(const Splitter *splitter, const Part *part) {
  return splitter->locals->pointers.items[part->pointer].node;
}

static void split_chain(Splitter *splitter, Node *chain) {
  Locals *locals = splitter->locals;
  uint32_t index;
  first_index(splitter->ir, chain, &index);
  const Part *part = part_at(splitter, index);
  const uint32_t pointer = chain->mark;
  Node *variable = variable_of(splitter, part);
  if (chain->count > 2) {
    ir_set(chain, 0, as_id(variable));
    for (uint32_t i = 2; i < chain->count; i++) ir_set(chain, i - 1, ir_get(chain, i));
    ir_truncate(chain, chain->count - 1u);
    locals->pointers.items[pointer].variable = part->pointer;
    add_access(locals, part->pointer, chain, 0);
    return;
  }
  FOR_EACH_ACCESS(access, locals, pointer)
    add_access(locals, part->pointer, user_of(locals, access), 0);
  /* A call needs the very pointer type that it had, of which a module may hold twins. */
  if (locals->pointers.items[pointer].escapes) {
    locals->pointers.items[part->pointer].escapes = true;
    ir_set_type(variable, ir_type(splitter->ir, chain));
  }
  ir_replace(splitter->ir, chain, variable);
}

static Node *load_part(Splitter *splitter, const Part *part, Node *before) {
  const Node *variable = variable_of(splitter, part);
  Node *load = ir_emit(cursor_before(splitter->ir, before), OpLoad,
                       ir_pointee(splitter->ir, variable), OPERANDS(as_id(variable)));
  add_access(splitter->locals, part->pointer, load, 0);
  return load;
}

static void split_load(Splitter *splitter, Node *load) {
  Ir *ir = splitter->ir;
  if (splitter->inside == splitter->length) {
    ir_rewrite(ir, load, OpCompositeConstruct, NO_OPERANDS);
    for (uint32_t index = 0; index < splitter->length; index++)
      ir_add(ir, load, as_id(load_part(splitter, part_at(splitter, index), load)));
    return;
  }
  const Cursor cursor = cursor_before(ir, load);
  const Node *whole = ir_put(cursor, ir_copy(ir, load));
  for (const Part *part = splitter->parts.items;
       part < splitter->parts.items + splitter->parts.count; part++)
    if (part->index < splitter->length)
      whole = ir_emit(
          cursor, OpCompositeInsert, splitter->type,
          OPERANDS(as_id(load_part(splitter, part, load)), as_id(whole), as_literal(part->index)));
  ir_rewrite(ir, load, OpCopyObject, OPERANDS(as_id(whole)));
}

static void store_parts(Splitter *splitter, Cursor cursor, const Node *whole) {
  Ir *ir = splitter->ir;
  for (const Part *part = splitter->parts.items;
       part < splitter->parts.items + splitter->parts.count; part++) {
    if (part->index >= splitter->length) continue;
    const Node *variable = variable_of(splitter, part);
    const Node *value = ir_emit(cursor, OpCompositeExtract, ir_pointee(ir, variable),
                                OPERANDS(as_id(whole), as_literal(part->index)));
    add_access(splitter->locals, part->pointer,
               ir_emit(cursor, OpStore, NULL, OPERANDS(as_id(variable), as_id(value))), 0);
  }
}

/* Only the newest set lets a declaration name a part. */
static void split_declaration(Splitter *splitter, Node *declaration) {
  Ir *ir = splitter->ir;
  if (declaration->set != SPVK_SET_ShaderDebugInfo) return;
  for (const Part *part = splitter->parts.items;
       part < splitter->parts.items + splitter->parts.count; part++) {
    if (part->index >= splitter->length) continue;
    Node *copy = ir_put(cursor_before(ir, declaration), ir_copy(ir, declaration));
    ir_set(copy, DECLARED_VARIABLE, as_id(variable_of(splitter, part)));
    ir_add(ir, copy, as_id(ir_uint(ir, part->index)));
    add_access(splitter->locals, part->pointer, copy, 0);
  }
}

static void split(Splitter *splitter) {
  Locals *locals = splitter->locals;
  Ir *ir = splitter->ir;
  const bool keeps_rest = splitter->inside < splitter->length;
  for (uint32_t i = 0; i < splitter->parts.count; i++)
    make_part(splitter, &splitter->parts.items[i]);
  if (has_failed(locals->o)) return;
  if (splitter->node->count > VARIABLE_INITIALIZER)
    store_parts(splitter, cursor_after(ir, splitter->node),
                ir_operand(ir, splitter->node, VARIABLE_INITIALIZER));
  FOR_EACH_ACCESS(access, locals, splitter->variable) {
    Node *user = user_of(locals, access);
    if (has_failed(locals->o)) return;
    if (is_chain(user)) {
      split_chain(splitter, user);
    } else if (user->opcode == OpLoad) {
      split_load(splitter, user);
    } else {
      if (user->opcode == OpStore)
        store_parts(splitter, cursor_before(ir, user), ir_operand(ir, user, STORE_VALUE));
      if (is_ext_inst(user->opcode)) split_declaration(splitter, user);
      if (user->opcode != OpStore || !keeps_rest) ir_remove(ir, user);
    }
  }
  if (!keeps_rest) ir_remove(ir, splitter->node);
  tally(locals->o, VARIABLES_SPLIT);
}

bool split_aggregates(Locals *locals) {
  const Optimizer *o = locals->o;
  Splitter splitter = {.locals = locals, .ir = locals->ir};
  bool has_split = false;
  for (uint32_t i = 1; i < locals->pointers.count && !has_failed(o); i++) {
    if (!is_local_variable(locals, i) || locals->pointers.items[i].escapes) continue;
    splitter.variable = i;
    splitter.node = locals->pointers.items[i].node;
    splitter.type = ir_pointee(splitter.ir, splitter.node);
    if (splitter.type->opcode != OpTypeStruct && splitter.type->opcode != OpTypeArray) continue;
    splitter.length = ir_part_count(splitter.ir, splitter.type);
    /* From a physical pointer to one part, arithmetic can reach the others. */
    if (!splitter.length || splitter.length > UINT32_MAX ||
        splitter.type->facts & (FACT_STORAGE_ONLY | FACT_VOLATILE) ||
        (o->has_physical_pointers && lets_anything_escape(locals, i)) || !choose_parts(&splitter))
      continue;
    split(&splitter);
    has_split = true;
  }
  return has_split;
}
