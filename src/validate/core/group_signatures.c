#include "validate/core/group_signatures.h"

#include "validate/expect.h"

typedef enum {
  NOTHING,
  OPERATION, /* a literal, which the grammar checks */
  AS_RESULT,
  A_BOOL,
  A_UINT,
  A_BALLOT,
  ANY_BOOLS,
  ANY_INTS,
  ANY_UINTS,
  ANY_FLOATS,
  ANY_VALUES
} Part;

static const Shape shapes[] = {
    [A_BOOL] = {BOOL_SCALAR, 0, 0},   [A_UINT] = {UINT_SCALAR, 0, 0},
    [A_BALLOT] = {UINT_VECTOR, 0, 4}, [ANY_BOOLS] = {BOOLS, 0, 0},
    [ANY_INTS] = {INTS, 0, 0},        [ANY_UINTS] = {UINTS, 0, 0},
    [ANY_FLOATS] = {FLOATS, 0, 0},    [ANY_VALUES] = {BOOLS | INTS | FLOATS, 0, 0}};

typedef struct {
  uint8_t result, operands[2];
} Signature;

#define ROW(opcode, result, first, second)                                                         \
  case opcode:                                                                                     \
    return (Signature) {                                                                           \
      result, { first, second }                                                                    \
    }

static Signature signature_of(uint32_t opcode) {
  switch (opcode) {
    ROW(OpGroupAll, A_BOOL, A_BOOL, NOTHING);
    ROW(OpGroupAny, A_BOOL, A_BOOL, NOTHING);
    ROW(OpGroupBroadcast, ANY_VALUES, AS_RESULT, NOTHING);
    ROW(OpGroupIAdd, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupUMin, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupSMin, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupUMax, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupSMax, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupFAdd, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupFMin, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupFMax, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformElect, A_BOOL, NOTHING, NOTHING);
    ROW(OpGroupNonUniformAll, A_BOOL, A_BOOL, NOTHING);
    ROW(OpGroupNonUniformAny, A_BOOL, A_BOOL, NOTHING);
    ROW(OpGroupNonUniformAllEqual, A_BOOL, ANY_VALUES, NOTHING);
    ROW(OpGroupNonUniformBroadcastFirst, ANY_VALUES, AS_RESULT, NOTHING);
    ROW(OpGroupNonUniformBroadcast, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformShuffle, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformShuffleXor, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformShuffleUp, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformShuffleDown, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformQuadBroadcast, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformQuadSwap, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformRotateKHR, ANY_VALUES, AS_RESULT, A_UINT);
    ROW(OpGroupNonUniformBallot, A_BALLOT, A_BOOL, NOTHING);
    ROW(OpGroupNonUniformInverseBallot, A_BOOL, A_BALLOT, NOTHING);
    ROW(OpGroupNonUniformBallotBitExtract, A_BOOL, A_BALLOT, A_UINT);
    ROW(OpGroupNonUniformBallotBitCount, A_UINT, OPERATION, A_BALLOT);
    ROW(OpGroupNonUniformBallotFindLSB, A_UINT, A_BALLOT, NOTHING);
    ROW(OpGroupNonUniformBallotFindMSB, A_UINT, A_BALLOT, NOTHING);
    ROW(OpGroupNonUniformIAdd, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformIMul, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformSMin, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformSMax, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformBitwiseAnd, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformBitwiseOr, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformBitwiseXor, ANY_INTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformUMin, ANY_UINTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformUMax, ANY_UINTS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformFAdd, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformFMul, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformFMin, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformFMax, ANY_FLOATS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformLogicalAnd, ANY_BOOLS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformLogicalOr, ANY_BOOLS, OPERATION, AS_RESULT);
    ROW(OpGroupNonUniformLogicalXor, ANY_BOOLS, OPERATION, AS_RESULT);
  default: return (Signature){ANY_VALUES, {NOTHING, NOTHING}};
  }
}

void check_group_signature(Checker *c, Inst inst) {
  const Signature signature = signature_of(inst.opcode);
  expect_result_shape(c, inst, shapes[signature.result]);
  for (uint32_t i = 0; i < 2; i++) {
    const Part part = signature.operands[i];
    if (part == AS_RESULT)
      expect_like_result(c, inst, 4 + i);
    else if (shapes[part].kinds)
      expect_operand_shape(c, inst, 4 + i, shapes[part]);
  }
}
