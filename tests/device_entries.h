/* The entries that check against a device. entries.h includes this once it has declared Call. */
#ifndef TESTS_DEVICE_ENTRIES_H
#define TESTS_DEVICE_ENTRIES_H

/* A device with every part that a description can have, or NULL if memory ran out. */
static inline spvk_device *described_device(const spvk_allocator *allocator) {
  static const uint32_t matrix[] = {16, 8, 16, 0, 0, 1, 1, 0, 3}, vector[] = {0, 0, 0, 0, 0, 1};
  spvk_device *base, *device = spvk_device_create(SPVK_VULKAN_VERSION(1, 3), allocator);
  if (!spvk_device_create_builtin("vulkan1.0", allocator, &base) && device &&
      !spvk_device_add_entry(base, "VkCooperativeMatrixPropertiesKHR", matrix, 9) &&
      !spvk_device_add_entry(base, "VkCooperativeVectorPropertiesNV", vector, 6) &&
      !spvk_device_add_alternatives(base, (const spvk_device *const *)&device, 1) &&
      !spvk_device_merge(device, base) && !spvk_device_set_name(device, "a phone")) {
    spvk_device_assume_guarantees(device);
    spvk_device_set(device, "maxClipDistances", 0, 0);
  } else {
    spvk_device_destroy(device);
    device = NULL;
  }
  spvk_device_destroy(base);
  return device;
}

static inline spvk_status enter_validator_on_device(Call *call) {
  spvk_device *device = described_device(call->allocator);
  spvk_val_options *options = spvk_val_options_create(call->allocator);
  spvk_report *report = NULL;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  if (device && options) {
    spvk_val_options_set_device(options, device);
    status = spvk_validate(call->data, call->size, options, &report);
  }
  if (report && digest_report(&call->digest, report, SPVK_FORMAT_JSON, call->allocator))
    status = SPVK_OUT_OF_MEMORY;
  spvk_report_destroy(report);
  spvk_val_options_destroy(options);
  spvk_device_destroy(device);
  return status;
}

static inline spvk_status enter_profile(Call *call) {
  const spvk_requirements *own, *merged = NULL;
  spvk_status status = spvk_list_requirements(call->module, NULL, &own);
  if (status == SPVK_OK) status = spvk_merge_requirements(own, own, &merged);
  if (status == SPVK_OK && merged->vulkan_version)
    status = spvk_write_profile(merged, "VP_TEST", digest_bytes, &call->digest);
  spvk_requirements_destroy(merged);
  spvk_requirements_destroy(own);
  return status;
}

static inline spvk_status enter_pipeline_on_device(Call *call) {
  spvk_device *device = described_device(call->allocator);
  spvk_pipeline_options *options = spvk_pipeline_options_create(call->allocator);
  const spvk_reflection *reflection = NULL;
  const spvk_pipeline *pipeline = NULL;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  if (device && options && !spvk_pipeline_options_add_binding(options, 0, 0, 6, 1, UINT32_MAX) &&
      !spvk_pipeline_options_add_push_range(options, 1, 0, 16) &&
      !spvk_pipeline_options_add_attribute(options, 0, 106) &&
      !spvk_pipeline_options_add_color_attachment(options, 0, 37))
    status = spvk_reflect(call->module, NULL, &reflection, NULL);
  if (reflection && reflection->entry_point_count) {
    const spvk_stage stage = {.reflection = reflection, .entry_point = reflection->entry_points[0]};
    spvk_pipeline_options_set_device(options, device);
    status = spvk_check_pipeline_with(&stage, 1, 0, options, &pipeline);
  }
  spvk_pipeline_destroy(pipeline);
  spvk_reflection_destroy(reflection);
  spvk_pipeline_options_destroy(options);
  spvk_device_destroy(device);
  return status;
}

#endif
