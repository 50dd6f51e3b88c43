/* The types of the extended instructions that the default rules take on trust. */
#include "validate/extinst/maths_types.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_extended.def"

static void check_min_max(Checker *c, Inst inst) {
  /* The set goes through float, unsigned and signed for each of its operations. */
  expect_result(c, inst, inst.words[NUMBER_WORD] % 3 == 1 ? FLOATS : INTS);
  for (uint32_t word = FIRST_OPERAND; word < inst.count; word++) expect_like_result(c, inst, word);
}

static void check_gcn(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD];
  expect_result_shape(c, inst,
                      number == AmdGcn_TimeAMD            ? (Shape){INT_SCALAR, 64, 0}
                      : number == AmdGcn_CubeFaceCoordAMD ? (Shape){FLOAT_VECTOR, 32, 2}
                                                          : (Shape){FLOAT_SCALAR, 32, 0});
  /* The specification has a pointer for one direction and a value for the other. */
  if (inst.count > FIRST_OPERAND && !is_kind(operand_type(c, inst, FIRST_OPERAND), POINTER))
    expect_operand_shape(c, inst, FIRST_OPERAND, (Shape){FLOAT_VECTOR, 32, 3});
}

static void check_ballot(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD], last = inst.count - 1u;
  if (number == AmdBallot_MbcntAMD) {
    expect_result_shape(c, inst, (Shape){INT_SCALAR, 32, 0});
    expect_operand(c, inst, last, INT_SCALAR);
    return;
  }
  for (uint32_t word = FIRST_OPERAND; word < last; word++) expect_like_result(c, inst, word);
  if (number == AmdBallot_WriteInvocationAMD) {
    expect_operand_shape(c, inst, last, (Shape){INT_SCALAR, 32, 0});
    return;
  }
  const uint16_t count = number == AmdBallot_SwizzleInvocationsAMD ? 4 : 3;
  expect_operand_shape(c, inst, last, (Shape){INT_VECTOR, 32, count});
  expect_constant(c, inst, last);
}

static void check_vertex_parameter(Checker *c, Inst inst) {
  const Type *pointer = expect_operand(c, inst, FIRST_OPERAND, POINTER);
  if (pointer->kind == TYPED_POINTER)
    expect_result_is(c, inst, pointer->element, "the type of the interpolant");
  expect_operand(c, inst, FIRST_OPERAND + 1, INT_SCALAR);
  expect_constant(c, inst, FIRST_OPERAND + 1);
}

static void visit(Checker *c, Inst inst) {
  if (inst.opcode != OpExtInst) return;
  const uint32_t number = inst.words[NUMBER_WORD];
  const bool has_two_operands = inst.count > FIRST_OPERAND + 1;
  switch (def_of(c->module, inst.words[2])->ext_set) {
  case SPVK_SET_AmdMinMax: check_min_max(c, inst); break;
  case SPVK_SET_AmdGcn: check_gcn(c, inst); break;
  case SPVK_SET_AmdBallot:
    if (inst.count > FIRST_OPERAND) check_ballot(c, inst);
    break;
  case SPVK_SET_AmdVertexParameter:
    if (has_two_operands) check_vertex_parameter(c, inst);
    break;
  case SPVK_SET_OpenCL:
    if (has_two_operands && (number == OpenCL_u_upsample || number == OpenCL_s_upsample))
      expect_operand(c, inst, FIRST_OPERAND, INTS);
    break;
  default: break;
  }
}

void check_strict_extended_sets(Checker *c) { walk_sound_instructions(c, visit); }
