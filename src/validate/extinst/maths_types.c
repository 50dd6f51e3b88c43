#include "validate/extinst/maths_types.h"

#include "report/message.h"

/* Spells out a set of numbers, as in "2, 4 or 8". Bit n stands for n, or else for 2 to the n. */
static const char *choices_text(Checker *c, uint32_t bits, bool powers) {
  Text text = text_in(c->arena);
  for (uint32_t i = 0, count = count_bits(bits); bits; bits &= bits - 1) {
    add_list_separator(&text, i++, count);
    text_add_unsigned(&text, powers ? 1u << lowest_bit(bits) : lowest_bit(bits));
  }
  return text_string(&text);
}

static const char *kinds_text(Checker *c, Kinds kinds) {
  Text text = text_in(c->arena);
  add_kinds(&text, kinds);
  return text_string(&text);
}

/* `wanted` is in three parts, which are joined. */
static COLD void refuse(Checker *c, Inst inst, uint32_t word, const Type *type, const Rule *rule,
                        const char *before, const char *wanted, const char *after) {
  if (word == 1) {
    report(c, inst, rule, "the result of %N must %s%s%s, but is %T", before, wanted, after, type);
  } else {
    const bool pointed_to = type != operand_type(c, inst, word);
    report(c, inst, rule, "%s%O of %N must %s%s%s, but is %T", pointed_to ? "the target of " : "",
           word, before, wanted, after, type);
    note_definition(c, inst.words[word]);
  }
  mute(c, inst);
}

static bool has_width_in(const Type *type, uint32_t widths) {
  return type->width & widths && !(type->width & (type->width - 1));
}

/* What a type lacks to fit the result, or NULL. */
static const char *broken_tie(const Type *type, const Type *result, uint32_t ties) {
  if (ties & SAME_TYPE && type != result) return "the same type as";
  if (ties & SAME_SCALAR && type->scalar != result->scalar) return "the same scalar type as";
  if (ties & SAME_COUNT && type->count != result->count) return "as many components as";
  if (ties & SAME_WIDTH && type->width != result->width) return "components as wide as those of";
  if (ties & HALF_WIDTH && type->width * 2 != result->width)
    return "components half as wide as those of";
  return NULL;
}

void expect_need(Checker *c, Inst inst, uint32_t word, const Type *type, Need need) {
  const char *tie = broken_tie(type, result_type(c, inst), need.ties);
  if (need.kinds && !is_kind(type, need.kinds)) {
    refuse(c, inst, word, type, word == 1 ? RULE_RESULT_TYPE : RULE_OPERAND_TYPE, "be ",
           kinds_text(c, need.kinds), "");
  } else if (need.widths && !has_width_in(type, need.widths)) {
    refuse(c, inst, word, type, RULE_EXT_INST_SIZE, "be made of numbers of ",
           choices_text(c, need.widths, true), " bits");
  } else if (need.counts && (type->count > 31 || !(need.counts & COUNT(type->count)))) {
    refuse(c, inst, word, type, RULE_EXT_INST_SIZE, "have ", choices_text(c, need.counts, false),
           " components");
  } else if (tie) {
    const bool exact = need.ties & (SAME_TYPE | SAME_SCALAR);
    refuse(c, inst, word, type, exact ? RULE_TYPE_MISMATCH : RULE_EXT_INST_SHAPE, "have ", tie,
           " the result");
    note(c, type_inst(&c->types, result_type(c, inst)), "the result type, %T, is declared",
         result_type(c, inst));
  } else if (need.ties & SAME_AS_PREVIOUS) {
    expect_operand_is(c, inst, word, operand_type(c, inst, word - 1),
                      "the type of the operand before it");
  }
}

static void forbid_encoded_floats(Checker *c, Inst inst) {
  for (uint32_t word = 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const Type *type = word == 1 ? result_type(c, inst) : operand_type(c, inst, word);
    if (is_kind(type, FLOATS) && type->traits & (HAS_BFLOAT16 | HAS_FLOAT8))
      report(c, inst, RULE_EXT_INST_ENCODING,
             "%N cannot work on %T; convert it to an IEEE float first", type);
  }
}

void expect_signature(Checker *c, Inst inst, const Need *needs, const Signature signature) {
  const Type *result = result_type(c, inst);
  const Need *given = &needs[signature[0]];
  if (UNLIKELY(declares(c, Capability_BFloat16TypeKHR) || declares(c, Capability_Float8EXT)))
    forbid_encoded_floats(c, inst);
  if (!is_kind(result, given->kinds) || given->widths | given->counts)
    expect_need(c, inst, 1, result, *given);
  for (uint32_t i = 1, word = FIRST_OPERAND; i < sizeof(Signature) && word < inst.count;
       i++, word++) {
    const Need *need = &needs[signature[i]];
    if (need->ties == SAME_TYPE)
      expect_like_result(c, inst, word);
    else if (signature[i])
      expect_need(c, inst, word, operand_type(c, inst, word), *need);
  }
}
