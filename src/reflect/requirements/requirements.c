/* Looks up a module's version, capabilities and extensions in the Vulkan tables. */
#include "reflect/requirements/requirements.h"

#include "base/int_map.h"
#include "base/text.h"
#include "module/handle.h"
#include "reflect/requirements/device.h"

typedef struct {
  const Module *module;
  const spvk_device *device;
  Arena *arena;
  LIST(const spvk_requirement *) items;
  uint32_t lowest; /* a minor version of Vulkan, or NO_VULKAN_VERSION */
} Lister;

/* One with no ways if the table lacks the key. */
static VulkanNeed find_need(const VulkanNeed *needs, uint32_t count, uint32_t key) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (needs[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && needs[low].key == key ? needs[low] : (VulkanNeed){0};
}

static const char *text_or_null(uint32_t offset) { return offset ? vulkan_text + offset : NULL; }

static uint32_t public_version(uint32_t minor) {
  return minor == NO_VULKAN_VERSION ? 0 : SPVK_VULKAN_VERSION(1, minor);
}

static void add_requirement(Lister *lister, spvk_requirement requirement, VulkanNeed need) {
  const VulkanWay *ways = vulkan_ways + need.first;
  uint32_t lowest = NO_VULKAN_VERSION;
  bool is_met = false;
  for (uint32_t i = 0; i < need.count; i++) {
    if (ways[i].lowest < lowest) lowest = ways[i].lowest;
    is_met |= device_has(lister->device, &ways[i]);
  }
  if (lowest > lister->lowest) lister->lowest = lowest;
  if (is_met) return;
  spvk_requirement *item = ARENA_RAW(lister->arena, spvk_requirement, 1);
  spvk_enabler *enablers = ARENA_RAW(lister->arena, spvk_enabler, need.count);
  const spvk_enabler **list = ARENA_RAW(lister->arena, const spvk_enabler *, need.count);
  if (!item || !enablers || !list) return;
  for (uint32_t i = 0; i < need.count; i++) {
    enablers[i] = (spvk_enabler){.kind = (spvk_enabler_kind)ways[i].kind,
                                 .name = vulkan_text + ways[i].name,
                                 .structure = text_or_null(ways[i].structure),
                                 .value = text_or_null(ways[i].value),
                                 .version = public_version(ways[i].version),
                                 .extension = text_or_null(ways[i].extension)};
    list[i] = &enablers[i];
  }
  *item = requirement;
  item->alternatives = list;
  item->alternative_count = need.count;
  LIST_ADD(lister->arena, lister->items, item);
}

static void list_version(Lister *lister, uint32_t version) {
  const uint32_t major = version >> 16 & 0xFF, minor = version >> 8 & 0xFF;
  Text name = text_in(lister->arena);
  text_add_unsigned(&name, major);
  text_add_char(&name, '.');
  text_add_unsigned(&name, minor);
  add_requirement(
      lister,
      (spvk_requirement){.kind = SPVK_REQUIREMENT_SPIRV_VERSION, .name = text_string(&name)},
      find_need(vulkan_version_needs, major == 1 ? vulkan_version_need_count : 0, minor));
}

static void list_capabilities(Lister *lister) {
  const Module *module = lister->module;
  uint64_t spelt[COUNT_OF(module->capabilities)] = {0};
  FOR_EACH_INST(inst, module, module->sections[SECTION_CAPABILITIES])
    if (inst.opcode == OpCapability && inst.words[1] < CAPABILITY_LIMIT)
      spelt[inst.words[1] / 64] |= (uint64_t)1 << inst.words[1] % 64;
  for (uint32_t word = 0; word < COUNT_OF(spelt); word++)
    for (uint64_t bits = module->capabilities[word]; bits; bits &= bits - 1) {
      const uint32_t capability = word * 64 + lowest_bit(bits);
      const VulkanNeed need =
          find_need(vulkan_capability_needs, vulkan_capability_need_count, capability);
      const bool implied = !bitset_has(spelt, capability);
      /* Vulkan allows some capabilities without listing all that they imply. */
      if (implied && !need.count) continue;
      add_requirement(lister,
                      (spvk_requirement){.kind = SPVK_REQUIREMENT_CAPABILITY,
                                         .name = enumerant_name(SPVK_KIND_Capability, capability),
                                         .implied = implied},
                      need);
    }
}

static void list_extensions(Lister *lister) {
  const Module *module = lister->module;
  IntMap seen = {{0}};
  FOR_EACH_INST(inst, module, module->sections[SECTION_EXTENSIONS]) {
    if (inst.opcode != OpExtension) continue;
    const char *name = string_at(module, inst, 1);
    const uint32_t word = find_vulkan_word(name);
    uint32_t *times = int_map_at(lister->arena, &seen, word);
    if (!times || (word && (*times)++)) continue;
    add_requirement(lister, (spvk_requirement){.kind = SPVK_REQUIREMENT_EXTENSION, .name = name},
                    find_need(vulkan_extension_needs, vulkan_extension_need_count, word));
  }
}

spvk_status spvk_list_requirements(const spvk_module *module, const spvk_device *device,
                                   const spvk_requirements **requirements) {
  *requirements = NULL;
  Arena *arena = arena_create_owner(&module->arena.allocator, sizeof *arena);
  if (!arena) return SPVK_OUT_OF_MEMORY;
  const uint32_t version = module->index.binary.words[1];
  Lister lister = {.module = &module->index, .device = device, .arena = arena};
  list_version(&lister, version);
  list_capabilities(&lister);
  list_extensions(&lister);
  Requirements *result = ARENA_RAW(arena, Requirements, 1);
  if (!result || arena->failed) {
    arena_release(arena);
    return SPVK_OUT_OF_MEMORY;
  }
  *result = (Requirements){
      {version, public_version(lister.lowest), lister.items.count, lister.items.items}, arena};
  *requirements = &result->shown;
  return SPVK_OK;
}

void spvk_requirements_destroy(const spvk_requirements *requirements) {
  if (!requirements) return;
  Arena arena = *requirements_arena(requirements);
  arena_release(&arena);
}
