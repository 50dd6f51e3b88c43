#include "support/val_flags.h"

#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
  const char *flag;
  int value;
  const char *help;
} Flag;

static const Flag switches[] = {
    {"--relax-block-layout", SPVK_VAL_RELAX_BLOCK_LAYOUT, "relaxed layout (Vulkan 1.1 implies it)"},
    {"--uniform-buffer-standard-layout", SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT,
     "uniform buffers laid out as storage buffers"},
    {"--scalar-block-layout", SPVK_VAL_SCALAR_BLOCK_LAYOUT, "scalar alignment in buffers"},
    {"--workgroup-scalar-block-layout", SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT,
     "scalar alignment in Workgroup blocks"},
    {"--skip-block-layout", SPVK_VAL_SKIP_BLOCK_LAYOUT, "leave offsets and strides unchecked"},
    {"--relax-logical-pointer", SPVK_VAL_RELAX_LOGICAL_POINTER,
     "functions may hold and return pointers"},
    {"--relax-struct-store", SPVK_VAL_RELAX_STRUCT_STORE, "stores between structs of one layout"},
    {"--allow-localsizeid", SPVK_VAL_ALLOW_LOCAL_SIZE_ID, "LocalSizeId before Vulkan 1.3"},
    {"--allow-offset-texture-operand", SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND,
     "the Offset operand outside gathers"},
    {"--allow-vulkan-32-bit-bitwise", SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE,
     "bit-field operations at any width"},
    {"--before-hlsl-legalization", SPVK_VAL_BEFORE_HLSL_LEGALIZATION,
     "code that HLSL legalization has yet to mend"},
};

static const Flag limits[] = {
    {"--max-struct-members", SPVK_LIMIT_STRUCT_MEMBERS, "members in a struct"},
    {"--max-struct-depth", SPVK_LIMIT_STRUCT_DEPTH, "structs within structs"},
    {"--max-local-variables", SPVK_LIMIT_LOCAL_VARIABLES, "variables in functions"},
    {"--max-global-variables", SPVK_LIMIT_GLOBAL_VARIABLES, "variables outside functions"},
    {"--max-switch-branches", SPVK_LIMIT_SWITCH_BRANCHES, "cases in a switch"},
    {"--max-function-args", SPVK_LIMIT_FUNCTION_ARGS, "parameters of a function"},
    {"--max-control-flow-nesting-depth", SPVK_LIMIT_CONTROL_FLOW_NESTING_DEPTH,
     "constructs within constructs"},
    {"--max-access-chain-indexes", SPVK_LIMIT_ACCESS_CHAIN_INDEXES, "indices in an access chain"},
    {"--max-id-bound", SPVK_LIMIT_ID_BOUND, "the header's id bound"},
};

static const Flag heap_layouts[] = {
    {"--buffer-descriptor-layout", SPVK_HEAP_BUFFER, "buffers and acceleration structures"},
    {"--image-descriptor-layout", SPVK_HEAP_IMAGE, "images"},
    {"--sampler-descriptor-layout", SPVK_HEAP_SAMPLER, "samplers"},
    {"--tensor-descriptor-layout", SPVK_HEAP_TENSOR, "tensors"},
};

static bool take_heap_layout(Arguments *arguments, spvk_val_options *options, const Flag *flag) {
  const char *text;
  if (!take_value(arguments, flag->flag, &text)) return false;
  uint32_t size = 0, alignment = 0;
  const char *end = parse_number(text, &size);
  end = end && *end == ':' ? parse_number(end + 1, &alignment) : NULL;
  if (end && !*end && size && alignment && !(alignment & (alignment - 1)))
    spvk_val_options_set_descriptor_layout(options, (spvk_heap_resource)flag->value, size,
                                           alignment);
  else if (!arguments->failed)
    usage_error(arguments, "%s needs SIZE:ALIGNMENT with a power of two last, not '%s'", flag->flag,
                text);
  return true;
}

bool take_val_flag(Arguments *arguments, spvk_val_options *options) {
  uint32_t number;
  for (const Flag *flag = switches; flag < switches + COUNT_OF(switches); flag++)
    if (take_flag(arguments, flag->flag))
      return spvk_val_options_set_flag(options, (spvk_val_flag)flag->value, true) == SPVK_OK;
  for (const Flag *flag = limits; flag < limits + COUNT_OF(limits); flag++)
    if (take_number(arguments, flag->flag, &number))
      return spvk_val_options_set_limit(options, (spvk_val_limit)flag->value, number) == SPVK_OK;
  for (const Flag *flag = heap_layouts; flag < heap_layouts + COUNT_OF(heap_layouts); flag++)
    if (take_heap_layout(arguments, options, flag)) return true;
  return false;
}

static void allow_rule(Arguments *arguments, spvk_val_options *options, const char *name) {
  const spvk_rule *rule = spvk_rule_by_name(name);
  if (!rule)
    usage_error(arguments, "no rule is named '%s'; 'spvkit explain --list' shows them all", name);
  else if (!spvk_rule_is_allowable(rule))
    usage_error(arguments, "'%s' cannot be allowed, because other checks depend on it", name);
  else if (spvk_val_options_allow(options, rule) != SPVK_OK)
    usage_error(arguments, "out of memory");
}

bool take_finding_flag(Arguments *arguments, spvk_val_options *options) {
  const char *name;
  uint32_t number;
  if (take_flag(arguments, "--strict"))
    return spvk_val_options_set_flag(options, SPVK_VAL_STRICT, true) == SPVK_OK;
  if (take_number(arguments, "--max-errors", &number))
    return spvk_val_options_set_limit(options, SPVK_LIMIT_ERRORS, number) == SPVK_OK;
  if (!take_value(arguments, "--allow", &name)) return false;
  if (!arguments->failed) allow_rule(arguments, options, name);
  return true;
}

static void print_flags(const char *title, const Flag *flags, size_t count) {
  printf("\n%s\n", title);
  for (size_t i = 0; i < count; i++) printf("  %-34s%s\n", flags[i].flag, flags[i].help);
}

void print_val_flags(void) {
  print_flags("What to accept:", switches, COUNT_OF(switches));
  print_flags("Limits, each followed by a number:", limits, COUNT_OF(limits));
  print_flags("Descriptors in a heap, each followed by SIZE:ALIGNMENT in bytes:", heap_layouts,
              COUNT_OF(heap_layouts));
}
