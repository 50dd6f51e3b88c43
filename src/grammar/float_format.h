/* How each float type lays out its bits. */
#ifndef GRAMMAR_FLOAT_FORMAT_H
#define GRAMMAR_FLOAT_FORMAT_H

#include "base/portable.h"
#include "spvkit/parse.h"

typedef enum {
  FLOAT_WITH_INFINITY, /* the top exponent is for infinity and NaN */
  FLOAT_WITH_ONE_NAN,  /* only a magnitude of all ones is no number */
  FLOAT_FINITE,
  FLOAT_POWER_OF_TWO, /* an exponent and nothing else */
  FLOAT_FIXED_POINT   /* two's complement */
} FloatFamily;

typedef struct {
  uint16_t encoding;
  uint8_t width, exponent_bits, fraction_bits, family;
  char name[10]; /* the disassembler's name for the type */
} FloatFormat;

/* The first is the commonest: the IEEE float of 32 bits. */
extern const FloatFormat float_formats[];

/* NULL if there is no such type. */
const FloatFormat *float_format(uint32_t width, uint32_t encoding);

/* The one type that an FPEncoding has, or NULL. */
const FloatFormat *encoded_format(uint32_t encoding);

static inline int32_t exponent_bias(const FloatFormat *format) {
  return (1 << (format->exponent_bits - 1)) - 1;
}

#endif
