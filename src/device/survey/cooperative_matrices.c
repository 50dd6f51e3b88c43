/* Cooperative matrices, against the shapes and types that a device lists. */
#include "device/survey/components.h"

/* The members that every list has at its start. */
enum { SIDE_M, SIDE_N, SIDE_K, TYPE_A, TYPE_B, TYPE_C, TYPE_RESULT, SATURATES };
enum { ROLE_COUNT = 4, ANY_USE = -1 };

typedef struct {
  const Type *component;
  uint64_t scope, rows, columns;
  int64_t use;
  Sign sign;
} Matrix;

typedef struct {
  Matrix operands[ROLE_COUNT]; /* A, B, C and the result */
  bool saturates;
} Product;

static bool read_matrix(const Survey *s, const Type *type, Matrix *matrix) {
  uint64_t use = 0;
  const bool is_nv = type->kind == COOP_MATRIX_NV;
  if (!is_kind(type, COOP_MATRIX) || (!is_nv && !known(s, type->words[6], &use))) return false;
  *matrix = (Matrix){.component = type->scalar,
                     .use = is_nv ? ANY_USE : (int64_t)(use & UINT32_MAX),
                     .sign = is_nv ? SIGN_OF_TYPE : SIGN_EITHER};
  return known(s, type->words[3], &matrix->scope) && known(s, type->words[4], &matrix->rows) &&
         known(s, type->words[5], &matrix->columns);
}

static bool side_fits(const DeviceEntry *entry, uint32_t side, uint64_t length) {
  const uint32_t listed = entry->values[side];
  const bool is_exact = entry->list == LIST_MATRICES || entry->list == LIST_NV_MATRICES;
  return is_exact || !listed ? length == listed : length % listed == 0;
}

static bool fills_role(const DeviceEntry *entry, const Matrix *matrix, uint32_t role) {
  const uint32_t scope = entry->values[entry->list == LIST_NV_MATRICES ? 7 : 8];
  return (entry->list == LIST_GRANULAR_MATRICES || matrix->scope == scope) &&
         side_fits(entry, role == 1 ? SIDE_K : SIDE_M, matrix->rows) &&
         side_fits(entry, role == 0 ? SIDE_K : SIDE_N, matrix->columns) &&
         is_component(matrix->component, matrix->sign, entry->values[TYPE_A + role]);
}

static bool has_matrix(const DeviceEntry *entry, const void *wanted) {
  const Matrix *matrix = wanted;
  for (uint32_t role = 0; role < ROLE_COUNT; role++) {
    const int64_t use = role < 2 ? role : CooperativeMatrixUse_MatrixAccumulatorKHR;
    if ((matrix->use == ANY_USE || matrix->use == use) && fills_role(entry, matrix, role))
      return true;
  }
  return false;
}

static bool has_product(const DeviceEntry *entry, const void *wanted) {
  const Product *product = wanted;
  for (uint32_t role = 0; role < ROLE_COUNT; role++)
    if (!fills_role(entry, &product->operands[role], role)) return false;
  const bool tells = entry->list == LIST_MATRICES || entry->list == LIST_FLEXIBLE_MATRICES;
  return !tells || product->saturates == (entry->values[SATURATES] != 0);
}

/* The lists that a matrix may come from, and the need for a type, which that for a product follows.
 */
static Need matrix_need(const Survey *s, const Type *type, uint32_t *lists) {
  const bool granular = device_value(s->device, SLOT_cooperativeMatrixProperties2);
  const bool flexible = device_value(s->device, SLOT_cooperativeMatrixFlexibleDimensions);
  *lists = 1u << LIST_NV_MATRICES;
  if (type->kind == COOP_MATRIX_NV) return NEED_MATRIX_NV_TYPE;
  *lists = 1u << LIST_MATRICES | (uint32_t)granular << LIST_GRANULAR_MATRICES |
           (uint32_t)flexible << LIST_FLEXIBLE_MATRICES;
  return flexible   ? NEED_FLEXIBLE_MATRIX_TYPE
         : granular ? NEED_GRANULAR_MATRIX_TYPE
                    : NEED_MATRIX_TYPE;
}

static void survey_matrix_type(Survey *s, const Type *type) {
  const Inst inst = type_inst(s->types, type);
  Matrix matrix;
  uint32_t lists;
  if (!read_matrix(s, type, &matrix)) return;
  const Need listed = matrix_need(s, type, &lists);
  need_entry(s, inst, listed, lists, has_matrix, &matrix);
  if (type->kind == COOP_MATRIX_NV) return;
  if (s->module->minor_version < 6) need(s, inst, NEED_FULL_SUBGROUPS);
  if (listed == NEED_FLEXIBLE_MATRIX_TYPE)
    need_size(s, inst, NEED_MATRIX_SIDE,
              matrix.rows > matrix.columns ? matrix.rows : matrix.columns);
  if (matrix.scope != Scope_Workgroup) return;
  need(s, inst, NEED_WORKGROUP_MATRIX);
  s->has_workgroup_matrices = true;
}

static void survey_product(Survey *s, Inst inst) {
  static const uint8_t words[ROLE_COUNT] = {3, 4, 5, 2};
  const bool is_nv = inst.opcode == OpCooperativeMatrixMulAddNV;
  const uint32_t flags = inst.count > 6 ? inst.words[6] : 0;
  Product product = {.saturates = flags & CooperativeMatrixOperands_SaturatingAccumulationKHR};
  for (uint32_t role = 0; role < ROLE_COUNT; role++) {
    if (!read_matrix(s, type_at(s, inst, words[role]), &product.operands[role])) return;
    /* The first four flags say which of them are signed. */
    if (!is_nv) product.operands[role].sign = flags >> role & 1 ? SIGN_SIGNED : SIGN_UNSIGNED;
  }
  uint32_t lists;
  const Need listed = matrix_need(s, type_at(s, inst, 2), &lists);
  need_entry(s, inst, need_after(listed, 1), lists, has_product, &product);
}

typedef struct {
  uint8_t pointer, layout, stride; /* words; the matrix is always at word 2 */
} Transfer;

/* The stride counts the pointer's elements. An NV layout is a Boolean, true for column-major. */
static void survey_stride(Survey *s, Inst inst, Transfer words, Need misaligned) {
  const Type *pointer = type_at(s, inst, words.pointer), *element = pointer->element;
  Matrix matrix;
  uint64_t layout, stride;
  if (words.stride >= inst.count || !read_matrix(s, type_at(s, inst, 2), &matrix) ||
      !known(s, inst.words[words.layout], &layout) ||
      !known(s, inst.words[words.stride], &stride) ||
      layout > CooperativeMatrixLayout_ColumnMajorKHR || !is_kind(element, SCALAR | VECTOR))
    return;
  const uint64_t line =
      multiply_sizes(layout ? matrix.rows : matrix.columns, matrix.component->width) / 8;
  const uint64_t alignment = line < 16 ? line : 16;
  if (alignment && multiply_sizes(stride, natural_extent(s, element).packed) % alignment)
    need(s, inst, misaligned);
}

static bool has_n(const DeviceEntry *entry, const void *length) {
  return entry->values[SIDE_N] == *(const uint32_t *)length;
}

static bool has_k(const DeviceEntry *entry, const void *length) {
  return entry->values[SIDE_K] == *(const uint32_t *)length;
}

static void survey_subarray(Survey *s, Inst inst) {
  const uint32_t source = type_at(s, inst, 3)->count, result = type_at(s, inst, 2)->count;
  uint64_t start;
  need_entry(s, inst, NEED_SUBARRAY_SOURCE, 1u << LIST_MATRICES, has_n, &source);
  need_entry(s, inst, NEED_SUBARRAY_RESULT, 1u << LIST_MATRICES, has_k, &result);
  if (result && known(s, inst.words[4], &start) && start % result)
    need(s, inst, NEED_SUBARRAY_START);
}

static void survey_matrix_instruction(Survey *s, Inst inst, Stages stages) {
  const Type *matrix = type_involved(s, inst, COOP_MATRIX, 0);
  if (matrix)
    need_stages(s, inst, matrix->kind == COOP_MATRIX_NV ? NEED_MATRIX_NV_STAGE : NEED_MATRIX_STAGE,
                stages);
  switch (inst.opcode) {
  case OpCooperativeMatrixMulAddKHR:
  case OpCooperativeMatrixMulAddNV: survey_product(s, inst); break;
  case OpCooperativeMatrixLoadKHR:
    survey_stride(s, inst, (Transfer){3, 4, 5}, NEED_MATRIX_STRIDE);
    break;
  case OpCooperativeMatrixStoreKHR:
    survey_stride(s, inst, (Transfer){1, 3, 4}, NEED_MATRIX_STRIDE);
    break;
  case OpCooperativeMatrixLoadNV:
    survey_stride(s, inst, (Transfer){3, 5, 4}, NEED_MATRIX_NV_STRIDE);
    break;
  case OpCooperativeMatrixStoreNV:
    survey_stride(s, inst, (Transfer){1, 4, 3}, NEED_MATRIX_NV_STRIDE);
    break;
  case OpExtractSubArrayQCOM: survey_subarray(s, inst); break;
  default: break;
  }
}

void survey_cooperative_matrices(Survey *s) {
  for (uint32_t i = 1; i < s->module->types.count; i++)
    if (is_kind(&s->types->all[i], COOP_MATRIX)) survey_matrix_type(s, &s->types->all[i]);
  survey_each_instruction(s, survey_matrix_instruction);
}
