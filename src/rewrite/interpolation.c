/* HLSL interpolates a value, and SPIR-V the input that it came from. Interpolation goes component
 * by component, so it can be done before whatever only moves components about. */
#include "rewrite/resources.h"
#include "rewrite/rewrite.h"

enum { MOST_DEPTH = 4, MOST_COMPONENTS = 4 };

bool is_interpolation(const Node *node) {
  return ir_is_ext(node, SPVK_SET_Glsl, Glsl_InterpolateAtCentroid) ||
         ir_is_ext(node, SPVK_SET_Glsl, Glsl_InterpolateAtSample) ||
         ir_is_ext(node, SPVK_SET_Glsl, Glsl_InterpolateAtOffset);
}

static bool is_part_of_input(const Ir *ir, const Node *value, uint32_t depth) {
  const Node *source = ir_operand(ir, value, 0);
  if (value->opcode == OpLoad) return ir_storage(ir, source) == StorageClass_Input;
  return value->opcode == OpCompositeExtract && depth < MOST_DEPTH &&
         is_part_of_input(ir, source, depth + 1);
}

static bool moves_components(const Node *value) {
  return value->opcode == OpCopyObject || value->opcode == OpCompositeExtract ||
         value->opcode == OpCompositeInsert || value->opcode == OpVectorShuffle ||
         (value->opcode == OpCompositeConstruct && value->count <= MOST_COMPONENTS);
}

static bool is_the_same_everywhere(const Node *value) {
  return opcode_is(value->opcode, CLASS(CONSTANT_OR_UNDEF));
}

static bool can_interpolate(const Ir *ir, const Node *value, uint32_t depth) {
  if (ir_component_type(ir, ir_type(ir, value))->opcode != OpTypeFloat) return false;
  if (is_the_same_everywhere(value) || is_part_of_input(ir, value, 0)) return true;
  if (depth == MOST_DEPTH || !moves_components(value)) return false;
  FOR_EACH_ID(i, value)
    if (!can_interpolate(ir, ir_operand(ir, value, i), depth + 1)) return false;
  return true;
}

static Node *pointer_to(Cursor cursor, const Node *value) {
  Ir *ir = cursor.ir;
  Node *source = ir_operand(ir, value, 0);
  if (value->opcode == OpLoad) return source;
  Node *chain = extend_pointer(cursor, pointer_to(cursor, source), ir_type(ir, value));
  for (uint32_t i = 1; i < value->count; i++)
    ir_add(ir, chain, as_id(ir_uint(ir, ir_literal(value, i))));
  return chain;
}

static Node *interpolate(Cursor cursor, const Node *interpolation, Node *value) {
  Ir *ir = cursor.ir;
  if (is_the_same_everywhere(value)) return value;
  const bool is_input = is_part_of_input(ir, value, 0);
  Node *result = ir_copy(ir, is_input ? interpolation : value);
  if (is_input) {
    ir_set_type(result, ir_type(ir, value));
    ir_set(result, INTERPOLANT, as_id(pointer_to(cursor, value)));
    ir_copy_decorations(ir, interpolation, result);
  } else {
    FOR_EACH_ID(i, result)
      ir_set(result, i, as_id(interpolate(cursor, interpolation, ir_operand(ir, result, i))));
  }
  return ir_put(cursor, result);
}

static bool mend_interpolant(Ir *ir, Node *interpolation) {
  Node *value = ir_operand(ir, interpolation, INTERPOLANT);
  if (!can_interpolate(ir, value, 0)) return false;
  if (is_part_of_input(ir, value, 0))
    ir_set(interpolation, INTERPOLANT, as_id(pointer_to(cursor_before(ir, interpolation), value)));
  else
    ir_replace(ir, interpolation,
               interpolate(cursor_before(ir, interpolation), interpolation, value));
  return true;
}

bool mend_interpolants(Ir *ir, const Node *function) {
  bool has_changed = false;
  FOR_EACH_CHILD(block, ir, function)
    FOR_EACH_CHILD(node, ir, block)
      has_changed |= is_interpolation(node) && mend_interpolant(ir, node);
  return has_changed;
}
