/* Where each id is defined.
 *
 * Each id has a slot, and tables about ids are indexed by slot. Nearly always the slot is the id.
 * Only where the bound dwarfs the module do the high ids get their slots from a map, so that no
 * one pays for the bound. Slot 0 stands for every high id that is not defined. */
#ifndef BINARY_IDS_H
#define BINARY_IDS_H

#include "base/int_map.h"
#include "binary/words.h"

/* All zeros for an id that is not defined. The module index fills in the last three fields. */
typedef struct {
  uint32_t at;
  uint16_t opcode;
  bool is_type;
  uint8_t ext_set; /* of an import or an extended instruction: an spvk_ext_set */
  uint32_t type;   /* of a value: its type's index, or 0 if that is no type declared before it */
  uint32_t index;  /* a type's or function's index; for all else its block's, or 0 outside any */
  uint32_t holder; /* where its decorations are, or 0 */
} Def;

typedef struct {
  Def *defs;
  uint32_t dense_count; /* ids below this are their own slots */
  uint32_t slot_count, capacity;
  IntMap high_slots;
} IdTable;

bool ids_init(IdTable *ids, Arena *arena, const Binary *binary);
COLD PURE uint32_t ids_high_slot(const IdTable *ids, uint32_t id);
COLD Def *ids_add_high(IdTable *ids, Arena *arena, uint32_t id);

static ALWAYS_INLINE uint32_t ids_slot(const IdTable *ids, uint32_t id) {
  return LIKELY(id < ids->dense_count) ? id : ids_high_slot(ids, id);
}

static ALWAYS_INLINE const Def *ids_find(const IdTable *ids, uint32_t id) {
  return &ids->defs[ids_slot(ids, id)];
}

/* The entry to fill in for a definition, or NULL if memory ran out. Other entries may move. */
static inline Def *ids_add(IdTable *ids, Arena *arena, uint32_t id) {
  return LIKELY(id < ids->dense_count) ? &ids->defs[id] : ids_add_high(ids, arena, id);
}

#endif
