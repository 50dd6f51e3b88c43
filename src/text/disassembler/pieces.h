/* Writes the pieces of an instruction into room that the caller has made, with NAME_PADDING to
 * spare. Each function returns the end of what it wrote. */
#ifndef TEXT_DISASSEMBLER_PIECES_H
#define TEXT_DISASSEMBLER_PIECES_H

#include "text/disassembler/friendly_names.h"

enum { SYMBOL_ROOM = 128 }; /* no name in the grammar is this long */

/* Nearly always one step, and so no branch to mispredict. It runs on past both texts' ends. */
static inline char *copy_in_chunks(char *out, const char *chars, uint32_t length) {
  memcpy(out, chars, NAME_PADDING);
  for (uint32_t copied = NAME_PADDING; UNLIKELY(copied < length); copied += NAME_PADDING)
    memcpy(out + copied, chars + copied, NAME_PADDING);
  return out + length;
}

/* With no %. */
static inline char *write_id_name(char *out, const char *pool, NameSpan name, uint32_t id) {
  return name.length ? copy_in_chunks(out, pool + name.start, name.length)
                     : write_unsigned(out, id);
}

/* The generators' names end grammar_text, and so pad every symbol's. */
static inline char *write_symbol(char *out, const Symbol *symbol, uint32_t skipped) {
  return copy_in_chunks(out, symbol_name(symbol) + skipped, symbol->name_length - skipped);
}

/* With no quotes. Moves `*string` to its terminator. */
static inline char *write_escaped(char *out, const char **string) {
  const char *at = *string;
  for (; *at; *out++ = *at++)
    if (UNLIKELY(*at == '"' || *at == '\\')) *out++ = '\\';
  *string = at;
  return out;
}

/* How far a result id must move right for its opcode to line up at `indent`. */
static inline uint32_t result_padding(uint32_t indent, NameSpan name, uint32_t id) {
  char digits[NUMBER_ROOM];
  const size_t length = name.length ? name.length : (size_t)(write_unsigned(digits, id) - digits);
  const size_t width = length + sizeof "% = " - 1;
  return width < indent ? indent - (uint32_t)width : 0;
}

#endif
