/* One walk of the module serves every finding and note. */
#include "report/places.h"

#include "base/limits.h"
#include "base/sort.h"
#include "report/source_lines.h"
#include "text/instruction_text.h"

/* A finding or a note that is about an instruction. */
typedef struct {
  uint32_t *instruction;
  spvk_source *source;
  spvk_finding *finding; /* NULL for a note */
} Place;

typedef struct {
  Subject *subject;
  Arena *arena; /* the report's */
  LIST(Place) places;
  LIST(SortEntry) order;
  SourceLines lines;
  Text scratch_text;
} Placer;

static void add_place(Placer *placer, uint32_t at, Place place) {
  if (at && LIST_ADD(placer->subject->scratch, placer->places, place))
    LIST_ADD(placer->subject->scratch, placer->order, (SortEntry){at, placer->places.count - 1});
}

static void name_id(void *subject, Text *text, uint32_t id) { add_id(text, subject, id); }

static void describe_instruction(Placer *placer, spvk_finding *finding, Inst inst) {
  const Module *module = placer->subject->module;
  Text *text = &placer->scratch_text;
  text->length = 0;
  text_add_instruction(text, module, inst, (IdNamer){name_id, placer->subject});
  finding->instruction_text = quote_line(placer->arena, text_string(text), text->length);
  const Function *function = &module->functions.items[function_holding(module, inst.at)];
  if (!function->id) return;
  text->length = 0;
  add_id(text, placer->subject, function->id);
  const char *name = text_string(text);
  if (text->length > 1 && (name[1] < '0' || name[1] > '9')) name++; /* a name needs no % */
  if (function->first_entry_point && *name == '%')
    name = module->entry_points.items[function->first_entry_point - 1].name;
  finding->function = quote_line(placer->arena, name, strlen(name));
}

static spvk_source assembly_source(const Placer *placer, uint32_t number) {
  const Subject *subject = placer->subject;
  spvk_source source = {0};
  size_t length;
  const char *line =
      spvk_assembly_line(subject->assembly, number, &source.line, &source.column, &length);
  if (!line) return (spvk_source){0};
  source.file = quote_line(placer->arena, subject->file, strlen(subject->file));
  source.text = quote_line(placer->arena, line, length);
  return source;
}

/* For assembly that says which line of a shader it came from, that line is the source. */
static void fill_place(Placer *placer, const Place *place, Inst inst, uint32_t number) {
  const Subject *subject = placer->subject;
  *place->instruction = subject->origins ? subject->origins[number - 1] : number;
  *place->source = source_lines_current(&placer->lines, placer->arena);
  if (subject->assembly) {
    const spvk_source written = assembly_source(placer, *place->instruction);
    if (place->finding) place->finding->assembly = written;
    if (!place->source->line) *place->source = written;
  }
  if (place->finding && subject->types) describe_instruction(placer, place->finding, inst);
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
    for (; done < placer->order.count && placer->order.items[done].key <= at; done++)
      fill_place(placer, &placer->places.items[placer->order.items[done].item], inst, number);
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
    add_place(&placer, shown->offset, (Place){&shown->instruction, &shown->source, shown});
    for (uint32_t n = 0; n < finding->notes.count; n++) {
      Note *note = &finding->notes.items[n];
      add_place(&placer, note->at, (Place){&note->shown.instruction, &note->shown.source, NULL});
    }
  }
  if (placer.order.count && sort_entries(subject->scratch, placer.order.items, placer.order.count))
    walk(&placer);
}
