/* The three forms of a report. */
#ifndef REPORT_RENDER_H
#define REPORT_RENDER_H

#include "base/text.h"
#include "spvkit/render.h"

void render_text(Text *text, const spvk_file_report *file, bool colour);
void render_json(Text *text, const spvk_file_report *file);

/* A SARIF log under way. It ends with the rules that fired and the files that were not checked. */
typedef struct {
  Text *text;
  Text phrase; /* on its way into `text` */
  LIST(const spvk_rule *) rules;
  LIST(spvk_file_report) failures;
} Sarif;

void start_sarif(Sarif *log, Text *text);
void render_sarif(Sarif *log, const spvk_file_report *file);
void end_sarif(Sarif *log);

static inline const char *severity_name(spvk_severity severity) {
  return severity == SPVK_SEVERITY_ERROR ? "error" : "warning";
}

/* For other JSON that gives places. Each writes null for what is unknown. */
void add_json_known(Text *text, const char *key, uint32_t value);
void add_json_source(Text *text, const char *key, const spvk_source *source);

#endif
