/* What the parts of the disassembler share. A first pass checks every instruction and settles the
 * names; a second writes the lines. */
#ifndef TEXT_DISASSEMBLER_DISASSEMBLER_H
#define TEXT_DISASSEMBLER_DISASSEMBLER_H

#include "spvkit/disassemble.h"
#include "text/disassembler/printer.h"

/* Words that do not decode. */
typedef struct {
  uint32_t count;
  uint32_t readable_words; /* how many lead up to the fault; 0 if they are best not relied on */
  const char *reason;
} Damage;

/* An OpDecorate that has been printed, in a ring of those with the same target. */
typedef struct {
  uint32_t at, next;
} SeenDecoration;

typedef struct {
  Arena *arena; /* for all but the text */
  uint32_t flags;
  Binary binary;
  IdTable ids;
  FriendlyNames names;
  Printer printer;
  uint32_t operand_capacity;

  LIST(Damage) damages;
  IntMap damage_numbers; /* by offset, from 1 */

  /* For comments. */
  uint32_t comment_column;
  uint32_t headed_classes; /* the sections whose headings have been printed */
  LIST(SeenDecoration) decorations;
  IntMap last_decorations; /* by target, from 1 */
} Disassembler;

/* survey.c: the first pass. */
spvk_status survey_module(Disassembler *dis, spvk_error *error);

/* NULL for an instruction that decodes. */
static inline const Damage *damage_at(const Disassembler *dis, uint32_t at) {
  const uint32_t number = UNLIKELY(dis->damages.count) ? int_map_get(&dis->damage_numbers, at) : 0;
  return number ? &dis->damages.items[number - 1] : NULL;
}

static inline uint32_t offset_after(const Disassembler *dis, uint32_t at) {
  const Damage *damage = damage_at(dis, at);
  return at + (damage ? damage->count : dis->binary.words[at] >> 16);
}

typedef struct {
  uint32_t label_nesting, body_nesting; /* spaces */
  bool with_headings;
} LinePlace;

static inline LinePlace outside_blocks(const Disassembler *dis) {
  return (LinePlace){.with_headings = dis->flags & SPVK_DIS_COMMENT};
}

/* lines.c. These stop early once the text is over its limit. */
void print_header(Disassembler *dis);
void print_lines(Disassembler *dis, uint32_t begin, uint32_t end, LinePlace place);
void print_heading(Disassembler *dis, Inst inst); /* if a section or a function begins there */

/* common_lines.c: as many lines as it can from `at` on. Gives the offset where it stopped. */
uint32_t print_common_lines(Disassembler *dis, uint32_t at, uint32_t end);

/* block_nesting.c: every line, with blocks nested or reordered. */
void print_structured(Disassembler *dis);

#endif
