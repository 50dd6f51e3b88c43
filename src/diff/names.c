/* What a diff calls ids. Unchanged and added lines read as in a disassembly of the new module, and
 * no name stands for two ids that do not match. */
#include "base/string_hash.h"
#include "diff/differ.h"
#include "text/disassembler/printer.h"

typedef struct {
  const spvk_diff *diff;
  int side;
} Naming;

static bool is_number(const char *name) { return is_digit(*name); }

static void number_new_ids(spvk_diff *diff) {
  const Module *module = diff->sides[NEW].module;
  uint32_t count = 0;
  if (!(diff->fresh_numbers = ARENA_NEW(&diff->arena, uint32_t, module->ids.slot_count))) return;
  FOR_EACH_INST(inst, module, whole_module(module))
    if (result_id(inst) && !match_of(&diff->sides[NEW], result_id(inst)))
      diff->fresh_numbers[slot_of(module, result_id(inst))] = count++;
}

/* False if memory ran out. */
static bool find_friendly_names(FriendlyNames *names, Arena *arena, const Module *module) {
  if (!friendly_names_init(names, arena, &module->binary, &module->ids)) return false;
  FOR_EACH_INST(inst, module, whole_module(module))
    offer_names_of(names, inst, shape_of(inst.opcode));
  return !arena->failed;
}

/* Whether an old id is gone, is renamed, or has a name that spells out what has changed, as %int_4
 * does. */
static bool keeps_old_name(const Side *sides, Inst inst, const char *friendly) {
  const uint32_t id = result_id(inst), match = match_of(&sides[OLD], id);
  if (!match) return true;
  const char *old_name = name_of(sides[OLD].names, id);
  const char *new_name = name_of(sides[NEW].names, match);
  if (old_name) return !new_name || strcmp(old_name, new_name) != 0;
  return !is_number(friendly) && inst.opcode != OpTypeStruct &&
         hash_literals(sides[OLD].module, inst) !=
             hash_literals(sides[NEW].module, inst_of(sides[NEW].module, match));
}

/* Derived names can be far longer than a module, so only those that will be shown are kept. */
static void keep_old_names(spvk_diff *diff) {
  const Module *module = diff->sides[OLD].module;
  Arena arena;
  arena_init(&arena, &diff->arena.allocator, NULL);
  FriendlyNames names;
  diff->old_names = ARENA_NEW(&diff->arena, const char *, module->ids.slot_count);
  if (diff->old_names && find_friendly_names(&names, &arena, module)) {
    FOR_EACH_INST(inst, module, whole_module(module)) {
      const NameSpan name = friendly_name(&names, result_id(inst));
      const char *chars = names.pool.chars + name.start;
      if (name.length && keeps_old_name(diff->sides, inst, chars))
        diff->old_names[slot_of(module, result_id(inst))] =
            arena_copy_text(&diff->arena, chars, name.length);
    }
  }
  diff->arena.failed |= arena.failed;
  arena_release(&arena);
}

static void take_new_names(spvk_diff *diff) {
  const Module *module = diff->sides[NEW].module;
  if (!find_friendly_names(&diff->new_names, &diff->arena, module)) return;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const NameSpan name = friendly_name(&diff->new_names, result_id(inst));
    const char *chars = diff->new_names.pool.chars + name.start;
    if (!name.length || is_number(chars)) continue;
    uint32_t *taken = int_map_at(&diff->arena, &diff->taken_names, hash_chars(chars, name.length));
    if (taken) *taken = true;
  }
}

void name_diff_ids(spvk_diff *diff) {
  if (diff->has_names) return;
  diff->has_names = true;
  if (diff->flags & SPVK_DIFF_RAW_ID) {
    number_new_ids(diff);
  } else {
    keep_old_names(diff);
    take_new_names(diff);
  }
}

static uint64_t raw_number(const spvk_diff *diff, int side, uint32_t id) {
  const Side *own = &diff->sides[side];
  if (side == OLD || !def_of(own->module, id)->at) return id;
  if (match_of(own, id)) return match_of(own, id);
  return (uint64_t)diff->sides[OLD].module->binary.header.bound +
         diff->fresh_numbers[slot_of(own->module, id)];
}

void add_diff_id(Text *text, const spvk_diff *diff, int side, uint32_t id) {
  text_add_char(text, '%');
  if (diff->flags & SPVK_DIFF_RAW_ID) {
    text_add_unsigned(text, raw_number(diff, side, id));
    return;
  }
  const Side *own = &diff->sides[side];
  const char *old_name = side == OLD ? diff->old_names[slot_of(own->module, id)] : NULL;
  if (old_name) {
    text_add(text, old_name);
    /* No friendly name has a dot in it. */
    if (is_number(old_name) || int_map_get(&diff->taken_names, hash_string(old_name)))
      text_add(text, ".old");
    return;
  }
  const NameSpan name = friendly_name(&diff->new_names, side == OLD ? match_of(own, id) : id);
  if (name.length)
    text_add_chars(text, diff->new_names.pool.chars + name.start, name.length);
  else
    text_add_unsigned(text, id);
}

static void add_named(void *user, Text *text, uint32_t id) {
  const Naming *naming = user;
  add_diff_id(text, naming->diff, naming->side, id);
}

void add_instruction_line(Text *text, const spvk_diff *diff, int side, Inst inst) {
  if (diff->flags & SPVK_DIFF_INDENT) {
    const uint32_t start = text->length;
    if (result_id(inst)) add_diff_id(text, diff, side, result_id(inst));
    const size_t width = result_id(inst) ? text->length - start + strlen(" = ") : 0;
    text->length = start;
    if (width < OPCODE_COLUMN) text_add_repeated(text, ' ', OPCODE_COLUMN - width);
  }
  text_add_instruction(text, diff->sides[side].module, inst,
                       (IdNamer){add_named, &(Naming){diff, side}});
}
