/* Findings as a SARIF 2.1.0 log. */
#include "base/json.h"
#include "report/render.h"

static void add_text(Text *text, const char *key, const char *value) {
  json_open(text, key, '{');
  json_string(text, "text", value);
  json_close(text, '}');
}

/* In a message a single brace would start a placeholder. */
static void add_doubling_braces(Text *phrase, const char *words) {
  for (; *words; words++) text_add_repeated(phrase, *words, *words == '{' || *words == '}' ? 2 : 1);
}

static void add_message(Sarif *log, const char *key, const char *message) {
  log->phrase.length = 0;
  add_doubling_braces(&log->phrase, message);
  add_text(log->text, key, text_string(&log->phrase));
}

static bool is_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static bool is_separator(char character) { return character == '/' || character == '\\'; }

static bool is_plain_in_uri(char character) {
  return is_letter(character) || (character >= '0' && character <= '9') ||
         strchr("-._~", character);
}

/* Adds the start of an absolute path's URI, and gives the rest of the path. A module may come from
 * any system, so the path's form decides, and not the host. */
static const char *start_uri(Text *uri, const char *path) {
  if (strncmp(path, "\\\\?\\UNC\\", 8) == 0) {
    text_add(uri, "file://");
    return path + 8;
  }
  if (strncmp(path, "\\\\?\\", 4) == 0) path += 4;
  if (is_letter(path[0]) && path[1] == ':' && is_separator(path[2])) {
    text_add(uri, "file:///");
    text_add_chars(uri, path, 2);
    return path + 2;
  }
  const bool names_server = path[0] == '\\' && path[1] == '\\';
  if (is_separator(path[0])) text_add(uri, names_server ? "file:" : "file://");
  return path;
}

static const char *uri_of(Sarif *log, const char *path) {
  static const char digits[] = "0123456789ABCDEF";
  Text *uri = &log->phrase;
  uri->length = 0;
  for (path = start_uri(uri, path); *path; path++) {
    const unsigned char byte = (unsigned char)*path;
    const char escape[] = {'%', digits[byte >> 4], digits[byte & 15]};
    if (is_separator(*path))
      text_add_char(uri, '/');
    else if (is_plain_in_uri(*path))
      text_add_char(uri, *path);
    else
      text_add_chars(uri, escape, sizeof escape);
  }
  return text_string(uri);
}

/* In the source where that is known, and otherwise at a word of the module, if `offset` is one.
 * GitHub takes no result without a line, so a binary has a line 1. */
static void add_physical_location(Sarif *log, const char *file, const spvk_source *source,
                                  uint32_t offset) {
  Text *text = log->text;
  const bool in_source = source->line && source->file;
  json_open(text, "physicalLocation", '{');
  json_open(text, "artifactLocation", '{');
  json_string(text, "uri", uri_of(log, in_source ? source->file : file));
  json_close(text, '}');
  json_open(text, "region", '{');
  json_unsigned(text, "startLine", in_source ? source->line : 1);
  if (in_source && source->column) json_unsigned(text, "startColumn", source->column);
  if (in_source && source->text) add_text(text, "snippet", source->text);
  if (!in_source && offset) json_unsigned(text, "byteOffset", (uint64_t)4 * offset);
  json_close(text, '}');
  json_close(text, '}');
}

static void add_locations(Sarif *log, const char *file, const spvk_source *source,
                          uint32_t offset) {
  json_open(log->text, "locations", '[');
  json_open(log->text, NULL, '{');
  add_physical_location(log, file, source, offset);
  json_close(log->text, '}');
  json_close(log->text, ']');
}

static void add_notes(Sarif *log, const char *file, const spvk_finding *finding) {
  const spvk_note *note;
  json_open(log->text, "relatedLocations", '[');
  for (size_t i = 0; (note = spvk_finding_note(finding, i)); i++) {
    json_open(log->text, NULL, '{');
    json_unsigned(log->text, "id", i);
    add_message(log, "message", note->message);
    add_physical_location(log, file, &note->source, 0);
    json_close(log->text, '}');
  }
  json_close(log->text, ']');
}

static uint32_t rule_index(Sarif *log, const spvk_rule *rule) {
  uint32_t index = 0;
  while (index < log->rules.count && log->rules.items[index] != rule) index++;
  if (index == log->rules.count) LIST_ADD(log->text->arena, log->rules, rule);
  return index;
}

static void add_result(Sarif *log, const char *file, const spvk_finding *finding) {
  Text *text = log->text;
  json_open(text, NULL, '{');
  json_string(text, "ruleId", spvk_rule_name(finding->rule));
  json_unsigned(text, "ruleIndex", rule_index(log, finding->rule));
  json_string(text, "level", severity_name(finding->severity));
  add_message(log, "message", finding->message);
  add_locations(log, file, &finding->source, finding->offset);
  add_notes(log, file, finding);
  json_open(text, "properties", '{');
  json_string(text, "module", file);
  if (finding->instruction) json_unsigned(text, "instruction", finding->instruction);
  if (finding->vuid) json_string(text, "vuid", finding->vuid);
  json_close(text, '}');
  json_close(text, '}');
}

/* The summary, and then where the rule comes from. */
static void add_description(Sarif *log, const char *key, const spvk_rule *rule) {
  Text *phrase = &log->phrase;
  phrase->length = 0;
  add_doubling_braces(phrase, spvk_rule_summary(rule));
  text_add(phrase, " See ");
  add_doubling_braces(phrase, spvk_rule_reference(rule));
  char vuid[SPVK_VUID_SIZE];
  if (spvk_rule_vuid(rule, 0, vuid)) {
    text_add(phrase, "; ");
    text_add(phrase, vuid);
    if (spvk_rule_vuid(rule, 1, vuid)) text_add(phrase, " and others");
  }
  text_add_char(phrase, '.');
  add_text(log->text, key, text_string(phrase));
}

static void add_tool(Sarif *log) {
  Text *text = log->text;
  json_open(text, "tool", '{');
  json_open(text, "driver", '{');
  json_string(text, "name", "spvkit");
  json_string(text, "version", SPVK_VERSION);
  json_open(text, "rules", '[');
  for (uint32_t i = 0; i < log->rules.count; i++) {
    json_open(text, NULL, '{');
    json_string(text, "id", spvk_rule_name(log->rules.items[i]));
    add_message(log, "shortDescription", spvk_rule_summary(log->rules.items[i]));
    add_description(log, "fullDescription", log->rules.items[i]);
    add_message(log, "help", spvk_rule_reference(log->rules.items[i]));
    json_close(text, '}');
  }
  text_add(text, "]}}");
}

static void add_invocation(Sarif *log) {
  Text *text = log->text;
  json_open(text, "invocations", '[');
  json_open(text, NULL, '{');
  json_open(text, "toolExecutionNotifications", '[');
  for (uint32_t i = 0; i < log->failures.count; i++) {
    json_open(text, NULL, '{');
    json_string(text, "level", "error");
    add_message(log, "message", log->failures.items[i].failure);
    add_locations(log, log->failures.items[i].file, &(const spvk_source){0}, 0);
    json_close(text, '}');
  }
  json_close(text, ']');
  json_bool(text, "executionSuccessful", !log->failures.count);
  text_add(text, "}]");
}

void start_sarif(Sarif *log, Text *text) {
  *log = (Sarif){.text = text, .phrase = text_in(text->arena)};
  json_open(text, NULL, '{');
  json_string(text, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_string(text, "version", "2.1.0");
  json_open(text, "runs", '[');
  json_open(text, NULL, '{');
  json_string(text, "columnKind", "unicodeCodePoints");
  json_open(text, "results", '[');
}

void render_sarif(Sarif *log, const spvk_file_report *file) {
  for (size_t i = 0; i < spvk_report_count(file->report); i++)
    add_result(log, file->file, spvk_report_finding(file->report, i));
  if (!file->failure) return;
  Arena *arena = log->text->arena;
  const spvk_file_report kept = {.file = arena_copy_text(arena, file->file, strlen(file->file)),
                                 .failure =
                                     arena_copy_text(arena, file->failure, strlen(file->failure))};
  LIST_ADD(arena, log->failures, kept);
}

void end_sarif(Sarif *log) {
  json_close(log->text, ']');
  add_tool(log);
  add_invocation(log);
  text_add(log->text, "}]}\n");
}
