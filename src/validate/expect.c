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

const Type *wrong_shape(Checker *c, Inst inst, uint32_t word, Shape shape) {
  if (is_result(inst, word)) {
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be %s, but is %T",
           shape_text(c, shape), result_type(c, inst));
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
  } else {
    report(c, inst, RULE_TYPE_MISMATCH, "%O of %N must be %T, %s, but is %T", word, wanted, reason,
           operand_type(c, inst, word));
    note_definition(c, inst.words[word]);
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
