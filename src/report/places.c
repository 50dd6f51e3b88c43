/* One walk of the module serves every finding and note. */
#include "report/places.h"

#include "base/limits.h"
#include "base/sort.h"
#include "report/source_lines.h"
#include "text/assembly_places.h"
#include "text/instruction_text.h"

/* A finding or a note that is about an instruction. */
typedef struct {
  uint32_t *instruction;
  spvk_source *source;
  Finding *finding; /* NULL for a note */
} Place;

typedef struct {
  Subject *subject;
  Arena *arena; /* the report's */
  LIST(Place) places;
  LIST(SortEntry) order;
  SourceLines lines;
  AssemblyPlace written;
  Text scratch_text;
} Placer;

static void add_place(Placer *placer, uint32_t at, Place place) {
  if (at && LIST_ADD(placer->subject->scratch, placer->places, place))
    LIST_ADD(placer->subject->scratch, placer->order, (SortEntry){at, placer->places.count - 1});
}

/* What lies past the part that is quoted needs no names. */
static void name_id(void *subject, Text *text, uint32_t id) {
  if (text->length <= LIMIT_SHOWN_LINE) add_id(text, subject, id);
}

/* The name that the author knows, unless a disassembly has to tell it from another like it. */
static const char *function_name(Placer *placer, const Function *function) {
  Subject *subject = placer->subject;
  Text *text = &placer->scratch_text;
  text->length = 0;
  add_id(text, subject, function->id);
  if (!subject_names(subject)) return "";
  const char *unique = text_string(text), *given = name_of(&subject->names, function->id);
  if (given && !subject->assembly && length_up_to(given, text->length) + 1 == text->length)
    return given;
  if (unique[1] < '0' || unique[1] > '9') return unique + 1; /* a name needs no % */
  if (!function->first_entry_point) return unique;
  return subject->module->entry_points.items[function->first_entry_point - 1].name;
}

static void describe_instruction(Placer *placer, Finding *finding, Inst inst) {
  Subject *subject = placer->subject;
  const Module *module = subject->module;
  Text *text = &placer->scratch_text;
  text->length = 0;
  subject->mentions = &finding->mentions;
  text_add_instruction(text, module, inst, (IdNamer){name_id, subject});
  subject->mentions = NULL;
  finding->shown.instruction_text = quote_line(placer->arena, text_string(text), text->length);
  const Function *function = &module->functions.items[function_holding(module, inst.at)];
  if (function->id)
    finding->shown.function = quote_string(placer->arena, function_name(placer, function));
}

/* Far along a line, the quotation starts at the instruction. */
static spvk_source assembly_source(Placer *placer, uint32_t number) {
  const AssemblyPlace *written = &placer->written;
  if (!move_to_instruction(placer->subject->assembly, number, &placer->written))
    return (spvk_source){0};
  const char *start =
      written->at - written->line_start < LIMIT_SHOWN_LINE / 2 ? written->line_start : written->at;
  const char *end = written->at;
  while (*end && *end != '\r' && *end != '\n' && end - start <= LIMIT_SHOWN_LINE) end++;
  return (spvk_source){quote_string(placer->arena, placer->subject->file),
                       quote_line(placer->arena, start, (size_t)(end - start)), written->line,
                       written->column};
}

/* Where an instruction comes from. All the places at it share the strings. */
typedef struct {
  uint32_t number;
  spvk_source source, assembly;
} Origin;

/* For assembly that says which line of a shader it came from, that line is the source. */
static Origin origin_of(Placer *placer, Inst inst, uint32_t number) {
  const Subject *subject = placer->subject;
  Origin origin = {.number = subject->origins ? subject->origins[number - 1] : number};
  SourceLines lines = placer->lines;
  if (subject->types && inst.opcode == OpLabel) source_lines_enter_block(&lines, inst);
  origin.source = source_lines_current(&lines, placer->arena);
  if (subject->assembly) origin.assembly = assembly_source(placer, origin.number);
  if (!origin.source.line) origin.source = origin.assembly;
  return origin;
}

/* Fills in the places at one instruction, and gives how many of all are then done. */
static uint32_t fill_places(Placer *placer, uint32_t done, Inst inst, uint32_t number) {
  const Origin origin = origin_of(placer, inst, number);
  for (; done < placer->order.count && placer->order.items[done].key <= inst.at; done++) {
    const Place *place = &placer->places.items[placer->order.items[done].item];
    *place->instruction = origin.number;
    *place->source = origin.source;
    if (!place->finding) continue;
    place->finding->shown.assembly = origin.assembly;
    if (placer->subject->types) describe_instruction(placer, place->finding, inst);
  }
  return done;
}

static void walk(Placer *placer) {
  const Binary *binary = &placer->subject->module->binary;
  const bool is_indexed = placer->subject->types;
  if (is_indexed) source_lines_build(&placer->lines);
  uint32_t done = 0;
  for (uint32_t at = SPVK_HEADER_WORDS, number = 1; done < placer->order.count; number++) {
    if (placer->subject->scratch->failed) return;
    const Inst inst = binary_inst(binary, at);
    if (is_indexed) source_lines_step(&placer->lines, inst);
    if (placer->order.items[done].key <= at) done = fill_places(placer, done, inst, number);
    at += inst.count;
    if (!inst.count || at >= binary->count) return;
  }
}

void place_findings(spvk_report *report, Subject *subject) {
  Placer placer = {.subject = subject,
                   .arena = &report->arena,
                   .lines.subject = subject,
                   .scratch_text = text_in(subject->scratch)};
  for (uint32_t i = 0; i < report->findings.count; i++) {
    Finding *finding = &report->findings.items[i];
    spvk_finding *shown = &finding->shown;
    add_place(&placer, shown->offset, (Place){&shown->instruction, &shown->source, finding});
    for (uint32_t n = 0; n < finding->notes.count; n++) {
      Note *note = &finding->notes.items[n];
      add_place(&placer, note->at, (Place){&note->shown.instruction, &note->shown.source, NULL});
    }
  }
  if (placer.order.count && sort_entries(subject->scratch, placer.order.items, placer.order.count))
    walk(&placer);
}
