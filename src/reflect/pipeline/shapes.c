/* Equivalence of types across modules. A type is spelt as a sequence of words, and each distinct
 * sequence gets a number, so types that many variables share are not compared again and again. */
#include "reflect/pipeline/pipeline_checker.h"

/* The number of a sequence with one more word. The empty one is 0. */
static uint32_t extend(PipelineChecker *checker, uint32_t sequence, uint32_t word) {
  uint32_t *number = int_map_at(checker->scratch, &checker->sequences, pair_key(sequence, word));
  if (number && !*number) *number = checker->sequences.nodes.count;
  return number ? *number : 0;
}

static uint32_t array_shape(PipelineChecker *checker, const spvk_data_type *type) {
  if (!type->dimension_count) return 0;
  uint32_t *shape = int_map_at(checker->scratch, &checker->array_shapes, pointer_key(type));
  if (!shape) return 0;
  if (!*shape)
    for (uint32_t i = 0; i < type->dimension_count; i++)
      *shape = extend(checker, *shape, type->dimensions[i].length);
  return *shape;
}

/* Members are spelt level by level, with their places in the whole. */
uint32_t shape_of_variable(PipelineChecker *checker, const spvk_variable *whole) {
  LIST(const spvk_variable *) parts = {0};
  uint32_t shape = 0;
  LIST_ADD(checker->scratch, parts, whole);
  for (uint32_t i = 0; i < parts.count; i++) {
    const spvk_variable *part = parts.items[i];
    const spvk_data_type *type = part->type;
    const uint32_t place = part->location == SPVK_NONE ? 0 : part->location - whole->location;
    const uint32_t words[] = {type->base, type->width,        type->encoding,
                              type->rows, type->columns,      part->component,
                              place,      part->member_count, array_shape(checker, type)};
    for (size_t word = 0; word < COUNT_OF(words); word++)
      shape = extend(checker, shape, words[word]);
    for (uint32_t member = 0; member < part->member_count; member++)
      LIST_ADD(checker->scratch, parts, part->members[member]);
  }
  return shape;
}

bool same_shape(PipelineChecker *checker, const spvk_variable *one, const spvk_variable *other) {
  const spvk_data_type *a = one->type, *b = other->type;
  if (a->base != b->base || a->width != b->width || a->encoding != b->encoding ||
      a->rows != b->rows || a->columns != b->columns)
    return false;
  if (a->base == SPVK_TYPE_STRUCT)
    return shape_of_variable(checker, one) == shape_of_variable(checker, other);
  return array_shape(checker, a) == array_shape(checker, b);
}
