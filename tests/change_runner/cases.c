#include "cases.h"

#include "base/text.h"

bool is_case_heading(const char *line) { return after(line, "; case "); }

/* What follows a line's "[a,b]" or "[-a,b]", or "" if that leaves the case out. */
static const char *selected(const char *line, const char *name) {
  if (*line != '[') return line;
  const bool negated = line[1] == '-';
  bool listed = false;
  for (line += negated; *line && *line != ']';) {
    const size_t length = strcspn(++line, ",]");
    listed |= length == strlen(name) && strncmp(line, name, length) == 0;
    line += length;
  }
  return *line && listed != negated ? line + 1 + strspn(line + 1, " ") : "";
}

Case case_at(Lines fixture, uint32_t heading) {
  const char *title = after(fixture.items[heading], "; case "), *rest;
  const size_t length = strcspn(title, ":");
  Case test = {.name = arena_copy_text(&line_memory, title, length), .heading = heading};
  bool applies = true;
  for (uint32_t i = 0; i < fixture.count; i++) {
    if (is_case_heading(fixture.items[i])) applies = i == heading;
    if (strcmp(fixture.items[i], "; every case") == 0) applies = true;
    const char *line = applies ? selected(fixture.items[i], test.name) : "";
    add_line(&test.lines, line);
    if ((rest = after(line, "; flags:"))) add_words_of(&test.flags, rest);
    if ((rest = after(line, "; input flags:"))) add_words_of(&test.input_flags, rest);
    if ((rest = after(line, "; run:"))) add_words_of(&test.plan, rest);
  }
  if (title[length]) add_words_of(&test.plan, title + length + 1);
  return test;
}

const char *text_of_case(const Case *test) {
  Text text = text_in(&line_memory);
  for (uint32_t i = 0; i < test->lines.count; i++) {
    text_add(&text, test->lines.items[i]);
    text_add_char(&text, '\n');
  }
  return text_string(&text);
}
