/* What a module asks for at its start, and whether the target environment has it. */
#include "validate/checker.h"

#include "validate/core/features.def"
#include "validate/core/gates.def"

/* Vulkan has each capability of its SPIR-V version but these. */
static bool vulkan_has(uint32_t capability) {
  switch (capability) {
  case Capability_Addresses:
  case Capability_Linkage:
  case Capability_Kernel:
  case Capability_Vector16:
  case Capability_Float16Buffer:
  case Capability_ImageBasic:
  case Capability_ImageReadWrite:
  case Capability_ImageMipmap:
  case Capability_Pipes:
  case Capability_Groups:
  case Capability_DeviceEnqueue:
  case Capability_LiteralSampler:
  case Capability_AtomicStorage:
  case Capability_ImageRect:
  case Capability_SampledRect:
  case Capability_GenericPointer:
  case Capability_SubgroupDispatch:
  case Capability_NamedBarrier:
  case Capability_PipeStorage:
  case Capability_UniformDecoration: return false;
  default: return true;
  }
}

static bool opencl_has(const Checker *c, uint32_t capability) {
  const uint32_t version = c->env->api_version;
  const bool images = declares(c, Capability_ImageBasic);
  switch (capability) {
  case Capability_Addresses:
  case Capability_Linkage:
  case Capability_Kernel:
  case Capability_Vector16:
  case Capability_Float16Buffer:
  case Capability_Float16:
  case Capability_Float64:
  case Capability_Int8:
  case Capability_Int16:
  case Capability_ImageBasic: return true;
  case Capability_Int64: return !c->env->embedded;
  case Capability_LiteralSampler:
  case Capability_Sampled1D:
  case Capability_Image1D:
  case Capability_SampledBuffer:
  case Capability_ImageBuffer: return images;
  case Capability_ImageReadWrite: return images && version >= 20;
  case Capability_Pipes:
  case Capability_Groups:
  case Capability_DeviceEnqueue:
  case Capability_GenericPointer: return version >= 20;
  case Capability_SubgroupDispatch:
  case Capability_PipeStorage: return version >= 22;
  /* The rest are optional in OpenCL 3.0, through a feature or one of OpenCL's own extensions. */
  case Capability_Int64Atomics:
  case Capability_ImageMipmap:
  case Capability_ImageMSArray:
  case Capability_NamedBarrier:
  case Capability_GroupNonUniform:
  case Capability_GroupNonUniformVote:
  case Capability_GroupNonUniformArithmetic:
  case Capability_GroupNonUniformBallot:
  case Capability_GroupNonUniformShuffle:
  case Capability_GroupNonUniformShuffleRelative:
  case Capability_GroupNonUniformClustered:
  case Capability_UniformDecoration:
  case Capability_DotProduct:
  case Capability_DotProductInput4x8Bit:
  case Capability_DotProductInput4x8BitPacked: return version >= 30;
  default: return false;
  }
}

/* Whether an extension answers for a capability: one is declared, or check_gates asks for one. */
static bool rests_on_extension(const Module *module, uint32_t capability) {
  const Symbol *symbol = find_enumerant(SPVK_KIND_Capability, capability);
  for (uint32_t i = 0; i < gate_of(symbol)->extension_count; i++)
    if (has_extension(module, symbol_extensions(symbol)[i])) return true;
  return module->minor_version < gate_of(symbol)->first_version && gate_of(symbol)->extension_count;
}

void check_capability(Checker *c, Inst inst) {
  const uint32_t capability = inst.words[1];
  const bool offered = c->vulkan ? vulkan_has(capability) : !c->opencl || opencl_has(c, capability);
  /* In this one environment SPIRV-Tools takes any capability. */
  if (!offered && !rests_on_extension(c->module, capability))
    report(c, inst,
           c->options->env == SPVK_ENV_VULKAN_1_1_SPV_1_4 ? RULE_ENVIRONMENT_CAPABILITY_STRICT
                                                          : RULE_ENVIRONMENT_CAPABILITY,
           "%s does not have the %E capability", c->env->name, SPVK_KIND_Capability, capability);
  if (capability == Capability_CooperativeMatrixKHR && declares(c, Capability_Shader) &&
      !declares(c, Capability_VulkanMemoryModel))
    report(c, inst, RULE_CAPABILITY_MEMORY_MODEL,
           "cooperative matrices in a shader need the Vulkan memory model; add OpCapability "
           "VulkanMemoryModel");
}

static uint32_t first_version_for(uint32_t extension) {
  switch (extension) {
  case SPV_KHR_vulkan_memory_model:
  case SPV_QCOM_cooperative_matrix_conversion: return 3;
  case SPV_EXT_mesh_shader:
  case SPV_EXT_shader_invocation_reorder:
  case SPV_KHR_opacity_micromap:
  case SPV_KHR_workgroup_memory_explicit_layout:
  case SPV_NV_cluster_acceleration_structure:
  case SPV_NV_linear_swept_spheres:
  case SPV_NV_shader_invocation_reorder:
  case SPV_QCOM_image_processing:
  case SPV_QCOM_image_processing2: return 4;
  default: return 0;
  }
}

void check_extension(Checker *c, Inst inst) {
  const uint32_t version = c->module->minor_version;
  if (version >= 4) return;
  const char *name = string_at(c->module, inst, 1);
  const Symbol *extension = symbol_by_name(DOMAIN_EXTENSIONS, name, strlen(name));
  if (extension && version < first_version_for(extension->value))
    report(c, inst, RULE_VERSION_TOO_OLD, "%s needs SPIR-V 1.%u, but the module is 1.%u", name,
           first_version_for(extension->value), version);
}

void check_memory_model(Checker *c, Inst inst) {
  const uint32_t addressing = inst.words[1], model = inst.words[2];
  const bool physical =
      addressing == AddressingModel_Physical32 || addressing == AddressingModel_Physical64;
  if (model != MemoryModel_Vulkan && declares(c, Capability_VulkanMemoryModel))
    report(c, inst, RULE_CAPABILITY_MEMORY_MODEL,
           "the module declares the VulkanMemoryModel capability, so its memory model must be "
           "Vulkan, but is %E",
           SPVK_KIND_MemoryModel, model);
  if (physical ? c->vulkan : c->opencl)
    report(c, inst, RULE_ENVIRONMENT_ADDRESSING, "%s takes %s addressing, but the module has %E",
           c->env->name,
           physical ? "Logical or PhysicalStorageBuffer64" : "Physical32 or Physical64",
           SPVK_KIND_AddressingModel, addressing);
  if (c->opencl && model != MemoryModel_OpenCL)
    report(c, inst, RULE_ENVIRONMENT_MEMORY_MODEL,
           "%s takes the OpenCL memory model, but the module has %E", c->env->name,
           SPVK_KIND_MemoryModel, model);
}

void check_sampler_addressing_mode(Checker *c, Inst inst) {
  if (inst.at != c->module->sections[SECTION_ADDRESSING_MODE].begin)
    report(c, inst, RULE_SAMPLER_ADDRESSING_MODE, "the module has an %N already");
  if (inst.words[1] != 32 && inst.words[1] != 64)
    report(c, inst, RULE_SAMPLER_ADDRESSING_MODE, "handles must have 32 or 64 bits, but %N says %u",
           inst.words[1]);
}

void require_sampler_addressing_mode(Checker *c) {
  if (declares(c, Capability_BindlessTextureNV) &&
      !c->module->sections[SECTION_ADDRESSING_MODE].begin)
    report(c, no_inst(c->module), RULE_SAMPLER_ADDRESSING_MODE,
           "BindlessTextureNV needs the size of its handles; add OpSamplerImageAddressingModeNV");
}
