/* Checks the stages of a pipeline against a device, and against the caller's own pipeline layout,
 * vertex input and attachments. Numbers are those of Vulkan's enums and flags. */
#ifndef SPVKIT_PIPELINE_OPTIONS_H
#define SPVKIT_PIPELINE_OPTIONS_H

#include "spvkit/device.h"
#include "spvkit/pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

/* By default they add no check. */
typedef struct spvk_pipeline_options spvk_pipeline_options;

/* NULL if memory ran out. */
SPVK_API spvk_pipeline_options *spvk_pipeline_options_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_pipeline_options_destroy(spvk_pipeline_options *options);

/* Has the check report what the device lacks for the stages. `device` is borrowed, and NULL turns
 * this off. Its maintenance4 feature counts as SPVK_PIPELINE_MAINTENANCE4. */
SPVK_API void spvk_pipeline_options_set_device(spvk_pipeline_options *options,
                                               const spvk_device *device);

typedef enum spvk_pipeline_part {
  SPVK_PIPELINE_LAYOUT,       /* bindings and push-constant ranges */
  SPVK_PIPELINE_VERTEX_INPUT, /* attributes */
  SPVK_PIPELINE_ATTACHMENTS   /* color and input attachments */
} spvk_pipeline_part;

/* Has the stages checked against a part, even if it stays empty. Adding to a part does so too. */
SPVK_API spvk_status spvk_pipeline_options_include(spvk_pipeline_options *options,
                                                   spvk_pipeline_part part);

/* Of two additions for one binding, location or index, the later one counts. */
SPVK_API spvk_status spvk_pipeline_options_add_binding(spvk_pipeline_options *options, uint32_t set,
                                                       uint32_t binding, uint32_t descriptor_type,
                                                       uint32_t count, uint32_t stages);
SPVK_API spvk_status spvk_pipeline_options_add_push_range(spvk_pipeline_options *options,
                                                          uint32_t stages, uint32_t offset,
                                                          uint32_t size);
SPVK_API spvk_status spvk_pipeline_options_add_attribute(spvk_pipeline_options *options,
                                                         uint32_t location, uint32_t format);
SPVK_API spvk_status spvk_pipeline_options_add_color_attachment(spvk_pipeline_options *options,
                                                                uint32_t location, uint32_t format);
SPVK_API spvk_status spvk_pipeline_options_add_input_attachment(spvk_pipeline_options *options,
                                                                uint32_t index, uint32_t format);

/* As spvk_check_pipeline, with the checks that the options add. They may be NULL. */
SPVK_API spvk_status spvk_check_pipeline_with(const spvk_stage *stages, size_t count,
                                              uint32_t flags, const spvk_pipeline_options *options,
                                              const spvk_pipeline **pipeline);

#ifdef __cplusplus
}
#endif

#endif
