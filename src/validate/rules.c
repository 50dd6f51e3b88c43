/* The text of every rule, and the list of them. */
#include <string.h>

#include "base/portable.h"
#include "report/rule.h"

#define CHECK(opcode, function)
#define MODULE_SETUP(function)
#define MODULE_CHECK(function)
#define STRICT_CHECK(function)

#define RULE(id, sort, ...) const Rule RULE_##id[] = RULE_TEXT(sort, __VA_ARGS__);
#include "all_families.def"
#undef RULE

static const Rule *const rules[] = {
#define RULE(id, ...) RULE_##id,
#include "all_families.def"
};

const spvk_rule *spvk_rule_at(size_t index) {
  return index < COUNT_OF(rules) ? public_rule(rules[index]) : NULL;
}

const spvk_rule *spvk_rule_by_name(const char *name) {
  for (size_t i = 0; i < COUNT_OF(rules); i++)
    if (strcmp(spvk_rule_name(public_rule(rules[i])), name) == 0) return public_rule(rules[i]);
  return NULL;
}
