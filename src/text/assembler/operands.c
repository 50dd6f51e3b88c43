/* Reads an instruction's operands as the grammar lists them. */
#include "text/assembler/assembler.h"

/* Enough for the parameters of every bit of a mask, inside the few lists that can hold a mask. */
enum { MOST_PENDING_LISTS = 48, LONGEST_SET_NAME = 64, LONGEST_OPCODE_NAME = 128 };

typedef struct {
  const OperandSpec *next, *end;
} PendingList;

/* The operands still to come: a stack of lists, as one operand can bring in others. */
typedef struct {
  PendingList lists[MOST_PENDING_LISTS];
  uint32_t depth;
} Expected;

static const OperandSpec any_ids = {SPVK_KIND_IdRef, SPVK_REPEATED, 0};
static const OperandSpec one_id = {SPVK_KIND_IdRef, SPVK_ONE, 0};
static const OperandSpec one_integer = {SPVK_KIND_LiteralInteger, SPVK_ONE, 0};
static const NumberType word_type = {SPVK_NUMBER_UNSIGNED, 32, 0};
static const NumberType float_type = {SPVK_NUMBER_FLOAT, 32, SPVK_ENCODING_IEEE};

static void expect_first(Expected *expected, const OperandSpec *specs, uint32_t count) {
  if (count) expected->lists[expected->depth++] = (PendingList){specs, specs + count};
}

static void expect_parameters(Expected *expected, const Symbol *symbol) {
  expect_first(expected, symbol_operands(symbol), symbol->operand_count);
}

static OperandSpec take_spec(Expected *expected) {
  PendingList *list = &expected->lists[expected->depth - 1];
  const OperandSpec spec = *list->next;
  if (spec.quantifier != SPVK_REPEATED && ++list->next == list->end) expected->depth--;
  return spec;
}

static bool assemble_id(Assembler *as, Token token) {
  uint32_t id;
  if (*token.start != '%')
    return fail_at(as, token, "expected an id such as %s, but found %t", "%name");
  return id_of_token(as, token, &id) && add_word(as, id);
}

bool assemble_raw_operand(Assembler *as, Token token) {
  if (*token.start == '%') return assemble_id(as, token);
  if (*token.start == '"') return assemble_string(as, token);
  if (*token.start == '!')
    return assemble_number(as, (Token){token.start + 1, token.end}, word_type);
  if (memchr(token.start, '.', token_length(token))) return assemble_number(as, token, float_type);
  if (*token.start == '-')
    return assemble_number(as, token, (NumberType){SPVK_NUMBER_SIGNED, 32, 0});
  if (is_digit(*token.start) || *token.start == '+') return assemble_number(as, token, word_type);
  return fail_at(as, token, "only numbers, strings and ids can follow a raw word, but found %t");
}

bool assemble_raw_operands(Assembler *as) {
  while (!is_at_boundary(as->lexer))
    if (!assemble_raw_operand(as, next_token(&as->lexer))) return false;
  return true;
}

/* After a !word the grammar no longer applies, except that the result id keeps its place. */
static bool assemble_from_raw_word(Assembler *as, Token token, OperandSpec spec) {
  if (!assemble_raw_operand(as, token)) return false;
  if (spec.kind == SPVK_KIND_IdResultType && token_length(as->result_token) &&
      !assemble_id(as, as->result_token))
    return false;
  return assemble_raw_operands(as);
}

static bool assemble_enumerant(Assembler *as, Token token, uint32_t kind, Expected *expected) {
  const Symbol *symbol = symbol_by_name(DOMAIN_KINDS + kind, token.start, token_length(token));
  if (!symbol) return fail_unknown_name(as, token, DOMAIN_KINDS + kind, 0);
  expect_parameters(expected, symbol);
  return add_word(as, symbol->value);
}

static bool assemble_mask(Assembler *as, Token token, uint32_t kind, Expected *expected) {
  uint32_t mask = 0;
  for (Token name = {token.start, token.start}; name.start <= token.end; name.start = ++name.end) {
    while (name.end < token.end && *name.end != '|') name.end++;
    const Symbol *symbol = symbol_by_name(DOMAIN_KINDS + kind, name.start, token_length(name));
    if (!symbol) return fail_unknown_name(as, name, DOMAIN_KINDS + kind, 0);
    mask |= symbol->value;
  }
  /* The highest bit goes first, so that the lowest bit's parameters end on top. */
  for (uint32_t left = mask, bit = mask < 256 ? 128 : 1u << 31; left; left &= ~bit, bit >>= 1) {
    const Symbol *symbol = left & bit ? find_enumerant(kind, bit) : NULL;
    if (symbol) expect_parameters(expected, symbol);
  }
  return add_word(as, mask);
}

static NumberType number_type_of(const Assembler *as, IdFacts facts) {
  return facts.type_at ? number_type_declared_by(as->result->words.items + facts.type_at)
                       : (NumberType){0};
}

static bool assemble_typed_number(Assembler *as, Token token) {
  const IdFacts facts = find_facts(&as->result->facts, current_word(as, 1));
  const NumberType type = number_type_of(as, facts);
  if (type.kind != SPVK_NUMBER_NONE) return assemble_number(as, token, type);
  return !facts.broken &&
         fail_at(as, token, "%t needs an integer or float type declared before it");
}

static bool assemble_case(Assembler *as, Token token) {
  const IdFacts selector = find_facts(&as->result->facts, current_word(as, 1));
  const IdFacts facts =
      selector.is_value ? find_facts(&as->result->facts, selector.value_type) : (IdFacts){0};
  const NumberType type = number_type_of(as, facts);
  if (type.kind == SPVK_NUMBER_SIGNED || type.kind == SPVK_NUMBER_UNSIGNED)
    return assemble_number(as, token, type);
  return !selector.broken && !facts.broken &&
         fail_at(as, token, "the case %t needs an integer selector defined before it");
}

static bool assemble_import_name(Assembler *as, Token token) {
  if (!assemble_string(as, token)) return false;
  char name[LONGEST_SET_NAME + 1] = {0};
  for (uint32_t i = 0; i < LONGEST_SET_NAME; i++)
    name[i] = (char)(current_word(as, 2 + i / 4) >> i % 4 * 8);
  spvk_ext_set set = spvk_ext_set_by_name(name);
  if (set == SPVK_SET_None && as->exact) set = SPVK_SET_UnknownNonSemantic; /* numbers for names */
  if (set == SPVK_SET_None) return fail_at(as, token, "unknown extended instruction set %t");
  IdFacts *facts = edit_facts(as->result, current_word(as, 1));
  if (!facts) return false;
  if (facts->ext_set)
    return as->exact || fail_at(as, as->result_token, "%t is already an imported set");
  facts->ext_set = (uint8_t)set;
  return true;
}

static bool check_set_id(Assembler *as, Token token) {
  const IdFacts import = find_facts(&as->result->facts, current_word(as, 3));
  if (import.ext_set || as->exact) return true;
  return !import.broken && fail_at(as, token, "%t is not a set imported before this instruction");
}

static bool assemble_ext_inst(Assembler *as, Token token, Expected *expected) {
  const uint32_t set = find_facts(&as->result->facts, current_word(as, 3)).ext_set;
  const Symbol *symbol = symbol_by_name(DOMAIN_SETS + set, token.start, token_length(token));
  expected->depth = 0; /* the set's grammar replaces OpExtInst's open list */
  if (set_is_non_semantic(set)) expect_first(expected, &any_ids, 1);
  if (symbol) {
    expect_parameters(expected, symbol);
    return add_word(as, symbol->value);
  }
  uint32_t number;
  if (set_is_non_semantic(set) && read_word(token.start, token.end, &number))
    return add_word(as, number);
  return fail_unknown_name(as, token, DOMAIN_SETS + set, 0);
}

static bool assemble_spec_operation(Assembler *as, Token token, Expected *expected) {
  char name[LONGEST_OPCODE_NAME] = "Op";
  const size_t length = token_length(token) < sizeof name - 2 ? token_length(token) : 0;
  memcpy(name + 2, token.start, length);
  const Symbol *symbol = symbol_by_name(DOMAIN_OPCODES, name, length + 2);
  if (!symbol) return fail_unknown_name(as, token, DOMAIN_OPCODES, 2);
  if (!opcode_is(symbol->value, CLASS(SPEC_OPERATION)))
    return fail_at(as, token, "%t is not an operation that OpSpecConstantOp can hold");
  expect_first(expected, symbol_operands(symbol) + 2, symbol->operand_count - 2u);
  return add_word(as, symbol->value);
}

static NO_INLINE bool assemble_operand(Assembler *as, Token token, uint32_t kind,
                                       Expected *expected) {
  const uint32_t opcode = as->opcode->value;
  switch (form_of(kind)) {
  case FORM_INTEGER:
    if (token_length(token) == 1 && is_digit(*token.start))
      return add_word(as, digit_value(*token.start));
    return assemble_number(as, token, word_type);
  case FORM_FLOAT: return assemble_number(as, token, float_type);
  case FORM_STRING:
    return opcode == OpExtInstImport ? assemble_import_name(as, token) : assemble_string(as, token);
  case FORM_TYPED_NUMBER: return assemble_typed_number(as, token);
  case FORM_EXT_INST: return assemble_ext_inst(as, token, expected);
  case FORM_SPEC_OPERATION: return assemble_spec_operation(as, token, expected);
  case FORM_CASE: expect_first(expected, &one_id, 1); return assemble_case(as, token);
  case FORM_ID_AND_INTEGER: expect_first(expected, &one_integer, 1); return assemble_id(as, token);
  case FORM_ENUM: return assemble_enumerant(as, token, kind, expected);
  case FORM_MASK: return assemble_mask(as, token, kind, expected);
  default: return assemble_id(as, token);
  }
}

static COLD bool fail_missing_operand(Assembler *as, OperandSpec spec) {
  return fail_at(as, as->opcode_token, "%t lacks its %s operand",
                 spec.label ? grammar_text + spec.label
                            : spvk_operand_kind_name((spvk_operand_kind)spec.kind));
}

/* Most instructions are ids from start to end. This takes as many as come first, and gives the
 * first spec that is left; NULL on an error. */
static const OperandSpec *assemble_leading_ids(Assembler *as, const OperandSpec *spec,
                                               const OperandSpec *end) {
  for (; spec < end; spec += spec->quantifier != SPVK_REPEATED) {
    Token token = as->result_token;
    if (spec->kind != SPVK_KIND_IdResult) {
      if (*as->lexer.at != '%' || form_of(spec->kind) != FORM_ID) break;
      const uint32_t line = as->lexer.line;
      token = next_token(&as->lexer);
      if (*as->lexer.at == '=') {
        as->lexer = (Lexer){token.start, line};
        /* Ids that end with the start of the next instruction need no second look. */
        return spec->quantifier != SPVK_ONE && is_opcode_start(token.end + 3) &&
                       memcmp(token.end, " = ", 3) == 0
                   ? end
                   : spec;
      }
    }
    uint32_t id;
    if (!id_of_token(as, token, &id) || !add_word(as, id)) return NULL;
  }
  return spec;
}

bool assemble_operands(Assembler *as) {
  Expected expected;
  expected.depth = 0;
  const OperandSpec *own = symbol_operands(as->opcode), *end = own + as->opcode->operand_count;
  if (!is_ext_inst(as->opcode->value) && !(own = assemble_leading_ids(as, own, end))) return false;
  expect_first(&expected, own, (uint32_t)(end - own));
  while (expected.depth) {
    const OperandSpec spec = take_spec(&expected);
    if (spec.kind == SPVK_KIND_IdResult) {
      if (!assemble_id(as, as->result_token)) return false;
      continue;
    }
    const Lexer before = as->lexer;
    const Token token = next_token(&as->lexer);
    const char first = *token.start;
    if (first == '%' ? *as->lexer.at == '=' && is_at_assignment(as->lexer)
                     : !first || is_opcode_start(token.start)) {
      as->lexer = before;
      return spec.quantifier != SPVK_ONE || fail_missing_operand(as, spec);
    }
    if (first == '!') return assemble_from_raw_word(as, token, spec);
    if (form_of(spec.kind) == FORM_ID ? !assemble_id(as, token)
                                      : !assemble_operand(as, token, spec.kind, &expected))
      return false;
    if (is_ext_inst(as->opcode->value) && as->result->words.count - as->first_word == 4 &&
        !check_set_id(as, token))
      return false;
  }
  return true;
}
