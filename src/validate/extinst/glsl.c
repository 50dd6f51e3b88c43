/* The GLSL.std.450 set. */
#include "validate/extinst/sets.h"
#include "validate/stage_limits.h"

#include "validate/extinst/glsl.def"

enum {
  OTHER,
  SAME,
  ANY_FLOATS,
  SHORT_FLOATS,
  ONE_FLOAT,
  FLOAT64,
  FLOAT_X3,
  FLOAT32_X2,
  FLOAT32_X4,
  FLOATS_OF_IT,
  ANY_INTS,
  LIKE_INTS,
  EXPONENTS,
  INTS32,
  INT32,
  INT32_X2,
  ANY_MATRIX,
  MATRIX_OF_IT,
  A_POINTER,
  A_STRUCT
};

static const Need needs[] = {
    [SAME] = {.ties = SAME_TYPE},
    [ANY_FLOATS] = {.kinds = FLOATS},
    [SHORT_FLOATS] = {FLOATS, .widths = 16 | 32},
    [ONE_FLOAT] = {.kinds = FLOAT_SCALAR},
    [FLOAT64] = {FLOAT_SCALAR, .widths = 64},
    [FLOAT_X3] = {FLOAT_VECTOR, .counts = COUNT(3)},
    [FLOAT32_X2] = {FLOAT_VECTOR, COUNT(2), .widths = 32},
    [FLOAT32_X4] = {FLOAT_VECTOR, COUNT(4), .widths = 32},
    [FLOATS_OF_IT] = {FLOATS, .ties = SAME_SCALAR},
    [ANY_INTS] = {.kinds = INTS},
    [LIKE_INTS] = {INTS, .ties = SAME_COUNT | SAME_WIDTH},
    [EXPONENTS] = {INTS, .ties = SAME_COUNT},
    [INTS32] = {INTS, .widths = 32},
    [INT32] = {INT_SCALAR, .widths = 32},
    [INT32_X2] = {INT_VECTOR, COUNT(2), .widths = 32},
    [ANY_MATRIX] = {.kinds = MATRIX},
    [MATRIX_OF_IT] = {MATRIX, .ties = SAME_SCALAR},
    [A_POINTER] = {.kinds = POINTER},
    [A_STRUCT] = {.kinds = STRUCT},
};

static const Signature signatures[] = {
    [Glsl_Round] = {ANY_FLOATS, SAME},
    [Glsl_RoundEven] = {ANY_FLOATS, SAME},
    [Glsl_Trunc] = {ANY_FLOATS, SAME},
    [Glsl_FAbs] = {ANY_FLOATS, SAME},
    [Glsl_SAbs] = {ANY_INTS, LIKE_INTS},
    [Glsl_FSign] = {ANY_FLOATS, SAME},
    [Glsl_SSign] = {ANY_INTS, LIKE_INTS},
    [Glsl_Floor] = {ANY_FLOATS, SAME},
    [Glsl_Ceil] = {ANY_FLOATS, SAME},
    [Glsl_Fract] = {ANY_FLOATS, SAME},
    [Glsl_Radians] = {SHORT_FLOATS, SAME},
    [Glsl_Degrees] = {SHORT_FLOATS, SAME},
    [Glsl_Sin] = {SHORT_FLOATS, SAME},
    [Glsl_Cos] = {SHORT_FLOATS, SAME},
    [Glsl_Tan] = {SHORT_FLOATS, SAME},
    [Glsl_Asin] = {SHORT_FLOATS, SAME},
    [Glsl_Acos] = {SHORT_FLOATS, SAME},
    [Glsl_Atan] = {SHORT_FLOATS, SAME},
    [Glsl_Sinh] = {SHORT_FLOATS, SAME},
    [Glsl_Cosh] = {SHORT_FLOATS, SAME},
    [Glsl_Tanh] = {SHORT_FLOATS, SAME},
    [Glsl_Asinh] = {SHORT_FLOATS, SAME},
    [Glsl_Acosh] = {SHORT_FLOATS, SAME},
    [Glsl_Atanh] = {SHORT_FLOATS, SAME},
    [Glsl_Atan2] = {SHORT_FLOATS, SAME, SAME},
    [Glsl_Pow] = {SHORT_FLOATS, SAME, SAME},
    [Glsl_Exp] = {SHORT_FLOATS, SAME},
    [Glsl_Log] = {SHORT_FLOATS, SAME},
    [Glsl_Exp2] = {SHORT_FLOATS, SAME},
    [Glsl_Log2] = {SHORT_FLOATS, SAME},
    [Glsl_Sqrt] = {ANY_FLOATS, SAME},
    [Glsl_InverseSqrt] = {ANY_FLOATS, SAME},
    [Glsl_Determinant] = {ONE_FLOAT, MATRIX_OF_IT},
    [Glsl_MatrixInverse] = {ANY_MATRIX, SAME},
    [Glsl_Modf] = {ANY_FLOATS, SAME, A_POINTER},
    [Glsl_ModfStruct] = {A_STRUCT},
    [Glsl_FMin] = {ANY_FLOATS, SAME, SAME},
    [Glsl_UMin] = {ANY_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_SMin] = {ANY_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_FMax] = {ANY_FLOATS, SAME, SAME},
    [Glsl_UMax] = {ANY_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_SMax] = {ANY_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_FClamp] = {ANY_FLOATS, SAME, SAME, SAME},
    [Glsl_UClamp] = {ANY_INTS, LIKE_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_SClamp] = {ANY_INTS, LIKE_INTS, LIKE_INTS, LIKE_INTS},
    [Glsl_FMix] = {ANY_FLOATS, SAME, SAME, SAME},
    [Glsl_Step] = {ANY_FLOATS, SAME, SAME},
    [Glsl_SmoothStep] = {ANY_FLOATS, SAME, SAME, SAME},
    [Glsl_Fma] = {ANY_FLOATS, SAME, SAME, SAME},
    [Glsl_Frexp] = {ANY_FLOATS, SAME, A_POINTER},
    [Glsl_FrexpStruct] = {A_STRUCT},
    [Glsl_Ldexp] = {ANY_FLOATS, SAME, EXPONENTS},
    [Glsl_PackSnorm4x8] = {INT32, FLOAT32_X4},
    [Glsl_PackUnorm4x8] = {INT32, FLOAT32_X4},
    [Glsl_PackSnorm2x16] = {INT32, FLOAT32_X2},
    [Glsl_PackUnorm2x16] = {INT32, FLOAT32_X2},
    [Glsl_PackHalf2x16] = {INT32, FLOAT32_X2},
    [Glsl_PackDouble2x32] = {FLOAT64, INT32_X2},
    [Glsl_UnpackSnorm2x16] = {FLOAT32_X2, INT32},
    [Glsl_UnpackUnorm2x16] = {FLOAT32_X2, INT32},
    [Glsl_UnpackHalf2x16] = {FLOAT32_X2, INT32},
    [Glsl_UnpackSnorm4x8] = {FLOAT32_X4, INT32},
    [Glsl_UnpackUnorm4x8] = {FLOAT32_X4, INT32},
    [Glsl_UnpackDouble2x32] = {INT32_X2, FLOAT64},
    [Glsl_Length] = {ONE_FLOAT, FLOATS_OF_IT},
    [Glsl_Distance] = {ONE_FLOAT, FLOATS_OF_IT, FLOATS_OF_IT},
    [Glsl_Cross] = {FLOAT_X3, SAME, SAME},
    [Glsl_Normalize] = {ANY_FLOATS, SAME},
    [Glsl_FaceForward] = {ANY_FLOATS, SAME, SAME, SAME},
    [Glsl_Reflect] = {ANY_FLOATS, SAME, SAME},
    [Glsl_Refract] = {ANY_FLOATS, SAME, SAME, ONE_FLOAT},
    [Glsl_FindILsb] = {ANY_INTS, LIKE_INTS},
    [Glsl_FindSMsb] = {INTS32, LIKE_INTS},
    [Glsl_FindUMsb] = {INTS32, LIKE_INTS},
    [Glsl_InterpolateAtCentroid] = {ANY_FLOATS},
    [Glsl_InterpolateAtSample] = {ANY_FLOATS, OTHER, INT32},
    [Glsl_InterpolateAtOffset] = {ANY_FLOATS},
    [Glsl_NMin] = {ANY_FLOATS, SAME, SAME},
    [Glsl_NMax] = {ANY_FLOATS, SAME, SAME},
    [Glsl_NClamp] = {ANY_FLOATS, SAME, SAME, SAME},
};

static void expect_square(Checker *c, Inst inst) {
  const Type *matrix = operand_type(c, inst, FIRST_OPERAND);
  if (matrix->count != matrix->element->count)
    report(c, inst, RULE_GLSL_SQUARE_MATRIX, "%N needs a square matrix, but is given %T", matrix);
}

static uint8_t exponent_widths(const Checker *c) {
  return has_extension(c->module, SPV_AMD_gpu_shader_int16) ? 16 | 32 : 32;
}

/* The second result of Modf or Frexp, which goes through a pointer. */
static void check_stored_part(Checker *c, Inst inst, Need need) {
  expect_need(c, inst, SECOND_OPERAND, operand_type(c, inst, SECOND_OPERAND)->element, need);
}

static void check_split_result(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst);
  const Type *first = member_type(&c->types, result, 0);
  const Type *second = member_type(&c->types, result, 1);
  const bool is_modf = inst.words[NUMBER_WORD] == Glsl_ModfStruct;
  const bool is_exponent = is_kind(second, INTS) && second->count == first->count &&
                           (second->width == 32 || second->width == (exponent_widths(c) & 16));
  if (result->count != 2 || !is_kind(first, FLOATS) || !(is_modf ? second == first : is_exponent))
    report(c, inst, RULE_GLSL_RESULT_STRUCT,
           "the result of %N must be a struct of a float scalar or vector and %s, but is %T",
           is_modf ? "another of the same type" : "as many 32-bit integers", result);
  expect_operand_is(c, inst, FIRST_OPERAND, first, "the type of the result's first member");
}

static void check_distance(Checker *c, Inst inst) {
  const Type *from = operand_type(c, inst, FIRST_OPERAND),
             *to = operand_type(c, inst, SECOND_OPERAND);
  if (from->count != to->count)
    report(c, inst, RULE_EXT_INST_SHAPE,
           "the points of %N must have as many components as each other, but are %T and %T", from,
           to);
}

static void check_interpolation(Checker *c, Inst inst) {
  const uint8_t widths = has_extension(c->module, SPV_AMD_gpu_shader_half_float) ? 16 | 32 : 32;
  expect_need(c, inst, 1, result_type(c, inst), (Need){.widths = widths});
  /* Until it is legalized, HLSL passes the value that it loads from the input. */
  const Inst load = inst_of(c->module, inst.words[FIRST_OPERAND]);
  const Type *pointer = load.opcode == OpLoad && has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)
                            ? operand_type(c, load, 3)
                            : expect_operand(c, inst, FIRST_OPERAND, POINTER);
  if (!pointer->kind && load.opcode == OpLoad) note_legalization(c);
  expect_need(c, inst, FIRST_OPERAND, pointer->element, needs[SAME]);
  if (pointer->storage_class != StorageClass_Input)
    report(c, inst, RULE_GLSL_INTERPOLANT, "%O of %N must point into Input, but is %T",
           FIRST_OPERAND, pointer);
  if (inst.words[NUMBER_WORD] == Glsl_InterpolateAtOffset)
    expect_need(c, inst, SECOND_OPERAND, operand_type(c, inst, SECOND_OPERAND),
                (Need){FLOAT_VECTOR, COUNT(2), widths, 0});
  require_stages(c, inst, STAGE_FRAGMENT);
}

void check_glsl_inst(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD];
  if (number >= sizeof signatures / sizeof *signatures) return;
  expect_signature(c, inst, needs, signatures[number]);
  switch (number) {
  case Glsl_Determinant:
  case Glsl_MatrixInverse: expect_square(c, inst); break;
  case Glsl_Modf: check_stored_part(c, inst, needs[SAME]); break;
  case Glsl_Frexp:
    check_stored_part(c, inst, (Need){INTS, 0, exponent_widths(c), SAME_COUNT});
    break;
  case Glsl_ModfStruct:
  case Glsl_FrexpStruct: check_split_result(c, inst); break;
  case Glsl_Distance: check_distance(c, inst); break;
  case Glsl_InterpolateAtCentroid:
  case Glsl_InterpolateAtSample:
  case Glsl_InterpolateAtOffset: check_interpolation(c, inst); break;
  case Glsl_IMix: report(c, inst, RULE_GLSL_RESERVED, "%N is reserved; use OpSelect"); break;
  default: break;
  }
}
