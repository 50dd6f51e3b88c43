/* The state of one walk of `simplify`, and its rules. */
#ifndef OPTIMIZE_SIMPLIFIER_H
#define OPTIMIZE_SIMPLIFIER_H

#include "optimize/optimizer.h"

/* How far back a load looks for a write that may have changed its memory. */
enum { REMEMBERED_WRITES = 32 };

/* What some memory was last seen to hold. */
typedef struct {
  const Node *pointer;
  Node *value;
  Node *store;    /* that put it there; NULL if it was loaded */
  uint32_t block; /* where */
  uint32_t time;  /* when, as a count of writes */
  uint32_t reads; /* and as a count of reads */
} Known;

typedef struct {
  LIST(Known) known; /* by the marks of pointers */
  uint32_t time, reads;
  uint32_t clobbered;              /* the time at which anything at all may have changed */
  Node *writes[REMEMBERED_WRITES]; /* the pointer written at each time */
} Memory;

typedef struct {
  uint32_t hash;
  Ref node;
} NumberedValue;

typedef struct {
  Optimizer *o;
  Ir *ir;
  uint32_t block; /* the number of the one at hand */
  NumberedValue *values;
  uint32_t value_count, value_mask;
  Memory memory;
} Simplifier;

/* A rule gives NULL if it does not apply, the node itself if it has rewritten that, or else a value
 * that is the same. It makes no new instruction, so it never makes the code longer. */
typedef Node *SimplifyRule(Simplifier *s, Node *node);

SimplifyRule simplify_algebra;   /* algebra.c: scalars, and vectors as a whole */
SimplifyRule simplify_logic;     /* logic.c: comparisons, negations and selects */
SimplifyRule simplify_composite; /* composites.c */
SimplifyRule simplify_vector;    /* vectors.c: what builds a vector from components */
SimplifyRule simplify_chain;     /* memory.c */

/* Applies rules until none is left, and says whether the node is gone. simplify.c */
bool apply_rules(Simplifier *s, Node *node);

/* An earlier instruction that gives the same value, or NULL. values.c */
Node *find_equal(Simplifier *s, Node *node, bool only_in_block);

/* memory.c. The first gives a rule's answer. */
Node *visit_load(Simplifier *s, Node *load);
void visit_store(Simplifier *s, Node *store);
void visit_effects(Simplifier *s, Node *node, Effects effects);
void forget_memory(Simplifier *s);

static inline Node *operand(const Simplifier *s, const Node *node, uint32_t index) {
  return ir_operand(s->ir, node, index);
}

/* Whether a rule may see through a node to its operands. */
static inline bool is_plain_op(const Node *node, uint32_t opcode) {
  return node->opcode == opcode &&
         !(node->traits & (TRAIT_OTHER | TRAIT_NO_CONTRACTION | TRAIT_NON_UNIFORM));
}

static inline Node *rewritten(Simplifier *s, Node *node, uint32_t opcode, Operands operands) {
  ir_rewrite(s->ir, node, opcode, operands);
  return node;
}

#endif
