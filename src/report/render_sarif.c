/* Findings as a SARIF 2.1.0 log. */
#include "base/json.h"
#include "report/render.h"

typedef struct {
  Text *text;
  Text uri;
  LIST(const spvk_rule *) rules; /* those that fired */
} Log;

static void add_message(Text *text, const char *key, const char *message) {
  json_open(text, key, '{');
  json_string(text, "text", message);
  json_close(text, '}');
}

static bool is_plain_in_uri(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || strchr("-._~/", character);
}

static const char *uri_of(Log *log, const char *path) {
  static const char digits[] = "0123456789ABCDEF";
  log->uri.length = 0;
  if (*path == '/') text_add(&log->uri, "file://");
  for (; *path; path++) {
    const unsigned char byte = (unsigned char)*path;
    const char escape[] = {'%', digits[byte >> 4], digits[byte & 15]};
    if (*path == '\\')
      text_add_char(&log->uri, '/');
    else if (is_plain_in_uri(*path))
      text_add_char(&log->uri, *path);
    else
      text_add_chars(&log->uri, escape, sizeof escape);
  }
  return text_string(&log->uri);
}

/* In the source where that is known, and otherwise at a word of the module, if `offset` is one. */
static void add_physical_location(Log *log, const char *file, const spvk_source *source,
                                  uint32_t offset) {
  Text *text = log->text;
  const bool in_source = source->line && source->file;
  json_open(text, "physicalLocation", '{');
  json_open(text, "artifactLocation", '{');
  json_string(text, "uri", uri_of(log, in_source ? source->file : file));
  json_close(text, '}');
  if (in_source || offset) {
    json_open(text, "region", '{');
    json_unsigned(text, in_source ? "startLine" : "byteOffset",
                  in_source ? source->line : (uint64_t)4 * offset);
    if (in_source && source->column) json_unsigned(text, "startColumn", source->column);
    if (in_source && source->text) add_message(text, "snippet", source->text);
    json_close(text, '}');
  }
  json_close(text, '}');
}

static void add_locations(Log *log, const char *file, const spvk_source *source, uint32_t offset) {
  json_open(log->text, "locations", '[');
  json_open(log->text, NULL, '{');
  add_physical_location(log, file, source, offset);
  json_close(log->text, '}');
  json_close(log->text, ']');
}

static void add_notes(Log *log, const char *file, const spvk_finding *finding) {
  const spvk_note *note;
  json_open(log->text, "relatedLocations", '[');
  for (size_t i = 0; (note = spvk_finding_note(finding, i)); i++) {
    json_open(log->text, NULL, '{');
    json_unsigned(log->text, "id", i);
    add_message(log->text, "message", note->message);
    add_physical_location(log, file, &note->source, 0);
    json_close(log->text, '}');
  }
  json_close(log->text, ']');
}

static uint32_t rule_index(Log *log, const spvk_rule *rule) {
  uint32_t index = 0;
  while (index < log->rules.count && log->rules.items[index] != rule) index++;
  if (index == log->rules.count) LIST_ADD(log->text->arena, log->rules, rule);
  return index;
}

static void add_result(Log *log, const char *file, const spvk_finding *finding) {
  Text *text = log->text;
  json_open(text, NULL, '{');
  json_string(text, "ruleId", spvk_rule_name(finding->rule));
  json_unsigned(text, "ruleIndex", rule_index(log, finding->rule));
  json_string(text, "level", severity_name(finding->severity));
  add_message(text, "message", finding->message);
  add_locations(log, file, &finding->source, finding->offset);
  add_notes(log, file, finding);
  json_open(text, "properties", '{');
  json_string(text, "module", file);
  if (finding->instruction) json_unsigned(text, "instruction", finding->instruction);
  if (finding->vuid) json_string(text, "vuid", finding->vuid);
  json_close(text, '}');
  json_close(text, '}');
}

static void add_tool(Log *log) {
  Text *text = log->text;
  json_open(text, "tool", '{');
  json_open(text, "driver", '{');
  json_string(text, "name", "spvkit");
  json_string(text, "version", SPVK_VERSION);
  json_open(text, "rules", '[');
  for (uint32_t i = 0; i < log->rules.count; i++) {
    json_open(text, NULL, '{');
    json_string(text, "id", spvk_rule_name(log->rules.items[i]));
    add_message(text, "shortDescription", spvk_rule_summary(log->rules.items[i]));
    add_message(text, "help", spvk_rule_reference(log->rules.items[i]));
    json_close(text, '}');
  }
  text_add(text, "]}}");
}

static void add_invocation(Log *log, const spvk_file_report *files, size_t count) {
  Text *text = log->text;
  bool all_checked = true;
  json_open(text, "invocations", '[');
  json_open(text, NULL, '{');
  json_open(text, "toolExecutionNotifications", '[');
  for (size_t i = 0; i < count; i++) {
    if (!files[i].failure) continue;
    all_checked = false;
    json_open(text, NULL, '{');
    json_string(text, "level", "error");
    add_message(text, "message", files[i].failure);
    add_locations(log, files[i].file, &(const spvk_source){0}, 0);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_bool(text, "executionSuccessful", all_checked);
  text_add(text, "}]");
}

void render_sarif(Text *text, const spvk_file_report *files, size_t count) {
  Log log = {.text = text, .uri = text_in(text->arena)};
  json_open(text, NULL, '{');
  json_string(text, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_string(text, "version", "2.1.0");
  json_open(text, "runs", '[');
  json_open(text, NULL, '{');
  json_open(text, "results", '[');
  for (size_t i = 0; i < count; i++)
    for (size_t n = 0; n < spvk_report_count(files[i].report); n++)
      add_result(&log, files[i].file, spvk_report_finding(files[i].report, n));
  json_close(text, ']');
  add_tool(&log);
  add_invocation(&log, files, count);
  text_add(text, "}]}\n");
}
