/* 8- and 16-bit types in shaders that have a capability to store them, but none to compute. */
#ifndef VALIDATE_CORE_SMALL_TYPES_H
#define VALIDATE_CORE_SMALL_TYPES_H

#include "validate/checker.h"
#include "validate/core/small_types.def"

/* The name of a capability that would let a module compute with one of the `small` types. */
static inline const char *full_capability(Traits small) {
  return small & HAS_INT8 ? "Int8" : small & HAS_INT16 ? "Int16" : "Float16";
}

UseWatcher check_small_value_use;

/* For a variable whose data reaches one of c->storage_traits. */
void check_small_variable(Checker *c, Inst inst, const Type *data);

/* For a load, store or copy of such data. `whole` has the kinds that it can move all the same. */
void check_small_access(Checker *c, Inst inst, const Type *data, Kinds whole);

/* Whether the capabilities let memory of a storage class be accessed in units of 8 or 16 bits. */
bool allows_small_storage(const Checker *c, uint32_t storage_class, uint32_t width);

#endif
