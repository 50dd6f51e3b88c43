/* Compares what two modules ask of an engine. */
#include "base/limits.h"
#include "base/string_hash.h"
#include "diff/differ.h"
#include "diff/interface_facts.h"

typedef struct {
  spvk_diff *diff;
  Facts facts[SIDE_COUNT];
  IntMap name_sides;            /* by Fact.name: a bit for each side that has it */
  uint32_t numbers[SIDE_COUNT]; /* of the latest facts */
} Comparer;

static const char *text_of(const Comparer *comparer, int side, const Fact *fact) {
  return comparer->facts[side].pool.chars + fact->start;
}

static bool both_have(const Comparer *comparer, uint64_t name) {
  return int_map_get(&comparer->name_sides, name) == (1 << OLD | 1 << NEW);
}

/* A new name is no change. One that has moved is: two textures may have swapped their bindings. */
static bool are_equal(const Comparer *comparer, const Fact *old_fact, const Fact *new_fact) {
  if (old_fact->name && new_fact->name && old_fact->name != new_fact->name &&
      (both_have(comparer, old_fact->name) || both_have(comparer, new_fact->name)))
    return false;
  return old_fact->shape_end == new_fact->shape_end &&
         memcmp(text_of(comparer, OLD, old_fact), text_of(comparer, NEW, new_fact),
                old_fact->shape_end) == 0;
}

static void add_fact_rows(void *user, uint32_t old_number, uint32_t new_number) {
  Comparer *comparer = user;
  const Fact *old_fact = old_number ? &comparer->facts[OLD].all.items[old_number - 1] : NULL;
  const Fact *new_fact = new_number ? &comparer->facts[NEW].all.items[new_number - 1] : NULL;
  const bool is_same = old_fact && new_fact && are_equal(comparer, old_fact, new_fact);
  if (old_fact) comparer->numbers[OLD] = old_number;
  if (new_fact) comparer->numbers[NEW] = new_number;
  if (old_fact && !is_same)
    add_diff_row(comparer->diff, '-', comparer->numbers, text_of(comparer, OLD, old_fact),
                 old_fact->end);
  if (new_fact)
    add_diff_row(comparer->diff, is_same ? ' ' : '+', comparer->numbers,
                 text_of(comparer, NEW, new_fact), new_fact->end);
}

/* Aliases share a place, and even a shape, so the longest match goes first. */
static void pair_facts(Differ *differ, const Comparer *comparer) {
  enum { WITH_NAME, WITH_SHAPE, PLACE_ONLY };
  for (int part = WITH_NAME; part <= PLACE_ONLY; part++) {
    for (int side = OLD; side <= NEW; side++) {
      for (uint32_t i = 0; i < differ->lines[side].count; i++) {
        const Fact *fact = &comparer->facts[side].all.items[i];
        const uint32_t ends[] = {fact->end, fact->shape_end, fact->place_end};
        differ->lines[side].keys[i] = hash_chars(text_of(comparer, side, fact), ends[part]) | 1;
      }
    }
    pair_equal_keys(&differ->pairer, differ->lines, PAIR_IN_TURN);
  }
}

static spvk_status read_side(Differ *differ, Comparer *comparer, int side,
                             const spvk_module *module, spvk_error *error) {
  const spvk_reflection *reflection;
  const spvk_status status = spvk_reflect(module, NULL, &reflection, error);
  if (status != SPVK_OK) return status;
  Facts *facts = &comparer->facts[side];
  facts->pool = text_in(differ->scratch);
  const bool fits =
      list_facts(facts, reflection, LIMIT_INTERFACE_BYTES + module->index.binary.count);
  spvk_reflection_destroy(reflection);
  if (!fits)
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                     "the interface has more parts than a diff may list");
  for (uint32_t i = 0; i < facts->all.count; i++) {
    uint32_t *sides = int_map_at(differ->scratch, &comparer->name_sides, facts->all.items[i].name);
    if (sides) *sides |= 1u << side;
  }
  sequence_init(&differ->lines[side], differ->scratch, facts->all.count);
  return differ->scratch->failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}

spvk_status compare_interfaces(Differ *differ, const spvk_module *const modules[SIDE_COUNT],
                               spvk_error *error) {
  Comparer comparer = {.diff = differ->diff};
  for (int side = OLD; side <= NEW; side++) {
    const spvk_status status = read_side(differ, &comparer, side, modules[side], error);
    if (status != SPVK_OK) return status;
  }
  pair_facts(differ, &comparer);
  visit_pairs(differ->lines, add_fact_rows, &comparer);
  return SPVK_OK;
}
