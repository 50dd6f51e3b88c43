/* What a Vulkan device must have before it may be given a module.
 *
 * Names are spelt as in the Vulkan registry. Versions are as from VK_MAKE_API_VERSION. Later
 * releases may add fields at the end of any struct, and values to any enum. */
#ifndef SPVKIT_REQUIREMENTS_H
#define SPVKIT_REQUIREMENTS_H

#include "spvkit/device.h"
#include "spvkit/module.h"
#include "spvkit/render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spvk_enabler_kind {
  SPVK_ENABLER_VERSION,
  SPVK_ENABLER_EXTENSION,
  SPVK_ENABLER_FEATURE,
  SPVK_ENABLER_PROPERTY,
  SPVK_ENABLER_AT_LEAST, /* a limit that is no less than `figure` */
  SPVK_ENABLER_AT_MOST,  /* one that is no more */
  SPVK_ENABLER_ENTRY     /* a matching entry in the device's list of the struct `name` */
} spvk_enabler_kind;

/* One way to meet a requirement. The device needs `version` or `extension`, and for a feature or a
 * property the value too. */
typedef struct spvk_enabler {
  spvk_enabler_kind kind;
  const char *name;      /* "VK_VERSION_1_2", an extension, or a member of `structure` */
  const char *structure; /* NULL for a version or an extension */
  const char *value;     /* "VK_TRUE", a bit, an enumerant or a figure; NULL with `structure` */
  uint32_t version;      /* the first that has it in its core, or 0 */
  const char *extension; /* the one that brings it, or NULL */
  int64_t figure;        /* for a limit */
  uint32_t index;        /* for a limit that is an array or an extent */
} spvk_enabler;

typedef enum spvk_requirement_kind {
  SPVK_REQUIREMENT_SPIRV_VERSION,
  SPVK_REQUIREMENT_CAPABILITY,
  SPVK_REQUIREMENT_EXTENSION,
  SPVK_REQUIREMENT_USE,  /* of a type, mode or instruction; `name` says which, in words */
  SPVK_REQUIREMENT_LIMIT /* the same, where a figure must fit */
} spvk_requirement_kind;

/* Something in the module. Any one alternative allows it; with none, no device does. */
typedef struct spvk_requirement {
  spvk_requirement_kind kind;
  const char *name; /* "1.4", "Int64" or "SPV_KHR_ray_query" */
  bool implied;     /* a capability that is declared only through another */
  uint32_t alternative_count;
  const spvk_enabler *const *alternatives;
  const spvk_rule *rule;
  const char *vuid; /* NULL if none applies */
  /* The first instruction behind it, or for a limit the one with the most extreme figure. */
  const char *file;             /* as given; NULL if none was */
  uint32_t instruction;         /* counted from 1; 0 for the module as a whole */
  const char *instruction_text; /* NULL if there is none */
  spvk_source source;
} spvk_requirement;

typedef struct spvk_requirements {
  uint32_t spirv_version; /* as in the module's header */
  /* The lowest on which extensions and features can meet all of the module's requirements, whatever
   * the device; 0 if there is none. */
  uint32_t vulkan_version;
  uint32_t count;
  const spvk_requirement *const *items; /* the version, capabilities, extensions, then the rest */
} spvk_requirements;

/* Lists what `device` lacks for the module. If it is NULL, that is everything beyond a bare Vulkan
 * 1.0 and the limits that Vulkan guarantees. The module's allocator is used. It does not validate.
 */
SPVK_API spvk_status spvk_list_requirements(const spvk_module *module, const spvk_device *device,
                                            const spvk_requirements **requirements);

/* A module, with what else is known of it. All but `module` may be NULL. */
typedef struct spvk_shader {
  const spvk_module *module;
  const spvk_specialization *specialization;
  const char *file;              /* what places call the module */
  const spvk_assembly *assembly; /* the text that it came from */
  const void *reserved[4];       /* NULL */
} spvk_shader;

/* The same for a shader. A setting that does not suit it gives SPVK_BAD_ARGUMENT, and fills in
 * `error`. */
SPVK_API spvk_status spvk_list_shader_requirements(const spvk_shader *shader,
                                                   const spvk_device *device,
                                                   const spvk_requirements **requirements,
                                                   spvk_error *error);

/* Makes a new list that has each requirement of either once, with the more extreme of two figures.
 * The first one's allocator is used. */
SPVK_API spvk_status spvk_merge_requirements(const spvk_requirements *first,
                                             const spvk_requirements *second,
                                             const spvk_requirements **merged);

/* Accepts NULL. */
SPVK_API void spvk_requirements_destroy(const spvk_requirements *requirements);

/* Writes a list for SPVK_FORMAT_TEXT, or one line for SPVK_FORMAT_JSON. */
SPVK_API spvk_status spvk_write_requirements(const spvk_requirements *requirements,
                                             spvk_format format, spvk_writer writer, void *user);

/* Writes a Vulkan Profiles file with one profile of that name, for the lowest version of Vulkan.
 * SPVK_INVALID if there is no such version. */
SPVK_API spvk_status spvk_write_profile(const spvk_requirements *requirements, const char *name,
                                        spvk_writer writer, void *user);

#ifdef __cplusplus
}
#endif

#endif
