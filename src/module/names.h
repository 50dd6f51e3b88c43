/* The names from OpName and OpMemberName. They are indexed apart from the module, because
 * validating valid input never needs them. */
#ifndef MODULE_NAMES_H
#define MODULE_NAMES_H

#include "module/module.h"

typedef struct {
  const Module *module;
  uint32_t *of_slot;      /* the offset of the first OpName's string, or 0 */
  uint32_t *first_member; /* by type index: where a struct's run of `of_member` starts, or 0 */
  WordList of_member;     /* the offset of the first OpMemberName's string, or 0 */
  uint32_t most_words;    /* in any of those instructions */
} Names;

/* False if memory ran out. */
bool names_build(Names *names, Arena *arena, const Module *module);

static inline const char *name_at(const Names *names, uint32_t at) {
  return at ? names->module->binary.bytes + (size_t)4 * at : NULL;
}

/* Both are NULL where the module gives no name. */
static inline const char *name_of(const Names *names, uint32_t id) {
  return name_at(names, names->of_slot[slot_of(names->module, id)]);
}

const char *member_name_of(const Names *names, uint32_t id, uint32_t member);

#endif
