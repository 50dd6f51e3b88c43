#include "ir/users.h"

#include "ir/notes.h"

/* The first round only counts. Each count is kept two places on, so that filling in the items
 * leaves the starts where they belong. */
static void add_use(Users *users, const Node *used, User use) {
  if (!ir_exists(used)) return;
  if (users->items)
    users->items[users->starts[used->self + 1]++] = use;
  else
    users->starts[used->self + 2]++;
}

static void add_all_uses(Users *users, const Ir *ir) {
  FOR_EACH_NODE(user, ir) {
    const bool has_target = is_note(user);
    if (has_target && !note_applies(ir, user)) continue;
    add_use(users, ir_type(ir, user), (User){user->self, USED_AS_TYPE});
    FOR_EACH_ID(i, user)
      if (!has_target || i != NOTE_TARGET)
        add_use(users, ir_operand(ir, user, i), (User){user->self, i});
  }
}

bool ir_find_users(Users *users, Ir *ir) {
  *users = (Users){NULL, ARENA_NEW(ir->arena, uint32_t, (size_t)ir->node_count + 2), 0};
  if (!users->starts) return false;
  add_all_uses(users, ir);
  for (uint32_t i = 0; i <= ir->node_count; i++) users->starts[i + 1] += users->starts[i];
  users->items = ARENA_RAW(ir->arena, User, (size_t)users->starts[ir->node_count + 1] + 1);
  if (!users->items) return false;
  add_all_uses(users, ir);
  users->node_count = ir->node_count;
  return true;
}
