/* Some operands may be anything at run time, but not every constant: an index may not be negative,
 * nor a copy empty. Optimizing can make one such a constant, mostly in code that never runs. It
 * then gets a copy of the constant, which means the same and is valid. */
#include "optimize/optimizer.h"

enum { COPY_SIZE = 2 };

static bool is_negative(const Ir *ir, const Node *node) {
  return node->opcode == OpConstant && is_signed_type(ir_type(ir, node)) &&
         ir_literal(node, node->count - 1) >> 31;
}

/* A shader that copies less than whole words may lack the capability for that. */
static bool is_unfit_size(const Optimizer *o, const Node *size) {
  uint64_t bytes;
  return ir_scalar_bits(o->ir, size, &bytes) &&
         (!bytes || is_negative(o->ir, size) || (o->is_structured && bytes % 4));
}

static void hide(Ir *ir, Node *user, uint32_t index) {
  const Node *constant = ir_operand(ir, user, index);
  const Node *copy = ir_emit(cursor_before(ir, user), OpCopyObject, ir_type(ir, constant),
                             OPERANDS(as_id(constant)));
  ir_set(user, index, as_id(copy));
}

static bool may_step_back(const Optimizer *o, const Node *chain) {
  return value_facts(o, chain) & FACT_EXOTIC || chain->opcode == OpRawAccessChainNV;
}

static void hide_negative_indexes(Ir *ir, Node *chain) {
  FOR_EACH_ID(i, chain)
    if (is_negative(ir, ir_operand(ir, chain, i))) hide(ir, chain, i);
}

static bool may_have_unfit_constants(const Optimizer *o) {
  const Module *module = &o->job->module;
  if (o->has_physical_pointers || has_capability(module, Capability_UntypedPointersKHR))
    return true;
  FOR_EACH_IN_SECTION(global, o->ir, SECTION_GLOBALS)
    if (is_negative(o->ir, global)) return true;
  return false;
}

void hide_unfit_constants(Optimizer *o) {
  Ir *ir = o->ir;
  if (!may_have_unfit_constants(o)) return;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) {
        if (opcode_is(node->opcode, CLASS(ACCESS_CHAIN)) && !may_step_back(o, node))
          hide_negative_indexes(ir, node);
        else if (node->opcode == OpCopyMemorySized &&
                 is_unfit_size(o, ir_operand(ir, node, COPY_SIZE)))
          hide(ir, node, COPY_SIZE);
      }
}
