#include "report/findings.h"

#include "base/sort.h"
#include "report/places.h"
#include "report/source_lines.h"

static const char *write_message(Findings *findings, Inst inst, const char *format,
                                 va_list arguments) {
  Text text = text_in(&findings->report->arena);
  add_message(&text, &findings->subject, inst, format, arguments);
  return text_string(&text);
}

static bool open_report(Findings *findings) {
  Arena *scratch = findings->subject.scratch;
  if (!findings->report)
    findings->report = arena_create_owner(&scratch->allocator, sizeof *findings->report);
  if (!findings->report) scratch->failed = true;
  return findings->report;
}

void findings_add(Findings *findings, FindingKind kind, Inst inst, const char *format,
                  va_list arguments) {
  uint32_t *count =
      kind.severity == SPVK_SEVERITY_ERROR ? &findings->error_count : &findings->warning_count;
  findings->latest = NULL;
  if (findings->most_errors && *count >= findings->most_errors) return;
  ++*count;
  if (findings->verdict_only || !open_report(findings)) return;
  spvk_report *report = findings->report;
  const spvk_finding shown = {
      .rule = public_rule(kind.rule),
      .severity = kind.severity,
      .message = write_message(findings, inst, format, arguments),
      .vuid = kind.vuid ? arena_copy_text(&report->arena, kind.vuid, kind.vuid_length) : NULL,
      .offset = inst.at};
  if (LIST_ADD(&report->arena, report->findings, (Finding){.shown = shown}))
    findings->latest = &report->findings.items[report->findings.count - 1];
}

static void add_error(Findings *findings, const Rule *rule, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_add(findings, (FindingKind){.rule = rule}, (Inst){0}, format, arguments);
  va_end(arguments);
}

void add_plain_finding(Findings *findings, const Rule *rule, const char *message,
                       spvk_source source) {
  add_error(findings, rule, "%s", message);
  if (!findings->latest) return;
  Arena *arena = &findings->report->arena;
  source.file = quote_line(arena, source.file, strlen(source.file));
  source.text = quote_line(arena, source.text, strlen(source.text));
  findings->latest->shown.source = findings->latest->shown.assembly = source;
}

void findings_note(Findings *findings, Inst inst, const char *format, va_list arguments) {
  if (!findings->latest) return;
  const Note note = {{.message = write_message(findings, inst, format, arguments)}, inst.at};
  LIST_ADD(&findings->report->arena, findings->latest->notes, note);
}

static void sort_findings(spvk_report *report, Arena *scratch) {
  const uint32_t count = report->findings.count;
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

spvk_status findings_finish(Findings *findings, spvk_report **report) {
  spvk_report *finished = findings->report;
  if (finished && !finished->arena.failed && !findings->subject.scratch->failed) {
    finished->cut_short = findings_are_full(findings);
    sort_findings(finished, findings->subject.scratch);
    place_findings(finished, &findings->subject);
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

bool spvk_report_is_cut_short(const spvk_report *report) { return report && report->cut_short; }
