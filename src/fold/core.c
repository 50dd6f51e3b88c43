/* Which core instructions are folded, and by what. */
#include "fold/folding.h"

typedef enum {
  BY_INTEGERS,
  BY_INTEGER_PAIRS,
  BY_INTEGER_DOT,
  BY_FLOATS,
  BY_FLOAT_TEST,
  BY_CONVERSION,
  BY_BITCAST,
  BY_PRODUCT,
  BY_TRANSPOSE,
  BY_SELECT,
  BY_ANY_OR_ALL
} Method;

static const FoldRule rules[] = {
    [OpTranspose] = EXACT("fm", BY_TRANSPOSE),
    [OpConvertFToU] = EXACT("if", BY_CONVERSION),
    [OpConvertFToS] = EXACT("if", BY_CONVERSION),
    [OpConvertSToF] = EXACT("fi", BY_CONVERSION),
    [OpConvertUToF] = EXACT("fi", BY_CONVERSION),
    [OpUConvert] = EXACT("ii", BY_CONVERSION),
    [OpSConvert] = EXACT("ii", BY_CONVERSION),
    [OpFConvert] = EXACT("ff", BY_CONVERSION),
    [OpQuantizeToF16] = EXACT("f=", BY_CONVERSION),
    [OpSatConvertSToU] = EXACT("ii", BY_CONVERSION),
    [OpSatConvertUToS] = EXACT("ii", BY_CONVERSION),
    [OpBitcast] = EXACT("**", BY_BITCAST),
    [OpSNegate] = EXACT("i=", BY_INTEGERS),
    [OpFNegate] = EXACT("f=", BY_FLOATS),
    [OpIAdd] = EXACT("i==", BY_INTEGERS),
    [OpFAdd] = EXACT("f==", BY_FLOATS),
    [OpISub] = EXACT("i==", BY_INTEGERS),
    [OpFSub] = EXACT("f==", BY_FLOATS),
    [OpIMul] = EXACT("i==", BY_INTEGERS),
    [OpFMul] = EXACT("f==", BY_FLOATS),
    [OpUDiv] = EXACT("i==", BY_INTEGERS),
    [OpSDiv] = EXACT("i==", BY_INTEGERS),
    [OpFDiv] = LOOSE("f==", BY_FLOATS),
    [OpUMod] = EXACT("i==", BY_INTEGERS),
    [OpSRem] = EXACT("i==", BY_INTEGERS),
    [OpSMod] = EXACT("i==", BY_INTEGERS),
    [OpFRem] = LOOSE("f==", BY_FLOATS),
    [OpFMod] = LOOSE("f==", BY_FLOATS),
    [OpVectorTimesScalar] = EXACT("f=e", BY_FLOATS),
    [OpMatrixTimesScalar] = EXACT("f=e", BY_FLOATS),
    [OpVectorTimesMatrix] = LOOSE("fmm", BY_PRODUCT),
    [OpMatrixTimesVector] = LOOSE("fmm", BY_PRODUCT),
    [OpMatrixTimesMatrix] = LOOSE("fmm", BY_PRODUCT),
    [OpOuterProduct] = EXACT("fmm", BY_PRODUCT),
    [OpDot] = LOOSE("fm=", BY_PRODUCT),
    [OpIAddCarry] = EXACT("im=", BY_INTEGER_PAIRS),
    [OpISubBorrow] = EXACT("im=", BY_INTEGER_PAIRS),
    [OpUMulExtended] = EXACT("im=", BY_INTEGER_PAIRS),
    [OpSMulExtended] = EXACT("im=", BY_INTEGER_PAIRS),
    [OpAny] = EXACT("bm", BY_ANY_OR_ALL),
    [OpAll] = EXACT("bm", BY_ANY_OR_ALL),
    [OpIsNan] = EXACT("bf", BY_FLOAT_TEST),
    [OpIsInf] = EXACT("bf", BY_FLOAT_TEST),
    [OpIsFinite] = EXACT("bf", BY_FLOAT_TEST),
    [OpIsNormal] = EXACT("bf", BY_FLOAT_TEST),
    [OpSignBitSet] = EXACT("bf", BY_FLOAT_TEST),
    [OpLessOrGreater] = EXACT("bf=", BY_FLOAT_TEST),
    [OpOrdered] = EXACT("bf=", BY_FLOAT_TEST),
    [OpUnordered] = EXACT("bf=", BY_FLOAT_TEST),
    [OpLogicalEqual] = EXACT("b==", BY_INTEGERS),
    [OpLogicalNotEqual] = EXACT("b==", BY_INTEGERS),
    [OpLogicalOr] = EXACT("b==", BY_INTEGERS),
    [OpLogicalAnd] = EXACT("b==", BY_INTEGERS),
    [OpLogicalNot] = EXACT("b=", BY_INTEGERS),
    [OpSelect] = EXACT("***=", BY_SELECT),
    [OpIEqual] = EXACT("bi=", BY_INTEGERS),
    [OpINotEqual] = EXACT("bi=", BY_INTEGERS),
    [OpUGreaterThan] = EXACT("bi=", BY_INTEGERS),
    [OpSGreaterThan] = EXACT("bi=", BY_INTEGERS),
    [OpUGreaterThanEqual] = EXACT("bi=", BY_INTEGERS),
    [OpSGreaterThanEqual] = EXACT("bi=", BY_INTEGERS),
    [OpULessThan] = EXACT("bi=", BY_INTEGERS),
    [OpSLessThan] = EXACT("bi=", BY_INTEGERS),
    [OpULessThanEqual] = EXACT("bi=", BY_INTEGERS),
    [OpSLessThanEqual] = EXACT("bi=", BY_INTEGERS),
    [OpFOrdEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFOrdNotEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordNotEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFOrdLessThan] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordLessThan] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFOrdGreaterThan] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordGreaterThan] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFOrdLessThanEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordLessThanEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFOrdGreaterThanEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpFUnordGreaterThanEqual] = EXACT("bf=", BY_FLOAT_TEST),
    [OpShiftRightLogical] = EXACT("i=i", BY_INTEGERS),
    [OpShiftRightArithmetic] = EXACT("i=i", BY_INTEGERS),
    [OpShiftLeftLogical] = EXACT("i=i", BY_INTEGERS),
    [OpBitwiseOr] = EXACT("i==", BY_INTEGERS),
    [OpBitwiseXor] = EXACT("i==", BY_INTEGERS),
    [OpBitwiseAnd] = EXACT("i==", BY_INTEGERS),
    [OpNot] = EXACT("i=", BY_INTEGERS),
    [OpBitFieldInsert] = EXACT("i==ss", BY_INTEGERS),
    [OpBitFieldSExtract] = EXACT("i=ss", BY_INTEGERS),
    [OpBitFieldUExtract] = EXACT("i=ss", BY_INTEGERS),
    [OpBitReverse] = EXACT("i=", BY_INTEGERS),
    [OpBitCount] = EXACT("ii", BY_INTEGERS),
};

static const FoldRule *rule_of(uint32_t opcode) {
  static const FoldRule fma = EXACT("f===", BY_FLOATS), dot = EXACT("sII", BY_INTEGER_DOT);
  if (LIKELY(opcode < COUNT_OF(rules))) return &rules[opcode];
  if (opcode == OpSDot || opcode == OpUDot || opcode == OpSUDot) return &dot;
  return opcode == OpFmaKHR ? &fma : &rules[OpNop];
}

static void fold_transpose(Folding *f) {
  const Numbers *matrix = &f->operands[0];
  const uint32_t rows = f->result->rows;
  if (!needs_shape(f, matrix->columns == rows && matrix->rows == f->result->columns)) return;
  for (uint32_t i = 0; i < size_of(matrix); i++)
    put_bits(f, i, bits_at(matrix, i % rows * matrix->rows + i / rows));
}

static void fold_select(Folding *f) {
  const Numbers *condition = &f->operands[0], *choice = &f->operands[1];
  const uint32_t size = size_of(f->result);
  if (!needs_shape(f, condition->kind == NUMBER_BOOL && size_of(choice) == size &&
                          (size_of(condition) == 1 || size_of(condition) == size) &&
                          choice->kind == f->result->kind &&
                          width_of(choice) == width_of(f->result)))
    return;
  for (uint32_t i = 0; i < size; i++)
    put_bits(f, i, bits_at(&f->operands[bits_at(condition, i) ? 1 : 2], i));
}

static void fold_any_or_all(Folding *f) {
  const Numbers *vector = &f->operands[0];
  uint64_t true_count = 0;
  if (!needs_shape(f, size_of(f->result) == 1)) return;
  for (uint32_t i = 0; i < size_of(vector); i++) true_count += bits_at(vector, i);
  put_bits(f, 0, f->opcode == OpAny ? true_count > 0 : true_count == size_of(vector));
}

bool fold_core(uint32_t opcode, FoldMode mode, const Numbers *operands, uint32_t count,
               Numbers *result) {
  const FoldRule *rule = rule_of(opcode);
  Folding f = {
      .opcode = opcode, .mode = mode, .operands = operands, .count = count, .result = result};
  if (!start_folding(&f, rule)) return false;
  switch ((Method)rule->method) {
  case BY_INTEGERS: fold_integers(&f); break;
  case BY_INTEGER_PAIRS: fold_integer_pairs(&f); break;
  case BY_INTEGER_DOT: fold_integer_dot(&f); break;
  case BY_FLOATS: fold_floats(&f); break;
  case BY_FLOAT_TEST: fold_float_test(&f); break;
  case BY_CONVERSION: fold_conversion(&f); break;
  case BY_BITCAST: fold_bitcast(&f); break;
  case BY_PRODUCT: fold_product(&f); break;
  case BY_TRANSPOSE: fold_transpose(&f); break;
  case BY_SELECT: fold_select(&f); break;
  case BY_ANY_OR_ALL: fold_any_or_all(&f); break;
  }
  return finish_folding(&f, rule);
}
