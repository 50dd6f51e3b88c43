/* A source is a run of strings, and any number of sources may share a string. So each string is
 * measured once, and a source only notes where each of its strings starts. */
#include "validate/extinst/source_positions.h"

#include "validate/extinst/references.h"

typedef struct {
  uint32_t first, count;
} Run;

/* One string of a source. */
typedef struct {
  uint64_t line, column; /* where it starts, counted from 0 */
  Run lengths;
} Piece;

typedef struct {
  Run pieces;
  uint64_t line_count;
} Source;

typedef struct {
  WordList lengths; /* of what lies before, between and after a string's line ends */
  LIST(Run) strings;
  LIST(Piece) pieces;
  LIST(Source) sources;
  IntMap places;                /* by id: 1 more than an index into `strings` or `sources` */
  uint32_t last_id, last_place; /* of the source asked for last; neighbours mostly share theirs */
} SourceLines;

static SourceLines *source_lines(Checker *c) {
  static const char key = 0;
  return kept_state(c, &key, sizeof(SourceLines));
}

/* The run is empty if memory ran out. */
static Run measure_string(Checker *c, SourceLines *lines, Inst string) {
  uint32_t *place = int_map_at(c->arena, &lines->places, string.words[1]);
  if (!place) return (Run){0, 0};
  if (*place) return lines->strings.items[*place - 1];
  Run run = {lines->lengths.count, 0};
  for (const char *text = string_at(c->module, string, 2);; text++) {
    const size_t length = strcspn(text, "\r\n");
    if (!LIST_ADD(c->arena, lines->lengths, (uint32_t)length)) return (Run){0, 0};
    run.count++;
    text += length;
    if (!*text) break;
    if (text[0] == '\r' && text[1] == '\n') text++;
  }
  if (LIST_ADD(c->arena, lines->strings, run)) *place = lines->strings.count;
  return run;
}

/* Adds a string at `*next`, and moves that to its end. */
static void add_piece(Checker *c, SourceLines *lines, uint32_t string_id, Piece *next) {
  const Inst string = inst_of(c->module, string_id);
  if (string.opcode != OpString) return;
  const Run run = next->lengths = measure_string(c, lines, string);
  if (!run.count || !LIST_ADD(c->arena, lines->pieces, *next)) return;
  const uint32_t tail = lines->lengths.items[run.first + run.count - 1];
  next->line += run.count - 1;
  next->column = run.count > 1 ? tail : next->column + tail;
}

static bool is_continuation(const Checker *c, Inst inst) {
  return is_ext_inst(inst.opcode) &&
         debug_definition(c, inst.words[2], ShaderDebugInfo_DebugSourceContinued).at == inst.at;
}

void index_source(Checker *c, Inst source) {
  enum { TEXT = SECOND_OPERAND };
  SourceLines *lines = source_lines(c);
  if (!lines) return;
  const uint32_t first = lines->pieces.count;
  Piece end = {0, 0, {0, 0}};
  if (source.count > TEXT) add_piece(c, lines, source.words[TEXT], &end);
  for (Inst more = next_inst(c->module, source); is_continuation(c, more);
       more = next_inst(c->module, more))
    add_piece(c, lines, more.words[FIRST_OPERAND], &end);
  const Source indexed = {{first, lines->pieces.count - first}, end.line + (end.column > 0)};
  if (!indexed.line_count || !LIST_ADD(c->arena, lines->sources, indexed)) return;
  uint32_t *place = int_map_at(c->arena, &lines->places, source.words[2]);
  if (place) *place = lines->sources.count;
  lines->last_id = 0;
}

/* `line` counts from 0. It ends in the last piece that starts in or before it. */
static uint64_t line_length(const SourceLines *lines, Run pieces, uint64_t line) {
  const Piece *piece = &lines->pieces.items[pieces.first];
  for (uint32_t left = pieces.count; left > 1; left -= left / 2)
    if (piece[left / 2].line <= line) piece += left / 2;
  const uint32_t length = lines->lengths.items[piece->lengths.first + (line - piece->line)];
  return line == piece->line ? piece->column + length : length;
}

static const char *file_name(const Module *module, uint32_t source_id) {
  const Inst name = inst_of(module, inst_of(module, source_id).words[FIRST_OPERAND]);
  return name.opcode == OpString ? string_at(module, name, 2) : "";
}

void check_source_position(Checker *c, Inst inst, uint32_t source_id, uint32_t line,
                           uint32_t column) {
  SourceLines *lines = source_lines(c);
  if (!lines || !line || !is_ext_inst(opcode_of(c->module, source_id))) return;
  if (lines->last_id != source_id) lines->last_place = int_map_get(&lines->places, source_id);
  lines->last_id = source_id;
  if (!lines->last_place) return;
  const Source *source = &lines->sources.items[lines->last_place - 1];
  if (line > source->line_count) {
    report(c, inst, RULE_DEBUG_INFO_POSITION,
           "%N names line %u, but the text of \"%s\" (%I) ends at line %U", line,
           file_name(c->module, source_id), source_id, source->line_count);
    return;
  }
  const uint64_t last_column = line_length(lines, source->pieces, line - 1) + 1;
  if (column > last_column)
    report(c, inst, RULE_DEBUG_INFO_POSITION,
           "%N names column %u, but line %u of \"%s\" (%I) ends at column %U", column, line,
           file_name(c->module, source_id), source_id, last_column);
}
