/* Removes the capabilities that nothing needs, and their extensions.
 *
 * The grammar says only part of what needs a capability. So one can go only if it is named here,
 * with whatever else needs it. Where the grammar offers a choice, all that it offers stay: which of
 * them counts can depend on the stage. */
#include "edit/edits.h"
#include "module/decorations.h"

typedef struct {
  uint64_t bits[CAPABILITY_LIMIT / 64 + 1];
} Capabilities;

typedef struct {
  const Module *module;
  const Types *types;
  Capabilities needed;
  uint64_t needed_extensions[EXTENSION_COUNT / 64 + 1];
} Needs;

/* clang-format off */
static const uint16_t understood[] = {
    /* The grammar says all that needs these. */
    Capability_Geometry, Capability_Tessellation, Capability_ClipDistance, Capability_CullDistance,
    Capability_InputAttachment, Capability_SparseResidency, Capability_MinLod,
    Capability_ImageQuery, Capability_DerivativeControl, Capability_InterpolationFunction,
    Capability_GeometryStreams, Capability_MultiViewport, Capability_StorageImageExtendedFormats,
    Capability_Sampled1D, Capability_SampledRect, Capability_SampledBuffer, Capability_Pipes,
    Capability_LiteralSampler, Capability_GroupNonUniformVote, Capability_GroupNonUniformArithmetic,
    Capability_GroupNonUniformBallot, Capability_GroupNonUniformShuffle,
    Capability_GroupNonUniformShuffleRelative, Capability_GroupNonUniformClustered,
    Capability_GroupNonUniformQuad, Capability_GroupNonUniformRotateKHR,
    Capability_GroupNonUniformPartitionedEXT, Capability_QuadControlKHR, Capability_ShaderLayer,
    Capability_ShaderViewportIndex, Capability_ShaderViewportIndexLayerEXT,
    Capability_DrawParameters, Capability_DeviceGroup, Capability_DenormPreserve,
    Capability_DenormFlushToZero, Capability_SignedZeroInfNanPreserve, Capability_RoundingModeRTE,
    Capability_RoundingModeRTZ, Capability_SampleMaskPostDepthCoverage, Capability_StencilExportEXT,
    Capability_FragmentShadingRateKHR, Capability_FragmentFullyCoveredEXT,
    Capability_FragmentBarycentricKHR, Capability_FragmentDensityEXT,
    Capability_FragmentShaderSampleInterlockEXT, Capability_FragmentShaderPixelInterlockEXT,
    Capability_FragmentShaderShadingRateInterlockEXT, Capability_DemoteToHelperInvocation,
    Capability_ComputeDerivativeGroupQuadsKHR, Capability_ComputeDerivativeGroupLinearKHR,
    Capability_ShaderClockKHR, Capability_ShaderNonUniform, Capability_MeshShadingEXT,
    Capability_RayQueryKHR, Capability_RayTracingPositionFetchKHR,
    Capability_RayQueryPositionFetchKHR, Capability_RayCullMaskKHR, Capability_ExpectAssumeKHR,
    Capability_ReplicatedCompositesEXT, Capability_DotProduct,
    Capability_PhysicalStorageBufferAddresses, Capability_AtomicFloat16AddEXT,
    Capability_AtomicFloat32AddEXT, Capability_AtomicFloat64AddEXT,
    Capability_AtomicFloat16MinMaxEXT, Capability_AtomicFloat32MinMaxEXT,
    Capability_AtomicFloat64MinMaxEXT,
    /* Types need these: see need_for_type. */
    Capability_Int8, Capability_Int16, Capability_Int64, Capability_Float16, Capability_Float64,
    Capability_Vector16, Capability_Image1D, Capability_ImageRect, Capability_ImageBuffer,
    Capability_SampledCubeArray, Capability_ImageCubeArray, Capability_StorageImageMultisample,
    Capability_ImageMSArray, Capability_Int64ImageEXT, Capability_StorageBuffer16BitAccess,
    Capability_UniformAndStorageBuffer16BitAccess, Capability_StoragePushConstant16,
    Capability_StorageInputOutput16, Capability_StorageBuffer8BitAccess,
    Capability_UniformAndStorageBuffer8BitAccess, Capability_StoragePushConstant8,
    /* Instructions need these: see need_for_instruction. */
    Capability_Int64Atomics, Capability_ImageGatherExtended, Capability_GroupNonUniform,
    Capability_StorageImageReadWithoutFormat, Capability_StorageImageWriteWithoutFormat,
    Capability_SampleRateShading, Capability_TessellationPointSize, Capability_GeometryPointSize};

/* The second is needed along with the first, for reasons that are not looked into further. */
static const uint16_t companions[][2] = {
    {Capability_InterpolationFunction, Capability_SampleRateShading},
    {Capability_MeshShadingEXT, Capability_MultiView},
    {Capability_MeshShadingNV, Capability_MultiView},
    {Capability_Linkage, Capability_RayTracingKHR}, /* a scope may be ShaderCallKHR */
    {Capability_RayTracingKHR, Capability_RayTraversalPrimitiveCullingKHR}, /* flags are values */
    {Capability_RayTracingNV, Capability_RayTraversalPrimitiveCullingKHR},
    {Capability_RayQueryKHR, Capability_RayTraversalPrimitiveCullingKHR},
    {Capability_CooperativeMatrixKHR, Capability_GroupNonUniform},
    {Capability_DotProduct, Capability_DotProductInputAll},
    {Capability_DotProduct, Capability_DotProductInput4x8Bit},
    {Capability_DotProduct, Capability_DotProductInput4x8BitPacked},
    {Capability_ShaderNonUniform, Capability_UniformBufferArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_SampledImageArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_StorageBufferArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_StorageImageArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_InputAttachmentArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_UniformTexelBufferArrayNonUniformIndexing},
    {Capability_ShaderNonUniform, Capability_StorageTexelBufferArrayNonUniformIndexing}};
/* clang-format on */

static void need(Needs *needs, uint32_t capability) { bitset_add(needs->needed.bits, capability); }

static void need_if(Needs *needs, bool condition, uint32_t capability) {
  if (condition) need(needs, capability);
}

static void need_extensions_of(Needs *needs, const Symbol *symbol) {
  for (uint32_t i = 0; i < gate_of(symbol)->extension_count; i++)
    bitset_add(needs->needed_extensions, symbol_extensions(symbol)[i]);
}

static void need_for_symbols(Needs *needs) {
  const SymbolSet *used = &needs->module->used;
  for (uint32_t i = 0; i < COUNT_OF(used->bits); i++)
    for (uint64_t bits = used->bits[i]; bits; bits &= bits - 1) {
      const uint32_t index = 64 * i + lowest_bit(bits);
      if (is_in_domain(index, DOMAIN_KINDS + SPVK_KIND_Capability)) continue;
      const Symbol *symbol = &grammar_symbols[index];
      need_extensions_of(needs, symbol);
      for (uint32_t j = 0; j < gate_of(symbol)->capability_count; j++)
        need(needs, symbol_capabilities(symbol)[j]);
    }
}

enum {
  HAS_8_BITS = HAS_INT8 | HAS_FLOAT8 | HAS_MICRO_FLOAT,
  HAS_16_BITS = HAS_INT16 | HAS_FLOAT16 | HAS_BFLOAT16
};

/* NO_STORAGE_CLASS stands for every class. */
static void need_storage(Needs *needs, uint32_t storage, Traits traits) {
  const bool any = storage == NO_STORAGE_CLASS, pushes = storage == StorageClass_PushConstant;
  const bool passes = storage == StorageClass_Input || storage == StorageClass_Output;
  const bool is_uniform = any || storage == StorageClass_Uniform;
  const bool is_buffer = !pushes && !passes && storage != StorageClass_Function &&
                         storage != StorageClass_Private && storage != StorageClass_Workgroup;
  if (traits & HAS_16_BITS) {
    need_if(needs, is_buffer, Capability_StorageBuffer16BitAccess);
    need_if(needs, is_uniform, Capability_UniformAndStorageBuffer16BitAccess);
    need_if(needs, any || pushes, Capability_StoragePushConstant16);
    need_if(needs, any || passes, Capability_StorageInputOutput16);
  }
  if (traits & HAS_8_BITS) {
    need_if(needs, is_buffer, Capability_StorageBuffer8BitAccess);
    need_if(needs, is_uniform, Capability_UniformAndStorageBuffer8BitAccess);
    need_if(needs, any || pushes, Capability_StoragePushConstant8);
  }
}

static void need_for_number(Needs *needs, const Type *type) {
  const bool is_float = type->kind == FLOAT_SCALAR;
  if (type->width == 64) need(needs, is_float ? Capability_Float64 : Capability_Int64);
  if (type->width != 8 && type->width != 16) return;
  const uint32_t arithmetic = type->width == 8 ? Capability_Int8
                              : is_float       ? Capability_Float16
                                               : Capability_Int16;
  need(needs, arithmetic);
  /* Without that, it is some capability for storage that lets the type be declared. */
  if (!has_capability(needs->module, arithmetic))
    need_storage(needs, NO_STORAGE_CLASS, type->traits);
}

enum { IMAGE_DIM = 3, IMAGE_ARRAYED = 5, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };

static void need_for_image(Needs *needs, const Type *image) {
  const uint32_t dim = image->words[IMAGE_DIM];
  const bool may_be_storage = image->words[IMAGE_SAMPLED] != 1;
  const bool is_cube_array = dim == Dim_Cube && image->words[IMAGE_ARRAYED];
  const bool is_multisampled = image->words[IMAGE_MULTISAMPLED];
  need_if(needs, may_be_storage && dim == Dim_1D, Capability_Image1D);
  need_if(needs, may_be_storage && dim == Dim_Rect, Capability_ImageRect);
  need_if(needs, may_be_storage && dim == Dim_Buffer, Capability_ImageBuffer);
  need_if(needs, is_cube_array, Capability_SampledCubeArray);
  need_if(needs, may_be_storage && is_cube_array, Capability_ImageCubeArray);
  need_if(needs, may_be_storage && is_multisampled, Capability_StorageImageMultisample);
  need_if(needs, is_multisampled && image->words[IMAGE_ARRAYED], Capability_ImageMSArray);
  need_if(needs, image->element->width == 64, Capability_Int64ImageEXT);
}

static void need_for_type(Needs *needs, const Type *type) {
  if (is_kind(type, NUMERIC_SCALAR)) need_for_number(needs, type);
  if (is_kind(type, VECTOR)) need_if(needs, type->count - 1 > 3, Capability_Vector16);
  if (type->opcode == OpTypeImage) need_for_image(needs, type);
  if (type->kind == TYPED_POINTER) need_storage(needs, type->storage_class, type->element->traits);
  /* These are read and written through a pointer that need not say what they hold. */
  if (type->kind == UNTYPED_POINTER) need_storage(needs, type->storage_class, needs->types->traits);
  if (is_kind(type, COOP_MATRIX | TENSOR) || type->opcode == OpTypeVectorIdEXT)
    need_storage(needs, NO_STORAGE_CLASS, type->traits | type->element->traits);
}

static bool may_lack_format(const Needs *needs, uint32_t image_id) {
  const Type *image = type_of(needs->types, image_id);
  return image->opcode != OpTypeImage || (image->words[IMAGE_FORMAT] == ImageFormat_Unknown &&
                                          image->words[IMAGE_DIM] != Dim_SubpassData);
}

static void need_for_decoration(Needs *needs, Inst inst) {
  const uint32_t word = first_parameter_word(inst), kind = inst.words[word - 1];
  if (kind == Decoration_FPRoundingMode) need_storage(needs, NO_STORAGE_CLASS, HAS_16_BITS);
  if (kind != Decoration_BuiltIn) return;
  /* Early revisions of SPIR-V ask for the first. */
  need_if(needs, inst.words[word] == BuiltIn_SampleMask, Capability_SampleRateShading);
  need_if(needs, inst.words[word] == BuiltIn_PointSize, Capability_TessellationPointSize);
  need_if(needs, inst.words[word] == BuiltIn_PointSize, Capability_GeometryPointSize);
}

static void need_for_instruction(Needs *needs, Inst inst) {
  if (opcode_is(inst.opcode, CLASS(ATOMIC)))
    FOR_EACH_ID_WORD(word, needs->module, inst)
      need_if(needs,
              type_named(needs->types, inst.words[word])->width == 64 ||
                  type_of(needs->types, inst.words[word])->width == 64,
              Capability_Int64Atomics);
  switch (inst.opcode) {
  case OpDecorate:
  case OpMemberDecorate: need_for_decoration(needs, inst); break;
  case OpImageRead:
  case OpImageSparseRead:
    need_if(needs, may_lack_format(needs, inst.words[3]), Capability_StorageImageReadWithoutFormat);
    break;
  case OpImageWrite:
    need_if(needs, may_lack_format(needs, inst.words[1]),
            Capability_StorageImageWriteWithoutFormat);
    break;
  case OpImageGather:
  case OpImageDrefGather:
  case OpImageSparseGather:
  case OpImageSparseDrefGather: need(needs, Capability_ImageGatherExtended); break;
  case OpCopyMemorySized: /* it may copy a single byte */
    need(needs, Capability_Int8);
    need(needs, Capability_Int16);
    need_storage(needs, NO_STORAGE_CLASS, HAS_8_BITS | HAS_16_BITS);
    break;
  case OpBitcast: /* the extension also lets it pair a pointer with a vector */
    if (needs->module->minor_version >= 5) break;
    bitset_add(needs->needed_extensions, SPV_KHR_physical_storage_buffer);
    bitset_add(needs->needed_extensions, SPV_EXT_physical_storage_buffer);
    break;
  case OpControlBarrier: /* its scope may be Subgroup */
  case OpMemoryBarrier: need(needs, Capability_GroupNonUniform); break;
  default: break;
  }
}

static bool may_go(uint32_t capability) {
  for (size_t i = 0; i < COUNT_OF(understood); i++)
    if (understood[i] == capability) return true;
  for (size_t i = 0; i < COUNT_OF(companions); i++)
    if (companions[i][1] == capability) return true;
  return false;
}

static bool is_needed(const Needs *needs, uint32_t capability) {
  return bitset_has(needs->needed.bits, capability) || !may_go(capability);
}

static void find_needs(Needs *needs) {
  const Module *module = needs->module;
  need_for_symbols(needs);
  for (uint32_t i = 1; i < module->types.count; i++) need_for_type(needs, &needs->types->all[i]);
  FOR_EACH_INST(inst, module, whole_module(module)) need_for_instruction(needs, inst);
  for (size_t i = 0; i < COUNT_OF(companions); i++)
    need_if(needs, has_capability(module, companions[i][0]) && is_needed(needs, companions[i][0]),
            companions[i][1]);
}

static const Symbol *capability_symbol(uint32_t capability) {
  return find_enumerant(SPVK_KIND_Capability, capability);
}

/* These two recurse along the grammar's short chains of implied capabilities, not the input. */
static void provide(Needs *needs, Capabilities *provided, const Symbol *symbol) {
  bitset_add(provided->bits, symbol->value);
  need_extensions_of(needs, symbol);
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count; i++)
    provide(needs, provided, capability_symbol(symbol_capabilities(symbol)[i]));
}

static bool brings_what_is_lacking(const Needs *needs, const Capabilities *provided,
                                   const Symbol *symbol) {
  if (bitset_has(provided->bits, symbol->value)) return false;
  bool brings = is_needed(needs, symbol->value);
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count && !brings; i++)
    brings =
        brings_what_is_lacking(needs, provided, capability_symbol(symbol_capabilities(symbol)[i]));
  return brings;
}

/* Other extensions may allow what the grammar does not show. */
static bool serves_what_may_go(uint32_t extension) {
  const Domain *domain = &grammar_domains[DOMAIN_KINDS + SPVK_KIND_Capability];
  for (const Symbol *symbol = grammar_symbols + domain->first;
       symbol < grammar_symbols + domain->first + domain->count; symbol++)
    for (uint32_t i = 0; i < gate_of(symbol)->extension_count; i++)
      if (symbol_extensions(symbol)[i] == extension && may_go(symbol->value)) return true;
  return false;
}

static void trim_extensions(Ir *ir, const Needs *needs) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_EXTENSIONS) {
    const char *name = node->opcode == OpExtension ? ir_string(ir, node, 0) : "";
    const Symbol *extension = symbol_by_name(DOMAIN_EXTENSIONS, name, strlen(name));
    if (extension && !bitset_has(needs->needed_extensions, extension->value) &&
        serves_what_may_go(extension->value))
      ir_remove(ir, node);
  }
}

static void trim(Ir *ir, Needs *needs) {
  find_needs(needs);
  Capabilities provided = {{0}};
  FOR_EACH_IN_SECTION(node, ir, SECTION_CAPABILITIES)
    if (is_needed(needs, ir_literal(node, 0)))
      provide(needs, &provided, capability_symbol(ir_literal(node, 0)));
  /* One that is not needed itself may be all that implies one that is. */
  FOR_EACH_IN_SECTION(node, ir, SECTION_CAPABILITIES) {
    const Symbol *symbol = capability_symbol(ir_literal(node, 0));
    if (is_needed(needs, symbol->value)) continue;
    if (brings_what_is_lacking(needs, &provided, symbol))
      provide(needs, &provided, symbol);
    else
      ir_remove(ir, node);
  }
  trim_extensions(ir, needs);
}

void trim_capabilities(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  FOR_EACH_IN_SECTION(node, ir, SECTION_CAPABILITIES)
    if (node->opcode != OpCapability) return; /* what a condition enables is not followed */
  Snapshot snapshot;
  if (take_snapshot(job, &snapshot))
    trim(ir, &(Needs){.module = &snapshot.module, .types = &snapshot.types});
  drop_snapshot(job, &snapshot);
}
