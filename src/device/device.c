#include "device/device.h"

#include "device/names.h"

/* Filling a device in. */

spvk_device *spvk_device_create(uint32_t vulkan_version, const spvk_allocator *allocator) {
  spvk_device *device = arena_create_owner(allocator, sizeof *device);
  if (device) device->version = vulkan_version;
  return device;
}

void spvk_device_destroy(spvk_device *device) {
  if (device) arena_release(&device->arena);
}

spvk_status spvk_device_set_name(spvk_device *device, const char *name) {
  const char *copy = arena_copy_text(&device->arena, name, strlen(name));
  if (copy) device->name = copy;
  return copy ? SPVK_OK : SPVK_OUT_OF_MEMORY;
}

const char *spvk_device_name(const spvk_device *device) {
  return device->name ? device->name : "the device";
}

void improve_fact(Facts *facts, uint32_t slot, FactType type, int64_t value) {
  int64_t *held = &facts->values[slot];
  if (facts->origins[slot] == ORIGIN_UNKNOWN) {
    *held = value;
  } else if (type == FACT_FLAGS) {
    *held |= value;
  } else if (type == FACT_CHOICE) {
    enum { ONLY_32_BITS, ALL, NONE }; /* VkShaderFloatControlsIndependence */
    if (value == ALL || *held == NONE) *held = value;
  } else if (type == FACT_LOW_LIMIT ? value < *held : value > *held) {
    *held = value;
  }
  if (facts->origins[slot] == ORIGIN_UNKNOWN) facts->origins[slot] = ORIGIN_ASSUMED;
}

/* A value that is given replaces one that was assumed, even if it is worse. */
static void give_fact(Facts *facts, uint32_t slot, FactType type, int64_t value) {
  if (facts->origins[slot] == ORIGIN_ASSUMED) facts->origins[slot] = ORIGIN_UNKNOWN;
  improve_fact(facts, slot, type, value);
  facts->origins[slot] = ORIGIN_GIVEN;
}

bool spvk_device_set(spvk_device *device, const char *name, uint32_t index, int64_t value) {
  const Namesakes facts = find_vulkan_facts(name);
  if (!facts.count || index >= facts.first->count) return false;
  for (const Fact *fact = facts.first; fact < facts.first + facts.count; fact++) {
    device->facts.values[fact->slot + index] = fact->type <= FACT_TRUTH ? value != 0 : value;
    device->facts.origins[fact->slot + index] = ORIGIN_GIVEN;
  }
  return true;
}

bool spvk_device_get(const spvk_device *device, const char *name, uint32_t index, int64_t *value) {
  const Namesakes facts = find_vulkan_facts(name);
  if (!facts.count || index >= facts.first->count) return false;
  *value = device_value(device, facts.first->slot + index);
  return facts.first->type <= FACT_TRUTH || device->facts.origins[facts.first->slot + index];
}

bool spvk_device_add(spvk_device *device, const char *name) {
  static const char operation[] = "VK_SUBGROUP_FEATURE_";
  uint32_t bit;
  if (strncmp(name, operation, strlen(operation)) == 0 && spvk_vulkan_flag(name, &bit))
    return spvk_device_set(device, "subgroupSupportedOperations", 0,
                           device_value(device, SLOT_subgroupSupportedOperations) | bit);
  return spvk_vulkan_name_kind(name) == SPVK_NAME_SWITCH && spvk_device_set(device, name, 0, 1);
}

spvk_status spvk_device_add_entry(spvk_device *device, const char *structure,
                                  const uint32_t *values, size_t count) {
  static const struct {
    char name[52];
    uint8_t count;
  } lists[] = {[LIST_MATRICES] = {"VkCooperativeMatrixPropertiesKHR", 9},
               [LIST_NV_MATRICES] = {"VkCooperativeMatrixPropertiesNV", 8},
               [LIST_GRANULAR_MATRICES] = {"VkCooperativeMatrixProperties2EXT", 7},
               [LIST_FLEXIBLE_MATRICES] = {"VkCooperativeMatrixFlexibleDimensionsPropertiesNV", 10},
               [LIST_VECTORS] = {"VkCooperativeVectorPropertiesNV", 6}};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    if (strcmp(structure, lists[i].name) != 0 || count != lists[i].count) continue;
    DeviceEntry entry = {.list = (EntryList)i};
    memcpy(entry.values, values, count * sizeof *values);
    return LIST_ADD(&device->arena, device->entries, entry) ? SPVK_OK : SPVK_OUT_OF_MEMORY;
  }
  return SPVK_BAD_ARGUMENT;
}

/* Room for the options of one more set of alternatives, or NULL. */
static Facts *add_alternatives(spvk_device *device, uint32_t count) {
  Facts *options = ARENA_RAW(&device->arena, Facts, count);
  return options && LIST_ADD(&device->arena, device->alternatives, (Alternatives){options, count})
             ? options
             : NULL;
}

spvk_status spvk_device_add_alternatives(spvk_device *device,
                                         const spvk_device *const *alternatives, size_t count) {
  if (!count || count > INT32_MAX) return SPVK_BAD_ARGUMENT;
  Facts *options = add_alternatives(device, (uint32_t)count);
  for (size_t i = 0; options && i < count; i++) options[i] = alternatives[i]->facts;
  return options ? SPVK_OK : SPVK_OUT_OF_MEMORY;
}

spvk_status spvk_device_merge(spvk_device *device, const spvk_device *other) {
  if (device == other) return SPVK_OK;
  if (other->version > device->version) device->version = other->version;
  for (const Fact *fact = vulkan_facts; fact < vulkan_facts + vulkan_fact_count; fact++)
    for (uint32_t slot = fact->slot; slot < fact->slot + fact->count; slot++)
      if (other->facts.origins[slot] == ORIGIN_GIVEN)
        give_fact(&device->facts, slot, (FactType)fact->type, device_value(other, slot));
  for (uint32_t i = 0; i < other->entries.count; i++)
    if (!LIST_ADD(&device->arena, device->entries, other->entries.items[i]))
      return SPVK_OUT_OF_MEMORY;
  for (uint32_t i = 0; i < other->alternatives.count; i++) {
    const Alternatives theirs = other->alternatives.items[i];
    Facts *options = add_alternatives(device, theirs.count);
    if (!options) return SPVK_OUT_OF_MEMORY;
    memcpy(options, theirs.options, theirs.count * sizeof *options);
  }
  return SPVK_OK;
}

/* What is promised. */

static bool has_version(const spvk_device *device, uint32_t minor) {
  return !minor || (minor != NO_VULKAN_VERSION && device->version >= SPVK_VULKAN_VERSION(1, minor));
}

void spvk_device_assume_guarantees(spvk_device *device) {
  for (uint32_t i = 0; i < vulkan_guarantee_count; i++) {
    const Promise *promise = &vulkan_guarantees[i];
    if (has_version(device, promise->version) &&
        (!promise->given || device_value(device, promise->given)) &&
        device->facts.origins[promise->slot] != ORIGIN_GIVEN)
      improve_fact(&device->facts, promise->slot, (FactType)promise->type, promise->value);
  }
}

void make_baseline(spvk_device *device) {
  device->is_baseline = true;
  spvk_device_assume_guarantees(device);
}

const char *spvk_builtin_device_name(size_t index) {
  return index < vulkan_profile_count ? vulkan_profiles[index].name : NULL;
}

spvk_status spvk_device_create_builtin(const char *name, const spvk_allocator *allocator,
                                       spvk_device **device) {
  const Profile *profile = vulkan_profiles, *end = profile + vulkan_profile_count;
  while (profile < end && strcmp(profile->name, name) != 0) profile++;
  *device = NULL;
  if (profile == end) return SPVK_BAD_ARGUMENT;
  spvk_device *created = spvk_device_create(SPVK_VULKAN_VERSION(1, profile->version), allocator);
  if (!created) return SPVK_OUT_OF_MEMORY;
  created->name = profile->name;
  const Promise *promises = vulkan_profile_promises + profile->first;
  for (uint32_t i = 0; i < profile->count; i++)
    improve_fact(&created->facts, promises[i].slot, (FactType)promises[i].type, promises[i].value);
  /* A profile only ever adds to what its version guarantees. */
  spvk_device_assume_guarantees(created);
  for (uint32_t i = 0; i < profile->count; i++)
    created->facts.origins[promises[i].slot] = ORIGIN_GIVEN;
  *device = created;
  return SPVK_OK;
}

/* Whether a need is met. */

static bool passes_test(const Facts *facts, const Way *way, int64_t figure) {
  const int64_t value = facts->values[way->slot];
  const bool is_known = facts->origins[way->slot];
  switch ((WayTest)way->test) {
  case WAY_VERSION: return true;
  case WAY_BIT: return value & way->operand;
  case WAY_EQUAL: return is_known && value == way->operand;
  case WAY_STAGE: return value & figure;
  case WAY_AT_LEAST: return is_known && value >= figure;
  case WAY_AT_MOST: return is_known && value <= figure;
  case WAY_LISTED: return !figure;
  case WAY_ABSENT: return false;
  default: return value;
  }
}

/* `more` is what the device has besides its own facts. */
static bool meets_with(const spvk_device *device, const Facts *more, Ways ways, int64_t figure) {
  const Facts *own = &device->facts;
  for (const Way *way = vulkan_ways + ways.first, *end = way + ways.count; way < end; way++) {
    if (way->test == WAY_ABSENT && !own->values[way->slot] && !more->values[way->slot]) return true;
    if (!passes_test(own, way, figure) && !passes_test(more, way, figure)) continue;
    /* A feature is of no use without the version or extension that it belongs to. */
    if (way->test > WAY_BIT || has_version(device, way->version) ||
        own->values[way->extension_slot] || more->values[way->extension_slot])
      return true;
  }
  return false;
}

static bool is_unchecked(const spvk_device *device, Ways ways) {
  const Way *first = &vulkan_ways[ways.first];
  return ways.count && first->test >= WAY_EQUAL && first->test <= WAY_AT_MOST &&
         !device->facts.origins[first->slot] && !device->is_baseline;
}

bool device_meets(const spvk_device *device, Ways ways, int64_t figure) {
  if (meets_with(device, &device->facts, ways, figure) || is_unchecked(device, ways)) return true;
  for (uint32_t i = 0; i < device->alternatives.count; i++) {
    const Alternatives set = device->alternatives.items[i];
    uint32_t met = 0;
    while (met < set.count && meets_with(device, &set.options[met], ways, figure)) met++;
    if (met == set.count) return true;
  }
  return false;
}

spvk_env spvk_device_env(const spvk_device *device) {
  static const spvk_env envs[] = {SPVK_ENV_VULKAN_1_0, SPVK_ENV_VULKAN_1_1, SPVK_ENV_VULKAN_1_2,
                                  SPVK_ENV_VULKAN_1_3, SPVK_ENV_VULKAN_1_4};
  uint32_t minor = COUNT_OF(envs) - 1;
  while (!has_version(device, minor)) minor--;
  const bool takes_1_4 = device_meets(device, vulkan_spirv_versions[4].ways, 0);
  return minor == 1 && takes_1_4 ? SPVK_ENV_VULKAN_1_1_SPV_1_4 : envs[minor];
}
