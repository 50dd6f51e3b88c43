#include "passes/defaults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spvkit/spvkit.h"

static const char blanks[] = " \t\r\n";

typedef struct {
  uint32_t id;
  const char *value;
  size_t length;
} Pair;

/* Gives the text after the pair, or NULL if none comes next. */
static const char *read_pair(const char *text, Pair *pair) {
  text += strspn(text, blanks);
  if (*text < '0' || *text > '9') return NULL;
  char *end;
  const unsigned long long id = strtoull(text, &end, 0);
  if (*end != ':' || id > UINT32_MAX) return NULL;
  *pair = (Pair){(uint32_t)id, end + 1, strcspn(end + 1, blanks)};
  return pair->length ? pair->value + pair->length : NULL;
}

bool dropin_are_defaults(const char *text) {
  Pair pair;
  while (text && text[strspn(text, blanks)]) text = read_pair(text, &pair);
  return text;
}

static spvk_status add_pair(spvk_specialization *specialization, Pair pair) {
  if (*pair.value == '!') {
    char *end;
    const uint64_t bits = strtoull(pair.value + 1, &end, 0);
    if (pair.length == 1 || end != pair.value + pair.length) return SPVK_BAD_ARGUMENT;
    return spvk_specialization_set(specialization, pair.id, bits);
  }
  const size_t size = pair.length + sizeof "4294967295=";
  char *setting = malloc(size);
  if (!setting) return SPVK_OUT_OF_MEMORY;
  (void)snprintf(setting, size, "%u=%.*s", (unsigned)pair.id, (int)pair.length, pair.value);
  const spvk_status status = spvk_specialization_parse(specialization, setting);
  free(setting);
  return status;
}

typedef struct {
  spvk_specialization *specialization;
  const char *text;
  spvk_status status;
} Search;

static bool add_if_listed(void *user, const spvk_parsed_instruction *instruction) {
  Search *search = user;
  const uint32_t *words = instruction->words;
  if (instruction->opcode != SPVK_OpDecorate || words[2] != SPVK_Decoration_SpecId)
    return instruction->opcode != SPVK_OpFunction;
  Pair pair;
  for (const char *text = search->text; !search->status && (text = read_pair(text, &pair));)
    if (pair.id == words[3]) search->status = add_pair(search->specialization, pair);
  return search->status == SPVK_OK;
}

spvk_status dropin_add_defaults(spvk_specialization *specialization, const char *text,
                                const void *data, size_t size) {
  Search search = {specialization, text, SPVK_OK};
  /* A module that does not parse is left for the optimizer to refuse, with its findings. */
  const spvk_status status = spvk_parse(data, size, NULL, NULL, add_if_listed, &search, NULL);
  return status == SPVK_OUT_OF_MEMORY ? status : search.status;
}
