/* What the rules about entry points' interfaces share. */
#ifndef VALIDATE_CORE_INTERFACES_H
#define VALIDATE_CORE_INTERFACES_H

#include "analysis/locations.h"
#include "validate/checker.h"

/* The variables that an entry point lists, each once, without those that it may not list. */
typedef struct {
  uint32_t *variables; /* offsets */
  uint32_t count;
} Interface;

/* Both are built on first use, and are NULL if memory ran out. The interfaces are in the order of
 * the entry points, and their lists are checked as they are read. */
const Interface *interfaces_of(Checker *c);
const Locations *locations_of(Checker *c);

static inline bool is_input_or_output(uint32_t storage_class) {
  return storage_class == StorageClass_Input || storage_class == StorageClass_Output;
}

static inline bool is_builtin_struct(const Module *module, const Type *type) {
  return type->kind == STRUCT &&
         holds(module, member_holder(module, type->id, 0), Decoration_BuiltIn);
}

/* Adds a note that names an entry point. */
COLD void note_entry_point(Checker *c, const EntryPoint *entry);

#endif
