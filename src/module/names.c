#include "module/names.h"

static void add_member_name(Names *names, Arena *arena, Inst inst) {
  const Def *def = def_of(names->module, inst.words[1]);
  const uint32_t count = struct_member_count(names->module, def);
  if (inst.words[2] >= count) return;
  uint32_t *first = &names->first_member[def->index];
  if (!*first) {
    const uint32_t start = names->of_member.count;
    for (uint32_t i = 0; i < count; i++)
      if (!LIST_ADD(arena, names->of_member, 0)) return;
    *first = start;
  }
  uint32_t *name = &names->of_member.items[*first + inst.words[2]];
  if (!*name) *name = inst.at + 3;
}

bool names_build(Names *names, Arena *arena, const Module *module) {
  enum { FIRST_MEMBER_ROOM = 32 };
  const size_t slots = module->ids.slot_count, types = module->types.count;
  uint32_t *of_slot = ARENA_NEW(arena, uint32_t, slots + types + FIRST_MEMBER_ROOM);
  *names = (Names){.module = module};
  if (!of_slot) return false;
  *names = (Names){.module = module,
                   .of_slot = of_slot,
                   .first_member = of_slot + slots,
                   .of_member = {of_slot + slots + types, 1, FIRST_MEMBER_ROOM}};
  const Binary binary = {.words = module->binary.words};
  const Span section = module->sections[SECTION_NAMES];
  uint32_t most_words = 0;
  for (uint32_t at = section.begin; at < section.end;) {
    const Inst inst = binary_inst(&binary, at);
    if (inst.opcode == OpName) {
      const uint32_t slot = slot_of(module, inst.words[1]);
      if (!of_slot[slot]) of_slot[slot] = at + 2;
    } else if (inst.opcode == OpMemberName) {
      add_member_name(names, arena, inst);
    }
    if (inst.count > most_words) most_words = inst.count;
    at += inst.count;
  }
  of_slot[0] = 0;
  names->most_words = most_words;
  return !arena->failed;
}

const char *member_name_of(const Names *names, uint32_t id, uint32_t member) {
  const Def *def = def_of(names->module, id);
  if (member >= struct_member_count(names->module, def)) return NULL;
  const uint32_t first = names->first_member[def->index];
  return first ? name_at(names, names->of_member.items[first + member]) : NULL;
}
