#include "text/encoding.h"

typedef struct {
  bool utf16, big_endian;
  size_t mark_size;
} Encoding;

static Encoding detect_encoding(const unsigned char *bytes, size_t size) {
  if (size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) return (Encoding){false, false, 3};
  if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0) return (Encoding){true, false, 2};
  if (size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0) return (Encoding){true, true, 2};
  /* With no mark, UTF-16 shows in the zero halves of the first ASCII characters. */
  if (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
    return (Encoding){true, false, 0};
  if (size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3]) return (Encoding){true, true, 0};
  return (Encoding){false, false, 0};
}

static char *write_utf8(char *out, uint32_t point) {
  static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
  uint32_t trailing = (uint32_t)((point >= 0x80) + (point >= 0x800) + (point >= 0x10000));
  *out++ = (char)(leads[trailing] | point >> 6 * trailing);
  while (trailing--) *out++ = (char)(0x80 | (point >> 6 * trailing & 0x3F));
  return out;
}

static uint32_t unit_at(const unsigned char *bytes, size_t index, bool big_endian) {
  return (uint32_t)bytes[2 * index + !big_endian] << 8 | bytes[2 * index + big_endian];
}

static char *convert_utf16(char *out, const unsigned char *bytes, size_t count, bool big_endian) {
  for (size_t i = 0; i < count; i++) {
    uint32_t point = unit_at(bytes, i, big_endian);
    if (point >> 10 == 0x36 && i + 1 < count && unit_at(bytes, i + 1, big_endian) >> 10 == 0x37)
      point = 0x10000 + ((point & 0x3FF) << 10 | (unit_at(bytes, ++i, big_endian) & 0x3FF));
    else if (point >> 11 == 0x1B)
      point = 0xFFFD; /* half of a pair */
    out = write_utf8(out, point);
  }
  return out;
}

char *copy_as_plain_text(Arena *arena, const void *data, size_t size, size_t *length) {
  const unsigned char *bytes = size ? data : (const void *)"";
  const Encoding encoding = detect_encoding(bytes, size);
  bytes += encoding.mark_size;
  size -= encoding.mark_size;
  char *text = ARENA_RAW(arena, char, (encoding.utf16 ? size / 2 * 3 : size) + TEXT_PADDING);
  if (!text) return NULL;
  if (encoding.utf16)
    size = (size_t)(convert_utf16(text, bytes, size / 2, encoding.big_endian) - text);
  else
    memcpy(text, bytes, size);
  memset(text + size, 0, TEXT_PADDING);
  *length = size;
  return text;
}

void normalize_line_ends(char *text, size_t *length) {
  const char *end = text + *length;
  if (!memchr(text, '\n', *length)) {
    for (char *at = text; (at = memchr(at, '\r', (size_t)(end - at))); at++) *at = '\n';
    return;
  }
  for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
    if (at == text || at[-1] != '\r') return;
  char *out = text;
  for (const char *at = text; at < end; at++)
    if (at[0] != '\r' || at[1] != '\n') *out++ = *at;
  memset(out, 0, (size_t)(end - out));
  *length = (size_t)(out - text);
}
