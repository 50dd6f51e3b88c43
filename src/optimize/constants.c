/* Between constant nodes and the folder's numbers. */
#include "optimize/optimizer.h"

bool shape_of_type(const Ir *ir, const Node *type, Numbers *shape) {
  uint32_t columns = 1, rows = 1;
  if (type->opcode == OpTypeMatrix) {
    columns = ir_literal(type, 1);
    type = ir_operand(ir, type, 0);
  }
  if (type->opcode == OpTypeVector) {
    rows = ir_literal(type, 1);
    type = ir_operand(ir, type, 0);
  }
  if (!is_scalar_type(type) || type->facts & (FACT_STORAGE_ONLY | FACT_EXOTIC) ||
      (uint64_t)rows * columns - 1 >= MOST_NUMBERS)
    return false;
  shape->kind = type->opcode == OpTypeBool  ? NUMBER_BOOL
                : type->opcode == OpTypeInt ? NUMBER_INT
                                            : NUMBER_FLOAT;
  shape->width = (uint8_t)scalar_width(type);
  shape->encoding = ENCODING_PLAIN;
  shape->rows = (uint8_t)rows;
  shape->columns = (uint8_t)columns;
  return true;
}

static bool read_column(const Ir *ir, const Node *constant, uint32_t rows, uint64_t *bits) {
  if (constant->opcode == OpConstantNull) {
    memset(bits, 0, rows * sizeof *bits);
    return true;
  }
  if (constant->opcode != OpConstantComposite)
    return rows == 1 && ir_scalar_bits(ir, constant, bits);
  for (uint32_t row = 0; row < rows; row++)
    if (!ir_scalar_bits(ir, ir_operand(ir, constant, row), &bits[row])) return false;
  return true;
}

bool read_constant(const Ir *ir, const Node *constant, Numbers *numbers) {
  if (!is_fixed_constant(constant) || !shape_of_type(ir, ir_type(ir, constant), numbers))
    return false;
  const uint32_t rows = numbers->rows;
  if (numbers->columns == 1 || constant->opcode == OpConstantNull)
    return read_column(ir, constant, rows * numbers->columns, numbers->bits);
  for (uint32_t column = 0; column < numbers->columns; column++)
    if (!read_column(ir, ir_operand(ir, constant, column), rows,
                     numbers->bits + (size_t)column * rows))
      return false;
  return true;
}

static Node *column_of(Ir *ir, const Node *type, const uint64_t *bits, uint32_t rows) {
  if (type->opcode != OpTypeVector) return ir_scalar(ir, type, *bits);
  Operand parts[MOST_NUMBERS];
  for (uint32_t row = 0; row < rows; row++)
    parts[row] = row && bits[row] == bits[row - 1]
                     ? parts[row - 1]
                     : as_id(ir_scalar(ir, ir_operand(ir, type, 0), bits[row]));
  return ir_intern(ir, OpConstantComposite, type, (Operands){parts, rows});
}

Node *constant_of(Ir *ir, const Node *type, const Numbers *numbers) {
  if (type->opcode != OpTypeMatrix) return column_of(ir, type, numbers->bits, numbers->rows);
  Operand columns[MOST_NUMBERS];
  for (size_t column = 0; column < numbers->columns; column++)
    columns[column] = as_id(column_of(ir, ir_operand(ir, type, 0),
                                      numbers->bits + column * numbers->rows, numbers->rows));
  return ir_intern(ir, OpConstantComposite, type, (Operands){columns, numbers->columns});
}

bool splat_bits(const Ir *ir, const Node *node, uint64_t *bits) {
  if (!is_fixed_constant(node)) return false;
  if (ir_type(ir, node)->opcode != OpTypeVector) return ir_scalar_bits(ir, node, bits);
  *bits = 0;
  for (uint32_t i = 0; i < node->count; i++) {
    uint64_t component;
    if (!ir_scalar_bits(ir, ir_operand(ir, node, i), &component) || (i && component != *bits))
      return false;
    *bits = component;
  }
  return true;
}

Node *splat_of(Ir *ir, Node *type, uint64_t bits) {
  Numbers numbers;
  if (!shape_of_type(ir, type, &numbers)) return NULL;
  for (uint32_t i = 0; i < MOST_NUMBERS; i++) numbers.bits[i] = bits;
  return constant_of(ir, type, &numbers);
}

Node *constant_part(Ir *ir, const Node *composite, uint64_t index) {
  const Node *type = ir_type(ir, composite);
  if (index >= ir_part_count(ir, type)) return NULL;
  const Node *part = ir_part_type(ir, type, index);
  switch (composite->opcode) {
  case OpConstantComposite:
  case OpSpecConstantComposite:
    return index < composite->count ? ir_operand(ir, composite, (uint32_t)index) : NULL;
  case OpConstantCompositeReplicateEXT: return ir_operand(ir, composite, 0);
  case OpConstantNull: return part->facts & FACT_STORAGE_ONLY ? NULL : ir_null(ir, part);
  case OpUndef: return part->facts & FACT_STORAGE_ONLY ? NULL : ir_undef(ir, part);
  default: return NULL;
  }
}

static bool fold_in_mode(const Node *node, FoldMode mode, const Numbers *operands, uint32_t count,
                         Numbers *result) {
  if (!is_ext_inst(node->opcode)) return fold_core(node->opcode, mode, operands, count, result);
  return node->set == SPVK_SET_Glsl &&
         fold_glsl(ir_literal(node, EXT_NUMBER), mode, operands, count, result);
}

bool fold_node(const Optimizer *o, const Node *node, const Numbers *operands, uint32_t count,
               Numbers *result) {
  FoldMode mode = o->fold_mode;
  /* At 16 bits, how a device rounds a sine or a power can be seen. */
  mode.is_strict |=
      node->traits & TRAIT_NO_CONTRACTION || (is_ext_inst(node->opcode) && result->width == 16);
  if (node->traits & TRAIT_OTHER || !fold_in_mode(node, mode, operands, count, result))
    return false;
  if (!o->doubts_rounding) return true;
  /* Which mode holds depends on the entry point, so fold only where none makes a difference. */
  for (mode.rounding = FPRoundingMode_RTP; mode.rounding <= FPRoundingMode_RTN; mode.rounding++) {
    Numbers other = *result;
    if (!fold_in_mode(node, mode, operands, count, &other) ||
        memcmp(other.bits, result->bits, sizeof *other.bits * other.rows * other.columns) != 0)
      return false;
  }
  return true;
}
