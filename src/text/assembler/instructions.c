/* Reads one instruction after another, and finds the next one after an error. */
#include "base/limits.h"
#include "grammar/float_format.h"
#include "text/assembler/assembler.h"
#include "text/name_hash.h"

enum { MOST_WORDS = 0xFFFF };

static bool token_is(Token token, const char *text) {
  return token_length(token) == strlen(text) && memcmp(token.start, text, strlen(text)) == 0;
}

static bool take_mark(Assembler *as, const char *mark) {
  if (*as->lexer.at != *mark)
    return fail_at(as, next_token(&as->lexer),
                   "expected '%s' in OpUnknown(opcode, word count), but found %t", mark);
  as->lexer.at++;
  skip_space(&as->lexer);
  return true;
}

static bool take_half_word(Assembler *as, uint32_t least, uint32_t *value) {
  const Token token = next_token(&as->lexer);
  if (read_word(token.start, token.end, value) && *value >= least && *value <= 0xFFFF) return true;
  return fail_at(as, token, "expected a number from %u to 65535, but found %t", least);
}

/* OpUnknown(opcode, word count), and one raw operand for each further word. */
static bool assemble_unknown(Assembler *as) {
  uint32_t opcode, count;
  if (token_length(as->result_token))
    return fail_at(as, as->result_token, "write %t among the operands of OpUnknown, not before it");
  if (!take_mark(as, "(") || !take_half_word(as, 0, &opcode) || !take_mark(as, ",") ||
      !take_half_word(as, !as->exact, &count) || !take_mark(as, ")") ||
      !add_word(as, count << 16 | opcode))
    return false;
  if (as->exact) return assemble_raw_operands(as);
  for (uint32_t left = count - 1; left; left--) {
    if (is_at_boundary(as->lexer))
      return fail_at(as, as->opcode_token, "%t has fewer than the %u words that it states", count);
    if (!assemble_raw_operand(as, next_token(&as->lexer))) return false;
  }
  return true;
}

/* Raw words may have given a number type any shape. */
static bool check_number_type(Assembler *as, uint32_t count) {
  if (as->opcode->value == OpTypeInt ? count != 4 : count > 4 && !as->exact)
    return fail_at(as, as->opcode_token, "%t cannot have %u words", count);
  if (as->opcode->value == OpTypeInt || count < 4 || as->exact) return true;
  const uint32_t width = current_word(as, 2), encoding = current_word(as, 3);
  const FloatFormat *format = encoded_format(encoding);
  if (!format) return fail_at(as, as->opcode_token, "%t has the unknown encoding %u", encoding);
  return format->width == width ||
         fail_at(as, as->opcode_token, "a float encoded as %s has %u bits, not %u",
                 enumerant_name(SPVK_KIND_FPEncoding, encoding), (uint32_t)format->width, width);
}

/* Later literals take their size and meaning from types and selectors. */
static bool record_definition(Assembler *as, const OpcodeShape *shape, uint32_t count) {
  const uint32_t opcode = as->opcode->value;
  if (shape->result_word != 2 && !(shape->classes & CLASS(TYPE))) return true;
  IdFacts *facts = edit_facts(as->result, current_word(as, shape->result_word));
  if (!facts) return false;
  /* The first definition stands. For a value, a second is left for the validator to find. */
  if (shape->result_word == 2) {
    if (!facts->is_value) facts->value_type = current_word(as, 1);
    facts->is_value = true;
    return true;
  }
  if (facts->type_at)
    return as->exact || fail_at(as, as->result_token, "%t is defined a second time");
  if ((opcode == OpTypeInt || opcode == OpTypeFloat) && !check_number_type(as, count)) return false;
  facts->type_at = as->first_word;
  return true;
}

/* An opcode that only a newer version can provide. Extensions and capabilities are not checked. */
static bool is_too_new(const Assembler *as) {
  const Symbol *opcode = as->opcode;
  return gate_of(opcode)->first_version > (as->header.version >> 8 & 0xFF) &&
         !gate_of(opcode)->extension_count && !gate_of(opcode)->capability_count && !as->exact;
}

static bool assemble_known(Assembler *as) {
  const OpcodeShape *shape = shape_of(as->opcode->value);
  if (is_too_new(as))
    return fail_at(as, as->opcode_token,
                   "%t is not in SPIR-V 1.%u; choose a later target environment",
                   as->header.version >> 8 & 0xFF);
  if (shape->result_word && !token_length(as->result_token))
    return fail_at(as, as->opcode_token, "%t has a result, so it needs '%s' before it", "%name =");
  if (!shape->result_word && token_length(as->result_token))
    return fail_at(as, as->result_token, "%s has no result to call %t", symbol_name(as->opcode));
  if (!add_word(as, 0) || !assemble_operands(as)) return false;
  const uint32_t count = as->result->words.count - as->first_word;
  if (count > MOST_WORDS)
    return fail_at(as, as->opcode_token, "%t takes %u words, and the most is 65535", count);
  as->result->words.items[as->first_word] = count << 16 | as->opcode->value;
  return record_definition(as, shape, count);
}

static COLD bool fail_stray_token(Assembler *as, Token token, bool continues_line) {
  if (continues_line && as->opcode)
    return fail_at(as, token, "%s takes no more operands, but %t follows", symbol_name(as->opcode));
  if (*token.start == '%') return fail_at(as, token, "expected ' = ' and an opcode after %t");
  return fail_at(as, token, "expected an opcode or a result id, but found %t");
}

static const Symbol *find_opcode(Assembler *as, Token token) {
  const size_t length = token_length(token);
  if (length > 18 || !is_opcode_start(token.start))
    return symbol_by_name(DOMAIN_OPCODES, token.start, length);
  const uint64_t head = leading_chars(token.start + 2, length < 10 ? length - 2 : 8);
  const uint64_t tail = leading_chars(token.start + 10, length < 10 ? 0 : length - 10);
  KnownOpcode *known =
      &as->recent_opcodes[(head + 3 * tail) * 0x9E3779B97F4A7C15u >> (64 - RECENT_OPCODE_BITS)];
  if (known->head != head || known->tail != tail)
    *known = (KnownOpcode){head, tail, symbol_by_name(DOMAIN_OPCODES, token.start, length)};
  return known->symbol;
}

static bool assemble_instruction(Assembler *as, bool continues_line) {
  Token token = next_token(&as->lexer);
  as->result_token = (Token){token.start, token.start};
  if (*token.start == '!') return assemble_raw_operand(as, token) && assemble_raw_operands(as);
  if (*token.start == '%' && as->lexer.at[0] == '=' && char_is(as->lexer.at[1], CHAR_ENDS_TOKEN)) {
    as->result_token = token;
    if (as->lexer.at[1] == ' ' && as->lexer.at[2] == 'O')
      as->lexer.at += 2;
    else
      next_unusual_token(&as->lexer);
    token = next_token(&as->lexer);
  } else if (!is_opcode_start(token.start)) {
    return fail_stray_token(as, token, continues_line);
  }
  as->opcode_token = token;
  as->opcode = find_opcode(as, token);
  if (as->opcode) return assemble_known(as);
  if (token_is(token, "OpUnknown")) return assemble_unknown(as);
  return fail_unknown_name(as, token, DOMAIN_OPCODES, 0);
}

static COLD void abandon_instruction(Assembler *as) {
  const Token result = as->result_token;
  uint32_t id;
  as->failed = true;
  as->result->words.count = as->first_word;
  if (token_length(result) > 1 && end_of_name(result.start + 1) == result.end &&
      id_of_token(as, result, &id)) {
    IdFacts *facts = edit_facts(as->result, id);
    if (facts) facts->broken = true;
  }
  while (!is_at_boundary(as->lexer)) {
    if (token_length(next_token(&as->lexer))) continue;
    as->lexer.at++;
    skip_space(&as->lexer);
  }
}

void assemble_instructions(Assembler *as) {
  spvk_assembly *result = as->result;
  for (skip_space(&as->lexer); *as->lexer.at;) {
    const bool continues_line = as->place.line == as->lexer.line;
    as->place = (TextPlace){(uint32_t)(as->lexer.at - result->text), as->lexer.line};
    as->first_word = result->words.count;
    if (LIST_ADD(as->arena, result->places, as->place) && assemble_instruction(as, continues_line))
      continue;
    abandon_instruction(as);
    if (as->arena->failed || as->scratch->failed || result->errors.count == LIMIT_TEXT_ERRORS)
      return;
  }
}
