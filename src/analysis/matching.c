/* Each type gets a class, from its parts' classes, so that no comparison walks a type. */
#include "analysis/matching.h"

/* Numbers sequences by extending them one item at a time: equal ones get equal numbers. */
static uint32_t extend(Matching *matching, IntMap *sequences, uint32_t sequence, uint32_t item) {
  uint32_t *number = int_map_at(matching->arena, sequences, pair_key(sequence, item));
  if (!number) return 0;
  if (!*number) *number = matching->types->module->types.count + sequences->nodes.count;
  return *number;
}

static uint32_t class_of(const Matching *matching, const Type *type) {
  const uint32_t index = type_index(matching->types, type);
  return is_kind(type, SIZED_ARRAY | STRUCT) ? matching->classes[index] : index;
}

static void classify(Matching *matching) {
  const Types *types = matching->types;
  IntMap sequences = {{0}};
  matching->classes = ARENA_NEW(matching->arena, uint32_t, types->module->types.count);
  for (uint32_t i = 1; matching->classes && i < types->module->types.count; i++) {
    const Type *type = &types->all[i];
    if (!is_kind(type, SIZED_ARRAY | STRUCT)) continue;
    const bool is_array = type->kind == SIZED_ARRAY;
    uint32_t sequence = extend(matching, &sequences, 0, is_array ? type->words[3] : 0);
    for (uint32_t part = 0; part < (is_array ? 1 : type->count); part++)
      sequence = extend(matching, &sequences, sequence,
                        class_of(matching, member_type(types, type, part)));
    matching->classes[i] = sequence;
  }
}

bool types_match_logically(Matching *matching, const Type *a, const Type *b) {
  if (a->kind != b->kind || !is_kind(a, SIZED_ARRAY | STRUCT)) return false;
  if (!matching->classes) classify(matching);
  return matching->classes && class_of(matching, a) == class_of(matching, b);
}
