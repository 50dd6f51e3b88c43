/* The names that a disassembly gives to ids, which are those that SPIRV-Tools gives.
 *
 * An id keeps the first name that it is offered: from OpName, from a built-in, from the type or
 * constant that it is, or else its number. A name that is taken gets a suffix. */
#ifndef TEXT_DISASSEMBLER_FRIENDLY_NAMES_H
#define TEXT_DISASSEMBLER_FRIENDLY_NAMES_H

#include "base/text.h"
#include "binary/ids.h"
#include "text/numbers/numbers.h"

/* This many bytes past the end of any name may be read, so that names can be copied in chunks. */
enum { NAME_PADDING = 32 };

/* A longer name gives way to the id's number. One that is not may still get a suffix. */
enum { LONGEST_NAME = 256 };

typedef struct {
  uint32_t start, length; /* in the pool; the length is 0 for an id with no name yet */
} NameSpan;

typedef struct {
  uint32_t hash, next_suffix;
  NameSpan name;
} TakenName;

typedef struct {
  const Binary *binary;
  const IdTable *ids;
  Text pool;
  uint32_t most_chars; /* once the pool is longer, ids go by their numbers */
  NameSpan *of_id;     /* for ids below dense_count */
  uint32_t dense_count;
  LIST(NameSpan) sparse;
  IntMap sparse_numbers; /* from 1 */
  TakenName *taken;      /* a hash table, which leaves out ids that go by their numbers */
  uint32_t taken_count, taken_capacity;

  bool has_numeric_names; /* some name could be another id's number */
} FriendlyNames;

/* False if memory ran out. All zeros is a table in which no id has a name. */
bool friendly_names_init(FriendlyNames *names, Arena *arena, const Binary *binary,
                         const IdTable *ids);

NameSpan find_sparse_name(const FriendlyNames *names, uint32_t id);

static inline NameSpan friendly_name(const FriendlyNames *names, uint32_t id) {
  return LIKELY(id < names->dense_count) ? names->of_id[id] : find_sparse_name(names, id);
}

/* Offers the text from `start` to the end of the pool, which is then the table's to change. */
void offer_name(FriendlyNames *names, uint32_t id, uint32_t start);
void offer_number(FriendlyNames *names, uint32_t id);

/* Offers whatever name an instruction suggests. */
void offer_names_of(FriendlyNames *names, Inst inst, const OpcodeShape *shape);

/* The names of a whole module, in which every instruction decodes. NULL if memory ran out. */
const FriendlyNames *friendly_names_of(Arena *arena, const Binary *binary, const IdTable *ids);

/* The literal of an OpConstant or OpSpecConstant that decodes, as by write_number. */
static inline char *write_constant(char *out, const Binary *binary, const IdTable *ids, Inst inst) {
  const Inst type = binary_inst(binary, ids_find(ids, inst.words[1])->at);
  return write_number(out, inst.words + 3, number_type_declared_by(type.words));
}

/* Room for `length` more characters and the padding, or NULL. Using it is up to the caller. */
static inline char *text_room(Text *text, size_t length) {
  while (UNLIKELY(text->capacity - text->length <= length + NAME_PADDING)) {
    const uint32_t before = text->capacity;
    text->chars = arena_grow(text->arena, text->chars, &text->capacity, 1);
    if (text->capacity == before) return NULL;
  }
  return text->chars + text->length;
}

static inline void text_end_at(Text *text, const char *end) {
  text->length = (uint32_t)(end - text->chars);
}

#endif
