/* Cuts of whole functions, of their parameters, and of single instructions. */
#include "ir/unused.h"
#include "reduce/cutter.h"

/* Each function's mark becomes its entry point, or else one of its calls, or else 0. */
static void mark_functions(const Ir *ir) {
  FOR_EACH_FUNCTION(function, ir) function->mark = 0;
  FOR_EACH_NODE(call, ir)
    if (call->opcode == OpFunctionCall) ir_operand(ir, call, 0)->mark = call->self;
  FOR_EACH_IN_SECTION(entry, ir, SECTION_ENTRY_POINTS)
    ir_operand(ir, entry, ENTRY_FUNCTION)->mark = entry->self;
}

static bool is_entry(const Ir *ir, const Node *function) {
  return ir_is_global(ir_node(ir, function->mark));
}

static void empty_function(Ir *ir, const Node *function) {
  Node *first = ir_first(ir, function);
  FOR_EACH_CHILD(block, ir, function)
    if (block != first) ir_remove(ir, block);
  FOR_EACH_CHILD(node, ir, first) ir_remove(ir, node);
  ir_drop_merge(first);
  ir_emit(cursor_at_end(ir, first), OpReturn, NULL, NO_OPERANDS);
}

void cut_functions(Cutter *cutter) {
  Ir *ir = cutter->ir;
  mark_functions(ir);
  FOR_EACH_FUNCTION(function, ir) {
    if (!takes_site(cutter)) continue;
    if (is_entry(ir, function))
      empty_function(ir, function);
    else
      ir_remove(ir, function);
  }
}

/* Moves the one block of a function to just before an instruction of another. */
static void splice(Ir *ir, Node *function, Node *before) {
  Node *block = ir_first(ir, function), *home = ir_parent(ir, before);
  Node *entry_block = ir_first(ir, ir_parent(ir, home));
  while (block->first != ir_last(ir, block)->self) {
    Node *node = ir_first(ir, block);
    if (is_variable(node->opcode))
      ir_insert(ir, entry_block, ir_first(ir, entry_block), node);
    else
      ir_insert(ir, home, before, node);
  }
  if (before->opcode == OpFunctionCall) {
    for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++)
      ir_replace(ir, ir_node(ir, function->operands[i]),
                 ir_operand(ir, before, i - FUNCTION_PARAMETERS + 1));
    ir_replace(ir, before, ir_operand(ir, ir_last(ir, block), 0));
  }
  ir_remove(ir, function);
}

/* A function of one block goes where it is called, or else into the first entry point. */
void splice_functions(Cutter *cutter) {
  Ir *ir = cutter->ir;
  const Node *entry = ir_first(ir, ir_section(ir, SECTION_ENTRY_POINTS));
  const Node *start = ir_first(ir, ir_operand(ir, entry, ENTRY_FUNCTION));
  mark_functions(ir);
  FOR_EACH_BODY(function, cutter) {
    if (is_entry(ir, function) || ir_first(ir, function)->next || !takes_site(cutter)) continue;
    Node *before = function->mark             ? ir_node(ir, function->mark)
                   : start->opcode == OpLabel ? ir_last(ir, start)
                                              : ir_none(ir);
    if (ir_exists(before) && !ir_is_removed(before) && before->parent != function->first)
      splice(ir, function, before);
  }
}

typedef struct {
  const Ir *ir;
  const Node *function;
} Parameters;

static bool keeps_parameter(const void *user, uint32_t index) {
  const Parameters *of = user;
  return !ir_is_removed(ir_operand(of->ir, of->function, FUNCTION_PARAMETERS + index));
}

void cut_parameters(Cutter *cutter) {
  Ir *ir = cutter->ir;
  FOR_EACH_FUNCTION(function, ir)
    for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++)
      if (takes_site(cutter)) ir_remove(ir, ir_operand(ir, function, i));
  if (!cutter->cut_count) return;
  FOR_EACH_NODE(call, ir)
    if (call->opcode == OpFunctionCall)
      keep_operands(call, 1, keeps_parameter, &(const Parameters){ir, ir_operand(ir, call, 0)});
  FOR_EACH_FUNCTION(function, ir) {
    const Parameters of = {ir, function};
    Node *signature = ir_make(ir, OpTypeFunction, NULL, OPERANDS(as_id(ir_type(ir, function))));
    keep_operands(function, FUNCTION_PARAMETERS, keeps_parameter, &of);
    for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++)
      ir_add(ir, signature, as_id(ir_type(ir, ir_operand(ir, function, i))));
    ir_set(function, FUNCTION_SIGNATURE, as_id(ir_unique(ir, signature)));
  }
  /* Without this, the new signatures could outweigh what was cut. */
  mend_module(ir);
  ir_remove_unused(ir, UNUSED_TYPES);
}

void cut_instructions(Cutter *cutter) {
  FOR_EACH_BODY(function, cutter)
  FOR_EACH_CHILD(block, cutter->ir, function)
    FOR_EACH_CHILD(node, cutter->ir, block)
      if (node->next && takes_site(cutter)) ir_remove(cutter->ir, node);
}

/* An operand takes the place of the result, which keeps data flowing where a zero would not. */
void bypass_instructions(Cutter *cutter) {
  Ir *ir = cutter->ir;
  FOR_EACH_BODY(function, cutter)
  FOR_EACH_CHILD(block, ir, function)
    FOR_EACH_CHILD(node, ir, block) {
      if (!node->type || node->opcode == OpPhi) continue;
      FOR_EACH_ID(i, node) {
        Node *operand = ir_operand(ir, node, i);
        if (!ir_is_global(operand) && ir_type(ir, operand) == ir_type(ir, node) &&
            takes_site(cutter))
          ir_replace(ir, node, operand);
      }
    }
}
