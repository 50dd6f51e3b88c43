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

/* Checks the ids that `bits` marks, where bit 0 is for word `first`. */
static ALWAYS_INLINE bool check_id_run(Checker *c, Inst inst, uint32_t first, uint64_t bits) {
  bool sound = true;
  for (; bits; bits &= bits - 1) {
    const uint32_t word = first + lowest_bit(bits);
    const uint32_t mark = c->marks[slot_of(c->module, inst.words[word])];
    if (mark != MARK_GLOBAL && (mark != c->block || !mark))
      sound &= check_operand_id(c, inst, word);
  }
  return sound;
}

/* The ids from word 64 on. */
bool check_late_ids(Checker *c, Inst inst);

/* False if the instruction's own check should be skipped, which implies a finding. */
static ALWAYS_INLINE bool check_ids(Checker *c, Inst inst, const OpcodeShape *shape) {
  uint64_t bits = id_word_bits(c->module, inst, 0);
  bool sound = true;
  if (shape->result_word == 2) {
    bits &= ~(uint64_t)2;
    if (UNLIKELY(c->marks[slot_of(c->module, inst.words[1])] != MARK_TYPE))
      sound = check_result_type_id(c, inst);
  }
  sound &= check_id_run(c, inst, 0, bits);
  if (UNLIKELY(inst.count > 64)) sound &= check_late_ids(c, inst);
  return LIKELY(sound) || !has_errors(c);
}

void mark_unusual(Checker *c, Inst inst, uint32_t id);

static inline void mark_defined(Checker *c, Inst inst, const OpcodeShape *shape) {
  const uint32_t id = inst.words[shape->result_word], slot = slot_of(c->module, id);
  const Def *def = &c->module->ids.defs[slot];
  if (LIKELY(c->block && !def->ext_set && id < c->module->binary.header.bound &&
             !(c->id_watches[slot] | c->type_watches[def->type])))
    c->marks[slot] = c->block;
  else
    mark_unusual(c, inst, id);
}

#endif
