/* The universal limits that the default rules leave out. */
#include "validate/core/entry_points.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_limits.def"

enum { MOST_CHARACTERS = 65535, MOST_MODES = 255, MOST_ARGUMENTS = 255 };

static void check_limit(Checker *c, Inst inst, const char *what, uint32_t count, uint32_t most) {
  if (count > most)
    report(c, inst, RULE_LIMIT_UNIVERSAL, "%N has %u %s, but an implementation may stop at %u",
           count, what, most);
}

static uint32_t count_characters(const char *text) {
  uint32_t count = 0;
  for (; *text; text++) count += ((unsigned char)*text & 0xC0) != 0x80; /* UTF-8 lead bytes */
  return count;
}

/* The word of an instruction's first string, or 0. */
static uint32_t string_word(Inst inst) {
  if (inst.opcode != OpDecorateString && inst.opcode != OpMemberDecorateString &&
      inst.opcode != OpDecorate)
    return word_of_operand(inst, SPVK_KIND_LiteralString, NULL);
  const uint32_t word = first_parameter_word(inst);
  const Symbol *kind = find_enumerant(SPVK_KIND_Decoration, inst.words[word - 1]);
  return kind && kind->operand_count && symbol_operands(kind)->kind == SPVK_KIND_LiteralString
             ? word
             : 0;
}

static void visit(Checker *c, Inst inst) {
  if (is_ext_inst(inst.opcode)) check_limit(c, inst, "arguments", inst.count - 5u, MOST_ARGUMENTS);
  const uint32_t word = inst.count > MOST_CHARACTERS / 4 ? string_word(inst) : 0;
  if (word)
    check_limit(c, inst, "characters in a string",
                count_characters(string_at(c->module, inst, word)), MOST_CHARACTERS);
}

/* Type.depth starts again at each array. */
static void check_depth_through_arrays(Checker *c) {
  const uint32_t count = c->module->types.count;
  const uint32_t most = c->options->limits[SPVK_LIMIT_STRUCT_DEPTH];
  uint32_t *depths = ARENA_NEW(c->arena, uint32_t, count);
  for (uint32_t i = 1; depths && i < count; i++) {
    const Type *type = &c->types.all[i];
    if (is_kind(type, ARRAY)) depths[i] = depths[type_index(&c->types, type->element)];
    if (type->kind != STRUCT) continue;
    depths[i] = 1;
    for (uint32_t k = 0; k < type->count; k++) {
      const uint32_t inner = depths[type_index(&c->types, member_type(&c->types, type, k))];
      if (inner >= depths[i]) depths[i] = inner + 1;
    }
    if (depths[i] <= most) continue;
    if (type->depth <= most)
      check_limit(c, type_inst(&c->types, type), "levels of structs", depths[i], most);
    return;
  }
}

void check_strict_limits(Checker *c) {
  const Module *module = c->module;
  const uint32_t most_decorations = grammar_domains[DOMAIN_KINDS + SPVK_KIND_Decoration].count;
  walk_sound_instructions(c, visit);
  check_depth_through_arrays(c);
  FOR_EACH_ENTRY_FUNCTION(entry, module)
    check_limit(c, inst_at(module, entry->at), "execution modes",
                module->functions.items[entry->function].mode_count, MOST_MODES);
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    check_limit(c, inst_of(module, id), "decorations", holder_of(module, id)->count,
                most_decorations);
  }
}
