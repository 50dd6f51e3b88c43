#include "base/json.h"

static void add_escape(Text *text, unsigned code) {
  static const char digits[] = "0123456789abcdef";
  const char escape[] = {'\\', 'u', '0', '0', digits[code >> 4], digits[code & 15]};
  text_add_chars(text, escape, sizeof escape);
}

static void add_quoted(Text *text, const char *value) {
  text_add_char(text, '"');
  for (size_t left = strlen(value), length; left; value += length, left -= length) {
    const unsigned char first = (unsigned char)value[0], second = (unsigned char)value[1];
    length = utf8_sequence_length(value, left);
    if (!length) {
      text_add(text, "\\ufffd");
      length = 1;
    } else if (first < 0x20 || first == 0x7F || (first == 0xC2 && second < 0xA0)) {
      add_escape(text, length == 1 ? first : second);
    } else {
      if (first == '"' || first == '\\') text_add_char(text, '\\');
      text_add_chars(text, value, length);
    }
  }
  text_add_char(text, '"');
}

static void start_value(Text *text, const char *key) {
  if (text->length && !strchr("[{\n", text->chars[text->length - 1])) text_add(text, ", ");
  if (!key) return;
  add_quoted(text, key);
  text_add(text, ": ");
}

void json_open(Text *text, const char *key, char bracket) {
  start_value(text, key);
  text_add_char(text, bracket);
}

void json_close(Text *text, char bracket) {
  text_add_char(text, bracket);
  text_drain_some(text);
}

void json_raw(Text *text, const char *key, const char *value) {
  start_value(text, key);
  text_add(text, value);
}

void json_string(Text *text, const char *key, const char *value) {
  start_value(text, key);
  if (value)
    add_quoted(text, value);
  else
    text_add(text, "null");
}

void json_unsigned(Text *text, const char *key, uint64_t value) {
  start_value(text, key);
  text_add_unsigned(text, value);
}

void json_signed(Text *text, const char *key, int64_t value) {
  start_value(text, key);
  text_add_signed(text, value);
}

void json_bool(Text *text, const char *key, bool value) {
  json_raw(text, key, value ? "true" : "false");
}
