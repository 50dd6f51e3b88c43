/* DXC puts an interlock around each access to an ordered resource, but an invocation must begin and
 * end one exactly once. So they become one, which starts and ends outside every construct of the
 * entry point. A wider interlock only orders more. */
#include "ir/flow.h"
#include "ir/notes.h"
#include "ir/users.h"
#include "rewrite/rewrite.h"

/* The marks of functions. */
enum { PLAIN, INTERLOCKS, PLACED };

static bool is_interlock(const Node *node) {
  return node->opcode == OpBeginInvocationInterlockEXT ||
         node->opcode == OpEndInvocationInterlockEXT;
}

static bool needs_interlock(const Ir *ir, const Node *node) {
  return is_interlock(node) || (node->opcode == OpFunctionCall && ir_operand(ir, node, 0)->mark);
}

static void mark_holder(Ir *ir, const Node *node, WordList *marked) {
  Node *function = ir_parent(ir, ir_parent(ir, node));
  if (function->opcode != OpFunction || function->mark) return;
  function->mark = INTERLOCKS;
  LIST_ADD(ir->arena, *marked, function->self);
}

/* Marks those that have interlocks, and their callers. False if there is none, or if another module
 * may call one. */
static bool mark_functions(Ir *ir, WordList *interlocks) {
  WordList marked = {0};
  Users users;
  FOR_EACH_FUNCTION(function, ir) function->mark = PLAIN;
  FOR_EACH_NODE(node, ir)
    if (is_interlock(node) && LIST_ADD(ir->arena, *interlocks, node->self))
      mark_holder(ir, node, &marked);
  if (!marked.count || !ir_find_users(&users, ir)) return false;
  for (uint32_t i = 0; i < marked.count; i++) {
    const Node *function = ir_node(ir, marked.items[i]);
    if (function->traits & TRAIT_LINKED) return false;
    FOR_EACH_USER(use, &users, function)
      if (ir_node(ir, use->node)->opcode == OpFunctionCall)
        mark_holder(ir, ir_node(ir, use->node), &marked);
  }
  return true;
}

/* Whether each invocation that gets so far runs the block, and only once. */
static bool is_outermost(const FlowBlock *block) {
  return block->is_reached && !block->header && !is_loop_header(block->label);
}

static void put_before(Ir *ir, Node *spot, uint32_t opcode) {
  ir_emit(cursor_before(ir, spot), opcode, NULL, NO_OPERANDS);
}

/* Each of these two gives the number of the block that it chose. */
static uint32_t place_begin(Ir *ir, const Flow *flow, Node *first) {
  const uint32_t home = flow_number(flow, ir_parent(ir, first));
  uint32_t number = home;
  while (number > ENTRY_BLOCK && !is_outermost(&flow->blocks[number])) number--;
  put_before(ir, number == home ? first : ir_last(ir, flow->blocks[number].label),
             OpBeginInvocationInterlockEXT);
  return number;
}

/* One past the last block, if every way on returns from within a construct. */
static uint32_t place_end(Ir *ir, const Flow *flow, const Node *last) {
  const uint32_t home = flow_number(flow, ir_parent(ir, last));
  uint32_t number = home;
  while (number <= flow->count && !is_outermost(&flow->blocks[number])) number++;
  if (number > flow->count) return number;
  Node *spot = number == home ? ir_next(ir, last) : ir_first(ir, flow->blocks[number].label);
  while (spot->opcode == OpPhi) spot = ir_next(ir, spot);
  put_before(ir, spot, OpEndInvocationInterlockEXT);
  return number;
}

static void place_in_function(Ir *ir, const Flow *flow) {
  Node *first = NULL, *last = NULL;
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++)
    FOR_EACH_CHILD(node, ir, flow->blocks[number].label) {
      if (!flow->blocks[number].is_reached || !needs_interlock(ir, node)) continue;
      if (!first) first = node;
      last = node;
    }
  if (!first) return;
  const uint32_t begin = place_begin(ir, flow, first), end = place_end(ir, flow, last);
  for (uint32_t number = begin; number < end; number++) {
    Node *terminator = ir_last(ir, flow->blocks[number].label);
    if (flow->blocks[number].is_reached && opcode_is(terminator->opcode, CLASS(RETURN)))
      put_before(ir, terminator, OpEndInvocationInterlockEXT);
  }
}

void place_interlocks(Ir *ir) {
  WordList interlocks = {0};
  Flow flow = {0};
  if (!mark_functions(ir, &interlocks)) return;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    Node *function = ir_operand(ir, entry_point, ENTRY_FUNCTION);
    if (function->opcode != OpFunction || function->mark != INTERLOCKS) continue;
    function->mark = PLACED;
    if (flow_build(&flow, ir, function)) place_in_function(ir, &flow);
  }
  for (uint32_t i = 0; i < interlocks.count; i++) ir_remove(ir, ir_node(ir, interlocks.items[i]));
}
