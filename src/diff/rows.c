/* Turns paired lines into the rows of a diff. */
#include "diff/differ.h"

void add_diff_row(spvk_diff *diff, char sign, const uint32_t numbers[SIDE_COUNT], const char *text,
                  size_t length) {
  const Row row = {{numbers[OLD], numbers[NEW]}, text ? diff->texts.length + 1 : 0, sign};
  if (text) {
    text_add_chars(&diff->texts, text, length);
    text_add_char(&diff->texts, '\0');
  }
  LIST_ADD(&diff->arena, diff->rows, row);
  diff->changed_lines += sign != ' ';
}

static void visit_removed(const Sequence *old_lines, uint32_t line, PairVisitor *visit,
                          void *user) {
  for (; line < old_lines->count && !old_lines->partners[line]; line++) visit(user, line + 1, 0);
}

void visit_pairs(const Sequence sides[SIDE_COUNT], PairVisitor *visit, void *user) {
  visit_removed(&sides[OLD], 0, visit, user);
  for (uint32_t line = 0; line < sides[NEW].count; line++) {
    const uint32_t partner = sides[NEW].partners[line];
    visit(user, partner, line + 1);
    if (partner) visit_removed(&sides[OLD], partner, visit, user);
  }
}
