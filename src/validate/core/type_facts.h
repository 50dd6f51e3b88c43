/* Facts about what a type holds that few modules need, so they are worked out on first use. */
#ifndef VALIDATE_CORE_TYPE_FACTS_H
#define VALIDATE_CORE_TYPE_FACTS_H

#include "validate/checker.h"

typedef uint8_t TypeFacts;
enum {
  LACKS_NULL = 1 << 0,
  MEMBERS_DIFFER = 1 << 1, /* of the struct itself */
  /* The rest hold at any depth, through pointers too. */
  REACHES_IMAGE_OR_SAMPLER = 1 << 2,
  REACHES_SAMPLED_IMAGE = 1 << 3,
  REACHES_KERNEL_OPAQUE = 1 << 4
};

TypeFacts facts_of_type(Checker *c, const Type *type);

#endif
