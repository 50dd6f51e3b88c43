#include "rewrite/resources.h"

enum { MOST_INDEXES = 64 };

uint32_t held_by(const Contents *contents, const Node *type) {
  if (is_pointer_type(type))
    return ir_literal(type, POINTER_STORAGE) == StorageClass_PhysicalStorageBuffer
               ? 0
               : HOLDS_LOGICAL_POINTER;
  if (is_resource_type(type)) return HOLDS_RESOURCE;
  return type->self < contents->count ? contents->of_type[type->self] : 0;
}

static bool is_only_stored(const Module *module, const Node *type) {
  const uint32_t width = scalar_width(type);
  const uint32_t needed = width == 8                    ? Capability_Int8
                          : type->opcode == OpTypeFloat ? Capability_Float16
                                                        : Capability_Int16;
  return width && width < 32 && !has_capability(module, needed);
}

bool survey_contents(Contents *contents, Ir *ir, const Module *module) {
  *contents = (Contents){ARENA_NEW(ir->arena, uint8_t, ir->node_count), ir->node_count};
  if (!contents->of_type) return false;
  FOR_EACH_IN_SECTION(type, ir, SECTION_GLOBALS) {
    uint32_t held = is_only_stored(module, type) ? HOLDS_STORED_NUMBER : 0;
    if (opcode_is(type->opcode, CLASS(COMPOSITE_TYPE)))
      FOR_EACH_ID(i, type) held |= held_by(contents, ir_operand(ir, type, i));
    contents->of_type[type->self] = (uint8_t)held;
  }
  return true;
}

void clear_marks(const Ir *ir) {
  for (Ref ref = 0; ref < ir->node_count; ref++) ir_node(ir, ref)->mark = 0;
}

void inherit_non_uniform(Ir *ir, const Node *source, const Node *node) {
  if (source->traits & ~node->traits & TRAIT_NON_UNIFORM)
    ir_decorate(ir, node, NO_MEMBER, Decoration_NonUniform, NO_OPERANDS);
}

Node *extend_pointer(Cursor cursor, const Node *pointer, const Node *pointee) {
  Ir *ir = cursor.ir;
  const Node *type = ir_pointer_type(ir, ir_storage(ir, pointer), pointee);
  Node *chain = ir_emit(cursor, OpAccessChain, type, NO_OPERANDS);
  if (is_typed_chain(pointer))
    ir_add_from(ir, chain, pointer, 0);
  else
    ir_add(ir, chain, as_id(pointer));
  inherit_non_uniform(ir, pointer, chain);
  return chain;
}

static void take_over(Ir *ir, Node *node, Node *successor, const Node *type) {
  if (!ir_exists(successor)) return;
  FOR_EACH_NOTE(note, ir, node)
    if (note_decoration(note) != Decoration_NonUniform) ir_copy_note(ir, note, successor);
  inherit_non_uniform(ir, node, successor);
  successor->mark = type->mark;
  ir_replace(ir, node, successor);
}

static void straighten_pointer(Ir *ir, Node *node, const Node *base) {
  const Node *pointee = ir_pointee(ir, node);
  if (is_typed_chain(node) && !is_typed_chain(base)) {
    node->mark = pointee->mark;
  } else if (base->count + node->count <= MOST_INDEXES) {
    Node *chain = extend_pointer(cursor_before(ir, node), base, pointee);
    ir_add_from(ir, chain, node, 1);
    take_over(ir, node, chain, pointee);
  }
}

/* The part is loaded where the whole was, since a buffer may have changed by now. */
static void load_part(Ir *ir, Node *part, Node *load) {
  const Node *pointer = ir_operand(ir, load, 0), *type = ir_type(ir, part);
  if (pointer->count + part->count > MOST_INDEXES) return;
  Node *chain = extend_pointer(cursor_before(ir, load), pointer, type);
  for (uint32_t i = 1; i < part->count; i++)
    ir_add(ir, chain, as_id(ir_uint(ir, ir_literal(part, i))));
  if (ir_exists(chain)) chain->mark = type->mark;
  take_over(ir, part, ir_emit(cursor_before(ir, load), OpLoad, type, OPERANDS(as_id(chain))), type);
}

static void straighten(Ir *ir, Node *node) {
  Node *base = ir_operand(ir, node, 0);
  if (!base->mark || !base->type) return;
  if (base->opcode == OpLoad) {
    if (node->opcode == OpCompositeExtract || node->opcode == OpCopyObject)
      load_part(ir, node, base);
  } else if (is_typed_chain(node) || node->opcode == OpCopyObject) {
    straighten_pointer(ir, node, base);
  } else if (node->opcode == OpLoad && node->count == 1) {
    node->mark = true;
  }
}

void straighten_accesses(Ir *ir) {
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) straighten(ir, node);
  remove_idle_marked(ir);
}

static void count_uses(const Ir *ir, const Node *node, uint32_t *uses, uint32_t step) {
  if (!ir_is_debug_info(node))
    FOR_EACH_ID(i, node) uses[ir_operand(ir, node, i)->self] += step;
}

static void remove_idle_of(Ir *ir, const Node *function, uint32_t *uses) {
  for (Node *block = ir_last(ir, function); ir_exists(block); block = ir_previous(ir, block))
    for (Node *node = ir_last(ir, block), *previous; ir_exists(node); node = previous) {
      previous = ir_previous(ir, node);
      if (!node->mark || uses[node->self]) continue;
      count_uses(ir, node, uses, UINT32_MAX);
      ir_remove(ir, node);
    }
}

void remove_idle_marked(Ir *ir) {
  uint32_t *uses = ARENA_NEW(ir->arena, uint32_t, ir->node_count);
  if (!uses) return;
  FOR_EACH_NODE(node, ir)
    if (!is_note(node)) count_uses(ir, node, uses, 1);
  FOR_EACH_FUNCTION(function, ir) remove_idle_of(ir, function, uses);
  FOR_EACH_NODE(node, ir)
    if (ir_is_debug_info(node) && !ir_is_global(node))
      FOR_EACH_ID(i, node)
        if (ir_is_removed(ir_operand(ir, node, i))) ir_remove(ir, node);
}

static void bring_sampled_images(Ir *ir, Node *user) {
  FOR_EACH_ID(i, user) {
    const Node *value = ir_operand(ir, user, i);
    if (value->opcode != OpSampledImage || value->parent == user->parent) continue;
    const Node *copy = ir_put(cursor_before(ir, user), ir_copy(ir, value));
    inherit_non_uniform(ir, value, copy);
    ir_set(user, i, as_id(copy));
  }
}

void keep_sampled_images_local(Ir *ir) {
  const Ref first_copy = ir->node_count;
  FOR_EACH_NODE(user, ir)
    if (user->self < first_copy && user->opcode != OpPhi && ir_parent(ir, user)->opcode == OpLabel)
      bring_sampled_images(ir, user);
}
