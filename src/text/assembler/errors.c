/* Errors in assembly: the message, the quoted line, and the name that was likely meant. */
#include <stdarg.h>

#include "base/limits.h"
#include "base/text.h"
#include "text/assembler/assembler.h"
#include "text/encoding.h"

/* A long line is quoted only this far to either side of the error. */
enum { QUOTED_BYTES = 120, LONGEST_COMPARED_NAME = 80 };

static void add_quoted_part(Text *text, const char *at, const char *end) {
  while (at < end) {
    const char *tab = memchr(at, '\t', (size_t)(end - at)), *stop = tab ? tab : end;
    text_add_printable(text, at, (size_t)(stop - at), SIZE_MAX);
    if (tab) text_add_char(text, ' ');
    at = stop + (tab != NULL);
  }
}

static spvk_text_error locate(Assembler *as, const char *at) {
  const char *text = as->result->text, *start = at, *end = at;
  spvk_text_error error = {.line = as->place.line, .offset = (uint32_t)(at - text)};
  for (const char *scan = text + as->place.offset; scan < at; scan++) error.line += *scan == '\n';
  while (start > text && start[-1] != '\n') start--;
  error.column = count_characters(start, at) + 1;

  Text line = text_in(as->arena);
  if (at - start > QUOTED_BYTES) {
    text_add(&line, "...");
    for (start = at - QUOTED_BYTES; start < at && continues_character(*start);) start++;
  }
  add_quoted_part(&line, start, at);
  const char *before = text_string(&line);
  error.caret = count_characters(before, before + line.length);
  while (*end && *end != '\n' && *end != '\r' && end - at < QUOTED_BYTES) end++;
  for (int left = 3; left && continues_character(*end); left--) end++;
  add_quoted_part(&line, at, end);
  if (*end && *end != '\n' && *end != '\r') text_add(&line, "...");
  error.line_text = text_string(&line);
  return error;
}

static void add_token(Text *text, Token token) {
  const char first = *token.start;
  if (!token_length(token) && first != ',' && first != '(' && first != ')') {
    text_add(text, first ? "nothing" : "the end of the text");
    return;
  }
  text_add_char(text, '\'');
  text_add_printable(text, token.start, token_length(token) ? token_length(token) : 1,
                     LIMIT_SHOWN_NAME);
  text_add_char(text, '\'');
}

bool fail_at(Assembler *as, Token token, const char *format, ...) {
  spvk_text_error error = locate(as, token.start);
  Text message = text_in(as->arena);
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format != '%')
      text_add_char(&message, *format);
    else if (*++format == 't')
      add_token(&message, token);
    else if (*format == 'u')
      text_add_unsigned(&message, va_arg(arguments, uint32_t));
    else
      text_add(&message, va_arg(arguments, const char *));
  }
  va_end(arguments);
  error.message = text_string(&message);
  LIST_ADD(as->arena, as->result->errors, error);
  return false;
}

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Inserting, dropping or changing a letter costs 2, and changing only its case costs 1. */
static uint32_t edit_cost(Token token, const char *name) {
  const uint32_t length = (uint32_t)token_length(token);
  uint32_t row[LONGEST_COMPARED_NAME + 1];
  for (uint32_t i = 0; i <= length; i++) row[i] = 2 * i;
  for (; *name; name++) {
    uint32_t diagonal = row[0];
    row[0] += 2;
    for (uint32_t i = 1; i <= length; i++) {
      const int difference = *name ^ token.start[i - 1];
      const uint32_t changed = diagonal + (difference == 0x20 ? 1 : difference ? 2 : 0);
      diagonal = row[i];
      row[i] = smaller(changed, smaller(row[i], row[i - 1]) + 2);
    }
  }
  return row[length];
}

/* NULL if no name is near enough to be worth suggesting. */
static const char *nearest_name(Token token, uint32_t domain, size_t skipped) {
  uint32_t number;
  if (domain != DOMAIN_OPCODES && read_word(token.start, token.end, &number)) {
    const Symbol *symbol = symbol_by_value(domain, number);
    return symbol ? symbol_name(symbol) : NULL;
  }
  if (token_length(token) > LONGEST_COMPARED_NAME) return NULL;
  const Domain *space = &grammar_domains[domain];
  const char *nearest = NULL;
  uint32_t least = smaller((uint32_t)token_length(token) * 2 / 3 + 3, 10);
  for (const Symbol *symbol = grammar_symbols + space->first;
       symbol < grammar_symbols + space->first + space->count; symbol++) {
    for (uint32_t i = 0; i < symbol->name_count; i++) {
      const char *name = symbol_name_at(symbol, i) + skipped;
      const size_t length = strlen(name), given = token_length(token);
      if (2 * (length > given ? length - given : given - length) >= least) continue;
      const uint32_t cost = edit_cost(token, name);
      if (cost < least) nearest = name;
      least = smaller(least, cost);
    }
  }
  return nearest;
}

bool fail_unknown_name(Assembler *as, Token token, uint32_t domain, size_t skipped) {
  const char *what = domain == DOMAIN_OPCODES ? "an opcode"
                     : domain >= DOMAIN_SETS  ? "an instruction of "
                                              : "a name of kind ";
  const char *space = domain == DOMAIN_OPCODES ? "" : grammar_text + grammar_domains[domain].name;
  const char *nearest = token_length(token) ? nearest_name(token, domain, skipped) : NULL;
  fail_at(as, token,
          nearest ? "expected %s%s, but found %t; did you mean '%s'?"
                  : "expected %s%s, but found %t",
          what, space, nearest);
  if (as->arena->failed) return false;
  spvk_text_error *error = &as->result->errors.items[as->result->errors.count - 1];
  error->cause = domain == DOMAIN_OPCODES && !skipped ? SPVK_CAUSE_UNKNOWN_OPCODE
                                                      : SPVK_CAUSE_UNKNOWN_ENUMERANT;
  error->is_in_mask = grammar_domains[domain].form == FORM_MASK;
  return false;
}
