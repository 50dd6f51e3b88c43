/* Gives a function one return, so that its body can stand in for a call.
 *
 * The body is wrapped in a switch with only a default, and a return becomes a break out of that. A
 * return inside a loop or another switch can only break out of that one. It sets a flag first, and
 * a test at the merge block carries it on outward. */
#include "optimize/optimizer.h"

/* A phi takes two words for each parent. */
enum { MOST_RETURNS = 16000 };

typedef struct {
  Optimizer *o;
  Ir *ir;
  Node *exit;
  Node *result, *flag; /* variables, or NULL */
  Node **landings;     /* by header: the block where breaks out of its construct now go */
  WordList pending;    /* the headers whose landings have no terminator yet */
} Merger;

static bool is_return(const Node *terminator) {
  return opcode_is(terminator->opcode, CLASS(RETURN));
}

/* A break out of a loop may pass switches on its way. */
static uint32_t escape_of(const Merger *merger, const FlowBlock *block) {
  return !merger->o->is_structured ? 0 : block->loop ? block->loop : block->breakable;
}

static void move_forward_entries(Merger *merger, Node *phi, Node *landing, uint32_t merge) {
  Ir *ir = merger->ir;
  Node *early = ir_emit(cursor_at_end(ir, landing), OpPhi, ir_type(ir, phi), NO_OPERANDS);
  uint32_t kept = 0;
  for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
    const Node *value = ir_operand(ir, phi, i), *parent = ir_operand(ir, phi, i + 1);
    if (flow_number(&merger->o->flow, parent) < merge) {
      ir_add_to_phi(ir, early, value, parent);
    } else {
      ir_set(phi, kept++, as_id(value));
      ir_set(phi, kept++, as_id(parent));
    }
  }
  ir_truncate(phi, kept);
  ir_add_to_phi(ir, phi, early, landing);
}

/* A new merge block for a construct, in front of the old one. */
static Node *landing_of(Merger *merger, uint32_t header) {
  if (!header) return merger->exit;
  if (merger->landings[header]) return merger->landings[header];
  Ir *ir = merger->ir;
  const Flow *flow = &merger->o->flow;
  const uint32_t number = flow->blocks[header].merge;
  const FlowBlock *merge = &flow->blocks[number];
  Node *landing = merger->landings[header] = ir_block_after(ir, flow->blocks[header].label);
  ir_set(flow->blocks[header].label, LABEL_MERGE, as_id(landing));
  FOR_EACH_PARENT(parent, flow, merge) {
    Node *terminator = ir_last(ir, flow->blocks[parent].label);
    if (parent < number)
      FOR_EACH_TARGET(i, terminator)
        if (ir_operand(ir, terminator, i) == merge->label) ir_set(terminator, i, as_id(landing));
  }
  FOR_EACH_PHI(phi, ir, merge->label) move_forward_entries(merger, phi, landing, number);
  LIST_ADD(&merger->o->scratch, merger->pending, header);
  return landing;
}

static void finish_landing(Merger *merger, uint32_t header) {
  Ir *ir = merger->ir;
  const FlowBlock *blocks = merger->o->flow.blocks, *merge = &blocks[blocks[header].merge];
  const Cursor cursor = cursor_at_end(ir, merger->landings[header]);
  const Node *outward = landing_of(merger, escape_of(merger, &blocks[header]));
  if (!merge->is_reached) {
    ir_emit(cursor, OpBranch, NULL, OPERANDS(as_id(outward)));
    return;
  }
  const Node *has_returned =
      ir_emit(cursor, OpLoad, ir_bool_type(ir), OPERANDS(as_id(merger->flag)));
  ir_emit(cursor, OpBranchConditional, NULL,
          OPERANDS(as_id(has_returned), as_id(outward), as_id(merge->label)));
}

static void store_flag(Merger *merger, Cursor cursor, bool value) {
  const Node *constant = ir_scalar(merger->ir, ir_bool_type(merger->ir), value);
  ir_emit(cursor, OpStore, NULL, OPERANDS(as_id(merger->flag), as_id(constant)));
}

static void turn_into_break(Merger *merger, const FlowBlock *block) {
  Ir *ir = merger->ir;
  Node *terminator = ir_last(ir, block->label);
  const Cursor cursor = cursor_before(ir, terminator);
  const uint32_t escape = escape_of(merger, block);
  if (merger->result && terminator->opcode == OpReturnValue)
    ir_emit(cursor, OpStore, NULL, OPERANDS(as_id(merger->result), ir_get(terminator, 0)));
  if (escape && !merger->flag) merger->flag = add_variable(merger->o, ir_bool_type(ir));
  if (escape) store_flag(merger, cursor, true);
  ir_rewrite(ir, terminator, OpBranch, OPERANDS(as_id(landing_of(merger, escape))));
}

static void wrap_body(Merger *merger) {
  Ir *ir = merger->ir;
  Node *entry = ir_first(ir, merger->o->function), *first = ir_first(ir, entry);
  while (is_variable(first->opcode)) first = ir_next(ir, first);
  Node *body = ir_split_block(ir, first);
  ir_move_merge(entry, body);
  ir_retarget_phis(ir, body, entry);
  const Cursor cursor = {ir, entry, NULL, first->place};
  if (merger->flag) store_flag(merger, cursor, false);
  ir_make_selection(ir, entry, merger->exit);
  ir_emit(cursor, OpSwitch, NULL, OPERANDS(as_id(ir_uint(ir, 0)), as_id(body)));
}

static void add_exit(Merger *merger, uint32_t place) {
  Optimizer *o = merger->o;
  Ir *ir = merger->ir;
  const Node *type = ir_type(ir, o->function);
  merger->exit = ir_append(ir, o->function, ir_make(ir, OpLabel, NULL, NO_OPERANDS));
  const Cursor cursor = {ir, merger->exit, NULL, place};
  if (type->opcode == OpTypeVoid) {
    ir_emit(cursor, OpReturn, NULL, NO_OPERANDS);
    return;
  }
  merger->result = add_variable(o, type);
  const Node *value = ir_emit(cursor, OpLoad, type, OPERANDS(as_id(merger->result)));
  ir_emit(cursor, OpReturnValue, NULL, OPERANDS(as_id(value)));
}

/* Whether the result may be held in a variable and a phi. */
static bool can_hold_result(const Optimizer *o) {
  const uint32_t facts = value_facts(o, o->function);
  return !(facts & FACT_STORAGE_ONLY) && (!(facts & FACT_HANDLE) || runs(o, PASS(LEGALIZE)));
}

bool merge_returns(Optimizer *o) {
  if (!refresh_flow(o)) return false;
  const Flow *flow = &o->flow;
  uint32_t count = 0, place = 0;
  bool is_nested = false;
  for (const FlowBlock *block = flow->blocks + 1; block <= flow->blocks + flow->count; block++) {
    const Node *terminator = ir_last(o->ir, block->label);
    if (!is_return(terminator)) continue;
    if (o->is_structured && block->is_continuing) return false;
    is_nested |= o->is_structured && block->header;
    place = terminator->place;
    count++;
  }
  if (count <= 1 && !is_nested) return true;
  if (count > MOST_RETURNS || !can_hold_result(o)) return false;
  Merger merger = {
      .o = o, .ir = o->ir, .landings = ARENA_NEW(&o->scratch, Node *, (size_t)flow->count + 1)};
  if (!merger.landings) return false;
  add_exit(&merger, place);
  for (const FlowBlock *block = flow->blocks + 1; block <= flow->blocks + flow->count; block++)
    if (is_return(ir_last(o->ir, block->label))) turn_into_break(&merger, block);
  for (uint32_t i = 0; i < merger.pending.count; i++)
    finish_landing(&merger, merger.pending.items[i]);
  if (o->is_structured) wrap_body(&merger);
  o->is_flow_stale = true;
  if (merger.flag) repair_dominance(o);
  return !has_failed(o);
}
