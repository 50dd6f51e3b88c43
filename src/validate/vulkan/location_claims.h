/* The locations that an entry point's variables take, and the rules on sharing them. */
#ifndef VALIDATE_VULKAN_LOCATION_CLAIMS_H
#define VALIDATE_VULKAN_LOCATION_CLAIMS_H

#include "base/scratch.h"
#include "validate/core/interfaces.h"

/* SPIRV-Tools looks for overlaps only in these stages, and below this location. */
enum {
  STAGES_BEFORE_MESHES = STAGE_VERTEX | STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT,
  LOCATION_LIMIT = 4096
};

/* Locations are numbered apart in each space. That of inputs is 0. */
enum { SPACE_OUTPUT = 1, SPACE_TILE = 2, SPACE_INDEX_ONE = 4, SPACE_BITS = 3 };

typedef struct {
  LocationSpan span;
  uint32_t variable;
  uint32_t space;
  uint32_t row; /* for an array of arrays of one-location values: an inner array's locations */
  /* Its Stream, and Patch as the lowest bit. SPIRV-Tools numbers these apart too, though Vulkan
   * does not. */
  uint64_t part;
  uint64_t interpolation; /* decoration bits; only strict validation fills them in */
} Claim;

typedef struct {
  Checker *c;
  const EntryPoint *entry;
  Stages stage;
  LIST(Claim) list;
  uint64_t touched[2]; /* for inputs and outputs: a bit for each of the first locations */
  bool may_share;      /* a location has been touched twice */
  Scratch sort_room;
} Claims;

static inline void start_claims(Claims *claims, const EntryPoint *entry) {
  claims->entry = entry;
  claims->stage = stage_of_model(entry->model);
  claims->list.count = 0;
  claims->touched[0] = claims->touched[1] = 0;
  claims->may_share = false;
}

static inline void add_claim(Claims *claims, const Claim *claim) {
  const LocationSpan span = claim->span;
  const uint64_t bits = (uint64_t)span.first + span.count < 64
                            ? (((uint64_t)1 << span.count) - 1) << span.first
                            : UINT64_MAX;
  claims->may_share |= (claims->touched[claim->space & SPACE_OUTPUT] & bits) != 0;
  claims->touched[claim->space & SPACE_OUTPUT] |= bits;
  LIST_ADD(claims->c->arena, claims->list, *claim);
}

#define INTERPOLATION_BITS                                                                         \
  (decoration_bit(Decoration_Flat) | decoration_bit(Decoration_NoPerspective) |                    \
   decoration_bit(Decoration_Sample) | decoration_bit(Decoration_Centroid))

uint64_t interpolation_of(const Module *module, const Holder *holder);

/* For claims that may share a location. */
void check_sharing(Claims *claims);

#endif
