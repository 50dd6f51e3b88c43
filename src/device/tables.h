/* What Vulkan asks of a device, and what it promises of one. The tables are in generated/. Text is
 * an offset into vulkan_text, where 0 is "". Versions are the minor numbers of Vulkan 1.x. */
#ifndef DEVICE_TABLES_H
#define DEVICE_TABLES_H

#include "device/generated/needs.h"
#include "report/rule.h"
#include "spvkit/reflect.h"

enum { NO_VULKAN_VERSION = 0xFF };

/* The words are in strcmp's order, so offsets sort as their text does. The unused ones are the
 * registry's other extensions, features and properties. */
extern const char vulkan_text[], vulkan_unused_text[];
extern const uint16_t vulkan_words[], vulkan_unused_words[];
extern const uint32_t vulkan_word_count, vulkan_unused_word_count;

typedef enum {
  FACT_EXTENSION,
  FACT_FEATURE,
  FACT_TRUTH, /* a Boolean property */
  FACT_LIMIT,
  FACT_LOW_LIMIT, /* one of which less is better */
  FACT_FLAGS,
  FACT_CHOICE
} FactType;

/* Something that a device can have, and on which a module can depend. A device keeps its value in
 * `count` slots from `slot` on. No fact has slot 0. */
typedef struct {
  uint16_t name, structure, slot;
  uint8_t type, count;
  bool is_extent;
  bool is_alias; /* an older name of another fact */
} Fact;

/* Sorted by name. Of namesakes, that of the core or of a KHR extension comes first. */
extern const Fact vulkan_facts[];
extern const uint32_t vulkan_fact_count;

/* A bit or an enumerant. Aliases come last. */
typedef struct {
  uint32_t value;
  uint16_t name;
} Flag;

extern const Flag vulkan_flags[];
extern const uint32_t vulkan_flag_count;

/* needs.txt says what each test means. */
typedef enum {
  WAY_VERSION,
  WAY_EXTENSION,
  WAY_FEATURE,
  WAY_TRUTH,
  WAY_BIT,
  WAY_EQUAL,
  WAY_STAGE,
  WAY_AT_LEAST,
  WAY_AT_MOST,
  WAY_LISTED,
  WAY_ABSENT,
  WAY_UNSHOWN
} WayTest;

/* One way to meet a need. */
typedef struct {
  uint16_t name, structure, value, extension;
  uint16_t slot, extension_slot;
  uint16_t operand; /* the number that `value` stands for */
  uint8_t test;
  uint8_t element; /* of an array; `slot` has it added already */
  uint8_t version; /* or NO_VULKAN_VERSION */
  uint8_t lowest;  /* on which either the version or the extension can be had */
} Way;

extern const Way vulkan_ways[];

/* Whether a way is something that an application can ask for. */
static inline bool is_shown(const Way *way) { return way->test < WAY_ABSENT; }

/* A run of vulkan_ways, of which any one will do. */
typedef struct {
  uint16_t first, count;
} Ways;

/* Each list is sorted by its key: a minor version of SPIR-V, a capability, or an extension's name.
 */
typedef struct {
  uint16_t key;
  Ways ways;
} Declaration;

extern const Declaration vulkan_spirv_versions[], vulkan_spirv_capabilities[],
    vulkan_spirv_extensions[];
extern const uint32_t vulkan_spirv_version_count, vulkan_spirv_capability_count,
    vulkan_spirv_extension_count;

/* A row of needs.txt. */
typedef struct {
  Ways ways;
  uint16_t vuid; /* the number that ends it, or 0 */
  uint16_t condition;
  uint8_t rule; /* in vulkan_rules */
} NeedRow;

extern const NeedRow vulkan_needs[]; /* by Need */
extern const Rule *const vulkan_rules[];

/* From a version on, a slot has this value or a better one, if the slot `given` is 0 or is set. */
typedef struct {
  int32_t value;
  uint16_t slot, given;
  uint8_t version, type;
} Promise;

/* Each comes after those that set its `given`. */
extern const Promise vulkan_guarantees[];
extern const uint32_t vulkan_guarantee_count;

/* A built-in device, with its run of vulkan_profile_promises. */
typedef struct {
  char name[24];
  uint8_t version;
  uint16_t first, count;
} Profile;

extern const Promise vulkan_profile_promises[];
extern const Profile vulkan_profiles[];
extern const uint32_t vulkan_profile_count;

/* What a shader sees in a VkFormat. Sorted by value. */
typedef struct {
  uint32_t value;
  uint8_t base; /* an spvk_base_type */
  bool is_wide; /* its components have 64 bits */
} Format;

extern const Format vulkan_formats[];
extern const uint32_t vulkan_format_count;

#endif
