#ifndef VALIDATE_OPTIONS_H
#define VALIDATE_OPTIONS_H

#include "base/arena.h"
#include "spvkit/validate.h"

typedef struct {
  uint32_t size, alignment; /* 0 if unknown */
} DescriptorLayout;

struct Checker;

typedef struct spvk_val_options {
  Arena arena;
  spvk_env env;
  uint32_t flags; /* a bit for each spvk_val_flag */
  uint32_t limits[SPVK_LIMIT_ERRORS + 1];
  DescriptorLayout descriptors[SPVK_HEAP_TENSOR + 1];
  LIST(const spvk_rule *) allowed;
  const spvk_specialization *specialization;
  /* Behind a pointer, so that a program that names no device carries none of the tables. */
  void (*check_device)(struct Checker *c);
  const struct spvk_device *device;
} Options;

/* The options with `allocator` and all else at its default. */
Options default_options(const spvk_allocator *allocator);

bool options_allow(const Options *options, const spvk_rule *rule);

#endif
