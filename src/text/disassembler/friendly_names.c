/* Keeps each id's name, and keeps the names distinct. */
#include "text/disassembler/friendly_names.h"

#include "base/limits.h"
#include "text/name_hash.h"

bool friendly_names_init(FriendlyNames *names, Arena *arena, const Binary *binary,
                         const IdTable *ids) {
  *names = (FriendlyNames){
      .binary = binary, .ids = ids, .pool = text_in(arena), .dense_count = ids->dense_count};
  names->of_id = ARENA_NEW(arena, NameSpan, ids->dense_count);
  const uint64_t most_chars =
      LIMIT_NAME_BYTES + (uint64_t)LIMIT_NAME_BYTES_PER_WORD * binary->count;
  names->most_chars = (uint32_t)(most_chars < INT32_MAX ? most_chars : INT32_MAX);
  names->pool.capacity = 2 * binary->count + 512;
  names->pool.chars = ARENA_RAW(arena, char, names->pool.capacity);
  return !arena->failed;
}

NameSpan find_sparse_name(const FriendlyNames *names, uint32_t id) {
  const uint32_t number = names->sparse.count ? int_map_get(&names->sparse_numbers, id) : 0;
  return number ? names->sparse.items[number - 1] : (NameSpan){0, 0};
}

static NameSpan pool_from(const FriendlyNames *names, uint32_t start) {
  return (NameSpan){start, names->pool.length - start};
}

static void give_name(FriendlyNames *names, uint32_t id, NameSpan name) {
  if (LIKELY(id < names->dense_count)) {
    names->of_id[id] = name;
    return;
  }
  uint32_t *number = int_map_at(names->pool.arena, &names->sparse_numbers, id);
  if (number && LIST_ADD(names->pool.arena, names->sparse, name)) *number = names->sparse.count;
}

static NO_INLINE bool grow_taken(FriendlyNames *names) {
  const uint32_t capacity = names->taken_capacity        ? names->taken_capacity * 4
                            : names->binary->count < 512 ? 128
                                                         : 512;
  TakenName *taken = ARENA_NEW(names->pool.arena, TakenName, capacity);
  if (!taken) return false;
  for (uint32_t i = 0; i < names->taken_capacity; i++) {
    if (!names->taken[i].name.length) continue;
    uint32_t slot = names->taken[i].hash & (capacity - 1);
    while (taken[slot].name.length) slot = (slot + 1) & (capacity - 1);
    taken[slot] = names->taken[i];
  }
  names->taken = taken;
  names->taken_capacity = capacity;
  return true;
}

/* The name's entry, or the empty one that it would fill. */
static TakenName *find_taken(const FriendlyNames *names, NameSpan name) {
  const char *pool = names->pool.chars;
  const uint32_t hash =
      key_slot((uintptr_t)names, name_key((uintptr_t)names, pool + name.start, name.length));
  for (uint32_t index = hash;; index++) {
    TakenName *entry = &names->taken[index & (names->taken_capacity - 1)];
    if (!entry->name.length) entry->hash = hash;
    if (!entry->name.length ||
        (entry->hash == hash && entry->name.length == name.length &&
         memcmp(pool + entry->name.start, pool + name.start, name.length) == 0))
      return entry;
  }
}

static void take(FriendlyNames *names, TakenName *entry, NameSpan name) {
  entry->name = name;
  names->taken_count++;
}

/* Whether some id already goes by this name as its number. */
static bool is_number_in_use(FriendlyNames *names, NameSpan name) {
  const char *chars = names->pool.chars + name.start;
  uint32_t id;
  if (!is_digit(*chars) || !read_word(chars, chars + name.length, &id)) return false;
  names->has_numeric_names = true;
  const NameSpan other = friendly_name(names, id);
  return other.length == name.length &&
         memcmp(names->pool.chars + other.start, chars, name.length) == 0;
}

void offer_name(FriendlyNames *names, uint32_t id, uint32_t start) {
  Text *pool = &names->pool;
  if (!text_room(pool, NUMBER_ROOM)) return;
  if (names->taken_count + 2 > names->taken_capacity / 2 && !grow_taken(names)) return;
  if (pool->length - start > LONGEST_NAME || UNLIKELY(start > names->most_chars))
    text_end_at(pool, write_unsigned(pool->chars + start, id));
  if (pool->length == start) pool->chars[pool->length++] = '_';
  const NameSpan base = pool_from(names, start);
  TakenName *first = find_taken(names, base), *entry = first;
  if (!first->name.length && is_number_in_use(names, base)) take(names, first, base);
  while (entry->name.length) {
    pool->chars[start + base.length] = '_';
    text_end_at(pool, write_unsigned(pool->chars + start + base.length + 1, first->next_suffix++));
    entry = find_taken(names, pool_from(names, start));
  }
  take(names, entry, pool_from(names, start));
  give_name(names, id, entry->name);
}

void offer_number(FriendlyNames *names, uint32_t id) {
  const uint32_t start = names->pool.length;
  char *out = text_room(&names->pool, NUMBER_ROOM);
  if (!out) return;
  text_end_at(&names->pool, write_unsigned(out, id));
  if (UNLIKELY(names->has_numeric_names))
    offer_name(names, id, start);
  else
    give_name(names, id, pool_from(names, start));
}
