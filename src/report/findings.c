#include "report/findings.h"

#include "base/sort.h"
#include "report/places.h"
#include "report/source_lines.h"

static const char *write_message(Findings *findings, Inst inst, const char *format,
                                 va_list arguments) {
  Text *draft = &findings->draft;
  draft->arena = findings->subject.scratch;
  draft->length = 0;
  findings->subject.mentions = &findings->latest->mentions;
  add_message(draft, &findings->subject, inst, format, arguments);
  findings->subject.mentions = NULL;
  return arena_copy_text(&findings->report->arena, text_string(draft), draft->length);
}

static bool open_report(Findings *findings) {
  Arena *scratch = findings->subject.scratch;
  if (!findings->report)
    findings->report = arena_create_owner(&scratch->allocator, sizeof *findings->report);
  if (!findings->report) scratch->failed = true;
  return findings->report;
}

void findings_add(Findings *findings, const FindingKind *kind, Inst inst, const char *format,
                  va_list arguments) {
  uint32_t *count =
      kind->severity == SPVK_SEVERITY_ERROR ? &findings->error_count : &findings->warning_count;
  findings->latest = NULL;
  if (*count >= findings->most_errors) return;
  ++*count;
  if (findings->verdict_only || !open_report(findings)) return;
  spvk_report *report = findings->report;
  const spvk_finding shown = {
      .rule = public_rule(kind->rule),
      .severity = kind->severity,
      .vuid = *kind->vuid ? arena_copy_text(&report->arena, kind->vuid, strlen(kind->vuid)) : NULL,
      .offset = inst.at};
  if (!LIST_ADD(&report->arena, report->findings, (Finding){.shown = shown})) return;
  findings->latest = &report->findings.items[report->findings.count - 1];
  findings->latest->shown.message = write_message(findings, inst, format, arguments);
}

static void add_error(Findings *findings, const Rule *rule, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_add(findings, &(const FindingKind){.rule = rule}, (Inst){0}, format, arguments);
  va_end(arguments);
}

void add_plain_finding(Findings *findings, const Rule *rule, const char *message,
                       spvk_source source) {
  add_error(findings, rule, "%s", message);
  if (!findings->latest || !source.file) return;
  Arena *arena = &findings->report->arena;
  source.file = quote_string(arena, source.file);
  source.text = quote_string(arena, source.text);
  findings->latest->shown.source = findings->latest->shown.assembly = source;
}

void findings_note(Findings *findings, Inst inst, const char *format, va_list arguments) {
  if (!findings->latest) return;
  const Note note = {{.message = write_message(findings, inst, format, arguments)}, inst.at};
  Finding *finding = findings->latest;
  Arena *arena = &findings->report->arena;
  if (!finding->notes.capacity) /* most findings have one note at most */
    finding->notes.capacity = (finding->notes.items = ARENA_RAW(arena, Note, 1)) != NULL;
  LIST_ADD(arena, finding->notes, note);
}

static void sort_findings(spvk_report *report, Arena *scratch) {
  const uint32_t count = report->findings.count;
  const Finding *items = report->findings.items;
  uint32_t in_order = 1;
  while (in_order < count && items[in_order - 1].shown.offset <= items[in_order].shown.offset)
    in_order++;
  if (in_order >= count) return;
  SortEntry *order = ARENA_RAW(scratch, SortEntry, count);
  Finding *sorted = ARENA_RAW(&report->arena, Finding, count);
  if (!order || !sorted) return;
  for (uint32_t i = 0; i < count; i++)
    order[i] = (SortEntry){report->findings.items[i].shown.offset, i};
  sort_entries(scratch, order, count);
  for (uint32_t i = 0; i < count; i++) sorted[i] = report->findings.items[order[i].item];
  report->findings.items = sorted;
  report->findings.capacity = count;
}

static const spvk_named_id *name_of_mention(Arena *arena, Subject *subject, Text *name,
                                            uint32_t id) {
  spvk_named_id *named = ARENA_RAW(arena, spvk_named_id, 1);
  name->length = 0;
  add_id(name, subject, id);
  if (named) *named = (spvk_named_id){id, arena_copy_text(arena, text_string(name), name->length)};
  return named;
}

/* The findings share one record for each id. */
static void name_mentions(spvk_report *report, Subject *subject) {
  IntMap firsts = {0}; /* by id: 1 more than the place of its first mention */
  Text name = text_in(subject->scratch);
  size_t total = 0;
  for (uint32_t i = 0; i < report->findings.count; i++)
    total += report->findings.items[i].mentions.count;
  const spvk_named_id **all = ARENA_RAW(&report->arena, const spvk_named_id *, total);
  for (uint32_t i = 0, done = 0; all && i < report->findings.count; i++) {
    Finding *finding = &report->findings.items[i];
    finding->named_ids = all + done;
    for (uint32_t n = 0; n < finding->mentions.count; n++, done++) {
      const uint32_t id = finding->mentions.items[n];
      uint32_t *first = int_map_at(subject->scratch, &firsts, id);
      if (!first) return;
      all[done] = *first ? all[*first - 1] : name_of_mention(&report->arena, subject, &name, id);
      if (!*first) *first = done + 1;
    }
  }
}

spvk_status findings_finish(Findings *findings, spvk_report **report) {
  spvk_report *finished = findings->report;
  if (finished && !finished->arena.failed && !findings->subject.scratch->failed) {
    finished->cut_short = findings_are_full(findings);
    sort_findings(finished, findings->subject.scratch);
    place_findings(finished, &findings->subject);
    name_mentions(finished, &findings->subject);
  }
  if (findings->subject.scratch->failed || (finished && finished->arena.failed)) {
    spvk_report_destroy(finished);
    return SPVK_OUT_OF_MEMORY;
  }
  if (report) *report = finished;
  return findings->error_count ? SPVK_INVALID : SPVK_OK;
}

void spvk_report_destroy(spvk_report *report) {
  if (report) arena_release(&report->arena);
}

size_t spvk_report_count(const spvk_report *report) { return report ? report->findings.count : 0; }

const spvk_finding *spvk_report_finding(const spvk_report *report, size_t index) {
  return index < spvk_report_count(report) ? &report->findings.items[index].shown : NULL;
}

const spvk_note *spvk_finding_note(const spvk_finding *finding, size_t index) {
  const Finding *whole = (const Finding *)finding;
  return index < whole->notes.count ? &whole->notes.items[index].shown : NULL;
}

const spvk_named_id *spvk_finding_id(const spvk_finding *finding, size_t index) {
  const Finding *whole = (const Finding *)finding;
  return index < whole->mentions.count ? whole->named_ids[index] : NULL;
}

bool spvk_report_is_cut_short(const spvk_report *report) { return report && report->cut_short; }
