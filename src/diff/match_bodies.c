/* Lines up the bodies of matched functions, and matches ids by where they stand in them. */
#include "diff/matcher.h"

/* How much of an instruction has to agree. Each level fills the gaps that those before it left. */
typedef enum {
  LEVEL_PAST_AND_USERS, /* all that goes into it, and the instructions that use it */
  LEVEL_FUTURE,         /* all that it goes into, and the definitions of its operands */
  LEVEL_PAST,
  LEVEL_OPERANDS, /* the definitions of its operands */
  LEVEL_WORDS,    /* all but its local ids */
  LEVEL_TYPE,     /* its opcode and its type */
  LEVEL_OPCODE,
  LEVEL_RESULT, /* whether it has a result, so that one with a new opcode keeps its uses */
  LEVEL_COUNT
} Level;

/* A definition outweighs one use, and gives way to two. */
enum { DEFINITION_VOTES = 3, USE_VOTES = 2 };

/* 0 for a local id. */
static uint64_t hash_global(const Matcher *matcher, int side, uint32_t id) {
  const IdFacts *facts = facts_of(matcher, side, id);
  if (!facts->is_global) return 0;
  const uint32_t common = common_id(matcher->differ, side, id);
  return common ? common : facts->print;
}

static uint64_t hash_words(const Matcher *matcher, int side, Inst inst) {
  const Module *module = matcher->sides[side].module;
  uint64_t hash = hash_literals(module, inst);
  FOR_EACH_ID_WORD(word, module, inst)
    hash = hash_wide(hash, hash_global(matcher, side, inst.words[word]));
  return hash;
}

/* Adds the prints of an instruction's local operands to a hash, or with `is_deep` their pasts. */
static uint64_t hash_locals(const Matcher *matcher, int side, Inst inst, uint64_t hash,
                            bool is_deep) {
  FOR_EACH_ID_WORD(word, matcher->sides[side].module, inst) {
    const IdFacts *operand = facts_of(matcher, side, inst.words[word]);
    if (!operand->is_global) hash = hash_wide(hash, is_deep ? operand->past : operand->print);
  }
  return hash;
}

static void take_local_prints(const Matcher *matcher, int side, Range body) {
  const Side *own = &matcher->sides[side];
  for (uint32_t line = body.begin + 1; line < body.end; line++) {
    const Inst inst = line_inst(own, line);
    const uint32_t id = result_id(inst);
    if (!id) continue;
    IdFacts *facts = facts_of(matcher, side, id);
    facts->print = hash_wide(hash_words(matcher, side, inst), hash_annotations(matcher, side, id));
    facts->past = (uint32_t)hash_locals(matcher, side, inst, facts->print, true);
  }
  for (uint32_t line = body.end; --line > body.begin;) {
    const Inst inst = line_inst(own, line);
    const uint64_t hash = hash_words(matcher, side, inst);
    const uint32_t future = result_id(inst) ? facts_of(matcher, side, result_id(inst))->future : 0;
    FOR_EACH_ID_WORD(word, own->module, inst) {
      IdFacts *operand = facts_of(matcher, side, inst.words[word]);
      operand->users += (uint32_t)hash_word(hash, word);
      operand->future += (uint32_t)hash_word(hash_word(hash, word), future);
    }
  }
}

static uint64_t key_at(const Matcher *matcher, int side, Inst inst, Level level) {
  const uint32_t result_word = shape_of(inst.opcode)->result_word;
  if (level == LEVEL_RESULT) return 1 + result_word;
  if (level == LEVEL_OPCODE || inst.opcode == OpFunction) return 1u + inst.opcode;
  if (level == LEVEL_TYPE)
    return hash_wide(1u + inst.opcode,
                     result_word == 2 ? hash_global(matcher, side, inst.words[1]) : 0);
  if (level == LEVEL_WORDS) return hash_words(matcher, side, inst);
  const IdFacts *own = result_word ? facts_of(matcher, side, inst.words[result_word]) : NULL;
  const uint64_t hash =
      hash_locals(matcher, side, inst, own ? own->print : hash_words(matcher, side, inst),
                  level == LEVEL_PAST_AND_USERS || level == LEVEL_PAST);
  if (!own || level > LEVEL_FUTURE) return hash;
  return hash_word(hash, level == LEVEL_FUTURE ? own->future : own->users);
}

static void align_body(Matcher *matcher, const Range *bodies) {
  Differ *differ = matcher->differ;
  for (int side = OLD; side <= NEW; side++) take_local_prints(matcher, side, bodies[side]);
  for (int level = 0; level < LEVEL_COUNT; level++) {
    for (int side = OLD; side <= NEW; side++)
      for (uint32_t line = bodies[side].begin; line < bodies[side].end; line++)
        if (!differ->lines[side].partners[line])
          differ->lines[side].keys[line] =
              key_at(matcher, side, line_inst(&matcher->sides[side], line), (Level)level);
    align_sequences(&differ->pairer, differ->lines, bodies);
  }
}

static void match_callees(Matcher *matcher, Range body) {
  for (uint32_t line = body.begin; line < body.end; line++) {
    const uint32_t partner = matcher->differ->lines[OLD].partners[line];
    const Inst old_inst = line_inst(&matcher->sides[OLD], line);
    if (!partner || old_inst.opcode != OpFunctionCall) continue;
    const Inst new_inst = line_inst(&matcher->sides[NEW], partner - 1);
    if (new_inst.opcode == OpFunctionCall)
      match_pair(matcher, old_inst.words[3], new_inst.words[3]);
  }
}

void align_bodies(Matcher *matcher) {
  while (matcher->unaligned.count) {
    Range bodies[SIDE_COUNT];
    matched_bodies(matcher->differ, matcher->unaligned.items[--matcher->unaligned.count], bodies);
    align_body(matcher, bodies);
    match_callees(matcher, bodies[OLD]);
  }
}

static bool are_alike(const Matcher *matcher, uint32_t old_id, uint32_t new_id) {
  const bool is_global = facts_of(matcher, OLD, old_id)->is_global;
  if (is_global != facts_of(matcher, NEW, new_id)->is_global) return false;
  const uint32_t old_opcode = opcode_of(matcher->sides[OLD].module, old_id);
  const uint32_t new_opcode = opcode_of(matcher->sides[NEW].module, new_id);
  return !is_global || (old_opcode == new_opcode && old_opcode != OpFunction) ||
         (opcode_is(old_opcode, CLASS(CONSTANT)) && opcode_is(new_opcode, CLASS(CONSTANT)));
}

/* Votes for others wear the favourite's lead down, so one that has most of the votes wins. */
static void vote(const Matcher *matcher, uint32_t old_id, uint32_t new_id, uint32_t votes) {
  if (!are_free(matcher, old_id, new_id) || !are_alike(matcher, old_id, new_id)) return;
  IdFacts *facts = facts_of(matcher, OLD, old_id);
  if (facts->favourite == new_id) {
    facts->lead += votes;
  } else if (facts->lead >= votes) {
    facts->lead -= votes;
  } else {
    facts->favourite = new_id;
    facts->lead = votes - facts->lead;
  }
}

static void vote_with(const Matcher *matcher, Inst old_inst, Inst new_inst) {
  vote(matcher, result_id(old_inst), result_id(new_inst), DEFINITION_VOTES);
  if (old_inst.opcode != new_inst.opcode && old_inst.count != new_inst.count) return;
  FOR_EACH_ID_WORD(word, matcher->sides[OLD].module, old_inst)
    if (word < new_inst.count && is_id_word(matcher->sides[NEW].module, new_inst, word))
      vote(matcher, old_inst.words[word], new_inst.words[word], USE_VOTES);
}

void match_by_votes(Matcher *matcher) {
  const Side *old_side = &matcher->sides[OLD], *new_side = &matcher->sides[NEW];
  const Sequence *lines = &matcher->differ->lines[OLD];
  for (uint32_t line = 0; line < lines->count; line++)
    if (lines->partners[line])
      vote_with(matcher, line_inst(old_side, line), line_inst(new_side, lines->partners[line] - 1));
  for (uint32_t line = 0; line < lines->count; line++) {
    const uint32_t id = result_id(line_inst(old_side, line));
    IdFacts *facts = facts_of(matcher, OLD, id);
    if (!facts->favourite) continue;
    IdFacts *wanted = facts_of(matcher, NEW, facts->favourite);
    if (!wanted->favourite || wanted->lead < facts->lead) {
      wanted->favourite = id;
      wanted->lead = facts->lead;
    }
    facts->favourite = facts->lead = 0;
  }
  FOR_EACH_INST(inst, new_side->module, whole_module(new_side->module))
    match_pair(matcher, facts_of(matcher, NEW, result_id(inst))->favourite, result_id(inst));
}
