#include "validate/core/type_parts.h"

const Type *wrong_type_part(Checker *c, Inst inst, uint32_t word, Kinds kinds) {
  const uint32_t id = inst.words[word];
  const Type *part = type_named(&c->types, id);
  if (!part->kind)
    report(c, inst, RULE_TYPE_PART, "%O of %N must be a type, but comes from %P", word,
           opcode_of(c->module, id));
  else if (kinds == (ANY_TYPE & ~VOID_TYPE))
    report(c, inst, RULE_TYPE_PART, "%O of %N must be a type that has values, but is void", word);
  else
    report(c, inst, RULE_TYPE_PART, "%O of %N must be %K, but is %T", word, kinds, part);
  note_definition(c, id);
  mute(c, inst);
  return c->types.all;
}

void expect_length(Checker *c, Inst inst, uint32_t word) {
  expect_constant(c, inst, word);
  const Type *type = expect_operand(c, inst, word, INT_SCALAR);
  uint64_t length;
  if (!int_constant(&c->types, inst.words[word], &length)) return;
  if (type->kind == SINT_SCALAR && type->width <= 32) length = (uint64_t)(int32_t)length;
  if (!length || (type->kind == SINT_SCALAR && length >> 63))
    report(c, inst, RULE_TYPE_LENGTH, "%O of %N must be at least 1, but is %D", word,
           (int64_t)length);
}

void require_type_capability(Checker *c, Inst inst, uint32_t capability) {
  if (!declares(c, capability) && first_time(c, RULE_CAPABILITY_MISSING, capability))
    report(c, inst, RULE_CAPABILITY_MISSING, "%T needs a capability; add OpCapability %E",
           declared_type(c, inst), SPVK_KIND_Capability, capability);
}
