#include "ir/uses.h"

#include "ir/notes.h"

/* The first round only counts. Each count is kept two places on, so that filling in the items
 * leaves the starts where they belong. */
static void add_use(Uses *uses, const Node *used, Use use) {
  if (!ir_exists(used)) return;
  if (uses->items)
    uses->items[uses->starts[used->self + 1]++] = use;
  else
    uses->starts[used->self + 2]++;
}

static void add_all_uses(Uses *uses, const Ir *ir) {
  FOR_EACH_NODE(user, ir) {
    const bool has_target = is_note(user);
    if (has_target && !note_applies(ir, user)) continue;
    add_use(uses, ir_type(ir, user), (Use){user->self, USED_AS_TYPE});
    FOR_EACH_ID(i, user)
      if (!has_target || i != NOTE_TARGET)
        add_use(uses, ir_operand(ir, user, i), (Use){user->self, i});
  }
}

bool uses_build(Uses *uses, Ir *ir) {
  *uses = (Uses){NULL, ARENA_NEW(ir->arena, uint32_t, (size_t)ir->node_count + 2), 0};
  if (!uses->starts) return false;
  add_all_uses(uses, ir);
  for (uint32_t i = 0; i <= ir->node_count; i++) uses->starts[i + 1] += uses->starts[i];
  uses->items = ARENA_RAW(ir->arena, Use, (size_t)uses->starts[ir->node_count + 1] + 1);
  if (!uses->items) return false;
  add_all_uses(uses, ir);
  uses->node_count = ir->node_count;
  return true;
}
