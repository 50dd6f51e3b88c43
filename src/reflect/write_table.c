/* A reflection as tables for people to read. */
#include "base/limits.h"
#include "grammar/grammar.h"
#include "reflect/spelling.h"

/* Where the columns start. A long cell pushes the rest of its row along. */
enum { SECOND_COLUMN = 9, NAME_COLUMN = 18, TYPE_COLUMN = 46, DETAIL_COLUMN = 72 };

typedef struct {
  Text *text;
  uint32_t line_start;
} Table;

static void start_row(Table *table, uint32_t indent) {
  if (table->text->length) text_add_char(table->text, '\n');
  text_drain_some(table->text);
  table->line_start = table->text->length;
  text_add_repeated(table->text, ' ', indent);
}

static void go_to(Table *table, uint32_t column) {
  const uint32_t used = table->text->length - table->line_start;
  text_add_repeated(table->text, ' ', used < column ? column - used : 1);
}

static void add_name(Table *table, const char *name) {
  text_add_printable(table->text, *name ? name : "-", *name ? strlen(name) : 1, LIMIT_SHOWN_NAME);
}

static void add_labelled(Table *table, const char *label, uint64_t value) {
  text_add(table->text, label);
  text_add_unsigned(table->text, value);
}

static void add_heading(Table *table, uint32_t indent, const char *heading) {
  if (!indent) start_row(table, 0);
  start_row(table, indent);
  text_add(table->text, heading);
}

static void add_name_and_type(Table *table, uint32_t depth, const char *name,
                              const spvk_data_type *type) {
  go_to(table, NAME_COLUMN + 2 * depth);
  add_name(table, name);
  go_to(table, TYPE_COLUMN);
  add_data_type(table->text, type);
}

static void add_bits(Table *table, uint32_t bits, const BitName *names) {
  for (; **names; names++, bits >>= 1) {
    if (!(bits & 1)) continue;
    go_to(table, DETAIL_COLUMN);
    text_add(table->text, *names);
  }
}

static void add_flag(Table *table, bool present, const char *word) {
  if (!present) return;
  go_to(table, DETAIL_COLUMN);
  text_add(table->text, word);
}

/* For a row whose details have begun. */
static void add_memory_qualifiers(Table *table, uint32_t bits, bool relaxed_precision) {
  for (const BitName *name = memory_qualifier_names; **name; name++, bits >>= 1) {
    if (bits & 1) text_add(table->text, ", ");
    if (bits & 1) text_add(table->text, *name);
  }
  if (relaxed_precision) text_add(table->text, ", relaxed_precision");
}

/* The recursion ends at LIMIT_REFLECTED_DEPTH. */
static void add_members(Table *table, const spvk_member *parent, uint32_t depth) {
  for (uint32_t i = 0; i < parent->member_count; i++) {
    const spvk_member *member = parent->members[i];
    start_row(table, 0);
    add_name_and_type(table, depth, member->name, member->type);
    go_to(table, DETAIL_COLUMN);
    add_labelled(table, "offset ", member->absolute_offset);
    add_labelled(table, ", size ", member->size);
    if (member->padded_size != member->size)
      add_labelled(table, ", padded to ", member->padded_size);
    if (member->type->dimension_count)
      add_labelled(table, ", stride ", member->type->dimensions[0].stride);
    if (member->type->columns > 1)
      add_labelled(table, member->row_major ? ", row stride " : ", column stride ",
                   member->matrix_stride);
    if (member->reference) add_labelled(table, ", to %", member->reference->type_id);
    add_memory_qualifiers(table, member->qualifiers, member->relaxed_precision);
    if (!member->used) text_add(table->text, ", unused");
    add_members(table, member, depth + 1);
  }
}

static void start_binding(Table *table, const spvk_binding *binding) {
  start_row(table, 4);
  text_add_unsigned(table->text, binding->set);
  go_to(table, SECOND_COLUMN);
  text_add_unsigned(table->text, binding->binding);
  go_to(table, NAME_COLUMN);
  add_name(table, *binding->name || !binding->block ? binding->name : binding->block->name);
  go_to(table, TYPE_COLUMN);
  text_add(table->text, spvk_descriptor_type_name(binding->type));
  if (!binding->data_type->dimension_count) return;
  text_add_char(table->text, '[');
  if (binding->count) text_add_unsigned(table->text, binding->count);
  text_add_char(table->text, ']');
}

static void add_binding(Table *table, const spvk_binding *binding) {
  start_binding(table, binding);
  if (binding->image || binding->block) go_to(table, DETAIL_COLUMN);
  if (binding->image) {
    text_add(table->text, enumerant_name(SPVK_KIND_Dim, binding->image->dim));
    if (binding->image->arrayed) text_add(table->text, ", arrayed");
    if (binding->image->multisampled) text_add(table->text, ", multisampled");
    if (binding->image->format) text_add(table->text, ", ");
    if (binding->image->format)
      text_add(table->text, enumerant_name(SPVK_KIND_ImageFormat, binding->image->format));
    add_memory_qualifiers(table, binding->qualifiers, binding->relaxed_precision);
  }
  if (!binding->block) return;
  add_labelled(table, "size ", binding->block->size);
  add_memory_qualifiers(table, binding->qualifiers, binding->relaxed_precision);
  add_members(table, binding->block, 1);
}

static void add_numbered_flag(Table *table, const char *label, uint32_t value) {
  add_flag(table, value != SPVK_NONE, label);
  if (value != SPVK_NONE) text_add_unsigned(table->text, value);
}

static void add_variable_details(Table *table, const spvk_variable *variable, uint32_t depth) {
  const uint32_t storage_class = variable->storage_class;
  if (!depth && storage_class != StorageClass_Input && !variable->is_output) {
    add_flag(table, true, enumerant_name(SPVK_KIND_StorageClass, storage_class));
    add_labelled(table, ", size ", variable->size);
  }
  add_bits(table, variable->qualifiers, qualifier_names);
  add_flag(table, variable->relaxed_precision, "relaxed_precision");
  add_flag(table, variable->passthrough, "passthrough");
  if (variable->view_count) add_numbered_flag(table, "views=", variable->view_count);
  if (variable->stream) add_numbered_flag(table, "stream=", variable->stream);
  if (variable->xfb_offset != SPVK_NONE) {
    add_numbered_flag(table, "xfb_buffer=", variable->xfb_buffer);
    add_numbered_flag(table, "xfb_offset=", variable->xfb_offset);
    add_numbered_flag(table, "xfb_stride=", variable->xfb_stride);
  }
  if (*variable->semantic) go_to(table, DETAIL_COLUMN);
  if (*variable->semantic) add_name(table, variable->semantic);
  add_flag(table, !variable->used, "unused");
}

static void add_variables(Table *table, const char *heading, const spvk_variable *const *variables,
                          uint32_t count, uint32_t depth) {
  if (count && heading) add_heading(table, 2, heading);
  for (uint32_t i = 0; i < count; i++) {
    const spvk_variable *variable = variables[i];
    const bool built_in = variable->built_in != SPVK_NONE;
    start_row(table, 4);
    if (built_in) text_add(table->text, variable->is_output ? "out" : "in");
    if (variable->location != SPVK_NONE) text_add_unsigned(table->text, variable->location);
    if (variable->component) add_labelled(table, ".", variable->component);
    add_name_and_type(table, depth,
                      built_in ? enumerant_name(SPVK_KIND_BuiltIn, variable->built_in)
                               : variable->name,
                      variable->type);
    if (variable->arrayed && !depth) add_labelled(table, " x ", variable->arrayed_length);
    add_variable_details(table, variable, depth);
    add_variables(table, NULL, variable->members, variable->member_count, depth + 1);
  }
}

static void add_push_constants(Table *table, const spvk_push_constants *push, const char *remark) {
  add_heading(table, 2, "Push constants: ");
  add_labelled(table, "offset ", push->offset);
  add_labelled(table, ", size ", push->size);
  text_add(table->text, remark);
  add_members(table, push->block, 0);
}

static void add_resources(Table *table, const spvk_entry_point *entry) {
  if (entry->binding_count || entry->untouched_binding_count) add_heading(table, 2, "Uses");
  for (uint32_t i = 0; i < entry->binding_count; i++) {
    start_binding(table, entry->bindings[i]->binding);
    add_bits(table, entry->bindings[i]->access, access_names);
  }
  for (uint32_t i = 0; i < entry->untouched_binding_count; i++) {
    start_binding(table, entry->untouched_bindings[i]);
    add_flag(table, true, "only listed");
  }
  for (uint32_t i = 0; i < entry->heap_access_count; i++) {
    const spvk_heap_access *access = entry->heap_accesses[i];
    add_heading(table, 2, access->sampler_heap ? "Sampler heap: " : "Resource heap: ");
    text_add(table->text, spvk_descriptor_type_name(access->type));
    if (access->index != SPVK_NONE) add_labelled(table, " at index ", access->index);
  }
  for (uint32_t i = 0; i < entry->push_constant_count; i++)
    add_push_constants(table, entry->push_constants[i], "");
  for (uint32_t i = 0; i < entry->untouched_push_constant_count; i++)
    add_push_constants(table, entry->untouched_push_constants[i], ", only listed");
  for (uint32_t i = 0; i < entry->shader_record_count; i++) {
    add_heading(table, 2, "Shader record: ");
    add_labelled(table, "size ", entry->shader_records[i]->block->size);
    add_members(table, entry->shader_records[i]->block, 0);
  }
  if (!entry->workgroup_memory_size) return;
  add_heading(table, 2, "Workgroup memory: ");
  add_labelled(table, "size ", entry->workgroup_memory_size);
}

static void add_entry_point(Table *table, const spvk_entry_point *entry) {
  add_heading(table, 0, "Entry point ");
  add_name(table, entry->name);
  text_add(table->text, ": ");
  text_add(table->text, enumerant_name(SPVK_KIND_ExecutionModel, entry->model));
  for (uint32_t i = 0; i < 3 && entry->local_size[0]; i++) {
    add_labelled(table, i ? " x " : ", workgroup ", entry->local_size[i]);
    if (entry->local_size_spec_ids[i] == SPVK_NONE) continue;
    add_labelled(table, " (constant ", entry->local_size_spec_ids[i]);
    text_add_char(table->text, ')');
  }
  for (uint32_t i = 0; i < entry->mode_count; i++) {
    const spvk_mode *mode = entry->modes[i];
    if (mode->mode == ExecutionMode_LocalSize || mode->mode == ExecutionMode_LocalSizeId) continue;
    text_add(table->text, ", ");
    text_add(table->text, enumerant_name(SPVK_KIND_ExecutionMode, mode->mode));
    for (uint32_t n = 0; n < mode->operand_count; n++) add_labelled(table, " ", mode->operands[n]);
  }
  add_resources(table, entry);
  add_variables(table, "Inputs", entry->inputs, entry->input_count, 0);
  add_variables(table, "Outputs", entry->outputs, entry->output_count, 0);
  add_variables(table, "Built-ins", entry->built_ins, entry->built_in_count, 0);
  add_variables(table, "Payloads", entry->payloads, entry->payload_count, 0);
}

static void add_spec_constant(Table *table, const spvk_spec_constant *constant) {
  start_row(table, 4);
  text_add_unsigned(table->text, constant->spec_id);
  add_name_and_type(table, 0, constant->name, constant->type);
  go_to(table, DETAIL_COLUMN);
  add_constant_value(table->text, constant, constant->bits);
  if (constant->bits != constant->default_bits) {
    text_add(table->text, ", by default ");
    add_constant_value(table->text, constant, constant->default_bits);
  }
  for (const spvk_spec_constant *alias = constant->next_alias; alias; alias = alias->next_alias) {
    if (*alias->name) text_add(table->text, ", also named ");
    if (*alias->name) add_name(table, alias->name);
  }
}

void write_reflection_table(Text *text, const Selection *selection) {
  const spvk_reflection *reflection = selection->reflection;
  Table table = {text, 0};
  if (selection->file) {
    text_add(text, "File: ");
    text_add_printable(text, selection->file, strlen(selection->file), SIZE_MAX);
    text_add_char(text, '\n');
  }
  text_add(text, "Source: ");
  text_add(text, enumerant_name(SPVK_KIND_SourceLanguage, reflection->source_language));
  if (reflection->source_version) add_labelled(&table, " ", reflection->source_version);
  if (*reflection->source_file) text_add(text, ", ");
  if (*reflection->source_file) add_name(&table, reflection->source_file);
  if (selection->binding_count) add_heading(&table, 0, "Bindings\n    set  binding");
  for (uint32_t i = 0; i < selection->binding_count; i++)
    add_binding(&table, selection->bindings[i]);
  if (reflection->spec_constant_count) add_heading(&table, 0, "Specialization constants");
  for (uint32_t i = 0; i < reflection->spec_constant_count; i++)
    add_spec_constant(&table, reflection->spec_constants[i]);
  if (reflection->reference_count) add_heading(&table, 0, "Buffer references");
  for (uint32_t i = 0; i < reflection->reference_count; i++) {
    const spvk_member *block = reflection->references[i];
    start_row(&table, 4);
    add_labelled(&table, "%", block->type_id);
    add_name_and_type(&table, 0, block->name, block->type);
    add_members(&table, block, 1);
  }
  for (uint32_t i = 0; i < selection->entry_point_count; i++)
    add_entry_point(&table, selection->entry_points[i]);
  text_add_char(text, '\n');
}
