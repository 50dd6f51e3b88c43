/* Chooses what to write of a reflection, and in which form. */
#include "reflect/reflector.h"
#include "reflect/spelling.h"

static void mark(Arena *arena, IntMap *marked, const spvk_binding *binding) {
  uint32_t *place = int_map_at(arena, marked, binding->id);
  if (place) *place = 1;
}

static void keep_used_bindings(Arena *arena, Selection *selection) {
  IntMap used = {{0}};
  for (uint32_t i = 0; i < selection->entry_point_count; i++) {
    const spvk_entry_point *entry = selection->entry_points[i];
    for (uint32_t n = 0; n < entry->binding_count; n++)
      mark(arena, &used, entry->bindings[n]->binding);
    for (uint32_t n = 0; n < entry->untouched_binding_count; n++)
      mark(arena, &used, entry->untouched_bindings[n]);
  }
  LIST(const spvk_binding *) kept = {0};
  for (uint32_t i = 0; i < selection->binding_count; i++)
    if (int_map_get(&used, selection->bindings[i]->id))
      LIST_ADD(arena, kept, selection->bindings[i]);
  selection->bindings = kept.items;
  selection->binding_count = kept.count;
}

spvk_status spvk_write_entry_points(const spvk_reflection *reflection,
                                    const spvk_entry_point *const *entry_points, size_t count,
                                    const char *file, spvk_format format, spvk_writer writer,
                                    void *user) {
  if ((uint32_t)format > SPVK_FORMAT_JSON || count > INT32_MAX) return SPVK_BAD_ARGUMENT;
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, &whole_reflection(reflection)->arena.allocator, &seed);
  Selection selection = {.reflection = reflection,
                         .file = file,
                         .bindings = reflection->bindings,
                         .entry_points = reflection->entry_points,
                         .binding_count = reflection->binding_count,
                         .entry_point_count = reflection->entry_point_count};
  if (entry_points) {
    selection.entry_points = entry_points;
    selection.entry_point_count = (uint32_t)count;
    keep_used_bindings(&arena, &selection);
  }
  Text text = {.arena = &arena, .drain = writer, .user = user};
  if (format == SPVK_FORMAT_JSON)
    write_reflection_json(&text, &selection);
  else
    write_reflection_table(&text, &selection);
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}

spvk_status spvk_write_reflection(const spvk_reflection *reflection, spvk_format format,
                                  spvk_writer writer, void *user) {
  return spvk_write_entry_points(reflection, NULL, 0, NULL, format, writer, user);
}
