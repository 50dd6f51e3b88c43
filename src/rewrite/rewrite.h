/* The steps of legalization that are edits of their own too. */
#ifndef REWRITE_REWRITE_H
#define REWRITE_REWRITE_H

#include "ir/job.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "rewrite/rewrite.def"
#undef RULE

/* Gives a pointer the storage class and pointee that follow from its operands, and converts what is
 * loaded or stored through one to suit. Call it on definitions before their uses. `budget` is in
 * nodes. Whether it changed anything. pointer_types.c */
bool mend_pointer_types(Ir *ir, Node *node, uint64_t *budget);

/* nested_arrays.c */
bool is_nested_resource_array(const Ir *ir, const Node *variable);

/* Leaves a variable that is used other than element by element, or has a length that is not fixed.
 * Uses the marks of all nodes. */
void flatten_resource_arrays(Ir *ir);

/* The message for one that is left, which takes its id. */
#define STAYS_NESTED                                                                               \
  "%I stays an array of arrays: a length is not fixed or is too large, or several of its "         \
  "resources are used as one"

/* interpolation.c */
enum { INTERPOLANT = EXT_OPERANDS };
bool is_interpolation(const Node *node);

/* Where an interpolation is given a value that comes from inputs, gives it those inputs. Whether it
 * changed any. */
bool mend_interpolants(Ir *ir, const Node *function);

/* Makes each invocation begin and end its interlock once. Uses the marks of functions and labels.
 * interlocks.c */
void place_interlocks(Ir *ir);

/* Gives non-semantic instructions the opcode that their order calls for. Uses the marks of all
 * nodes. forward_references.c */
void mend_forward_references(Ir *ir);

/* Drops the derivatives and barriers that no entry point's stage allows, with a warning for each.
 * Their results become zero. invalid_opcodes.c */
void replace_invalid_opcodes(Job *job);

#endif
