/* Lists of lines, and modules as such lists. All memory here lasts until forget_lines. */
#ifndef TESTS_CHANGE_RUNNER_LINES_H
#define TESTS_CHANGE_RUNNER_LINES_H

#include "base/arena.h"
#include "spvkit/assemble.h"

typedef LIST(const char *) Lines;

extern Arena line_memory;

void forget_lines(void);

void add_line(Lines *lines, const char *line);
const char *joined(const char *first, const char *second);

/* Adds the pieces of a text between separators. Words are never empty; lines may be. */
void add_lines_of(Lines *lines, const char *text, size_t length);
void add_words_of(Lines *words, const char *text);

/* What follows a prefix, or NULL if the text does not start with it. */
const char *after(const char *text, const char *prefix);

/* A module as assembly. Its ids have the names that they have in `source`, unless that is NULL. */
Lines listing_of(const uint32_t *words, size_t count, const spvk_assembly *source);

/* The lines that go, after "- ", and those that come, after "+ ". */
Lines difference(Lines before, Lines now);

/* Whether a line has the pattern as whole words. A star stands for the rest of a word, and "..."
 * for any text. */
bool line_has(const char *line, const char *pattern);

#endif
