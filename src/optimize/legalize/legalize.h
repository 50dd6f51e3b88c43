/* What legalization adds to the optimizer's own passes. */
#ifndef OPTIMIZE_LEGALIZE_LEGALIZE_H
#define OPTIMIZE_LEGALIZE_LEGALIZE_H

#include "optimize/optimizer.h"
#include "rewrite/resources.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "optimize/legalize/legalize.def"
#undef RULE

/* Replaces each phi or select that can give only one resource. Whether it did. choices.c */
bool resolve_choices(Optimizer *o, const Contents *contents);

/* unresolved.c */
bool is_illegal(const Optimizer *o, const Contents *contents, const Node *node);
void report_unresolved(Optimizer *o, const Contents *contents);

static inline bool is_choice(const Node *node) {
  return node->opcode == OpPhi || node->opcode == OpSelect;
}

/* The index of each operand of a phi or a select that it may give. */
#define FOR_EACH_ALTERNATIVE(index, choice)                                                        \
  for (uint32_t index = (choice)->opcode == OpSelect; (index) < (choice)->count;                   \
       (index) += (choice)->opcode == OpSelect ? 1 : 2)

#endif
