/* Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark. */
#ifndef TEXT_ENCODING_H
#define TEXT_ENCODING_H

#include "base/arena.h"

/* Zero bytes after a plain copy, so that a reader may look ahead without checking for the end. */
enum { TEXT_PADDING = 32 };

/* A copy in UTF-8 with no mark, followed by the padding. NULL if memory ran out. */
char *copy_as_plain_text(Arena *arena, const void *data, size_t size, size_t *length);

/* Turns each CRLF or CR into LF, but only if every line ends so: in a mixture they are content. */
void normalize_line_ends(char *text, size_t *length);

static inline bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

static inline uint32_t count_characters(const char *at, const char *end) {
  uint32_t count = 0;
  for (; at < end; at++) count += !continues_character(*at);
  return count;
}

#endif
