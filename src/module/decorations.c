/* Sorts decorations by what they decorate. One pass counts them; a second puts them in place,
 * unless those of each target stand together already, as most compilers write them. */
#include "module/decorations.h"

#include "base/limits.h"
#include "module/build.h"

typedef struct {
  Module *module;
  Arena *arena;
  bool scattered; /* a second pass is needed */
  bool placing;   /* this is that pass */
  uint64_t total; /* at least the number of decorations */
} Sorter;

static bool is_group_use(uint32_t opcode) {
  return opcode == OpGroupDecorate || opcode == OpGroupMemberDecorate;
}

static NO_INLINE bool add_member_holders(Sorter *sorter, uint32_t count) {
  Module *module = sorter->module;
  for (; count; count--)
    if (!LIST_ADD(sorter->arena, module->holders, (Holder){0})) return false;
  return true;
}

/* The holder of an id, or of one of its members. 0 if there is no such thing. */
static ALWAYS_INLINE uint32_t target_holder(Sorter *sorter, uint32_t id, bool of_member,
                                            uint32_t member) {
  Module *module = sorter->module;
  Def *def = &module->ids.defs[slot_of(module, id)];
  if (UNLIKELY(of_member ? member >= struct_member_count(module, def) : !def->at)) return 0;
  if (!def->holder) {
    const uint32_t first = module->holders.count;
    if (!LIST_ADD(sorter->arena, module->holders, (Holder){0}) ||
        (def->opcode == OpTypeStruct &&
         !add_member_holders(sorter, struct_member_count(module, def))))
      return 0;
    LIST_ADD(sorter->arena, module->decorated, id);
    def->holder = first;
  }
  return def->holder + (of_member ? 1 + member : 0);
}

/* Gives the holder, or 0 if the decoration has none. */
static ALWAYS_INLINE uint32_t count_direct(Sorter *sorter, Inst inst, uint32_t parameter,
                                           Decoration *listed, uint32_t number) {
  const uint32_t kind = inst.words[parameter - 1];
  listed[number] = (Decoration){inst.at, kind, parameter < inst.count ? inst.words[parameter] : 0};
  const uint32_t index = target_holder(sorter, inst.words[1], parameter == 4, inst.words[2]);
  if (UNLIKELY(!index)) return 0;
  Holder *holder = &sorter->module->holders.items[index];
  const uint32_t first = number - holder->count;
  sorter->scattered |= (holder->count != 0) & (holder->first != first);
  *holder = (Holder){holder->kinds | decoration_bit(kind), first, holder->count + 1};
  return index;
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

static COLD uint32_t count_rare(Sorter *sorter, Inst inst, Decoration *listed, uint32_t number) {
  if (!is_group_use(inst.opcode))
    return count_direct(sorter, inst, first_parameter_word(inst), listed, number);
  sorter->scattered = true;
  sort_group_use(sorter, inst);
  return 0;
}

static ALWAYS_INLINE void count_all(Sorter *sorter, WordList annotations, Decoration *listed,
                                    uint32_t *holders) {
  const Binary binary = {.words = sorter->module->binary.words};
  for (uint32_t i = 0; i < annotations.count; i++) {
    const Inst inst = binary_inst(&binary, annotations.items[i]);
    if (inst.opcode == OpDecorate) {
      holders[i] = count_direct(sorter, inst, 3, listed, i);
    } else if (inst.opcode == OpMemberDecorate) {
      holders[i] = count_direct(sorter, inst, 4, listed, i);
    } else {
      holders[i] = count_rare(sorter, inst, listed, i);
    }
  }
}

static spvk_status place_all(Sorter *sorter, WordList annotations, const uint32_t *holders,
                             spvk_error *error) {
  Module *module = sorter->module;
  const uint32_t most = module->binary.count + LIMIT_GROUP_DECORATIONS;
  if (sorter->total > most)
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                     "decoration groups expand to more than the limit of %u decorations", most);
  const Decoration *listed = module->decorations;
  module->decorations = ARENA_RAW(sorter->arena, Decoration, (size_t)sorter->total);
  if (sorter->arena->failed) return SPVK_OUT_OF_MEMORY;
  for (uint32_t i = 0, first = 0; i < module->holders.count; i++) {
    Holder *holder = &module->holders.items[i];
    holder->first = first;
    first += holder->count;
    holder->count = 0;
  }
  sorter->placing = true;
  for (uint32_t i = 0; i < annotations.count; i++) {
    Holder *holder = &module->holders.items[holders[i]];
    if (LIKELY(holders[i]))
      module->decorations[holder->first + holder->count++] = listed[i];
    else if (is_group_use(inst_at(module, annotations.items[i]).opcode))
      sort_group_use(sorter, inst_at(module, annotations.items[i]));
  }
  return SPVK_OK;
}

static NO_INLINE void index_crowds(Module *module, Arena *arena) {
  for (uint32_t i = 1; i < module->holders.count; i++) {
    const Holder *holder = &module->holders.items[i];
    if (LIKELY(holder->count < CROWD)) continue;
    for (uint32_t index = holder->first; index < holder->first + holder->count; index++) {
      const uint64_t key = pair_key(holder->first, module->decorations[index].kind);
      uint32_t *first = int_map_at(arena, &module->first_decorations, key);
      if (first && !*first) *first = index + 1;
    }
  }
}

const Decoration *find_in_crowd(const Module *module, const Holder *holder, uint32_t kind) {
  const uint32_t first = int_map_get(&module->first_decorations, pair_key(holder->first, kind));
  return first ? &module->decorations[first - 1] : NULL;
}

NO_INLINE spvk_status index_decorations(Module *module, Arena *arena, const WordList *annotations,
                                        spvk_error *error) {
  Sorter sorter = {.module = module, .arena = arena, .total = annotations->count};
  uint32_t *holders = ARENA_RAW(arena, uint32_t, annotations->count);
  module->decorations = ARENA_RAW(arena, Decoration, annotations->count);
  if (!holders || !module->decorations) return SPVK_OUT_OF_MEMORY;
  count_all(&sorter, *annotations, module->decorations, holders);
  const spvk_status status =
      sorter.scattered ? place_all(&sorter, *annotations, holders, error) : SPVK_OK;
  if (status == SPVK_OK && sorter.total >= CROWD) index_crowds(module, arena);
  return status;
}
