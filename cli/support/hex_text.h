/* A module written as hexadecimal words or bytes, bare or as a C array. */
#ifndef CLI_SUPPORT_HEX_TEXT_H
#define CLI_SUPPORT_HEX_TEXT_H

#include <stdint.h>

#include "support/characters.h"

/* Whether the first numbers spell the magic number. */
bool is_hex_text(Characters text);

/* The room that read_hex_text needs: "x0" may stand for a whole word. */
static inline size_t most_hex_bytes(Characters text) { return 2 * text.count + 4; }

/* If the text is malformed, this is false and gives the line. */
bool read_hex_text(Characters text, unsigned char *bytes, size_t *size, uint32_t *line);

#endif
