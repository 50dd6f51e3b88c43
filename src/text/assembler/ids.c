/* Turns %names into ids, in order of first mention, and remembers what each id stands for. */
#include "text/assembler/assembler.h"
#include "text/name_hash.h"

IdFacts find_facts(const IdFactsTable *table, uint32_t id) {
  if (id < table->dense.count) return table->dense.items[id];
  const uint32_t number = int_map_get(&table->sparse_numbers, id);
  return number ? table->sparse.items[number - 1] : (IdFacts){0};
}

IdFacts *add_facts(spvk_assembly *assembly, uint32_t id) {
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

static NO_INLINE bool resize_slots(Assembler *as, uint32_t count) {
  IdNames *names = &as->names;

  NameSlot *slots = ARENA_NEW(as->scratch, NameSlot, count);
  if (!slots) return false;
  for (uint32_t i = 0; i < names->slot_count; i++) {
    if (!names->slots[i].id) continue;
    uint32_t slot = key_slot(names->seed, names->slots[i].key) & (count - 1);
    while (slots[slot].id) slot = (slot + 1) & (count - 1);
    slots[slot] = names->slots[i];
  }
  names->slots = slots;
  names->slot_count = count;
  return true;
}

bool ids_prepare(Assembler *as, size_t text_length, bool numbers_are_ids) {
  as->names = (IdNames){
      .seed = (uintptr_t)as->result, .next_id = 1, .bound = 1, .numbers_are_ids = numbers_are_ids};
  IdFactsTable *facts = &as->result->facts;
  facts->dense_limit = (uint32_t)(text_length / 8 + 1024);
  const uint32_t likely = (uint32_t)(text_length / 48 + 16);
  if (!(facts->dense.items = ARENA_NEW(as->arena, IdFacts, likely))) return false;
  facts->dense.count = facts->dense.capacity = likely;
  uint32_t slot_count = 64;
  while (slot_count < text_length / 64 && slot_count < 4096) slot_count *= 2;
  as->names.number_limit = numbers_are_ids ? 0 : (uint32_t)(text_length / 24);
  as->names.by_number = ARENA_NEW(as->scratch, uint32_t, as->names.number_limit);
  return as->names.by_number && resize_slots(as, slot_count);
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

static ALWAYS_INLINE bool note_id(Assembler *as, Token name, uint32_t id) {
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

static NO_INLINE bool add_name(Assembler *as, Token name, NameSlot *slot, uint64_t key,
                               uint32_t *id) {
  IdNames *names = &as->names;
  if (!check_name(as, name)) return false;
  if (names->numbers_are_ids && !names->numbers_listed && !list_numeric_ids(as)) return false;
  for (; names->taken != names->taken_end && names->taken->key <= names->next_id; names->taken++)
    names->next_id += names->taken->key == names->next_id;
  *id = names->next_id++;
  *slot = (NameSlot){key, (uint32_t)(name.start - as->result->text), *id};
  if (++names->name_count > names->slot_count / 2 && !resize_slots(as, names->slot_count * 2))
    return false;
  return note_id(as, name, *id);
}

static bool is_spelt(const char *known, Token name) {
  return memcmp(known, name.start, token_length(name)) == 0 &&
         !char_is(known[token_length(name)], CHAR_NAME);
}

bool id_of_name(Assembler *as, Token name, uint32_t *id) {
  IdNames *names = &as->names;
  if (names->numbers_are_ids && is_digit(*name.start) && read_word(name.start, name.end, id))
    return note_id(as, name, *id);
  const uint64_t key = name_key(names->seed, name.start, token_length(name));
  for (uint32_t index = key_slot(names->seed, key);; index++) {
    NameSlot *slot = &names->slots[index & (names->slot_count - 1)];
    if (!slot->id) return add_name(as, name, slot, key, id);
    *id = slot->id;
    if (slot->key == key && (token_length(name) < SHORT_NAME_LIMIT ||
                             is_spelt(as->result->text + slot->spelling, name)))
      return true;
  }
}

bool add_numbered_name(Assembler *as, Token name, uint32_t number, uint32_t *id) {
  *id = as->names.by_number[number] = as->names.next_id++;
  return note_id(as, name, *id);
}
