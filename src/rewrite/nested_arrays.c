/* Vulkan binds arrays of resources, but not arrays of those. */
#include "ir/users.h"
#include "rewrite/resources.h"
#include "rewrite/rewrite.h"

enum { MOST_DIMENSIONS = 16 };

typedef struct {
  uint64_t lengths[MOST_DIMENSIONS]; /* outermost first; 0 unless fixed */
  uint32_t count;
  bool is_unbounded; /* the outermost is a runtime array */
  Node *element;
} Dimensions;

static Dimensions dimensions_of(const Ir *ir, const Node *variable) {
  Dimensions all = {.element = ir_pointee(ir, variable)};
  all.is_unbounded = all.element->opcode == OpTypeRuntimeArray;
  while (is_array_type(all.element) && all.count < MOST_DIMENSIONS) {
    all.lengths[all.count++] = ir_part_count(ir, all.element);
    all.element = ir_operand(ir, all.element, 0);
  }
  return all;
}

bool is_nested_resource_array(const Ir *ir, const Node *variable) {
  if (variable->opcode != OpVariable) return false;
  const uint32_t storage = ir_literal(variable, VARIABLE_STORAGE);
  const Dimensions all = dimensions_of(ir, variable);
  if (all.count < 2) return false;
  if (storage == StorageClass_UniformConstant) return is_resource_type(all.element);
  return (storage == StorageClass_Uniform || storage == StorageClass_StorageBuffer) &&
         all.element->traits & (TRAIT_BLOCK | TRAIT_BUFFER_BLOCK);
}

/* The product of the lengths, an unbounded one aside. 0 if it is not known, or too large. */
static uint32_t flat_length(const Dimensions *all) {
  uint64_t product = 1;
  for (uint32_t i = all->is_unbounded; i < all->count; i++) {
    if (all->lengths[i] > INT32_MAX) return 0;
    product *= all->lengths[i];
    if (product > INT32_MAX) return 0;
  }
  return (uint32_t)product;
}

/* OpIAdd or OpIMul in 32 bits, folded where it can be. */
static Node *compute(Cursor cursor, uint32_t opcode, Node *a, Node *b) {
  Ir *ir = cursor.ir;
  uint64_t left, right;
  const bool knows_left = ir_scalar_bits(ir, a, &left), knows_right = ir_scalar_bits(ir, b, &right);
  if (knows_left && knows_right)
    return ir_uint(ir, (uint32_t)(opcode == OpIAdd ? left + right : left * right));
  if (opcode == OpIAdd && knows_left && !left) return b;
  if (opcode == OpIAdd && knows_right && !right) return a;
  const Node *type = ir_int_type(ir, 32, false);
  Node *result = ir_emit(cursor, opcode, type, OPERANDS(as_id(a), as_id(b)));
  inherit_non_uniform(ir, a, result);
  inherit_non_uniform(ir, b, result);
  return result;
}

static Node *in_32_bits(Cursor cursor, Node *index) {
  Ir *ir = cursor.ir;
  uint64_t bits;
  if (scalar_width(ir_type(ir, index)) == 32) return index;
  if (ir_scalar_bits(ir, index, &bits)) return ir_uint(ir, (uint32_t)bits);
  Node *result = ir_emit(cursor, OpUConvert, ir_int_type(ir, 32, false), OPERANDS(as_id(index)));
  inherit_non_uniform(ir, index, result);
  return result;
}

static void flatten_chain(Ir *ir, Node *chain, const Dimensions *all) {
  const Cursor cursor = cursor_before(ir, chain);
  Node *index = in_32_bits(cursor, ir_operand(ir, chain, 1));
  for (uint32_t i = 1; i < all->count; i++) {
    index = compute(cursor, OpIMul, index, ir_uint(ir, (uint32_t)all->lengths[i]));
    index = compute(cursor, OpIAdd, index, in_32_bits(cursor, ir_operand(ir, chain, 1 + i)));
  }
  uint32_t kept = 1;
  ir_set(chain, kept++, as_id(index));
  for (uint32_t i = 1 + all->count; i < chain->count; i++) ir_set(chain, kept++, ir_get(chain, i));
  ir_truncate(chain, kept);
}

static void flatten_variable(Ir *ir, const Users *users, Node *variable) {
  const Dimensions all = dimensions_of(ir, variable);
  FOR_EACH_USER(use, users, variable) {
    const Node *user = ir_node(ir, use->node);
    if (!only_mentions(user) && !is_note(user) &&
        (!is_typed_chain(user) || use->operand || user->count <= all.count))
      return;
  }
  FOR_EACH_USER(use, users, variable)
    if (is_typed_chain(ir_node(ir, use->node))) flatten_chain(ir, ir_node(ir, use->node), &all);
  const Node *flat =
      all.is_unbounded
          ? ir_intern(ir, OpTypeRuntimeArray, NULL, OPERANDS(as_id(all.element)))
          : ir_intern(ir, OpTypeArray, NULL,
                      OPERANDS(as_id(all.element), as_id(ir_uint(ir, flat_length(&all)))));
  ir_set_type(variable, ir_pointer_type(ir, ir_storage(ir, variable), flat));
}

static bool can_flatten(const Ir *ir, const Node *variable) {
  if (!is_nested_resource_array(ir, variable) || variable->count > VARIABLE_INITIALIZER)
    return false;
  const Dimensions all = dimensions_of(ir, variable);
  return flat_length(&all);
}

void flatten_resource_arrays(Ir *ir) {
  bool has_any = false;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) has_any |= can_flatten(ir, global);
  if (!has_any) return;
  clear_marks(ir);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    global->mark = is_array_type(global) || can_flatten(ir, global);
  straighten_accesses(ir);
  Users users;
  if (!ir_find_users(&users, ir)) return;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable && global->mark) flatten_variable(ir, &users, global);
}
