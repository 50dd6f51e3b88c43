#include "text/assembler/lexer.h"

#include <string.h>

enum { N = CHAR_NAME, E = CHAR_ENDS_TOKEN };

const uint8_t char_classes[256] = {
    E, 0, 0, 0, 0, 0, 0, 0, 0, E, E, 0, 0, E, 0, 0, /* end, tab, LF, CR */
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, /* controls */
    E, 0, 0, 0, 0, 0, 0, 0, E, E, 0, 0, E, 0, 0, 0, /* space ( ) , */
    N, N, N, N, N, N, N, N, N, N, 0, E, 0, 0, 0, 0, /* digits ; */
    0, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, /* capitals */
    N, N, N, N, N, N, N, N, N, N, N, 0, 0, 0, 0, N, /* capitals, _ */
    0, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, /* small letters */
    N, N, N, N, N, N, N, N, N, N, N, 0, 0, 0, 0, 0, /* small letters */
};

void skip_space(Lexer *lexer) {
  const char *at = lexer->at;
  for (;; at++) {
    if (*at == '\n') {
      lexer->line++;
      at = skip_blanks(at + 1) - 1;
    } else if (*at == ';') {
      at += strcspn(at, "\n") - 1;
    } else if (*at != ' ' && *at != '\t' && *at != '\r') {
      break;
    }
  }
  lexer->at = at;
}

Token next_unusual_token(Lexer *lexer) {
  const char *start = lexer->at, *at = start;
  for (bool quoted = false; *(at = skip_ordinary(at)) && (quoted || !char_is(*at, CHAR_ENDS_TOKEN));
       at++) {
    if (*at == '"')
      quoted = !quoted;
    else if (*at == '\\' && at[1])
      at++;
    lexer->line += *at == '\n';
  }
  lexer->at = at;
  skip_space(lexer);
  return (Token){start, at};
}

bool is_at_assignment(Lexer lexer) {
  if (lexer.at[0] != '=' || !char_is(lexer.at[1], CHAR_ENDS_TOKEN)) return false;
  lexer.at++;
  skip_space(&lexer);
  return is_opcode_start(lexer.at);
}

bool is_at_boundary(Lexer lexer) {
  if (*lexer.at != '%') return !*lexer.at || is_opcode_start(lexer.at);
  next_token(&lexer);
  return is_at_assignment(lexer);
}
