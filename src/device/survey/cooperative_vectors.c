/* Cooperative vectors, and the long vectors that share their type. */
#include "device/survey/components.h"

/* The members of VkCooperativeVectorPropertiesNV. */
enum { INPUT_TYPE, INPUT_READ_AS, MATRIX_READ_AS, BIAS_READ_AS, RESULT_TYPE, TRANSPOSES };

typedef struct {
  const Type *input, *result;
  uint64_t input_read_as, matrix_read_as, bias_read_as, transposes;
  bool has_bias;
} Product;

static bool has_vector(const DeviceEntry *entry, const void *component) {
  for (uint32_t i = INPUT_TYPE; i <= RESULT_TYPE; i++)
    if (is_component(component, SIGN_EITHER, entry->values[i])) return true;
  return false;
}

static bool has_product(const DeviceEntry *entry, const void *wanted) {
  const Product *product = wanted;
  const uint32_t *listed = entry->values;
  return is_component(product->input, SIGN_EITHER, listed[INPUT_TYPE]) &&
         is_component(product->result, SIGN_EITHER, listed[RESULT_TYPE]) &&
         product->input_read_as == listed[INPUT_READ_AS] &&
         product->matrix_read_as == listed[MATRIX_READ_AS] &&
         (!product->has_bias || product->bias_read_as == listed[BIAS_READ_AS]) &&
         (!product->transposes || listed[TRANSPOSES]);
}

static void survey_alignment(Survey *s, Inst inst, uint32_t word, uint32_t alignment, Need fault) {
  uint64_t bytes;
  if (known(s, inst.words[word], &bytes) && bytes % alignment) need(s, inst, fault);
}

static void survey_offset(Survey *s, Inst inst, uint32_t word, uint32_t alignment, Need fault) {
  const bool of_product = fault == NEED_VECTOR_MATRIX_OFFSET || fault == NEED_VECTOR_BIAS_OFFSET;
  survey_alignment(s, inst, word, alignment, fault);
  if (type_at(s, inst, word)->width == 64)
    need(s, inst, of_product ? NEED_WIDE_MATRIX_OFFSET : NEED_WIDE_VECTOR_OFFSET);
}

static void survey_product(Survey *s, Inst inst) {
  Product product = {.input = type_at(s, inst, 3)->scalar,
                     .result = type_at(s, inst, 2)->scalar,
                     .has_bias = inst.opcode == OpCooperativeVectorMatrixMulAddNV};
  const uint32_t layout_word = product.has_bias ? 13 : 10, stride_word = layout_word + 2;
  uint64_t layout;
  survey_offset(s, inst, 6, 64, NEED_VECTOR_MATRIX_OFFSET);
  if (product.has_bias) survey_offset(s, inst, 9, 16, NEED_VECTOR_BIAS_OFFSET);
  if (!known(s, inst.words[4], &product.input_read_as) ||
      !known(s, inst.words[7], &product.matrix_read_as) ||
      (product.has_bias && !known(s, inst.words[10], &product.bias_read_as)) ||
      !known(s, inst.words[layout_word], &layout) ||
      !known(s, inst.words[layout_word + 1], &product.transposes))
    return;
  need_entry(s, inst, NEED_VECTOR_PRODUCT, 1u << LIST_VECTORS, has_product, &product);
  if (layout > CooperativeVectorMatrixLayout_ColumnMajorNV) return;
  if (product.matrix_read_as == COMPONENT_E4M3 || product.matrix_read_as == COMPONENT_E5M2)
    need(s, inst, NEED_FLOAT8_LAYOUT);
  if (stride_word < inst.count) survey_alignment(s, inst, stride_word, 16, NEED_VECTOR_STRIDE);
}

/* `first` starts a run of needs: for 16 bits, for 32, and for operands that no device takes. */
static void survey_accumulation(Survey *s, Inst inst, Need first, uint32_t width) {
  const uint32_t storage_class = type_at(s, inst, 1)->storage_class;
  const bool in_buffer = storage_class == StorageClass_StorageBuffer ||
                         storage_class == StorageClass_PhysicalStorageBuffer;
  need(s, inst, need_after(first, in_buffer && (width == 16 || width == 32) ? width / 32 : 2));
}

static uint32_t float_width(const Type *type) { return is_ieee(type) ? type->width : 0; }

static void survey_outer_product(Survey *s, Inst inst) {
  uint64_t layout, read_as;
  survey_offset(s, inst, 2, 64, NEED_OUTER_PRODUCT_OFFSET);
  if (!known(s, inst.words[5], &layout) || !known(s, inst.words[6], &read_as)) return;
  const bool is_fit = layout == CooperativeVectorMatrixLayout_TrainingOptimalNV &&
                      read_as <= COMPONENT_FLOAT32 && float_width(type_at(s, inst, 3)) == 16 &&
                      float_width(type_at(s, inst, 4)) == 16;
  survey_accumulation(s, inst, NEED_OUTER_PRODUCT_16, is_fit ? 16u << read_as : 0);
}

static void survey_vector_instruction(Survey *s, Inst inst, Stages stages) {
  bool is_cooperative = true;
  switch (inst.opcode) {
  case OpCooperativeVectorMatrixMulNV:
  case OpCooperativeVectorMatrixMulAddNV: survey_product(s, inst); break;
  case OpCooperativeVectorLoadNV: survey_offset(s, inst, 4, 16, NEED_VECTOR_OFFSET); break;
  case OpCooperativeVectorStoreNV: survey_offset(s, inst, 2, 16, NEED_VECTOR_OFFSET); break;
  case OpCooperativeVectorOuterProductAccumulateNV: survey_outer_product(s, inst); break;
  case OpCooperativeVectorReduceSumAccumulateNV:
    survey_offset(s, inst, 2, 16, NEED_SUM_OFFSET);
    survey_accumulation(s, inst, NEED_SUM_16, float_width(type_at(s, inst, 3)));
    break;
  default:
    is_cooperative =
        !can(s, Capability_LongVectorEXT) && type_involved(s, inst, VECTOR, OpTypeVectorIdEXT);
  }
  if (is_cooperative) need_stages(s, inst, NEED_VECTOR_STAGE, stages);
}

static void survey_vector_type(Survey *s, const Type *type) {
  const Inst inst = type_inst(s->types, type);
  uint64_t length = type->count;
  if (type->opcode == OpTypeVectorIdEXT && !known(s, type->words[3], &length)) return;
  if (can(s, Capability_LongVectorEXT)) {
    if (length > 4) need_size(s, inst, NEED_LONG_VECTOR, length);
  } else if (type->opcode == OpTypeVectorIdEXT) {
    need_size(s, inst, NEED_VECTOR_LENGTH, length);
    need_entry(s, inst, NEED_VECTOR_TYPE, 1u << LIST_VECTORS, has_vector, type->scalar);
  }
}

void survey_cooperative_vectors(Survey *s) {
  for (uint32_t i = 1; i < s->module->types.count; i++)
    if (is_kind(&s->types->all[i], VECTOR)) survey_vector_type(s, &s->types->all[i]);
  if (can(s, Capability_CooperativeVectorNV)) survey_each_instruction(s, survey_vector_instruction);
}
