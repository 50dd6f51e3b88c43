/* Puts a function's body in place of a call. calls.c decides where. */
#ifndef OPTIMIZE_INLINE_H
#define OPTIMIZE_INLINE_H

#include "optimize/optimizer.h"

/* Node.facts of a label, while calls are inlined. */
enum { IS_CONTINUING = 1 };

/* Whether a parameter points to an object of which the callee is to get its own copy. */
bool is_passed_by_value(const Ir *ir, const Node *parameter);

/* Whether the block that holds a call can be cut in two there. */
bool can_split_at(const Optimizer *o, const Node *call);

/* The callee has been through merge_returns, and its blocks are in order. It is used up, unless it
 * is to be copied.
 *
 * Where a block is cut, the mark of its label, if that is 0, becomes the block that got its
 * terminator. The phis that name it are left for the caller, who can mend them all at once. */
void inline_call(Optimizer *o, Node *call, bool copies);

/* Says of each instruction of a body that has a debug scope that it was inlined at `call`. */
void mark_inlined_scopes(Optimizer *o, const Node *body, const Node *call);

#endif
