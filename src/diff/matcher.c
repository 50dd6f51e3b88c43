/* Matches global ids, from the surest evidence down to the weakest. */
#include "diff/matcher.h"

#include "base/string_hash.h"
#include "module/decorations.h"

bool are_free(const Matcher *matcher, uint32_t old_id, uint32_t new_id) {
  const Side *sides = matcher->sides;
  return def_of(sides[OLD].module, old_id)->at && !match_of(&sides[OLD], old_id) &&
         def_of(sides[NEW].module, new_id)->at && !match_of(&sides[NEW], new_id);
}

void match_pair(Matcher *matcher, uint32_t old_id, uint32_t new_id) {
  Side *sides = matcher->sides;
  const uint32_t function = function_index(sides[OLD].module, old_id);
  if (!are_free(matcher, old_id, new_id) || !function != !function_index(sides[NEW].module, new_id))
    return;
  sides[OLD].matches[slot_of(sides[OLD].module, old_id)] = new_id;
  sides[NEW].matches[slot_of(sides[NEW].module, new_id)] = old_id;
  if (function) LIST_ADD(matcher->differ->scratch, matcher->unaligned, function);
}

static uint64_t hash_name(const Side *side, uint32_t id) {
  const char *name = name_of(side->names, id);
  return name ? hash_string(name) : 0;
}

static bool is_ignored(uint32_t flags, uint32_t kind) {
  if (kind == Decoration_Location) return flags & SPVK_DIFF_IGNORE_LOCATIONS;
  return (kind == Decoration_DescriptorSet || kind == Decoration_Binding) &&
         flags & SPVK_DIFF_IGNORE_BINDINGS;
}

/* A sum, so that their order does not matter. */
static uint64_t hash_held(const Matcher *matcher, const Module *module, const Holder *holder) {
  uint64_t sum = 0;
  FOR_EACH_DECORATION(decoration, module, holder) {
    if (is_ignored(matcher->differ->diff->flags, decoration->kind)) continue;
    const Inst inst = inst_at(module, decoration->at);
    const uint32_t word = first_parameter_word(inst);
    const bool takes_id = word < inst.count && is_id_word(module, inst, word);
    sum += hash_word(hash_word(1, decoration->kind), takes_id ? 0 : decoration->value);
  }
  return sum;
}

uint64_t hash_annotations(const Matcher *matcher, int side, uint32_t id) {
  const Module *module = matcher->sides[side].module;
  uint64_t hash = hash_name(&matcher->sides[side], id);
  hash = hash_wide(hash, hash_held(matcher, module, holder_of(module, id)));
  for (uint32_t i = 0; i < struct_member_count(module, def_of(module, id)); i++)
    hash = hash_wide(hash, hash_held(matcher, module, member_holder(module, id, i)));
  return hash;
}

/* Functions are left out as operands, so that their order does not matter. */
static uint64_t hash_with_operands(const Matcher *matcher, int side, Inst inst) {
  const Module *module = matcher->sides[side].module;
  uint64_t hash = hash_literals(module, inst);
  FOR_EACH_ID_WORD(word, module, inst)
    if (opcode_of(module, inst.words[word]) != OpFunction)
      hash = hash_wide(hash, facts_of(matcher, side, inst.words[word])->print);
  return hash;
}

/* A function's print is that of its whole body. */
static bool take_prints(Matcher *matcher, int side) {
  Arena *scratch = matcher->differ->scratch;
  const Module *module = matcher->sides[side].module;
  if (!(matcher->facts[side] = ARENA_NEW(scratch, IdFacts, module->ids.slot_count))) return false;
  const Function *function = module->functions.items;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const uint32_t id = result_id(inst);
    if (inst.opcode == OpFunction) function = &module->functions.items[function_index(module, id)];
    const bool is_inside = inst.at < function->span.end;
    if (!is_inside && !id) continue;
    const uint32_t owner = is_inside ? function->id : id;
    IdFacts *facts = facts_of(matcher, side, owner);
    facts->print = hash_wide(facts->print, hash_with_operands(matcher, side, inst));
    if (!is_inside) facts->print = hash_wide(facts->print, hash_annotations(matcher, side, id));
    if (owner != id) continue;
    facts->is_global = true;
    LIST_ADD(scratch, matcher->globals[side], id);
  }
  return sequence_init(&matcher->by_global[side], scratch, matcher->globals[side].count);
}

/* The key of a global id's definition, or NO_KEY. */
typedef uint64_t KeyOf(const Matcher *matcher, int side, Inst inst);

static uint64_t by_print(const Matcher *matcher, int side, Inst inst) {
  return facts_of(matcher, side, result_id(inst))->print;
}

static uint64_t by_name(const Matcher *matcher, int side, Inst inst) {
  const uint64_t name = hash_name(&matcher->sides[side], result_id(inst));
  return name ? hash_word(name, inst.opcode) : NO_KEY;
}

static uint64_t by_entry_point(const Matcher *matcher, int side, Inst inst) {
  const Module *module = matcher->sides[side].module;
  const uint32_t number =
      module->functions.items[function_index(module, result_id(inst))].first_entry_point;
  if (!number) return NO_KEY;
  const EntryPoint *entry = &module->entry_points.items[number - 1];
  return hash_word(hash_string(entry->name), entry->model);
}

/* Where a variable is bound or fed, or which constant an application sets. */
static uint64_t by_place_in_interface(const Matcher *matcher, int side, Inst inst) {
  static const uint32_t kinds[] = {Decoration_DescriptorSet, Decoration_Binding,
                                   Decoration_Location,      Decoration_Component,
                                   Decoration_BuiltIn,       Decoration_SpecId};
  uint64_t hash = NO_KEY;
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    const Decoration *found =
        find_decoration(matcher->sides[side].module, result_id(inst), kinds[i]);
    if (found && !is_ignored(matcher->differ->diff->flags, kinds[i]))
      hash = hash_word(hash_word(hash, kinds[i]), found->value);
  }
  return hash && is_variable(inst.opcode) ? hash_word(hash, inst.words[3]) : hash;
}

static uint64_t by_function_print(const Matcher *matcher, int side, Inst inst) {
  return inst.opcode == OpFunction ? by_print(matcher, side, inst) : NO_KEY;
}

static uint64_t by_function_signature(const Matcher *matcher, int side, Inst inst) {
  if (inst.opcode != OpFunction) return NO_KEY;
  return hash_wide(by_name(matcher, side, inst), facts_of(matcher, side, inst.words[4])->print);
}

static void match_partners(Matcher *matcher) {
  for (uint32_t i = 0; i < matcher->globals[OLD].count; i++) {
    const uint32_t partner = matcher->by_global[OLD].partners[i];
    if (partner)
      match_pair(matcher, matcher->globals[OLD].items[i], matcher->globals[NEW].items[partner - 1]);
  }
}

static void match_by(Matcher *matcher, KeyOf *key_of, Pairing pairing) {
  for (int side = OLD; side <= NEW; side++) {
    const Sequence *sequence = &matcher->by_global[side];
    for (uint32_t i = 0; i < sequence->count; i++) {
      const uint32_t id = matcher->globals[side].items[i];
      sequence->partners[i] = 0;
      sequence->keys[i] = match_of(&matcher->sides[side], id)
                              ? NO_KEY
                              : key_of(matcher, side, inst_of(matcher->sides[side].module, id));
    }
  }
  pair_equal_keys(&matcher->differ->pairer, matcher->by_global, pairing);
  match_partners(matcher);
}

/* Declarations of one opcode that stand between the same neighbours. */
static void match_by_position(Matcher *matcher) {
  Range ranges[SIDE_COUNT];
  for (int side = OLD; side <= NEW; side++) {
    const Sequence *sequence = &matcher->by_global[side];
    ranges[side] = (Range){0, sequence->count};
    for (uint32_t i = 0; i < sequence->count; i++) {
      const uint32_t id = matcher->globals[side].items[i];
      const uint32_t common = common_id(matcher->differ, side, id);
      const uint32_t opcode = opcode_of(matcher->sides[side].module, id);
      sequence->partners[i] = 0;
      sequence->keys[i] = pair_key(common, common                 ? 0
                                           : opcode == OpFunction ? OpFunction + (uint32_t)side
                                                                  : opcode);
    }
  }
  align_sequences(&matcher->differ->pairer, matcher->by_global, ranges);
  match_partners(matcher);
}

/* The operands of matched declarations. Going backwards reaches any depth in one pass. */
static void match_operands(Matcher *matcher) {
  const Module *old_module = matcher->sides[OLD].module, *new_module = matcher->sides[NEW].module;
  for (uint32_t i = matcher->globals[OLD].count; i--;) {
    const uint32_t id = matcher->globals[OLD].items[i];
    const Inst old_inst = inst_of(old_module, id);
    const Inst new_inst = inst_of(new_module, match_of(&matcher->sides[OLD], id));
    if (old_inst.opcode != new_inst.opcode) continue;
    FOR_EACH_ID_WORD(word, old_module, old_inst) {
      if (word >= new_inst.count || !is_id_word(new_module, new_inst, word)) continue;
      const uint32_t old_id = old_inst.words[word], new_id = new_inst.words[word];
      const uint32_t opcode = opcode_of(old_module, old_id);
      if (opcode == opcode_of(new_module, new_id) && opcode != OpFunction)
        match_pair(matcher, old_id, new_id);
    }
  }
}

/* Of a declaration as the new module would spell it. */
static uint64_t hash_as_new(const Matcher *matcher, int side, Inst inst) {
  const Side *own = &matcher->sides[side];
  uint64_t hash = hash_literals(own->module, inst);
  FOR_EACH_ID_WORD(word, own->module, inst)
    hash = hash_word(hash, side == NEW ? inst.words[word] : match_of(own, inst.words[word]));
  return hash;
}

/* Declarations that are equal given the matches of their operands. Going forwards reaches any
 * depth in one pass. */
static void match_users(Matcher *matcher) {
  IntMap first = {0}; /* by hash: 1 more than the index of a new global; `next` has the others */
  uint32_t *next = matcher->by_global[NEW].partners;
  for (uint32_t i = matcher->globals[NEW].count; i--;) {
    const Inst inst = inst_of(matcher->sides[NEW].module, matcher->globals[NEW].items[i]);
    if (inst.opcode == OpFunction || match_of(&matcher->sides[NEW], result_id(inst))) continue;
    uint32_t *head = int_map_at(matcher->differ->scratch, &first, hash_as_new(matcher, NEW, inst));
    if (!head) return;
    next[i] = *head;
    *head = i + 1;
  }
  for (uint32_t i = 0; i < matcher->globals[OLD].count; i++) {
    const Inst inst = inst_of(matcher->sides[OLD].module, matcher->globals[OLD].items[i]);
    if (match_of(&matcher->sides[OLD], result_id(inst))) continue;
    const uint64_t hash = hash_as_new(matcher, OLD, inst);
    const uint32_t found = int_map_get(&first, hash);
    uint32_t *head = found ? int_map_at(matcher->differ->scratch, &first, hash) : NULL;
    if (!head) continue;
    match_pair(matcher, result_id(inst), matcher->globals[NEW].items[found - 1]);
    *head = next[found - 1];
  }
}

void match_ids(Differ *differ) {
  Matcher matcher = {.differ = differ, .sides = differ->sides};
  if (!take_prints(&matcher, OLD) || !take_prints(&matcher, NEW)) return;
  match_by(&matcher, by_entry_point, PAIR_UNIQUE);
  match_by(&matcher, by_name, PAIR_UNIQUE);
  match_by(&matcher, by_print, PAIR_UNIQUE);
  match_by(&matcher, by_place_in_interface, PAIR_UNIQUE);
  align_bodies(&matcher);
  match_by(&matcher, by_function_print, PAIR_IN_TURN);
  match_by(&matcher, by_function_signature, PAIR_IN_TURN);
  align_bodies(&matcher);
  match_by_votes(&matcher);
  match_by_votes(&matcher); /* for those whose favourite went to another */
  match_operands(&matcher);
  match_by(&matcher, by_print, PAIR_IN_TURN);
  match_users(&matcher);
  match_by_position(&matcher);
  match_operands(&matcher);
  match_users(&matcher);
}
