/* Whether the stages fit the caller's pipeline layout, vertex input and attachments. */
#include "device/device.h"
#include "device/pipeline/options.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "device/pipeline/given_state.def"

/* The values of VkDescriptorType that reflection never gives. */
enum {
  DYNAMIC_UNIFORM_BUFFER = 8,
  DYNAMIC_STORAGE_BUFFER = 9,
  INLINE_UNIFORM_BLOCK = 1000138000,
  NV_ACCELERATION_STRUCTURE = 1000165000,
  MUTABLE_DESCRIPTOR = 1000351000
};

/* No device has this many locations or input attachments. */
enum { MOST_PLACES = 256 };

static Fault fault_in(const Shader *shader, uint32_t id, const Rule *rule, spvk_severity severity) {
  return (Fault){.shader = shader, .id = id, .rule = rule, .severity = severity};
}

static bool serves(uint32_t given, spvk_descriptor_type used) {
  switch (given) {
  case SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER: return used <= SPVK_DESCRIPTOR_SAMPLED_IMAGE;
  case DYNAMIC_UNIFORM_BUFFER:
  case INLINE_UNIFORM_BLOCK: return used == SPVK_DESCRIPTOR_UNIFORM_BUFFER;
  case DYNAMIC_STORAGE_BUFFER: return used == SPVK_DESCRIPTOR_STORAGE_BUFFER;
  case NV_ACCELERATION_STRUCTURE: return used == SPVK_DESCRIPTOR_ACCELERATION_STRUCTURE;
  case MUTABLE_DESCRIPTOR: return true;
  default: return given == (uint32_t)used;
  }
}

static void check_binding(PipelineChecker *checker, const spvk_pipeline_options *options,
                          const Shader *shader, const spvk_binding *used) {
  const uint32_t number =
      int_map_get(&options->binding_numbers, pair_key(used->set, used->binding));
  const GivenBinding *given = number ? &options->bindings.items[number - 1] : NULL;
  const Fault fault = fault_in(shader, used->id, RULE_PIPELINE_STATE_BINDING, SPVK_SEVERITY_ERROR);
  if (!given || !given->count)
    complain(checker, fault, "the layout has nothing at set %u, binding %u", used->set,
             used->binding);
  else if (!(given->stages & shader->entry->stage))
    complain(checker, fault, "the layout keeps set %u, binding %u from the %S stage", used->set,
             used->binding, shader->stage);
  else if (used->type != SPVK_DESCRIPTOR_UNKNOWN && !serves(given->type, used->type))
    complain(checker, fault,
             "set %u, binding %u is used as %s, but the layout has descriptor type %u", used->set,
             used->binding, spvk_descriptor_type_name(used->type), given->type);
  else if (used->count > (given->type == INLINE_UNIFORM_BLOCK ? 1 : given->count))
    complain(checker, fault, "set %u, binding %u has %u descriptors here, and fewer in the layout",
             used->set, used->binding, used->count);
}

static void check_push_constants(PipelineChecker *checker, const spvk_pipeline_options *options,
                                 const Shader *shader, const spvk_push_constants *used) {
  const uint64_t end = (uint64_t)used->offset + used->size;
  for (uint32_t i = 0; i < options->ranges.count; i++) {
    const spvk_layout_range *range = &options->ranges.items[i];
    if (range->stages & shader->entry->stage && range->offset <= used->offset &&
        end <= (uint64_t)range->offset + range->size)
      return;
  }
  complain(checker, fault_in(shader, used->id, RULE_PIPELINE_STATE_PUSH_RANGE, SPVK_SEVERITY_ERROR),
           "the layout has no range for the %S stage that reaches from byte %u to byte %U",
           shader->stage, used->offset, end);
}

/* A format that the table lacks suits any type. */
static bool suits(uint32_t format, const spvk_data_type *type) {
  for (const Format *known = vulkan_formats; known < vulkan_formats + vulkan_format_count; known++)
    if (known->value == format)
      return known->base == type->base && known->is_wide == (type->width == 64);
  return true;
}

/* Says what is wrong with the first location of a variable that has a fault. */
static void check_locations(PipelineChecker *checker, const spvk_pipeline_options *options,
                            Fault fault, const spvk_variable *variable, bool may_be_missing) {
  const FormatPlace place = variable->is_output ? PLACE_COLOR : PLACE_ATTRIBUTE;
  const char *what = variable->is_output ? "color attachment" : "attribute";
  /* One attribute feeds both locations of a long vector of 64-bit numbers. */
  const uint32_t step = variable->type->width == 64 && variable->type->rows > 2 ? 2 : 1;
  if (variable->location == SPVK_NONE || variable->member_count) return;
  for (uint32_t i = 0; i < variable->location_count && i < MOST_PLACES; i += step) {
    const uint32_t location = variable->location + i;
    const uint32_t format = int_map_get(&options->formats, pair_key(place, location));
    if (format ? suits(format, variable->type) : may_be_missing) continue;
    if (!has_room(fault.shader, fault.severity)) return;
    const char *value = describe_value(checker, variable->type, variable->name);
    if (format)
      complain(checker, fault, "%s does not suit format %u of the %s at location %u", value, format,
               what, location);
    else
      complain(checker, fault, "%s has no %s at location %u", value, what, location);
    return;
  }
}

static void check_vertex_input(PipelineChecker *checker, const spvk_pipeline_options *options,
                               const Shader *shader) {
  const spvk_device *device = options->device;
  const bool has_defaults = device && (device_value(device, SLOT_vertexAttributeRobustness) ||
                                       device_value(device, SLOT_maintenance9));
  for (uint32_t i = 0; i < shader->entry->input_count; i++) {
    const spvk_variable *input = shader->entry->inputs[i];
    check_locations(checker, options,
                    fault_in(shader, input->id, RULE_PIPELINE_STATE_ATTRIBUTE, SPVK_SEVERITY_ERROR),
                    input, has_defaults);
  }
}

static void check_input_attachment(PipelineChecker *checker, const spvk_pipeline_options *options,
                                   const Shader *shader, const spvk_binding_use *use) {
  const spvk_binding *used = use->binding;
  if (used->type != SPVK_DESCRIPTOR_INPUT_ATTACHMENT || used->input_attachment_index == SPVK_NONE)
    return;
  /* Of an array, only the elements that are sure to be read. */
  const bool is_array = used->data_type->dimension_count;
  for (uint32_t i = 0; i < (is_array ? use->index_count : 1); i++) {
    const uint32_t index = used->input_attachment_index + (is_array ? use->indices[i] : 0);
    if (int_map_get(&options->formats, pair_key(PLACE_INPUT, index))) continue;
    complain(checker,
             fault_in(shader, used->id, RULE_PIPELINE_STATE_INPUT_ATTACHMENT, SPVK_SEVERITY_ERROR),
             "the subpass has no input attachment %u", index);
    return;
  }
}

/* Vulkan drops an output without an attachment, and leaves one of another type undefined, so those
 * are warnings. */
static void check_attachments(PipelineChecker *checker, const spvk_pipeline_options *options,
                              const Shader *shader) {
  const spvk_entry_point *entry = shader->entry;
  for (uint32_t i = 0; i < entry->output_count; i++)
    check_locations(checker, options,
                    fault_in(shader, entry->outputs[i]->id, RULE_PIPELINE_STATE_COLOR_ATTACHMENT,
                             SPVK_SEVERITY_WARNING),
                    entry->outputs[i], false);
  for (uint32_t i = 0; i < entry->binding_count; i++)
    check_input_attachment(checker, options, shader, entry->bindings[i]);
}

void check_given_state(PipelineChecker *checker, const spvk_pipeline_options *options) {
  const bool has_layout = options->parts >> SPVK_PIPELINE_LAYOUT & 1;
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    const spvk_entry_point *entry = shader->entry;
    for (uint32_t i = 0; has_layout && i < entry->binding_count; i++)
      check_binding(checker, options, shader, entry->bindings[i]->binding);
    for (uint32_t i = 0; has_layout && i < entry->push_constant_count; i++)
      check_push_constants(checker, options, shader, entry->push_constants[i]);
    if (shader->stage == STAGE_VERTEX && options->parts >> SPVK_PIPELINE_VERTEX_INPUT & 1)
      check_vertex_input(checker, options, shader);
    if (shader->stage == STAGE_FRAGMENT && options->parts >> SPVK_PIPELINE_ATTACHMENTS & 1)
      check_attachments(checker, options, shader);
  }
}
