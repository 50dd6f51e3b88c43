/* Findings as one JSON object for each file. Every key is always there, as null if need be. */
#include "base/json.h"
#include "report/render.h"

void add_json_known(Text *text, const char *key, uint32_t value) {
  if (value)
    json_unsigned(text, key, value);
  else
    json_raw(text, key, "null");
}

void add_json_source(Text *text, const char *key, const spvk_source *source) {
  if (!source->line) {
    json_raw(text, key, "null");
    return;
  }
  json_open(text, key, '{');
  json_string(text, "file", source->file);
  json_unsigned(text, "line", source->line);
  add_json_known(text, "column", source->column);
  json_string(text, "text", source->text);
  json_close(text, '}');
}

static void add_ids(Text *text, const spvk_finding *finding) {
  const spvk_named_id *named;
  json_open(text, "ids", '[');
  for (size_t i = 0; (named = spvk_finding_id(finding, i)); i++) {
    json_open(text, NULL, '{');
    json_string(text, "name", named->name);
    json_unsigned(text, "id", named->id);
    json_close(text, '}');
  }
  json_close(text, ']');
}

static void add_finding(Text *text, const spvk_finding *finding) {
  json_open(text, NULL, '{');
  json_string(text, "rule", spvk_rule_name(finding->rule));
  json_string(text, "severity", severity_name(finding->severity));
  json_string(text, "message", finding->message);
  json_string(text, "vuid", finding->vuid);
  add_json_known(text, "instruction", finding->instruction);
  json_string(text, "instruction_text", finding->instruction_text);
  json_string(text, "function", finding->function);
  add_json_source(text, "source", &finding->source);
  add_json_source(text, "assembly", &finding->assembly);
  add_ids(text, finding);
  json_open(text, "notes", '[');
  const spvk_note *note;
  for (size_t i = 0; (note = spvk_finding_note(finding, i)); i++) {
    json_open(text, NULL, '{');
    json_string(text, "message", note->message);
    add_json_known(text, "instruction", note->instruction);
    add_json_source(text, "source", &note->source);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_close(text, '}');
}

static bool is_valid(const spvk_file_report *file) {
  for (size_t i = 0; i < spvk_report_count(file->report); i++)
    if (spvk_report_finding(file->report, i)->severity == SPVK_SEVERITY_ERROR) return false;
  return !file->failure;
}

void render_json(Text *text, const spvk_file_report *file) {
  json_open(text, NULL, '{');
  json_string(text, "file", file->file);
  json_bool(text, "valid", is_valid(file));
  json_open(text, "findings", '[');
  for (size_t i = 0; i < spvk_report_count(file->report); i++)
    add_finding(text, spvk_report_finding(file->report, i));
  json_close(text, ']');
  json_bool(text, "cut_short", spvk_report_is_cut_short(file->report));
  json_string(text, "chosen_env", file->chosen_env);
  json_string(text, "error", file->failure);
  json_close(text, '}');
  text_add_char(text, '\n');
}
