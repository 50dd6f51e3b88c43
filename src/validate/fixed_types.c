#include "validate/fixed_types.h"

typedef struct {
  Shape shape;    /* of the type, or of its elements if it has a `wrapper` */
  Kinds wrapper;  /* MATRIX, SIZED_ARRAY or 0 */
  uint32_t count; /* of the wrapper's elements; 0 means any */
} Pattern;

static const Pattern patterns[FIXED_TYPE_COUNT] = {
    [FIXED_ANY] = {.shape = {ANY_TYPE, 0, 0}},
    [FIXED_BOOL] = {.shape = {BOOL_SCALAR, 0, 0}},
    [FIXED_INT] = {.shape = {INT_SCALAR, 32, 0}},
    [FIXED_INT_ANY_WIDTH] = {.shape = {INT_SCALAR, 0, 0}},
    [FIXED_UINT] = {.shape = {UINT_SCALAR, 32, 0}},
    [FIXED_FLOAT] = {.shape = {FLOAT_SCALAR, 32, 0}},
    [FIXED_IVEC2] = {.shape = {INT_VECTOR, 32, 2}},
    [FIXED_IVEC3] = {.shape = {INT_VECTOR, 32, 3}},
    [FIXED_IVEC4] = {.shape = {INT_VECTOR, 32, 4}},
    [FIXED_UVEC2] = {.shape = {UINT_VECTOR, 32, 2}},
    [FIXED_UVEC3] = {.shape = {UINT_VECTOR, 32, 3}},
    [FIXED_VEC2] = {.shape = {FLOAT_VECTOR, 32, 2}},
    [FIXED_VEC3] = {.shape = {FLOAT_VECTOR, 32, 3}},
    [FIXED_VEC4] = {.shape = {FLOAT_VECTOR, 32, 4}},
    [FIXED_MAT4X3] = {{FLOAT_VECTOR, 32, 3}, MATRIX, 4},
    [FIXED_INT_ARRAY] = {{INT_SCALAR, 32, 0}, SIZED_ARRAY, 0},
    [FIXED_IVEC2_ARRAY] = {{INT_VECTOR, 32, 2}, SIZED_ARRAY, 0},
    [FIXED_IVEC3_ARRAY] = {{INT_VECTOR, 32, 3}, SIZED_ARRAY, 0},
    [FIXED_FLOAT_ARRAY] = {{FLOAT_SCALAR, 32, 0}, SIZED_ARRAY, 0},
    [FIXED_TWO_FLOATS] = {{FLOAT_SCALAR, 32, 0}, SIZED_ARRAY, 2},
    [FIXED_FOUR_FLOATS] = {{FLOAT_SCALAR, 32, 0}, SIZED_ARRAY, 4},
    [FIXED_THREE_VEC3] = {{FLOAT_VECTOR, 32, 3}, SIZED_ARRAY, 3},
    [FIXED_TWO_FLOATS_ANY_WIDTH] = {{FLOAT_SCALAR, 0, 0}, SIZED_ARRAY, 2},
    [FIXED_TWO_VEC3_ANY_WIDTH] = {{FLOAT_VECTOR, 0, 3}, SIZED_ARRAY, 2},
    [FIXED_ACCELERATION_STRUCTURE] = {.shape = {ACCELERATION_STRUCTURE, 0, 0}},
};

bool is_fixed_type(const Type *type, FixedType fixed) {
  const Pattern *pattern = &patterns[fixed];
  if (!pattern->wrapper) return has_shape(type, pattern->shape);
  return type->kind == pattern->wrapper && (!pattern->count || type->count == pattern->count) &&
         has_shape(type->element, pattern->shape);
}

static void add_amount(Text *text, const char *before, uint32_t amount, const char *after) {
  if (!amount) return;
  text_add(text, before);
  text_add_unsigned(text, amount);
  text_add(text, after);
}

const char *fixed_type_text(Checker *c, FixedType fixed) {
  const Pattern *pattern = &patterns[fixed];
  Text text = text_in(c->arena);
  if (pattern->wrapper) {
    const bool is_matrix = pattern->wrapper == MATRIX;
    text_add(&text, is_matrix ? "a matrix of " : "an array of ");
    add_amount(&text, "", pattern->count, " ");
    text_add(&text, is_matrix ? "columns, each " : "elements, each ");
  }
  add_kinds(&text, pattern->shape.kinds);
  add_amount(&text, " of ", pattern->shape.count, " components");
  add_amount(&text, ", ", pattern->shape.width, " bits wide");
  return text_string(&text);
}

void expect_fixed_type(Checker *c, Inst inst, uint32_t word, FixedType fixed) {
  const bool is_result = word == 1 && shape_of(inst.opcode)->result_word == 2;
  const Type *type = is_result ? result_type(c, inst) : operand_type(c, inst, word);
  if (LIKELY(is_fixed_type(type, fixed))) return;
  if (is_result) {
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be %s, but is %T",
           fixed_type_text(c, fixed), type);
  } else {
    report(c, inst, RULE_OPERAND_TYPE, "%O of %N must be %s, but is %T", word,
           fixed_type_text(c, fixed), type);
    note_definition(c, inst.words[word]);
  }
  mute(c, inst);
}
