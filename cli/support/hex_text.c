#include "support/hex_text.h"

#include "spvkit/grammar.h"

typedef enum {
  DIGIT_PAIRS,  /* each two digits are a byte */
  PREFIXED_HEX, /* each number has "0x" or "x" */
  C_NUMBERS     /* those, or decimal or octal ones */
} Notation;

typedef struct {
  Characters text;
  size_t at;
  Notation notation;
  uint32_t unit_bytes; /* what one number stands for */
  bool in_array;
} HexReader;

static int next_character(const HexReader *reader) {
  return character_at(reader->text, reader->at);
}

static bool is_next(const HexReader *reader, const char *wanted) {
  return has_text_at(reader->text, reader->at, wanted);
}

static bool is_one_of(int character, const char *set) {
  return character && strchr(set, character);
}

static bool at_end(const HexReader *reader) { return reader->at >= reader->text.count; }

/* 36 for what is neither a digit nor a letter. */
static uint32_t digit_value(int character) {
  if (character >= '0' && character <= '9') return (uint32_t)(character - '0');
  character |= 0x20;
  return character >= 'a' && character <= 'z' ? (uint32_t)(character - 'a' + 10) : 36;
}

static bool is_in_name(int character) { return digit_value(character) < 36 || character == '_'; }

/* DXC puts a module's assembly before its array, under "#if 0". */
static void skip_line_or_disabled_text(HexReader *reader) {
  if (is_next(reader, "#if 0") && is_space(character_at(reader->text, reader->at + 5)))
    while (!at_end(reader) && !is_next(reader, "#endif") && !is_next(reader, "#el")) reader->at++;
  while (!at_end(reader) && !is_one_of(next_character(reader), "\r\n")) reader->at++;
}

/* What decides which numbers count stays, and so does a comment without an end. */
static void skip_separators(HexReader *reader, bool among_numbers) {
  for (;;) {
    const int character = next_character(reader);
    if (is_space(character) || character == ',') {
      reader->at++;
    } else if (character == '#' || is_next(reader, "//")) {
      if (among_numbers && (is_next(reader, "#if") || is_next(reader, "#el") ||
                            is_next(reader, "#include") || is_next(reader, "#embed")))
        return;
      skip_line_or_disabled_text(reader);
    } else if (is_next(reader, "/*")) {
      const size_t end = find_text(reader->text, reader->at + 2, "*/");
      if (among_numbers && end == reader->text.count) return;
      reader->at = end + 2;
    } else {
      return;
    }
  }
}

/* Passes a name, a number, a string or one sign, and the separators after it. */
static void skip_token(HexReader *reader) {
  const int first = character_at(reader->text, reader->at++);
  if (first == '"') {
    while (!at_end(reader) && !is_one_of(next_character(reader), "\"\r\n"))
      reader->at += next_character(reader) == '\\' ? 2 : 1;
    reader->at++;
  }
  while (is_in_name(first) && is_in_name(next_character(reader))) reader->at++;
  skip_separators(reader, false);
}

static bool skip_prefix(HexReader *reader) {
  const size_t at = reader->at + (next_character(reader) == '0');
  if (!is_one_of(character_at(reader->text, at), "xX")) return false;
  reader->at = at + 1;
  return true;
}

static bool read_pair(HexReader *reader, uint32_t *value) {
  const uint32_t high = digit_value(next_character(reader));
  const uint32_t low = digit_value(character_at(reader->text, reader->at + 1));
  if (high >= 16 || low >= 16) return false;
  *value = high << 4 | low;
  reader->at += 2;
  return true;
}

/* Arrays of signed bytes or words have negative numbers. */
static bool read_unit(HexReader *reader, uint32_t *value) {
  if (reader->notation == DIGIT_PAIRS) return read_pair(reader, value);
  const bool negative = reader->notation == C_NUMBERS && next_character(reader) == '-';
  reader->at += negative;
  const uint32_t base = skip_prefix(reader) ? 16 : next_character(reader) == '0' ? 8 : 10;
  if (base != 16 && reader->notation != C_NUMBERS) return false;
  const uint64_t range = (uint64_t)1 << 8 * reader->unit_bytes;
  const size_t first = reader->at;
  uint64_t number = 0;
  for (; digit_value(next_character(reader)) < base && number < range; reader->at++)
    number = number * base + digit_value(next_character(reader));
  if (reader->at == first || number > (negative ? range / 2 : range - 1)) return false;
  while (is_one_of(next_character(reader), "uUlL")) reader->at++;
  *value = (uint32_t)(negative ? range - number : number);
  return digit_value(next_character(reader)) >= 16 && next_character(reader) != '-';
}

static bool spells_magic(HexReader reader) {
  uint32_t magic = 0, unit;
  for (uint32_t i = 0; i < 4; i += reader.unit_bytes, magic = magic << 8 | unit) {
    if (!read_unit(&reader, &unit)) return false;
    skip_separators(&reader, false);
  }
  return magic == SPVK_MAGIC || magic == 0x03022307;
}

/* Takes the form of the numbers from the first. False if no module begins here. */
static bool begins_module(HexReader *reader) {
  for (Notation notation = DIGIT_PAIRS; notation <= C_NUMBERS; notation++) {
    /* In an array, one number may be hexadecimal and the next not. */
    reader->notation = notation == PREFIXED_HEX && reader->in_array ? C_NUMBERS : notation;
    for (reader->unit_bytes = 1; reader->unit_bytes <= 4; reader->unit_bytes += 3)
      if ((notation != DIGIT_PAIRS || reader->unit_bytes == 1) && spells_magic(*reader))
        return true;
  }
  return false;
}

static bool find_module(HexReader *reader, Characters text) {
  while (text.count && !character_at(text, text.count - 1)) text.count--;
  *reader = (HexReader){.text = text};
  skip_separators(reader, false);
  if (begins_module(reader)) return true;
  reader->in_array = true;
  while (!at_end(reader)) {
    const bool opens = is_one_of(next_character(reader), "{[");
    skip_token(reader);
    if (opens && begins_module(reader)) return true;
  }
  return false;
}

bool is_hex_text(Characters text) {
  HexReader reader;
  return find_module(&reader, text);
}

static const char *read_numbers(HexReader *reader, unsigned char *bytes, size_t *size) {
  while (!at_end(reader) && !is_one_of(next_character(reader), "}]")) {
    uint32_t unit;
    if (next_character(reader) == '#') return "a preprocessor directive stands among the numbers";
    if (is_next(reader, "/*")) return "the comment has no end";
    if (!read_unit(reader, &unit)) return "the numbers do not go on as they began";
    for (uint32_t i = 0; i < reader->unit_bytes; i++)
      bytes[(*size)++] = (unsigned char)(unit >> 8 * i);
    skip_separators(reader, true);
  }
  return reader->in_array && at_end(reader) ? "the array has no end" : NULL;
}

/* Declarations may stand around the module, such as that of its length. Nothing may that could be
 * a module, or a part of this one. */
static const char *check_surroundings(HexReader *reader, size_t end) {
  enum { HEADER_WORDS = 5 };
  bool declares = false;
  for (uint32_t in_a_row = 0; reader->at < end; skip_token(reader)) {
    const int character = next_character(reader);
    if (digit_value(character) >= 10) {
      if (character != '-') in_a_row = 0;
      declares |= is_in_name(character);
      continue;
    }
    HexReader ahead = *reader;
    if (begins_module(&ahead)) return "a second module begins here; give each a file of its own";
    if (!declares) return "a number stands outside the module's array";
    if (++in_a_row == HEADER_WORDS)
      return "a second array of numbers stands here; give the module a file of its own";
  }
  return NULL;
}

static uint32_t line_at(Characters text, size_t at) {
  uint32_t line = 1;
  for (size_t i = 0; i < at; i++)
    line += character_at(text, i) == '\n' ||
            (character_at(text, i) == '\r' && character_at(text, i + 1) != '\n');
  return line;
}

const char *read_hex_text(Characters text, unsigned char *bytes, size_t *size, uint32_t *line) {
  HexReader module;
  (void)find_module(&module, text);
  HexReader reader = {.text = module.text};
  skip_separators(&reader, false);
  *size = 0;
  const char *fault = check_surroundings(&reader, module.at);
  if (!fault) {
    reader = module;
    fault = read_numbers(&reader, bytes, size);
  }
  if (!fault) fault = check_surroundings(&reader, reader.text.count);
  *line = fault ? line_at(text, reader.at) : 0;
  return fault;
}
