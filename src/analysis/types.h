/* Facts about each type, worked out once.
 *
 * Anything that is not a type resolves to the "none" type, whose kind is 0 and whose element is
 * itself, so no accessor returns NULL. A type only ever contains types declared before it, or
 * pointers: walks end as long as they do not follow pointers. Types compare by address. */
#ifndef ANALYSIS_TYPES_H
#define ANALYSIS_TYPES_H

#include "module/module.h"

/* A type has exactly one of these bits, so a set of acceptable types is a mask. */
typedef uint32_t Kinds;
enum {
  VOID_TYPE = 1 << 0,
  BOOL_SCALAR = 1 << 1,
  UINT_SCALAR = 1 << 2,
  SINT_SCALAR = 1 << 3,
  FLOAT_SCALAR = 1 << 4,
  BOOL_VECTOR = 1 << 5, /* vectors: OpTypeVector and OpTypeVectorIdEXT */
  UINT_VECTOR = 1 << 6,
  SINT_VECTOR = 1 << 7,
  FLOAT_VECTOR = 1 << 8,
  OTHER_VECTOR = 1 << 9,
  MATRIX = 1 << 10,
  SIZED_ARRAY = 1 << 11,
  RUNTIME_ARRAY = 1 << 12,
  STRUCT = 1 << 13,
  TYPED_POINTER = 1 << 14,
  UNTYPED_POINTER = 1 << 15,
  FUNCTION_TYPE = 1 << 16,
  IMAGE = 1 << 17,
  SAMPLER = 1 << 18,
  SAMPLED_IMAGE = 1 << 19,
  COOP_MATRIX_KHR = 1 << 20,
  COOP_MATRIX_NV = 1 << 21,
  TENSOR = 1 << 22,
  ACCELERATION_STRUCTURE = 1 << 23,
  RAY_QUERY = 1 << 24,
  OTHER_OPAQUE = 1 << 25,
  OTHER_TYPE = 1 << 26,

  INT_SCALAR = UINT_SCALAR | SINT_SCALAR,
  INT_VECTOR = UINT_VECTOR | SINT_VECTOR,
  NUMERIC_SCALAR = INT_SCALAR | FLOAT_SCALAR,
  NUMERIC_VECTOR = INT_VECTOR | FLOAT_VECTOR,
  SCALAR = BOOL_SCALAR | NUMERIC_SCALAR,
  VECTOR = BOOL_VECTOR | NUMERIC_VECTOR | OTHER_VECTOR,
  BOOLS = BOOL_SCALAR | BOOL_VECTOR, /* plurals: a scalar or a vector */
  UINTS = UINT_SCALAR | UINT_VECTOR,
  INTS = INT_SCALAR | INT_VECTOR,
  FLOATS = FLOAT_SCALAR | FLOAT_VECTOR,
  ARRAY = SIZED_ARRAY | RUNTIME_ARRAY,
  POINTER = TYPED_POINTER | UNTYPED_POINTER,
  COOP_MATRIX = COOP_MATRIX_KHR | COOP_MATRIX_NV,
  COMPOSITE = VECTOR | MATRIX | ARRAY | STRUCT | COOP_MATRIX,
  OPAQUE_TYPE = IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE | RAY_QUERY | OTHER_OPAQUE,
  ANY_TYPE = (1 << 27) - 1
};

/* What a type has in it, at any depth. */
typedef uint16_t Traits;
enum {
  HAS_INT8 = 1 << 0,
  HAS_INT16 = 1 << 1,
  HAS_INT64 = 1 << 2,
  HAS_FLOAT16 = 1 << 3, /* IEEE only */
  HAS_FLOAT64 = 1 << 4,
  HAS_BFLOAT16 = 1 << 5,
  HAS_FLOAT8 = 1 << 6,      /* E4M3 or E5M2 */
  HAS_MICRO_FLOAT = 1 << 7, /* any other encoding */
  HAS_UNKNOWN_LENGTH = 1 << 8,
  HAS_LOGICAL_POINTER = 1 << 9, /* any storage class but PhysicalStorageBuffer */
  HAS_BROKEN_PART = 1 << 10,    /* an id that should name an earlier type, and does not */
  HAS_COOP_MATRIX = 1 << 11
};

typedef struct Type {
  const uint32_t *words; /* of its declaration */
  /* A vector's component, a matrix's column, an array's or tensor's element, a pointer's pointee,
   * an image's sampled type, a sampled image's image, or a function's return type. */
  const struct Type *element;
  const struct Type *scalar; /* itself, or inside a vector or any kind of matrix; otherwise none */
  uint32_t id;
  Kinds kind;
  Kinds contains; /* its own kind and those inside it, short of what a pointer points to */
  /* 1 for a scalar, or the components, columns, elements, members or parameters. It is 0 where no
   * plain constant gives it, and stops at UINT32_MAX. */
  uint32_t count;
  uint32_t width;         /* of `scalar`, in bits; 0 for a Boolean */
  uint32_t storage_class; /* of a pointer; otherwise NO_STORAGE_CLASS */
  uint32_t depth;         /* of structs directly in structs; 0 for any other type */
  uint16_t opcode;
  uint16_t encoding; /* of a float `scalar`: an FPEncoding, or SPVK_ENCODING_IEEE */
  Traits traits;     /* short of what a pointer points to */
  Traits reaches;    /* through pointers and function types too, bar forward references */
} Type;

#define NO_STORAGE_CLASS UINT32_MAX

typedef struct {
  const Module *module;
  Type *all;     /* in the order of Module.types; entry 0 is the none type */
  Traits traits; /* of any of them */
} Types;

/* False if memory ran out. */
bool types_build(Types *types, Arena *arena, const Module *module);

/* For tables by type. */
static inline uint32_t type_index(const Types *types, const Type *type) {
  return (uint32_t)(type - types->all);
}

/* The type that an id declares. */
static inline const Type *type_named(const Types *types, uint32_t id) {
  const Def *def = def_of(types->module, id);
  return &types->all[def->is_type ? def->index : 0];
}

/* The type of the value that an id names. */
static inline const Type *type_of(const Types *types, uint32_t id) {
  return &types->all[def_of(types->module, id)->type];
}

/* The type that a word of `owner`'s declaration names, if it may be part of `owner`. */
static inline const Type *part_type(const Types *types, const Type *owner, uint32_t word) {
  const Type *part = type_named(types, owner->words[word]);
  return part < owner || part->kind & POINTER ? part : types->all;
}

/* A struct's member, or the element of any other composite. */
static inline const Type *member_type(const Types *types, const Type *type, uint32_t index) {
  if (type->kind != STRUCT) return type->element;
  return index < type->count ? part_type(types, type, 2 + index) : types->all;
}

static inline const Type *parameter_type(const Types *types, const Type *function, uint32_t index) {
  const bool exists = function->kind == FUNCTION_TYPE && index < function->count;
  return exists ? part_type(types, function, 3 + index) : types->all;
}

static inline Inst type_inst(const Types *types, const Type *type) {
  return inst_of(types->module, type->id);
}

static inline bool is_kind(const Type *type, Kinds kinds) { return type->kind & kinds; }

static inline bool is_sized(const Type *type, Kinds kinds, uint32_t width) {
  return type->kind & kinds && type->width == width;
}

/* The innermost element of nested arrays, or the type itself. */
static inline const Type *without_arrays(const Type *type) {
  while (type->kind & ARRAY) type = type->element;
  return type;
}

/* What a variable holds: its pointer's pointee, or an untyped variable's data type. */
static inline const Type *variable_data_type(const Types *types, Inst variable) {
  if (variable.opcode == OpVariable) return type_named(types, variable.words[1])->element;
  const bool has_data_type = variable.opcode == OpUntypedVariableKHR && variable.count > 4;
  return has_data_type ? type_named(types, variable.words[4]) : types->all;
}

#endif
