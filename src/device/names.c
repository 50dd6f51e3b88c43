#include "device/names.h"

#include <string.h>

#include "base/portable.h"
#include "spvkit/device.h"

enum { LONGEST_NAME = 96, MOST_TYPOS = 2 };

static uint32_t find_word(const char *text, const uint16_t *words, uint32_t count,
                          const char *word) {
  for (uint32_t low = 0, high = count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    const int order = strcmp(word, text + words[middle]);
    if (!order) return words[middle];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return 0;
}

uint32_t find_vulkan_word(const char *word) {
  return find_word(vulkan_text, vulkan_words, vulkan_word_count, word);
}

static const char *member_of(const char *name) {
  const char *colons = strstr(name, "::");
  return colons ? colons + 2 : name;
}

/* Namesakes differ in their vendor, which every alias of a struct ends with too. */
static const Fact *choose_by_struct(Namesakes facts, const char *structure, size_t length) {
  const Fact *chosen = facts.first;
  for (const Fact *fact = facts.first + facts.count; fact-- > facts.first;) {
    const char *own = vulkan_text + fact->structure;
    const size_t own_length = strlen(own);
    if (own_length == length && memcmp(own, structure, length) == 0) return fact;
    if (length > 2 && own_length > 2 &&
        memcmp(own + own_length - 2, structure + length - 2, 2) == 0)
      chosen = fact;
  }
  return chosen;
}

Namesakes find_vulkan_facts(const char *name) {
  const char *member = member_of(name);
  const uint32_t word = find_vulkan_word(member);
  uint32_t first = 0, count = 0;
  while (first < vulkan_fact_count && vulkan_facts[first].name < word) first++;
  while (first + count < vulkan_fact_count && vulkan_facts[first + count].name == word) count++;
  const Namesakes facts = {vulkan_facts + first, count};
  if (member == name || count < 2) return facts;
  return (Namesakes){choose_by_struct(facts, name, (size_t)(member - name) - 2), 1};
}

const Fact *fact_of_slot(uint32_t slot) {
  const Fact *fact = vulkan_facts;
  while (fact->is_alias || slot - fact->slot >= fact->count) fact++;
  return fact;
}

const char *vulkan_flag_name(const Fact *property, uint32_t value) {
  const char *prefix = property->type == FACT_CHOICE                        ? "VK_SHADER_FLOAT_"
                       : property->slot == SLOT_subgroupSupportedOperations ? "VK_SUBGROUP_"
                                                                            : "VK_SHADER_STAGE_";
  for (const Flag *flag = vulkan_flags; flag < vulkan_flags + vulkan_flag_count; flag++)
    if (flag->value == value && strncmp(vulkan_text + flag->name, prefix, strlen(prefix)) == 0)
      return vulkan_text + flag->name;
  return "?";
}

bool spvk_vulkan_flag(const char *name, uint32_t *value) {
  const uint32_t word = find_vulkan_word(name);
  for (const Flag *flag = vulkan_flags; flag < vulkan_flags + vulkan_flag_count; flag++) {
    if (flag->name != word) continue;
    *value = flag->value;
    return true;
  }
  return false;
}

spvk_name_kind spvk_vulkan_name_kind(const char *name) {
  const Namesakes facts = find_vulkan_facts(name);
  if (!facts.count)
    return find_word(vulkan_unused_text, vulkan_unused_words, vulkan_unused_word_count,
                     member_of(name))
               ? SPVK_NAME_UNUSED
               : SPVK_NAME_UNKNOWN;
  return facts.first->type <= FACT_TRUTH       ? SPVK_NAME_SWITCH
         : facts.first->type <= FACT_LOW_LIMIT ? SPVK_NAME_NUMBER
                                               : SPVK_NAME_FLAGS;
}

const char *spvk_vulkan_name_at(size_t index) {
  for (uint32_t i = 0; i < vulkan_fact_count; i++) {
    const bool is_repeat = i && vulkan_facts[i - 1].name == vulkan_facts[i].name;
    if (!is_repeat && !vulkan_facts[i].is_alias && !index--)
      return vulkan_text + vulkan_facts[i].name;
  }
  return NULL;
}

static size_t least(size_t one, size_t other) { return one < other ? one : other; }

/* How many characters must be added, dropped or changed, whatever their case. */
static size_t edit_distance(const char *typed, size_t length, const char *name) {
  size_t row[LONGEST_NAME + 1];
  for (size_t i = 0; i <= length; i++) row[i] = i;
  for (; *name; name++) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= length; i++) {
      const size_t changed = diagonal + ((typed[i - 1] | ' ') != (*name | ' '));
      diagonal = row[i];
      row[i] = least(changed, least(row[i], row[i - 1]) + 1);
    }
  }
  return row[length];
}

const char *spvk_nearest_vulkan_name(const char *name) {
  const char *member = member_of(name), *nearest = NULL;
  const size_t length = strlen(member);
  size_t best = MOST_TYPOS + 1;
  for (uint32_t i = 0; i < vulkan_fact_count && length <= LONGEST_NAME; i++) {
    const char *candidate = vulkan_text + vulkan_facts[i].name;
    if (strlen(candidate) + MOST_TYPOS - length > 2 * MOST_TYPOS) continue;
    const size_t distance = edit_distance(member, length, candidate);
    if (distance >= best) continue;
    best = distance;
    nearest = candidate;
  }
  return nearest;
}
