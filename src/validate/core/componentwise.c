/* Instructions that work component by component: arithmetic, bits, comparisons, logic, numeric
 * conversions and derivatives. */
#include "validate/core/componentwise.h"
#include "validate/core/small_types.h"

#include "validate/core/derivative_stages.h"
#include "validate/extensions/cooperative_matrices.h"

/* How the operands are tied to the result. They always have as many components. */
enum {
  SAME_TYPE = 1 << 0,
  SAME_WIDTH = 1 << 1,
  FIRST_SAME_WIDTH = 1 << 2,
  EQUAL_TYPES = 1 << 3,  /* the operands have one type among themselves */
  EQUAL_WIDTHS = 1 << 4, /* or one width */
  COOPERATIVE = 1 << 5,  /* cooperative matrices of such components will do too */
  RESIZES = 1 << 6,      /* a conversion to another width or encoding */
  CONVERTS = 1 << 7      /* any other conversion */
};

typedef struct {
  Kinds result, operands;
  uint32_t ties;
} Signature;

enum { FIRST_OPCODE = OpConvertFToU };

#define ROW(opcode) [(opcode)-FIRST_OPCODE]

/* clang-format off */
static const Signature signatures[] = {
  /*                          result  operands */
  ROW(OpConvertFToU)        = {UINTS,  FLOATS, CONVERTS | COOPERATIVE},
  ROW(OpConvertFToS)        = {INTS,   FLOATS, CONVERTS | COOPERATIVE},
  ROW(OpConvertSToF)        = {FLOATS, INTS,   CONVERTS | COOPERATIVE},
  ROW(OpConvertUToF)        = {FLOATS, INTS,   CONVERTS | COOPERATIVE},
  ROW(OpUConvert)           = {UINTS,  INTS,   RESIZES | COOPERATIVE},
  ROW(OpSConvert)           = {INTS,   INTS,   RESIZES | COOPERATIVE},
  ROW(OpFConvert)           = {FLOATS, FLOATS, RESIZES | COOPERATIVE},
  ROW(OpSatConvertSToU)     = {INTS,   INTS,   0},
  ROW(OpSatConvertUToS)     = {INTS,   INTS,   0},

  ROW(OpSNegate)            = {INTS,   INTS,   SAME_WIDTH | COOPERATIVE},
  ROW(OpIAdd)               = {INTS,   INTS,   SAME_WIDTH | COOPERATIVE},
  ROW(OpISub)               = {INTS,   INTS,   SAME_WIDTH | COOPERATIVE},
  ROW(OpIMul)               = {INTS,   INTS,   SAME_WIDTH | COOPERATIVE},
  ROW(OpSDiv)               = {INTS,   INTS,   SAME_WIDTH | COOPERATIVE},
  ROW(OpSRem)               = {INTS,   INTS,   SAME_WIDTH},
  ROW(OpSMod)               = {INTS,   INTS,   SAME_WIDTH},
  ROW(OpUDiv)               = {UINTS,  UINTS,  SAME_TYPE | COOPERATIVE},
  ROW(OpUMod)               = {UINTS,  UINTS,  SAME_TYPE},
  ROW(OpFNegate)            = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE},
  ROW(OpFAdd)               = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE},
  ROW(OpFSub)               = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE},
  ROW(OpFMul)               = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE},
  ROW(OpFDiv)               = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE},
  ROW(OpFRem)               = {FLOATS, FLOATS, SAME_TYPE},
  ROW(OpFMod)               = {FLOATS, FLOATS, SAME_TYPE},

  ROW(OpIsNan)              = {BOOLS,  FLOATS, 0},
  ROW(OpIsInf)              = {BOOLS,  FLOATS, 0},
  ROW(OpIsFinite)           = {BOOLS,  FLOATS, 0},
  ROW(OpIsNormal)           = {BOOLS,  FLOATS, 0},
  ROW(OpSignBitSet)         = {BOOLS,  FLOATS, 0},
  ROW(OpLogicalEqual)       = {BOOLS,  BOOLS,  SAME_TYPE},
  ROW(OpLogicalNotEqual)    = {BOOLS,  BOOLS,  SAME_TYPE},
  ROW(OpLogicalOr)          = {BOOLS,  BOOLS,  SAME_TYPE},
  ROW(OpLogicalAnd)         = {BOOLS,  BOOLS,  SAME_TYPE},
  ROW(OpLogicalNot)         = {BOOLS,  BOOLS,  SAME_TYPE},

  ROW(OpShiftRightLogical)    = {INTS, INTS,   FIRST_SAME_WIDTH},
  ROW(OpShiftRightArithmetic) = {INTS, INTS,   FIRST_SAME_WIDTH},
  ROW(OpShiftLeftLogical)     = {INTS, INTS,   FIRST_SAME_WIDTH},
  ROW(OpBitwiseOr)          = {INTS,   INTS,   SAME_WIDTH},
  ROW(OpBitwiseXor)         = {INTS,   INTS,   SAME_WIDTH},
  ROW(OpBitwiseAnd)         = {INTS,   INTS,   SAME_WIDTH},
  ROW(OpNot)                = {INTS,   INTS,   SAME_WIDTH},
};

static const Signature float_comparison = {BOOLS,  FLOATS, EQUAL_TYPES};
static const Signature int_comparison   = {BOOLS,  INTS,   EQUAL_WIDTHS};
static const Signature multiply_add     = {FLOATS, FLOATS, SAME_TYPE | COOPERATIVE};
/* clang-format on */

void wrong_count(Checker *c, Inst inst, uint32_t word, const Type *model, const char *whose) {
  report(c, inst, RULE_OPERAND_COMPONENT_COUNT,
         "%O of %N must have as many components as %s, %T, but is %T", word, whose, model,
         operand_type(c, inst, word));
  note_definition(c, inst.words[word]);
  mute(c, inst);
}

void wrong_width(Checker *c, Inst inst, uint32_t word, const Type *model, const char *whose) {
  report(c, inst, RULE_OPERAND_COMPONENT_WIDTH, "%O of %N must be %u bits wide like %s, but is %T",
         word, model->width, whose, operand_type(c, inst, word));
  note_definition(c, inst.words[word]);
  mute(c, inst);
}

void expect_components_of(Checker *c, Inst inst, uint32_t word, const Type *model,
                          const char *whose) {
  const Type *type = operand_type(c, inst, word);
  if (LIKELY(type->scalar == model->scalar)) return;
  report(c, inst, RULE_TYPE_MISMATCH, "%O of %N must have components of %T like %s, but is %T",
         word, model->scalar, whose, type);
  note_definition(c, inst.words[word]);
  mute(c, inst);
}

bool expect_strictly(Checker *c, Inst inst, uint32_t word, bool fits, const char *wanted) {
  if (fits) return true;
  if (word == 1 && shape_of(inst.opcode)->result_word == 2)
    report(c, inst, RULE_OPERAND_TYPE_STRICT, "the result of %N must be %s, but is %T", wanted,
           result_type(c, inst));
  else
    report(c, inst, RULE_OPERAND_TYPE_STRICT, "%O of %N must be %s, but is %T", word, wanted,
           operand_type(c, inst, word));
  return false;
}

void forbid_storage_only_conversion(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst), *source = operand_type(c, inst, 3);
  const Traits small = (result->reaches | source->reaches) & c->storage_traits;
  if (UNLIKELY(small))
    report(c, inst, RULE_SMALL_TYPE_USE,
           "%N cannot turn %T into %T: a type that may only be stored converts only to another "
           "width; add OpCapability %s",
           source, result, full_capability(small));
}

static void check_conversion(Checker *c, Inst inst, uint32_t ties) {
  const Type *result = result_type(c, inst), *source = operand_type(c, inst, 3);
  if (ties & CONVERTS)
    forbid_storage_only_conversion(c, inst);
  else if (result->width == source->width && result->encoding == source->encoding)
    report(c, inst, RULE_CONVERSION_SAME_WIDTH, "%N must change the width, but turns %T into %T",
           source, result);
  if (LIKELY(!((result->traits | source->traits) & HAS_MICRO_FLOAT)) || !c->vulkan) return;
  if (ties & CONVERTS || result->traits & HAS_MICRO_FLOAT)
    report_vuid(c, inst, RULE_CONVERSION_MICRO_FLOAT, ties & CONVERTS ? 12465 : 12466,
                "Vulkan converts a microscaling type only to an ordinary float, but %N turns %T "
                "into %T",
                source, result);
}

static void expect_matrix_of(Checker *c, Inst inst, uint32_t word, Kinds kinds) {
  const Type *type = word == 1 ? result_type(c, inst) : operand_type(c, inst, word);
  if (is_kind(type->scalar, kinds)) return;
  report(c, inst, word == 1 ? RULE_RESULT_TYPE : RULE_OPERAND_TYPE,
         "each component of %T must be %K for %N", type, kinds & SCALAR);
  mute(c, inst);
}

/* For a result that is no scalar or vector of the right sort. */
static COLD void check_matrix_signature(Checker *c, Inst inst, Signature signature) {
  const Type *result = result_type(c, inst);
  const bool is_allowed = inst.opcode != OpIMul && inst.opcode != OpFMul
                              ? is_kind(result, COOP_MATRIX)
                              : result->kind == COOP_MATRIX_KHR;
  if (!is_allowed || !(signature.ties & COOPERATIVE)) {
    expect_result(c, inst, signature.result);
    return;
  }
  const bool converts = signature.ties & (CONVERTS | RESIZES);
  expect_matrix_of(c, inst, 1, signature.result);
  for (uint32_t word = 3; word < inst.count; word++) {
    if (signature.ties & SAME_TYPE && (result->kind == COOP_MATRIX_NV || inst.opcode == OpFMul))
      expect_like_result(c, inst, word);
    expect_operand(c, inst, word, result->kind);
    expect_matrix_of(c, inst, word, signature.operands);
    expect_matrix_shape(c, inst, word, converts);
    if (signature.ties & SAME_WIDTH) expect_width_of(c, inst, word, result, "the result");
  }
  if (converts) check_conversion(c, inst, signature.ties);
}

static bool is_long_vector(const Type *type) { return type->opcode == OpTypeVectorIdEXT; }

/* Between vectors whose length is an id, SPIRV-Tools holds arithmetic only to the length, and the
 * rest is strict. A length that specialization decides fits any other. */
static COLD void check_long_vector(Checker *c, Inst inst, uint32_t word, Signature signature) {
  const Type *result = result_type(c, inst), *operand = operand_type(c, inst, word);
  if (counts_differ(operand->count, result->count) || signature.ties & SAME_WIDTH)
    expect_count_of(c, inst, word, result, "the result");
  if (signature.ties & SAME_WIDTH) expect_width_of(c, inst, word, result, "the result");
  if (signature.ties & (CONVERTS | RESIZES))
    expect_operand(c, inst, word, signature.operands);
  else if (signature.ties & SAME_TYPE ? operand != result : !is_kind(operand, signature.operands))
    report(c, inst, RULE_OPERAND_TYPE_STRICT, "%O of %N is %T, which does not suit the result, %T",
           word, operand, result);
}

static ALWAYS_INLINE void check_signature(Checker *c, Inst inst, Signature signature) {
  const Type *result = result_type(c, inst);
  if (UNLIKELY(!is_kind(result, signature.result))) {
    check_matrix_signature(c, inst, signature);
    return;
  }
  for (uint32_t word = 3; word < inst.count; word++) {
    const Type *operand = operand_type(c, inst, word);
    if (operand == result && is_kind(operand, signature.operands)) continue;
    if (UNLIKELY(is_long_vector(result)) && is_long_vector(operand) &&
        signature.ties & COOPERATIVE) {
      check_long_vector(c, inst, word, signature);
      continue;
    }
    if (signature.ties & SAME_TYPE) expect_like_result(c, inst, word);
    expect_operand(c, inst, word, signature.operands);
    expect_count_of(c, inst, word, result, "the result");
    if (signature.ties & (word == 3 ? SAME_WIDTH | FIRST_SAME_WIDTH : SAME_WIDTH))
      expect_width_of(c, inst, word, result, "the result");
  }
  if (signature.ties & EQUAL_TYPES)
    expect_operand_is(c, inst, 4, operand_type(c, inst, 3), "the type of the other operand");
  if (signature.ties & EQUAL_WIDTHS)
    expect_width_of(c, inst, 4, operand_type(c, inst, 3), "the other operand");
  if (signature.ties & (CONVERTS | RESIZES)) check_conversion(c, inst, signature.ties);
}

void check_by_signature(Checker *c, Inst inst) {
  check_signature(c, inst, signatures[inst.opcode - FIRST_OPCODE]);
}

void check_float_comparison(Checker *c, Inst inst) { check_signature(c, inst, float_comparison); }

void check_int_comparison(Checker *c, Inst inst) { check_signature(c, inst, int_comparison); }

COLD void check_fma(Checker *c, Inst inst) { check_signature(c, inst, multiply_add); }

void check_quantize(Checker *c, Inst inst) {
  expect_result_shape(c, inst, (Shape){FLOATS, 32, 0});
  expect_like_result(c, inst, 3);
}

void check_derivative(Checker *c, Inst inst) {
  const bool takes_half = result_type(c, inst)->traits & HAS_FLOAT16 &&
                          has_extension(c->module, SPV_AMD_gpu_shader_half_float);
  expect_result_shape(c, inst, (Shape){FLOATS, takes_half ? 16 : 32, 0});
  expect_like_result(c, inst, 3);
  require_derivatives(c, inst);
}
