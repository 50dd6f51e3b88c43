/* Who uses each node, as of one moment. Nothing keeps it up to date, so build it for a pass that
 * needs it, and expect users that have since been changed or removed. */
#ifndef IR_USES_H
#define IR_USES_H

#include "ir/ir.h"

#define USED_AS_TYPE UINT32_MAX

typedef struct {
  Ref user;
  uint32_t operand; /* an index, or USED_AS_TYPE */
} Use;

typedef struct {
  Use *items;
  uint32_t *starts; /* by Ref */
  uint32_t node_count;
} Uses;

/* Being the target of a note is no use. False if memory ran out. */
bool uses_build(Uses *uses, Ir *ir);

/* 0 for a node that was made later. */
static inline uint32_t use_count(const Uses *uses, const Node *node) {
  return node->self < uses->node_count ? uses->starts[node->self + 1] - uses->starts[node->self]
                                       : 0;
}

static inline const Use *first_use(const Uses *uses, const Node *node) {
  return uses->items + (node->self < uses->node_count ? uses->starts[node->self] : 0);
}

#define FOR_EACH_USE(use, uses, node)                                                              \
  for (const Use *use = first_use(uses, node), *use##_end = (use) + use_count(uses, node);         \
       (use) < use##_end; (use)++)

#endif
