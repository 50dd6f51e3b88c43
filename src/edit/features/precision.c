/* Marks float operations as relaxed, and does relaxed ones in 16 bits. */
#include "edit/features/edits.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"

/* Of a float scalar, vector or matrix; otherwise 0. */
static uint32_t float_width(const Ir *ir, Node *type) {
  if (type->opcode == OpTypeMatrix) type = ir_operand(ir, type, 0);
  type = ir_component_type(ir, type);
  return type->opcode == OpTypeFloat ? scalar_width(type) : 0;
}

static bool is_single(const Ir *ir, const Node *value) {
  return float_width(ir, ir_type(ir, value)) == 32;
}

static bool is_comparison(const Node *node) {
  return node->opcode >= OpFOrdEqual && node->opcode <= OpFUnordGreaterThanEqual;
}

/* Whether it moves numbers about without changing any. */
static bool only_moves(const Node *node) {
  return (node->opcode >= OpVectorExtractDynamic && node->opcode <= OpTranspose) ||
         node->opcode == OpPhi || node->opcode == OpSelect;
}

/* Packing and quantizing are defined on 32 bits. */
static bool is_arithmetic(const Node *node) {
  const uint32_t number = ir_literal(node, EXT_NUMBER);
  if (node->opcode == OpExtInst)
    return node->set == SPVK_SET_Glsl &&
           (number < Glsl_PackSnorm4x8 || number > Glsl_UnpackDouble2x32);
  return only_moves(node) ||
         (opcode_is(node->opcode, CLASS(SCALARIZABLE) | CLASS(LINEAR_ALGEBRA)) &&
          node->opcode != OpQuantizeToF16);
}

static bool works_on_singles(const Ir *ir, const Node *node) {
  return is_single(ir, is_comparison(node) ? ir_operand(ir, node, 0) : node);
}

void relax_floats(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  if (!has_capability(&job->module, Capability_Shader)) return;
  FOR_EACH_NODE(node, ir) {
    const bool is_derivative = node->opcode >= OpDPdx && node->opcode <= OpFwidthCoarse;
    if ((is_arithmetic(node) || is_derivative || opcode_is(node->opcode, CLASS(LOAD))) &&
        !ir_is_global(node) && works_on_singles(ir, node) &&
        !ir_has_decoration(ir, node, Decoration_RelaxedPrecision))
      ir_decorate(ir, node, NO_MEMBER, Decoration_RelaxedPrecision, NO_OPERANDS);
  }
}

/* Halving. A node's mark says whether it works in 16 bits from now on. */

static Node *with_width(Ir *ir, Node *type, uint32_t width) {
  const bool is_matrix = type->opcode == OpTypeMatrix;
  const Node *column = is_matrix ? ir_operand(ir, type, 0) : type;
  Node *changed = ir_vector_type(ir, ir_float_type(ir, width), component_count(column));
  return is_matrix ? ir_intern(ir, OpTypeMatrix, NULL, OPERANDS(as_id(changed), ir_get(type, 1)))
                   : changed;
}

static Node *convert(Cursor cursor, Node *value, uint32_t width) {
  enum { MOST_COLUMNS = 16 };
  Ir *ir = cursor.ir;
  Node *from = ir_type(ir, value), *to = with_width(ir, from, width);
  if (value->opcode == OpUndef) return ir_undef(ir, to);
  if (from->opcode != OpTypeMatrix) return ir_emit(cursor, OpFConvert, to, OPERANDS(as_id(value)));
  Node *matrix = ir_make(ir, OpCompositeConstruct, to, NO_OPERANDS);
  for (uint32_t i = 0; i < ir_part_count(ir, from) && i < MOST_COLUMNS; i++) {
    const Node *column = ir_emit(cursor, OpCompositeExtract, ir_operand(ir, from, 0),
                                 OPERANDS(as_id(value), as_literal(i)));
    ir_add(ir, matrix,
           as_id(ir_emit(cursor, OpFConvert, ir_operand(ir, to, 0), OPERANDS(as_id(column)))));
  }
  return ir_put(cursor, matrix);
}

/* What only moves halves about loses nothing by joining them. */
static bool may_be_halved(const Ir *ir, const Node *node) {
  if (!is_arithmetic(node) || !works_on_singles(ir, node)) return false;
  bool has_half = false, has_single = false;
  FOR_EACH_ID(i, node) {
    const Node *operand = ir_operand(ir, node, i);
    Node *type = ir_type(ir, operand);
    if (is_single(ir, operand)) {
      has_half |= operand->mark;
      has_single |= !operand->mark && operand->opcode != OpUndef;
    } else if (ir_exists(type) && (!component_count(type) || float_width(ir, type))) {
      return false; /* a pointer, an aggregate, or a float of another width */
    }
  }
  return node->traits & TRAIT_RELAXED ? ir_has_decoration(ir, node, Decoration_RelaxedPrecision)
                                      : only_moves(node) && has_half && !has_single;
}

static void convert_operands(Ir *ir, Node *node) {
  FOR_EACH_ID(i, node) {
    Node *operand = ir_operand(ir, node, i);
    const bool is_halved = operand->mark && !is_comparison(operand);
    if (node->mark ? !is_single(ir, operand) : !is_halved) continue;
    if (node->opcode == OpFConvert && float_width(ir, ir_type(ir, node)) == 16) {
      ir_rewrite(ir, node, OpCopyObject, OPERANDS(as_id(operand)));
      ir_undecorate(ir, node, NO_MEMBER, Decoration_FPRoundingMode);
      return;
    }
    Node *before = node->opcode == OpPhi ? ir_last(ir, ir_operand(ir, node, i + 1)) : node;
    ir_set(node, i, as_id(convert(cursor_before(ir, before), operand, node->mark ? 16 : 32)));
  }
}

void make_relaxed_half(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  bool has_halves = false;
  flatten_groups_with(job, Decoration_RelaxedPrecision);
  FOR_EACH_NODE(node, ir) node->mark = false;
  const uint32_t old_count = ir->node_count;
  FOR_EACH_NODE(node, ir) {
    node->mark = !ir_is_global(node) && may_be_halved(ir, node);
    has_halves |= node->mark;
  }
  FOR_EACH_NODE(node, ir)
    if (node->mark && !is_comparison(node))
      ir_set_type(node, with_width(ir, ir_type(ir, node), 16));
  FOR_EACH_NODE(node, ir) {
    if (node->self >= old_count) break;
    if (!ir_is_global(node)) convert_operands(ir, node);
    if (note_decoration(node) == Decoration_RelaxedPrecision && is_note(node)) ir_remove(ir, node);
  }
  if (has_halves) ir_declare_capability(ir, Capability_Float16);
}
