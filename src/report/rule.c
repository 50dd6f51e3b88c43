#include "report/rule.h"

#include <stdio.h>
#include <string.h>

enum { VUID_DIGITS = 5 };

static const char *text_of(const spvk_rule *rule) { return (const char *)(const void *)rule; }
static const char *next_field(const char *field) { return field + strlen(field) + 1; }

const char *spvk_rule_name(const spvk_rule *rule) { return text_of(rule) + 2; }
static const char *vuids_of(const spvk_rule *rule) { return next_field(spvk_rule_name(rule)); }
const char *spvk_rule_reference(const spvk_rule *rule) { return next_field(vuids_of(rule)); }

const char *spvk_rule_summary(const spvk_rule *rule) {
  return next_field(spvk_rule_reference(rule));
}

bool spvk_rule_is_strict(const spvk_rule *rule) { return *text_of(rule) == *RULE_SORT_STRICT; }
bool spvk_rule_is_allowable(const spvk_rule *rule) { return *text_of(rule) != *RULE_SORT_FIRM; }

spvk_rule_category spvk_rule_category_of(const spvk_rule *rule) {
  return (spvk_rule_category)(text_of(rule)[1] - '0');
}

static uint32_t vuid_number(const char *end) {
  uint32_t number = 0;
  for (const char *digit = end - VUID_DIGITS; digit < end; digit++)
    number = number * 10 + (uint32_t)(*digit - '0');
  return number;
}

static const char *next_vuid(const char *entry) {
  entry += strcspn(entry, " ");
  return entry + (*entry == ' ');
}

static void spell_vuid(const char *entry, char vuid[SPVK_VUID_SIZE]) {
  const int length = (int)strcspn(entry, " "), first = (int)strcspn(entry, ":-");
  const char *number = entry + length - VUID_DIGITS;
  const char *scope = entry + first + 1 == number ? "StandaloneSpirv-" : "";
  if (entry[first] == ':')
    (void)snprintf(vuid, SPVK_VUID_SIZE, "VUID-%.*s-%.*s-%.5s", first, entry, first, entry, number);
  else
    (void)snprintf(vuid, SPVK_VUID_SIZE, "VUID-%s%.*s", scope, length, entry);
}

bool spvk_rule_vuid(const spvk_rule *rule, size_t index, char vuid[SPVK_VUID_SIZE]) {
  const char *entry = vuids_of(rule);
  for (; index && *entry; index--) entry = next_vuid(entry);
  if (*entry) spell_vuid(entry, vuid);
  return *entry;
}

void find_vuid(const Rule *rule, uint32_t number, char vuid[SPVK_VUID_SIZE]) {
  const char *entry = vuids_of(public_rule(rule));
  *vuid = '\0';
  while (number && *entry && vuid_number(entry + strcspn(entry, " ")) != number)
    entry = next_vuid(entry);
  if (*entry && (number || !*next_vuid(entry))) spell_vuid(entry, vuid);
}
