/* Gives each element of an input or output array, and each column of a matrix, its own variable.
 * Those are called leaves here. The array over a stage's vertices stays around each of them. */
#include "edit/ports/edits.h"
#include "ir/interfaces.h"
#include "rewrite/ports.h"

/* What a pointer to the variable, or to several of its leaves, points to. */
typedef struct {
  Node *pointer, *type, *vertex;
  uint32_t first; /* leaf */
} Group;

typedef struct {
  Job *job;
  Ir *ir;
  Users users;
  uint32_t *first_leaf; /* by Ref of a variable: where its leaves start in `leaves`, plus 1 */
  WordList leaves;      /* each run ends in 0 */
  LIST(Group) groups;

  /* The variable at hand. */
  Port port;
  Node *leaf_type;
  uint32_t base; /* of its leaves */
} Splitter;

static bool is_divisible(const Node *type) {
  return type->opcode == OpTypeArray || type->opcode == OpTypeMatrix;
}

/* The variable's locations are known and few, which bounds this and the recursion below. */
static uint32_t leaves_in(const Ir *ir, const Node *type) {
  uint32_t count = 1;
  for (; is_divisible(type); type = ir_operand(ir, type, 0))
    count *= (uint32_t)ir_part_count(ir, type);
  return count;
}

static Group part_of(const Ir *ir, Group group, uint32_t index) {
  group.type = ir_operand(ir, group.type, 0);
  group.first += index * leaves_in(ir, group.type);
  return group;
}

static bool lacks_vertex(const Splitter *s, Group group) {
  return s->port.is_arrayed && !group.vertex;
}

/* Follows a chain as far as a leaf. Gives the first operand that is left, or 0 if it cannot. */
static uint32_t follow_chain(const Splitter *s, Node *chain, Group *group) {
  uint32_t i = 1;
  group->pointer = chain;
  if (i < chain->count && lacks_vertex(s, *group)) group->vertex = ir_operand(s->ir, chain, i++);
  for (uint64_t index; i < chain->count && is_divisible(group->type); i++) {
    if (!ir_scalar_bits(s->ir, ir_operand(s->ir, chain, i), &index) ||
        index >= ir_part_count(s->ir, group->type))
      return 0;
    *group = part_of(s->ir, *group, (uint32_t)index);
  }
  return i;
}

static bool is_plain_chain(const Node *node) {
  return node->opcode == OpAccessChain || node->opcode == OpInBoundsAccessChain;
}

static uint32_t vertex_count(const Splitter *s) {
  const uint64_t count = ir_part_count(s->ir, ir_pointee(s->ir, s->port.variable));
  return count <= MOST_LOCATIONS ? (uint32_t)count : 0;
}

/* Lists the groups. Gives the user that stands in the way, or NULL. */
static const Node *find_groups(Splitter *s) {
  s->groups.count = 0;
  LIST_ADD(s->ir->arena, s->groups, (Group){.pointer = s->port.variable, .type = s->port.type});
  for (uint32_t i = 0; i < s->groups.count; i++)
    FOR_EACH_USER(use, &s->users, s->groups.items[i].pointer) {
      Node *user = ir_node(s->ir, use->node);
      Group group = s->groups.items[i];
      if (user->opcode == OpEntryPoint || (ir_is_global(user) && ir_is_debug_info(user))) continue;
      if (use->operand) return user;
      if (is_plain_chain(user)) {
        if (!follow_chain(s, user, &group)) return user;
        if (is_divisible(group.type)) LIST_ADD(s->ir->arena, s->groups, group);
      } else if ((user->opcode != OpLoad && user->opcode != OpStore) ||
                 (lacks_vertex(s, group) && !vertex_count(s))) {
        return user;
      }
    }
  return NULL;
}

static Node *leaf_of(const Splitter *s, Group group) {
  return ir_node(s->ir, s->leaves.items[s->base + group.first]);
}

static Node *pointer_to_leaf(const Splitter *s, Cursor cursor, Group group) {
  Node *leaf = leaf_of(s, group);
  if (!group.vertex) return leaf;
  return ir_emit(cursor, OpAccessChain, ir_pointer_type(s->ir, ir_storage(s->ir, leaf), group.type),
                 OPERANDS(as_id(leaf), as_id(group.vertex)));
}

static Group next_level(const Splitter *s, Group group, uint32_t index) {
  if (!lacks_vertex(s, group)) return part_of(s->ir, group, index);
  group.vertex = ir_uint(s->ir, index);
  return group;
}

static Node *load_leaves(const Splitter *s, Node *load, Group group, const Node *type) {
  Ir *ir = s->ir;
  const Cursor cursor = cursor_before(ir, load);
  if (!is_divisible(type)) {
    Node *leaf = ir_emit(cursor, OpLoad, type, OPERANDS(as_id(pointer_to_leaf(s, cursor, group))));
    ir_add_from(ir, leaf, load, 1);
    return leaf;
  }
  Node *whole = ir_make(ir, OpCompositeConstruct, type, NO_OPERANDS);
  for (uint32_t i = 0; i < ir_part_count(ir, type); i++)
    ir_add(ir, whole,
           as_id(load_leaves(s, load, next_level(s, group, i), ir_operand(ir, type, 0))));
  return ir_put(cursor, whole);
}

static void store_leaves(const Splitter *s, Node *store, Group group, const Node *value,
                         const Node *type) {
  Ir *ir = s->ir;
  const Cursor cursor = cursor_before(ir, store);
  if (!is_divisible(type)) {
    const Operand pointer = as_id(pointer_to_leaf(s, cursor, group));
    ir_add_from(ir, ir_emit(cursor, OpStore, NULL, OPERANDS(pointer, as_id(value))), store, 2);
    return;
  }
  const Node *part = ir_operand(ir, type, 0);
  for (uint32_t i = 0; i < ir_part_count(ir, type); i++) {
    const Node *element =
        ir_emit(cursor, OpCompositeExtract, part, OPERANDS(as_id(value), as_literal(i)));
    store_leaves(s, store, next_level(s, group, i), element, part);
  }
}

static void rebase_chain(const Splitter *s, Node *chain, Group group) {
  Ir *ir = s->ir;
  const uint32_t rest = follow_chain(s, chain, &group);
  if (is_divisible(group.type)) return;
  if (!group.vertex && rest == chain->count) {
    ir_replace(ir, chain, leaf_of(s, group));
    return;
  }
  const Node *old = ir_copy(ir, chain);
  ir_rewrite(ir, chain, chain->opcode, OPERANDS(as_id(leaf_of(s, group))));
  if (group.vertex) ir_add(ir, chain, as_id(group.vertex));
  ir_add_from(ir, chain, old, rest);
}

static void redirect_users(const Splitter *s, Group group) {
  Ir *ir = s->ir;
  const Node *type = lacks_vertex(s, group) ? ir_pointee(ir, s->port.variable) : group.type;
  FOR_EACH_USER(use, &s->users, group.pointer) {
    Node *user = ir_node(ir, use->node);
    if (has_outgrown(s->job)) return;
    if (is_plain_chain(user)) {
      rebase_chain(s, user, group);
    } else if (user->opcode == OpLoad) {
      ir_replace(ir, user, load_leaves(s, user, group, type));
    } else if (user->opcode == OpStore) {
      store_leaves(s, user, group, ir_operand(ir, user, 1), type);
      ir_remove(ir, user);
    }
  }
}

/* The part of an initializer that goes to a leaf. None unless plain constants lead there. */
static Node *initial_leaf(Ir *ir, Node *value, uint32_t leaf) {
  while (is_divisible(ir_type(ir, value))) {
    const Node *part = ir_operand(ir, ir_type(ir, value), 0);
    const uint32_t size = leaves_in(ir, part);
    if (!size || (value->opcode != OpConstantNull && value->opcode != OpConstantComposite))
      return ir_none(ir);
    value =
        value->opcode == OpConstantNull ? ir_null(ir, part) : ir_operand(ir, value, leaf / size);
    leaf %= size;
  }
  return value;
}

static bool can_split_initializer(const Splitter *s) {
  Node *value = ir_operand(s->ir, s->port.variable, VARIABLE_INITIALIZER);
  if (s->port.is_arrayed || ir_type(s->ir, value) != s->port.type) return false;
  for (uint32_t i = 0; i < leaves_in(s->ir, s->port.type); i++)
    if (!ir_exists(initial_leaf(s->ir, value, i))) return false;
  return true;
}

/* The variable itself becomes the first leaf, and so keeps its debug information. */
static void make_leaves(Splitter *s, const Node *pointer_type, uint32_t location) {
  Ir *ir = s->ir;
  Node *variable = s->port.variable;
  Node *initializer = ir_operand(ir, variable, VARIABLE_INITIALIZER);
  if (ir_exists(initializer))
    ir_set(variable, VARIABLE_INITIALIZER, as_id(initial_leaf(ir, initializer, 0)));
  s->base = s->leaves.count;
  s->first_leaf[variable->self] = s->base + 1;
  LIST_ADD(ir->arena, s->leaves, variable->self);
  for (uint32_t i = 1; i < leaves_in(ir, s->port.type) && !has_outgrown(s->job); i++) {
    Node *leaf =
        ir_make(ir, OpVariable, pointer_type, OPERANDS(ir_get(variable, VARIABLE_STORAGE)));
    if (ir_exists(initializer)) ir_add(ir, leaf, as_id(initial_leaf(ir, initializer, i)));
    ir_insert(ir, ir_parent(ir, variable), variable, leaf);
    FOR_EACH_NOTE(note, ir, variable)
      if (note_decoration(note) != Decoration_Location) ir_copy_note(ir, note, leaf);
    ir_decorate(ir, leaf, NO_MEMBER, Decoration_Location,
                OPERANDS(as_literal(location + i * locations_taken(ir, s->leaf_type))));
    LIST_ADD(ir->arena, s->leaves, leaf->self);
  }
  LIST_ADD(ir->arena, s->leaves, 0);
}

static const char *obstacle_in(const Splitter *s) {
  const Node *variable = s->port.variable;
  if (locations_taken(s->ir, s->port.type) > MOST_LOCATIONS)
    return "a length is not fixed or is too large";
  if (variable->count > VARIABLE_INITIALIZER && !can_split_initializer(s))
    return "its initializer is over vertices, or is not made of plain constants";
  if (variable->traits & (TRAIT_LAID_OUT | TRAIT_LINKED) ||
      ir_has_decoration(s->ir, variable, Decoration_PerViewNV))
    return "transform feedback, linkage or views depend on its shape";
  return NULL;
}

static void split_variable(Splitter *s, Node *variable, uint32_t model) {
  Ir *ir = s->ir;
  const Node *location = ir_find_decoration(ir, variable, NO_MEMBER, Decoration_Location);
  s->port = (Port){variable, ir_pointee(ir, variable),
                   .is_arrayed = is_arrayed_port(ir, model, variable)};
  if (s->port.is_arrayed) s->port.type = ir_operand(ir, s->port.type, 0);
  if (!ir_exists(location) || !is_divisible(s->port.type)) return;
  const char *obstacle = obstacle_in(s);
  const Node *user = obstacle ? variable : find_groups(s);
  if (user) {
    job_warning(s->job, RULE_EDIT_LEFT_WHOLE, user, "%I is not split: %s",
                job_origin_id(s->job, variable),
                obstacle ? obstacle : "this does not name its parts by constant indices");
    return;
  }
  for (s->leaf_type = s->port.type; is_divisible(s->leaf_type);)
    s->leaf_type = ir_operand(ir, s->leaf_type, 0);
  const Node *pointer_type = port_pointer_type(ir, &s->port, s->leaf_type);
  make_leaves(s, pointer_type, note_value(location));
  for (uint32_t i = 0; i < s->groups.count && !job_failed(s->job); i++)
    redirect_users(s, s->groups.items[i]);
  for (uint32_t i = 1; i < s->groups.count; i++) ir_remove(ir, s->groups.items[i].pointer);
  ir_set_type(variable, pointer_type);
}

static void split_listed(Splitter *s, Node *entry_point) {
  Ir *ir = s->ir;
  for (uint32_t i = ir_interface_start(entry_point), end = entry_point->count; i < end; i++) {
    Node *variable = ir_operand(ir, entry_point, i);
    const uint32_t storage = ir_storage(ir, variable);
    if (variable->opcode != OpVariable || variable->self >= s->users.node_count ||
        (storage != StorageClass_Input && storage != StorageClass_Output))
      continue;
    if (!variable->mark) split_variable(s, variable, ir_literal(entry_point, ENTRY_MODEL));
    variable->mark = true;
    if (job_failed(s->job)) return;
    for (uint32_t at = s->first_leaf[variable->self]; at && s->leaves.items[at]; at++)
      ir_add(ir, entry_point, (Operand){s->leaves.items[at], true});
  }
}

void split_ports(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Splitter s = {.job = job, .ir = ir};
  flatten_groups_with(job, Decoration_Location);
  s.first_leaf = ARENA_NEW(ir->arena, uint32_t, ir->node_count);
  if (job_failed(job) || !ir_find_users(&s.users, ir)) return;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) global->mark = false;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    if (entry_point->opcode == OpEntryPoint && !job_failed(job)) split_listed(&s, entry_point);
}
