/* What a Vulkan device must have before it may be given a module.
 *
 * Names are spelt as in the Vulkan registry. Versions are as from VK_MAKE_API_VERSION. Later
 * releases may add fields at the end of any struct, and values to any enum. */
#ifndef SPVKIT_REQUIREMENTS_H
#define SPVKIT_REQUIREMENTS_H

#include "spvkit/module.h"
#include "spvkit/render.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPVK_VULKAN_VERSION(major, minor) ((uint32_t)(major) << 22 | (uint32_t)(minor) << 12)

typedef enum spvk_enabler_kind {
  SPVK_ENABLER_VERSION,
  SPVK_ENABLER_EXTENSION,
  SPVK_ENABLER_FEATURE,
  SPVK_ENABLER_PROPERTY
} spvk_enabler_kind;

/* One way to meet a requirement. The device needs `version` or `extension`, and for a feature or a
 * property the value too. */
typedef struct spvk_enabler {
  spvk_enabler_kind kind;
  const char *name;      /* "VK_VERSION_1_2", an extension, or a member of `structure` */
  const char *structure; /* NULL for a version or an extension */
  const char *value;     /* "VK_TRUE", or a bit that the member must have; NULL with `structure` */
  uint32_t version;      /* the first that has it in its core, or 0 */
  const char *extension; /* the one that brings it, or NULL */
} spvk_enabler;

typedef enum spvk_requirement_kind {
  SPVK_REQUIREMENT_SPIRV_VERSION,
  SPVK_REQUIREMENT_CAPABILITY,
  SPVK_REQUIREMENT_EXTENSION
} spvk_requirement_kind;

/* Something that the module declares. Any one alternative allows it; with none, no device does. */
typedef struct spvk_requirement {
  spvk_requirement_kind kind;
  const char *name; /* "1.4", "Int64" or "SPV_KHR_ray_query" */
  bool implied;     /* a capability that is declared only through another */
  uint32_t alternative_count;
  const spvk_enabler *const *alternatives;
} spvk_requirement;

typedef struct spvk_requirements {
  uint32_t spirv_version; /* as in the module's header */
  /* The lowest on which extensions and features can meet all of the module's requirements, whatever
   * the device; 0 if there is none. */
  uint32_t vulkan_version;
  uint32_t count;
  const spvk_requirement *const *items; /* the version, capabilities by number, then extensions */
} spvk_requirements;

/* What a device has, or what an application has enabled on it. */
typedef struct spvk_device spvk_device;

/* A device with a version of Vulkan and nothing else. NULL if memory ran out. */
SPVK_API spvk_device *spvk_device_create(uint32_t vulkan_version, const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_device_destroy(spvk_device *device);

/* Adds an extension ("VK_KHR_ray_query"), a feature or Boolean property ("shaderInt64"), or a bit
 * of a property ("VK_SUBGROUP_FEATURE_VOTE_BIT"). False, and harmless, for a name on which no
 * module depends. */
SPVK_API bool spvk_device_add(spvk_device *device, const char *name);

/* Lists what `device` lacks for the module. If it is NULL, that is everything beyond a bare Vulkan
 * 1.0. The result must not outlive the module, whose allocator is used. */
SPVK_API spvk_status spvk_list_requirements(const spvk_module *module, const spvk_device *device,
                                            const spvk_requirements **requirements);

/* Accepts NULL. */
SPVK_API void spvk_requirements_destroy(const spvk_requirements *requirements);

/* Writes a list for SPVK_FORMAT_TEXT, or one line for SPVK_FORMAT_JSON. */
SPVK_API spvk_status spvk_write_requirements(const spvk_requirements *requirements,
                                             spvk_format format, spvk_writer writer, void *user);

#ifdef __cplusplus
}
#endif

#endif
