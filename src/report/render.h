/* The three forms of a report. */
#ifndef REPORT_RENDER_H
#define REPORT_RENDER_H

#include "base/text.h"
#include "spvkit/render.h"

void render_text(Text *text, const spvk_file_report *file, bool colour);
void render_json(Text *text, const spvk_file_report *file);
void render_sarif(Text *text, const spvk_file_report *files, size_t count);

static inline const char *severity_name(spvk_severity severity) {
  return severity == SPVK_SEVERITY_ERROR ? "error" : "warning";
}

#endif
