/* spvBinaryParse: spvkit's instructions, put in the structs of SPIRV-Tools. */
#include <stdlib.h>

#include "context.h"

static const uint8_t operand_types[256] = {
    [SPVK_KIND_IdRef] = SPV_OPERAND_TYPE_ID,
    [SPVK_KIND_IdResultType] = SPV_OPERAND_TYPE_TYPE_ID,
    [SPVK_KIND_IdResult] = SPV_OPERAND_TYPE_RESULT_ID,
    [SPVK_KIND_IdMemorySemantics] = SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID,
    [SPVK_KIND_IdScope] = SPV_OPERAND_TYPE_SCOPE_ID,
    [SPVK_KIND_LiteralInteger] = SPV_OPERAND_TYPE_LITERAL_INTEGER,
    [SPVK_KIND_LiteralExtInstInteger] = SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER,
    [SPVK_KIND_LiteralSpecConstantOpInteger] = SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER,
    [SPVK_KIND_LiteralContextDependentNumber] = SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER,
    [SPVK_KIND_LiteralFloat] = SPV_OPERAND_TYPE_LITERAL_FLOAT,
    [SPVK_KIND_LiteralString] = SPV_OPERAND_TYPE_LITERAL_STRING,
    [SPVK_KIND_SourceLanguage] = SPV_OPERAND_TYPE_SOURCE_LANGUAGE,
    [SPVK_KIND_ExecutionModel] = SPV_OPERAND_TYPE_EXECUTION_MODEL,
    [SPVK_KIND_AddressingModel] = SPV_OPERAND_TYPE_ADDRESSING_MODEL,
    [SPVK_KIND_MemoryModel] = SPV_OPERAND_TYPE_MEMORY_MODEL,
    [SPVK_KIND_ExecutionMode] = SPV_OPERAND_TYPE_EXECUTION_MODE,
    [SPVK_KIND_StorageClass] = SPV_OPERAND_TYPE_STORAGE_CLASS,
    [SPVK_KIND_Dim] = SPV_OPERAND_TYPE_DIMENSIONALITY,
    [SPVK_KIND_SamplerAddressingMode] = SPV_OPERAND_TYPE_SAMPLER_ADDRESSING_MODE,
    [SPVK_KIND_SamplerFilterMode] = SPV_OPERAND_TYPE_SAMPLER_FILTER_MODE,
    [SPVK_KIND_ImageFormat] = SPV_OPERAND_TYPE_SAMPLER_IMAGE_FORMAT,
    [SPVK_KIND_ImageChannelOrder] = SPV_OPERAND_TYPE_IMAGE_CHANNEL_ORDER,
    [SPVK_KIND_ImageChannelDataType] = SPV_OPERAND_TYPE_IMAGE_CHANNEL_DATA_TYPE,
    [SPVK_KIND_FPRoundingMode] = SPV_OPERAND_TYPE_FP_ROUNDING_MODE,
    [SPVK_KIND_LinkageType] = SPV_OPERAND_TYPE_LINKAGE_TYPE,
    [SPVK_KIND_AccessQualifier] = SPV_OPERAND_TYPE_ACCESS_QUALIFIER,
    [SPVK_KIND_FunctionParameterAttribute] = SPV_OPERAND_TYPE_FUNCTION_PARAMETER_ATTRIBUTE,
    [SPVK_KIND_Decoration] = SPV_OPERAND_TYPE_DECORATION,
    [SPVK_KIND_BuiltIn] = SPV_OPERAND_TYPE_BUILT_IN,
    [SPVK_KIND_GroupOperation] = SPV_OPERAND_TYPE_GROUP_OPERATION,
    [SPVK_KIND_KernelEnqueueFlags] = SPV_OPERAND_TYPE_KERNEL_ENQ_FLAGS,
    [SPVK_KIND_KernelProfilingInfo] = SPV_OPERAND_TYPE_KERNEL_PROFILING_INFO,
    [SPVK_KIND_Capability] = SPV_OPERAND_TYPE_CAPABILITY,
    [SPVK_KIND_FPEncoding] = SPV_OPERAND_TYPE_FPENCODING,
    [SPVK_KIND_ImageOperands] = SPV_OPERAND_TYPE_IMAGE,
    [SPVK_KIND_FPFastMathMode] = SPV_OPERAND_TYPE_FP_FAST_MATH_MODE,
    [SPVK_KIND_SelectionControl] = SPV_OPERAND_TYPE_SELECTION_CONTROL,
    [SPVK_KIND_LoopControl] = SPV_OPERAND_TYPE_LOOP_CONTROL,
    [SPVK_KIND_FunctionControl] = SPV_OPERAND_TYPE_FUNCTION_CONTROL,
    [SPVK_KIND_MemoryAccess] = SPV_OPERAND_TYPE_MEMORY_ACCESS,
    [SPVK_KIND_FragmentShadingRate] = SPV_OPERAND_TYPE_FRAGMENT_SHADING_RATE,
    [SPVK_KIND_DebugInfoInfoFlags] = SPV_OPERAND_TYPE_DEBUG_INFO_FLAGS,
    [SPVK_KIND_DebugInfoBaseTypeAttributeEncoding] =
        SPV_OPERAND_TYPE_DEBUG_BASE_TYPE_ATTRIBUTE_ENCODING,
    [SPVK_KIND_DebugInfoCompositeType] = SPV_OPERAND_TYPE_DEBUG_COMPOSITE_TYPE,
    [SPVK_KIND_DebugInfoTypeQualifier] = SPV_OPERAND_TYPE_DEBUG_TYPE_QUALIFIER,
    [SPVK_KIND_DebugInfoOperation] = SPV_OPERAND_TYPE_DEBUG_OPERATION,
    [SPVK_KIND_OpenCLDebugInfoInfoFlags] = SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_INFO_FLAGS,
    [SPVK_KIND_OpenCLDebugInfoBaseTypeAttributeEncoding] =
        SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_BASE_TYPE_ATTRIBUTE_ENCODING,
    [SPVK_KIND_OpenCLDebugInfoCompositeType] = SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_COMPOSITE_TYPE,
    [SPVK_KIND_OpenCLDebugInfoTypeQualifier] = SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_TYPE_QUALIFIER,
    [SPVK_KIND_OpenCLDebugInfoOperation] = SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_OPERATION,
    [SPVK_KIND_OpenCLDebugInfoImportedEntity] = SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_IMPORTED_ENTITY,
    [SPVK_KIND_FPDenormMode] = SPV_OPERAND_TYPE_FPDENORM_MODE,
    [SPVK_KIND_FPOperationMode] = SPV_OPERAND_TYPE_FPOPERATION_MODE,
    [SPVK_KIND_QuantizationModes] = SPV_OPERAND_TYPE_QUANTIZATION_MODES,
    [SPVK_KIND_OverflowModes] = SPV_OPERAND_TYPE_OVERFLOW_MODES,
    [SPVK_KIND_PackedVectorFormat] = SPV_OPERAND_TYPE_PACKED_VECTOR_FORMAT,
    [SPVK_KIND_CooperativeMatrixOperands] = SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_OPERANDS,
    [SPVK_KIND_CooperativeMatrixLayout] = SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_LAYOUT,
    [SPVK_KIND_CooperativeMatrixUse] = SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_USE,
    [SPVK_KIND_InitializationModeQualifier] = SPV_OPERAND_TYPE_INITIALIZATION_MODE_QUALIFIER,
    [SPVK_KIND_HostAccessQualifier] = SPV_OPERAND_TYPE_HOST_ACCESS_QUALIFIER,
    [SPVK_KIND_LoadCacheControl] = SPV_OPERAND_TYPE_LOAD_CACHE_CONTROL,
    [SPVK_KIND_StoreCacheControl] = SPV_OPERAND_TYPE_STORE_CACHE_CONTROL,
    [SPVK_KIND_NamedMaximumNumberOfRegisters] = SPV_OPERAND_TYPE_NAMED_MAXIMUM_NUMBER_OF_REGISTERS,
    [SPVK_KIND_RawAccessChainOperands] = SPV_OPERAND_TYPE_RAW_ACCESS_CHAIN_OPERANDS,
    [SPVK_KIND_TensorClampMode] = SPV_OPERAND_TYPE_TENSOR_CLAMP_MODE,
    [SPVK_KIND_CooperativeMatrixReduce] = SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_REDUCE,
    [SPVK_KIND_TensorAddressingOperands] = SPV_OPERAND_TYPE_TENSOR_ADDRESSING_OPERANDS,
    [SPVK_KIND_MatrixMultiplyAccumulateOperands] =
        SPV_OPERAND_TYPE_MATRIX_MULTIPLY_ACCUMULATE_OPERANDS,
    [SPVK_KIND_CooperativeVectorMatrixLayout] = SPV_OPERAND_TYPE_COOPERATIVE_VECTOR_MATRIX_LAYOUT,
    [SPVK_KIND_ComponentType] = SPV_OPERAND_TYPE_COMPONENT_TYPE,
    [SPVK_KIND_TensorOperands] = SPV_OPERAND_TYPE_TENSOR_OPERANDS,
    [SPVK_KIND_GatherModes] = SPV_OPERAND_TYPE_GATHER_MODES,
};

static const uint8_t set_types[256] = {
    [SPVK_SET_UnknownNonSemantic] = SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN,
    [SPVK_SET_Glsl] = SPV_EXT_INST_TYPE_GLSL_STD_450,
    [SPVK_SET_OpenCL] = SPV_EXT_INST_TYPE_OPENCL_STD,
    [SPVK_SET_DebugInfo] = SPV_EXT_INST_TYPE_DEBUGINFO,
    [SPVK_SET_OpenCLDebugInfo] = SPV_EXT_INST_TYPE_OPENCL_DEBUGINFO_100,
    [SPVK_SET_ShaderDebugInfo] = SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100,
    [SPVK_SET_GraphDebugInfo] = SPV_EXT_INST_TYPE_NONSEMANTIC_GRAPH_DEBUGINFO,
    [SPVK_SET_Clspv] = SPV_EXT_INST_TYPE_NONSEMANTIC_CLSPVREFLECTION,
    [SPVK_SET_Vksp] = SPV_EXT_INST_TYPE_NONSEMANTIC_VKSPREFLECTION,
    [SPVK_SET_DebugPrintf] = SPV_EXT_INST_TYPE_NONSEMANTIC_DEBUGPRINTF,
    [SPVK_SET_DebugBreak] = SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN,
    [SPVK_SET_AmdGcn] = SPV_EXT_INST_TYPE_SPV_AMD_GCN_SHADER,
    [SPVK_SET_AmdBallot] = SPV_EXT_INST_TYPE_SPV_AMD_SHADER_BALLOT,
    [SPVK_SET_AmdVertexParameter] = SPV_EXT_INST_TYPE_SPV_AMD_SHADER_EXPLICIT_VERTEX_PARAMETER,
    [SPVK_SET_AmdMinMax] = SPV_EXT_INST_TYPE_SPV_AMD_SHADER_TRINARY_MINMAX,
    [SPVK_SET_Tosa] = SPV_EXT_INST_TYPE_TOSA_001000_1,
    [SPVK_SET_ArmMotion] = SPV_EXT_INST_TYPE_ARM_MOTION_ENGINE_100,
    [SPVK_SET_ArmMl] = SPV_EXT_INST_TYPE_ARM_EXPERIMENTAL_ML_OPERATIONS,
};

enum { FEW_OPERANDS = 64, MOST_OPERANDS = UINT16_MAX };

typedef struct {
  void *user;
  spv_parsed_header_fn_t on_header;
  spv_parsed_instruction_fn_t on_instruction;
  spv_result_t result;
  spv_parsed_operand_t *few, *many;
  bool has_unknown_version; /* which spvkit's own parser lets through */
} Relay;

static spv_fp_encoding_t float_encoding(const spvk_operand *operand) {
  switch (operand->number_encoding) {
  case SPVK_FPEncoding_BFloat16KHR: return SPV_FP_ENCODING_BFLOAT16;
  case SPVK_FPEncoding_Float8E4M3EXT: return SPV_FP_ENCODING_FLOAT8_E4M3;
  case SPVK_FPEncoding_Float8E5M2EXT: return SPV_FP_ENCODING_FLOAT8_E5M2;
  case SPVK_FPEncoding_Float6E2M3EXT: return SPV_FP_ENCODING_FLOAT6_E2M3;
  case SPVK_FPEncoding_Float6E3M2EXT: return SPV_FP_ENCODING_FLOAT6_E3M2;
  case SPVK_FPEncoding_Float4E2M1EXT: return SPV_FP_ENCODING_FLOAT4_E2M1;
  case SPVK_FPEncoding_Float8UnsignedE8M0EXT: return SPV_FP_ENCODING_FLOAT8_UNSIGNED_E8M0;
  case SPVK_FPEncoding_MXInt8EXT: return SPV_FP_ENCODING_MXINT8;
  default: return SPV_FP_ENCODING_UNKNOWN;
  }
}

static bool relay_header(void *user, const spvk_header *header) {
  Relay *relay = user;
  relay->has_unknown_version = header->version < SPVK_SPIRV_VERSION(1, 0) ||
                               header->version > SPVK_SPIRV_VERSION(1, 6) || header->version & 0xFF;
  if (relay->has_unknown_version || !relay->on_header) return !relay->has_unknown_version;
  relay->result = relay->on_header(
      relay->user, header->big_endian ? SPV_ENDIANNESS_BIG : SPV_ENDIANNESS_LITTLE, SPVK_MAGIC,
      header->version, header->generator, header->bound, header->schema);
  return relay->result == SPV_SUCCESS;
}

static bool relay_instruction(void *user, const spvk_parsed_instruction *instruction) {
  Relay *relay = user;
  spv_parsed_operand_t *operands = relay->few;
  if (instruction->operand_count > FEW_OPERANDS) {
    if (!relay->many) relay->many = malloc(MOST_OPERANDS * sizeof *relay->many);
    operands = relay->many;
  }
  relay->result = SPV_ERROR_OUT_OF_MEMORY;
  if (!operands) return false;
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const spvk_operand *operand = &instruction->operands[i];
    operands[i] = (spv_parsed_operand_t){operand->offset,
                                         operand->word_count,
                                         (spv_operand_type_t)operand_types[(uint8_t)operand->kind],
                                         (spv_number_kind_t)operand->number_kind,
                                         operand->number_width,
                                         SPV_FP_ENCODING_UNKNOWN};
    if (operand->number_kind == SPVK_NUMBER_FLOAT)
      operands[i].fp_encoding = float_encoding(operand);
  }
  const spv_parsed_instruction_t parsed = {
      instruction->words,
      instruction->word_count,
      instruction->opcode,
      (spv_ext_inst_type_t)set_types[(uint8_t)instruction->ext_set],
      instruction->type_id,
      instruction->result_id,
      operands,
      instruction->operand_count};
  relay->result = relay->on_instruction(relay->user, &parsed);
  return relay->result == SPV_SUCCESS;
}

spv_result_t spvBinaryParse(spv_const_context context, void *user_data, const uint32_t *words,
                            size_t word_count, spv_parsed_header_fn_t on_header,
                            spv_parsed_instruction_fn_t on_instruction,
                            spv_diagnostic *diagnostic) {
  static const spvk_error unknown_version = {
      .cause = SPVK_CAUSE_HEADER,
      .word = VERSION_WORD,
      .message = "the header's version is none of SPIR-V 1.0 to 1.6"};
  const ErrorSink sink = open_sink(context, diagnostic);
  spv_parsed_operand_t few[FEW_OPERANDS];
  Relay relay = {user_data, on_header, on_instruction, SPV_SUCCESS, few, NULL, false};
  spvk_error error;
  const spvk_status status = spvk_parse(words, 4 * word_count, NULL, relay_header,
                                        on_instruction ? relay_instruction : NULL, &relay, &error);
  free(relay.many);
  if (relay.has_unknown_version)
    return dropin_diagnose_binary(sink, SPVK_INVALID, &unknown_version);
  return status == SPVK_STOPPED ? relay.result : dropin_diagnose_binary(sink, status, &error);
}

bool spvOperandIsConcrete(spv_operand_type_t type) {
  switch (type) {
  case SPV_OPERAND_TYPE_NONE:
  case SPV_OPERAND_TYPE_OPTIONAL_PACKED_VECTOR_FORMAT:
  case SPV_OPERAND_TYPE_OPTIONAL_COOPERATIVE_MATRIX_OPERANDS:
  case SPV_OPERAND_TYPE_OPTIONAL_RAW_ACCESS_CHAIN_OPERANDS:
  case SPV_OPERAND_TYPE_OPTIONAL_MATRIX_MULTIPLY_ACCUMULATE_OPERANDS:
  case SPV_OPERAND_TYPE_OPTIONAL_TENSOR_OPERANDS:
  case SPV_OPERAND_TYPE_OPTIONAL_CAPABILITY:
  case SPV_OPERAND_TYPE_VARIABLE_CAPABILITY: return false;
  default:
    return type < SPV_OPERAND_TYPE_OPTIONAL_ID ||
           (type > SPV_OPERAND_TYPE_VARIABLE_ID_LITERAL_INTEGER &&
            type < SPV_OPERAND_TYPE_NUM_OPERAND_TYPES);
  }
}

/* The list is that of SPIRV-Tools, which leaves out some of the grammar's masks. */
bool spvOperandIsConcreteMask(spv_operand_type_t type) {
  switch (type) {
  case SPV_OPERAND_TYPE_DEBUG_INFO_FLAGS:
  case SPV_OPERAND_TYPE_CLDEBUG100_DEBUG_INFO_FLAGS:
  case SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_OPERANDS:
  case SPV_OPERAND_TYPE_RAW_ACCESS_CHAIN_OPERANDS:
  case SPV_OPERAND_TYPE_COOPERATIVE_MATRIX_REDUCE:
  case SPV_OPERAND_TYPE_TENSOR_ADDRESSING_OPERANDS:
  case SPV_OPERAND_TYPE_MATRIX_MULTIPLY_ACCUMULATE_OPERANDS:
  case SPV_OPERAND_TYPE_TENSOR_OPERANDS: return true;
  default: return type >= SPV_OPERAND_TYPE_IMAGE && type <= SPV_OPERAND_TYPE_FRAGMENT_SHADING_RATE;
  }
}

const char *spvOpcodeString(uint32_t opcode) {
  const spvk_symbol *symbol = spvk_opcode_by_value(opcode);
  return symbol ? spvk_symbol_name(symbol) + 2 : "unknown";
}
