/* The check against a device as the last step of validation. */
#include "device/lacks.h"

#include "validate/strict/vulkan_ray_flags.def"

/* These rules bind on every device, but SPIRV-Tools lacks them, so they are strict ones. */
static void check_ray_flags(Checker *c) {
  const uint32_t flags = c->flags;
  if (has_option(c, SPVK_VAL_STRICT) ||
      !(declares(c, Capability_RayQueryKHR) || declares(c, Capability_RayTracingKHR)))
    return;
  c->flags |= 1u << SPVK_VAL_STRICT;
  check_exclusive_ray_flags(c);
  c->flags = flags;
}

static void check_device(Checker *c) {
  if (findings_are_full(&c->findings)) return;
  Survey survey = {.module = c->module,
                   .types = &c->types,
                   .arena = c->arena,
                   .device = c->options->device,
                   .stages = c->calls.stages,
                   .validator = c};
  const bool is_frozen = c->findings.subject.origins;
  spvk_error error;
  /* A setting that does not suit the module is for the validator to report. */
  if (run_survey(&survey, is_frozen ? NULL : c->options->specialization, &error) != SPVK_OK) return;
  for (uint32_t i = 0; i < survey.lacks.count; i++)
    report_lack(&survey, &survey.lacks.items[i], &c->findings, c->options);
  check_ray_flags(c);
}

static void set_layout_flags(spvk_val_options *options, const spvk_device *device) {
  static const struct {
    spvk_val_flag flag;
    Need need;
  } layouts[] = {{SPVK_VAL_RELAX_BLOCK_LAYOUT, NEED_RELAXED_LAYOUT},
                 {SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT, NEED_STANDARD_UNIFORM_LAYOUT},
                 {SPVK_VAL_SCALAR_BLOCK_LAYOUT, NEED_SCALAR_LAYOUT},
                 {SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT, NEED_WORKGROUP_SCALAR_LAYOUT}};
  for (size_t i = 0; i < COUNT_OF(layouts); i++)
    if (device_allows(device, layouts[i].need)) options->flags |= 1u << layouts[i].flag;
  /* The survey knows which feature each of these takes, and says so. */
  options->flags |= 1u << SPVK_VAL_ALLOW_LOCAL_SIZE_ID |
                    1u << SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND |
                    1u << SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE;
}

static void set_descriptor_layouts(spvk_val_options *options, const spvk_device *device) {
  static const uint16_t slots[][2] = {
      [SPVK_HEAP_BUFFER] = {SLOT_bufferDescriptorSize, SLOT_bufferDescriptorAlignment},
      [SPVK_HEAP_IMAGE] = {SLOT_imageDescriptorSize, SLOT_imageDescriptorAlignment},
      [SPVK_HEAP_SAMPLER] = {SLOT_samplerDescriptorSize, SLOT_samplerDescriptorAlignment},
      [SPVK_HEAP_TENSOR] = {SLOT_tensorDescriptorSize, SLOT_tensorDescriptorAlignment}};
  for (uint32_t i = 0; i < COUNT_OF(slots); i++) {
    const uint32_t size = (uint32_t)device_value(device, slots[i][0]);
    const uint32_t alignment = (uint32_t)device_value(device, slots[i][1]);
    if (size || alignment)
      spvk_val_options_set_descriptor_layout(options, (spvk_heap_resource)i, size, alignment);
  }
}

void spvk_val_options_set_device(spvk_val_options *options, const spvk_device *device) {
  options->device = device;
  options->check_device = device ? check_device : NULL;
  if (!device) return;
  options->env = spvk_device_env(device);
  set_layout_flags(options, device);
  set_descriptor_layouts(options, device);
}
