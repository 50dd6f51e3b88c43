/* What each instruction does to a resource that it is given. */
#include "analysis/pointers.h"
#include "reflect/usage.h"

/* What an image instruction asks of its sampler. */
static uint32_t sampling_access(Inst inst) {
  enum { NEEDS_NORMALIZED = ImageOperands_Bias | ImageOperands_ConstOffset | ImageOperands_Offset };
  switch (inst.opcode) {
  case OpImageSampleExplicitLod:
  case OpImageSparseSampleExplicitLod:
    return inst.words[5] & NEEDS_NORMALIZED ? SPVK_ACCESS_NORMALIZED : 0;
  case OpImageSampleDrefImplicitLod:
  case OpImageSampleDrefExplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageSampleProjDrefExplicitLod:
  case OpImageDrefGather:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSparseSampleDrefExplicitLod:
  case OpImageSparseSampleProjDrefImplicitLod:
  case OpImageSparseSampleProjDrefExplicitLod:
  case OpImageSparseDrefGather: return SPVK_ACCESS_COMPARE | SPVK_ACCESS_NORMALIZED;
  case OpImageGather:
  case OpImageSparseGather: return SPVK_ACCESS_NORMALIZED;
  default: return opcode_is(inst.opcode, CLASS(IMAGE_SAMPLE)) ? SPVK_ACCESS_NORMALIZED : 0;
  }
}

/* Only plain one- and two-dimensional images can be sampled without normalized coordinates. */
static bool takes_only_normalized(const Type *type) {
  enum { DIM = 3, ARRAYED = 5 };
  const Type *image = type->element;
  return type->kind == SAMPLED_IMAGE && image->kind == IMAGE &&
         (image->words[DIM] > Dim_2D || image->words[ARRAYED]);
}

static bool is_atomic(uint32_t opcode) {
  return opcode_is(opcode, CLASS(ATOMIC)) || opcode == OpCooperativeVectorReduceSumAccumulateNV ||
         opcode == OpCooperativeVectorOuterProductAccumulateNV;
}

/* 0 if the instruction neither reads nor writes through it. */
static uint32_t access_through_pointer(const Module *module, Inst inst, uint32_t word) {
  const PointerAccess access = pointer_access(module, inst, word);
  if (!access.is_known) return ACCESS_UNTRACED;
  return (access.reads ? SPVK_ACCESS_READ : 0) | (access.writes ? SPVK_ACCESS_WRITE : 0) |
         (is_atomic(inst.opcode) ? SPVK_ACCESS_ATOMIC : 0);
}

uint32_t access_by(const Types *types, Inst inst, uint32_t word) {
  const Type *type = type_of(types, inst.words[word]);
  const uint32_t access =
      is_kind(type, POINTER) ? access_through_pointer(types->module, inst, word) : 0;
  if (access) return access;
  switch (inst.opcode) {
  case OpImageWrite:
  case OpTensorWriteARM: return word == 1 ? SPVK_ACCESS_WRITE : SPVK_ACCESS_READ;
  case OpImageQuerySizeLod:
  case OpImageQuerySize:
  case OpImageQueryLevels:
  case OpImageQuerySamples:
  case OpTensorQuerySizeARM:
  case OpUntypedArrayLengthKHR:
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff: return 0;
  case OpImageQueryLod: return SPVK_ACCESS_NORMALIZED;
  case OpStore:
  case OpPhi:
  case OpSelect:
  case OpVariable:
  case OpReturnValue:
  case OpCompositeConstruct:
  case OpCompositeInsert: return ACCESS_UNTRACED;
  default:
    return SPVK_ACCESS_READ | sampling_access(inst) |
           (takes_only_normalized(type) ? SPVK_ACCESS_NORMALIZED : 0);
  }
}
