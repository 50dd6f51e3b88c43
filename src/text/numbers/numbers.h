/* Literal numbers to and from text. All of it is integer arithmetic, so neither the locale nor the
 * floating-point environment has a say. */
#ifndef TEXT_NUMBERS_NUMBERS_H
#define TEXT_NUMBERS_NUMBERS_H

#include "base/portable.h"
#include "spvkit/parse.h"

typedef struct {
  spvk_number_kind kind;
  uint32_t width;
  uint32_t encoding; /* of a float: an FPEncoding, or SPVK_ENCODING_IEEE */
} NumberType;

/* The kind is SPVK_NUMBER_NONE unless the instruction is an OpTypeInt or an OpTypeFloat. */
static inline NumberType number_type_declared_by(const uint32_t *words) {
  if ((uint16_t)words[0] == SPVK_OpTypeInt)
    return (NumberType){words[3] ? SPVK_NUMBER_SIGNED : SPVK_NUMBER_UNSIGNED, words[2], 0};
  if ((uint16_t)words[0] != SPVK_OpTypeFloat) return (NumberType){SPVK_NUMBER_NONE, 0, 0};
  return (NumberType){SPVK_NUMBER_FLOAT, words[2],
                      words[0] >> 16 > 3 ? words[3] : SPVK_ENCODING_IEEE};
}

typedef enum {
  NUMBER_OK,
  NUMBER_MALFORMED,
  NUMBER_OUT_OF_RANGE,
  NUMBER_INEXACT,    /* for the encodings that do not round */
  NUMBER_UNSUPPORTED /* the type has no notation */
} NumberStatus;

static inline bool is_digit(char character) { return (unsigned)(character - '0') < 10; }

/* 16 for a character that is no hexadecimal digit. */
static inline uint32_t digit_value(char character) {
  if (is_digit(character)) return (uint32_t)(character - '0');
  const uint32_t letter = (uint32_t)((character | 0x20) - 'a');
  return letter < 6 ? letter + 10 : 16;
}

static inline bool has_hex_prefix(const char *at, const char *end) {
  return end - at >= 2 && at[0] == '0' && (at[1] | 0x20) == 'x';
}

/* These read all of the text from `at` to `end`. A signed integer comes sign-extended. */
NumberStatus read_integer(const char *at, const char *end, NumberType type, uint64_t *bits);
NumberStatus read_float(const char *at, const char *end, NumberType type, uint64_t *bits);
bool read_word(const char *at, const char *end, uint32_t *word);

/* These write at most NUMBER_ROOM characters, unterminated, and return their end. */
enum { NUMBER_ROOM = 32 };
char *write_unsigned(char *out, uint64_t value);
char *write_signed(char *out, int64_t value);
char *write_hex(char *out, uint64_t value, uint32_t digit_count); /* with no prefix */

/* A literal of one or two words. It writes nothing if the type has no notation. */
char *write_number(char *out, const uint32_t *words, NumberType type);

#endif
