/* Findings as a compiler prints them. */
#include "report/render.h"

enum { LINE_NUMBER_WIDTH = 5 };

typedef struct {
  Text *text;
  bool colour;
} Page;

#define BOLD "1"
#define RED "1;31"
#define YELLOW "1;33"
#define BLUE "1;34"
#define CYAN "1;36"
#define PLAIN "0"

static void set_style(const Page *page, const char *style) {
  if (!page->colour) return;
  text_add(page->text, "\x1b[");
  text_add(page->text, style);
  text_add_char(page->text, 'm');
}

static void add_styled(const Page *page, const char *style, const char *string) {
  set_style(page, style);
  text_add_printable(page->text, string, strlen(string), SIZE_MAX);
  set_style(page, PLAIN);
}

static void add_position(Text *text, const spvk_source *source) {
  text_add(text, source->file ? source->file : "line");
  text_add_char(text, source->file ? ':' : ' ');
  text_add_unsigned(text, source->line);
  if (!source->column) return;
  text_add_char(text, ':');
  text_add_unsigned(text, source->column);
}

static void add_source(const Page *page, const spvk_source *source) {
  if (!source->line) return;
  add_styled(page, BLUE, "  -->");
  text_add_char(page->text, ' ');
  add_position(page->text, source);
  text_add_char(page->text, '\n');
  if (!source->text) return;
  size_t padding = LINE_NUMBER_WIDTH;
  for (uint32_t rest = source->line; rest && padding; rest /= 10) padding--;
  text_add_repeated(page->text, ' ', padding);
  set_style(page, BLUE);
  text_add_unsigned(page->text, source->line);
  text_add(page->text, " |");
  set_style(page, PLAIN);
  text_add_char(page->text, ' ');
  text_add(page->text, source->text);
  text_add_char(page->text, '\n');
}

static void add_instruction(Text *text, const spvk_finding *finding) {
  if (!finding->instruction) return;
  text_add(text, "  instruction ");
  text_add_unsigned(text, finding->instruction);
  if (finding->function) {
    text_add(text, ", in function ");
    text_add(text, finding->function);
  }
  if (finding->instruction_text && !finding->assembly.text) {
    text_add(text, ":\n      ");
    text_add(text, finding->instruction_text);
  }
  text_add_char(text, '\n');
}

static void add_note(const Page *page, const spvk_note *note) {
  Text *text = page->text;
  add_styled(page, CYAN, "  note:");
  text_add_char(text, ' ');
  text_add(text, note->message);
  if (note->instruction) {
    text_add(text, " at instruction ");
    text_add_unsigned(text, note->instruction);
  }
  if (note->source.line) {
    text_add(text, " (");
    add_position(text, &note->source);
    text_add_char(text, ')');
  }
  text_add_char(text, '\n');
}

static void start_line(const Page *page, const char *file) {
  add_styled(page, BOLD, file);
  text_add(page->text, ": ");
}

static void add_finding(const Page *page, const char *file, const spvk_finding *finding) {
  Text *text = page->text;
  start_line(page, file);
  set_style(page, finding->severity == SPVK_SEVERITY_ERROR ? RED : YELLOW);
  text_add(text, severity_name(finding->severity));
  text_add_char(text, '[');
  text_add(text, spvk_rule_name(finding->rule));
  text_add(text, "]:");
  set_style(page, PLAIN);
  text_add_char(text, ' ');
  add_styled(page, BOLD, finding->message);
  text_add_char(text, '\n');
  add_source(page, &finding->source);
  if (finding->assembly.text != finding->source.text) add_source(page, &finding->assembly);
  add_instruction(text, finding);
  const spvk_note *note;
  for (size_t i = 0; (note = spvk_finding_note(finding, i)); i++) add_note(page, note);
  if (finding->vuid) add_note(page, &(const spvk_note){.message = finding->vuid});
  text_drain_some(text);
}

void render_text(Text *text, const spvk_file_report *file, bool colour) {
  const Page page = {text, colour};
  if (file->chosen_env) {
    start_line(&page, file->file);
    text_add(text, "checked for ");
    text_add(text, file->chosen_env);
    text_add_char(text, '\n');
  }
  if (file->failure) {
    start_line(&page, file->file);
    add_styled(&page, RED, "error:");
    text_add_char(text, ' ');
    add_styled(&page, BOLD, file->failure);
    text_add_char(text, '\n');
  }
  for (size_t i = 0; i < spvk_report_count(file->report); i++)
    add_finding(&page, file->file, spvk_report_finding(file->report, i));
  if (spvk_report_is_cut_short(file->report)) {
    start_line(&page, file->file);
    text_add(text, "stopped at the limit on errors (--max-errors); there may be more\n");
  }
}
