/* What the rules about variables, pointers and memory accesses share. */
#ifndef VALIDATE_CORE_MEMORY_H
#define VALIDATE_CORE_MEMORY_H

#include "analysis/pointers.h"
#include "validate/core/block_structs.h"
#include "validate/expect.h"

#include "validate/core/memory.def"

/* What a type lets a check skip. */
enum {
  PLAIN_LOAD = 1 << 0,   /* of a pointer: a load needs no more than matching types */
  PLAIN_STORE = 1 << 1,  /* the same for a store */
  PLAIN_LOCAL = 1 << 2,  /* any function may have a variable of this pointer type */
  PLAIN_MEMBERS = 1 << 3 /* of a struct: its members have been searched for Invariant */
};

/* What a type holds at any depth, short of what a pointer points to. */
typedef struct {
  const Type *pointer;     /* a logical pointer, by preference one that may not vary; or NULL */
  const Type *innermost;   /* inside any arrays around it */
  uint32_t largest_scalar; /* in bytes; a pointer has 8 */
  bool user_bool;          /* a Boolean outside any struct of built-ins */
  bool long_vector;        /* of more than four components */
  bool id_vector;          /* an OpTypeVectorIdEXT */
  bool packed_float;       /* narrower than a byte */
} Contents;

typedef struct MemoryState {
  uint8_t *plain;           /* by type index: PLAIN_ bits */
  uint32_t pointer_sources; /* the classes of opcode whose pointers may be accessed, or 0 for any */
  bool logical;             /* all pointers are logical, but those to PhysicalStorageBuffer */
  bool restricted;          /* logical, and no option relaxes that */
  bool has_pointer_parts;   /* some composite type holds a logical pointer */
  uint32_t local_count, global_count;
  uint32_t last_parameter, parameter_index; /* its offset, and its place in its function */
  Contents *contents;                       /* by type index; made on first use */
  PointerOrigins origins;
  IntMap compared; /* pairs of pointer types that legalization may let stand for each other */
} MemoryState;

Contents contents_of(Checker *c, const Type *type);

/* The pointer that another is derived from by access chains and copies, or no_inst. */
Inst base_pointer(Checker *c, uint32_t id);

/* The same through copies alone. */
Inst original_pointer(Checker *c, uint32_t id);

/* The type of a pointer operand that is read or written through. */
const Type *expect_accessible(Checker *c, Inst inst, uint32_t word);

/* Requires that a pointer type may vary. `verb` completes "OpSelect cannot ... a pointer". */
void require_variable_pointer(Checker *c, Inst inst, const Type *pointer, const char *verb);

/* Under Logical addressing, requires variable pointers of any sort. False after a finding. */
bool require_pointer_choice(Checker *c, Inst inst, const Rule *rule, const Type *pointer,
                            const char *verb);

static inline bool is_block_array(const Checker *c, const Type *type) {
  return is_kind(type, ARRAY) && is_any_block(c->module, type->element);
}

static inline bool is_built_in(const Checker *c, uint32_t id, uint32_t built_in) {
  const Decoration *decoration = find_decoration(c->module, id, Decoration_BuiltIn);
  return decoration && decoration->value == built_in;
}

static inline bool is_descriptor_heap(const Checker *c, uint32_t id) {
  return is_built_in(c, id, BuiltIn_SamplerHeapEXT) || is_built_in(c, id, BuiltIn_ResourceHeapEXT);
}

#endif
