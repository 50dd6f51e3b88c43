#include "report/rule.h"

#include <string.h>

enum { VUID_DIGITS = 5 };

static const char *text_of(const spvk_rule *rule) { return (const char *)(const void *)rule; }
static const char *next_field(const char *field) { return field + strlen(field) + 1; }

const char *spvk_rule_name(const spvk_rule *rule) { return text_of(rule) + 1; }
const char *spvk_rule_vuids(const spvk_rule *rule) { return next_field(spvk_rule_name(rule)); }
const char *spvk_rule_reference(const spvk_rule *rule) { return next_field(spvk_rule_vuids(rule)); }

const char *spvk_rule_summary(const spvk_rule *rule) {
  return next_field(spvk_rule_reference(rule));
}

bool spvk_rule_is_strict(const spvk_rule *rule) { return *text_of(rule) == *RULE_SORT_STRICT; }
bool spvk_rule_is_allowable(const spvk_rule *rule) { return *text_of(rule) != *RULE_SORT_FIRM; }

static uint32_t vuid_number(const char *end) {
  uint32_t number = 0;
  for (const char *digit = end - VUID_DIGITS; digit < end; digit++)
    number = number * 10 + (uint32_t)(*digit - '0');
  return number;
}

const char *rule_vuid(const Rule *rule, uint32_t number, size_t *length) {
  for (const char *vuid = spvk_rule_vuids(public_rule(rule)); *vuid; vuid += *length + 1) {
    *length = strcspn(vuid, " ");
    const bool is_last = !vuid[*length];
    if (!number) return is_last ? vuid : NULL;
    if (vuid_number(vuid + *length) == number) return vuid;
    if (is_last) break;
  }
  return NULL;
}
