/* The check of every id that an instruction uses.
 *
 * An id's mark is the last block in which it is sure to be a sound value, so one comparison settles
 * nearly every use. That is its own block; the function's last, for what the whole function may
 * use; or MARK_GLOBAL. Ids that are not defined yet, are watched, or are no sound value keep the
 * mark 0, and take the long way. */
#ifndef VALIDATE_CORE_ID_USES_H
#define VALIDATE_CORE_ID_USES_H

#include "validate/checker.h"
#include "validate/core/id_uses.def"

enum { MARK_TYPE = -1, MARK_GLOBAL = INT32_MAX };

/* In type_watches: the type is none, or is built on a bad id. */
enum { WATCH_BROKEN = 1 << MOST_WATCHERS };

bool start_id_checks(Checker *c);

/* For a type whose declaration has just been reported: what uses it is not checked. */
static inline void give_up_type(Checker *c, const Type *type) {
  c->type_watches[type_index(&c->types, type)] |= WATCH_BROKEN;
  c->marks[slot_of(c->module, type->id)] = 0;
}

/* False if the instruction's own check should be skipped, which implies a finding. */
bool check_ids(Checker *c, Inst inst);

/* Gives the result of any instruction its mark. */
void mark_result(Checker *c, Inst inst);

/* The rest is for the short routes. It reports nothing, and is false where it cannot tell. */

/* A high id is taken for id 0, which is never defined. */
static ALWAYS_INLINE uint32_t dense_slot(const Checker *c, uint32_t id) {
  return id < c->dense_count ? id : 0;
}

static ALWAYS_INLINE Mark mark_of(const Checker *c, uint32_t id) {
  return LIKELY(id < c->dense_count) ? c->marks[id] : 0;
}

/* Whether an id that is defined later is one that the instruction is there to name. */
static ALWAYS_INLINE bool is_plain_target(const Checker *c, Inst inst, uint32_t id) {
  const uint32_t slot = dense_slot(c, id);
  const Def *def = &c->module->ids.defs[slot];
  if (def->at <= inst.at || c->id_watches[slot]) return false;
  if (def->is_type) return !(c->type_watches[def->index] & WATCH_BROKEN);
  return def->opcode == OpLabel || !c->type_watches[def->type];
}

static ALWAYS_INLINE bool is_label(const Checker *c, uint32_t id) {
  return c->module->ids.defs[dense_slot(c, id)].opcode == OpLabel;
}

/* Whether the ids from word `first` on are all values that may be used here. */
static ALWAYS_INLINE bool are_settled_values(const Checker *c, Inst inst, uint32_t first) {
  for (uint64_t bits = c->id_masks[inst.at] >> first; bits; bits &= bits - 1)
    if (UNLIKELY(mark_of(c, (inst.words + first)[lowest_bit(bits)]) < c->least_mark)) return false;
  return LIKELY(inst.count <= 8);
}

/* Whether the ids of a type's declaration are all sound types and constants. */
static ALWAYS_INLINE bool are_settled_parts(const Checker *c, Inst inst) {
  for (uint64_t bits = c->id_masks[inst.at]; bits; bits &= bits - 1) {
    const Mark mark = mark_of(c, inst.words[lowest_bit(bits)]);
    if (UNLIKELY(mark != MARK_TYPE && mark != MARK_GLOBAL)) return false;
  }
  return LIKELY(inst.count <= 8);
}

/* These two stand for check_ids and mark_result together, and change nothing if they are false. */
static ALWAYS_INLINE bool settle_type(Checker *c, Inst inst) {
  const uint32_t id = inst.words[1];
  if (UNLIKELY(id >= c->dense_count || !are_settled_parts(c, inst) ||
               c->type_watches[c->module->ids.defs[id].index] & WATCH_BROKEN))
    return false;
  if (inst.opcode != OpTypeFunction) c->marks[id] = MARK_TYPE;
  return true;
}

static ALWAYS_INLINE bool settle_value(Checker *c, Inst inst, Mark mark) {
  const uint32_t id = inst.words[2];
  if (UNLIKELY(id >= c->dense_count || mark_of(c, inst.words[1]) != MARK_TYPE ||
               c->id_watches[id] | c->type_watches[c->module->ids.defs[id].type] ||
               !are_settled_values(c, inst, 3)))
    return false;
  c->marks[id] = mark;
  return true;
}

#endif
