/* What a public spvk_requirements is part of. */
#ifndef DEVICE_REQUIREMENTS_H
#define DEVICE_REQUIREMENTS_H

#include "device/lacks.h"

typedef struct {
  spvk_requirement shown; /* first, so that the public pointer leads back here */
  Lack lack;
} Requirement;

typedef struct {
  Arena arena;
  spvk_requirements shown;
} Requirements;

static inline const Requirements *whole_requirements(const spvk_requirements *shown) {
  return (const Requirements *)(const void *)((const char *)shown - offsetof(Requirements, shown));
}

static inline const Lack *lack_of(const spvk_requirement *shown) {
  return &((const Requirement *)shown)->lack;
}

#endif
