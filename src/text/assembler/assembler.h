/* What the parts of the assembler share. */
#ifndef TEXT_ASSEMBLER_ASSEMBLER_H
#define TEXT_ASSEMBLER_ASSEMBLER_H

#include "base/int_map.h"
#include "base/sort.h"
#include "grammar/grammar.h"
#include "spvkit/assemble.h"
#include "text/assembler/lexer.h"
#include "text/numbers/numbers.h"

/* All zeros for an id that the text has not mentioned. */
typedef struct {
  uint32_t spelling; /* an offset in the text, just past a % */
  uint32_t value_type;
  uint32_t type_at; /* of a type: where it stands in the words, else 0 */
  bool is_value;
  bool broken;     /* its definition has an error, so errors that follow from that go untold */
  uint8_t ext_set; /* of an import */
} IdFacts;

typedef struct {
  LIST(IdFacts) dense; /* by id, up to a limit in proportion to the text */
  uint32_t dense_limit;
  LIST(IdFacts) sparse;
  IntMap sparse_numbers; /* from 1 */
} IdFactsTable;

typedef struct {
  uint32_t offset, line;
} TextPlace;

struct spvk_assembly {
  Arena arena;
  const char *text;
  WordList words;
  LIST(TextPlace) places; /* of each instruction */
  LIST(spvk_text_error) errors;
  IdFactsTable facts;
};

typedef struct {
  uint64_t key;
  uint32_t spelling, id; /* the id is 0 in an empty slot */
} NameSlot;

/* Gives each name its id. */
typedef struct {
  NameSlot *slots;
  uint32_t slot_count, name_count; /* of the names that are not in by_number */
  uint64_t seed;
  uint32_t *by_number; /* most names are small numbers, and come nearly in order */
  uint32_t number_limit;
  uint32_t next_id, bound;
  bool numbers_are_ids, numbers_listed;
  const SortEntry *taken, *taken_end; /* the numeric ids from next_id on, in order */
} IdNames;

/* A text uses few opcodes many times. The two words hold up to 16 characters after "Op". */
typedef struct {
  uint64_t head, tail;
  const Symbol *symbol;
} KnownOpcode;

enum { RECENT_OPCODE_BITS = 7, RECENT_OPCODES = 1 << RECENT_OPCODE_BITS };

typedef struct {
  spvk_assembly *result;
  Arena *arena;   /* the result's */
  Arena *scratch; /* for what the result does not need */
  Lexer lexer;
  IdNames names;
  spvk_header header;
  bool keeps_bound; /* the text states one; otherwise the header's is 0 */
  bool exact;       /* it then takes what a recovered disassembly holds */
  bool failed;

  KnownOpcode recent_opcodes[RECENT_OPCODES];

  /* The current instruction. */
  TextPlace place;
  uint32_t first_word;
  const Symbol *opcode;
  Token opcode_token, result_token;
} Assembler;

static inline bool add_word(Assembler *as, uint32_t word) {
  return LIST_ADD(as->arena, as->result->words, word);
}

/* A word of the current instruction, or 0 if it is not that long yet. */
static inline uint32_t current_word(const Assembler *as, uint32_t index) {
  const WordList *words = &as->result->words;
  return as->first_word + index < words->count ? words->items[as->first_word + index] : 0;
}

/* instructions.c */
void assemble_instructions(Assembler *as);

/* operands.c. Each function is false on an error, or if memory ran out. */
bool assemble_operands(Assembler *as);
bool assemble_raw_operand(Assembler *as, Token token); /* a number, string, id or !word */
bool assemble_raw_operands(Assembler *as);             /* up to the next instruction */

/* literals.c */
bool assemble_number(Assembler *as, Token token, NumberType type);
bool assemble_string(Assembler *as, Token token);

/* ids.c */
bool ids_prepare(Assembler *as, size_t text_length, bool numbers_are_ids);
bool id_of_name(Assembler *as, Token name, uint32_t *id);
bool add_numbered_name(Assembler *as, Token name, uint32_t number, uint32_t *id);
IdFacts find_facts(const IdFactsTable *table, uint32_t id);
IdFacts *add_facts(spvk_assembly *assembly, uint32_t id);

/* NULL if memory ran out. Other ids' facts may move. */
static inline IdFacts *edit_facts(spvk_assembly *assembly, uint32_t id) {
  return id < assembly->facts.dense.count ? &assembly->facts.dense.items[id]
                                          : add_facts(assembly, id);
}

static ALWAYS_INLINE bool id_of_token(Assembler *as, Token token, uint32_t *id) {
  const Token name = {token.start + 1, token.end};
  const uint32_t number = is_digit(*name.start) ? small_number(name) : UINT32_MAX;
  if (number >= as->names.number_limit) return id_of_name(as, name, id);
  return (*id = as->names.by_number[number]) || add_numbered_name(as, name, number, id);
}

/* header_comment.c: overwrites the fields that the comments at the top of the text give.
 * True if the bound is one of them. */
bool read_header_comment(const char *text, spvk_header *header);

/* errors.c. Both return false. The format takes %s, %u for a uint32_t, and %t for the token. */
COLD bool fail_at(Assembler *as, Token token, const char *format, ...);

/* For a name that a domain lacks. The domain's names are written without their first `skipped`
 * characters. */
COLD bool fail_unknown_name(Assembler *as, Token token, uint32_t domain, size_t skipped);

#endif
