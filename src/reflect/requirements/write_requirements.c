/* Requirements as a list for people, or as one line of JSON. */
#include "base/json.h"
#include "base/limits.h"
#include "reflect/requirements/requirements.h"

static const char requirement_keys[][16] = {"spirv_version", "capability", "extension"};
static const char requirement_titles[][16] = {"SPIR-V ", "Capability ", "Extension "};
static const char enabler_keys[][16] = {"version", "extension", "feature", "property"};

static void add_version(Text *text, uint32_t major, uint32_t minor) {
  text_add_unsigned(text, major);
  text_add_char(text, '.');
  text_add_unsigned(text, minor);
}

static void add_vulkan_version(Text *text, uint32_t version) {
  add_version(text, version >> 22, version >> 12 & 0x3FF);
}

/* As in "Vulkan 1.2 or VK_KHR_8bit_storage". */
static void add_providers(Text *text, const spvk_enabler *enabler) {
  if (enabler->version) {
    text_add(text, "Vulkan ");
    add_vulkan_version(text, enabler->version);
  }
  if (enabler->version && enabler->extension) text_add(text, " or ");
  if (enabler->extension) text_add(text, enabler->extension);
}

static void add_enabler(Text *text, const spvk_enabler *enabler) {
  if (enabler->structure) {
    text_add(text, enabler->structure);
    text_add(text, "::");
    text_add(text, enabler->name);
    if (strcmp(enabler->value, "VK_TRUE") != 0) {
      text_add(text, " has ");
      text_add(text, enabler->value);
    }
    if (enabler->version == SPVK_VULKAN_VERSION(1, 0)) return;
    text_add(text, ", with ");
  }
  add_providers(text, enabler);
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
    text_add(text, requirement_titles[item->kind]);
    text_add_printable(text, item->name, strlen(item->name), LIMIT_SHOWN_NAME);
    text_add(text, item->implied ? " (implied)\n" : "\n");
    if (!item->alternative_count) text_add(text, "     is not part of Vulkan\n");
    for (uint32_t n = 0; n < item->alternative_count; n++) {
      text_add(text, n ? "  or " : "     ");
      add_enabler(text, item->alternatives[n]);
      text_add_char(text, '\n');
    }
  }
}

static void add_json_version(Text *text, const char *key, uint32_t version) {
  json_raw(text, key, version ? "\"" : "null");
  if (!version) return;
  add_vulkan_version(text, version);
  text_add_char(text, '"');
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
    json_close(text, '}');
  }
  json_close(text, ']');
  json_close(text, '}');
}

static void write_json(Text *text, const spvk_requirements *requirements) {
  const uint32_t spirv = requirements->spirv_version;
  json_open(text, NULL, '{');
  json_raw(text, "spirv_version", "\"");
  add_version(text, spirv >> 16 & 0xFF, spirv >> 8 & 0xFF);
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
  arena_init(&arena, &requirements_arena(requirements)->allocator, NULL);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  if (format == SPVK_FORMAT_JSON)
    write_json(&text, requirements);
  else
    write_list(&text, requirements);
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
