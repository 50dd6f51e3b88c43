/* What each instruction does to a resource that it is given. */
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

uint32_t access_by(const Types *types, Inst inst, uint32_t word) {
  if (opcode_is(inst.opcode, CLASS(ATOMIC)))
    return SPVK_ACCESS_ATOMIC |
           (opcode_is(inst.opcode, CLASS(ATOMIC_LOAD)) ? SPVK_ACCESS_READ : 0) |
           (inst.opcode == OpAtomicLoad ? 0 : SPVK_ACCESS_WRITE);
  switch (inst.opcode) {
  case OpStore: return word == 1 ? SPVK_ACCESS_WRITE : ACCESS_UNTRACED;
  case OpCopyMemory:
  case OpCopyMemorySized:
  case OpImageWrite:
  case OpTensorWriteARM:
  case OpCooperativeMatrixStoreKHR:
  case OpCooperativeMatrixStoreNV:
  case OpCooperativeMatrixStoreTensorNV:
  case OpCooperativeVectorStoreNV: return word == 1 ? SPVK_ACCESS_WRITE : SPVK_ACCESS_READ;
  case OpCooperativeVectorOuterProductAccumulateNV:
  case OpCooperativeVectorReduceSumAccumulateNV:
    return SPVK_ACCESS_ATOMIC | SPVK_ACCESS_READ | SPVK_ACCESS_WRITE;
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
  case OpPhi:
  case OpSelect:
  case OpVariable:
  case OpReturnValue:
  case OpCompositeConstruct:
  case OpCompositeInsert: return ACCESS_UNTRACED;
  default:
    return SPVK_ACCESS_READ | sampling_access(inst) |
           (takes_only_normalized(type_of(types, inst.words[word])) ? SPVK_ACCESS_NORMALIZED : 0);
  }
}
