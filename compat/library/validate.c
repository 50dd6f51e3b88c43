/* The validator and its options. */
#include <stdlib.h>

#include "context.h"
#include "results.h"

spv_validator_options spvValidatorOptionsCreate(void) {
  return calloc(1, sizeof(spv_validator_options_t));
}

void spvValidatorOptionsDestroy(spv_validator_options options) { free(options); }

/* The two enums of limits are in the same order. */
void spvValidatorOptionsSetUniversalLimit(spv_validator_options options, spv_validator_limit limit,
                                          uint32_t value) {
  if ((size_t)limit >= LIMIT_COUNT) return;
  options->has_limit[limit] = true;
  options->limits[limit] = value;
}

void spvValidatorOptionsSetFriendlyNames(spv_validator_options options, bool on) {
  (void)options;
  (void)on;
}

#define FLAG_SETTER(Name, flag)                                                                    \
  void spvValidatorOptionsSet##Name(spv_validator_options options, bool on) {                      \
    options->flags[flag] = on;                                                                     \
  }

#define HEAP_SETTER(Name, resource)                                                                \
  void spvValidatorOptionsSet##Name##DescriptorLayout(spv_validator_options options,               \
                                                      uint32_t size, uint32_t alignment) {         \
    options->sizes[resource] = size;                                                               \
    options->alignments[resource] = alignment;                                                     \
  }

FLAG_SETTER(RelaxStoreStruct, SPVK_VAL_RELAX_STRUCT_STORE)
FLAG_SETTER(RelaxLogicalPointer, SPVK_VAL_RELAX_LOGICAL_POINTER)
FLAG_SETTER(RelaxBlockLayout, SPVK_VAL_RELAX_BLOCK_LAYOUT)
FLAG_SETTER(UniformBufferStandardLayout, SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT)
FLAG_SETTER(ScalarBlockLayout, SPVK_VAL_SCALAR_BLOCK_LAYOUT)
FLAG_SETTER(WorkgroupScalarBlockLayout, SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT)
FLAG_SETTER(SkipBlockLayout, SPVK_VAL_SKIP_BLOCK_LAYOUT)
FLAG_SETTER(AllowLocalSizeId, SPVK_VAL_ALLOW_LOCAL_SIZE_ID)
FLAG_SETTER(AllowOffsetTextureOperand, SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND)
FLAG_SETTER(AllowVulkan32BitBitwise, SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE)
FLAG_SETTER(BeforeHlslLegalization, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)
HEAP_SETTER(Buffer, SPVK_HEAP_BUFFER)
HEAP_SETTER(Image, SPVK_HEAP_IMAGE)
HEAP_SETTER(Sampler, SPVK_HEAP_SAMPLER)
HEAP_SETTER(Tensor, SPVK_HEAP_TENSOR)

/* Destroys the report. */
static spv_result_t conclude(ErrorSink sink, spvk_status status, spvk_report *report) {
  if (status == SPVK_OK || !report) {
    spvk_report_destroy(report);
    return status == SPVK_OK ? SPV_SUCCESS : SPV_ERROR_OUT_OF_MEMORY;
  }
  const spvk_finding *finding = spvk_report_finding(report, 0);
  const spv_result_t result = dropin_result_for_rule(finding->rule);
  const spv_position_t position = {.index = finding->instruction};
  char message[MESSAGE_SIZE];
  dropin_describe_finding(finding, message);
  spvk_report_destroy(report);
  return dropin_diagnose(sink, result, position, message);
}

spv_result_t spvValidateBinary(spv_const_context context, const uint32_t *words, size_t word_count,
                               spv_diagnostic *diagnostic) {
  spvk_report *report;
  const spvk_status status =
      spvk_validate(words, words ? 4 * word_count : 0, context->default_options, &report);
  return conclude(open_sink(context, diagnostic), status, report);
}

spv_result_t spvValidate(spv_const_context context, spv_const_binary binary,
                         spv_diagnostic *diagnostic) {
  return spvValidateBinary(context, binary->code, binary->wordCount, diagnostic);
}

spv_result_t spvValidateWithOptions(spv_const_context context, spv_const_validator_options options,
                                    spv_const_binary binary, spv_diagnostic *diagnostic) {
  const ErrorSink sink = open_sink(context, diagnostic);
  spvk_val_options *ours = dropin_val_options(context->env, options);
  if (!ours) return SPV_ERROR_OUT_OF_MEMORY;
  spvk_report *report;
  const spvk_status status =
      spvk_validate(binary->code, binary->code ? 4 * binary->wordCount : 0, ours, &report);
  spvk_val_options_destroy(ours);
  return conclude(sink, status, report);
}
