/* The names from OpName and OpMemberName. They are indexed apart from the module, because
 * validating valid input never needs them. */
#ifndef MODULE_NAMES_H
#define MODULE_NAMES_H

#include "module/module.h"

typedef struct {
  const Module *module;
  uint32_t *of_slot;      /* the offset of the first OpName, or 0 */
  uint32_t *first_member; /* by type index: where a struct's run of `of_member` starts, or 0 */
  WordList of_member;     /* the offset of the first OpMemberName, or 0 */
} Names;

/* False if memory ran out. */
bool names_build(Names *names, Arena *arena, const Module *module);

/* Both are NULL where the module gives no name. */
const char *name_of(const Names *names, uint32_t id);
const char *member_name_of(const Names *names, uint32_t id, uint32_t member);

#endif
