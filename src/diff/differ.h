/* What the parts of diff share.
 *
 * Ids are matched first, by guesses. Instructions are then compared word for word under that
 * match, so a bad guess makes a diff longer, and never hides a change. */
#ifndef DIFF_DIFFER_H
#define DIFF_DIFFER_H

#include "diff/sequences.h"
#include "module/handle.h"
#include "spvkit/diff.h"
#include "text/disassembler/friendly_names.h"

typedef struct {
  const Module *module;
  const Names *names;
  uint32_t *offsets; /* of its instructions */
  uint32_t *matches; /* by slot: an id of the other module, or 0 */
} Side;

/* A line of the diff. */
typedef struct {
  uint32_t numbers[SIDE_COUNT]; /* from 1; on a side that lacks the line, of the one before */
  uint32_t text;                /* 1 more than an offset in `texts`, or 0 for an instruction */
  char sign;                    /* ' ', '-' or '+' */
} Row;

struct spvk_diff {
  Arena arena;
  uint32_t flags;
  Side sides[SIDE_COUNT];
  bool has_names; /* the next four are made only if there is something to write */
  FriendlyNames new_names;
  IntMap taken_names;      /* their hashes */
  const char **old_names;  /* by slot of the old side; NULL for an id that goes by its match's */
  uint32_t *fresh_numbers; /* by slot of the new side: for raw ids, how far past the old bound */
  LIST(Row) rows;
  Text texts; /* each with its terminator */
  size_t changed_lines;
};

/* What is needed only while a diff is made. */
typedef struct {
  spvk_diff *diff;
  Side *sides;
  Arena *scratch;
  Pairer pairer;
  Sequence lines[SIDE_COUNT]; /* the instructions, or the facts of an interface */
  Range *bodies[SIDE_COUNT];  /* by function index: its instructions */
} Differ;

static inline Inst line_inst(const Side *side, uint32_t line) {
  return inst_at(side->module, side->offsets[line]);
}

static inline uint32_t match_of(const Side *side, uint32_t id) {
  return side->matches[slot_of(side->module, id)];
}

/* The old module's number for a matched id of either side, or 0. */
static inline uint32_t common_id(const Differ *differ, int side, uint32_t id) {
  const uint32_t match = match_of(&differ->sides[side], id);
  return match && side == OLD ? id : match;
}

static inline uint64_t hash_wide(uint64_t hash, uint64_t value) {
  return hash_word(hash_word(hash, (uint32_t)value), (uint32_t)(value >> 32));
}

/* Of an instruction's opcode, length and literals. Never NO_KEY. */
uint64_t hash_literals(const Module *module, Inst inst);

/* The bodies of an old function and of its match. False if it has none. */
bool matched_bodies(const Differ *differ, uint32_t function, Range bodies[SIDE_COUNT]);

/* matcher.c: fills in `matches`. */
void match_ids(Differ *differ);

/* Each fills in the rows. */
void compare_instructions(Differ *differ);
spvk_status compare_interfaces(Differ *differ, const spvk_module *const modules[SIDE_COUNT],
                               spvk_error *error);

/* rows.c */

/* `text` is NULL for an instruction. */
void add_diff_row(spvk_diff *diff, char sign, const uint32_t numbers[SIDE_COUNT], const char *text,
                  size_t length);

/* Hears of a line of each side, counted from 1, or of only one with 0 for the other. */
typedef void PairVisitor(void *user, uint32_t old_number, uint32_t new_number);

/* Visits every line in the new side's order. One that only the old side has follows the line that
 * it followed there. */
void visit_pairs(const Sequence sides[SIDE_COUNT], PairVisitor *visit, void *user);

/* names.c */

/* Call it before the next two. Only the first call does anything. */
void name_diff_ids(spvk_diff *diff);

/* Both use the new module's name for an id that both modules have. */
void add_diff_id(Text *text, const spvk_diff *diff, int side, uint32_t id);
void add_instruction_line(Text *text, const spvk_diff *diff, int side, Inst inst);

#endif
