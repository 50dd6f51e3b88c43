/* Links control flow: which branches decide that a block runs, by which edge it is entered, when a
 * loop is left, and who is discarded. */
#include "lint/linter.h"

/* How many loops a branch or a value is followed out of, and how many guards are looked behind. */
enum { MOST_LEVELS = 8 };

static uint32_t node_in(Linter *linter, uint32_t *place, Role role, uint32_t at) {
  if (!*place) *place = graph_add_node(&linter->graph, role, at, 0);
  return *place;
}

static uint32_t runs(Linter *linter, uint32_t block) {
  return node_in(linter, &linter->facts[block].runs, ROLE_PLAIN, 0);
}

/* 0 for a block with only one way to go. */
static uint32_t branch(Linter *linter, uint32_t block) {
  const uint32_t opcode = linter->flow.cfg.nodes[block].terminator;
  if (opcode != OpBranchConditional && opcode != OpSwitch) return 0;
  return node_in(linter, &linter->facts[block].branch, ROLE_BRANCH,
                 cfg_block(&linter->flow.cfg, linter->module, block)->terminator);
}

/* Both nodes may be new, and their numbers may not depend on the compiler's order of arguments. */
static void link_branch(Linter *linter, uint32_t block, uint32_t dependent) {
  link_nodes(&linter->graph, branch(linter, block), dependent);
}

static uint32_t loop_exit(Linter *linter, uint32_t header) {
  const Block *block = cfg_block(&linter->flow.cfg, linter->module, header);
  return node_in(linter, &linter->facts[header].loop_exit, ROLE_LOOP_EXIT, block->terminator);
}

uint32_t way_in(Linter *linter, uint32_t block) {
  if (linter->facts[block].ways_in < 2) return 0;
  return node_in(linter, &linter->facts[block].way_in, ROLE_PLAIN, 0);
}

static uint32_t survivors(Linter *linter, uint32_t block) {
  if (!is_on(linter, LINT_DISCARD)) return 0;
  return node_in(linter, &linter->facts[block].survivors, ROLE_PLAIN, 0);
}

static void count_up(uint8_t *count, bool counts) { *count += counts && *count < 2; }

/* A block comes here after those that it leads to, loops aside. */
static void count_ways(Linter *linter, uint32_t block) {
  const Flow *flow = &linter->flow;
  BlockFacts *facts = &linter->facts[block];
  if (is_discard(flow->cfg.nodes[block].terminator))
    facts->discard = cfg_block(&flow->cfg, linter->module, block)->terminator;
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, block) {
    if (!edge->is_branch) continue;
    BlockFacts *next = &linter->facts[edge->to];
    count_up(&next->ways_in, !leads_back(&flow->dominators, edge));
    count_up(&facts->ways_on, goes_on(flow, edge->to));
    count_up(&facts->long_ways_on,
             goes_on(flow, edge->to) && !is_function_end(flow->cfg.nodes[edge->to].terminator));
    if (!goes_on(flow, block) && next->discard) facts->discard = next->discard;
  }
}

static void link_runs(Linter *linter, uint32_t block) {
  const Flow *flow = &linter->flow;
  Graph *graph = &linter->graph;
  const uint32_t node = runs(linter, block), above = flow->dominators.nodes[block].parent;
  if (!above ||
      (goes_on(flow, block) && dominates(&flow->post_dominators, block + 1, ENTRY_NODE + 1)))
    link_nodes(graph, linter->summary->runs, node);
  FOR_EACH_LISTED(controller, flow, flow->blocks[block].controllers) {
    link_nodes(graph, branch(linter, controller.block), node);
    link_nodes(graph, runs(linter, controller.block), node);
  }
  if (goes_on(flow, block) || !above) return;
  /* With no end for paths to meet at, only the nearest branch is sure to matter. */
  link_nodes(graph, runs(linter, above), node);
  const CfgNode *dominator = &flow->cfg.nodes[above];
  if (linter->facts[block].ways_in < 2 && dominator->merge != block)
    link_nodes(graph, branch(linter, above), node);
}

/* Paths that meet at a block parted at its dominator, or at a branch that is close before it, or at
 * one whose paths all lead there. */
static void link_ways_in(Linter *linter, uint32_t block) {
  const Flow *flow = &linter->flow;
  BlockFacts *facts = linter->facts;
  const uint32_t above = flow->dominators.nodes[block].parent;
  if (facts[block].ways_on > 1) {
    const uint32_t meeting = meeting_after(flow, block);
    link_branch(linter, block, meeting ? way_in(linter, meeting) : linter->way_out);
  }
  if (facts[block].ways_in < 2) {
    if (above) facts[block].guard = facts[above].long_ways_on > 1 ? above : facts[above].guard;
    return;
  }
  link_branch(linter, above, way_in(linter, block));
  FOR_EACH_EDGE_IN(edge, &flow->cfg, block) {
    if (!is_taken(flow, edge) || leads_back(&flow->dominators, edge)) continue;
    const uint32_t parting = facts[edge->from].ways_on > 1 ? edge->from : facts[edge->from].guard;
    if (parting && dominates(&flow->dominators, above, parting))
      link_branch(linter, parting, way_in(linter, block));
  }
}

static void link_loop_exits(Linter *linter, uint32_t block) {
  const Flow *flow = &linter->flow;
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, block) {
    if (!edge->is_branch || !goes_on(flow, edge->to)) continue;
    uint32_t loop = flow->blocks[block].loop;
    for (int level = 0; loop && level < MOST_LEVELS && !is_in_loop(flow, edge->to, loop); level++) {
      uint32_t decider = block;
      for (int step = 0; step < MOST_LEVELS && is_in_loop(flow, decider, loop); step++) {
        link_branch(linter, decider, loop_exit(linter, loop));
        decider = linter->facts[decider].guard;
      }
      loop = flow->blocks[loop].outer_loop;
    }
  }
}

void link_control(Linter *linter) {
  if (!tracks_divergence(linter)) return;
  const Dominators *tree = &linter->flow.dominators;
  uint32_t return_count = 0;
  for (uint32_t place = 1; place <= tree->reached; place++) {
    count_ways(linter, tree->finished[place]);
    return_count +=
        opcode_is(linter->flow.cfg.nodes[tree->finished[place]].terminator, CLASS(RETURN));
  }
  linter->way_out = return_count > 1 ? graph_add_node(&linter->graph, ROLE_PLAIN, 0, 0) : 0;
  linter->summary->runs = graph_add_node(&linter->graph, ROLE_PLAIN, 0, 0);
  linter->summary->survivors_before = survivors(linter, ENTRY_NODE);
  for (uint32_t place = tree->reached; place; place--) {
    const uint32_t block = tree->finished[place];
    link_runs(linter, block);
    link_ways_in(linter, block);
    link_loop_exits(linter, block);
    survivors(linter, block);
  }
}

void link_use(Linter *linter, uint32_t from, uint32_t to, uint32_t block) {
  const Flow *flow = &linter->flow;
  link_nodes(&linter->graph, from, to);
  const uint32_t made_in = node_at(linter, from)->block - flow->cfg.base;
  if (made_in - 1 >= flow->cfg.count) return;
  uint32_t loop = flow->blocks[made_in].loop;
  for (int level = 0; loop && level < MOST_LEVELS && !is_in_loop(flow, block, loop); level++) {
    link_nodes(&linter->graph, loop_exit(linter, loop), to);
    loop = flow->blocks[loop].outer_loop;
  }
}

static void pass_survivors_on(Linter *linter) {
  const Flow *flow = &linter->flow;
  Graph *graph = &linter->graph;
  const uint32_t block = linter->block;
  uint32_t discard = 0, left = 0;
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, block)
    if (edge->is_branch && linter->facts[edge->to].discard)
      discard = linter->facts[edge->to].discard;
  if (discard && goes_on(flow, block)) {
    left = graph_add_node(graph, ROLE_DISCARD, discard, 0);
    link_nodes(graph, branch(linter, block), left);
    link_nodes(graph, runs(linter, block), left);
  }
  FOR_EACH_EDGE_OUT(edge, &flow->cfg, block) {
    if (!edge->is_branch) continue;
    link_nodes(graph, linter->survivors, survivors(linter, edge->to));
    if (goes_on(flow, edge->to)) link_nodes(graph, left, survivors(linter, edge->to));
  }
}

void leave_block(Linter *linter, Inst terminator) {
  if (!tracks_divergence(linter)) return;
  if (terminator.opcode == OpBranchConditional || terminator.opcode == OpSwitch)
    link_operand(linter, terminator.words[1], branch(linter, linter->block));
  if (!is_on(linter, LINT_DISCARD)) return;
  linter->summary->may_discard |= is_discard(terminator.opcode);
  if (opcode_is(terminator.opcode, CLASS(RETURN)))
    link_nodes(&linter->graph, linter->survivors,
               node_in(linter, &linter->summary->survivors_after, ROLE_PLAIN, 0));
  pass_survivors_on(linter);
}
