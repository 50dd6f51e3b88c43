/* Computing with cooperative matrices. */
#include "validate/extensions/cooperative_matrices.h"

#include "validate/core/componentwise.h"

static const char property_names[][8] = {"scope", "rows", "columns", "use"};

/* A property of the result, for word 1, or of an operand. */
typedef struct {
  uint8_t word, property;
} Side;

static const Type *type_at(const Checker *c, Inst inst, uint32_t word) {
  return word == 1 ? result_type(c, inst) : operand_type(c, inst, word);
}

static uint32_t value_of(const Checker *c, Inst inst, Side side) {
  return matrix_property(c, type_at(c, inst, side.word), (MatrixProperty)side.property);
}

/* `operand` is never the result. */
static void expect_equal(Checker *c, Inst inst, Side operand, Side other) {
  const uint32_t found = value_of(c, inst, operand), wanted = value_of(c, inst, other);
  if (!properties_differ(found, wanted)) return;
  const char *name = property_names[operand.property - MATRIX_SCOPE];
  const char *other_name = property_names[other.property - MATRIX_SCOPE];
  if (other.word == 1)
    report(c, inst, RULE_COOP_MATRIX_SHAPE, "the %s of %O, %u, must equal the %s of the result, %u",
           name, operand.word, found, other_name, wanted);
  else
    report(c, inst, RULE_COOP_MATRIX_SHAPE, "the %s of %O, %u, must equal the %s of %O, %u", name,
           operand.word, found, other_name, other.word, wanted);
}

static void expect_kept(Checker *c, Inst inst, uint32_t word, MatrixProperty property) {
  expect_equal(c, inst, (Side){(uint8_t)word, property}, (Side){1, property});
}

static void expect_extent(Checker *c, Inst inst, uint32_t word, bool transposes) {
  expect_kept(c, inst, word, MATRIX_SCOPE);
  expect_equal(c, inst, (Side){(uint8_t)word, transposes ? MATRIX_COLUMNS : MATRIX_ROWS},
               (Side){1, MATRIX_ROWS});
  expect_equal(c, inst, (Side){(uint8_t)word, transposes ? MATRIX_ROWS : MATRIX_COLUMNS},
               (Side){1, MATRIX_COLUMNS});
}

static void expect_use(Checker *c, Inst inst, uint32_t word, uint32_t wanted) {
  const uint32_t use = value_of(c, inst, (Side){(uint8_t)word, MATRIX_USE});
  if (properties_differ(use, wanted))
    report(c, inst, RULE_COOP_MATRIX_USE, "%N needs the use %E for %I, but it has %E",
           SPVK_KIND_CooperativeMatrixUse, wanted, inst.words[word == 1 ? 2 : word],
           SPVK_KIND_CooperativeMatrixUse, use);
}

static bool is_accumulator(const Checker *c, Inst inst, uint32_t word) {
  return value_of(c, inst, (Side){(uint8_t)word, MATRIX_USE}) ==
         CooperativeMatrixUse_MatrixAccumulatorKHR;
}

static bool is_transposing(Checker *c, Inst inst) {
  if (!has_decoration(c->module, inst.words[2], Decoration_CooperativeMatrixTransposeEXT))
    return false;
  expect_use(c, inst, 3, CooperativeMatrixUse_MatrixAccumulatorKHR);
  const uint32_t use = value_of(c, inst, (Side){1, MATRIX_USE});
  if (use != UNKNOWN_PROPERTY && use > CooperativeMatrixUse_MatrixBKHR)
    report(c, inst, RULE_COOP_MATRIX_USE, "a transposing %N must give an A or a B matrix");
  return true;
}

void expect_matrix_shape(Checker *c, Inst inst, uint32_t word, bool converts) {
  expect_extent(c, inst, word, converts && is_transposing(c, inst));
  const bool from_accumulator = is_accumulator(c, inst, word);
  const bool may_change_use =
      (declares(c, Capability_CooperativeMatrixConversionsNV) && from_accumulator) ||
      (declares(c, Capability_CooperativeMatrixConversionsEXT) &&
       from_accumulator != is_accumulator(c, inst, 1));
  if (!converts || !may_change_use) expect_kept(c, inst, word, MATRIX_USE);
}

void check_matrix_convert_use(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, COOP_MATRIX_KHR);
  const Type *source = expect_operand(c, inst, 3, COOP_MATRIX_KHR);
  if (is_kind(result->scalar, INT_SCALAR) && is_kind(source->scalar, INT_SCALAR))
    expect_width_of(c, inst, 3, result, "the result");
  else
    expect_components_of(c, inst, 3, result, "the result");
  expect_matrix_shape(c, inst, 3, true);
  const uint32_t from = value_of(c, inst, (Side){3, MATRIX_USE});
  const uint32_t to = value_of(c, inst, (Side){1, MATRIX_USE});
  if (from != UNKNOWN_PROPERTY && to != UNKNOWN_PROPERTY &&
      is_accumulator(c, inst, 3) == is_accumulator(c, inst, 1))
    report(c, inst, RULE_COOP_MATRIX_USE,
           "%N must turn an accumulator into a factor or the reverse, but turns %E into %E",
           SPVK_KIND_CooperativeMatrixUse, from, SPVK_KIND_CooperativeMatrixUse, to);
  else if (result->kind && source->kind && result->words[MATRIX_USE] == source->words[MATRIX_USE])
    report(c, inst, RULE_COOP_MATRIX_USE, "%N must change the use, but both matrices have %I",
           result->words[MATRIX_USE]);
}

void check_matrix_transpose(Checker *c, Inst inst) {
  expect_result(c, inst, COOP_MATRIX_KHR);
  expect_operand(c, inst, 3, COOP_MATRIX_KHR);
  expect_extent(c, inst, 3, true);
  expect_use(c, inst, 3, CooperativeMatrixUse_MatrixAccumulatorKHR);
  expect_use(c, inst, 1, CooperativeMatrixUse_MatrixBKHR);
}

void check_matrix_multiply_add(Checker *c, Inst inst) {
  enum { RESULT = 1, A = 3, B, C };
  static const Side ties[][2] = {
      {{A, MATRIX_ROWS}, {RESULT, MATRIX_ROWS}},
      {{C, MATRIX_ROWS}, {RESULT, MATRIX_ROWS}},
      {{A, MATRIX_ROWS}, {C, MATRIX_ROWS}},
      {{A, MATRIX_COLUMNS}, {B, MATRIX_ROWS}},
      {{B, MATRIX_COLUMNS}, {RESULT, MATRIX_COLUMNS}},
      {{B, MATRIX_COLUMNS}, {C, MATRIX_COLUMNS}},
      {{C, MATRIX_COLUMNS}, {RESULT, MATRIX_COLUMNS}},
  };
  const Kinds kind = inst.opcode == OpCooperativeMatrixMulAddNV ? COOP_MATRIX_NV : COOP_MATRIX_KHR;
  expect_result(c, inst, kind);
  for (uint32_t word = A; word <= C; word++) {
    expect_operand(c, inst, word, kind);
    expect_use(c, inst, word, CooperativeMatrixUse_MatrixAKHR + word - A);
    expect_kept(c, inst, word, MATRIX_SCOPE);
    expect_equal(c, inst, (Side){word, MATRIX_SCOPE}, (Side){word == C ? A : C, MATRIX_SCOPE});
  }
  expect_strictly(c, inst, RESULT,
                  !properties_differ(value_of(c, inst, (Side){RESULT, MATRIX_USE}),
                                     CooperativeMatrixUse_MatrixAccumulatorKHR),
                  "an accumulator");
  for (size_t i = 0; i < COUNT_OF(ties); i++) expect_equal(c, inst, ties[i][0], ties[i][1]);
}

/* The type of the function at `word`, which must take `count` parameters and return `returned`. */
static const Type *expect_callback(Checker *c, Inst inst, uint32_t word, uint32_t count,
                                   const Type *returned) {
  const Inst function = inst_of(c->module, inst.words[word]);
  const Type *type =
      function.opcode == OpFunction ? type_named(&c->types, function.words[4]) : c->types.all;
  if (type->kind == FUNCTION_TYPE && type->count == count && type->element == returned) return type;
  report(c, inst, RULE_COOP_MATRIX_CALLBACK,
         "%O of %N must be a function that takes %u parameters and returns %T", word, count,
         returned);
  note_definition(c, inst.words[word]);
  mute(c, inst);
  return c->types.all;
}

static void expect_parameter(Checker *c, Inst inst, const Type *function, uint32_t index,
                             const Type *wanted) {
  const Type *parameter = parameter_type(&c->types, function, index);
  if (parameter != wanted)
    report(c, inst, RULE_COOP_MATRIX_CALLBACK,
           "%N passes %T as its function's parameter %u, which is %T", wanted, index, parameter);
}

static void expect_halved(Checker *c, Inst inst, MatrixProperty property) {
  const uint32_t whole = value_of(c, inst, (Side){3, property});
  const uint32_t half = value_of(c, inst, (Side){1, property});
  if (whole != UNKNOWN_PROPERTY && half != UNKNOWN_PROPERTY && (uint64_t)half * 2 != whole)
    report(c, inst, RULE_COOP_MATRIX_SHAPE,
           "a 2x2 reduction halves the %s, but %u is not half of %u",
           property_names[property - MATRIX_SCOPE], half, whole);
}

void check_matrix_reduce(Checker *c, Inst inst) {
  const Type *component = expect_result(c, inst, COOP_MATRIX_KHR)->scalar;
  expect_operand(c, inst, 3, COOP_MATRIX_KHR);
  expect_components_of(c, inst, 3, component, "the result");
  expect_kept(c, inst, 3, MATRIX_SCOPE);
  expect_use(c, inst, 1, CooperativeMatrixUse_MatrixAccumulatorKHR);
  expect_use(c, inst, 3, CooperativeMatrixUse_MatrixAccumulatorKHR);
  switch (inst.words[4]) {
  case CooperativeMatrixReduce_Row: expect_kept(c, inst, 3, MATRIX_ROWS); break;
  case CooperativeMatrixReduce_Column: expect_kept(c, inst, 3, MATRIX_COLUMNS); break;
  case CooperativeMatrixReduce_Row | CooperativeMatrixReduce_Column: break;
  case CooperativeMatrixReduce_2x2:
    expect_halved(c, inst, MATRIX_ROWS);
    expect_halved(c, inst, MATRIX_COLUMNS);
    break;
  default:
    report(c, inst, RULE_COOP_MATRIX_REDUCTION,
           "%N must reduce by Row, Column, both, or 2x2 alone");
  }
  const Type *function = expect_callback(c, inst, 5, 2, component);
  expect_parameter(c, inst, function, 0, component);
  expect_parameter(c, inst, function, 1, component);
}

void check_matrix_per_element(Checker *c, Inst inst) {
  const Type *matrix = expect_operand(c, inst, 3, COOP_MATRIX_KHR);
  expect_like_result(c, inst, 3);
  const Type *function = expect_callback(c, inst, 4, inst.count - 2u, matrix->scalar);
  for (uint32_t index = 0; index < 2; index++)
    if (!is_sized(parameter_type(&c->types, function, index), INT_SCALAR, 32))
      report(c, inst, RULE_COOP_MATRIX_CALLBACK,
             "%N passes a 32-bit integer as its function's parameter %u, which is %T", index,
             parameter_type(&c->types, function, index));
  expect_parameter(c, inst, function, 2, matrix->scalar);
  for (uint32_t word = 5; word < inst.count; word++) {
    const Type *extra = operand_type(c, inst, word);
    if (is_kind(extra, COOP_MATRIX)) extra = expect_like_result(c, inst, word)->scalar;
    expect_parameter(c, inst, function, word - 2, extra);
  }
}

void check_matrix_coordinate(Checker *c, Inst inst) {
  expect_result_shape(c, inst, (Shape){INT_VECTOR, 32, 2});
  expect_operand(c, inst, 3, COOP_MATRIX_KHR);
  expect_operand_shape(c, inst, 4, (Shape){INT_SCALAR, 32, 0});
}
