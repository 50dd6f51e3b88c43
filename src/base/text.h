/* A string builder in an arena. When memory runs out it stops growing, and the arena says so. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

typedef struct {
  Arena *arena;
  char *chars;
  uint32_t length, capacity;
  /* If set, takes the text away in pieces, so that long output is never all in memory. */
  spvk_writer drain;
  void *user;
  uint64_t drained; /* how much has gone there */
  bool stopped;     /* the drain has refused a piece */
} Text;

static inline Text text_in(Arena *arena) { return (Text){.arena = arena}; }

void text_add_chars(Text *text, const char *chars, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_add_repeated(Text *text, char character, size_t count);
void text_add_unsigned(Text *text, uint64_t value);
void text_add_signed(Text *text, int64_t value);
void text_add_hex(Text *text, uint64_t value); /* with "0x" */

/* Adds text from an untrusted source as valid UTF-8 that cannot steer a terminal: control
 * characters and stray bytes become \xNN. Past `limit` bytes it ends in "...". */
void text_add_printable(Text *text, const char *chars, size_t length, size_t limit);

/* The length of a string, but no more than `most`. */
static inline size_t length_up_to(const char *string, size_t most) {
  size_t length = 0;
  while (length < most && string[length]) length++;
  return length;
}

/* The same for a whole line of someone's source: tabs stay, and a final carriage return goes. */
void text_add_printable_line(Text *text, const char *chars, size_t length);

/* Lets the drain have the text if that is long. The last character stays, for those who look back.
 */
void text_drain_some(Text *text);

/* Lets the drain have the rest, and says how the whole went. */
spvk_status text_drain_all(Text *text);

/* The text so far, terminated. Never NULL. */
const char *text_string(Text *text);

/* The length of the well-formed UTF-8 sequence at `chars`, or 0. `left` is at least 1. */
size_t utf8_sequence_length(const char *chars, size_t left);

#endif
