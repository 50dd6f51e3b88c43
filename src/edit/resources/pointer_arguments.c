/* Under logical addressing, a call may pass a variable but not a part of one. So the part is copied
 * to a new variable, and back after the call, as HLSL does with every `inout` argument. */
#include "edit/resources/edits.h"

static bool needs_copy(const Ir *ir, const Node *argument, const Node *parameter) {
  const uint32_t storage = ir_storage(ir, argument);
  return is_typed_chain(argument) && ir_storage(ir, parameter) == StorageClass_Function &&
         (storage == StorageClass_Function || storage == StorageClass_Private) &&
         ir_pointee(ir, argument) == ir_pointee(ir, parameter);
}

static void copy_memory(Cursor cursor, const Node *target, const Node *source) {
  const Node *value =
      ir_emit(cursor, OpLoad, ir_pointee(cursor.ir, source), OPERANDS(as_id(source)));
  ir_emit(cursor, OpStore, NULL, OPERANDS(as_id(target), as_id(value)));
}

/* A chain is marked with its copy for the call at hand, so that two arguments that were one place
 * still are. */
static void copy_arguments(Ir *ir, Node *entry, Node *call) {
  const Node *callee = ir_operand(ir, call, 0);
  const Cursor after = cursor_after(ir, call);
  FOR_EACH_ID(i, call) ir_operand(ir, call, i)->mark = 0;
  for (uint32_t i = 1; i < call->count; i++) {
    Node *argument = ir_operand(ir, call, i);
    const Node *parameter = ir_operand(ir, callee, FUNCTION_PARAMETERS + i - 1);
    if (!needs_copy(ir, argument, parameter)) continue;
    if (!argument->mark) {
      Node *copy = ir_make(ir, OpVariable, ir_type(ir, parameter),
                           OPERANDS(as_literal(StorageClass_Function)));
      argument->mark = ir_insert(ir, entry, ir_first(ir, entry), copy)->self;
      copy_memory(cursor_before(ir, call), copy, argument);
      copy_memory(after, argument, copy);
    }
    ir_set(call, i, as_id(ir_node(ir, argument->mark)));
  }
}

void copy_pointer_arguments(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  const uint32_t addressing = job->module.addressing_model;
  if (addressing == AddressingModel_Physical32 || addressing == AddressingModel_Physical64) return;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block)
        if (node->opcode == OpFunctionCall) copy_arguments(ir, ir_first(ir, function), node);
}
