/* The check of every id that an instruction uses.
 *
 * Once an id is defined it gets a mark, from which nearly all of its uses are settled with one
 * comparison: the index of its block, MARK_GLOBAL or MARK_TYPE. Ids that are not defined yet, are
 * watched, or are no sound value keep the mark 0, and take the long way. */
#ifndef VALIDATE_CORE_IDS_H
#define VALIDATE_CORE_IDS_H

#include "validate/checker.h"
#include "validate/core/ids.def"

#define MARK_GLOBAL UINT32_MAX
#define MARK_TYPE (UINT32_MAX - 1)

/* In type_watches: the type is none, or is built on a bad id. */
enum { WATCH_BROKEN = 1 << MOST_WATCHERS };

bool start_id_checks(Checker *c);

/* For a type whose declaration has just been reported: what uses it is not checked. */
static inline void give_up_type(Checker *c, const Type *type) {
  c->type_watches[type_index(&c->types, type)] |= WATCH_BROKEN;
}

/* Both are false if the id is unfit to be checked further. */
bool check_result_type_id(Checker *c, Inst inst);
bool check_operand_id(Checker *c, Inst inst, uint32_t word);

/* The ids from word 8 on. */
bool check_late_ids(Checker *c, Inst inst);

/* Whether an id that is defined later is one that the instruction is there to name. */
static ALWAYS_INLINE bool is_plain_target(const Checker *c, Inst inst, uint32_t slot) {
  const Def *def = &c->module->ids.defs[slot];
  if (def->at <= inst.at || c->id_watches[slot]) return false;
  if (def->is_type) return !(c->type_watches[def->index] & WATCH_BROKEN);
  return def->opcode == OpLabel || !c->type_watches[def->type];
}

/* What else is sure to be fine, by the sort of instruction. For a common opcode only one of these
 * tests is compiled. */
static ALWAYS_INLINE bool suits_instruction(const Checker *c, Inst inst, uint32_t word,
                                            uint32_t slot) {
  const uint32_t mark = c->marks[slot];
  const bool is_label = c->module->ids.defs[slot].opcode == OpLabel;
  switch (inst.opcode) {
  case OpName:
  case OpMemberName:
  case OpDecorate:
  case OpMemberDecorate: return is_plain_target(c, inst, slot);
  case OpBranch:
  case OpSelectionMerge:
  case OpLoopMerge: return is_label;
  case OpBranchConditional: return is_label && word > 1;
  case OpPhi: return is_label || (mark && mark < MARK_TYPE); /* its own check sees to dominance */
  case OpExtInst: return word == 3; /* the decoder has seen that this is an import */
  default: return mark == MARK_TYPE && opcode_is(inst.opcode, CLASS(TYPE));
  }
}

/* False if the instruction's own check should be skipped, which implies a finding. */
static ALWAYS_INLINE bool check_ids(Checker *c, Inst inst, const OpcodeShape *shape) {
  uint32_t bits = c->module->id_masks[inst.at];
  bool sound = true;
  if (shape->result_word == 2) {
    bits &= ~2u;
    if (UNLIKELY(c->marks[slot_of(c->module, inst.words[1])] != MARK_TYPE))
      sound = check_result_type_id(c, inst);
  }
  for (; bits; bits &= bits - 1) {
    const uint32_t word = lowest_bit(bits), slot = slot_of(c->module, inst.words[word]);
    const uint32_t mark = c->marks[slot];
    if (mark == MARK_GLOBAL || (mark == c->block && mark)) continue;
    if (!suits_instruction(c, inst, word, slot)) sound &= check_operand_id(c, inst, word);
  }
  if (UNLIKELY(inst.count > 8)) sound &= check_late_ids(c, inst);
  return LIKELY(sound) || !has_errors(c);
}

void mark_unusual(Checker *c, Inst inst, uint32_t id);

static ALWAYS_INLINE void mark_defined(Checker *c, Inst inst, const OpcodeShape *shape) {
  const uint32_t id = inst.words[shape->result_word], slot = slot_of(c->module, id);
  const Def *def = &c->module->ids.defs[slot];
  const bool in_bound = id < c->module->binary.header.bound;
  if (inst.opcode == OpLabel && in_bound) return;
  if (shape->classes & CLASS(TYPE)) {
    if (UNLIKELY(!in_bound)) mark_unusual(c, inst, id);
    if (!(c->type_watches[def->index] & WATCH_BROKEN) && inst.opcode != OpTypeFunction)
      c->marks[slot] = MARK_TYPE;
    return;
  }
  const bool is_plain_value =
      in_bound && !def->ext_set && !(c->id_watches[slot] | c->type_watches[def->type]);
  if (LIKELY(is_plain_value && c->block))
    c->marks[slot] = c->block;
  else if (is_plain_value && inst.opcode == OpConstant && !c->function)
    c->marks[slot] = MARK_GLOBAL;
  else if (!is_plain_value || !is_variable(inst.opcode))
    mark_unusual(c, inst, id);
}

#endif
