/* Turns %names into ids, in order of first mention, and remembers what each id stands for. */
#include "text/assembler/assembler.h"
#include "text/name_hash.h"

IdFacts find_facts(const IdFactsTable *table, uint32_t id) {
  if (id < table->dense.count) return table->dense.items[id];
  const uint32_t number = int_map_get(&table->sparse_numbers, id);
  return number ? table->sparse.items[number - 1] : (IdFacts){0};
}

IdFacts *edit_facts(spvk_assembly *assembly, uint32_t id) {
  IdFactsTable *table = &assembly->facts;
  if (LIKELY(id < table->dense_limit)) {
    while (id >= table->dense.count)
      if (!LIST_ADD(&assembly->arena, table->dense, (IdFacts){0})) return NULL;
    return &table->dense.items[id];
  }
  uint32_t *number = int_map_at(&assembly->arena, &table->sparse_numbers, id);
  if (!number) return NULL;
  if (!*number) {
    if (!LIST_ADD(&assembly->arena, table->sparse, (IdFacts){0})) return NULL;
    *number = table->sparse.count;
  }
  return &table->sparse.items[*number - 1];
}

void ids_prepare(Assembler *as, size_t text_length, bool numbers_are_ids) {
  as->names = (IdNames){
      .seed = (uintptr_t)as->result, .next_id = 1, .bound = 1, .numbers_are_ids = numbers_are_ids};
  IdFactsTable *facts = &as->result->facts;
  facts->dense_limit = (uint32_t)(text_length / 8 + 1024);
  const uint32_t likely = (uint32_t)(text_length / 48 + 16);
  if ((facts->dense.items = ARENA_RAW(as->arena, IdFacts, likely))) facts->dense.capacity = likely;
}

static NO_INLINE bool grow_slots(Assembler *as) {
  IdNames *names = &as->names;
  const uint32_t count = names->slot_count ? names->slot_count * 2 : 256;
  NameSlot *slots = ARENA_NEW(as->scratch, NameSlot, count);
  if (!slots) return false;
  for (uint32_t i = 0; i < names->slot_count; i++) {
    if (!names->slots[i].id) continue;
    uint32_t slot = names->slots[i].hash & (count - 1);
    while (slots[slot].id) slot = (slot + 1) & (count - 1);
    slots[slot] = names->slots[i];
  }
  names->slots = slots;
  names->slot_count = count;
  return true;
}

/* Names fill the gaps between all the numeric ids, those later in the text included. */
static NO_INLINE bool list_numeric_ids(Assembler *as) {
  LIST(SortEntry) numbers = {0};
  IntMap seen = {0};
  Lexer lexer = {as->result->text, 1};
  for (skip_space(&lexer); *lexer.at;) {
    const Token token = next_token(&lexer);
    uint32_t id, *mark;
    if (!token_length(token)) lexer.at++;
    if (*token.start != '%' || !read_word(token.start + 1, token.end, &id)) continue;
    if (!(mark = int_map_at(as->scratch, &seen, id))) return false;
    if (!*mark && !LIST_ADD(as->scratch, numbers, (SortEntry){id, 0})) return false;
    *mark = 1;
  }
  as->names.numbers_listed = true;
  if (!numbers.count) return true;
  as->names.taken = numbers.items;
  as->names.taken_end = numbers.items + numbers.count;
  return sort_entries(as->scratch, numbers.items, numbers.count);
}

static bool note_id(Assembler *as, Token name, uint32_t id) {
  IdFacts *facts = edit_facts(as->result, id);
  if (!facts) return false;
  if (!facts->spelling) facts->spelling = (uint32_t)(name.start - as->result->text);
  if (id + 1 > as->names.bound) as->names.bound = id + 1;
  return true;
}

static bool check_name(Assembler *as, Token name) {
  if (token_length(name) && end_of_name(name.start) == name.end) return true;
  return fail_at(as, (Token){name.start - 1, name.end},
                 "%t is no id: letters, digits and underscores must follow the %s", "%");
}

static bool add_name(Assembler *as, Token name, NameSlot *slot, uint32_t hash) {
  IdNames *names = &as->names;
  if (!check_name(as, name)) return false;
  if (names->numbers_are_ids && !names->numbers_listed && !list_numeric_ids(as)) return false;
  for (; names->taken != names->taken_end && names->taken->key <= names->next_id; names->taken++)
    names->next_id += names->taken->key == names->next_id;
  *slot = (NameSlot){hash, (uint32_t)(name.start - as->result->text), names->next_id++};
  names->name_count++;
  return note_id(as, name, slot->id);
}

static bool is_spelt(const char *known, Token name) {
  for (const char *at = name.start; at < name.end; at++)
    if (*at != *known++) return false;
  return !char_is(*known, CHAR_NAME);
}

bool id_of_token(Assembler *as, Token token, uint32_t *id) {
  IdNames *names = &as->names;
  const Token name = {token.start + 1, token.end};
  if (names->numbers_are_ids && is_digit(*name.start) && read_word(name.start, name.end, id))
    return note_id(as, name, *id);
  if (UNLIKELY(names->name_count >= names->slot_count / 2) && !grow_slots(as)) return false;
  const uint32_t hash = hash_name(names->seed, name.start, token_length(name));
  for (uint32_t index = hash;; index++) {
    NameSlot *slot = &names->slots[index & (names->slot_count - 1)];
    if (!slot->id && !add_name(as, name, slot, hash)) return false;
    if (slot->hash != hash || !is_spelt(as->result->text + slot->spelling, name)) continue;
    *id = slot->id;
    return true;
  }
}
