/* Requirements as a list for people, or as one line of JSON. */
#include "base/json.h"
#include "base/limits.h"
#include "device/requirements.h"
#include "report/render.h"

static const char requirement_keys[][16] = {"spirv_version", "capability", "extension", "use",
                                            "limit"};
static const char enabler_keys[][16] = {"version",  "extension", "feature", "property",
                                        "at_least", "at_most",   "entry"};

static void add_printable(Text *text, const char *string) {
  text_add_printable(text, string, strlen(string), LIMIT_SHOWN_LINE);
}

/* The instruction behind a requirement, and under it the line of source behind that. */
static void add_place(Text *text, const spvk_requirement *item) {
  const spvk_source *source = &item->source;
  if (!item->instruction && !item->file) return;
  text_add(text, "  in ");
  add_printable(text, item->file ? item->file : "the module");
  if (item->instruction_text) {
    text_add(text, ", instruction ");
    text_add_unsigned(text, item->instruction);
    text_add(text, ": ");
    text_add(text, item->instruction_text);
  }
  text_add_char(text, '\n');
  if (!source->line) return;
  text_add(text, "  at ");
  text_add(text, source->file ? source->file : "");
  text_add_char(text, ':');
  text_add_unsigned(text, source->line);
  if (source->text) {
    text_add(text, ": ");
    text_add(text, source->text + strspn(source->text, " "));
  }
  text_add_char(text, '\n');
}

static void write_list(Text *text, const spvk_requirements *requirements) {
  if (requirements->vulkan_version) {
    text_add(text, "Needs Vulkan ");
    add_vulkan_version(text, requirements->vulkan_version);
    text_add(text, " or later\n");
  } else {
    text_add(text, "No version of Vulkan takes this module\n");
  }
  for (uint32_t i = 0; i < requirements->count; i++) {
    const spvk_requirement *item = requirements->items[i];
    text_add(text, i ? "" : "\n");
    text_add(text, requirement_title(item->kind));
    add_printable(text, item->name);
    text_add(text, item->implied ? " (implied)\n" : "\n");
    if (!item->alternative_count) text_add(text, "     is not part of Vulkan\n");
    for (uint32_t n = 0; n < item->alternative_count; n++) {
      text_add(text, n ? "  or " : "     ");
      add_enabler(text, item->alternatives[n], true);
      text_add_char(text, '\n');
    }
    add_place(text, item);
    text_drain_some(text);
  }
}

static void add_json_version(Text *text, const char *key, uint32_t version) {
  json_raw(text, key, version ? "\"" : "null");
  if (!version) return;
  add_vulkan_version(text, version);
  text_add_char(text, '"');
}

static void add_json_place(Text *text, const spvk_requirement *item) {
  json_string(text, "rule", spvk_rule_name(item->rule));
  json_string(text, "vuid", item->vuid);
  json_string(text, "file", item->file);
  add_json_known(text, "instruction", item->instruction);
  json_string(text, "instruction_text", item->instruction_text);
  add_json_source(text, "source", &item->source);
}

static void add_json_requirement(Text *text, const spvk_requirement *item) {
  json_open(text, NULL, '{');
  json_string(text, "kind", requirement_keys[item->kind]);
  json_string(text, "name", item->name);
  json_bool(text, "implied", item->implied);
  json_open(text, "alternatives", '[');
  for (uint32_t i = 0; i < item->alternative_count; i++) {
    const spvk_enabler *enabler = item->alternatives[i];
    json_open(text, NULL, '{');
    json_string(text, "kind", enabler_keys[enabler->kind]);
    json_string(text, "name", enabler->name);
    json_string(text, "struct", enabler->structure);
    json_string(text, "value", enabler->value);
    add_json_version(text, "version", enabler->version);
    json_string(text, "extension", enabler->extension);
    if (item->kind == SPVK_REQUIREMENT_LIMIT) {
      json_signed(text, "figure", enabler->figure);
      json_unsigned(text, "index", enabler->index);
    }
    json_close(text, '}');
  }
  json_close(text, ']');
  add_json_place(text, item);
  json_close(text, '}');
}

static void write_json(Text *text, const spvk_requirements *requirements) {
  const uint32_t spirv = requirements->spirv_version;
  json_open(text, NULL, '{');
  json_raw(text, "spirv_version", "\"");
  text_add_unsigned(text, spirv >> 16 & 0xFF);
  text_add_char(text, '.');
  text_add_unsigned(text, spirv >> 8 & 0xFF);
  text_add_char(text, '"');
  add_json_version(text, "vulkan_version", requirements->vulkan_version);
  json_open(text, "requirements", '[');
  for (uint32_t i = 0; i < requirements->count; i++)
    add_json_requirement(text, requirements->items[i]);
  text_add(text, "]}\n");
}

spvk_status spvk_write_requirements(const spvk_requirements *requirements, spvk_format format,
                                    spvk_writer writer, void *user) {
  if ((uint32_t)format > SPVK_FORMAT_JSON) return SPVK_BAD_ARGUMENT;
  Arena arena;
  arena_init(&arena, &whole_requirements(requirements)->arena.allocator, NULL);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  if (format == SPVK_FORMAT_JSON)
    write_json(&text, requirements);
  else
    write_list(&text, requirements);
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
