#include "analysis/pointers.h"

/* One step towards the origin, or 0. It only ever goes back in the module, so walks end. */
static uint32_t derived_from(const Module *module, uint32_t id, bool through_chains) {
  const Inst inst = inst_of(module, id);
  const uint32_t word = through_chains || inst.opcode == OpCopyObject ? base_word(inst.opcode) : 0;
  return word && def_of(module, inst.words[word])->at < inst.at ? inst.words[word] : 0;
}

/* Each id on the way remembers the answer, so no step is walked again. */
Inst trace_pointer(PointerOrigins *origins, Arena *arena, const Module *module, uint32_t id,
                   bool through_chains) {
  uint32_t **table = through_chains ? &origins->bases : &origins->originals, last = id;
  if (!derived_from(module, id, through_chains)) return inst_of(module, id);
  uint32_t *known = *table ? *table : (*table = ARENA_NEW(arena, uint32_t, module->ids.slot_count));
  if (!known) return no_inst(module);
  while (!known[slot_of(module, last)] && derived_from(module, last, through_chains))
    last = derived_from(module, last, through_chains);
  const uint32_t origin = known[slot_of(module, last)] ? known[slot_of(module, last)] : last;
  for (; id != last; id = derived_from(module, id, through_chains))
    known[slot_of(module, id)] = origin;
  return inst_of(module, origin);
}

static Effects effects_in(const Module *module, Inst inst) {
  if (!is_ext_inst(inst.opcode)) return effects_of(inst.opcode);
  return ext_effects_of(def_of(module, inst.words[2])->ext_set, inst.words[4]);
}

/* The word that bit 0 of its effects stands for. */
static uint32_t first_effect_word(Inst inst) {
  return is_ext_inst(inst.opcode) ? FIRST_EXT_OPERAND : 0;
}

/* Calls, traces and unknown instructions are said to write through every word from some word on. */
static bool names_its_writes(Effects effects) {
  return !has_word(effects.writes, LAST_EFFECT_WORD);
}

PointerAccess pointer_access(const Module *module, Inst inst, uint32_t word) {
  const Effects effects = effects_in(module, inst);
  const uint32_t place = word - first_effect_word(inst);
  return (PointerAccess){has_word(effects.reads, place), has_word(effects.writes, place),
                         names_its_writes(effects)};
}

uint32_t written_pointer_word(const Module *module, Inst inst) {
  const Effects effects = effects_in(module, inst);
  if (!effects.writes || !names_its_writes(effects)) return 0;
  const uint32_t word = first_effect_word(inst) + lowest_bit(effects.writes);
  return word < inst.count ? word : 0;
}
