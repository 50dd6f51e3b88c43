/* A reflection as one line of JSON. The recursion into members ends at LIMIT_REFLECTED_DEPTH. */
#include "base/json.h"
#include "grammar/grammar.h"
#include "reflect/spelling.h"

typedef struct {
  Text *text;
  Text *scratch;
} Json;

#define ADD_LIST(json, key, items, count, add_item)                                                \
  do {                                                                                             \
    json_open((json)->text, key, '[');                                                             \
    for (uint32_t item = 0; item < (count); item++) add_item(json, (items)[item]);                 \
    json_close((json)->text, ']');                                                                 \
  } while (0)

static void add_number(Json *json, uint32_t value) { json_unsigned(json->text, NULL, value); }

static void add_if_given(Json *json, const char *key, uint32_t value) {
  if (value != SPVK_NONE) json_unsigned(json->text, key, value);
}

static void add_if_named(Json *json, const char *key, const char *value) {
  if (*value) json_string(json->text, key, value);
}

static void add_bits(Json *json, const char *key, uint32_t bits, const BitName *names) {
  json_open(json->text, key, '[');
  for (; **names; names++, bits >>= 1)
    if (bits & 1) json_string(json->text, NULL, *names);
  json_close(json->text, ']');
}

static void add_type_name(Json *json, const char *key, const spvk_data_type *type) {
  json->scratch->length = 0;
  add_data_type(json->scratch, type);
  json_string(json->text, key, text_string(json->scratch));
}

static void add_dimension(Json *json, spvk_dimension dimension) {
  json_open(json->text, NULL, '{');
  json_unsigned(json->text, "length", dimension.length);
  json_unsigned(json->text, "stride", dimension.stride);
  json_close(json->text, '}');
}

static void add_type_parts(Json *json, const char *key, const spvk_data_type *type) {
  static const char bases[][8] = {"opaque", "bool", "int", "uint", "float", "struct", "pointer"};
  Text *text = json->text;
  json_open(text, key, '{');
  json_string(text, "base", bases[type->base]);
  json_unsigned(text, "width", type->width);
  json_unsigned(text, "rows", type->rows);
  json_unsigned(text, "columns", type->columns);
  if (type->encoding != SPVK_ENCODING_IEEE)
    json_string(text, "encoding", enumerant_name(SPVK_KIND_FPEncoding, type->encoding));
  if (type->base == SPVK_TYPE_STRUCT) json_unsigned(text, "id", type->id);
  if (type->base == SPVK_TYPE_STRUCT) json_string(text, "name", type->name);
  ADD_LIST(json, "array", type->dimensions, type->dimension_count, add_dimension);
  json_close(text, '}');
}

static void add_type(Json *json, const spvk_data_type *type) {
  add_type_name(json, "type", type);
  add_type_parts(json, "data_type", type);
  if (type->dimension_count)
    ADD_LIST(json, "array", type->dimensions, type->dimension_count, add_dimension);
}

static void add_member(Json *json, const spvk_member *member) {
  Text *text = json->text;
  json_open(text, NULL, '{');
  json_string(text, "name", member->name);
  add_type(json, member->type);
  json_unsigned(text, "offset", member->offset);
  json_unsigned(text, "absolute_offset", member->absolute_offset);
  json_unsigned(text, "size", member->size);
  json_unsigned(text, "padded_size", member->padded_size);
  if (member->type->columns > 1) {
    json_unsigned(text, "matrix_stride", member->matrix_stride);
    json_bool(text, "row_major", member->row_major);
  }
  json_bool(text, "used", member->used);
  add_bits(json, "qualifiers", member->qualifiers, memory_qualifier_names);
  json_bool(text, "relaxed_precision", member->relaxed_precision);
  if (member->reference) json_unsigned(text, "reference", member->reference->type_id);
  if (member->type->base == SPVK_TYPE_STRUCT)
    ADD_LIST(json, "members", member->members, member->member_count, add_member);
  json_close(text, '}');
}

static void add_block(Json *json, const spvk_member *block) {
  json_string(json->text, "name", block->name);
  json_unsigned(json->text, "size", block->size);
  ADD_LIST(json, "members", block->members, block->member_count, add_member);
}

static void add_reference(Json *json, const spvk_member *block) {
  json_open(json->text, NULL, '{');
  json_unsigned(json->text, "id", block->type_id);
  add_type(json, block->type);
  if (block->reference) json_unsigned(json->text, "reference", block->reference->type_id);
  add_block(json, block);
  json_close(json->text, '}');
}

static void identify_binding(Json *json, const spvk_binding *binding) {
  json_unsigned(json->text, "set", binding->set);
  json_unsigned(json->text, "binding", binding->binding);
  json_string(json->text, "name", binding->name);
  json_unsigned(json->text, "id", binding->id);
}

/* Opens an object that says which binding is meant. */
static void open_binding(Json *json, const char *key, const spvk_binding *binding) {
  json_open(json->text, key, '{');
  identify_binding(json, binding);
}

static void add_binding_identity(Json *json, const spvk_binding *sampler) {
  open_binding(json, NULL, sampler);
  json_close(json->text, '}');
}

static void add_image(Json *json, const spvk_image_traits *image) {
  Text *text = json->text;
  json_open(text, "image", '{');
  json_string(text, "dim", enumerant_name(SPVK_KIND_Dim, image->dim));
  json_unsigned(text, "depth", image->depth);
  json_bool(text, "arrayed", image->arrayed);
  json_bool(text, "multisampled", image->multisampled);
  json_unsigned(text, "sampled", image->sampled);
  json_string(text, "format", enumerant_name(SPVK_KIND_ImageFormat, image->format));
  add_type_name(json, "texel", image->texel);
  add_type_parts(json, "texel_type", image->texel);
  json_close(text, '}');
}

void write_binding_keys(Text *text, Text *scratch, const spvk_binding *binding) {
  Json *json = &(Json){text, scratch};
  identify_binding(json, binding);
  json_string(text, "type", spvk_descriptor_type_name(binding->type));
  json_unsigned(text, "count", binding->count);
  json_bool(text, "non_writable", binding->non_writable);
  json_bool(text, "non_readable", binding->non_readable);
  json_bool(text, "aliased", binding->next_alias);
  add_bits(json, "qualifiers", binding->qualifiers, memory_qualifier_names);
  json_bool(text, "relaxed_precision", binding->relaxed_precision);
  add_type_parts(json, "data_type", binding->data_type);
  add_if_given(json, "input_attachment_index", binding->input_attachment_index);
  add_if_named(json, "user_type", binding->user_type);
  if (binding->counter) {
    open_binding(json, "counter", binding->counter);
    json_close(text, '}');
  }
  if (binding->image) add_image(json, binding->image);
  if (binding->block) {
    json_open(text, "block", '{');
    add_block(json, binding->block);
    json_close(text, '}');
  }
}

static void add_binding(Json *json, const spvk_binding *binding) {
  json_open(json->text, NULL, '{');
  write_binding_keys(json->text, json->scratch, binding);
  json_close(json->text, '}');
}

static void add_value(Json *json, const char *key, const spvk_spec_constant *constant,
                      uint64_t bits) {
  json->scratch->length = 0;
  if (add_constant_value(json->scratch, constant, bits))
    json_raw(json->text, key, text_string(json->scratch));
  else
    json_string(json->text, key, text_string(json->scratch));
}

static void open_spec_constant(Json *json, const spvk_spec_constant *constant) {
  json_open(json->text, NULL, '{');
  json_unsigned(json->text, "id", constant->spec_id);
  json_string(json->text, "name", constant->name);
  add_type(json, constant->type);
  add_value(json, "default", constant, constant->default_bits);
  add_value(json, "value", constant, constant->bits);
}

static void add_spec_constant(Json *json, const spvk_spec_constant *constant) {
  open_spec_constant(json, constant);
  if (constant->next_alias) {
    json_open(json->text, "aliases", '[');
    while ((constant = constant->next_alias)) {
      open_spec_constant(json, constant);
      json_close(json->text, '}');
    }
    json_close(json->text, ']');
  }
  json_close(json->text, '}');
}

static void add_use(Json *json, const spvk_binding_use *use) {
  open_binding(json, NULL, use->binding);
  json_string(json->text, "type", spvk_descriptor_type_name(use->binding->type));
  json_unsigned(json->text, "count", use->binding->count);
  add_bits(json, "access", use->access, access_names);
  ADD_LIST(json, "indices", use->indices, use->index_count, add_number);
  ADD_LIST(json, "samplers", use->samplers, use->sampler_count, add_binding_identity);
  json_close(json->text, '}');
}

static void add_push_constants(Json *json, const spvk_push_constants *push) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "name", push->name);
  json_unsigned(json->text, "offset", push->offset);
  json_unsigned(json->text, "size", push->size);
  ADD_LIST(json, "members", push->block->members, push->block->member_count, add_member);
  json_close(json->text, '}');
}

static void add_shader_record(Json *json, const spvk_shader_record *record) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "name", record->name);
  json_bool(json->text, "used", record->used);
  json_open(json->text, "block", '{');
  add_block(json, record->block);
  json_close(json->text, '}');
  json_close(json->text, '}');
}

static void add_feedback(Json *json, const spvk_variable *variable) {
  add_if_given(json, "stream", variable->stream);
  if (variable->xfb_offset == SPVK_NONE) return;
  json_open(json->text, "xfb", '{');
  json_unsigned(json->text, "buffer", variable->xfb_buffer);
  json_unsigned(json->text, "offset", variable->xfb_offset);
  add_if_given(json, "stride", variable->xfb_stride);
  json_close(json->text, '}');
}

static void add_variable(Json *json, const spvk_variable *variable) {
  Text *text = json->text;
  json_open(text, NULL, '{');
  if (variable->built_in != SPVK_NONE) {
    json_string(text, "built_in", enumerant_name(SPVK_KIND_BuiltIn, variable->built_in));
    json_string(text, "direction", variable->is_output ? "output" : "input");
  } else {
    add_if_given(json, "location", variable->location);
    json_unsigned(text, "component", variable->component);
    json_unsigned(text, "location_count", variable->location_count);
    if (variable->index) json_unsigned(text, "index", variable->index);
  }
  json_string(text, "name", variable->name);
  json_string(text, "format", spvk_vertex_format_name(variable->format));
  add_type_name(json, "type", variable->type);
  add_type_parts(json, "data_type", variable->type);
  add_bits(json, "qualifiers", variable->qualifiers, qualifier_names);
  json_bool(text, "relaxed_precision", variable->relaxed_precision);
  json_bool(text, "used", variable->used);
  add_bits(json, "access", variable->access, access_names);
  if (variable->arrayed) json_unsigned(text, "arrayed_length", variable->arrayed_length);
  if (variable->view_count) json_unsigned(text, "view_count", variable->view_count);
  if (variable->passthrough) json_bool(text, "passthrough", true);
  add_if_named(json, "semantic", variable->semantic);
  add_feedback(json, variable);
  if (variable->member_count)
    ADD_LIST(json, "members", variable->members, variable->member_count, add_variable);
  json_close(text, '}');
}

static void add_payload_member(Json *json, const spvk_variable *member);

static void open_payload(Json *json, const spvk_variable *payload) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "name", payload->name);
  add_type_name(json, "type", payload->type);
  add_type_parts(json, "data_type", payload->type);
  if (payload->member_count)
    ADD_LIST(json, "members", payload->members, payload->member_count, add_payload_member);
}

static void add_payload_member(Json *json, const spvk_variable *member) {
  open_payload(json, member);
  json_close(json->text, '}');
}

static void add_payload(Json *json, const spvk_variable *payload) {
  open_payload(json, payload);
  json_string(json->text, "storage_class",
              enumerant_name(SPVK_KIND_StorageClass, payload->storage_class));
  add_if_given(json, "location", payload->location);
  json_unsigned(json->text, "size", payload->size);
  json_bool(json->text, "used", payload->used);
  json_close(json->text, '}');
}

static void add_number_or_null(Json *json, uint32_t value) {
  if (value == SPVK_NONE)
    json_string(json->text, NULL, NULL);
  else
    add_number(json, value);
}

static void add_mode(Json *json, const spvk_mode *mode) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "mode", enumerant_name(SPVK_KIND_ExecutionMode, mode->mode));
  ADD_LIST(json, "operands", mode->operands, mode->operand_count, add_number);
  json_close(json->text, '}');
}

static void add_heap_access(Json *json, const spvk_heap_access *access) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "heap", access->sampler_heap ? "sampler" : "resource");
  json_string(json->text, "type", spvk_descriptor_type_name(access->type));
  add_if_given(json, "index", access->index);
  json_close(json->text, '}');
}

static void add_entry_point(Json *json, const spvk_entry_point *entry) {
  json_open(json->text, NULL, '{');
  json_string(json->text, "name", entry->name);
  json_string(json->text, "stage", enumerant_name(SPVK_KIND_ExecutionModel, entry->model));
  ADD_LIST(json, "local_size", entry->local_size, 3, add_number);
  ADD_LIST(json, "local_size_spec_ids", entry->local_size_spec_ids, 3, add_number_or_null);
  json_unsigned(json->text, "workgroup_memory_size", entry->workgroup_memory_size);
  ADD_LIST(json, "bindings", entry->bindings, entry->binding_count, add_use);
  ADD_LIST(json, "push_constants", entry->push_constants, entry->push_constant_count,
           add_push_constants);
  ADD_LIST(json, "untouched_bindings", entry->untouched_bindings, entry->untouched_binding_count,
           add_binding_identity);
  ADD_LIST(json, "untouched_push_constants", entry->untouched_push_constants,
           entry->untouched_push_constant_count, add_push_constants);
  ADD_LIST(json, "shader_records", entry->shader_records, entry->shader_record_count,
           add_shader_record);
  ADD_LIST(json, "payloads", entry->payloads, entry->payload_count, add_payload);
  ADD_LIST(json, "inputs", entry->inputs, entry->input_count, add_variable);
  ADD_LIST(json, "outputs", entry->outputs, entry->output_count, add_variable);
  ADD_LIST(json, "built_ins", entry->built_ins, entry->built_in_count, add_variable);
  ADD_LIST(json, "modes", entry->modes, entry->mode_count, add_mode);
  ADD_LIST(json, "heap_accesses", entry->heap_accesses, entry->heap_access_count, add_heap_access);
  json_close(json->text, '}');
}

void write_reflection_json(Text *text, const Selection *selection) {
  const spvk_reflection *reflection = selection->reflection;
  Text scratch = text_in(text->arena);
  Json json = {text, &scratch};
  json_open(text, NULL, '{');
  if (selection->file) json_string(text, "file", selection->file);
  add_if_named(&json, "warning", reflection->warning);
  json_open(text, "source", '{');
  json_string(text, "language",
              enumerant_name(SPVK_KIND_SourceLanguage, reflection->source_language));
  json_unsigned(text, "version", reflection->source_version);
  json_string(text, "file", reflection->source_file);
  json_close(text, '}');
  ADD_LIST(&json, "bindings", selection->bindings, selection->binding_count, add_binding);
  ADD_LIST(&json, "spec_constants", reflection->spec_constants, reflection->spec_constant_count,
           add_spec_constant);
  ADD_LIST(&json, "entry_points", selection->entry_points, selection->entry_point_count,
           add_entry_point);
  ADD_LIST(&json, "references", reflection->references, reflection->reference_count, add_reference);
  text_add(text, "}\n");
}
