/* The streaming parser, for the library's own use in an arena of the caller's. */
#ifndef BINARY_PARSER_H
#define BINARY_PARSER_H

#include "binary/decode.h"

/* It points into itself, so it must not be copied. */
typedef struct {
  Binary binary;
  IdTable ids;
  Decoder decoder;
  uint32_t next; /* the offset of the next instruction */
  uint32_t operand_capacity;
  spvk_parsed_instruction current;
} Parser;

spvk_status parser_open(Parser *parser, Arena *arena, const void *data, size_t size,
                        spvk_error *error);

/* Fills in `current`. On a failure it stays at the same instruction. */
spvk_status parser_next(Parser *parser, spvk_error *error);

#endif
