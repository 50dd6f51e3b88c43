/* Small changes to functions and their code. */
#include "edit/features/edits.h"
#include "ir/flow.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"

bool is_add_or_remove(const char *argument) {
  return strcmp(argument, "add") == 0 || strcmp(argument, "remove") == 0;
}

void set_maximal_reconvergence(Job *job, const char *argument) {
  Ir *ir = &job->ir;
  const bool adds = strcmp(argument, "add") == 0;
  FOR_EACH_FUNCTION(function, ir) function->mark = false;
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES) {
    if (ir_literal(mode, 1) != ExecutionMode_MaximallyReconvergesKHR) continue;
    if (ir_exists(ir_operand(ir, mode, 0))) ir_operand(ir, mode, 0)->mark = true;
    if (!adds) ir_remove(ir, mode);
  }
  if (!adds) {
    ir_drop_extension(ir, SPV_KHR_maximal_reconvergence);
    return;
  }
  if (!has_capability(&job->module, Capability_Shader)) return;
  bool has_added = false;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    Node *function = ir_operand(ir, entry_point, ENTRY_FUNCTION);
    if (function->opcode != OpFunction || function->mark) continue;
    function->mark = has_added = true;
    ir_append(
        ir, ir_section(ir, SECTION_EXECUTION_MODES),
        ir_make(ir, OpExecutionMode, NULL,
                OPERANDS(as_id(function), as_literal(ExecutionMode_MaximallyReconvergesKHR))));
  }
  if (has_added) ir_declare_extension(ir, SPV_KHR_maximal_reconvergence);
}

void allow_inlining(Job *job, const char *argument) {
  (void)argument;
  FOR_EACH_FUNCTION(function, &job->ir)
    ir_set(
        function, FUNCTION_CONTROL,
        as_literal(ir_literal(function, FUNCTION_CONTROL) & ~(uint32_t)FunctionControl_DontInline));
}

/* The number of places, if a value is a constant power of two above 1; otherwise 0. */
static uint32_t shift_of(const Ir *ir, const Node *factor) {
  uint64_t bits;
  uint32_t places = 0;
  if (!ir_scalar_bits(ir, factor, &bits) || bits & (bits - 1)) return 0;
  while (bits >>= 1) places++;
  return places;
}

void shift_for_multiplying(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  flatten_groups_with(job, Decoration_NoSignedWrap);
  FOR_EACH_NODE(node, ir)
    for (uint32_t i = 0; i < 2 && node->opcode == OpIMul; i++) {
      const Node *factor = ir_operand(ir, node, i);
      const uint32_t places = shift_of(ir, factor);
      if (!places) continue;
      ir_rewrite(ir, node, OpShiftLeftLogical,
                 OPERANDS(ir_get(node, 1 - i), as_id(ir_scalar(ir, ir_type(ir, factor), places))));
      /* As a signed factor the top bit is negative, and overflows in other cases than a shift. */
      ir_undecorate(ir, node, NO_MEMBER, Decoration_NoSignedWrap);
    }
}

/* Wrapping. A function is marked once it is listed. */

static void list_callees(Ir *ir, const Node *block, WordList *functions) {
  FOR_EACH_CHILD(node, ir, block) {
    Node *callee = ir_operand(ir, node, 0);
    if (node->opcode != OpFunctionCall || callee->opcode != OpFunction || callee->mark) continue;
    callee->mark = true;
    LIST_ADD(ir->arena, *functions, callee->self);
  }
}

static WordList functions_called_while_continuing(Ir *ir) {
  WordList functions = {0};
  Flow flow = {0};
  FOR_EACH_FUNCTION(function, ir) function->mark = false;
  FOR_EACH_FUNCTION(function, ir)
    if (flow_build(&flow, ir, function))
      for (uint32_t i = ENTRY_BLOCK; i <= flow.count; i++)
        if (flow.blocks[i].is_continuing) list_callees(ir, flow.blocks[i].label, &functions);
  for (uint32_t i = 0; i < functions.count; i++)
    FOR_EACH_CHILD(block, ir, ir_node(ir, functions.items[i])) list_callees(ir, block, &functions);
  return functions;
}

static Node *make_wrapper(Ir *ir, uint32_t opcode) {
  const Node *signature = ir_intern(ir, OpTypeFunction, NULL, OPERANDS(as_id(ir_void_type(ir))));
  Node *wrapper =
      ir_make(ir, OpFunction, ir_void_type(ir), OPERANDS(as_literal(0), as_id(signature)));
  Node *block = ir_append(ir, wrapper, ir_make(ir, OpLabel, NULL, NO_OPERANDS));
  ir_emit(cursor_at_end(ir, block), opcode, NULL, NO_OPERANDS);
  return ir_append(ir, ir_section(ir, SECTION_FUNCTIONS), wrapper);
}

void wrap_kills(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  const WordList functions = functions_called_while_continuing(ir);
  Node *wrappers[2] = {NULL, NULL};
  for (uint32_t i = 0; i < functions.count; i++) {
    const Node *function = ir_node(ir, functions.items[i]), *type = ir_type(ir, function);
    FOR_EACH_CHILD(block, ir, function) {
      Node *end = ir_last(ir, block), **wrapper = &wrappers[end->opcode == OpKill];
      if (end->opcode != OpKill && end->opcode != OpTerminateInvocation) continue;
      if (!*wrapper) *wrapper = make_wrapper(ir, end->opcode);
      ir_emit(cursor_before(ir, end), OpFunctionCall, ir_void_type(ir), OPERANDS(as_id(*wrapper)));
      if (type->opcode == OpTypeVoid)
        ir_rewrite(ir, end, OpReturn, NO_OPERANDS);
      else
        ir_rewrite(ir, end, OpReturnValue, OPERANDS(as_id(ir_undef(ir, type))));
    }
  }
}
