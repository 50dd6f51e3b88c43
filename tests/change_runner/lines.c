#include "lines.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "spvkit/disassemble.h"

Arena line_memory;

void forget_lines(void) {
  arena_release(&line_memory);
  arena_init(&line_memory, NULL, NULL);
}

void add_line(Lines *lines, const char *line) {
  if (!line || !LIST_ADD(&line_memory, *lines, line)) abort();
}

const char *joined(const char *first, const char *second) {
  Text text = text_in(&line_memory);
  text_add(&text, first);
  text_add(&text, second);
  return text_string(&text);
}

void add_lines_of(Lines *lines, const char *text, size_t length) {
  for (const char *end = text + length; text < end;) {
    const char *line_end = memchr(text, '\n', (size_t)(end - text));
    if (!line_end) line_end = end;
    add_line(lines, arena_copy_text(&line_memory, text, (size_t)(line_end - text)));
    text = line_end + (line_end < end);
  }
}

void add_words_of(Lines *words, const char *text) {
  for (size_t length; (length = strcspn(text += strspn(text, " "), " ")); text += length)
    add_line(words, arena_copy_text(&line_memory, text, length));
}

const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static Lines disassembled(const uint32_t *words, size_t count, uint32_t flags) {
  Lines lines = {0};
  spvk_disassembly *disassembly;
  flags |= SPVK_DIS_NO_HEADER | SPVK_DIS_NO_INDENT | SPVK_DIS_RECOVER;
  if (spvk_disassemble(words, 4 * count, flags, NULL, &disassembly, NULL) != SPVK_OK) return lines;
  size_t length;
  const char *text = spvk_disassembly_text(disassembly, &length);
  add_lines_of(&lines, text, length);
  spvk_disassembly_destroy(disassembly);
  return lines;
}

static bool is_digit(char character) { return character >= '0' && character <= '9'; }

/* By id. A new type or constant has its friendly name, and other new ids are counted in order. */
static const char **names_of(const uint32_t *words, size_t count, Lines raw,
                             const spvk_assembly *source) {
  const Lines friendly = disassembled(words, count, 0);
  const char **names = ARENA_NEW(&line_memory, const char *, words[3]);
  unsigned new_count = 0;
  for (uint32_t i = 0; names && i < raw.count && i < friendly.count; i++) {
    const unsigned long id = *raw.items[i] == '%' ? strtoul(raw.items[i] + 1, NULL, 10) : 0;
    if (!id || id >= words[3]) continue;
    size_t length;
    char counted[32];
    const char *name = spvk_assembly_id_name(source, (uint32_t)id, &length);
    if (!name) {
      name = friendly.items[i] + 1;
      if (is_digit(*name) && snprintf(counted, sizeof counted, "new%u", ++new_count) > 0)
        name = counted;
      length = strcspn(name, " ");
    }
    names[id] = arena_copy_text(&line_memory, name, length);
  }
  return names;
}

static const char *with_names(const char *line, const char **names, uint32_t bound) {
  Text text = text_in(&line_memory);
  for (bool is_quoted = false; *line;) {
    const char character = *line++;
    text_add_char(&text, character);
    is_quoted ^= character == '"';
    if (character == '\\' && *line) text_add_char(&text, *line++);
    if (is_quoted || character != '%') continue;
    char *end;
    const unsigned long id = strtoul(line, &end, 10);
    if (id >= bound || !names[id]) continue;
    text_add(&text, names[id]);
    line = end;
  }
  return text_string(&text);
}

Lines listing_of(const uint32_t *words, size_t count, const spvk_assembly *source) {
  const Lines lines = disassembled(words, count, SPVK_DIS_RAW_ID);
  const char **names = source ? names_of(words, count, lines, source) : NULL;
  for (uint32_t i = 0; names && i < lines.count; i++)
    lines.items[i] = with_names(lines.items[i], names, words[3]);
  return lines;
}

Lines difference(Lines before, Lines now) {
  /* Row i, column j: the most lines that the two have in common from there on. */
  const size_t width = now.count + 1u;
  uint32_t *common = ARENA_NEW(&line_memory, uint32_t, (before.count + 1u) * width);
  if (!common) abort();
  for (uint32_t i = before.count; i--;)
    for (uint32_t j = now.count; j--;) {
      uint32_t *cell = common + i * width + j;
      *cell = cell[width] > cell[1] ? cell[width] : cell[1];
      if (strcmp(before.items[i], now.items[j]) == 0) *cell = cell[width + 1] + 1;
    }
  Lines changes = {0};
  for (uint32_t i = 0, j = 0; i < before.count || j < now.count;) {
    const uint32_t *cell = common + i * width + j;
    if (i < before.count && j < now.count && strcmp(before.items[i], now.items[j]) == 0) {
      i++;
      j++;
    } else if (i < before.count && (j == now.count || cell[width] >= cell[1])) {
      add_line(&changes, joined("- ", before.items[i++]));
    } else {
      add_line(&changes, joined("+ ", now.items[j++]));
    }
  }
  return changes;
}

/* The end of the match of `length` characters of a pattern, at the first word that allows one. */
static const char *find_words(const char *line, const char *pattern, size_t length) {
  for (; *line; line += strcspn(line, " "), line += *line == ' ') {
    const char *at = line;
    size_t i = 0;
    for (; i < length && (pattern[i] == '*' || pattern[i] == *at); i++)
      at += pattern[i] == '*' ? strcspn(at, " ") : 1;
    if (i == length && (!*at || *at == ' ')) return at;
  }
  return NULL;
}

bool line_has(const char *line, const char *pattern) {
  for (const char *gap; line && (gap = strstr(pattern, " ... ")); pattern = gap + strlen(" ... "))
    line = find_words(line, pattern, (size_t)(gap - pattern));
  return line && find_words(line, pattern, strlen(pattern));
}
