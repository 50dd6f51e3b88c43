#include "validate/flow/ssa.h"

static bool report_other_function(Checker *c, Inst user, uint32_t word) {
  report(c, user, RULE_SSA_OTHER_FUNCTION, "%O is defined in another function", word);
  note_definition(c, user.words[word]);
  return false;
}

bool check_local_use(Checker *c, Inst user, uint32_t word, uint32_t block) {
  if (!c->block || c->module->blocks.items[block].function == c->function) return true;
  return report_other_function(c, user, word);
}

bool check_parameter_use(Checker *c, Inst user, uint32_t word) {
  const uint32_t at = def_of(c->module, user.words[word])->at;
  if (!c->function || at > c->module->functions.items[c->function].span.begin) return true;
  return report_other_function(c, user, word);
}
