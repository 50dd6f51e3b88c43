/* Sorts decorations by what they decorate: one pass counts them, and a second puts them in place.
 */
#include "module/decorations.h"

#include "base/limits.h"
#include "module/build.h"

typedef struct {
  Module *module;
  Arena *arena;
  bool placing;   /* the second pass */
  uint64_t total; /* at least the number of decorations */
} Sorter;

static bool is_group_use(uint32_t opcode) {
  return opcode == OpGroupDecorate || opcode == OpGroupMemberDecorate;
}

static uint32_t member_count(const Module *module, const Def *def) {
  return def->opcode == OpTypeStruct ? inst_at(module, def->at).count - 2u : 0;
}

/* The holder of an id, or of one of its members. 0 if there is no such thing. */
static ALWAYS_INLINE uint32_t target_holder(Sorter *sorter, uint32_t id, bool of_member,
                                            uint32_t member) {
  Module *module = sorter->module;
  Def *def = &module->ids.defs[slot_of(module, id)];
  if (!def->at || (of_member && member >= member_count(module, def))) return 0;
  if (!def->holder) {
    const uint32_t first = module->holders.count;
    for (uint32_t i = 0, members = member_count(module, def); i <= members; i++)
      if (!LIST_ADD(sorter->arena, module->holders, (Holder){0})) return 0;
    LIST_ADD(sorter->arena, module->decorated, id);
    def->holder = first;
  }
  return def->holder + (of_member ? 1 + member : 0);
}

/* A decoration on its way to its holder, which is 0 if it has none or is a use of a group. */
typedef struct {
  Decoration decoration;
  uint32_t holder;
} Pending;

static ALWAYS_INLINE Pending count_direct(Sorter *sorter, Inst inst, uint32_t parameter) {
  const Decoration decoration = {inst.at, inst.words[parameter - 1],
                                 parameter < inst.count ? inst.words[parameter] : 0};
  const uint32_t index = target_holder(sorter, inst.words[1], parameter == 4, inst.words[2]);
  Holder *holder = &sorter->module->holders.items[index];
  if (LIKELY(index)) {
    holder->kinds |= decoration_bit(decoration.kind);
    holder->count++;
  }
  return (Pending){decoration, index};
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
    const uint32_t index = target_holder(sorter, inst.words[word], step == 2, member);
    if (!index) continue;
    Holder *holder = &module->holders.items[index];
    if (sorter->placing)
      memcpy(module->decorations + holder->first + holder->count, module->decorations + group.first,
             group.count * sizeof(Decoration));
    holder->kinds |= group.kinds;
    holder->count += group.count;
    sorter->total += group.count;
  }
}

static void count_all(Sorter *sorter, WordList annotations, Pending *pending) {
  for (uint32_t i = 0; i < annotations.count; i++) {
    const Inst inst = inst_at(sorter->module, annotations.items[i]);
    if (inst.opcode == OpDecorate) {
      pending[i] = count_direct(sorter, inst, 3);
    } else if (LIKELY(!is_group_use(inst.opcode))) {
      pending[i] = count_direct(sorter, inst, first_parameter_word(inst));
    } else {
      pending[i] = (Pending){.decoration.at = inst.at};
      sort_group_use(sorter, inst);
    }
  }
}

static void place_all(Sorter *sorter, const Pending *pending, uint32_t count) {
  Module *module = sorter->module;
  sorter->placing = true;
  for (uint32_t i = 0; i < count; i++) {
    Holder *holder = &module->holders.items[pending[i].holder];
    if (LIKELY(pending[i].holder))
      module->decorations[holder->first + holder->count++] = pending[i].decoration;
    else if (is_group_use(inst_at(module, pending[i].decoration.at).opcode))
      sort_group_use(sorter, inst_at(module, pending[i].decoration.at));
  }
}

spvk_status index_decorations(Module *module, Arena *arena, const WordList *annotations,
                              spvk_error *error) {
  Sorter sorter = {.module = module, .arena = arena, .total = annotations->count};
  Pending *pending = ARENA_RAW(arena, Pending, annotations->count);
  if (!pending) return SPVK_OUT_OF_MEMORY;
  count_all(&sorter, *annotations, pending);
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
  place_all(&sorter, pending, annotations->count);
  return SPVK_OK;
}
