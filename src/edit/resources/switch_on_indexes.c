/* Where an array of resources is indexed at run time, each instruction that uses the element goes
 * into a switch, with a case for each constant index.
 *
 * A chain with such an "open" index is marked with its own Ref, and so is each pointer or resource
 * that is derived from it. Node.facts says in how many steps. */
#include "base/int_map.h"
#include "edit/resources/edits.h"
#include "ir/flow.h"

enum { MOST_STEPS = 8, MOST_CASES = 16383 };

typedef struct {
  Job *job;
  Ir *ir;
  Contents contents;
  uint64_t most_nodes;
  IntMap tails; /* by a block that has been cut: the one that got its terminator */
} Switcher;

/* One case of a switch. */
typedef struct {
  Cursor cursor;
  const Node *selector;
  uint32_t value;
} Case;

/* The operand that is a chain's first open index, or 0, and the length of that array. The variables
 * to do it for are marked. */
static uint32_t find_open_index(const Ir *ir, const Node *chain, uint64_t *length) {
  const Node *base = ir_operand(ir, chain, 0);
  if (!is_typed_chain(chain) || base->opcode != OpVariable || !base->mark) return 0;
  const Node *type = ir_pointee(ir, base);
  for (uint32_t i = 1; i < chain->count && type->opcode == OpTypeArray; i++) {
    *length = ir_part_count(ir, type);
    if (*length && !is_fixed_constant(ir_operand(ir, chain, i))) return i;
    type = ir_operand(ir, type, 0);
  }
  return 0;
}

static bool is_derived(const Node *node) { return node->mark && !ir_is_global(node); }

static const Node *first_derived_operand(const Ir *ir, const Node *node) {
  FOR_EACH_ID(i, node)
    if (is_derived(ir_operand(ir, node, i))) return ir_operand(ir, node, i);
  return NULL;
}

static void trace(const Switcher *switcher, Node *node) {
  const Ir *ir = switcher->ir;
  const uint32_t opcode = node->opcode;
  uint64_t length;
  if (!ir_exists(node)) return;
  node->mark = find_open_index(ir, node, &length) ? node->self : 0;
  node->facts = 0;
  const bool derives = is_typed_chain(node) || opcode == OpCopyObject || opcode == OpLoad ||
                       opcode == OpCompositeExtract || opcode == OpSampledImage ||
                       opcode == OpImage || opcode == OpImageTexelPointer;
  const Node *source = derives && !node->mark ? first_derived_operand(ir, node) : NULL;
  if (!source || source->facts == MOST_STEPS ||
      !(held_by(&switcher->contents, ir_type(ir, node)) & HOLDS_HANDLE))
    return;
  node->mark = source->mark;
  node->facts = source->facts + 1;
}

/* Its result has to be fit for a phi. */
static bool needs_switch(const Switcher *switcher, const Node *node) {
  return !node->mark && node->opcode != OpPhi && !is_variable(node->opcode) && node->next &&
         !ir_is_debug_info(node) && first_derived_operand(switcher->ir, node) &&
         !held_by(&switcher->contents, ir_type(switcher->ir, node));
}

/* Copies an instruction and all that it derives from open indexes. Each that is the selector
 * becomes a constant, so a texture and a sampler with one index share a switch. */
static Node *copy_for_case(const Switcher *switcher, const Case *at, const Node *node,
                           uint32_t depth) {
  Ir *ir = switcher->ir;
  if (ir->node_count > switcher->most_nodes) return ir_none(ir);
  Node *copy = ir_copy(ir, node);
  uint64_t length = 0;
  const uint32_t open = find_open_index(ir, node, &length);
  if (open && ir_operand(ir, node, open) == at->selector)
    ir_set(copy, open, as_id(ir_uint(ir, at->value < length ? at->value : (uint32_t)length - 1)));
  FOR_EACH_ID(i, copy)
    if (depth <= MOST_STEPS && is_derived(ir_operand(ir, copy, i)))
      ir_set(copy, i, as_id(copy_for_case(switcher, at, ir_operand(ir, copy, i), depth + 1)));
  ir_put(at->cursor, copy);
  ir_copy_decorations(ir, node, copy);
  trace(switcher, copy);
  return copy;
}

static bool has_room(const Switcher *switcher, const Node *user, uint64_t case_count) {
  if (!job_failed(switcher->job) &&
      (case_count > MOST_CASES || switcher->ir->node_count > switcher->most_nodes))
    job_error(switcher->job, RULE_CHANGE_LIMIT, user, "the switches would have too many cases");
  return !job_failed(switcher->job);
}

/* Phis are mended later and all at once, since one may name many blocks that are cut. */
static Node *cut_block(Switcher *switcher, Node *first) {
  uint32_t *first_tail = int_map_at(switcher->ir->arena, &switcher->tails, first->parent);
  Node *tail = ir_split_block(switcher->ir, first);
  if (first_tail && !*first_tail) *first_tail = tail->self;
  return tail;
}

static void mend_phis(const Switcher *switcher, const Node *block) {
  FOR_EACH_PHI(phi, switcher->ir, block)
    for (uint32_t i = 1; i < phi->count; i += 2)
      for (Ref tail; (tail = int_map_get(&switcher->tails, phi->operands[i]));)
        ir_set(phi, i, (Operand){tail, true});
}

/* The last element is the default, as an index that is out of range may give anything. */
static void put_in_switch(Switcher *switcher, Node *user) {
  Ir *ir = switcher->ir;
  const Node *chain = ir_node(ir, first_derived_operand(ir, user)->mark);
  uint64_t count = 0;
  const Node *selector = ir_operand(ir, chain, find_open_index(ir, chain, &count));
  const uint32_t width = scalar_width(ir_type(ir, selector));
  if (!width || width > 64) return;
  if (count > low_bits(width) >> 1) count = (low_bits(width) >> 1) + 1;
  if (!has_room(switcher, user, count)) return;
  Node *block = ir_parent(ir, user), *tail = cut_block(switcher, ir_next(ir, user));
  ir_move_merge(block, tail);
  ir_make_selection(ir, block, tail);
  Node *branch =
      ir_emit(cursor_before(ir, user), OpSwitch, NULL, OPERANDS(as_id(selector), as_id(tail)));
  Node *phi = ir_make(ir, OpPhi, ir_type(ir, user), NO_OPERANDS);
  for (uint32_t value = 0; value < count && has_room(switcher, user, count); value++) {
    block = ir_block_after(ir, block);
    const Case at = {{ir, block, NULL, user->place}, selector, value};
    ir_add_to_phi(ir, phi, copy_for_case(switcher, &at, user, 0), block);
    ir_emit(at.cursor, OpBranch, NULL, OPERANDS(as_id(tail)));
    ir_set(branch, 1, as_id(block));
    if (value + 1 == count) break;
    ir_add(ir, branch, as_literal(value));
    if (width > 32) ir_add(ir, branch, as_literal(0));
    ir_add(ir, branch, as_id(block));
  }
  if (user->type && ir_type(ir, user)->opcode != OpTypeVoid)
    ir_replace(ir, user, ir_insert(ir, tail, ir_first(ir, tail), phi));
  ir_remove(ir, user);
}

/* A loop's header cannot head a switch too, so its instructions move to the next block. That block
 * has no merge, and so may fork only to leave or continue the loop. */
static void empty_loop_header(Switcher *switcher, Node *header) {
  Ir *ir = switcher->ir;
  const Node *terminator = ir_last(ir, header);
  const Node *merge = ir_operand(ir, header, LABEL_MERGE);
  const Node *continuing = ir_operand(ir, header, LABEL_CONTINUE);
  uint32_t inner_targets = 0;
  FOR_EACH_TARGET(i, terminator)
    inner_targets +=
        ir_operand(ir, terminator, i) != merge && ir_operand(ir, terminator, i) != continuing;
  if (inner_targets > 1) return;
  Node *first = ir_first(ir, header);
  while (first->opcode == OpPhi) first = ir_next(ir, first);
  const Node *body = cut_block(switcher, first);
  ir_emit(cursor_at_end(ir, header), OpBranch, NULL, OPERANDS(as_id(body)));
  if (continuing == header) ir_set(header, LABEL_CONTINUE, as_id(body));
}

/* From the end, so that each cut moves only the instructions up to the last one. */
static void switch_in_block(Switcher *switcher, Node *block) {
  Ir *ir = switcher->ir;
  for (Node *node = ir_last(ir, block), *previous; ir_exists(node); node = previous) {
    previous = ir_previous(ir, node);
    if (job_failed(switcher->job) || !needs_switch(switcher, node)) continue;
    if (is_loop_header(block)) {
      empty_loop_header(switcher, block);
      return;
    }
    put_in_switch(switcher, node);
  }
}

static bool mark_arrays(const Ir *ir) {
  bool has_any = false;
  clear_marks(ir);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) {
    global->mark = global->opcode == OpTypeArray;
    if (global->opcode == OpVariable && ir_pointee(ir, global)->opcode == OpTypeArray &&
        is_bound(ir, global))
      global->mark = has_any = true;
  }
  return has_any;
}

void switch_on_indexes(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Switcher switcher = {job, ir, .most_nodes = ir->node_count + edit_budget(ir)};
  if (!mark_arrays(ir) || !survey_contents(&switcher.contents, ir, &job->module)) return;
  straighten_accesses(ir);
  mark_arrays(ir);
  const Ref old_count = ir->node_count;
  FOR_EACH_FUNCTION(function, ir) {
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) trace(&switcher, node);
    FOR_EACH_CHILD(block, ir, function) switch_in_block(&switcher, block);
    FOR_EACH_CHILD(block, ir, function) mend_phis(&switcher, block);
  }
  if (ir->node_count == old_count || !has_room(&switcher, NULL, 0)) return;
  keep_sampled_images_local(ir);
  /* Those that were copied may now be idle. */
  FOR_EACH_NODE(node, ir) node->mark |= node->opcode == OpSampledImage;
  remove_idle_marked(ir);
}
