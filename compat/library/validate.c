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

static spv_result_t diagnose_finding(spv_diagnostic *diagnostic, const spvk_finding *finding) {
  char message[MESSAGE_SIZE];
  dropin_describe_finding(finding, message);
  return dropin_diagnose(diagnostic, dropin_result_for_rule(finding->rule),
                         (spv_position_t){.index = finding->instruction}, message);
}

static spv_result_t validate(const uint32_t *words, size_t word_count,
                             const spvk_val_options *options, spv_diagnostic *diagnostic) {
  spvk_report *report;
  if (diagnostic) *diagnostic = NULL;
  const spvk_status status = spvk_validate(words, words ? 4 * word_count : 0, options, &report);
  if (!report) return status == SPVK_OK ? SPV_SUCCESS : SPV_ERROR_OUT_OF_MEMORY;
  const spv_result_t result = diagnose_finding(diagnostic, spvk_report_finding(report, 0));
  spvk_report_destroy(report);
  return result;
}

spv_result_t spvValidateBinary(spv_const_context context, const uint32_t *words, size_t word_count,
                               spv_diagnostic *diagnostic) {
  return validate(words, word_count, context->default_options, diagnostic);
}

spv_result_t spvValidate(spv_const_context context, spv_const_binary binary,
                         spv_diagnostic *diagnostic) {
  return spvValidateBinary(context, binary->code, binary->wordCount, diagnostic);
}

spv_result_t spvValidateWithOptions(spv_const_context context, spv_const_validator_options options,
                                    spv_const_binary binary, spv_diagnostic *diagnostic) {
  spvk_val_options *ours = dropin_val_options(context->env, options);
  if (!ours) return SPV_ERROR_OUT_OF_MEMORY;
  const spv_result_t result = validate(binary->code, binary->wordCount, ours, diagnostic);
  spvk_val_options_destroy(ours);
  return result;
}
