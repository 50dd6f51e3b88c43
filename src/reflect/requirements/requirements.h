/* What a public spvk_requirements is part of. */
#ifndef REFLECT_REQUIREMENTS_REQUIREMENTS_H
#define REFLECT_REQUIREMENTS_REQUIREMENTS_H

#include "base/arena.h"
#include "spvkit/requirements.h"

typedef struct {
  spvk_requirements shown; /* first, so that the public pointer leads back here */
  Arena *arena;
} Requirements;

static inline const Arena *requirements_arena(const spvk_requirements *shown) {
  return ((const Requirements *)shown)->arena;
}

#endif
