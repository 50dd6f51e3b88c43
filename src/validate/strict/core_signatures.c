/* The operands of the instructions that the default rules take on trust. A wrong type is reported
 * under the same rules as for any other instruction. */
#include "validate/core/opaque_operands.h"
#include "validate/core/scopes.h"
#include "validate/stage_limits.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_signatures.def"

typedef enum {
  END,
  ANY,
  SAME, /* the result type */
  SCOPE,
  SIZE, /* an integer as wide as an address */
  EVENT,
  BOOL,
  INT,
  I32,
  U32,
  F32,
  IVEC2,
  VEC2,
  VEC3,
  BALLOT,
  BOOLN, /* these are scalars or vectors */
  INTN,
  UINTN,
  FLOATN,
  NUMBERS,
  VALUES,
  RECORD,
  ADDRESS,
  UNTYPED,
  PICTURE,
  FILTER,
  TEXTURE,
  SCENE
} Part;

static const Shape shapes[] = {[BOOL] = {BOOL_SCALAR, 0, 0},
                               [INT] = {INT_SCALAR, 0, 0},
                               [I32] = {INT_SCALAR, 32, 0},
                               [U32] = {UINT_SCALAR, 32, 0},
                               [F32] = {FLOAT_SCALAR, 32, 0},
                               [IVEC2] = {INT_VECTOR, 0, 2},
                               [VEC2] = {FLOAT_VECTOR, 32, 2},
                               [VEC3] = {FLOAT_VECTOR, 32, 3},
                               [BALLOT] = {INT_VECTOR, 32, 4},
                               [BOOLN] = {BOOLS, 0, 0},
                               [INTN] = {INTS, 0, 0},
                               [UINTN] = {UINTS, 0, 0},
                               [FLOATN] = {FLOATS, 0, 0},
                               [NUMBERS] = {INTS | FLOATS, 0, 0},
                               [VALUES] = {BOOLS | INTS | FLOATS, 0, 0},
                               [RECORD] = {STRUCT, 0, 0},
                               [ADDRESS] = {POINTER, 0, 0},
                               [UNTYPED] = {UNTYPED_POINTER, 0, 0},
                               [PICTURE] = {IMAGE, 0, 0},
                               [FILTER] = {SAMPLER, 0, 0},
                               [TEXTURE] = {SAMPLED_IMAGE, 0, 0},
                               [SCENE] = {ACCELERATION_STRUCTURE, 0, 0}};

enum { MOST_PARTS = 14 };

/* For the opcodes from `first` to `last`: the result, if they have one, and then the operands. */
typedef struct {
  uint16_t first, last;
  uint8_t parts[MOST_PARTS];
} Signature;

#define ONLY(opcode) opcode, opcode
#define TRACE SCENE, I32, I32, I32, I32, I32, RAY
#define RAY VEC3, F32, VEC3, F32

static const Signature signatures[] = {
    {ONLY(OpGenericPtrMemSemantics), {U32, ADDRESS}},
    {ONLY(OpSizeOf), {I32, ADDRESS}},
    {ONLY(OpArithmeticFenceEXT), {FLOATN, SAME}},
    {ONLY(OpConvertFToBF16INTEL), {INTN, FLOATN}},
    {ONLY(OpConvertBF16ToFINTEL), {FLOATN, INTN}},
    {ONLY(OpRoundFToTF32INTEL), {FLOATN, SAME}},
    {ONLY(OpFreezeKHR), {ANY, SAME}},
    {ONLY(OpUntypedPrefetchKHR), {ADDRESS, INT, INT, INT, INT}},
    {ONLY(OpUntypedGroupAsyncCopyKHR), {EVENT, SCOPE, UNTYPED, UNTYPED, SIZE, SIZE, SIZE, EVENT}},

    {ONLY(OpGroupAsyncCopy), {ANY, SCOPE}},
    {ONLY(OpGroupWaitEvents), {SCOPE}},
    {ONLY(OpGroupBroadcast), {ANY, SCOPE, ANY, INTN}},
    {OpGroupAll, OpGroupSMax, {ANY, SCOPE}},
    {OpGroupReserveReadPipePackets, OpGroupReserveWritePipePackets, {ANY, SCOPE}},
    {OpGroupCommitReadPipe, OpGroupCommitWritePipe, {SCOPE}},
    {ONLY(OpGroupIAddNonUniformAMD), {INTN, SCOPE, ANY, SAME}},
    {OpGroupFAddNonUniformAMD, OpGroupFMinNonUniformAMD, {FLOATN, SCOPE, ANY, SAME}},
    {ONLY(OpGroupFMaxNonUniformAMD), {FLOATN, SCOPE, ANY, SAME}},
    {OpGroupUMinNonUniformAMD, OpGroupSMaxNonUniformAMD, {INTN, SCOPE, ANY, SAME}},
    {ONLY(OpGroupFMulKHR), {FLOATN, SCOPE, ANY, SAME}},
    {OpGroupIMulKHR, OpGroupBitwiseXorKHR, {INTN, SCOPE, ANY, SAME}},
    {OpGroupLogicalAndKHR, OpGroupLogicalXorKHR, {BOOLN, SCOPE, ANY, SAME}},

    {ONLY(OpGroupNonUniformBallot), {BALLOT}},
    {OpGroupNonUniformInverseBallot, OpGroupNonUniformBallotBitExtract, {ANY, ANY, BALLOT}},
    {ONLY(OpGroupNonUniformBallotBitCount), {ANY, ANY, ANY, BALLOT}},
    {OpGroupNonUniformBallotFindLSB, OpGroupNonUniformBallotFindMSB, {ANY, ANY, BALLOT}},
    {OpGroupNonUniformQuadAllKHR, OpGroupNonUniformQuadAnyKHR, {BOOL, BOOL}},
    {ONLY(OpGroupNonUniformPartitionEXT), {BALLOT, VALUES}},
    {ONLY(OpSubgroupBallotKHR), {BALLOT, BOOL}},
    {ONLY(OpSubgroupFirstInvocationKHR), {VALUES, SAME}},
    {ONLY(OpSubgroupReadInvocationKHR), {VALUES, SAME, INT}},
    {OpSubgroupAllKHR, OpSubgroupAnyKHR, {BOOL, BOOL}},
    {ONLY(OpSubgroupAllEqualKHR), {BOOL, VALUES}},
    {OpSubgroupShuffleDownINTEL, OpSubgroupShuffleUpINTEL, {VALUES, SAME, SAME, I32}},
    {OpSubgroupShuffleINTEL, OpSubgroupShuffleXorINTEL, {VALUES, SAME, I32}},
    {ONLY(OpSubgroupBlockReadINTEL), {NUMBERS, ADDRESS}},
    {ONLY(OpSubgroupBlockWriteINTEL), {ADDRESS, NUMBERS}},
    {ONLY(OpSubgroupImageBlockReadINTEL), {NUMBERS, PICTURE, INTN}},
    {ONLY(OpSubgroupImageBlockWriteINTEL), {PICTURE, INTN, NUMBERS}},

    {ONLY(OpFragmentMaskFetchAMD), {I32, PICTURE, NUMBERS}},
    {ONLY(OpFragmentFetchAMD), {NUMBERS, PICTURE, NUMBERS, I32}},
    {ONLY(OpImageSampleFootprintNV), {RECORD, TEXTURE, FLOATN, INT, BOOL}},
    {ONLY(OpImageSampleWeightedQCOM), {NUMBERS, TEXTURE, FLOATN, TEXTURE}},
    {ONLY(OpImageBoxFilterQCOM), {NUMBERS, TEXTURE, FLOATN, FLOATN}},
    {OpImageBlockMatchSSDQCOM,
     OpImageBlockMatchSADQCOM,
     {NUMBERS, TEXTURE, IVEC2, TEXTURE, IVEC2, IVEC2}},
    {OpImageBlockMatchWindowSSDQCOM,
     OpImageBlockMatchGatherSADQCOM,
     {NUMBERS, TEXTURE, IVEC2, TEXTURE, IVEC2, IVEC2}},
    {ONLY(OpConvertUToImageNV), {PICTURE, UINTN}},
    {ONLY(OpConvertUToSamplerNV), {FILTER, UINTN}},
    {ONLY(OpConvertUToSampledImageNV), {TEXTURE, UINTN}},
    {ONLY(OpConvertImageToUNV), {UINTN, PICTURE}},
    {ONLY(OpConvertSamplerToUNV), {UINTN, FILTER}},
    {ONLY(OpConvertSampledImageToUNV), {UINTN, TEXTURE}},

    {ONLY(OpWritePackedPrimitiveIndices4x8NV), {I32, I32}},
    {ONLY(OpExecuteCallableNV), {I32, I32}},
    {ONLY(OpTraceNV), {TRACE, I32}},
    {ONLY(OpTraceMotionNV), {TRACE, F32, I32}},
    {ONLY(OpTraceRayMotionNV), {TRACE, F32, ADDRESS}},
    {ONLY(OpHitObjectRecordMissMotionNV), {ADDRESS, I32, RAY, F32}},
    {ONLY(OpHitObjectRecordHitMotionNV),
     {ADDRESS, SCENE, I32, I32, I32, I32, I32, I32, RAY, F32, ADDRESS}},
    {ONLY(OpHitObjectRecordHitWithIndexMotionNV),
     {ADDRESS, SCENE, I32, I32, I32, I32, I32, RAY, F32, ADDRESS}},
    {ONLY(OpFetchMicroTriangleVertexPositionNV), {VEC3, SCENE, I32, I32, I32, IVEC2}},
    {ONLY(OpFetchMicroTriangleVertexBarycentricNV), {VEC2, SCENE, I32, I32, I32, IVEC2}},
};

static void check_operand(Checker *c, Inst inst, uint32_t word, Part part) {
  switch (part) {
  case ANY: break;
  case SAME: expect_like_result(c, inst, word); break;
  case SCOPE: check_execution_scope(c, inst, word); break;
  case SIZE: expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, address_width(c), 0}); break;
  case EVENT: expect_opaque_operand(c, inst, word, OpTypeEvent); break;
  default: expect_operand_shape(c, inst, word, shapes[part]); break;
  }
}

static void check_parts(Checker *c, Inst inst, const uint8_t *parts) {
  const bool has_result = shape_of(inst.opcode)->result_word == 2;
  if (has_result && parts[0] == EVENT)
    expect_opaque_result(c, inst, OpTypeEvent);
  else if (has_result && parts[0] != ANY)
    expect_result_shape(c, inst, shapes[parts[0]]);
  for (uint32_t i = has_result; i < MOST_PARTS && parts[i] != END; i++) {
    const uint32_t word = i + 1 + has_result;
    if (word < inst.count) check_operand(c, inst, word, parts[i]);
  }
}

static Stages stages_of(uint32_t opcode) {
  const Stages tracing = STAGE_RAY_GENERATION | STAGE_CLOSEST_HIT | STAGE_MISS;
  switch (opcode) {
  case OpTraceNV:
  case OpTraceMotionNV:
  case OpHitObjectRecordMissMotionNV: return tracing;
  case OpExecuteCallableNV: return tracing | STAGE_CALLABLE;
  case OpIgnoreIntersectionNV:
  case OpTerminateRayNV: return STAGE_ANY_HIT;
  case OpWritePackedPrimitiveIndices4x8NV: return STAGE_MESH_NV;
  default: return STAGES_ALL;
  }
}

static void expect_class(Checker *c, Inst inst, uint32_t word, uint32_t wanted) {
  const Type *pointer = operand_type(c, inst, word);
  if (is_kind(pointer, POINTER) && pointer->storage_class != wanted)
    report(c, inst, RULE_POINTER_OPERAND_CLASS, "%O of %N must point into %E, but points into %E",
           word, SPVK_KIND_StorageClass, wanted, SPVK_KIND_StorageClass, pointer->storage_class);
}

static void check_copy_classes(Checker *c, Inst inst) {
  const bool fills_local = operand_type(c, inst, 4)->storage_class == StorageClass_Workgroup;
  expect_class(c, inst, fills_local ? 5 : 4, StorageClass_CrossWorkgroup);
  expect_class(c, inst, fills_local ? 4 : 5, StorageClass_Workgroup);
}

static void check_cluster(Checker *c, Inst inst) {
  enum { OPERATION = 4, CLUSTER_SIZE = 6 };
  uint64_t size;
  if (inst.count > CLUSTER_SIZE && inst.words[OPERATION] == GroupOperation_ClusteredReduce &&
      int_constant(&c->types, inst.words[CLUSTER_SIZE], &size) && (!size || size & (size - 1)))
    report(c, inst, RULE_GROUP_OPERAND_VALUE,
           "the cluster size of %N must be a power of two, but is %U", size);
}

static void check_values(Checker *c, Inst inst) {
  uint64_t direction;
  switch (inst.opcode) {
  case OpGenericPtrMemSemantics: expect_class(c, inst, 3, StorageClass_Generic); break;
  case OpUntypedPrefetchKHR: expect_class(c, inst, 1, StorageClass_CrossWorkgroup); break;
  case OpUntypedGroupAsyncCopyKHR: check_copy_classes(c, inst); break;
  case OpGroupBroadcast:
    if (operand_type(c, inst, 5)->count > 3)
      report(c, inst, RULE_GROUP_OPERAND_VALUE, "%O of %N may have up to 3 components, but is %T",
             5, operand_type(c, inst, 5));
    break;
  case OpGroupNonUniformQuadSwap:
    if (int_constant(&c->types, inst.words[5], &direction) && direction > 2)
      report(c, inst, RULE_GROUP_OPERAND_VALUE, "the direction of %N must be 0, 1 or 2, but is %U",
             direction);
    break;
  default:
    if (in_group(inst.opcode, GROUP_SUBGROUP_NUMBERS | GROUP_SUBGROUP_BOOLEANS))
      check_cluster(c, inst);
    break;
  }
}

static void visit(Checker *c, Inst inst) {
  if (!shape_of(inst.opcode)->gated) return; /* each of these needs a capability */
  for (size_t i = 0; i < COUNT_OF(signatures); i++) {
    if (inst.opcode < signatures[i].first || inst.opcode > signatures[i].last) continue;
    check_parts(c, inst, signatures[i].parts);
    break;
  }
  check_values(c, inst);
  require_stages(c, inst, stages_of(inst.opcode));
}

void check_strict_signatures(Checker *c) { walk_sound_instructions(c, visit); }
