/* Collects findings into a report. Until the first one, it allocates nothing. */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "report/message.h"
#include "report/rule.h"

typedef struct {
  spvk_note shown;
  uint32_t at;
} Note;

typedef struct {
  spvk_finding shown; /* first, so that the public pointer leads back here */
  LIST(Note) notes;
  WordList mentions;               /* in scratch memory, until the report is finished */
  const spvk_named_id **named_ids; /* one for each of those */
} Finding;

struct spvk_report {
  Arena arena;
  LIST(Finding) findings;
  bool cut_short;
};

typedef struct {
  Subject subject;
  spvk_report *report;
  Text draft;
  bool verdict_only; /* count, and write nothing */
  uint32_t error_count, warning_count;
  uint32_t most_errors; /* also the most warnings */
  Finding *latest;      /* the one that notes go to, or NULL */
} Findings;

static inline bool findings_are_full(const Findings *findings) {
  return findings->error_count >= findings->most_errors;
}

typedef struct {
  const Rule *rule;
  spvk_severity severity;
  char vuid[SPVK_VUID_SIZE]; /* may be "" */
} FindingKind;

/* See add_message for the format. */
void findings_add(Findings *findings, const FindingKind *kind, Inst inst, const char *format,
                  va_list arguments);

/* An error whose message and place are known already, and need no module. */
void add_plain_finding(Findings *findings, const Rule *rule, const char *message,
                       spvk_source source);

/* Adds to the latest finding, if that was kept. `inst` may be no_inst. */
void findings_note(Findings *findings, Inst inst, const char *format, va_list arguments);

/* Puts the findings in module order and works out their places. Hands the report to `*report`,
 * which may be NULL, and returns the verdict. */
spvk_status findings_finish(Findings *findings, spvk_report **report);

#endif
