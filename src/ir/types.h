/* Reading and making types and constants. A question about the wrong sort of node is answered with
 * none, 0 or false. */
#ifndef IR_TYPES_H
#define IR_TYPES_H

#include "ir/intern.h"

enum { POINTER_STORAGE, POINTER_POINTEE };
#define NO_STORAGE UINT32_MAX

static inline bool is_pointer_type(const Node *type) {
  return type->opcode == OpTypePointer || type->opcode == OpTypeUntypedPointerKHR;
}

static inline bool is_scalar_type(const Node *type) {
  return type->opcode == OpTypeBool || type->opcode == OpTypeInt || type->opcode == OpTypeFloat;
}

/* Of an integer or float type. */
static inline uint32_t scalar_width(const Node *type) {
  return type->opcode == OpTypeInt || type->opcode == OpTypeFloat ? ir_literal(type, 0) : 0;
}

static inline bool is_signed_type(const Node *type) {
  return type->opcode == OpTypeInt && ir_literal(type, 1);
}

/* These two take a value that is a pointer. */
static inline uint32_t ir_storage(const Ir *ir, const Node *pointer) {
  const Node *type = ir_type(ir, pointer);
  return is_pointer_type(type) ? ir_literal(type, POINTER_STORAGE) : NO_STORAGE;
}

static inline Node *ir_pointee(const Ir *ir, const Node *pointer) {
  const Node *type = ir_type(ir, pointer);
  return type->opcode == OpTypePointer ? ir_operand(ir, type, POINTER_POINTEE) : ir_none(ir);
}

/* The components of a vector type, and 1 for a scalar type. */
static inline uint32_t component_count(const Node *type) {
  return type->opcode == OpTypeVector ? ir_literal(type, 1) : is_scalar_type(type);
}

/* A vector's component type. Any other type is its own. */
static inline Node *ir_component_type(const Ir *ir, Node *type) {
  return type->opcode == OpTypeVector ? ir_operand(ir, type, 0) : type;
}

/* The members, elements, columns or components of a composite type. 0 if that is not fixed. */
uint64_t ir_part_count(const Ir *ir, const Node *type);

/* Only a struct minds the index. */
Node *ir_part_type(const Ir *ir, const Node *type, uint64_t index);

Node *ir_void_type(Ir *ir);
Node *ir_bool_type(Ir *ir);
Node *ir_int_type(Ir *ir, uint32_t width, bool is_signed);
Node *ir_float_type(Ir *ir, uint32_t width);
Node *ir_vector_type(Ir *ir, Node *component, uint32_t count); /* a count of 1 gives the scalar */
Node *ir_pointer_type(Ir *ir, uint32_t storage, const Node *pointee);

/* Specialization constants are not among these. */
static inline bool is_fixed_constant(const Node *node) {
  return (node->opcode >= OpConstantTrue && node->opcode <= OpConstantComposite) ||
         node->opcode == OpConstantNull;
}

/* The bits of a fixed scalar constant of up to 64 bits, not sign-extended. */
bool ir_scalar_bits(const Ir *ir, const Node *node, uint64_t *bits);

/* A Boolean, integer or float constant, from the low bits of `bits`. */
Node *ir_scalar(Ir *ir, const Node *type, uint64_t bits);
Node *ir_uint(Ir *ir, uint32_t value);
Node *ir_null(Ir *ir, const Node *type); /* a plain zero, if the type is a scalar */
Node *ir_undef(Ir *ir, const Node *type);

#endif
