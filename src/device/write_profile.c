/* Requirements as a Vulkan Profiles file. What has one way goes into one block of capabilities, and
 * what has several gets a block for each, as alternatives. */
#include "base/json.h"
#include "device/names.h"
#include "device/requirements.h"

typedef struct {
  Text text;
  const spvk_requirements *requirements;
  uint32_t version; /* the minor number */
  /* What the profile has for sure: the guarantees, and over them what has one way. */
  spvk_device *common;
  Facts *block; /* room for an alternative */
} Writer;

/* Whether a profile of this version can ask for a way. */
static bool can_ask_for(const Writer *w, const Way *way) {
  return is_shown(way) && way->test != WAY_LISTED && way->lowest <= w->version;
}

/* How many ways a profile must choose from to meet a requirement; 0 if it need not. */
static uint32_t open_ways(const Writer *w, const Lack *lack) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < lack->ways.count; i++) {
    const Way *way = &vulkan_ways[lack->ways.first + i];
    if (way->test == WAY_VERSION && way->version <= w->version) return 0;
    count += can_ask_for(w, way);
  }
  return count;
}

static void ask_for(const Writer *w, Facts *facts, const Way *way, int64_t figure) {
  const int64_t value = way->test >= WAY_STAGE ? figure : way->test >= WAY_BIT ? way->operand : 1;
  improve_fact(facts, way->slot, (FactType)fact_of_slot(way->slot)->type, value);
  facts->origins[way->slot] = ORIGIN_GIVEN;
  if (way->version <= w->version || !way->extension_slot) return;
  facts->values[way->extension_slot] = 1;
  facts->origins[way->extension_slot] = ORIGIN_GIVEN;
}

static bool is_given(const Facts *facts, const Fact *fact) {
  for (uint32_t i = 0; i < fact->count && !fact->is_alias; i++)
    if (facts->origins[fact->slot + i] == ORIGIN_GIVEN) return true;
  return false;
}

static void write_member(Text *text, const Facts *facts, const Fact *fact) {
  const char *name = vulkan_text + fact->name;
  const int64_t *values = facts->values + fact->slot;
  if (fact->type <= FACT_TRUTH) {
    json_bool(text, name, true);
  } else if (fact->type == FACT_CHOICE) {
    json_string(text, name, vulkan_flag_name(fact, (uint32_t)*values));
  } else if (fact->type == FACT_FLAGS) {
    json_open(text, name, '[');
    for (uint64_t bits = (uint64_t)*values; bits; bits &= bits - 1)
      json_string(text, NULL, vulkan_flag_name(fact, 1u << lowest_bit(bits)));
    json_close(text, ']');
  } else if (fact->count == 1) {
    json_signed(text, name, *values);
  } else {
    json_open(text, name, fact->is_extent ? '{' : '[');
    for (uint32_t i = 0; i < fact->count; i++)
      json_signed(text, !fact->is_extent ? NULL : i ? "height" : "width", values[i]);
    json_close(text, fact->is_extent ? '}' : ']');
  }
}

/* Writes the struct of a fact, unless an earlier fact has had it written. */
static void write_struct(Text *text, const Facts *facts, const Fact *first) {
  const char *name = vulkan_text + first->structure;
  const bool is_limits = strcmp(name, "VkPhysicalDeviceLimits") == 0;
  for (const Fact *fact = vulkan_facts; fact < first; fact++)
    if (fact->structure == first->structure && is_given(facts, fact)) return;
  if (is_limits) json_open(text, "VkPhysicalDeviceProperties", '{');
  json_open(text, is_limits ? "limits" : name, '{');
  for (const Fact *fact = first; fact < vulkan_facts + vulkan_fact_count; fact++)
    if (fact->structure == first->structure && is_given(facts, fact))
      write_member(text, facts, fact);
  json_close(text, '}');
  if (is_limits) json_close(text, '}');
}

static void write_block(Text *text, const char *name, const Facts *facts) {
  static const char sections[][12] = {"extensions", "features", "properties"};
  json_open(text, name, '{');
  for (uint32_t section = FACT_EXTENSION; section <= FACT_TRUTH; section++) {
    json_open(text, sections[section], '{');
    for (const Fact *fact = vulkan_facts; fact < vulkan_facts + vulkan_fact_count; fact++) {
      if ((fact->type < FACT_TRUTH ? fact->type : FACT_TRUTH) != section || !is_given(facts, fact))
        continue;
      if (section == FACT_EXTENSION)
        json_unsigned(text, vulkan_text + fact->name, 1);
      else
        write_struct(text, facts, fact);
    }
    json_close(text, '}');
  }
  json_close(text, '}');
}

static const char *block_name(Writer *w, uint32_t requirement, const Way *way) {
  Text name = text_in(w->text.arena);
  text_add(&name, "choice");
  text_add_unsigned(&name, requirement);
  text_add_char(&name, '_');
  text_add_unsigned(&name, (uint32_t)(way - vulkan_ways) -
                               lack_of(w->requirements->items[requirement])->ways.first);
  text_add_char(&name, '_');
  text_add(&name, vulkan_text + way->name);
  return text_string(&name);
}

/* Writes the blocks of each choice that the common block leaves open, or else their names. */
static void write_choices(Writer *w, bool as_names) {
  for (uint32_t i = 0; i < w->requirements->count; i++) {
    const Lack *lack = lack_of(w->requirements->items[i]);
    if (open_ways(w, lack) < 2 || device_meets(w->common, lack->ways, lack->figure)) continue;
    if (as_names) json_open(&w->text, NULL, '[');
    const Way *first = &vulkan_ways[lack->ways.first];
    for (const Way *way = first; way < first + lack->ways.count; way++) {
      if (!can_ask_for(w, way)) continue;
      if (as_names) {
        json_string(&w->text, NULL, block_name(w, i, way));
        continue;
      }
      memset(w->block, 0, sizeof *w->block);
      ask_for(w, w->block, way, lack->figure);
      write_block(&w->text, block_name(w, i, way), w->block);
    }
    if (as_names) json_close(&w->text, ']');
  }
}

static void fill_common(Writer *w) {
  make_baseline(w->common);
  w->common->version = w->requirements->vulkan_version;
  for (uint32_t i = 0; i < w->requirements->count; i++) {
    const Lack *lack = lack_of(w->requirements->items[i]);
    if (open_ways(w, lack) != 1) continue;
    const Way *way = &vulkan_ways[lack->ways.first];
    while (!can_ask_for(w, way)) way++;
    ask_for(w, &w->common->facts, way, lack->figure);
  }
}

static void write_document(Writer *w, const char *name) {
  Text *text = &w->text;
  fill_common(w);
  json_open(text, NULL, '{');
  json_string(text, "$schema", "https://schema.khronos.org/vulkan/profiles-0.8-latest.json#");
  json_open(text, "capabilities", '{');
  write_block(text, "common", &w->common->facts);
  write_choices(w, false);
  json_close(text, '}');
  json_open(text, "profiles", '{');
  json_open(text, name, '{');
  json_unsigned(text, "version", 1);
  json_raw(text, "api-version", "\"");
  add_vulkan_version(text, w->requirements->vulkan_version);
  text_add(text, ".0\"");
  json_string(text, "label", name);
  json_string(text, "description", "What a set of shaders needs, as spvkit lists it.");
  json_open(text, "capabilities", '[');
  json_string(text, NULL, "common");
  write_choices(w, true);
  text_add(text, "]}}}\n");
}

spvk_status spvk_write_profile(const spvk_requirements *requirements, const char *name,
                               spvk_writer writer, void *user) {
  if (!requirements->vulkan_version) return SPVK_INVALID;
  Arena arena;
  arena_init(&arena, &whole_requirements(requirements)->arena.allocator, NULL);
  Writer w = {.text = {.arena = &arena, .drain = writer, .user = user},
              .requirements = requirements,
              .version = requirements->vulkan_version >> 12 & 0x3FF};
  w.common = ARENA_NEW(&arena, spvk_device, 1);
  w.block = ARENA_NEW(&arena, Facts, 1);
  if (w.common && w.block) write_document(&w, name);
  const spvk_status status = text_drain_all(&w.text);
  arena_release(&arena);
  return status;
}
