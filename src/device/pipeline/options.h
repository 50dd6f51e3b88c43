/* What a public spvk_pipeline_options holds, and the checks that it adds. */
#ifndef DEVICE_PIPELINE_OPTIONS_H
#define DEVICE_PIPELINE_OPTIONS_H

#include "reflect/pipeline/pipeline_checker.h"
#include "spvkit/pipeline_options.h"

typedef struct {
  uint32_t type, count, stages;
} GivenBinding;

typedef enum { PLACE_ATTRIBUTE, PLACE_COLOR, PLACE_INPUT } FormatPlace;

struct spvk_pipeline_options {
  Arena arena;
  const spvk_device *device;
  uint32_t parts; /* a bit for each spvk_pipeline_part */
  LIST(GivenBinding) bindings;
  IntMap binding_numbers; /* by set and binding: 1 more than an index */
  LIST(spvk_layout_range) ranges;
  IntMap formats; /* by FormatPlace and location or index; 0 is VK_FORMAT_UNDEFINED */
};

/* stages_on_device.c */
void check_stages_on_device(PipelineChecker *checker, const spvk_device *device);

/* given_state.c */
void check_given_state(PipelineChecker *checker, const spvk_pipeline_options *options);

#endif
