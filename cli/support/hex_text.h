/* A module written as numbers: words or bytes, bare or as an array in source code. */
#ifndef CLI_SUPPORT_HEX_TEXT_H
#define CLI_SUPPORT_HEX_TEXT_H

#include <stdint.h>

#include "support/characters.h"

/* Whether the first numbers of the text, or of an array in it, spell the magic number. */
bool is_hex_text(Characters text);

/* The room that read_hex_text needs: "x0" may stand for a whole word. */
static inline size_t most_hex_bytes(Characters text) { return 2 * text.count + 4; }

/* For a text that is_hex_text accepts. Gives NULL, or else what is wrong and on which line. */
const char *read_hex_text(Characters text, unsigned char *bytes, size_t *size, uint32_t *line);

#endif
