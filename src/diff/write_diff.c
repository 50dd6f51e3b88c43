/* Writes the rows of a diff in the unified format. */
#include "diff/differ.h"

#define STYLE_HEADING "\033[1m"
#define STYLE_HUNK "\033[36m"
#define STYLE_REMOVED "\033[31m"
#define STYLE_ADDED "\033[32m"
#define STYLE_PLAIN "\033[0m"

typedef struct {
  const spvk_diff *diff;
  Text *text;
  Text draft; /* of one instruction */
} Page;

static void start_line(Page *page, const char *style) {
  if (style && page->diff->flags & SPVK_DIFF_COLOR) text_add(page->text, style);
}

static void end_line(Page *page, const char *style) {
  if (style) start_line(page, STYLE_PLAIN);
  text_add_char(page->text, '\n');
  text_drain_some(page->text);
}

static int side_of(const Row *row) { return row->sign == '-' ? OLD : NEW; }

static const char *text_of(Page *page, const Row *row) {
  const spvk_diff *diff = page->diff;
  if (row->text) return diff->texts.chars + row->text - 1;
  const int side = side_of(row);
  page->draft.length = 0;
  add_instruction_line(&page->draft, diff, side,
                       line_inst(&diff->sides[side], row->numbers[side] - 1));
  return text_string(&page->draft);
}

/* A row takes one line, except in a listing. A line end in one of its strings is then escaped, or
 * else cuts it short if nothing in it has changed. */
static void write_row(Page *page, const Row *row) {
  const char *style = row->sign == '-' ? STYLE_REMOVED : row->sign == '+' ? STYLE_ADDED : NULL;
  const bool is_listing = page->diff->flags & SPVK_DIFF_LISTING;
  const char *rest = text_of(page, row);
  do {
    const size_t length = style && !is_listing ? strlen(rest) : strcspn(rest, "\n");
    start_line(page, style);
    text_add_char(page->text, row->sign);
    text_add_printable_line(page->text, rest, length);
    rest += length;
    if (*rest && !is_listing) text_add(page->text, "...");
    end_line(page, style);
  } while (is_listing && *rest++);
}

static void add_hunk_range(Text *text, const Row *rows, Range hunk, int side) {
  uint32_t first = rows[hunk.begin].numbers[side], count = 0;
  for (uint32_t i = hunk.end; i-- > hunk.begin;) {
    if (rows[i].sign == (side == OLD ? '+' : '-')) continue;
    first = rows[i].numbers[side];
    count++;
  }
  text_add(text, side == OLD ? " -" : " +");
  text_add_unsigned(text, first);
  text_add_char(text, ',');
  text_add_unsigned(text, count);
}

static void add_function_around(Page *page, const Row *row) {
  const int side = side_of(row);
  const Side *own = &page->diff->sides[side];
  if (row->text) return;
  const uint32_t function = function_holding(own->module, own->offsets[row->numbers[side] - 1]);
  if (!function) return;
  text_add_char(page->text, ' ');
  add_diff_id(page->text, page->diff, side, own->module->functions.items[function].id);
}

static void write_hunk(Page *page, Range hunk, const Row *first_change) {
  const Row *rows = page->diff->rows.items;
  start_line(page, STYLE_HUNK);
  text_add(page->text, "@@");
  add_hunk_range(page->text, rows, hunk, OLD);
  add_hunk_range(page->text, rows, hunk, NEW);
  text_add(page->text, " @@");
  add_function_around(page, first_change);
  end_line(page, STYLE_HUNK);
  for (uint32_t i = hunk.begin; i < hunk.end && !page->text->stopped; i++)
    write_row(page, &rows[i]);
}

static void write_hunks(Page *page, uint32_t context) {
  const Row *rows = page->diff->rows.items;
  const uint32_t count = page->diff->rows.count;
  if (context > count) context = count;
  for (uint32_t first = 0; first < count && !page->text->stopped; first++) {
    if (rows[first].sign == ' ') continue;
    uint32_t last = first;
    for (uint32_t i = first + 1; i < count && i - last - 1 <= 2 * context; i++)
      if (rows[i].sign != ' ') last = i;
    write_hunk(page,
               (Range){first > context ? first - context : 0,
                       count - last > context ? last + context + 1 : count},
               &rows[first]);
    first = last;
  }
}

static void write_heading(Page *page, const char *mark, const char *name) {
  start_line(page, STYLE_HEADING);
  text_add(page->text, mark);
  text_add_printable(page->text, name, strlen(name), SIZE_MAX);
  end_line(page, STYLE_HEADING);
}

spvk_status spvk_write_diff(const spvk_diff *diff, const char *old_name, const char *new_name,
                            uint32_t context, spvk_writer writer, void *user) {
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, &diff->arena.allocator, &seed);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  Page page = {diff, &text, text_in(&arena)};
  if (diff->flags & SPVK_DIFF_LISTING) {
    for (uint32_t i = 0; i < diff->rows.count && !text.stopped; i++)
      write_row(&page, &diff->rows.items[i]);
  } else if (diff->changed_lines) {
    write_heading(&page, "--- ", old_name);
    write_heading(&page, "+++ ", new_name);
    write_hunks(&page, context);
  }
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
