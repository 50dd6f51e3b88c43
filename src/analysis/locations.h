/* The locations and components that the inputs and outputs of a stage take up.
 *
 * A location has four components of 32 bits. Counts come from one pass over the types, so nothing
 * here costs in proportion to an array's length. */
#ifndef ANALYSIS_LOCATIONS_H
#define ANALYSIS_LOCATIONS_H

#include "analysis/calls.h"
#include "analysis/types.h"

enum { LOCATION_COMPONENTS = 4 };

typedef struct {
  const Type *innermost; /* the type without its arrays */
  uint64_t member_kinds; /* a struct's: the Holder.kinds of all its own members */
  /* Of locations. It stops at UINT32_MAX, and an array of unknown length counts as one element. */
  uint32_t count;
  bool assignable;             /* it holds only numbers and pointers, which can have locations */
  bool has_located_members;    /* a member at any depth has a Location */
  bool has_located_submembers; /* the same, but for a struct's own members */
} TypeLocations;

typedef struct {
  const Types *types;
  TypeLocations *all; /* by type index */
} Locations;

/* False if memory ran out. */
bool locations_build(Locations *locations, Arena *arena, const Types *types);

static inline const TypeLocations *type_locations(const Locations *locations, const Type *type) {
  return &locations->all[type_index(locations->types, type)];
}

/* The components in a scalar or vector: two for each number of 64 bits. */
static inline uint64_t component_count(const Type *type) {
  return (uint64_t)(type->count ? type->count : 1) * (type->width > 32 ? 2 : 1);
}

/* Some components of consecutive locations. A vector of 64-bit numbers may take two locations in
 * part, so the pattern repeats after two. */
typedef struct {
  uint32_t first, count;
  uint8_t components; /* bits 0 to 3 for `first`, `first + 2` and so on; bits 4 to 7 for the rest */
} LocationSpan;

/* The components of `location` that a span takes, as four bits. */
static inline uint32_t components_at(LocationSpan span, uint32_t location) {
  const uint32_t offset = location - span.first;
  return location >= span.first && offset < span.count ? span.components >> offset % 2 * 4 & 15 : 0;
}

/* What a type takes from a location and component on. Matrices and structs take whole locations. */
LocationSpan location_span(const Locations *locations, const Type *type, uint32_t location,
                           uint32_t component);

/* The same for a variable or a member, by the Location and Component in its holder. Without a
 * Location it starts at `next`. */
LocationSpan held_location_span(const Locations *locations, const Holder *holder, const Type *type,
                                uint32_t next);

/* Whether a stage sees an Input or Output variable as an array, with an element for each vertex or
 * primitive. `stage` is a single one. */
bool is_arrayed_interface(const Module *module, Stages stage, Inst variable);

/* The type that has the variable's locations: what it holds, without such an array. */
const Type *interface_type(const Types *types, Stages stage, Inst variable);

#endif
