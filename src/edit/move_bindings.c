/* Gives resources new sets and bindings. */
#include "edit/moves.h"

typedef struct {
  uint32_t set, binding;
} Slot;

typedef struct {
  const Node *variable;
  Slot old;
} Tenant;

typedef struct {
  IntMap by_slot; /* 1 more than the index of the first tenant */
  LIST(Tenant) tenants;
} Tenancy;

static bool same_slot(Slot a, Slot b) { return a.set == b.set && a.binding == b.binding; }

/* A rebinding wins over what happens to the rest of the set. */
static Slot new_slot(Mover *mover, const Node *variable, Slot old, bool has_binding) {
  const Move *move = find_move(mover, SPVK_EDIT_MOVE_SET, variable, old.set, 0);
  Slot slot = {move ? move->to[0] : old.set, old.binding};
  if (!has_binding) return slot;
  const Move *shift = find_move(mover, SPVK_EDIT_SHIFT_SET, variable, old.set, 0);
  const Move *rebinding = find_move(mover, SPVK_EDIT_REBIND, variable, old.set, old.binding);
  if (rebinding) return (Slot){rebinding->to[0], rebinding->to[1]};
  if (shift && is_in_range(mover, variable, Decoration_Binding, old.binding + shift->amount))
    slot.binding = (uint32_t)(old.binding + shift->amount);
  return slot;
}

/* Resources that shared a slot before may go on doing so. */
static void occupy(Job *job, Tenancy *tenancy, Tenant tenant, Slot slot) {
  uint32_t *first = int_map_at(&job->arena, &tenancy->by_slot, pair_key(slot.set, slot.binding));
  if (!first) return;
  if (!*first) {
    if (LIST_ADD(&job->arena, tenancy->tenants, tenant)) *first = tenancy->tenants.count;
    return;
  }
  const Tenant *other = &tenancy->tenants.items[*first - 1];
  if (same_slot(other->old, tenant.old)) return;
  job_error(job, RULE_EDIT_CLASH, tenant.variable, "%I and %I would both be at set %u, binding %u",
            job_origin_id(job, other->variable), job_origin_id(job, tenant.variable), slot.set,
            slot.binding);
  job_note(job, NULL, "they come from %u:%u and %u:%u", other->old.set, other->old.binding,
           tenant.old.set, tenant.old.binding);
}

static void renumber(const Ir *ir, const Node *variable, uint32_t decoration, uint32_t value) {
  FOR_EACH_NOTE(note, ir, variable)
    if (note_decoration(note) == decoration) set_note_value(note, value);
}

void move_bindings(Mover *mover) {
  Ir *ir = mover->ir;
  Tenancy tenancy = {0};
  FOR_EACH_IN_SECTION(variable, ir, SECTION_GLOBALS) {
    if (!is_variable(variable->opcode)) continue;
    const Node *set = ir_find_decoration(ir, variable, NO_MEMBER, Decoration_DescriptorSet);
    const Node *binding = ir_find_decoration(ir, variable, NO_MEMBER, Decoration_Binding);
    if (!ir_exists(set) && !ir_exists(binding)) continue;
    /* OpenGL has no sets, which is as good as set 0. */
    const Slot old = {note_value(set), note_value(binding)};
    const Slot slot = new_slot(mover, variable, old, ir_exists(binding));
    if (ir_exists(binding)) occupy(mover->job, &tenancy, (Tenant){variable, old}, slot);
    if (slot.binding != old.binding) renumber(ir, variable, Decoration_Binding, slot.binding);
    if (slot.set != old.set && ir_exists(set))
      renumber(ir, variable, Decoration_DescriptorSet, slot.set);
    else if (slot.set != old.set)
      ir_decorate(ir, variable, NO_MEMBER, Decoration_DescriptorSet,
                  OPERANDS(as_literal(slot.set)));
  }
}
