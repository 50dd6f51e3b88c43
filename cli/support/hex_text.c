#include "support/hex_text.h"

#include "spvkit/grammar.h"

/* With a prefix, each number is one word or one byte. With none, each two digits are a byte. */
typedef struct {
  Characters text;
  size_t at;
  bool prefixed;
  uint32_t unit_bytes;
} HexReader;

static int next_character(const HexReader *reader) {
  return character_at(reader->text, reader->at);
}

/* 16 for what is no digit. */
static uint32_t digit_value(int character) {
  if (character >= '0' && character <= '9') return (uint32_t)(character - '0');
  character |= 0x20;
  return character >= 'a' && character <= 'f' ? (uint32_t)(character - 'a' + 10) : 16;
}

static void skip_separators(HexReader *reader) {
  for (;;) {
    const int character = next_character(reader);
    if (is_space(character) || character == ',')
      reader->at++;
    else if (character == '#' || has_text_at(reader->text, reader->at, "//"))
      reader->at = find_text(reader->text, reader->at, "\n");
    else if (has_text_at(reader->text, reader->at, "/*"))
      reader->at = find_text(reader->text, reader->at + 2, "*/") + 2;
    else
      return;
  }
}

static bool skip_prefix(HexReader *reader) {
  const size_t at = reader->at + (next_character(reader) == '0');
  if ((character_at(reader->text, at) | 0x20) != 'x') return false;
  reader->at = at + 1;
  return true;
}

static bool read_unit(HexReader *reader, uint32_t *value) {
  if (reader->prefixed && !skip_prefix(reader)) return false;
  uint32_t count = 0;
  for (*value = 0; count < 2 * reader->unit_bytes && digit_value(next_character(reader)) < 16;
       count++)
    *value = *value << 4 | digit_value(character_at(reader->text, reader->at++));
  if (!reader->prefixed) return count == 2;
  if (!count || digit_value(next_character(reader)) < 16) return false;
  reader->at += (next_character(reader) | 0x20) == 'u';
  return true;
}

/* Takes the form of the numbers from the first, which is at or after `at`. */
static bool start_at(HexReader *reader, Characters text, size_t at) {
  *reader = (HexReader){.text = text, .at = at};
  skip_separators(reader);
  HexReader ahead = *reader;
  reader->prefixed = skip_prefix(&ahead);
  reader->unit_bytes = reader->prefixed && digit_value(character_at(text, ahead.at + 2)) < 16 &&
                               digit_value(character_at(text, ahead.at + 1)) < 16
                           ? 4
                           : 1;
  ahead = *reader;
  uint32_t magic = 0, unit;
  for (uint32_t i = 0; i < 4; i += reader->unit_bytes, magic = magic << 8 | unit) {
    skip_separators(&ahead);
    if (!read_unit(&ahead, &unit)) return false;
  }
  return magic == SPVK_MAGIC || (reader->unit_bytes == 1 && magic == 0x03022307);
}

static bool start(HexReader *reader, Characters text) {
  if (start_at(reader, text, 0)) return true;
  for (; reader->at < text.count && next_character(reader) != '{'; skip_separators(reader))
    reader->at++;
  return start_at(reader, text, reader->at + 1);
}

bool is_hex_text(Characters text) {
  HexReader reader;
  return start(&reader, text);
}

bool read_hex_text(Characters text, unsigned char *bytes, size_t *size, uint32_t *line) {
  HexReader reader;
  bool sound = start(&reader, text);
  for (*size = 0; sound && reader.at < text.count && next_character(&reader) != '}';) {
    uint32_t unit;
    if (!(sound = read_unit(&reader, &unit))) break;
    for (uint32_t i = 0; i < reader.unit_bytes; i++)
      bytes[(*size)++] = (unsigned char)(unit >> 8 * i);
    skip_separators(&reader);
  }
  *line = 1;
  for (size_t i = 0; !sound && i < reader.at; i++) *line += character_at(text, i) == '\n';
  return sound;
}
