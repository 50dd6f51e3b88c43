/* The tensors of SPV_ARM_tensors. */
#include "validate/core/componentwise.h"
#include "validate/expect.h"

#include "validate/extensions/tensors.def"

enum { RANK_WORD = 3, SHAPE_WORD = 4 };

/* 0 if the type has no rank, or one that specialization decides. */
static uint64_t rank_of(const Checker *c, const Type *tensor) {
  const Inst type = type_inst(&c->types, tensor);
  uint64_t rank;
  const bool has_rank = tensor->kind == TENSOR && type.count > RANK_WORD;
  return has_rank && int_constant(&c->types, type.words[RANK_WORD], &rank) ? rank : 0;
}

static void expect_one_per_dimension(Checker *c, Inst inst, uint32_t word, const Type *tensor) {
  const Type *array = operand_type(c, inst, word);
  const uint64_t rank = rank_of(c, tensor);
  if (array->kind != SIZED_ARRAY || !is_kind(array->element, INT_SCALAR))
    report(c, inst, RULE_TENSOR_DIMENSIONS, "%O of %N must be an array of integers, but is %T",
           word, array);
  else if (rank && array->count && array->count != rank)
    report(c, inst, RULE_TENSOR_DIMENSIONS,
           "%O of %N must have an integer for each of %U dimensions, but is %T", word, rank, array);
}

static void check_sizes(Checker *c, Inst inst, Inst shape) {
  uint64_t size;
  for (uint32_t word = 3; word < shape.count; word++)
    if (is_id_word(c->module, shape, word) && int_constant(&c->types, shape.words[word], &size) &&
        !size) {
      report(c, inst, RULE_TENSOR_SIZE, "%O gives dimension %u the size 0", SHAPE_WORD, word - 3);
      note(c, shape, "the shape is defined");
      return;
    }
}

void check_tensor_type(Checker *c, Inst inst) {
  const Type *tensor = type_named(&c->types, inst.words[1]);
  if (!is_kind(tensor->element, SCALAR))
    report(c, inst, RULE_TENSOR_ELEMENT, "%O of %N must be a scalar type", 2);
  if (inst.count <= RANK_WORD || !expect_constant(c, inst, RANK_WORD)) return;
  expect_operand(c, inst, RANK_WORD, INT_SCALAR);
  uint64_t rank;
  if (int_constant(&c->types, inst.words[RANK_WORD], &rank) && !rank)
    report(c, inst, RULE_TENSOR_RANK, "%O of %N must be at least 1, but is 0", RANK_WORD);
  if (inst.count <= SHAPE_WORD || !expect_constant(c, inst, SHAPE_WORD)) return;
  expect_one_per_dimension(c, inst, SHAPE_WORD, tensor);
  if (first_time(c, RULE_TENSOR_SIZE, inst.words[SHAPE_WORD]))
    check_sizes(c, inst, inst_of(c->module, inst.words[SHAPE_WORD]));
}

static const Type *expect_ranked_tensor(Checker *c, Inst inst, uint32_t word) {
  const Type *tensor = operand_type(c, inst, word);
  if (tensor->kind != TENSOR || type_inst(&c->types, tensor).count <= RANK_WORD) {
    report(c, inst, RULE_TENSOR_RANK, "%O of %N must be a tensor that has a rank, but is %T", word,
           tensor);
    note_definition(c, inst.words[word]);
  }
  return tensor;
}

/* `word` holds the tensor, and the coordinates follow it. Gives the tensor's element type. */
static const Type *check_access(Checker *c, Inst inst, uint32_t word, const Type *data) {
  const Type *tensor = expect_ranked_tensor(c, inst, word);
  if ((data->kind == SIZED_ARRAY ? data->element : data) != tensor->element)
    report(c, inst, RULE_TENSOR_ELEMENT, "%N must move %T or an array of that, but moves %T",
           tensor->element, data);
  expect_one_per_dimension(c, inst, word + 1, tensor);
  return tensor->element;
}

/* Gives the mask at `word`, which is optional. `synchronizing` is the bit that suits the access. */
static uint32_t check_tensor_operands(Checker *c, Inst inst, uint32_t word, uint32_t forbidden,
                                      uint32_t synchronizing) {
  const uint32_t mask = inst.count > word ? inst.words[word] : 0;
  if (mask & forbidden)
    report(c, inst, RULE_TENSOR_OPERANDS, "%N cannot have %E", SPVK_KIND_TensorOperands,
           1u << lowest_bit(mask & forbidden));
  else if (mask & synchronizing && !(mask & TensorOperands_NonPrivateElementARM))
    report(c, inst, RULE_TENSOR_OPERANDS, "%E needs NonPrivateElementARM beside it",
           SPVK_KIND_TensorOperands, synchronizing);
  return mask;
}

/* The value that a read outside the tensor gives. */
static void check_fallback(Checker *c, Inst inst, uint32_t word, const Type *element) {
  const Type *type = operand_type(c, inst, word);
  /* SPIRV-Tools also takes anything that is made of such elements. */
  if (is_kind(type, COMPOSITE | TENSOR) && type->element == element)
    expect_strictly(c, inst, word, false, "a single element");
  else
    expect_operand_is(c, inst, word, element, "the tensor's element type");
}

void check_tensor_read(Checker *c, Inst inst) {
  enum { MASK = 5, FALLBACK };
  const Type *element = check_access(c, inst, 3, result_type(c, inst));
  const uint32_t mask = check_tensor_operands(c, inst, MASK, TensorOperands_MakeElementAvailableARM,
                                              TensorOperands_MakeElementVisibleARM);
  if (mask & TensorOperands_OutOfBoundsValueARM) check_fallback(c, inst, FALLBACK, element);
}

void check_tensor_write(Checker *c, Inst inst) {
  check_access(c, inst, 1, operand_type(c, inst, 3));
  check_tensor_operands(c, inst, 4,
                        TensorOperands_OutOfBoundsValueARM | TensorOperands_MakeElementVisibleARM,
                        TensorOperands_MakeElementAvailableARM);
}

void check_tensor_query_size(Checker *c, Inst inst) {
  expect_result(c, inst, INT_SCALAR);
  const uint64_t rank = rank_of(c, expect_ranked_tensor(c, inst, 3));
  expect_constant(c, inst, 4);
  expect_operand(c, inst, 4, INT_SCALAR);
  uint64_t dimension;
  if (rank && int_constant(&c->types, inst.words[4], &dimension) && dimension >= rank)
    report(c, inst, RULE_TENSOR_QUERY, "%N asks for dimension %U, but the tensor's are 0 to %U",
           dimension, rank - 1);
}
