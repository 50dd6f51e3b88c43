#include "validate/expect.h"

static bool is_result(Inst inst, uint32_t word) {
  return word == 1 && shape_of(inst.opcode)->result_word == 2;
}

static const char *shape_text(Checker *c, Shape shape) {
  Text text = text_in(c->arena);
  add_kinds(&text, shape.kinds);
  if (shape.count > 1) {
    text_add(&text, " of ");
    text_add_unsigned(&text, shape.count);
    text_add(&text, shape.kinds & VECTOR ? " components" : " elements");
  }
  if (shape.width) {
    text_add(&text, ", ");
    text_add_unsigned(&text, shape.width);
    text_add(&text, " bits wide");
  }
  return text_string(&text);
}

static bool has_no_type(const Checker *c, Inst inst, uint32_t word) {
  return shape_of(opcode_of(c->module, inst.words[word]))->result_word == 1;
}

/* For an id such as a label, a type or a string. */
static void report_no_value(Checker *c, Inst inst, uint32_t word, const Rule *rule) {
  report(c, inst, rule, "%O of %N must be a value, but is %P", word,
         opcode_of(c->module, inst.words[word]));
  note_definition(c, inst.words[word]);
}

static void note_twins(Checker *c, const Type *wanted, const Type *given) {
  if (!c->findings.latest || wanted->kind != given->kind) return;
  if (!are_spelt_alike(&c->findings.subject, wanted, given) &&
      !types_match_logically(&c->matching, wanted, given))
    return;
  note(c, type_inst(&c->types, wanted), "each declaration makes a type of its own: %I is declared",
       wanted->id);
  note(c, type_inst(&c->types, given), "%I is declared", given->id);
}

const Type *wrong_shape(Checker *c, Inst inst, uint32_t word, Shape shape) {
  if (is_result(inst, word)) {
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be %s, but is %T",
           shape_text(c, shape), result_type(c, inst));
  } else if (has_no_type(c, inst, word)) {
    report_no_value(c, inst, word, RULE_OPERAND_TYPE);
  } else {
    report(c, inst, RULE_OPERAND_TYPE, "%O of %N must be %s, but is %T", word, shape_text(c, shape),
           operand_type(c, inst, word));
    note_definition(c, inst.words[word]);
  }
  mute(c, inst);
  return c->types.all;
}

const Type *wrong_type(Checker *c, Inst inst, uint32_t word, const Type *wanted,
                       const char *reason) {
  if (is_result(inst, word)) {
    report(c, inst, RULE_TYPE_MISMATCH, "the result of %N must be %T, %s, but is %T", wanted,
           reason, result_type(c, inst));
    note_twins(c, wanted, result_type(c, inst));
  } else if (has_no_type(c, inst, word)) {
    report_no_value(c, inst, word, RULE_TYPE_MISMATCH);
  } else {
    report(c, inst, RULE_TYPE_MISMATCH, "%O of %N must be %T, %s, but is %T", word, wanted, reason,
           operand_type(c, inst, word));
    note_definition(c, inst.words[word]);
    note_twins(c, wanted, operand_type(c, inst, word));
  }
  mute(c, inst);
  return c->types.all;
}

bool expect_constant(Checker *c, Inst inst, uint32_t word) {
  if (is_constant(c->module, inst.words[word])) return true;
  report(c, inst, RULE_OPERAND_CONSTANT, "%O of %N must be a constant, but comes from %P", word,
         opcode_of(c->module, inst.words[word]));
  note_definition(c, inst.words[word]);
  mute(c, inst);
  return false;
}
