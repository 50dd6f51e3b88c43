/* The local variables of the function at hand, and all that is done with them. */
#ifndef OPTIMIZE_LOCALS_H
#define OPTIMIZE_LOCALS_H

#include "optimize/optimizer.h"

enum { DECLARED_VARIABLE = EXT_OPERANDS + 1, STORE_VALUE = 1 };

/* A load, a store, an access chain, a DebugDeclare, or the start or end of a lifetime. */
typedef struct {
  Node *user;
  uint32_t pointer; /* the one that it uses */
  uint32_t block;
  uint32_t next; /* of the same pointer, or 0 */
} Access;

/* A variable, or an access chain whose base is that variable itself. */
typedef struct {
  Node *node;
  uint32_t variable; /* a pointer: this one, for a variable */
  uint32_t first_access, last_access;
  bool escapes; /* it has some other use, through which anything may happen */
} Pointer;

/* Entry 0 of each list is none. The marks of nodes say which pointer each is. */
typedef struct {
  Optimizer *o;
  Ir *ir;
  LIST(Pointer) pointers;
  LIST(Access) accesses; /* in the order of the blocks, as far as they were found by the scan */
} Locals;

/* False if there are none. With `takes_globals`, the Private variables that the function has to
 * itself are among them. Chains of chains are combined on the way. */
bool find_locals(Locals *locals, Optimizer *o, bool takes_globals);

uint32_t add_pointer(Locals *locals, Node *node, uint32_t variable);
void add_access(Locals *locals, uint32_t pointer, Node *user, uint32_t block);

static inline bool is_local_variable(const Locals *locals, uint32_t index) {
  return locals->pointers.items[index].variable == index &&
         !ir_is_removed(locals->pointers.items[index].node);
}

/* The body may add pointers and accesses. */
#define FOR_EACH_ACCESS(access, locals, pointer)                                                   \
  for (uint32_t access = (locals)->pointers.items[pointer].first_access; (access);                 \
       (access) = (locals)->accesses.items[access].next)

static inline Node *user_of(const Locals *locals, uint32_t access) {
  return locals->accesses.items[access].user;
}

/* Whether the variable or any of its chains escapes. */
bool lets_anything_escape(const Locals *locals, uint32_t variable);

/* Removes a variable whose loads and stores have been dealt with, and its other accesses. */
void remove_local(Locals *locals, uint32_t variable);

/* False if any has to stay global. That one then counts as escaping. split.c */
bool localize_globals(Locals *locals);

/* Whether it split any, after which the lists are out of date. */
bool split_aggregates(Locals *locals);

/* Turns variables into values. ssa.c */
void build_ssa(Locals *locals);

#endif
