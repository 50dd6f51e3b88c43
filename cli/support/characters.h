/* A file seen as ASCII characters, whether it is UTF-8 or UTF-16: enough to tell what it holds. */
#ifndef CLI_SUPPORT_CHARACTERS_H
#define CLI_SUPPORT_CHARACTERS_H

#include <string.h>

#include "support/files.h"

typedef struct {
  const unsigned char *bytes; /* past any byte-order mark */
  size_t count;
  bool utf16, big_endian;
} Characters;

static inline Characters characters_of(const Bytes *bytes) {
  const unsigned char *data = bytes->data;
  if (bytes->size < 4) return (Characters){data, bytes->size, false, false};
  if (memcmp(data, "\xEF\xBB\xBF", 3) == 0)
    return (Characters){data + 3, bytes->size - 3, false, false};
  if (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0)
    return (Characters){data + 2, bytes->size / 2 - 1, true, data[0] == 0xFE};
  const bool utf16 = !data[0] != !data[1] && !data[0] == !data[2] && !data[1] == !data[3];
  return (Characters){data, utf16 ? bytes->size / 2 : bytes->size, utf16, !data[0]};
}

/* 0 past the end, and 128 or more for what is not ASCII. */
static inline int character_at(Characters text, size_t index) {
  if (index >= text.count) return 0;
  if (!text.utf16) return text.bytes[index];
  return text.bytes[2 * index + !text.big_endian] ? 0xFF : text.bytes[2 * index + text.big_endian];
}

static inline bool has_text_at(Characters text, size_t index, const char *wanted) {
  for (; *wanted; wanted++)
    if (character_at(text, index++) != (unsigned char)*wanted) return false;
  return true;
}

/* Where `wanted` next stands, or the count if nowhere. */
static inline size_t find_text(Characters text, size_t index, const char *wanted) {
  while (index < text.count && !has_text_at(text, index, wanted)) index++;
  return index < text.count ? index : text.count;
}

static inline bool is_space(int character) {
  return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

#endif
