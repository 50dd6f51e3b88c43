/* Checks a module against the SPIR-V specification and a target environment's rules. */
#ifndef SPVKIT_VALIDATE_H
#define SPVKIT_VALIDATE_H

#include "spvkit/assemble.h"
#include "spvkit/report.h"
#include "spvkit/specialize.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The defaults: SPVK_ENV_SPV_1_6, every flag off, the specification's limits and 100 errors. */
typedef struct spvk_val_options spvk_val_options;

/* The allocator also serves each validation that uses the options. NULL if memory ran out. */
SPVK_API spvk_val_options *spvk_val_options_create(const spvk_allocator *allocator);

/* NULL if memory ran out. */
SPVK_API spvk_val_options *spvk_val_options_copy(const spvk_val_options *options);

/* Accepts NULL. */
SPVK_API void spvk_val_options_destroy(spvk_val_options *options);

typedef enum spvk_val_flag {
  SPVK_VAL_STRICT, /* adds the rules that specifications state and SPIRV-Tools does not check */
  SPVK_VAL_RELAX_LOGICAL_POINTER, /* functions may hold and return logical pointers */
  SPVK_VAL_RELAX_BLOCK_LAYOUT,    /* VK_KHR_relaxed_block_layout; implied from Vulkan 1.1 */
  SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT, /* Vulkan's uniformBufferStandardLayout */
  SPVK_VAL_SCALAR_BLOCK_LAYOUT,            /* Vulkan's scalarBlockLayout */
  SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT,  /* the same for Workgroup blocks */
  SPVK_VAL_SKIP_BLOCK_LAYOUT,              /* offsets and strides go unchecked */
  SPVK_VAL_RELAX_STRUCT_STORE,             /* a struct may be stored as another of its layout */
  SPVK_VAL_ALLOW_LOCAL_SIZE_ID,            /* LocalSizeId ahead of Vulkan 1.3 */
  SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND,   /* the Offset image operand outside gathers */
  SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE,    /* bit-field operations at other widths than 32 */
  SPVK_VAL_BEFORE_HLSL_LEGALIZATION /* what HLSL legalization mends; relaxes logical pointers too */
} spvk_val_flag;

typedef enum spvk_val_limit {
  SPVK_LIMIT_STRUCT_MEMBERS,
  SPVK_LIMIT_STRUCT_DEPTH,
  SPVK_LIMIT_LOCAL_VARIABLES,
  SPVK_LIMIT_GLOBAL_VARIABLES,
  SPVK_LIMIT_SWITCH_BRANCHES,
  SPVK_LIMIT_FUNCTION_ARGS,
  SPVK_LIMIT_CONTROL_FLOW_NESTING_DEPTH,
  SPVK_LIMIT_ACCESS_CHAIN_INDEXES,
  SPVK_LIMIT_ID_BOUND,
  SPVK_LIMIT_ERRORS /* validation stops after this many; 0 for the most that docs/limits.md allows
                     */
} spvk_val_limit;

/* What a descriptor heap holds. */
typedef enum spvk_heap_resource {
  SPVK_HEAP_BUFFER, /* acceleration structures too */
  SPVK_HEAP_IMAGE,
  SPVK_HEAP_SAMPLER,
  SPVK_HEAP_TENSOR
} spvk_heap_resource;

SPVK_API spvk_env spvk_val_options_env(const spvk_val_options *options);

/* Each setter gives SPVK_BAD_ARGUMENT for an enum value that this release does not know. */
SPVK_API spvk_status spvk_val_options_set_env(spvk_val_options *options, spvk_env env);
SPVK_API spvk_status spvk_val_options_set_flag(spvk_val_options *options, spvk_val_flag flag,
                                               bool on);
SPVK_API spvk_status spvk_val_options_set_limit(spvk_val_options *options, spvk_val_limit limit,
                                                uint32_t value);

/* The size and alignment of a descriptor on the device, in bytes. 0 means unknown. */
SPVK_API spvk_status spvk_val_options_set_descriptor_layout(spvk_val_options *options,
                                                            spvk_heap_resource resource,
                                                            uint32_t size, uint32_t alignment);

/* Turns a rule's errors into warnings. SPVK_BAD_ARGUMENT unless the rule is allowable. */
SPVK_API spvk_status spvk_val_options_allow(spvk_val_options *options, const spvk_rule *rule);

/* A module that is valid as it stands is then checked again as specialized. `specialization` is
 * borrowed, and NULL turns this off. */
SPVK_API void spvk_val_options_set_specialization(spvk_val_options *options,
                                                  const spvk_specialization *specialization);

/* Gives SPVK_OK for a valid module and SPVK_INVALID for any other bytes. `size` is in bytes, and
 * `options` may be NULL.
 *
 * `*report` receives the findings, which the caller destroys. It is NULL if there are none, or if
 * memory ran out. Pass NULL for `report` to get only the verdict, which stops at the first error.
 * Time and memory grow in proportion to the input. */
SPVK_API spvk_status spvk_validate(const void *data, size_t size, const spvk_val_options *options,
                                   spvk_report **report);

/* The same, for a module that is indexed already. */
SPVK_API spvk_status spvk_validate_module(const spvk_module *module,
                                          const spvk_val_options *options, spvk_report **report);

/* The same, for assembled text. Findings use the text's own ids and point at its lines in `file`.
 * Errors of assembly become findings too. */
SPVK_API spvk_status spvk_validate_assembly(const spvk_assembly *assembly, const char *file,
                                            const spvk_val_options *options, spvk_report **report);

/* The lowest Vulkan version, or OpenCL version for a kernel, under which a module is valid. If
 * there is none, it is the lowest with the fewest findings. The options' own environment is
 * ignored. */
SPVK_API spvk_status spvk_choose_env(const void *data, size_t size, const spvk_val_options *options,
                                     spvk_env *env);

#ifdef __cplusplus
}
#endif

#endif
