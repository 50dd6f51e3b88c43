#include "report/render.h"

spvk_status spvk_write_reports(const spvk_file_report *files, size_t count, spvk_format format,
                               const spvk_allocator *allocator, spvk_writer writer, void *user) {
  if ((uint32_t)format > SPVK_FORMAT_SARIF) return SPVK_BAD_ARGUMENT;
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, allocator, &seed);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  if (format == SPVK_FORMAT_SARIF) render_sarif(&text, files, count);
  for (size_t i = 0; i < count && format != SPVK_FORMAT_SARIF; i++) {
    if (format == SPVK_FORMAT_JSON)
      render_json(&text, &files[i]);
    else
      render_text(&text, &files[i], format == SPVK_FORMAT_COLOR_TEXT);
  }
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
