/* A description of a Vulkan device, against which modules and pipelines are checked.
 *
 * Names are spelt as in the Vulkan registry. A member of a struct is "MEMBER", or "STRUCT::MEMBER"
 * to tell namesakes apart. A feature or extension that was not given is lacking. A limit that was
 * not given is unknown, and goes unchecked. docs/devices.md has more. */
#ifndef SPVKIT_DEVICE_H
#define SPVKIT_DEVICE_H

#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As from VK_MAKE_API_VERSION. */
#define SPVK_VULKAN_VERSION(major, minor) ((uint32_t)(major) << 22 | (uint32_t)(minor) << 12)

/* What a device has, or what an application has enabled on it. Once it is filled in, any number of
 * threads may check against it. */
typedef struct spvk_device spvk_device;

/* A device with a version of Vulkan and nothing else. NULL if memory ran out. */
SPVK_API spvk_device *spvk_device_create(uint32_t vulkan_version, const spvk_allocator *allocator);

/* The names of the built-in devices, from 0; NULL past the last. "vulkan1.0" and its like have what
 * a version guarantees, and the others are Khronos's roadmap profiles. */
SPVK_API const char *spvk_builtin_device_name(size_t index);

/* SPVK_BAD_ARGUMENT if no built-in device has the name. */
SPVK_API spvk_status spvk_device_create_builtin(const char *name, const spvk_allocator *allocator,
                                                spvk_device **device);

/* Accepts NULL. */
SPVK_API void spvk_device_destroy(spvk_device *device);

/* What findings call the device. The name is copied. */
SPVK_API spvk_status spvk_device_set_name(spvk_device *device, const char *name);
SPVK_API const char *spvk_device_name(const spvk_device *device);

/* Adds an extension ("VK_KHR_ray_query"), a feature or Boolean property ("shaderInt64"), or a
 * subgroup operation ("VK_SUBGROUP_FEATURE_VOTE_BIT"). False, and harmless, for any other name, and
 * for one on which no module depends. */
SPVK_API bool spvk_device_add(spvk_device *device, const char *name);

/* Sets a limit, a set of flags or an enumerant, or with 0 or 1 a feature or an extension. `index`
 * is that of an array's element, 1 for an extent's height, and otherwise 0. False, and harmless, if
 * no module depends on it. */
SPVK_API bool spvk_device_set(spvk_device *device, const char *name, uint32_t index, int64_t value);

/* False if the value is unknown. */
SPVK_API bool spvk_device_get(const spvk_device *device, const char *name, uint32_t index,
                              int64_t *value);

/* Adds one of the cooperative matrices or vectors that the device lists. `structure` is a name such
 * as "VkCooperativeMatrixPropertiesKHR", and `values` are its members after pNext. Until it has an
 * entry, such a list is unknown. SPVK_BAD_ARGUMENT for another struct or another count. */
SPVK_API spvk_status spvk_device_add_entry(spvk_device *device, const char *structure,
                                           const uint32_t *values, size_t count);

/* Gives whatever is still unknown the value that Vulkan guarantees, for the device's version,
 * extensions and features. That takes in the features which a device must support. */
SPVK_API void spvk_device_assume_guarantees(spvk_device *device);

/* Adds all that was given to another device. Of two versions or limits, the better one stays. */
SPVK_API spvk_status spvk_device_merge(spvk_device *device, const spvk_device *other);

/* Says that the device also has what one of these has, without saying which. They are copied. */
SPVK_API spvk_status spvk_device_add_alternatives(spvk_device *device,
                                                  const spvk_device *const *alternatives,
                                                  size_t count);

/* The target environment that the device's version and extensions give. */
SPVK_API spvk_env spvk_device_env(const spvk_device *device);

/* Has validation report what the device lacks, after specialization. It also sets the options'
 * environment, layout flags and descriptor sizes from the device as it is now. `device` is
 * borrowed, and NULL turns the check off. */
SPVK_API void spvk_val_options_set_device(spvk_val_options *options, const spvk_device *device);

typedef enum spvk_name_kind {
  SPVK_NAME_UNKNOWN, /* the registry has no such extension, feature or property */
  SPVK_NAME_UNUSED,  /* it has, but no module depends on it */
  SPVK_NAME_SWITCH,  /* an extension, a feature or a Boolean property */
  SPVK_NAME_NUMBER,  /* a limit */
  SPVK_NAME_FLAGS    /* a property whose values come from spvk_vulkan_flag */
} spvk_name_kind;

SPVK_API spvk_name_kind spvk_vulkan_name_kind(const char *name);

/* Every name on which a module can depend, from 0; NULL past the last. */
SPVK_API const char *spvk_vulkan_name_at(size_t index);

/* The name of that list that `name` may be a misspelling of, or NULL. */
SPVK_API const char *spvk_nearest_vulkan_name(const char *name);

/* The value of a stage bit, a subgroup operation or a VkShaderFloatControlsIndependence. */
SPVK_API bool spvk_vulkan_flag(const char *name, uint32_t *value);

#ifdef __cplusplus
}
#endif

#endif
