#include "device/pipeline/options.h"

#include "device/device.h"

spvk_pipeline_options *spvk_pipeline_options_create(const spvk_allocator *allocator) {
  return arena_create_owner(allocator, sizeof(spvk_pipeline_options));
}

void spvk_pipeline_options_destroy(spvk_pipeline_options *options) {
  if (options) arena_release(&options->arena);
}

void spvk_pipeline_options_set_device(spvk_pipeline_options *options, const spvk_device *device) {
  options->device = device;
}

spvk_status spvk_pipeline_options_include(spvk_pipeline_options *options, spvk_pipeline_part part) {
  if ((uint32_t)part > SPVK_PIPELINE_ATTACHMENTS) return SPVK_BAD_ARGUMENT;
  options->parts |= 1u << part;
  return SPVK_OK;
}

spvk_status spvk_pipeline_options_add_binding(spvk_pipeline_options *options, uint32_t set,
                                              uint32_t binding, uint32_t descriptor_type,
                                              uint32_t count, uint32_t stages) {
  uint32_t *number = int_map_at(&options->arena, &options->binding_numbers, pair_key(set, binding));
  if (!number ||
      !LIST_ADD(&options->arena, options->bindings, (GivenBinding){descriptor_type, count, stages}))
    return SPVK_OUT_OF_MEMORY;
  *number = options->bindings.count;
  return spvk_pipeline_options_include(options, SPVK_PIPELINE_LAYOUT);
}

spvk_status spvk_pipeline_options_add_push_range(spvk_pipeline_options *options, uint32_t stages,
                                                 uint32_t offset, uint32_t size) {
  if (!LIST_ADD(&options->arena, options->ranges, (spvk_layout_range){stages, offset, size}))
    return SPVK_OUT_OF_MEMORY;
  return spvk_pipeline_options_include(options, SPVK_PIPELINE_LAYOUT);
}

static spvk_status add_format(spvk_pipeline_options *options, FormatPlace place, uint32_t number,
                              uint32_t format) {
  uint32_t *kept = int_map_at(&options->arena, &options->formats, pair_key(place, number));
  if (!kept) return SPVK_OUT_OF_MEMORY;
  *kept = format;
  return spvk_pipeline_options_include(
      options, place == PLACE_ATTRIBUTE ? SPVK_PIPELINE_VERTEX_INPUT : SPVK_PIPELINE_ATTACHMENTS);
}

spvk_status spvk_pipeline_options_add_attribute(spvk_pipeline_options *options, uint32_t location,
                                                uint32_t format) {
  return add_format(options, PLACE_ATTRIBUTE, location, format);
}

spvk_status spvk_pipeline_options_add_color_attachment(spvk_pipeline_options *options,
                                                       uint32_t location, uint32_t format) {
  return add_format(options, PLACE_COLOR, location, format);
}

spvk_status spvk_pipeline_options_add_input_attachment(spvk_pipeline_options *options,
                                                       uint32_t index, uint32_t format) {
  return add_format(options, PLACE_INPUT, index, format);
}

static void check_options(PipelineChecker *checker, const void *context) {
  const spvk_pipeline_options *options = context;
  if (options->device) check_stages_on_device(checker, options->device);
  check_given_state(checker, options);
}

spvk_status spvk_check_pipeline_with(const spvk_stage *stages, size_t count, uint32_t flags,
                                     const spvk_pipeline_options *options,
                                     const spvk_pipeline **pipeline) {
  /* That mode needs maintenance4 and nothing else. */
  if (options && options->device && device_allows(options->device, NEED_LOCAL_SIZE_ID))
    flags |= SPVK_PIPELINE_MAINTENANCE4;
  const MoreChecks more = {options ? check_options : NULL, options, options && options->device};
  return check_pipeline_and(stages, count, flags, more, pipeline);
}
