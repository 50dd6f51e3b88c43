#include "base/text.h"

static const char hex_digits[] = "0123456789abcdef";

/* Always leaves room for a terminator. */
static char *extend(Text *text, size_t length) {
  while (text->capacity - text->length <= length) {
    const uint32_t before = text->capacity;
    text->chars = arena_grow(text->arena, text->chars, &text->capacity, 1);
    if (text->capacity == before) return NULL;
  }
  text->length += (uint32_t)length;
  return text->chars + text->length - length;
}

void text_add_chars(Text *text, const char *chars, size_t length) {
  char *room = extend(text, length);
  if (room && length) memcpy(room, chars, length);
}

void text_add(Text *text, const char *string) { text_add_chars(text, string, strlen(string)); }

void text_add_char(Text *text, char character) { text_add_chars(text, &character, 1); }

void text_add_repeated(Text *text, char character, size_t count) {
  char *room = extend(text, count);
  if (room) memset(room, character, count);
}

static void add_digits(Text *text, uint64_t value, unsigned base) {
  char digits[20];
  size_t start = sizeof digits;
  do {
    digits[--start] = hex_digits[value % base];
    value /= base;
  } while (value);
  text_add_chars(text, digits + start, sizeof digits - start);
}

void text_add_unsigned(Text *text, uint64_t value) { add_digits(text, value, 10); }

void text_add_signed(Text *text, int64_t value) {
  if (value < 0) text_add_char(text, '-');
  add_digits(text, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 10);
}

void text_add_hex(Text *text, uint64_t value) {
  text_add(text, "0x");
  add_digits(text, value, 16);
}

size_t utf8_sequence_length(const char *chars, size_t left) {
  const unsigned char *bytes = (const unsigned char *)chars;
  const unsigned lead = bytes[0];
  if (lead < 0x80) return 1;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || length > left) return 0;
  for (size_t i = 1; i < length; i++)
    if ((bytes[i] & 0xC0) != 0x80) return 0;
  const bool overlong = (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xF0 && bytes[1] < 0x90);
  const bool no_character = (lead == 0xED && bytes[1] > 0x9F) || (lead == 0xF4 && bytes[1] > 0x8F);
  return overlong || no_character ? 0 : length;
}

static bool is_control(const unsigned char *bytes) {
  return bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

/* Writes the characters that start before `limit`, and gives their length; less if it is stopped.
 */
static size_t write_printable(const char *chars, size_t length, size_t limit, spvk_writer writer,
                              void *user) {
  size_t at = 0, written = 0;
  while (at < length && at < limit) {
    const unsigned char *bytes = (const unsigned char *)chars + at;
    const size_t sequence = utf8_sequence_length(chars + at, length - at);
    if (sequence && !is_control(bytes)) {
      at += sequence;
      continue;
    }
    const char escape[] = {'\\', 'x', hex_digits[*bytes >> 4], hex_digits[*bytes & 15]};
    if ((at > written && !writer(user, chars + written, at - written)) ||
        !writer(user, escape, sizeof escape))
      return written;
    written = ++at;
  }
  return at == written || writer(user, chars + written, at - written) ? at : written;
}

static bool add_piece(void *text, const char *chars, size_t length) {
  text_add_chars(text, chars, length);
  return true;
}

void text_add_printable(Text *text, const char *chars, size_t length, size_t limit) {
  if (write_printable(chars, length, limit, add_piece, text) < length) text_add(text, "...");
}

spvk_status spvk_write_printable(const char *text, size_t length, spvk_writer writer, void *user) {
  return write_printable(text, length, length, writer, user) < length ? SPVK_STOPPED : SPVK_OK;
}

void text_add_printable_line(Text *text, const char *chars, size_t length) {
  if (length && chars[length - 1] == '\r') length--;
  for (const char *tab; (tab = memchr(chars, '\t', length)); chars = tab + 1) {
    text_add_printable(text, chars, (size_t)(tab - chars), SIZE_MAX);
    text_add_char(text, '\t');
    length -= (size_t)(tab + 1 - chars);
  }
  text_add_printable(text, chars, length, SIZE_MAX);
}

void text_drain_some(Text *text) {
  enum { PIECE_SIZE = 8 << 10 };
  if (!text->drain || text->length < PIECE_SIZE || text->arena->failed) return;
  text->stopped = text->stopped || !text->drain(text->user, text->chars, text->length - 1);
  text->drained += text->length - 1;
  text->chars[0] = text->chars[text->length - 1];
  text->length = 1;
}

spvk_status text_drain_all(Text *text) {
  if (text->arena->failed) return SPVK_OUT_OF_MEMORY;
  if (text->stopped) return SPVK_STOPPED;
  return !text->length || text->drain(text->user, text->chars, text->length) ? SPVK_OK
                                                                             : SPVK_STOPPED;
}

const char *text_string(Text *text) {
  if (!text->chars) return "";
  text->chars[text->length] = '\0';
  return text->chars;
}
