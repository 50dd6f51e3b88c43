/* Compares the instructions of two modules, once their ids are matched. */
#include "base/string_hash.h"
#include "diff/differ.h"

typedef struct {
  Differ *differ;
  uint32_t numbers[SIDE_COUNT]; /* of the latest instructions */
  Text texts[SIDE_COUNT];       /* of a changed instruction that may take many lines */
  WordList starts[SIDE_COUNT];  /* of those lines, and one more */
  Sequence text_lines[SIDE_COUNT];
} Comparer;

uint64_t hash_literals(const Module *module, Inst inst) {
  const uint32_t result_word = shape_of(inst.opcode)->result_word;
  uint64_t hash = hash_word(0, inst.words[0]);
  for (uint32_t word = 1; word < inst.count; word++)
    if (word != result_word && !is_id_word(module, inst, word))
      hash = hash_word(hash, inst.words[word]);
  return hash | 1;
}

bool matched_bodies(const Differ *differ, uint32_t function, Range bodies[SIDE_COUNT]) {
  const Side *old_side = &differ->sides[OLD];
  const uint32_t match = match_of(old_side, old_side->module->functions.items[function].id);
  bodies[OLD] = differ->bodies[OLD][function];
  bodies[NEW] = differ->bodies[NEW][function_index(differ->sides[NEW].module, match)];
  return match;
}

static bool is_id_or_result(const Module *module, Inst inst, uint32_t word) {
  return (word && word == shape_of(inst.opcode)->result_word) || is_id_word(module, inst, word);
}

/* Ids that nothing defines are all alike. */
static bool are_equal(const Side *sides, Inst old_inst, Inst new_inst) {
  if (old_inst.words[0] != new_inst.words[0]) return false;
  for (uint32_t word = 1; word < old_inst.count; word++) {
    const uint32_t old_word = old_inst.words[word], new_word = new_inst.words[word];
    const bool is_id = is_id_or_result(sides[OLD].module, old_inst, word);
    if (is_id != is_id_or_result(sides[NEW].module, new_inst, word)) return false;
    if (is_id && !def_of(sides[OLD].module, old_word)->at &&
        !def_of(sides[NEW].module, new_word)->at)
      continue;
    if ((is_id ? match_of(&sides[OLD], old_word) : old_word) != new_word) return false;
  }
  return true;
}

/* An id without a match equals none on the other side. */
static uint64_t hash_id(const Differ *differ, int side, uint32_t id) {
  if (!def_of(differ->sides[side].module, id)->at) return 0;
  const uint32_t common = common_id(differ, side, id);
  return common ? common : pair_key(1 + (uint32_t)side, id);
}

/* Equal instructions have equal keys. */
static uint64_t exact_key(const Differ *differ, int side, Inst inst) {
  const Module *module = differ->sides[side].module;
  uint64_t hash = hash_wide(hash_literals(module, inst), hash_id(differ, side, result_id(inst)));
  FOR_EACH_ID_WORD(word, module, inst)
    hash = hash_wide(hash, hash_id(differ, side, inst.words[word]));
  return hash | 1;
}

/* What an instruction defines, or else what it is about: a change keeps that. */
static uint64_t subject_key(const Differ *differ, int side, Inst inst) {
  if (result_id(inst)) return hash_id(differ, side, result_id(inst));
  FOR_EACH_ID_WORD(word, differ->sides[side].module, inst)
    return hash_wide(inst.opcode, hash_id(differ, side, inst.words[word])) | 1;
  return hash_word(1, inst.opcode) | 1;
}

/* Order matters inside a function, and nowhere else. */
static void pair_instructions(Differ *differ,
                              uint64_t key_of(const Differ *differ, int side, Inst inst)) {
  for (int side = OLD; side <= NEW; side++) {
    const Sequence *lines = &differ->lines[side];
    for (uint32_t line = 0; line < lines->count; line++)
      if (!lines->partners[line])
        lines->keys[line] = key_of(differ, side, line_inst(&differ->sides[side], line));
  }
  Range bodies[SIDE_COUNT];
  for (uint32_t function = 1; function < differ->sides[OLD].module->functions.count; function++)
    if (matched_bodies(differ, function, bodies))
      align_sequences(&differ->pairer, differ->lines, bodies);
  for (int side = OLD; side <= NEW; side++)
    for (uint32_t function = 1; function < differ->sides[side].module->functions.count; function++)
      for (Range body = differ->bodies[side][function]; body.begin < body.end; body.begin++)
        differ->lines[side].keys[body.begin] = NO_KEY;
  pair_equal_keys(&differ->pairer, differ->lines, PAIR_IN_TURN);
}

static const char *text_line(const Comparer *comparer, int side, uint32_t number, size_t *length) {
  const uint32_t *starts = comparer->starts[side].items;
  *length = starts[number] - starts[number - 1] - 1;
  return comparer->texts[side].chars + starts[number - 1];
}

static void add_text_rows(void *user, uint32_t old_number, uint32_t new_number) {
  const Comparer *comparer = user;
  spvk_diff *diff = comparer->differ->diff;
  size_t old_length = 0, new_length = 0;
  const char *old_text = old_number ? text_line(comparer, OLD, old_number, &old_length) : NULL;
  const char *new_text = new_number ? text_line(comparer, NEW, new_number, &new_length) : NULL;
  const bool is_same =
      old_text && new_text && old_length == new_length && !memcmp(old_text, new_text, old_length);
  if (old_text && !is_same) add_diff_row(diff, '-', comparer->numbers, old_text, old_length);
  if (new_text) add_diff_row(diff, is_same ? ' ' : '+', comparer->numbers, new_text, new_length);
}

/* False if memory ran out. No instruction has no lines. */
static bool split_into_lines(Comparer *comparer, int side, Inst inst) {
  Arena *scratch = comparer->differ->scratch;
  Text *text = &comparer->texts[side];
  WordList *starts = &comparer->starts[side];
  text->length = starts->count = 0;
  if (inst.at) {
    add_instruction_line(text, comparer->differ->diff, side, inst);
    text_add_char(text, '\n');
  }
  LIST_ADD(scratch, *starts, 0);
  for (uint32_t at = 0; at < text->length; at++)
    if (text->chars[at] == '\n') LIST_ADD(scratch, *starts, at + 1);
  Sequence *lines = &comparer->text_lines[side];
  if (scratch->failed || !sequence_init(lines, scratch, starts->count - 1)) return false;
  for (uint32_t line = 0; line < lines->count; line++) {
    size_t length;
    const char *chars = text_line(comparer, side, line + 1, &length);
    lines->keys[line] = hash_chars(chars, length) | 1;
  }
  return true;
}

/* Embedded source is compared line by line, so that a small edit to it stays small. */
static void compare_as_text(Comparer *comparer, const Inst *insts) {
  Range ranges[SIDE_COUNT];
  for (int side = OLD; side <= NEW; side++) {
    if (!split_into_lines(comparer, side, insts[side])) return;
    ranges[side] = (Range){0, comparer->text_lines[side].count};
  }
  align_sequences(&comparer->differ->pairer, comparer->text_lines, ranges);
  visit_pairs(comparer->text_lines, add_text_rows, comparer);
}

static bool holds_source(Inst inst) {
  return inst.opcode == OpString || inst.opcode == OpSource || inst.opcode == OpSourceContinued;
}

static void add_instruction_rows(void *user, uint32_t old_number, uint32_t new_number) {
  Comparer *comparer = user;
  spvk_diff *diff = comparer->differ->diff;
  const uint32_t numbers[] = {old_number, new_number};
  Inst insts[SIDE_COUNT];
  for (int side = OLD; side <= NEW; side++) {
    const Side *own = &diff->sides[side];
    insts[side] = numbers[side] ? line_inst(own, numbers[side] - 1) : no_inst(own->module);
    if (numbers[side]) comparer->numbers[side] = numbers[side];
  }
  if (old_number && new_number && are_equal(diff->sides, insts[OLD], insts[NEW])) {
    add_diff_row(diff, ' ', numbers, NULL, 0);
    return;
  }
  name_diff_ids(diff);
  if (diff->arena.failed) return;
  if (holds_source(insts[OLD]) || holds_source(insts[NEW])) {
    compare_as_text(comparer, insts);
    return;
  }
  if (old_number) add_diff_row(diff, '-', comparer->numbers, NULL, 0);
  if (new_number) add_diff_row(diff, '+', comparer->numbers, NULL, 0);
}

static void compare_versions(spvk_diff *diff, Arena *scratch) {
  if (diff->sides[OLD].module->binary.header.version ==
      diff->sides[NEW].module->binary.header.version)
    return;
  for (int side = OLD; side <= NEW; side++) {
    const uint32_t version = diff->sides[side].module->binary.header.version;
    Text text = text_in(scratch);
    text_add(&text, "; Version: ");
    text_add_unsigned(&text, version >> 16);
    text_add_char(&text, '.');
    text_add_unsigned(&text, version >> 8 & 0xFF);
    add_diff_row(diff, side == OLD ? '-' : '+', (const uint32_t[]){0, 0}, text_string(&text),
                 text.length);
  }
}

/* False if memory ran out. */
static bool index_lines(Differ *differ, int side) {
  Side *own = &differ->sides[side];
  const Module *module = own->module;
  Arena *arena = &differ->diff->arena;
  own->offsets = ARENA_RAW(arena, uint32_t, (size_t)module->instruction_count + 1);
  own->matches = ARENA_NEW(arena, uint32_t, module->ids.slot_count);
  Range *bodies = differ->bodies[side] = ARENA_NEW(differ->scratch, Range, module->functions.count);
  if (!own->offsets || !own->matches || !bodies) return false;
  uint32_t count = 0, function = 0;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    if (inst.opcode == OpFunction) {
      function = function_index(module, inst.words[2]);
      bodies[function].begin = count;
    }
    own->offsets[count++] = inst.at;
    if (inst.at < module->functions.items[function].span.end) bodies[function].end = count;
  }
  return sequence_init(&differ->lines[side], differ->scratch, count);
}

/* Its memory goes back before the rows and their names take theirs. */
static void find_partners(const Differ *outer) {
  Arena arena;
  arena_init(&arena, &outer->scratch->allocator, NULL);
  Differ differ = *outer;
  differ.scratch = &arena;
  differ.pairer = (Pairer){.arena = &arena};
  match_ids(&differ);
  for (int side = OLD; side <= NEW; side++)
    memset(differ.lines[side].partners, 0, differ.lines[side].count * sizeof(uint32_t));
  pair_instructions(&differ, exact_key);
  pair_instructions(&differ, subject_key);
  outer->scratch->failed |= arena.failed;
  arena_release(&arena);
}

void compare_instructions(Differ *differ) {
  spvk_diff *diff = differ->diff;
  if (!index_lines(differ, OLD) || !index_lines(differ, NEW)) return;
  find_partners(differ);
  if (differ->scratch->failed) return;

  /* Room for a few changes spares most diffs a second, larger list. */
  const uint32_t likely = differ->lines[NEW].count + differ->lines[NEW].count / 8 + 8;
  if (!(diff->rows.items = ARENA_RAW(&diff->arena, Row, likely))) return;
  diff->rows.capacity = likely;
  if (diff->flags & SPVK_DIFF_LISTING)
    name_diff_ids(diff);
  else
    compare_versions(diff, differ->scratch);
  Comparer comparer = {.differ = differ,
                       .texts = {text_in(differ->scratch), text_in(differ->scratch)}};
  visit_pairs(differ->lines, add_instruction_rows, &comparer);
}
