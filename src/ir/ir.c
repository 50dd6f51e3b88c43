#include "ir/ir.h"

enum { CACHE_LINE = 64, MOST_OPERANDS = UINT16_MAX - 1, MOST_NODES = 1 << 30 };

static bool grow_table(Ir *ir, uint32_t least) {
  const uint32_t capacity =
      least > 2 * ir->node_capacity ? least + least / 2 : 2 * ir->node_capacity;
  Node **nodes = ARENA_RAW(ir->arena, Node *, capacity);
  if (!nodes) return false;
  if (ir->node_count) memcpy(nodes, ir->nodes, ir->node_count * sizeof(Node *));
  ir->nodes = nodes;
  ir->node_capacity = capacity;
  return true;
}

bool ir_reserve(Ir *ir, uint32_t count) {
  enum { LEAST_SPARE = 32 };
  if (count <= (size_t)(ir->spare_end - ir->spare) && ir->spare) return true;
  if (count >= MOST_NODES / 2 || ir->node_count >= MOST_NODES / 4) ir->arena->failed = true;
  if (ir->arena->failed) return false;
  count += LEAST_SPARE + ir->node_count / 8;
  if (ir->node_count + count > ir->node_capacity && !grow_table(ir, ir->node_count + count))
    return false;
  /* A node is as large as a cache line, and should not straddle two. */
  char *memory = arena_take(ir->arena, count + 1, sizeof(Node));
  if (!memory) return false;
  ir->spare = (Node *)(void *)(memory + (0 - (uintptr_t)memory) %
                                            (sizeof(Node) == CACHE_LINE ? CACHE_LINE : 1));
  ir->spare_end = ir->spare + count;
  return true;
}

bool ir_init(Ir *ir, Arena *arena) {
  *ir = (Ir){.arena = arena, .version = SPVK_SPIRV_VERSION(1, 0), .bound = 1};
  if (!ir_reserve(ir, 0)) return false;
  while (ir->node_count < FIRST_FREE_REF) ir_allocate(ir);
  return LIST_ADD(arena, ir->places, (Place){0});
}

/* It shortens the way for the next reader. */
Node *ir_follow_forward(const Ir *ir, Node *node) {
  Node *end = node;
  while (end->forward) end = ir_node(ir, end->forward);
  for (Node *next; node != end; node = next) {
    next = ir_node(ir, node->forward);
    node->forward = end->self;
  }
  return end;
}

const char *ir_string(const Ir *ir, const Node *node, uint32_t index) {
  if (index >= node->count) return "";
  const uint32_t count = node->count - index;
  uint32_t *words = node->operands + index;
  if (host_is_big_endian()) {
    words = ARENA_RAW(ir->arena, uint32_t, count);
    if (!words) return "";
    for (uint32_t i = 0; i < count; i++) words[i] = swap_bytes(node->operands[index + i]);
  }
  return memchr(words, 0, count * sizeof *words) ? (const char *)words : "";
}

Node *ir_node_from(const Ir *ir, Ref ref) {
  for (; ref < ir->node_count; ref++) {
    Node *node = ir_node(ir, ref);
    if (node->parent && !ir_is_removed(node)) return node;
  }
  return ir_none(ir);
}

static uint32_t mask_words(uint32_t count) { return count ? (count - 1) / 32 : 0; }

/* Room for operands and their masks. NULL on failure. */
static uint32_t *take_operands(Ir *ir, uint32_t room) {
  const uint32_t masks = mask_words(room);
  uint32_t *memory = ARENA_RAW(ir->arena, uint32_t, masks + room);
  if (memory && masks) memset(memory, 0, masks * sizeof *memory);
  return memory ? memory + masks : NULL;
}

/* Gives `node` the operands of `source`, in new room. False on failure. */
static bool move_operands(Ir *ir, Node *node, const Node *source, uint32_t room) {
  uint32_t *operands = take_operands(ir, room);
  if (!operands) return false;
  for (uint32_t i = 0; i < source->count; i++) operands[i] = source->operands[i];
  for (uint32_t i = mask_words(source->count); i; i--) *(operands - i) = *(source->operands - i);
  node->operands = operands;
  node->count = source->count;
  node->id_mask = source->id_mask;
  return true;
}

void ir_set(Node *node, uint32_t index, Operand operand) {
  if (index >= node->count) return;
  uint32_t *mask = index < 32 ? &node->id_mask : node->operands - index / 32;
  *mask = (*mask & ~(1u << index % 32)) | (uint32_t)operand.is_id << index % 32;
  node->operands[index] = operand.word;
}

void ir_rewrite(Ir *ir, Node *node, uint32_t opcode, Operands operands) {
  if (operands.count > MOST_OPERANDS) ir->is_too_long = true;
  if (!ir_exists(node) || operands.count > MOST_OPERANDS) return;
  /* Even no operands get an address, as C allows no arithmetic on NULL. */
  if (operands.count > node->count || !node->operands) {
    uint32_t *room = take_operands(ir, operands.count);
    if (!room) return;
    node->operands = room;
    node->flags &= (uint8_t)~NODE_ROOMY;
  }
  node->opcode = (uint16_t)opcode;
  node->count = (uint16_t)operands.count;
  uint32_t mask = 0, i = 0;
  for (; i < operands.count && i < 32; i++) {
    node->operands[i] = operands.items[i].word;
    mask |= (uint32_t)operands.items[i].is_id << i;
  }
  node->id_mask = mask;
  for (; i < operands.count; i++) ir_set(node, i, operands.items[i]);
  node->set = is_ext_inst(opcode) ? ir_operand(ir, node, EXT_IMPORT)->set : SPVK_SET_None;
}

Node *ir_make(Ir *ir, uint32_t opcode, const Node *type, Operands operands) {
  Node *node = ir_allocate(ir);
  if (type) ir_set_type(node, type);
  ir_rewrite(ir, node, opcode, operands);
  return ir_failed(ir) ? ir_none(ir) : node;
}

Node *ir_copy(Ir *ir, const Node *node) {
  Node *copy = ir_allocate(ir);
  if (!ir_exists(copy) || !ir_exists(node) || !move_operands(ir, copy, node, node->count))
    return ir_none(ir);
  copy->opcode = node->opcode;
  copy->type = node->type;
  copy->place = node->place;
  copy->origin = node->origin;
  copy->flags = node->flags & (NODE_LOOP | NODE_DECLARED_AHEAD);
  copy->set = node->set;
  return copy;
}

void ir_add(Ir *ir, Node *node, Operand operand) {
  enum { LEAST_ROOM = 4 };
  const uint32_t count = node->count;
  if (count >= MOST_OPERANDS) ir->is_too_long = true;
  if (!ir_exists(node) || count >= MOST_OPERANDS) return;
  if (!(node->flags & NODE_ROOMY) || (count >= LEAST_ROOM && !(count & (count - 1)))) {
    uint32_t room = LEAST_ROOM;
    while (room <= count) room *= 2;
    if (!move_operands(ir, node, node, room)) return;
    node->flags |= NODE_ROOMY;
  }
  ir_set(node, node->count++, operand);
}

void ir_add_string(Ir *ir, Node *node, const char *string) {
  uint32_t word = 0;
  for (size_t i = 0; !ir_failed(ir); i++) {
    word |= (uint32_t)(unsigned char)string[i] << i % 4 * 8;
    if (string[i] && i % 4 != 3) continue;
    ir_add(ir, node, as_literal(word));
    if (!string[i]) return;
    word = 0;
  }
}

void ir_add_from(Ir *ir, Node *node, const Node *other, uint32_t first) {
  for (uint32_t i = first, end = other->count; i < end; i++) ir_add(ir, node, ir_get(other, i));
}

void ir_truncate(Node *node, uint32_t count) {
  if (count >= node->count) return;
  node->count = (uint16_t)count;
  if (count < 32) node->id_mask &= (1u << count) - 1;
}

static ALWAYS_INLINE void unlink_run(Ir *ir, Node *parent, const Node *first, const Node *last) {
  if (parent->first == first->self)
    parent->first = last->next;
  else
    ir_node(ir, first->previous)->next = last->next;
  const Ref follower = last->next ? last->next : parent->first;
  if (follower) ir_node(ir, follower)->previous = first->previous;
}

static ALWAYS_INLINE void unlink_node(Ir *ir, const Node *node) {
  if (node->parent && node->opcode != OpFunctionParameter)
    unlink_run(ir, ir_parent(ir, node), node, node);
}

static ALWAYS_INLINE void link_run(Ir *ir, Node *parent, const Node *before, Node *first,
                                   Node *last) {
  last->parent = parent->self;
  last->next = before && before->parent == parent->self ? before->self : 0;
  if (!parent->first) {
    parent->first = first->self;
    first->previous = last->self;
    return;
  }
  Node *follower = ir_node(ir, last->next ? last->next : parent->first);
  first->previous = follower->previous;
  follower->previous = last->self;
  if (last->next == parent->first)
    parent->first = first->self;
  else
    ir_node(ir, first->previous)->next = first->self;
}

Node *ir_insert(Ir *ir, Node *parent, Node *before, Node *node) {
  if (before && ir_is_removed(before)) before = ir_next(ir, before);
  if (!ir_exists(node) || !ir_exists(parent) || ir_is_removed(node) || node == before) return node;
  unlink_node(ir, node);
  link_run(ir, parent, before, node, node);
  return node;
}

void ir_move_run(Ir *ir, Node *first, const Node *end, Node *parent, const Node *before) {
  if (!ir_exists(first) || first == end || !ir_exists(parent)) return;
  Node *source = ir_parent(ir, first), *last = first;
  const Ref stop = end ? end->self : 0;
  for (; last->next && last->next != stop; last = ir_node(ir, last->next))
    last->parent = parent->self;
  unlink_run(ir, source, first, last);
  link_run(ir, parent, before, first, last);
}

static void flag_children(Ir *ir, const Node *parent) {
  for (Node *child = ir_first(ir, parent); ir_exists(child); child = ir_node(ir, child->next))
    child->flags |= NODE_REMOVED;
}

static void flag_contents(Ir *ir, const Node *function) {
  for (Node *block = ir_first(ir, function); ir_exists(block); block = ir_node(ir, block->next))
    flag_children(ir, block);
  flag_children(ir, function);
  for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++) {
    Node *parameter = ir_node(ir, function->operands[i]);
    if (parameter->parent == function->self) parameter->flags |= NODE_REMOVED;
  }
}

void ir_remove(Ir *ir, Node *node) {
  if (!ir_exists(node) || ir_is_removed(node)) return;
  unlink_node(ir, node);
  node->flags |= NODE_REMOVED;
  if (node->opcode == OpLabel) flag_children(ir, node);
  if (node->opcode == OpFunction) flag_contents(ir, node);
}

void ir_replace(Ir *ir, Node *node, Node *value) {
  value = ir_resolve(ir, value->self);
  if (!ir_exists(node) || !ir_exists(value) || node == value || node->forward) return;
  ir_remove(ir, node);
  node->forward = value->self;
}

Node *ir_add_parameter(Ir *ir, Node *function, const Node *type) {
  Node *parameter = ir_make(ir, OpFunctionParameter, type, NO_OPERANDS);
  if (!ir_exists(parameter)) return parameter;
  parameter->parent = function->self;
  ir_add(ir, function, as_id(parameter));
  return parameter;
}

void ir_put_declarations_first(Ir *ir) {
  Node *section = ir_section(ir, SECTION_FUNCTIONS), *first_body = NULL;
  for (Node *function = ir_first(ir, section), *next; ir_exists(function); function = next) {
    next = ir_next(ir, function);
    if (function->opcode != OpFunction) continue;
    if (function->first && !first_body) first_body = function;
    if (!function->first && first_body) ir_insert(ir, section, first_body, function);
  }
}

void ir_set_id(Ir *ir, const Node *node, uint32_t id) {
  while (ir->ids.count <= node->self)
    if (!LIST_ADD(ir->arena, ir->ids, 0)) return;
  if (ir_exists(node)) ir->ids.items[node->self] = id;
  if (id >= ir->bound) ir->bound = id + 1;
}

uint32_t ir_add_place(Ir *ir, Place place) {
  if (!place.line && !place.debug_line && !place.scope) return 0;
  return LIST_ADD(ir->arena, ir->places, place) ? ir->places.count - 1 : 0;
}

Cursor cursor_after(Ir *ir, const Node *node) {
  Node *next = ir_next(ir, node);
  while (next->opcode == OpPhi || is_variable(next->opcode)) next = ir_next(ir, next);
  return (Cursor){ir, ir_parent(ir, node), next, node->place};
}

Node *ir_put(Cursor cursor, Node *node) {
  if (ir_exists(node)) node->place = cursor.place;
  return ir_insert(cursor.ir, cursor.block, cursor.before, node);
}

Node *ir_emit(Cursor cursor, uint32_t opcode, const Node *type, Operands operands) {
  return ir_put(cursor, ir_make(cursor.ir, opcode, type, operands));
}
