/* Whether shaders fit together as a Vulkan pipeline, and the layout that they need.
 *
 * Later releases may add fields at the end of the structs that the library fills in.
 * docs/pipelines.md lists the checks. */
#ifndef SPVKIT_PIPELINE_H
#define SPVKIT_PIPELINE_H

#include "spvkit/assemble.h"
#include "spvkit/reflect.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One shader of a pipeline. Its specialization is that of its reflection. */
typedef struct spvk_stage {
  const spvk_reflection *reflection;
  const spvk_entry_point *entry_point; /* one of the reflection's */
  const char *file;                    /* what findings call the module; may be NULL */
  const spvk_assembly *assembly;       /* the text that the module came from, or NULL */
  const void *reserved[2];             /* NULL */
} spvk_stage;

/* One of the variables behind a binding of the layout. */
typedef struct spvk_layout_declaration {
  const spvk_binding *binding; /* with its block or its image */
  const char *file;            /* as in spvk_stage, but never NULL */
  uint32_t stages;             /* VkShaderStageFlags */
} spvk_layout_declaration;

/* Fit for a VkDescriptorSetLayoutBinding. */
typedef struct spvk_layout_binding {
  const char *name; /* the first that a stage gives it */
  uint32_t set, binding;
  spvk_descriptor_type type;
  uint32_t count;     /* the most that a stage declares; 0 if all have runtime arrays */
  uint32_t stages;    /* VkShaderStageFlags */
  uint32_t access;    /* a set of spvk_access, over all stages */
  bool runtime_array; /* in some stage, so the application chooses a count of at least `count` */
  uint32_t declaration_count;                         /* at least 1 */
  const spvk_layout_declaration *const *declarations; /* those in use first, in running order */
} spvk_layout_binding;

/* Fit for a VkPushConstantRange. No stage is in two of them. */
typedef struct spvk_layout_range {
  uint32_t stages; /* VkShaderStageFlags */
  uint32_t offset, size;
} spvk_layout_range;

typedef struct spvk_pipeline {
  bool valid; /* no finding is an error */
  uint32_t stage_count, file_count, binding_count, push_constant_count;
  const spvk_stage *const *stages; /* in the order in which they run */
  const spvk_file_report *files;   /* one for each reflection, as given; for spvk_write_reports */
  const spvk_layout_binding *const *bindings;     /* by set and binding */
  const spvk_layout_range *const *push_constants; /* by their first stage */
} spvk_pipeline;

typedef enum spvk_pipeline_flag {
  SPVK_PIPELINE_MAINTENANCE4 = 1 << 0, /* that feature is on, so an output may be a wider vector */
  /* The layout has every binding and push constant that the modules declare, used or not. */
  SPVK_PIPELINE_ALL_BINDINGS = 1 << 1,
  /* The stages are linked shader objects, which ask more of the tessellation modes. */
  SPVK_PIPELINE_SHADER_OBJECTS = 1 << 2
} spvk_pipeline_flag;

/* Takes one stage or more, in any order, and a set of spvk_pipeline_flag. Gives a pipeline with
 * both SPVK_OK and SPVK_INVALID, and otherwise NULL. It must not outlive what the stages point to.
 * The first module's allocator is used. */
SPVK_API spvk_status spvk_check_pipeline(const spvk_stage *stages, size_t count, uint32_t flags,
                                         const spvk_pipeline **pipeline);

/* Accepts NULL. */
SPVK_API void spvk_pipeline_destroy(const spvk_pipeline *pipeline);

/* NULL if the layout has nothing there. */
SPVK_API const spvk_layout_binding *spvk_find_layout_binding(const spvk_pipeline *pipeline,
                                                             uint32_t set, uint32_t binding);

/* Writes the stages and the layout: a table for SPVK_FORMAT_TEXT, or one line for
 * SPVK_FORMAT_JSON. */
SPVK_API spvk_status spvk_write_pipeline(const spvk_pipeline *pipeline, spvk_format format,
                                         spvk_writer writer, void *user);

#ifdef __cplusplus
}
#endif

#endif
