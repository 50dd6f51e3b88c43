#include "optimize/inline.h"

static bool says_by_value(const Node *note) {
  return note_decoration(note) == Decoration_FuncParamAttr &&
         note_value(note) == FunctionParameterAttribute_ByVal;
}

bool is_passed_by_value(const Ir *ir, const Node *parameter) {
  FOR_EACH_NOTE(note, ir, parameter) {
    if (says_by_value(note)) return true;
    if (is_group_note(note))
      FOR_EACH_NOTE(shared, ir, ir_operand(ir, note, GROUP_NOTE_GROUP))
        if (says_by_value(shared)) return true;
  }
  return false;
}

/* A loop's merge instruction stays with the header, so the branch has to do without one. */
bool can_split_at(const Optimizer *o, const Node *call) {
  const Ir *ir = o->ir;
  const Node *block = ir_parent(ir, call), *terminator = ir_last(ir, block);
  if (!o->is_structured || !is_loop_header(block) || terminator->opcode == OpBranch) return true;
  FOR_EACH_TARGET(i, terminator) {
    const Node *target = ir_operand(ir, terminator, i);
    if (target == ir_operand(ir, block, LABEL_MERGE) ||
        target == ir_operand(ir, block, LABEL_CONTINUE))
      return true;
  }
  return false;
}

static Node *argument_for(Optimizer *o, Node *call, uint32_t index, const Node *parameter) {
  Ir *ir = o->ir;
  Node *argument = ir_operand(ir, call, 1 + index);
  if (is_passed_by_value(ir, parameter)) {
    Node *own = add_variable(o, ir_pointee(ir, parameter));
    const Node *alignment = ir_find_decoration(ir, parameter, NO_MEMBER, Decoration_Alignment);
    if (ir_exists(alignment)) ir_copy_note(ir, alignment, own);
    ir_emit(cursor_before(ir, call), OpCopyMemory, NULL, OPERANDS(as_id(own), as_id(argument)));
    return own;
  }
  if (parameter->traits & ~argument->traits & TRAIT_NON_UNIFORM) {
    argument = ir_emit(cursor_before(ir, call), OpCopyObject, ir_type(ir, argument),
                       OPERANDS(as_id(argument)));
    ir_decorate(ir, argument, NO_MEMBER, Decoration_NonUniform, NO_OPERANDS);
  }
  return argument;
}

/* Gives a function that is in no list, whose blocks use the call's arguments. */
static Node *take_body(Optimizer *o, Node *call, bool copies) {
  Ir *ir = o->ir;
  Node *callee = ir_operand(ir, call, 0);
  start_copy(o);
  for (uint32_t i = FUNCTION_PARAMETERS; i < callee->count; i++) {
    Node *parameter = ir_operand(ir, callee, i);
    Node *argument = argument_for(o, call, i - FUNCTION_PARAMETERS, parameter);
    if (copies)
      substitute(o, parameter, argument);
    else
      ir_replace(ir, parameter, argument);
  }
  if (!copies) return callee;
  LIST(Node *) blocks = {0};
  FOR_EACH_CHILD(block, ir, callee) LIST_ADD(&o->scratch, blocks, block);
  Node *body = ir_make(ir, OpFunction, NULL, NO_OPERANDS);
  copy_blocks(o, blocks.items, blocks.count, body, NULL);
  return body;
}

/* The body may run many times, and must meet the initializer each time. */
static void move_variables(Optimizer *o, const Node *first_block, Node *call) {
  Ir *ir = o->ir;
  Node *entry = ir_first(ir, o->function);
  for (Node *variable; is_variable((variable = ir_first(ir, first_block))->opcode);) {
    const uint32_t initializer = variable->opcode == OpVariable ? VARIABLE_INITIALIZER : 2;
    if (variable->count > initializer) {
      ir_emit(cursor_before(ir, call), OpStore, NULL,
              OPERANDS(as_id(variable), ir_get(variable, initializer)));
      ir_truncate(variable, initializer);
      ir_undecorate(ir, variable, NO_MEMBER, Decoration_NonWritable);
    }
    variable->facts = 0;
    ir_insert(ir, entry, ir_first(ir, entry), variable);
  }
}

/* Cuts the call's block just before the call, and gives the second half. */
static Node *split_at(Optimizer *o, Node *call) {
  Ir *ir = o->ir;
  Node *head = ir_parent(ir, call), *tail = ir_split_block(ir, call);
  if (!ir_exists(tail)) return tail;
  tail->facts = head->facts;
  if (!head->mark) head->mark = tail->self;
  if (!is_loop_header(head)) {
    ir_move_merge(head, tail);
    return tail;
  }
  const Node *terminator = ir_last(ir, tail);
  FOR_EACH_TARGET(i, terminator)
    if (ir_operand(ir, terminator, i) == head && ir_operand(ir, head, LABEL_CONTINUE) == head)
      ir_set(head, LABEL_CONTINUE, as_id(tail));
  return tail;
}

/* Gives the return, or none. */
static Node *splice_blocks(Optimizer *o, Node *body, Node *call) {
  Ir *ir = o->ir;
  Node *head = ir_parent(ir, call), *tail = split_at(o, call), *last = ir_none(ir);
  ir_emit((Cursor){ir, head, NULL, call->place}, OpBranch, NULL,
          OPERANDS(as_id(ir_first(ir, body))));
  while (body->first && !ir_failed(ir)) {
    Node *block = ir_insert(ir, o->function, tail, ir_first(ir, body));
    block->facts |= head->facts;
    if (!opcode_is(ir_last(ir, block)->opcode, CLASS(RETURN))) continue;
    last = ir_last(ir, block);
    ir_emit(cursor_before(ir, last), OpBranch, NULL, OPERANDS(as_id(tail)));
  }
  o->is_flow_stale = true;
  return last;
}

static Node *splice_instructions(Optimizer *o, const Node *block, Node *call) {
  Ir *ir = o->ir;
  ir_move_run(ir, ir_first(ir, block), ir_last(ir, block), ir_parent(ir, call), call);
  return ir_first(ir, block);
}

void inline_call(Optimizer *o, Node *call, bool copies) {
  Ir *ir = o->ir;
  arena_reset(&o->scratch);
  Node *body = take_body(o, call, copies);
  const Node *first_block = ir_first(ir, body);
  if (has_failed(o)) return;
  if (o->has_debug_info) mark_inlined_scopes(o, body, call);
  move_variables(o, first_block, call);
  const bool is_straight =
      !first_block->next && opcode_is(ir_last(ir, first_block)->opcode, CLASS(RETURN));
  Node *last =
      is_straight ? splice_instructions(o, first_block, call) : splice_blocks(o, body, call);
  const Node *type = ir_type(ir, call);
  Node *result = last->opcode == OpReturnValue ? ir_operand(ir, last, 0)
                 : type->opcode == OpTypeVoid  ? NULL
                                               : ir_undef(ir, type);
  if (result)
    forward_value(o, call, result);
  else
    ir_remove(ir, call);
  ir_remove(ir, last);
  ir_remove(ir, body);
  o->wants_promotion = true;
  tally(o, CALLS_INLINED);
}
