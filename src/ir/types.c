#include "ir/types.h"

uint64_t ir_part_count(const Ir *ir, const Node *type) {
  uint64_t length;
  switch (type->opcode) {
  case OpTypeVector:
  case OpTypeMatrix: return ir_literal(type, 1);
  case OpTypeStruct: return type->count;
  case OpTypeArray: return ir_scalar_bits(ir, ir_operand(ir, type, 1), &length) ? length : 0;
  default: return 0;
  }
}

Node *ir_part_type(const Ir *ir, const Node *type, uint64_t index) {
  if (type->opcode == OpTypeStruct)
    return index < type->count ? ir_operand(ir, type, (uint32_t)index) : ir_none(ir);
  return opcode_is(type->opcode, CLASS(COMPOSITE_TYPE)) ? ir_operand(ir, type, 0) : ir_none(ir);
}

Node *ir_void_type(Ir *ir) { return ir_intern(ir, OpTypeVoid, NULL, NO_OPERANDS); }
Node *ir_bool_type(Ir *ir) { return ir_intern(ir, OpTypeBool, NULL, NO_OPERANDS); }

Node *ir_int_type(Ir *ir, uint32_t width, bool is_signed) {
  return ir_intern(ir, OpTypeInt, NULL, OPERANDS(as_literal(width), as_literal(is_signed)));
}

Node *ir_float_type(Ir *ir, uint32_t width) {
  return ir_intern(ir, OpTypeFloat, NULL, OPERANDS(as_literal(width)));
}

Node *ir_vector_type(Ir *ir, Node *component, uint32_t count) {
  if (count == 1) return component;
  return ir_intern(ir, OpTypeVector, NULL, OPERANDS(as_id(component), as_literal(count)));
}

Node *ir_pointer_type(Ir *ir, uint32_t storage, const Node *pointee) {
  return ir_intern(ir, OpTypePointer, NULL, OPERANDS(as_literal(storage), as_id(pointee)));
}

bool ir_scalar_bits(const Ir *ir, const Node *node, uint64_t *bits) {
  *bits = node->opcode == OpConstantTrue;
  if (node->opcode == OpConstantTrue || node->opcode == OpConstantFalse) return true;
  if (node->opcode == OpConstantNull) return is_scalar_type(ir_type(ir, node));
  if (node->opcode != OpConstant || node->count > 2) return false;
  const uint32_t width = scalar_width(ir_type(ir, node));
  if (!width || width > 64) return false;
  *bits = ((uint64_t)ir_literal(node, 1) << 32 | ir_literal(node, 0)) & low_bits(width);
  return true;
}

Node *ir_scalar(Ir *ir, const Node *type, uint64_t bits) {
  if (type->opcode == OpTypeBool)
    return ir_intern(ir, bits & 1 ? OpConstantTrue : OpConstantFalse, type, NO_OPERANDS);
  const uint32_t width = scalar_width(type);
  if (!width || width > 64) return ir_none(ir);
  bits = is_signed_type(type) ? extend_sign(bits, width) : bits & low_bits(width);
  const Operand words[] = {as_literal((uint32_t)bits), as_literal((uint32_t)(bits >> 32))};
  return ir_intern(ir, OpConstant, type, (Operands){words, width > 32 ? 2 : 1});
}

Node *ir_uint(Ir *ir, uint32_t value) { return ir_scalar(ir, ir_int_type(ir, 32, false), value); }

Node *ir_null(Ir *ir, const Node *type) {
  return is_scalar_type(type) && scalar_width(type) <= 64
             ? ir_scalar(ir, type, 0)
             : ir_intern(ir, OpConstantNull, type, NO_OPERANDS);
}

Node *ir_undef(Ir *ir, const Node *type) { return ir_intern(ir, OpUndef, type, NO_OPERANDS); }
