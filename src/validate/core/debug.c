/* The core debug instructions: names, lines and source text. */
#include "validate/checker.h"

#include "validate/core/debug.def"

void check_member_name(Checker *c, Inst inst) {
  const Type *type = type_named(&c->types, inst.words[1]);
  if (LIKELY(type->kind == STRUCT && inst.words[2] < type->count)) return;
  if (!first_time(c, RULE_DEBUG_MEMBER_NAME, inst.words[1])) return;
  if (type->kind != STRUCT)
    report(c, inst, RULE_DEBUG_MEMBER_NAME, "%N needs a struct type, but %I comes from %P",
           inst.words[1], opcode_of(c->module, inst.words[1]));
  else
    report(c, inst, RULE_DEBUG_MEMBER_NAME, "%N names member %u, but %I has only %u", inst.words[2],
           type->id, type->count);
  note_definition(c, inst.words[1]);
}

void check_line(Checker *c, Inst inst) {
  const uint32_t file = inst.words[1];
  if (UNLIKELY(opcode_of(c->module, file) != OpString) && first_time(c, RULE_DEBUG_LINE_FILE, file))
    report(c, inst, RULE_DEBUG_LINE_FILE, "%O of %N must come from OpString, but comes from %P", 1,
           opcode_of(c->module, file));
}

void check_source_continued(Checker *c, Inst inst) {
  if (c->previous_opcode != OpSource && c->previous_opcode != OpSourceContinued)
    report(c, inst, RULE_DEBUG_SOURCE_CONTINUED,
           "%N must follow OpSource or another of its kind, but follows %P", c->previous_opcode);
}
