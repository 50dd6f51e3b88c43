#include "module/names.h"

static bool has_member(const Module *module, uint32_t id, uint32_t member) {
  const Inst type = inst_of(module, id);
  return type.opcode == OpTypeStruct && member < type.count - 2u;
}

static void add_member_name(Names *names, Arena *arena, Inst inst) {
  const Module *module = names->module;
  if (!has_member(module, inst.words[1], inst.words[2])) return;
  uint32_t *first = &names->first_member[def_of(module, inst.words[1])->index];
  if (!*first) {
    const uint32_t start = names->of_member.count;
    for (uint32_t word = 2; word < inst_of(module, inst.words[1]).count; word++)
      if (!LIST_ADD(arena, names->of_member, 0)) return;
    *first = start;
  }
  uint32_t *name = &names->of_member.items[*first + inst.words[2]];
  if (!*name) *name = inst.at;
}

bool names_build(Names *names, Arena *arena, const Module *module) {
  *names = (Names){.module = module,
                   .of_slot = ARENA_NEW(arena, uint32_t, module->ids.slot_count),
                   .first_member = ARENA_NEW(arena, uint32_t, module->types.count)};
  if (!names->of_slot || !names->first_member || !LIST_ADD(arena, names->of_member, 0))
    return false;
  FOR_EACH_INST(inst, module, module->sections[SECTION_NAMES]) {
    if (inst.opcode == OpMemberName) add_member_name(names, arena, inst);
    const uint32_t slot = inst.opcode == OpName ? slot_of(module, inst.words[1]) : 0;
    if (slot && !names->of_slot[slot]) names->of_slot[slot] = inst.at;
  }
  return !arena->failed;
}

const char *name_of(const Names *names, uint32_t id) {
  const uint32_t at = names->of_slot[slot_of(names->module, id)];
  return at ? string_at(names->module, inst_at(names->module, at), 2) : NULL;
}

const char *member_name_of(const Names *names, uint32_t id, uint32_t member) {
  const Module *module = names->module;
  if (!has_member(module, id, member)) return NULL;
  const uint32_t first = names->first_member[def_of(module, id)->index];
  const uint32_t at = first ? names->of_member.items[first + member] : 0;
  return at ? string_at(module, inst_at(module, at), 3) : NULL;
}
