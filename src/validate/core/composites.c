/* Instructions that build composites, take them apart and copy them. */
#include "validate/core/small_types.h"
#include "validate/expect.h"

#include "validate/core/composites.def"

enum { MOST_INDICES = 255 };

#define UNDEFINED_COMPONENT UINT32_MAX

static void forbid_storage_only(Checker *c, Inst inst, const Type *type) {
  const Traits small = type->reaches & c->storage_traits;
  if (UNLIKELY(small))
    report(c, inst, RULE_SMALL_TYPE_USE,
           "%N cannot work on %T, which may only be stored; add OpCapability %s", type,
           full_capability(small));
}

void check_vector_extract(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, SCALAR);
  const Type *vector = expect_operand(c, inst, 3, VECTOR);
  expect_result_is(c, inst, vector->element, "the vector's component type");
  expect_operand(c, inst, 4, INT_SCALAR);
  forbid_storage_only(c, inst, result);
}

COLD void check_vector_insert(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, VECTOR);
  expect_like_result(c, inst, 3);
  expect_operand_is(c, inst, 4, result->element, "the result's component type");
  expect_operand(c, inst, 5, INT_SCALAR);
  forbid_storage_only(c, inst, result);
}

/* A count of 0 is one that specialization decides. */
static void expect_part_count(Checker *c, Inst inst, const Type *result, uint64_t given) {
  if (result->count == given || (!result->count && result->kind != STRUCT)) return;
  report(c, inst, RULE_COMPOSITE_PART_COUNT, "%T has %u parts, but %N is given %U", result,
         result->count, given);
  mute(c, inst);
}

static const Type *expect_vector_of(Checker *c, Inst inst, uint32_t word, const Type *result) {
  const Type *vector = expect_operand(c, inst, word, VECTOR);
  if (vector->element != result->element)
    report(c, inst, RULE_TYPE_MISMATCH, "%O must have components of %T like the result, but is %T",
           word, result->element, vector);
  return vector;
}

void check_vector_shuffle(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, VECTOR);
  expect_part_count(c, inst, result, inst.count - 5u);
  const Type *first = expect_vector_of(c, inst, 3, result);
  const Type *second = expect_vector_of(c, inst, 4, result);
  const uint64_t total = (uint64_t)first->count + second->count;
  for (uint32_t word = 5; word < inst.count && first->count && second->count; word++)
    if (inst.words[word] >= total && inst.words[word] != UNDEFINED_COMPONENT)
      report(c, inst, RULE_COMPOSITE_INDEX_RANGE,
             "component %u is outside %T and %T, which together have components 0 to %U",
             inst.words[word], first, second, total - 1);
  forbid_storage_only(c, inst, result);
}

static void check_vector_parts(Checker *c, Inst inst, const Type *result) {
  uint64_t components = 0;
  bool known = true;
  for (uint32_t word = 3; word < inst.count; word++) {
    const Type *part = operand_type(c, inst, word);
    if (is_kind(part, VECTOR))
      expect_vector_of(c, inst, word, result);
    else
      expect_operand_is(c, inst, word, result->element, "the result's component type");
    components += is_kind(part, VECTOR) ? part->count : 1;
    known &= !is_kind(part, VECTOR) || part->count;
  }
  if (known) expect_part_count(c, inst, result, components);
  if (inst.count < 5 && result->opcode == OpTypeVector && !declares(c, Capability_LongVectorEXT))
    report(c, inst, RULE_COMPOSITE_PART_COUNT, "%N must build %T from at least two parts", result);
}

void check_composite_construct(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, COMPOSITE & ~RUNTIME_ARRAY);
  const uint32_t given = inst.count - 3u;
  if (is_kind(result, VECTOR)) {
    check_vector_parts(c, inst, result);
  } else if (is_kind(result, COOP_MATRIX) && given != 1) {
    report(c, inst, RULE_COMPOSITE_PART_COUNT,
           "a cooperative matrix is filled from one value, but %N is given %u", given);
  } else if (result->kind != SIZED_ARRAY || result->count) {
    /* Like SPIRV-Tools, this leaves out an array whose length specialization decides. */
    expect_part_count(c, inst, result, given);
    for (uint32_t i = 0; i < given; i++)
      expect_operand_is(c, inst, 3 + i, member_type(&c->types, result, i),
                        "the type of its place in the result");
  }
  forbid_storage_only(c, inst, result);
}

COLD void check_composite_replicate(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, (COMPOSITE & ~RUNTIME_ARRAY) | TENSOR);
  const uint32_t distinct_parts = result->kind == STRUCT ? result->count : 1;
  for (uint32_t i = 0; i < distinct_parts; i++)
    expect_operand_is(c, inst, 3, member_type(&c->types, result, i),
                      "the type of each part of the result");
  forbid_storage_only(c, inst, result);
}

static void report_index(Checker *c, Inst inst, uint32_t word, const Type *type) {
  const char *parts = type->kind & VECTOR    ? "components"
                      : type->kind == MATRIX ? "columns"
                      : type->kind == STRUCT ? "members"
                                             : "elements";
  if (!is_kind(type, COMPOSITE))
    report(c, inst, RULE_COMPOSITE_INDEX_DEPTH, "index %u goes into %T, which is not a composite",
           inst.words[word], type);
  else if (!type->count)
    report(c, inst, RULE_COMPOSITE_INDEX_RANGE, "index %u is outside %T, which is empty",
           inst.words[word], type);
  else
    report(c, inst, RULE_COMPOSITE_INDEX_RANGE, "index %u is outside %T, whose %s are 0 to %u",
           inst.words[word], type, parts, type->count - 1);
}

/* The type of the part that the indices after the composite at `composite_word` lead to. */
static const Type *indexed_part(Checker *c, Inst inst, uint32_t composite_word) {
  const Type *type = operand_type(c, inst, composite_word);
  const uint32_t index_count = inst.count - composite_word - 1;
  if (UNLIKELY(index_count == 0 || index_count > MOST_INDICES))
    report(c, inst, RULE_COMPOSITE_INDEX_COUNT, "%N needs from 1 to %u indices, but has %u",
           MOST_INDICES, index_count);
  for (uint32_t word = composite_word + 1; word < inst.count; word++) {
    const bool bounded = type->count || type->kind == STRUCT;
    if (UNLIKELY(!is_kind(type, COMPOSITE) || (bounded && inst.words[word] >= type->count))) {
      report_index(c, inst, word, type);
      note_definition(c, inst.words[composite_word]);
      mute(c, inst);
      break;
    }
    type = member_type(&c->types, type, inst.words[word]);
  }
  return type;
}

void check_composite_extract(Checker *c, Inst inst) {
  const Type *part = indexed_part(c, inst, 3);
  expect_result_is(c, inst, part, "the type that the indices lead to");
  forbid_storage_only(c, inst, part);
}

void check_composite_insert(Checker *c, Inst inst) {
  const Type *result = expect_like_result(c, inst, 4);
  expect_operand_is(c, inst, 3, indexed_part(c, inst, 4), "the type that the indices lead to");
  forbid_storage_only(c, inst, result);
}

void check_copy_object(Checker *c, Inst inst) {
  expect_like_result(c, inst, 3);
  expect_result(c, inst, ANY_TYPE & ~VOID_TYPE);
}

void check_copy_logical(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst), *source = operand_type(c, inst, 3);
  if (result == source)
    report(c, inst, RULE_COPY_LOGICAL_MATCH, "%N must change the type, but copies %T to itself",
           result);
  else if (!types_match_logically(&c->matching, result, source))
    report(c, inst, RULE_COPY_LOGICAL_MATCH, "%T does not have the structure of the result, %T",
           source, result);
  forbid_storage_only(c, inst, result);
}

void check_transpose(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, MATRIX);
  const Type *matrix = expect_operand(c, inst, 3, MATRIX);
  if (result->scalar != matrix->scalar || result->count != matrix->element->count ||
      result->element->count != matrix->count)
    report(c, inst, RULE_MATRIX_TRANSPOSE_SHAPE, "%T does not transpose to %T", matrix, result);
  forbid_storage_only(c, inst, result);
}
