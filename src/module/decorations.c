/* Sorts decorations by what they decorate: one pass counts them, and a second puts them in place.
 */
#include "module/decorations.h"

#include "base/limits.h"
#include "module/build.h"

typedef struct {
  Module *module;
  Arena *arena;
  bool placing; /* the second pass */
  uint64_t total;
} Sorter;

static bool is_group_use(uint32_t opcode) {
  return opcode == OpGroupDecorate || opcode == OpGroupMemberDecorate;
}

static uint32_t member_count(const Module *module, const Def *def) {
  return def->opcode == OpTypeStruct ? inst_at(module, def->at).count - 2u : 0;
}

/* The holder of an id, or of one of its members. NULL if there is no such thing. */
static ALWAYS_INLINE Holder *target_holder(Sorter *sorter, uint32_t id, bool of_member,
                                           uint32_t member) {
  Module *module = sorter->module;
  Def *def = &module->ids.defs[slot_of(module, id)];
  if (!def->at || (of_member && member >= member_count(module, def))) return NULL;
  if (!def->holder) {
    const uint32_t first = module->holders.count;
    for (uint32_t i = 0, members = member_count(module, def); i <= members; i++)
      if (!LIST_ADD(sorter->arena, module->holders, (Holder){0})) return NULL;
    LIST_ADD(sorter->arena, module->decorated, id);
    def->holder = first;
  }
  return &module->holders.items[def->holder + (of_member ? 1 + member : 0)];
}

static ALWAYS_INLINE void count_direct(Sorter *sorter, Inst inst, uint32_t *holder_index) {
  const uint32_t parameter = first_parameter_word(inst);
  Holder *holder = target_holder(sorter, inst.words[1], parameter == 4, inst.words[2]);
  *holder_index = holder ? (uint32_t)(holder - sorter->module->holders.items) : 0;
  if (!holder) return;
  holder->kinds |= decoration_bit(inst.words[parameter - 1]);
  holder->count++;
  sorter->total++;
}

static ALWAYS_INLINE void place_direct(Module *module, Inst inst, uint32_t holder_index) {
  const uint32_t parameter = first_parameter_word(inst);
  Holder *holder = &module->holders.items[holder_index];
  module->decorations[holder->first + holder->count++] = (Decoration){
      inst.at, inst.words[parameter - 1], parameter < inst.count ? inst.words[parameter] : 0};
}

/* The targets get what the group has so far. A group as a target is left out. */
static COLD void sort_group_use(Sorter *sorter, Inst inst) {
  Module *module = sorter->module;
  if (opcode_of(module, inst.words[1]) != OpDecorationGroup) return;
  const Holder group = *holder_of(module, inst.words[1]);
  const uint32_t step = inst.opcode == OpGroupMemberDecorate ? 2 : 1;
  for (uint32_t word = 2; word < inst.count; word += step) {
    if (opcode_of(module, inst.words[word]) == OpDecorationGroup) continue;
    const uint32_t member = inst.words[word + step - 1];
    Holder *holder = target_holder(sorter, inst.words[word], step == 2, member);
    if (!holder) continue;
    if (sorter->placing)
      memcpy(module->decorations + holder->first + holder->count, module->decorations + group.first,
             group.count * sizeof(Decoration));
    holder->kinds |= group.kinds;
    holder->count += group.count;
    sorter->total += group.count;
  }
}

static void count_all(Sorter *sorter, const WordList *annotations, uint32_t *holders) {
  for (uint32_t i = 0; i < annotations->count; i++) {
    const Inst inst = inst_at(sorter->module, annotations->items[i]);
    if (is_group_use(inst.opcode))
      sort_group_use(sorter, inst);
    else
      count_direct(sorter, inst, &holders[i]);
  }
}

static void place_all(Sorter *sorter, const WordList *annotations, const uint32_t *holders) {
  sorter->placing = true;
  for (uint32_t i = 0; i < annotations->count; i++) {
    const Inst inst = inst_at(sorter->module, annotations->items[i]);
    if (is_group_use(inst.opcode))
      sort_group_use(sorter, inst);
    else if (holders[i])
      place_direct(sorter->module, inst, holders[i]);
  }
}

spvk_status index_decorations(Module *module, Arena *arena, const WordList *annotations,
                              spvk_error *error) {
  Sorter sorter = {.module = module, .arena = arena};
  uint32_t *holders = ARENA_RAW(arena, uint32_t, annotations->count); /* by annotation */
  if (!holders) return SPVK_OUT_OF_MEMORY;
  count_all(&sorter, annotations, holders);
  const uint32_t most = module->binary.count + LIMIT_GROUP_DECORATIONS;
  if (sorter.total > most)
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                     "decoration groups expand to more than the limit of %u decorations", most);
  module->decorations = ARENA_RAW(arena, Decoration, (size_t)sorter.total);
  if (arena->failed) return SPVK_OUT_OF_MEMORY;
  for (uint32_t i = 0, first = 0; i < module->holders.count; i++) {
    Holder *holder = &module->holders.items[i];
    holder->first = first;
    first += holder->count;
    holder->count = 0;
  }
  place_all(&sorter, annotations, holders);
  return SPVK_OK;
}
