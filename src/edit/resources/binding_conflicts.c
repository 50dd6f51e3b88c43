/* Raises bindings until no entry point uses two resources that share one. The resources of a set
 * keep their order, in which a sampler comes after whatever had its binding. */
#include "base/int_map.h"
#include "base/sort.h"
#include "edit/resources/edits.h"
#include "ir/interfaces.h"

typedef struct {
  uint32_t entry_point; /* an index into Resolver.next_slots */
  uint32_t next;        /* of the same variable, or 0 */
} Use;

typedef struct {
  uint32_t set;
  uint64_t binding;
} Slot;

typedef struct {
  Ir *ir;
  uint32_t *first_uses; /* by the Ref of a variable */
  LIST(Use) uses;
  LIST(Slot) next_slots; /* of each entry point: the lowest that it has not used yet */
} Resolver;

static void note_uses(void *context, Node *entry_point, const WordList *used) {
  (void)entry_point;
  Resolver *resolver = context;
  Arena *arena = resolver->ir->arena;
  for (uint32_t i = 0; i < used->count; i++) {
    uint32_t *first = &resolver->first_uses[used->items[i]];
    if (is_variable(ir_node(resolver->ir, used->items[i])->opcode) &&
        LIST_ADD(arena, resolver->uses, (Use){resolver->next_slots.count, *first}))
      *first = resolver->uses.count - 1;
  }
  LIST_ADD(arena, resolver->next_slots, (Slot){0});
}

static bool holds_samplers(const Ir *ir, const Node *variable) {
  enum { MOST_DIMENSIONS = 16 };
  const Node *type = ir_pointee(ir, variable);
  for (uint32_t depth = 0; depth < MOST_DIMENSIONS && is_array_type(type); depth++)
    type = ir_operand(ir, type, 0);
  return type->opcode == OpTypeSampler;
}

/* Of those that share a binding, the lowest id keeps it, as in SPIRV-Tools. New ones have none yet.
 */
static uint64_t rank_of(const Job *job, const Node *variable) {
  const uint32_t id = job_origin_id(job, variable);
  return pair_key(holds_samplers(&job->ir, variable),
                  job_node_of(job, id) == variable ? id : UINT32_MAX);
}

static void settle(Job *job, const Resolver *resolver, const Node *variable, uint64_t key) {
  const Use *uses = resolver->uses.items;
  const uint32_t first = resolver->first_uses[variable->self];
  Slot slot = {(uint32_t)(key >> 32), (uint32_t)key};
  for (uint32_t use = first; use; use = uses[use].next) {
    const Slot next = resolver->next_slots.items[uses[use].entry_point];
    if (next.set == slot.set && next.binding > slot.binding) slot = next;
  }
  for (uint32_t use = first; use; use = uses[use].next)
    resolver->next_slots.items[uses[use].entry_point] = (Slot){slot.set, slot.binding + 1};
  if (slot.binding == (uint32_t)key) return;
  own_decorations(job, variable);
  set_binding(job, variable, slot.binding);
}

void resolve_binding_conflicts(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Resolver resolver = {.ir = ir, .first_uses = ARENA_NEW(ir->arena, uint32_t, ir->node_count)};
  if (!resolver.first_uses || !LIST_ADD(ir->arena, resolver.uses, (Use){0})) return;
  if (!ir_visit_entry_points(ir, note_uses, &resolver)) {
    refuse_shared_code(job);
    return;
  }
  LIST(SortEntry) order = {0};
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (is_bound(ir, global))
      LIST_ADD(ir->arena, order, (SortEntry){rank_of(job, global), global->self});
  if (!sort_entries(ir->arena, order.items, order.count)) return;
  for (uint32_t i = 0; i < order.count; i++)
    order.items[i].key = slot_key(ir, ir_node(ir, order.items[i].item));
  if (!sort_entries(ir->arena, order.items, order.count)) return;
  for (uint32_t i = 0; i < order.count && !job_failed(job); i++)
    settle(job, &resolver, ir_node(ir, order.items[i].item), order.items[i].key);
}
