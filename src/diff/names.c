/* What a diff calls ids. Unchanged and added lines read as in a disassembly of the new module, and
 * no name stands for two ids that do not match. */
#include "base/string_hash.h"
#include "diff/differ.h"
#include "text/disassembler/printer.h"

typedef struct {
  const spvk_diff *diff;
  int side;
} Naming;

static uint64_t hash_name(const Side *side, NameSpan name) {
  return hash_chars(side->friendly.pool.chars + name.start, name.length);
}

static bool is_number(const Side *side, NameSpan name) {
  return !name.length || is_digit(side->friendly.pool.chars[name.start]);
}

static void number_new_ids(spvk_diff *diff) {
  const Module *module = diff->sides[NEW].module;
  uint32_t count = 0;
  if (!(diff->fresh_numbers = ARENA_NEW(&diff->arena, uint32_t, module->ids.slot_count))) return;
  FOR_EACH_INST(inst, module, whole_module(module))
    if (result_id(inst) && !match_of(&diff->sides[NEW], result_id(inst)))
      diff->fresh_numbers[slot_of(module, result_id(inst))] = count++;
}

static void find_friendly_names(spvk_diff *diff) {
  for (Side *side = diff->sides; side < diff->sides + SIDE_COUNT; side++) {
    const Module *module = side->module;
    if (!friendly_names_init(&side->friendly, &diff->arena, &module->binary, &module->ids)) return;
    FOR_EACH_INST(inst, module, whole_module(module))
      offer_names_of(&side->friendly, inst, shape_of(inst.opcode));
  }
  const Side *new_side = &diff->sides[NEW];
  FOR_EACH_INST(inst, new_side->module, whole_module(new_side->module)) {
    const NameSpan name = friendly_name(&new_side->friendly, result_id(inst));
    if (is_number(new_side, name)) continue;
    uint32_t *taken = int_map_at(&diff->arena, &diff->new_names, hash_name(new_side, name));
    if (taken) *taken = true;
  }
}

void name_diff_ids(spvk_diff *diff) {
  if (diff->has_names) return;
  diff->has_names = true;
  if (diff->flags & SPVK_DIFF_RAW_ID)
    number_new_ids(diff);
  else
    find_friendly_names(diff);
}

/* Whether an old id is renamed, or has a name that spells out what has changed, as %int_4 does. */
static bool keeps_old_name(const Side *sides, uint32_t id, uint32_t match) {
  const char *old_name = name_of(sides[OLD].names, id);
  const char *new_name = name_of(sides[NEW].names, match);
  if (old_name) return !new_name || strncmp(old_name, new_name, LONGEST_NAME) != 0;
  const Inst inst = inst_of(sides[OLD].module, id), other = inst_of(sides[NEW].module, match);
  if (inst.count > 5 || is_number(&sides[OLD], friendly_name(&sides[OLD].friendly, id)) ||
      inst.opcode == OpTypeStruct)
    return false;
  return inst.words[0] != other.words[0] ||
         hash_literals(sides[OLD].module, inst) != hash_literals(sides[NEW].module, other);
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
  const uint32_t match = side == OLD ? match_of(&diff->sides[OLD], id) : 0;
  if (match && !keeps_old_name(diff->sides, id, match)) {
    side = NEW;
    id = match;
  }
  const Side *own = &diff->sides[side];
  const NameSpan name = friendly_name(&own->friendly, id);
  if (name.length)
    text_add_chars(text, own->friendly.pool.chars + name.start, name.length);
  else
    text_add_unsigned(text, id);
  /* No friendly name has a dot in it. */
  if (side == OLD && (is_number(own, name) || int_map_get(&diff->new_names, hash_name(own, name))))
    text_add(text, ".old");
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
