/* Decides which calls are inlined, and in what order functions are optimized.
 *
 * Callees come first. One with several callers is optimized, and then copied into each. One with a
 * single caller is only made ready, and later moved there, so a long chain of them is optimized
 * once. Entry points come last, when it is known which globals they have to themselves. */
#include "optimize/inline.h"

/* Sizes in nodes. A callee of the first takes little more room than a call, and one of the second
 * no more. */
enum { SMALL_CALLEE = 24, SMALL_KERNEL_CALLEE = 5 };

/* Node.facts of a call that stays. */
typedef enum {
  UNDECIDED,
  NO_BODY,
  MARKED,
  RECURSIVE,
  UNSUITED,
  ABORTS,
  BAD_SPOT,
  TOO_LARGE,
  LEFT_TO_DRIVER
} Reason;

typedef enum { UNSEEN, OPEN, ORDERED } Visit;

typedef struct {
  Node *node;
  uint32_t next_call, end_call; /* in Planner.callees */
  uint32_t first_call;
  uint32_t caller_count; /* calls to it from functions that are reached */
  uint64_t size;         /* in nodes */
  uint64_t whole_size;   /* about what it would be with every call inlined */
  Visit visit;
  Reason refusal;
  bool is_pinned; /* more than calls name it */
  bool is_entry_point;
  bool is_done;
  bool aborts; /* it may end other than by returning */
} Routine;

typedef struct {
  Optimizer *o;
  Ir *ir;
  LIST(Routine) routines;
  IntMap indexes; /* by function; not in marks, which a pass over invalid code could overwrite */
  WordList callees, order, late;
  bool copies_only_small;
  bool keeps_callees; /* more than the entry points may be left */
  bool has_privates;
} Planner;

static uint32_t index_of(const Planner *planner, const Node *function) {
  return int_map_get(&planner->indexes, function->self);
}

static Routine *routine_of(const Planner *planner, const Node *function) {
  return &planner->routines.items[index_of(planner, function)];
}

static void list_callees(Planner *planner, Routine *routine) {
  enum { CALLEE_WORD = 3, WORDS_PER_NODE = 4 };
  const Job *job = planner->o->job;
  const Module *module = &job->module;
  const Function *function =
      &module->functions.items[function_index(module, job_origin_id(job, routine->node))];
  routine->size = (function->span.end - function->span.begin) / WORDS_PER_NODE;
  routine->first_call = routine->next_call = planner->callees.count;
  for (uint32_t i = 0; i < function->call_count; i++) {
    const Inst call = inst_at(module, module->calls.items[function->first_call + i]);
    LIST_ADD(planner->ir->arena, planner->callees,
             index_of(planner, job_node_of(job, call.words[CALLEE_WORD])));
  }
  routine->end_call = planner->callees.count;
}

/* A decoration of a function may set a rounding mode or a calling convention. */
static bool has_plain_signature(const Ir *ir, const Node *function) {
  if (function->traits & TRAIT_OTHER)
    FOR_EACH_NOTE(note, ir, function)
      if (!is_name_note(note) && !is_group_note(note) &&
          note_decoration(note) != Decoration_FuncParamAttr &&
          note_decoration(note) != Decoration_LinkageAttributes &&
          note_decoration(note) != Decoration_RelaxedPrecision)
        return false;
  for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++) {
    const Node *parameter = ir_operand(ir, function, i);
    if (parameter->traits & TRAIT_VOLATILE ||
        (is_passed_by_value(ir, parameter) && (ir_storage(ir, parameter) != StorageClass_Function ||
                                               !ir_exists(ir_pointee(ir, parameter)))))
      return false;
  }
  return true;
}

static Reason first_refusal(const Optimizer *o, const Node *function) {
  if (!function->first) return NO_BODY;
  if (ir_literal(function, FUNCTION_CONTROL) & FunctionControl_DontInline &&
      !runs(o, PASS(LEGALIZE)))
    return MARKED;
  return has_plain_signature(o->ir, function) ? UNDECIDED : UNSUITED;
}

static bool list_routines(Planner *planner) {
  Ir *ir = planner->ir;
  const Optimizer *o = planner->o;
  FOR_EACH_FUNCTION(function, ir) {
    uint32_t *index = int_map_at(ir->arena, &planner->indexes, function->self);
    if (!index) return false;
    *index = planner->routines.count;
    const Routine routine = {
        .node = function,
        .refusal = first_refusal(o, function),
        .is_pinned = !runs(o, PASS(UNUSED_FUNCTIONS)) || function->traits & TRAIT_LINKED ||
                     function->flags & NODE_TAKEN ||
                     ir_has_decoration(ir, function, Decoration_ReferencedIndirectlyINTEL)};
    if (!LIST_ADD(ir->arena, planner->routines, routine)) return false;
  }
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const Node *function = ir_operand(ir, entry_point, ENTRY_FUNCTION);
    if (function->opcode == OpFunction) routine_of(planner, function)->is_entry_point = true;
  }
  for (uint32_t i = 0; i < planner->routines.count; i++) {
    Routine *routine = &planner->routines.items[i];
    planner->keeps_callees |= routine->is_pinned;
    routine->is_pinned |= routine->is_entry_point;
    list_callees(planner, routine);
  }
  return !ir_failed(ir);
}

static void close_routine(Planner *planner, Routine *routine) {
  Routine *routines = planner->routines.items;
  routine->visit = ORDERED;
  routine->whole_size = routine->size;
  for (uint32_t i = routine->first_call; i < routine->end_call; i++) {
    const Routine *callee = &routines[planner->callees.items[i]];
    if (!callee->refusal && routine->whole_size < UINT32_MAX)
      routine->whole_size += callee->whole_size;
  }
  LIST_ADD(planner->ir->arena, planner->order, (uint32_t)(routine - routines));
}

/* Depth first. Refusing the target of each back edge breaks every cycle. */
static void order_from(Planner *planner, uint32_t root, WordList *stack) {
  Routine *routines = planner->routines.items;
  routines[root].visit = OPEN;
  LIST_ADD(planner->ir->arena, *stack, root);
  while (stack->count) {
    Routine *routine = &routines[stack->items[stack->count - 1]];
    if (routine->next_call == routine->end_call) {
      close_routine(planner, routine);
      stack->count--;
      continue;
    }
    const uint32_t index = planner->callees.items[routine->next_call++];
    routines[index].caller_count++;
    planner->keeps_callees |= routines[index].is_pinned;
    if (routines[index].visit == OPEN) routines[index].refusal = RECURSIVE;
    if (routines[index].visit != UNSEEN) continue;
    routines[index].visit = OPEN;
    LIST_ADD(planner->ir->arena, *stack, index);
  }
}

static void order_routines(Planner *planner) {
  enum { HOPELESS = 4 }; /* simplifying seldom shrinks callees by more */
  WordList stack = {0};
  uint64_t whole_size = 0;
  for (uint32_t i = 0; i < planner->routines.count; i++) {
    const Routine *routine = &planner->routines.items[i];
    if (routine->is_pinned && routine->visit == UNSEEN) order_from(planner, i, &stack);
    if (routine->is_pinned) whole_size += routine->whole_size;
  }
  planner->copies_only_small = whole_size / HOPELESS > planner->o->inlining_left;
}

static bool is_to_be_moved(const Routine *routine) {
  return !routine->is_pinned && !routine->is_done && routine->caller_count == 1;
}

static Reason refusal_of(Planner *planner, const Node *call, const Routine *callee) {
  Optimizer *o = planner->o;
  const Node *body = ir_first(planner->ir, callee->node);
  if (callee->refusal) return callee->refusal;
  if (callee->node == o->function || ir_is_removed(callee->node)) return RECURSIVE;
  if (call->count - 1 != callee->node->count - FUNCTION_PARAMETERS) return UNSUITED;
  if (callee->aborts && ir_parent(planner->ir, call)->facts & IS_CONTINUING) return ABORTS;
  if ((body->next || callee->aborts) && !can_split_at(o, call)) return BAD_SPOT;
  if (is_to_be_moved(callee)) return UNDECIDED;
  if (!o->is_structured && callee->size > SMALL_KERNEL_CALLEE) return LEFT_TO_DRIVER;
  if (planner->copies_only_small && callee->size > SMALL_CALLEE) return TOO_LARGE;
  return spend(&o->inlining_left, callee->size) ? UNDECIDED : TOO_LARGE;
}

/* From the end, so that each cut moves only the instructions up to the last one. */
static void inline_calls_of_block(Planner *planner, Node *block) {
  Ir *ir = planner->ir;
  block->mark = 0;
  for (Node *after = ir_last(ir, block), *call; ir_exists(call = ir_previous(ir, after));) {
    if (call->opcode != OpFunctionCall || call->facts) {
      after = call;
      continue;
    }
    Routine *callee = routine_of(planner, ir_operand(ir, call, 0));
    call->facts = (uint8_t)refusal_of(planner, call, callee);
    if (call->facts && is_to_be_moved(callee))
      LIST_ADD(ir->arena, planner->late, index_of(planner, callee->node));
    planner->keeps_callees |= call->facts;
    if (call->facts) continue;
    inline_call(planner->o, call, !is_to_be_moved(callee));
    if (has_failed(planner->o)) return;
    if (after->parent != block->self) after = ir_last(ir, block);
  }
}

static void note_continuing(Optimizer *o) {
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++)
    o->flow.blocks[number].label->facts =
        o->is_structured && o->flow.blocks[number].is_continuing ? IS_CONTINUING : 0;
}

static void inline_calls(Planner *planner, const Routine *routine) {
  Optimizer *o = planner->o;
  Ir *ir = planner->ir;
  if (routine->first_call == routine->end_call) return;
  if (!runs(o, PASS(INLINE)) || (!refresh_flow(o) && (o->is_structured || has_failed(o)))) {
    planner->keeps_callees = true;
    return;
  }
  note_continuing(o);
  FOR_EACH_CHILD(block, ir, o->function) inline_calls_of_block(planner, block);
  o->is_flow_stale = true; /* the marks are gone, if nothing else */
  if (has_failed(o)) return;
  FOR_EACH_CHILD(block, ir, o->function)
    FOR_EACH_PHI(phi, ir, block)
      for (uint32_t i = 1; i < phi->count; i += 2) {
        const Node *parent = ir_operand(ir, phi, i);
        if (parent->parent == o->function->self && !ir_is_removed(parent) && parent->mark)
          ir_set(phi, i, (Operand){parent->mark, true});
      }
}

static void measure(Planner *planner, Routine *routine) {
  Optimizer *o = planner->o;
  order_blocks(o);
  if (o->is_flow_stale) return;
  note_continuing(o);
  routine->size = 0;
  routine->aborts = false;
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++) {
    const FlowBlock *block = &o->flow.blocks[number];
    routine->aborts |=
        block->is_reached && opcode_is(ir_last(o->ir, block->label)->opcode, CLASS(ABORT));
    if (!routine->is_done) continue;
    routine->size++;
    FOR_EACH_CHILD(node, o->ir, block->label) routine->size++;
  }
}

static bool waits_for_globals(const Routine *routine) {
  return routine->is_entry_point && !routine->caller_count && !(routine->node->flags & NODE_TAKEN);
}

static void process(Planner *planner, Routine *routine, bool may_be_inlined) {
  Optimizer *o = planner->o;
  if (!routine->node->first || routine->is_done || has_failed(o)) return;
  may_be_inlined &= runs(o, PASS(INLINE)) && routine->caller_count && !routine->refusal;
  start_function(o, routine->node);
  if (!may_be_inlined || !is_to_be_moved(routine)) inline_calls(planner, routine);
  if ((may_be_inlined || runs(o, PASS(MERGE_RETURNS))) && !merge_returns(o))
    routine->refusal = UNSUITED;
  routine->is_done = !may_be_inlined || !is_to_be_moved(routine);
  if (routine->is_done && !waits_for_globals(routine)) optimize_function(o);
  if (may_be_inlined) measure(planner, routine);
}

static void share_operands(const Ir *ir, const Node *node) {
  if (!ir_is_debug_info(node))
    FOR_EACH_ID(i, node) {
      Node *operand = ir_operand(ir, node, i);
      if (operand->opcode == OpVariable && ir_is_global(operand)) operand->facts |= FACT_SHARED;
    }
}

static void note_callees(Planner *planner, const Node *function, bool shares) {
  Ir *ir = planner->ir;
  FOR_EACH_CHILD(block, ir, function)
    FOR_EACH_CHILD(node, ir, block) {
      if (shares) share_operands(ir, node);
      if (node->opcode != OpFunctionCall) continue;
      Routine *callee = routine_of(planner, ir_operand(ir, node, 0));
      if (!callee->is_pinned) LIST_ADD(ir->arena, planner->late, index_of(planner, callee->node));
      callee->is_pinned = true;
    }
}

/* A global is shared if another global names it, or a function that can still be called uses it. */
static void find_shared_globals(Planner *planner) {
  Ir *ir = planner->ir;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) {
    planner->has_privates |= global->opcode == OpVariable &&
                             ir_literal(global, VARIABLE_STORAGE) == StorageClass_Private;
    if (global->opcode == OpVariable && global->traits & TRAIT_LINKED) global->facts |= FACT_SHARED;
    if (!opcode_is(global->opcode, CLASS(TYPE)) && global->opcode != OpConstant)
      share_operands(ir, global);
  }
  if (!planner->keeps_callees) return;
  planner->late.count = 0;
  for (uint32_t i = 0; i < planner->routines.count; i++)
    if (planner->routines.items[i].is_pinned) LIST_ADD(ir->arena, planner->late, i);
  for (uint32_t i = 0; i < planner->late.count; i++) {
    const Routine *routine = &planner->routines.items[planner->late.items[i]];
    if (!ir_is_removed(routine->node))
      note_callees(planner, routine->node, !waits_for_globals(routine));
  }
}

void optimize_functions(Optimizer *o) {
  Planner planner = {.o = o, .ir = o->ir};
  if (!list_routines(&planner)) return;
  order_routines(&planner);
  Routine *routines = planner.routines.items;
  for (uint32_t i = 0; i < planner.order.count; i++) {
    process(&planner, &routines[planner.order.items[i]], true);
    while (planner.late.count)
      process(&planner, &routines[planner.late.items[--planner.late.count]], false);
  }
  find_shared_globals(&planner);
  for (uint32_t i = 0; i < planner.order.count && !has_failed(o); i++) {
    const Routine *routine = &routines[planner.order.items[i]];
    if (!waits_for_globals(routine) || !routine->node->first) continue;
    start_function(o, routine->node);
    o->owns_globals = true;
    o->has_own_globals = planner.has_privates;
    optimize_function(o);
  }
}

/* A call that was copied along with its caller is told of once. */
void explain_calls(Optimizer *o, IntMap *told) {
  static const char *const reasons[] = {
      [MARKED] = "it is marked DontInline",
      [RECURSIVE] = "it calls itself",
      [UNSUITED] = "its decorations, result or control flow do not allow that",
      [ABORTS] = "it can end the invocation, and the call is in a continue construct",
      [BAD_SPOT] = "the call is in the header of a loop that forks there",
      [TOO_LARGE] = "the module would grow past its budget",
      [LEFT_TO_DRIVER] = "that takes a copy, and a kernel's driver knows better whether it pays"};
  FOR_EACH_CHILD(block, o->ir, o->function)
    FOR_EACH_CHILD(call, o->ir, block) {
      if (call->opcode != OpFunctionCall || call->facts <= NO_BODY) continue;
      uint32_t *times = int_map_at(o->ir->arena, told, job_origin_id(o->job, call));
      if (times && ++*times == 1)
        job_warning(o->job, RULE_OPTIMIZE_CALL, call, "%I was not inlined: %s",
                    job_origin_id(o->job, ir_operand(o->ir, call, 0)), reasons[call->facts]);
    }
}
