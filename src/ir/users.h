/* Who uses each node, as of one moment. Nothing keeps it up to date, so build it for a pass that
 * needs it, and expect users that have since been changed or removed. */
#ifndef IR_USERS_H
#define IR_USERS_H

#include "ir/ir.h"

#define USED_AS_TYPE UINT32_MAX

typedef struct {
  Ref node;
  uint32_t operand; /* an index, or USED_AS_TYPE */
} User;

typedef struct {
  User *items;
  uint32_t *starts; /* by Ref */
  uint32_t node_count;
} Users;

/* Being the target of a note is no use. False if memory ran out. */
bool ir_find_users(Users *users, Ir *ir);

/* 0 for a node that was made later. */
static inline uint32_t user_count(const Users *users, const Node *node) {
  return node->self < users->node_count ? users->starts[node->self + 1] - users->starts[node->self]
                                        : 0;
}

static inline const User *first_user(const Users *users, const Node *node) {
  return users->items + (node->self < users->node_count ? users->starts[node->self] : 0);
}

#define FOR_EACH_USER(use, users, node)                                                            \
  for (const User *use = first_user(users, node), *use##_end = (use) + user_count(users, node);    \
       (use) < use##_end; (use)++)

#endif
