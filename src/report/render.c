#include "report/render.h"

struct spvk_report_log {
  Arena arena;
  spvk_format format;
  Text text;
  Sarif sarif;
};

spvk_status spvk_report_log_open(spvk_format format, const spvk_allocator *allocator,
                                 spvk_writer writer, void *user, spvk_report_log **log) {
  *log = NULL;
  if ((uint32_t)format > SPVK_FORMAT_SARIF) return SPVK_BAD_ARGUMENT;
  spvk_report_log *opened = *log = arena_create_owner(allocator, sizeof *opened);
  if (!opened) return SPVK_OUT_OF_MEMORY;
  opened->format = format;
  opened->text = (Text){.arena = &opened->arena, .drain = writer, .user = user};
  if (format == SPVK_FORMAT_SARIF) start_sarif(&opened->sarif, &opened->text);
  return SPVK_OK;
}

static spvk_status status_of(const spvk_report_log *log) {
  return log->arena.failed ? SPVK_OUT_OF_MEMORY : log->text.stopped ? SPVK_STOPPED : SPVK_OK;
}

spvk_status spvk_report_log_add(spvk_report_log *log, const spvk_file_report *file) {
  if (status_of(log) != SPVK_OK) return status_of(log);
  if (log->format == SPVK_FORMAT_SARIF) {
    render_sarif(&log->sarif, file);
    return status_of(log);
  }
  if (log->format == SPVK_FORMAT_JSON)
    render_json(&log->text, file);
  else
    render_text(&log->text, file, log->format == SPVK_FORMAT_COLOR_TEXT);
  /* These formats are read as they come, so each file goes out whole. */
  log->text.stopped = text_drain_all(&log->text) == SPVK_STOPPED;
  log->text.length = 0;
  return status_of(log);
}

spvk_status spvk_report_log_close(spvk_report_log *log) {
  if (log->format == SPVK_FORMAT_SARIF && status_of(log) == SPVK_OK) end_sarif(&log->sarif);
  const spvk_status status = text_drain_all(&log->text);
  arena_release(&log->arena);
  return status;
}

spvk_status spvk_write_reports(const spvk_file_report *files, size_t count, spvk_format format,
                               const spvk_allocator *allocator, spvk_writer writer, void *user) {
  spvk_report_log *log;
  const spvk_status status = spvk_report_log_open(format, allocator, writer, user, &log);
  if (status != SPVK_OK) return status;
  for (size_t i = 0; i < count; i++) spvk_report_log_add(log, &files[i]);
  return spvk_report_log_close(log);
}
