/* Loads, stores and lengths of cooperative matrices and vectors. */
#include "validate/core/memory.h"
#include "validate/core/memory_operands.h"
#include "validate/extensions/tensor_addressing.h"

#include "validate/extensions/cooperative_memory.def"

#define NUMBERS (NUMERIC_SCALAR | NUMERIC_VECTOR)

static const Type *expect_shared_pointer(Checker *c, Inst inst, uint32_t word) {
  const Type *pointer = expect_accessible(c, inst, word);
  const bool is_khr =
      inst.opcode == OpCooperativeMatrixLoadKHR || inst.opcode == OpCooperativeMatrixStoreKHR;
  if (pointer->storage_class != StorageClass_Workgroup &&
      pointer->storage_class != StorageClass_StorageBuffer &&
      pointer->storage_class != StorageClass_PhysicalStorageBuffer && (c->vulkan || !is_khr))
    report(c, inst, RULE_COOP_POINTER,
           "%O must point to Workgroup, StorageBuffer or PhysicalStorageBuffer, but is %T", word,
           pointer);
  return pointer;
}

static void check_operands(Checker *c, Inst inst, uint32_t word, uint32_t direction,
                           const Type *pointer) {
  if (word < inst.count)
    check_memory_operands(c, inst, word, (MemoryAccess){direction, pointer, pointer->element});
}

static void expect_multiple(Checker *c, Inst inst, uint32_t size_id, uint32_t unit,
                            const char *what) {
  uint32_t size;
  if (unit && int32_constant(&c->types, size_id, &size) && size % unit)
    report(c, inst, RULE_COOP_MATRIX_LAYOUT,
           "this layout and stride need a multiple of %u %s, but the matrix has %u", unit, what,
           size);
}

/* Blocks are 4 rows of 16 bytes, and `stride` of them are interleaved. */
static void check_interleaving(Checker *c, Inst inst, uint32_t stride_word, const Type *matrix,
                               bool by_rows) {
  uint64_t stride;
  if (!declares(c, Capability_CooperativeMatrixLayoutsARM))
    report(c, inst, RULE_COOP_MATRIX_LAYOUT,
           "%N has an interleaved layout; add OpCapability CooperativeMatrixLayoutsARM");
  if (!expect_constant(c, inst, stride_word) ||
      !int_constant(&c->types, inst.words[stride_word], &stride))
    return;
  if (stride != 1 && stride != 2 && stride != 4) {
    report(c, inst, RULE_COOP_MATRIX_LAYOUT,
           "the stride of an interleaved layout must be 1, 2 or 4, but is %U", stride);
  } else if (matrix->width) {
    const uint32_t blocks = (uint32_t)stride, columns = 16 * 8 / matrix->width;
    expect_multiple(c, inst, matrix->words[4], by_rows ? 4 : 4 * blocks, "rows");
    expect_multiple(c, inst, matrix->words[5], by_rows ? columns * blocks : columns, "columns");
  }
}

static void check_layout(Checker *c, Inst inst, uint32_t word, const Type *matrix) {
  const bool has_stride = word + 1 < inst.count;
  uint32_t layout;
  expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, 32, 0});
  expect_constant(c, inst, word);
  if (has_stride) expect_operand(c, inst, word + 1, INT_SCALAR);
  if (!int32_constant(&c->types, inst.words[word], &layout)) return;
  const bool by_rows = layout == CooperativeMatrixLayout_RowBlockedInterleavedARM;
  const bool interleaved = by_rows || layout == CooperativeMatrixLayout_ColumnBlockedInterleavedARM;
  if (!has_stride && (interleaved || layout <= CooperativeMatrixLayout_ColumnMajorKHR))
    report(c, inst, RULE_COOP_MATRIX_LAYOUT, "%N needs a stride for the %E layout",
           SPVK_KIND_CooperativeMatrixLayout, layout);
  else if (interleaved)
    check_interleaving(c, inst, word + 1, matrix, by_rows);
}

/* `word` is the first after the pointer and the matrix. */
static void check_matrix_access(Checker *c, Inst inst, uint32_t word, const Type *matrix,
                                uint32_t direction) {
  const uint32_t pointer_word = direction == ACCESS_READS ? 3 : 1;
  const Type *pointer = expect_shared_pointer(c, inst, pointer_word);
  if (pointer->kind == TYPED_POINTER && !is_kind(pointer->element, NUMBERS))
    report_vuid(c, inst, RULE_COOP_POINTER, 0, "%O must point to %K, but is %T", pointer_word,
                NUMBERS, pointer);
  if (matrix->kind == COOP_MATRIX_KHR) {
    check_layout(c, inst, word, matrix);
  } else {
    expect_operand(c, inst, word, INT_SCALAR);
    if (word + 1 < inst.count && expect_constant(c, inst, word + 1))
      expect_operand(c, inst, word + 1, BOOL_SCALAR);
  }
  check_operands(c, inst, word + 2, direction, pointer);
}

void check_cooperative_load(Checker *c, Inst inst) {
  const Kinds kind = inst.opcode == OpCooperativeMatrixLoadKHR ? COOP_MATRIX_KHR : COOP_MATRIX_NV;
  check_matrix_access(c, inst, 4, expect_result(c, inst, kind), ACCESS_READS);
}

void check_cooperative_store(Checker *c, Inst inst) {
  const Kinds kind = inst.opcode == OpCooperativeMatrixStoreKHR ? COOP_MATRIX_KHR : COOP_MATRIX_NV;
  check_matrix_access(c, inst, 3, expect_operand(c, inst, 2, kind), ACCESS_WRITES);
}

void check_cooperative_length(Checker *c, Inst inst) {
  const uint32_t found = opcode_of(c->module, inst.words[3]);
  const uint32_t wanted = inst.opcode == OpCooperativeMatrixLengthKHR ? OpTypeCooperativeMatrixKHR
                                                                      : OpTypeCooperativeMatrixNV;
  expect_result_shape(c, inst, (Shape){UINT_SCALAR, 32, 0});
  if (found != wanted)
    report(c, inst, RULE_COOP_MATRIX_LENGTH_TYPE, "%O of %N must be %P, but is %P", 3, wanted,
           found);
}

static bool is_coordinate(const Type *type, uint32_t dimensions) {
  return type->kind == SIZED_ARRAY && (!dimensions || !type->count || type->count == dimensions);
}

static bool is_decoded_vector(const Type *type, const Type *component) {
  return is_kind(type, VECTOR) && type->element == component &&
         (!type->count || type->count == 2 || type->count == 4 || type->count == 8);
}

static void check_decoder(Checker *c, Inst inst, uint32_t word, bool gives_vector) {
  const Inst function = inst_of(c->module, inst.words[word]);
  if (function.opcode != OpFunction) {
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION, "%I must be a function, but is %P",
           inst.words[word], function.opcode);
    return;
  }
  const Type *type = type_named(&c->types, function.words[4]);
  const Type *component = result_type(c, inst)->element,
             *block = parameter_type(&c->types, type, 0);
  const uint32_t dimensions = tensor_dimensions(c, operand_type(c, inst, 5));
  if (gives_vector ? !is_decoded_vector(type->element, component) : type->element != component)
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION, "%I must return %s%T, but returns %T",
           inst.words[word], gives_vector ? "a vector of 2, 4 or 8 of " : "", component,
           type->element);
  else if (block->storage_class != StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION,
           "%I must first take a PhysicalStorageBuffer pointer, but is %T", inst.words[word], type);
  else if (!is_coordinate(parameter_type(&c->types, type, 1), dimensions) ||
           !is_coordinate(parameter_type(&c->types, type, 2), dimensions))
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION,
           "%I must take two arrays with an element for each tensor dimension, but is %T",
           inst.words[word], type);
}

/* `word` is the tensor layout's. */
static void check_tensor_access(Checker *c, Inst inst, uint32_t word, uint32_t direction) {
  const Type *pointer = expect_shared_pointer(c, inst, direction == ACCESS_READS ? 3 : 1);
  expect_tensor_addressing(c, inst, word, OpTypeTensorLayoutNV);
  check_operands(c, inst, word + 1, direction, pointer);
  word = after_memory_operands(inst, word + 1);
  const uint32_t mask = word < inst.count ? inst.words[word] : 0;
  const bool decodes = mask & TensorAddressingOperands_DecodeFunc;
  const bool decodes_vectors = mask & TensorAddressingOperands_DecodeVectorFunc;
  if (mask & TensorAddressingOperands_TensorView)
    expect_tensor_addressing(c, inst, ++word, OpTypeTensorViewNV);
  if (direction == ACCESS_WRITES && (decodes || decodes_vectors)) {
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION, "%N writes, so it takes no decode function");
  } else if (decodes) {
    check_decoder(c, inst, ++word, false);
    if (decodes_vectors) check_decoder(c, inst, ++word, true);
  } else if (decodes_vectors) {
    report(c, inst, RULE_COOP_MATRIX_DECODE_FUNCTION,
           "DecodeVectorFunc needs DecodeFunc beside it");
  }
}

void check_cooperative_tensor_load(Checker *c, Inst inst) {
  expect_result(c, inst, COOP_MATRIX_KHR);
  expect_like_result(c, inst, 4);
  check_tensor_access(c, inst, 5, ACCESS_READS);
}

void check_cooperative_tensor_store(Checker *c, Inst inst) {
  expect_operand(c, inst, 2, COOP_MATRIX_KHR);
  check_tensor_access(c, inst, 3, ACCESS_WRITES);
}

/* The offset follows the pointer at `word`. */
static const Type *check_vector_access(Checker *c, Inst inst, uint32_t word, const Type *vector) {
  const Type *pointer = expect_shared_pointer(c, inst, word), *array = pointer->element;
  if (vector->opcode != OpTypeVectorIdEXT)
    report(c, inst, word == 1 ? RULE_OPERAND_TYPE : RULE_RESULT_TYPE,
           "%N moves a cooperative vector, but is given %T", vector);
  if (pointer->kind == TYPED_POINTER &&
      !(is_kind(array, ARRAY) && is_kind(array->element, NUMBERS)))
    report_vuid(c, inst, RULE_COOP_POINTER, 0,
                "%O must point to an array of numbers or of vectors, but is %T", word, pointer);
  expect_operand(c, inst, word + 1, INT_SCALAR);
  return pointer;
}

void check_cooperative_vector_load(Checker *c, Inst inst) {
  check_operands(c, inst, 5, ACCESS_READS, check_vector_access(c, inst, 3, result_type(c, inst)));
}

void check_cooperative_vector_store(Checker *c, Inst inst) {
  const Type *vector = operand_type(c, inst, 3);
  check_operands(c, inst, 4, ACCESS_WRITES, check_vector_access(c, inst, 1, vector));
}
