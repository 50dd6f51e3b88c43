/* The rule about constant indexes that the validator lets pass. */
#include "lint/linter.h"

/* True if it has warned. `slack` is how far past the last element an index may point. */
static bool check_index(Linter *linter, Inst inst, uint32_t word, const Type *type,
                        uint32_t slack) {
  const uint32_t id = inst.words[word];
  const Type *index_type = type_of(&linter->types, id);
  uint64_t index = 0;
  if (!is_kind(type, VECTOR | MATRIX | ARRAY) || !int_constant(&linter->types, id, &index) ||
      index_type->width - 1 >= 64)
    return false;
  const uint64_t sign = (uint64_t)1 << (index_type->width - 1);
  const bool is_negative = index_type->kind == SINT_SCALAR && index & sign;
  const bool has_count = type->count && type->count != UINT32_MAX;
  if (is_negative)
    lint_warn(linter, LINT_BOUNDS, inst, "index %D is before the start of %T",
              -(int64_t)(~index & (sign - 1)) - 1, type);
  else if (has_count && index >= (uint64_t)type->count + slack)
    lint_warn(linter, LINT_BOUNDS, inst, "index %U is outside %T, whose last is %u", index, type,
              type->count - 1);
  else
    return false;
  lint_note(linter, inst_of(linter->module, id), "the index is the constant %I, defined", id);
  return true;
}

static bool has_element_operand(uint32_t opcode) {
  return opcode == OpPtrAccessChain || opcode == OpInBoundsPtrAccessChain ||
         opcode == OpUntypedPtrAccessChainKHR || opcode == OpUntypedInBoundsPtrAccessChainKHR;
}

/* A kernel may point just past an array, as C may. */
static void check_chain(Linter *linter, Inst inst) {
  const Types *types = &linter->types;
  const uint32_t base = chain_base_word(linter->module, inst);
  const uint32_t slack = has_capability(linter->module, Capability_Addresses);
  const Type *type =
      base == 3 ? type_of(types, inst.words[3])->element : type_named(types, inst.words[3]);
  for (uint32_t word = base + 1 + has_element_operand(inst.opcode); word < inst.count; word++) {
    uint32_t member = 0;
    if (check_index(linter, inst, word, type, slack) ||
        (type->kind == STRUCT && !int32_constant(types, inst.words[word], &member)))
      return;
    type = member_type(types, type, member);
  }
}

void check_constant_indexes(Linter *linter, Inst inst) {
  if (inst.opcode == OpVectorExtractDynamic || inst.opcode == OpVectorInsertDynamic)
    check_index(linter, inst, inst.count - 1u, type_of(&linter->types, inst.words[3]), 0);
  else if (opcode_is(inst.opcode, CLASS(ACCESS_CHAIN)) && inst.opcode != OpRawAccessChainNV)
    check_chain(linter, inst);
}
