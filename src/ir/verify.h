/* Checks the invariants of the IR, so that a broken pass is caught where it breaks. Builds with
 * SPVKIT_VERIFY run it after each pass over a valid module. */
#ifndef IR_VERIFY_H
#define IR_VERIFY_H

#include "ir/ir.h"

typedef struct {
  const char *fault; /* NULL if all is well */
  const Node *node;
} Verdict;

/* Lists are linked both ways, no operand has been removed, blocks have their shape, a phi has one
 * value for each parent, and definitions dominate their uses. Both use the marks of nodes. */
Verdict ir_verify_function(Ir *ir, const Node *function);
Verdict ir_verify(Ir *ir);

#endif
