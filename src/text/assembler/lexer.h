/* Splits assembly into tokens. The text ends at its first zero byte, and has padding after it. */
#ifndef TEXT_ASSEMBLER_LEXER_H
#define TEXT_ASSEMBLER_LEXER_H

#include <string.h>

#include "text/assembler/scan.h"

typedef struct {
  const char *start, *end;
} Token;

/* It rests on the first character of the next token. */
typedef struct {
  const char *at;
  uint32_t line;
} Lexer;

enum { CHAR_NAME = 1, CHAR_ENDS_TOKEN = 2 };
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

/* The value of a token of one to seven digits with no leading zero; otherwise UINT32_MAX. */
static inline uint32_t small_number(Token token) {
  const size_t length = token_length(token);
  if (length >= 8 || *token.start == '0' || host_is_big_endian()) return UINT32_MAX;
  uint64_t digits;
  memcpy(&digits, token.start, 8);
  digits = (digits ^ 0x3030303030303030u) << 8 << (56 - 8 * length);
  if (!digits || ((digits | (digits + 0x0606060606060606u)) & 0xF0F0F0F0F0F0F0F0u))
    return UINT32_MAX;
  /* Neighbours join into pairs, then fours, then all eight. */
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFu;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFFu;
  return (uint32_t)(digits * 10000 + (digits >> 32));
}

/* Moves past any white space and comments. */
void skip_space(Lexer *lexer);

/* next_token for any token, and whatever follows it. */
Token next_unusual_token(Lexer *lexer);

/* The token is empty at the end of the text, and at a comma or a parenthesis. */
static ALWAYS_INLINE Token next_token(Lexer *lexer) {
  const Token token = {lexer->at, skip_ordinary(lexer->at)};
  const char after = *token.end;
  if (UNLIKELY(after != ' ' && after != '\n')) return next_unusual_token(lexer);
  lexer->line += after == '\n';
  lexer->at = after == ' ' ? token.end + 1 : skip_blanks(token.end + 1);
  if (UNLIKELY(char_is(*lexer->at, CHAR_ENDS_TOKEN))) skip_space(lexer);
  return token;
}

/* Whether an equals sign and an opcode come next. */
bool is_at_assignment(Lexer lexer);

/* Whether the text ends or another instruction begins. */
bool is_at_boundary(Lexer lexer);

#endif
