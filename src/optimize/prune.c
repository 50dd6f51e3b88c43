/* Puts a function's control flow in order after a pass has changed its edges.
 *
 * A pass may leave blocks that nothing reaches, phis with too many or too few parents, and a
 * selection's header that ends in a plain branch. After this, the only blocks that are not reached
 * are "stubs": the merge blocks and continue targets that structure needs, with nothing in them but
 * a terminator. */
#include "optimize/optimizer.h"

typedef enum {
  KEPT,
  DISSOLVED, /* a header whose construct is gone */
  NAMED      /* not reached, but a header that is reached names it */
} Fate;

typedef struct {
  Optimizer *o;
  Ir *ir;
  FlowBlock *blocks;
  uint8_t *fates;
  bool has_changed;
} Pruner;

/* The innermost construct around a block that is still there. */
static uint32_t header_around(const Pruner *pruner, uint32_t number) {
  FlowBlock *block = &pruner->blocks[number];
  while (pruner->fates[block->header] == DISSOLVED)
    block->header = pruner->blocks[block->header].header;
  return block->header;
}

typedef struct {
  bool has_nested;     /* some lead there from inside another construct, */
  bool has_in_switch;  /* or even from inside a switch */
  uint32_t sole_nest;  /* the one construct that all of those are directly in, or 0 */
  uint32_t first_fork; /* the first block with a conditional branch there, or 0 */
} Exits;

static Exits find_exits(const Pruner *pruner, uint32_t header) {
  const FlowBlock *blocks = pruner->blocks;
  Exits exits = {.first_fork = blocks[header].successor_count > 1 ? header : 0};
  FOR_EACH_PARENT(parent, &pruner->o->flow, &blocks[blocks[header].merge]) {
    const FlowBlock *block = &blocks[parent];
    if (parent <= header || parent >= blocks[header].merge || !block->is_reached) continue;
    if (is_header(block->label) || header_around(pruner, parent) != header) {
      const uint32_t nest = is_header(block->label) ? parent : header_around(pruner, parent);
      exits.sole_nest = !exits.has_nested || nest == exits.sole_nest ? nest : 0;
      exits.has_nested = true;
      exits.has_in_switch |=
          block->breakable != header || ir_last(pruner->ir, block->label)->opcode == OpSwitch;
    } else if (block->successor_count > 1 && !exits.first_fork) {
      exits.first_fork = parent;
    }
  }
  return exits;
}

static void branch_to_sole_target(Ir *ir, Node *terminator) {
  ir_rewrite(ir, terminator, OpBranch, OPERANDS(ir_get(terminator, first_target(terminator))));
}

/* Whether all that breaks out of a switch from inside another construct is in one if, whose arms do
 * not meet again before the switch ends. That is what an early return leaves. */
static bool is_needed_for_one_if(const Pruner *pruner, uint32_t header, Exits exits) {
  const FlowBlock *fork = &pruner->blocks[exits.sole_nest], *end = &pruner->blocks[fork->merge];
  if (!fork->merge || !is_header(fork->label) || fork->continue_target ||
      ir_last(pruner->ir, fork->label)->opcode != OpBranchConditional ||
      header_around(pruner, exits.sole_nest) != header || end->parent_count != 1 ||
      (exits.first_fork && exits.first_fork < exits.sole_nest))
    return false;
  const FlowBlock *last = &pruner->blocks[pruner->o->flow.edges.items[end->first_parent]];
  return end->is_reached && (last == fork || last->successor_count == 1);
}

/* A construct that neither forks nor loops at its header is needed only for what breaks out of it.
 */
static void dissolve(Pruner *pruner, uint32_t header) {
  Ir *ir = pruner->ir;
  const FlowBlock *block = &pruner->blocks[header];
  Node *label = block->label, *terminator = ir_last(ir, label);
  const Node *merge = pruner->blocks[block->merge].label;
  const Exits exits = pruner->o->is_structured ? find_exits(pruner, header) : (Exits){0};
  if (exits.has_nested && !is_loop_header(label) && terminator->opcode == OpSwitch) {
    if (!is_needed_for_one_if(pruner, header, exits)) return;
    ir_drop_merge(label);
    branch_to_sole_target(ir, terminator);
    ir_set(pruner->blocks[exits.sole_nest].label, LABEL_MERGE, as_id(merge));
  } else if (exits.has_nested && is_loop_header(label)) {
    if (exits.has_in_switch || block->successor_count > 1) return;
    ir_make_selection(ir, label, merge);
    ir_rewrite(ir, terminator, OpSwitch,
               OPERANDS(as_id(ir_uint(ir, 0)), ir_get(terminator, first_target(terminator))));
  } else {
    ir_drop_merge(label);
    if (block->successor_count == 1) branch_to_sole_target(ir, terminator);
    if (exits.first_fork)
      ir_make_selection(ir, pruner->blocks[exits.first_fork].label, merge);
    else
      pruner->fates[header] = DISSOLVED;
  }
  pruner->has_changed = true;
}

static bool is_spent(const Pruner *pruner, const FlowBlock *header) {
  const FlowBlock *blocks = pruner->blocks;
  if (!pruner->o->is_structured)
    return !blocks[header->merge].is_reached ||
           (header->continue_target
                ? !header->has_back_edge || !blocks[header->continue_target].is_reached
                : header->successor_count == 1);
  return header->continue_target ? !blocks[header->continue_target].is_reached
                                 : header->successor_count == 1;
}

/* Where a stub leads: a continue construct may have no way out but its back edge. */
static Node *stub_target(const Pruner *pruner, uint32_t number) {
  const FlowBlock *around = &pruner->blocks[header_around(pruner, number)];
  if (!around->label || !is_header(around->label)) return NULL;
  if (is_loop_header(around->label) && number >= around->continue_target) return around->label;
  return pruner->blocks[number].is_continuing ? pruner->blocks[around->merge].label : NULL;
}

static void make_stub(Pruner *pruner, uint32_t number) {
  Ir *ir = pruner->ir;
  Node *label = pruner->blocks[number].label;
  const Node *target = stub_target(pruner, number), *only = ir_first(ir, label);
  if (!is_header(label) && (target ? only->opcode == OpBranch && ir_operand(ir, only, 0) == target
                                   : only->opcode == OpUnreachable))
    return;
  ir_drop_merge(label);
  FOR_EACH_CHILD(node, ir, label) ir_remove(ir, node);
  if (target)
    ir_emit(cursor_at_end(ir, label), OpBranch, NULL, OPERANDS(as_id(target)));
  else
    ir_emit(cursor_at_end(ir, label), OpUnreachable, NULL, NO_OPERANDS);
  pruner->has_changed = true;
}

static void name_block(Pruner *pruner, const Node *header, uint32_t operand) {
  const uint32_t number = flow_number(&pruner->o->flow, ir_operand(pruner->ir, header, operand));
  if (number && !pruner->blocks[number].is_reached) pruner->fates[number] = NAMED;
}

static void remove_unlisted(Optimizer *o) {
  if (o->flow.unlisted_count)
    FOR_EACH_CHILD(label, o->ir, o->function)
      if (!flow_number(&o->flow, label)) ir_remove(o->ir, label);
}

static bool needs_settling(const Pruner *pruner) {
  const Flow *flow = &pruner->o->flow;
  for (const FlowBlock *block = flow->blocks + 1; block <= flow->blocks + flow->count; block++)
    if (!block->is_reached || (block->merge && is_spent(pruner, block))) return true;
  return false;
}

/* Whether it changed any edge or construct. */
static bool settle_blocks(Optimizer *o) {
  const uint32_t count = o->flow.count;
  Pruner pruner = {.o = o, .ir = o->ir, .blocks = o->flow.blocks};
  if (!needs_settling(&pruner)) return false;
  pruner.fates = ARENA_NEW(&o->scratch, uint8_t, (size_t)count + 1);
  if (!pruner.fates) return false;
  for (uint32_t number = count; number; number--) {
    const FlowBlock *block = &pruner.blocks[number];
    if (block->is_reached && block->merge && is_spent(&pruner, block)) dissolve(&pruner, number);
  }
  for (uint32_t number = ENTRY_BLOCK; number <= count; number++) {
    const FlowBlock *block = &pruner.blocks[number];
    if (block->is_reached) {
      if (is_header(block->label)) name_block(&pruner, block->label, LABEL_MERGE);
      if (is_loop_header(block->label)) name_block(&pruner, block->label, LABEL_CONTINUE);
    } else if (pruner.fates[number] == NAMED) {
      make_stub(&pruner, number);
    } else {
      ir_remove(o->ir, block->label);
      pruner.has_changed = true;
    }
  }
  return pruner.has_changed;
}

Node *sole_value(const Optimizer *o, const Node *phi) {
  Node *sole = NULL;
  for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
    Node *value = ir_operand(o->ir, phi, i);
    if (value == phi || value == sole ||
        !o->flow.blocks[flow_number(&o->flow, ir_operand(o->ir, phi, i + 1))].is_reached)
      continue;
    if (sole) return NULL;
    sole = value;
  }
  return sole;
}

/* `awaited` says of each block which phi still needs a value from it. */
static void mend_phi(Optimizer *o, Node *phi, const FlowBlock *block, Ref *awaited) {
  Ir *ir = o->ir;
  const Flow *flow = &o->flow;
  uint32_t kept = 0;
  FOR_EACH_PARENT(parent, flow, block) awaited[parent] = phi->self;
  for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
    const Node *value = ir_operand(ir, phi, i), *label = ir_operand(ir, phi, i + 1);
    const uint32_t parent = flow_number(flow, label);
    if (awaited[parent] != phi->self || (!flow->blocks[parent].is_reached && !ir_is_global(value)))
      continue;
    awaited[parent] = 0;
    ir_set(phi, kept++, as_id(value));
    ir_set(phi, kept++, as_id(label));
  }
  if (kept == phi->count && kept == 2 * block->parent_count) return;
  ir_truncate(phi, kept);
  Node *sole = kept == 2 * block->parent_count || block->has_back_edge ? NULL : sole_value(o, phi);
  FOR_EACH_PARENT(parent, flow, block) {
    if (awaited[parent] != phi->self) continue;
    if (flow->blocks[parent].is_reached) sole = NULL;
    ir_add_to_phi(ir, phi, ir_undef(ir, ir_type(ir, phi)), flow->blocks[parent].label);
  }
  o->wants_simplify |= sole || phi->count == 2;
}

static void mend_phis(Optimizer *o) {
  Ref *awaited = ARENA_NEW(&o->scratch, Ref, (size_t)o->flow.count + 1);
  for (uint32_t number = ENTRY_BLOCK; awaited && number <= o->flow.count; number++)
    FOR_EACH_PHI(phi, o->ir, o->flow.blocks[number].label)
      mend_phi(o, phi, &o->flow.blocks[number], awaited);
}

bool refresh_flow(Optimizer *o) {
  if (has_failed(o)) return false;
  if (!o->is_flow_stale) return !o->flow.is_tangled;
  arena_reset(&o->scratch);
  if (!flow_build(&o->flow, o->ir, o->function)) return false;
  remove_unlisted(o);
  if (!o->flow.is_tangled && settle_blocks(o)) {
    if (!flow_build(&o->flow, o->ir, o->function)) return false;
    remove_unlisted(o);
  }
  o->is_flow_stale = false;
  mend_phis(o);
  verify_function(o);
  return !o->flow.is_tangled && !has_failed(o);
}

void order_blocks(Optimizer *o) {
  refresh_flow(o);
  if (o->is_flow_stale || o->flow.is_misordered || has_failed(o)) return;
  Node *next = ir_first(o->ir, o->function);
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++) {
    Node *label = o->flow.blocks[number].label;
    if (label == next)
      next = ir_next(o->ir, next);
    else
      ir_insert(o->ir, o->function, next, label);
  }
}
