/* A pipeline's stages and layout, as a table or as one line of JSON. */
#include "base/json.h"
#include "base/limits.h"
#include "reflect/pipeline/pipeline_checker.h"
#include "reflect/spelling.h"

typedef struct {
  Text *text;
  Text scratch;
  uint32_t line_start;
  const spvk_entry_point *stages[32]; /* one for each stage, in running order */
  uint32_t stage_count;
} Writer;

static void find_stages(Writer *writer, const spvk_pipeline *pipeline) {
  uint32_t seen = 0;
  for (uint32_t i = 0; i < pipeline->stage_count; i++) {
    const spvk_entry_point *entry = pipeline->stages[i]->entry_point;
    if (entry->stage & ~seen) writer->stages[writer->stage_count++] = entry;
    seen |= entry->stage;
  }
}

static const char *stage_name(const spvk_entry_point *entry) {
  return enumerant_name(SPVK_KIND_ExecutionModel, entry->model);
}

static void start_row(Writer *writer) {
  text_add_char(writer->text, '\n');
  writer->line_start = writer->text->length;
}

static void go_to(Writer *writer, uint32_t column) {
  const uint32_t used = writer->text->length - writer->line_start;
  text_add_repeated(writer->text, ' ', used < column ? column - used : 1);
}

static void add_cell(Writer *writer, uint32_t column, const char *cell) {
  go_to(writer, column);
  if (!cell || !*cell) cell = "-";
  size_t length = 0;
  while (length <= LIMIT_SHOWN_LINE && cell[length]) length++;
  text_add_printable(writer->text, cell, length, LIMIT_SHOWN_LINE);
}

static void add_number_cell(Writer *writer, uint32_t column, uint32_t number) {
  go_to(writer, column);
  text_add_unsigned(writer->text, number);
}

static void add_stage_cell(Writer *writer, uint32_t column, uint32_t stages) {
  for (uint32_t i = 0; i < writer->stage_count; i++)
    if (writer->stages[i]->stage & stages) add_cell(writer, column, stage_name(writer->stages[i]));
}

static void write_table(Writer *writer, const spvk_pipeline *pipeline) {
  Text *text = writer->text;
  text_add(text, "Stages");
  for (uint32_t i = 0; i < pipeline->stage_count; i++) {
    const spvk_stage *stage = pipeline->stages[i];
    start_row(writer);
    add_cell(writer, 2, stage_name(stage->entry_point));
    add_cell(writer, 26, stage->entry_point->name);
    add_cell(writer, 42, stage->file);
  }
  if (pipeline->binding_count)
    text_add(text,
             "\n\nBindings\n"
             "  set  binding  type                      count  name                    stages");
  for (uint32_t i = 0; i < pipeline->binding_count; i++) {
    const spvk_layout_binding *binding = pipeline->bindings[i];
    start_row(writer);
    add_number_cell(writer, 2, binding->set);
    add_number_cell(writer, 7, binding->binding);
    add_cell(writer, 16, spvk_descriptor_type_name(binding->type));
    add_number_cell(writer, 42, binding->count);
    if (binding->runtime_array) text_add_char(text, '+');
    add_cell(writer, 49, binding->name);
    add_stage_cell(writer, 73, binding->stages);
  }
  if (pipeline->push_constant_count) text_add(text, "\n\nPush constants\n  offset  size  stages");
  for (uint32_t i = 0; i < pipeline->push_constant_count; i++) {
    start_row(writer);
    add_number_cell(writer, 2, pipeline->push_constants[i]->offset);
    add_number_cell(writer, 10, pipeline->push_constants[i]->size);
    add_stage_cell(writer, 16, pipeline->push_constants[i]->stages);
  }
}

static void add_json_stages(Writer *writer, uint32_t stages) {
  json_open(writer->text, "stages", '[');
  for (uint32_t i = 0; i < writer->stage_count; i++)
    if (writer->stages[i]->stage & stages)
      json_string(writer->text, NULL, stage_name(writer->stages[i]));
  json_close(writer->text, ']');
  json_unsigned(writer->text, "stage_flags", stages);
}

static void add_json_binding(Writer *writer, const spvk_layout_binding *binding) {
  Text *text = writer->text;
  json_open(text, NULL, '{');
  json_unsigned(text, "set", binding->set);
  json_unsigned(text, "binding", binding->binding);
  json_string(text, "name", binding->name);
  json_string(text, "type", spvk_descriptor_type_name(binding->type));
  json_unsigned(text, "count", binding->count);
  json_bool(text, "runtime_array", binding->runtime_array);
  add_json_stages(writer, binding->stages);
  json_open(text, "access", '[');
  for (uint32_t bit = 0; *access_names[bit]; bit++)
    if (binding->access >> bit & 1) json_string(text, NULL, access_names[bit]);
  json_close(text, ']');
  json_open(text, "declarations", '[');
  for (uint32_t i = 0; i < binding->declaration_count; i++) {
    json_open(text, NULL, '{');
    json_string(text, "file", binding->declarations[i]->file);
    add_json_stages(writer, binding->declarations[i]->stages);
    write_binding_keys(text, &writer->scratch, binding->declarations[i]->binding);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_close(text, '}');
}

static void write_json(Writer *writer, const spvk_pipeline *pipeline) {
  Text *text = writer->text;
  json_open(text, NULL, '{');
  json_bool(text, "valid", pipeline->valid);
  json_open(text, "stages", '[');
  for (uint32_t i = 0; i < pipeline->stage_count; i++) {
    json_open(text, NULL, '{');
    json_string(text, "stage", stage_name(pipeline->stages[i]->entry_point));
    json_string(text, "entry_point", pipeline->stages[i]->entry_point->name);
    json_string(text, "file", pipeline->stages[i]->file);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_open(text, "bindings", '[');
  for (uint32_t i = 0; i < pipeline->binding_count; i++)
    add_json_binding(writer, pipeline->bindings[i]);
  json_close(text, ']');
  json_open(text, "push_constants", '[');
  for (uint32_t i = 0; i < pipeline->push_constant_count; i++) {
    json_open(text, NULL, '{');
    json_unsigned(text, "offset", pipeline->push_constants[i]->offset);
    json_unsigned(text, "size", pipeline->push_constants[i]->size);
    add_json_stages(writer, pipeline->push_constants[i]->stages);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_close(text, '}');
}

spvk_status spvk_write_pipeline(const spvk_pipeline *pipeline, spvk_format format,
                                spvk_writer writer, void *user) {
  if ((uint32_t)format > SPVK_FORMAT_JSON) return SPVK_BAD_ARGUMENT;
  Arena arena;
  arena_init(&arena, &whole_pipeline(pipeline)->arena.allocator, NULL);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  Writer layout = {.text = &text, .scratch = text_in(&arena)};
  find_stages(&layout, pipeline);
  if (format == SPVK_FORMAT_JSON)
    write_json(&layout, pipeline);
  else
    write_table(&layout, pipeline);
  text_add_char(&text, '\n');
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
