/* Structs that are decorated as the whole of a buffer or of an interface. */
#ifndef VALIDATE_CORE_BLOCK_STRUCTS_H
#define VALIDATE_CORE_BLOCK_STRUCTS_H

#include "analysis/types.h"
#include "module/decorations.h"

static inline bool is_plain_block(const Module *module, const Type *type) {
  return type->kind == STRUCT && has_decoration(module, type->id, Decoration_Block);
}

static inline bool is_buffer_block(const Module *module, const Type *type) {
  return type->kind == STRUCT && has_decoration(module, type->id, Decoration_BufferBlock);
}

static inline bool is_any_block(const Module *module, const Type *type) {
  return is_plain_block(module, type) || is_buffer_block(module, type);
}

/* Whether any member of a struct is a struct or an array. */
static inline bool holds_aggregates(const Type *structure) {
  return structure->depth > 1 || structure->contains & ARRAY;
}

/* What one descriptor of a variable holds: the variable's type, or its element. */
static inline const Type *without_descriptor_array(const Type *type) {
  return is_kind(type, ARRAY) ? type->element : type;
}

#endif
