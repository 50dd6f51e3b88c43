/* Where in a shader's source an instruction comes from, by OpLine or by a debug-info set. */
#ifndef REPORT_SOURCE_LINES_H
#define REPORT_SOURCE_LINES_H

#include "report/message.h"
#include "spvkit/report.h"

typedef struct {
  uint32_t file; /* the id of its name */
  uint32_t line, column;
} SourcePosition;

/* All zeros but `subject` to start with. */
typedef struct {
  const Subject *subject;
  SourcePosition position; /* of the instruction last stepped to */
  bool ends_here;
  Text texts; /* every file's source, one after another */
  LIST(struct SourceFile) files;
  IntMap lines; /* by file and line: 1 more than the line's offset in `texts` */
} SourceLines;

/* Collects the source that the module holds. */
void source_lines_build(SourceLines *lines);

/* Moves to the next instruction of the module, from its first. */
void source_lines_step(SourceLines *lines, Inst inst);

/* From a label that has no line, moves on to the first one in its block, if there is any. */
void source_lines_enter_block(SourceLines *lines, Inst label);

/* The current position, with printable strings in `arena`. */
spvk_source source_lines_current(const SourceLines *lines, Arena *arena);

/* One line of someone's text as a finding quotes it. */
const char *quote_line(Arena *arena, const char *line, size_t length);

/* The same for a whole string. It reads no more than it quotes. */
const char *quote_string(Arena *arena, const char *string);

#endif
