/* Splits assembly into tokens. The text ends at its first zero byte, and has padding after it. */
#ifndef TEXT_ASSEMBLER_LEXER_H
#define TEXT_ASSEMBLER_LEXER_H

#include "base/portable.h"

typedef struct {
  const char *start, *end;
} Token;

/* It rests on the first character of the next token. */
typedef struct {
  const char *at;
  uint32_t line;
} Lexer;

enum { CHAR_NAME = 1, CHAR_ENDS_TOKEN = 2, CHAR_QUOTES = 4 };
extern const uint8_t char_classes[256];

static inline bool char_is(char character, uint32_t classes) {
  return char_classes[(unsigned char)character] & classes;
}

static inline size_t token_length(Token token) { return (size_t)(token.end - token.start); }

static inline const char *end_of_name(const char *at) {
  while (char_is(*at, CHAR_NAME)) at++;
  return at;
}

static inline bool is_opcode_start(const char *at) {
  return at[0] == 'O' && at[1] == 'p' && at[2] >= 'A' && at[2] <= 'Z';
}

/* Moves past any white space and comments. */
void skip_space(Lexer *lexer);

/* Finds the end of a token from its first quote or backslash on. */
void skip_quoted(Lexer *lexer);

/* The token is empty at the end of the text, and at a comma or a parenthesis. */
static inline Token next_token(Lexer *lexer) {
  const char *start = lexer->at, *at = start;
  while (!char_is(*at, CHAR_ENDS_TOKEN | CHAR_QUOTES)) at++;
  lexer->at = at;
  if (char_is(*at, CHAR_QUOTES)) skip_quoted(lexer);
  const Token token = {start, lexer->at};
  if (lexer->at[0] == ' ' && !char_is(lexer->at[1], CHAR_ENDS_TOKEN))
    lexer->at++;
  else
    skip_space(lexer);
  return token;
}

/* Whether an equals sign and an opcode come next. */
bool is_at_assignment(Lexer lexer);

/* Whether the text ends or another instruction begins. */
bool is_at_boundary(Lexer lexer);

#endif
