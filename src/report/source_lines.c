#include "report/source_lines.h"

#include "analysis/constants.h"
#include "base/limits.h"

typedef struct SourceFile {
  uint32_t id;
  uint32_t start; /* in SourceLines.texts; it runs to the next file's start */
} SourceFile;

/* The words of DebugSource, and of DebugLine. */
enum { SOURCE_FILE = 5, SOURCE_TEXT };
enum { LINE_SOURCE = 5, LINE_START, COLUMN_START = 8 };

/* The text of an OpString, or NULL. */
static const char *string_named(const Module *module, uint32_t id) {
  const Inst inst = inst_of(module, id);
  return inst.opcode == OpString ? string_at(module, inst, 2) : NULL;
}

static uint32_t debug_set_of(const Module *module, Inst inst) {
  const uint32_t set = is_ext_inst(inst.opcode) ? def_of(module, inst.words[2])->ext_set : 0;
  return set == SPVK_SET_ShaderDebugInfo || set == SPVK_SET_OpenCLDebugInfo ? set : SPVK_SET_None;
}

static bool is_debug(const Module *module, Inst inst, uint32_t number) {
  return debug_set_of(module, inst) && inst.words[4] == number;
}

/* With a `file` of 0, the text continues the last file. */
static void add_source_text(SourceLines *lines, uint32_t file, const char *text) {
  /* Many instructions can name one long string, and the copies must not outgrow the module. */
  if (!text || lines->texts.length / 4 > lines->subject->module->binary.count) return;
  if (file)
    LIST_ADD(lines->subject->scratch, lines->files, (SourceFile){file, lines->texts.length});
  text_add(&lines->texts, text);
}

static void collect_source(SourceLines *lines, Inst inst) {
  const Module *module = lines->subject->module;
  if (inst.opcode == OpSource && inst.count > 4)
    add_source_text(lines, inst.words[3], string_at(module, inst, 4));
  else if (inst.opcode == OpSourceContinued)
    add_source_text(lines, 0, string_at(module, inst, 1));
  else if (is_debug(module, inst, ShaderDebugInfo_DebugSource) && inst.count > SOURCE_TEXT)
    add_source_text(lines, inst.words[SOURCE_FILE], string_named(module, inst.words[SOURCE_TEXT]));
  else if (is_debug(module, inst, ShaderDebugInfo_DebugSourceContinued))
    add_source_text(lines, 0, string_named(module, inst.words[5]));
}

/* Compilers put lines of their own ahead of the source, and then "#line 1". Gives the number that
 * such a line sets, or 0. */
static uint32_t line_directive(const char *line, const char *end) {
  static const char directive[] = "#line ";
  if (end - line < (ptrdiff_t)sizeof directive || memcmp(line, directive, strlen(directive)) != 0)
    return 0;
  uint32_t number = 0;
  for (line += strlen(directive); line < end && *line >= '0' && *line <= '9'; line++)
    number = number * 10 + (uint32_t)(*line - '0');
  return number;
}

static void index_lines(SourceLines *lines, uint32_t file, const char *line, const char *end) {
  for (uint32_t number = 1; line < end;) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    const uint32_t next = line_directive(line, newline ? newline : end);
    uint32_t *offset = int_map_at(lines->subject->scratch, &lines->lines, pair_key(file, number));
    if (!offset) return;
    *offset = (uint32_t)(line - lines->texts.chars) + 1;
    number = next ? next : number + 1;
    line = newline ? newline + 1 : end;
  }
}

void source_lines_build(SourceLines *lines) {
  const Module *module = lines->subject->module;
  lines->texts = text_in(lines->subject->scratch);
  FOR_EACH_INST(inst, module, whole_module(module)) collect_source(lines, inst);
  const char *texts = text_string(&lines->texts);
  for (uint32_t i = 0; i < lines->files.count; i++) {
    const SourceFile *file = &lines->files.items[i];
    const uint32_t end = i + 1 < lines->files.count ? file[1].start : lines->texts.length;
    index_lines(lines, file->id, texts + file->start, texts + end);
  }
}

static uint32_t constant_or_zero(const Types *types, uint32_t id) {
  uint32_t value;
  return int32_constant(types, id, &value) ? value : 0;
}

static SourcePosition debug_line_position(const Subject *subject, Inst inst) {
  const Inst source = inst_of(subject->module, inst.words[LINE_SOURCE]);
  if (!is_debug(subject->module, source, ShaderDebugInfo_DebugSource)) return (SourcePosition){0};
  return (SourcePosition){source.words[SOURCE_FILE],
                          constant_or_zero(subject->types, inst.words[LINE_START]),
                          constant_or_zero(subject->types, inst.words[COLUMN_START])};
}

void source_lines_step(SourceLines *lines, Inst inst) {
  const Module *module = lines->subject->module;
  if (lines->ends_here || inst.opcode == OpNoLine ||
      is_debug(module, inst, ShaderDebugInfo_DebugNoLine))
    lines->position = (SourcePosition){0};
  if (inst.opcode == OpLine)
    lines->position = (SourcePosition){inst.words[1], inst.words[2], inst.words[3]};
  else if (is_debug(module, inst, ShaderDebugInfo_DebugLine))
    lines->position = debug_line_position(lines->subject, inst);
  lines->ends_here = opcode_is(inst.opcode, CLASS(BLOCK_TERMINATOR));
}

void source_lines_enter_block(SourceLines *lines, Inst label) {
  const Module *module = lines->subject->module;
  Inst inst = next_inst(module, label);
  for (; inst.at && inst.opcode != OpLabel; inst = next_inst(module, inst)) {
    if (lines->position.line || lines->ends_here) return;
    source_lines_step(lines, inst);
  }
}

const char *quote_line(Arena *arena, const char *line, size_t length) {
  /* Room for the usual line at once, so that it leaves no trail of smaller copies. */
  const uint32_t room = (uint32_t)(length < LIMIT_SHOWN_LINE ? length : LIMIT_SHOWN_LINE) + 1;
  Text text = {.arena = arena, .chars = ARENA_RAW(arena, char, room), .capacity = room};
  if (!text.chars) return "";
  if (length && line[length - 1] == '\r') length--;
  for (const char *tab; text.length < LIMIT_SHOWN_LINE && (tab = memchr(line, '\t', length));) {
    text_add_printable(&text, line, (size_t)(tab - line), LIMIT_SHOWN_LINE);
    text_add_char(&text, ' ');
    length -= (size_t)(tab + 1 - line);
    line = tab + 1;
  }
  text_add_printable(&text, line, length, LIMIT_SHOWN_LINE);
  return text_string(&text);
}

const char *quote_string(Arena *arena, const char *string) {
  return quote_line(arena, string, length_up_to(string, LIMIT_SHOWN_LINE + sizeof(uint32_t)));
}

/* Where the file that holds an offset of `texts` ends. */
static uint32_t file_end(const SourceLines *lines, uint32_t offset) {
  uint32_t low = 0, high = lines->files.count;
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    if (lines->files.items[middle].start > offset)
      high = middle;
    else
      low = middle + 1;
  }
  return low < lines->files.count ? lines->files.items[low].start : lines->texts.length;
}

static const char *line_text(const SourceLines *lines, Arena *arena) {
  const SourcePosition position = lines->position;
  const uint32_t found = int_map_get(&lines->lines, pair_key(position.file, position.line));
  if (!found) return NULL;
  const uint32_t end = file_end(lines, found - 1);
  uint32_t length = 0;
  const char *line = lines->texts.chars + found - 1;
  while (found + length <= end && line[length] != '\n' && length <= LIMIT_SHOWN_LINE) length++;
  return quote_line(arena, line, length);
}

spvk_source source_lines_current(const SourceLines *lines, Arena *arena) {
  const SourcePosition position = lines->position;
  if (!position.line) return (spvk_source){0};
  const char *name = string_named(lines->subject->module, position.file);
  return (spvk_source){name && *name ? quote_string(arena, name) : NULL, line_text(lines, arena),
                       position.line, position.column};
}
