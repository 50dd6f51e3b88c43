/* Casts the pointers of calls whose function now has other types than they were written for. */
#include "link/linker.h"

bool can_cast_pointer(const Linker *linker, const Node *from, const Node *to) {
  const Ir *ir = &linker->ir;
  const uint32_t storage = ir_literal(from, POINTER_STORAGE);
  const uint32_t addressing = ir_literal(ir_first(ir, ir_section(ir, SECTION_MEMORY_MODEL)), 0);
  return is_pointer_type(from) && is_pointer_type(to) &&
         storage == ir_literal(to, POINTER_STORAGE) &&
         (addressing == AddressingModel_Physical32 || addressing == AddressingModel_Physical64 ||
          storage == StorageClass_PhysicalStorageBuffer);
}

static bool needs_cast(const Linker *linker, const Node *from, const Node *to) {
  return from != to && can_cast_pointer(linker, from, to);
}

static void cast_at_call(Linker *linker, Node *call) {
  Ir *ir = &linker->ir;
  const Node *signature = ir_operand(ir, ir_operand(ir, call, 0), FUNCTION_SIGNATURE);
  const Cursor cursor = cursor_before(ir, call);
  for (uint32_t i = 1; i < call->count; i++) {
    const Node *argument = ir_operand(ir, call, i), *wanted = ir_operand(ir, signature, i);
    if (needs_cast(linker, ir_type(ir, argument), wanted))
      ir_set(call, i, as_id(ir_emit(cursor, OpBitcast, wanted, OPERANDS(as_id(argument)))));
  }
  const Node *returned = ir_operand(ir, signature, 0);
  if (!needs_cast(linker, returned, ir_type(ir, call))) return;
  Node *true_call = ir_put(cursor, ir_copy(ir, call));
  ir_set_type(true_call, returned);
  ir_rewrite(ir, call, OpBitcast, OPERANDS(as_id(true_call)));
}

void cast_at_calls(Linker *linker) {
  const Ir *ir = &linker->ir;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block)
        if (node->opcode == OpFunctionCall) cast_at_call(linker, node);
}
