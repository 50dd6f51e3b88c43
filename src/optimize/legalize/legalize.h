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

/* offsets.c: ImageOperands_Offset or ImageOperands_ConstOffset, if an instruction has one that is
 * no constant and should be. Otherwise 0. */
uint32_t open_offset(const Ir *ir, const Node *node);

/* Makes each Offset of the function at hand that is a constant a ConstOffset. */
void fix_offsets(const Optimizer *o);

/* unresolved.c */
bool is_illegal(const Optimizer *o, const Contents *contents, const Node *node);

/* Kernels may do what shaders may not. */
static inline bool can_legalize(const Optimizer *o) {
  return o->is_structured && !o->has_physical_pointers && !has_failed(o);
}

static inline bool is_choice(const Node *node) {
  return node->opcode == OpPhi || node->opcode == OpSelect;
}

/* The index of each operand of a phi or a select that it may give. */
#define FOR_EACH_ALTERNATIVE(index, choice)                                                        \
  for (uint32_t index = (choice)->opcode == OpSelect; (index) < (choice)->count;                   \
       (index) += (choice)->opcode == OpSelect ? 1 : 2)

#endif
