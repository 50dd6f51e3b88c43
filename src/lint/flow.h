/* The shape of one function's control flow, structured or not. Blocks go by their nodes in its Cfg.
 *
 * A Flow starts as all zeros, and reuses its memory for each function. */
#ifndef LINT_FLOW_H
#define LINT_FLOW_H

#include "analysis/dominators.h"
#include "lint/graph.h"

/* A list of blocks, linked through Flow.links. */
typedef struct {
  uint32_t block, next;
} BlockLink;

typedef struct {
  uint32_t frontier;    /* a list: where its dominance ends */
  uint32_t controllers; /* a list: the blocks whose branches decide whether it runs */
  uint32_t loop;        /* the header of the innermost loop around it, or 0 */
  /* Of a loop's header. */
  uint32_t outer_loop;
  uint32_t outermost_known;         /* while loops are being found */
  uint32_t loop_number, loop_count; /* it and the loops inside it have a run of numbers */
} FlowBlock;

typedef struct {
  Cfg cfg;
  Dominators dominators;
  /* In the reversed graph, a block's node is 1 more and ENTRY_NODE is the function's end. A discard
   * is no end: those who are left after it go on together. */
  Cfg reversed;
  Dominators post_dominators;
  FlowBlock *blocks;
  LIST(BlockLink) links; /* entry 0 ends a list */
  Scratch block_memory;
} Flow;

/* False if the function has no sound graph, or if `graph` has stopped. Without `in_full` it finds
 * only dominators and frontiers. */
bool flow_analyze(Flow *flow, Graph *graph, const Module *module, uint32_t function, bool in_full);

/* Puts a block at the front of a list. */
void flow_add_to_list(Flow *flow, Graph *graph, uint32_t *list, uint32_t block);

#define FOR_EACH_LISTED(link, flow, list)                                                          \
  for (BlockLink link = (flow)->links.items[list]; (link).block;                                   \
       (link) = (flow)->links.items[(link).next])

/* Whether an edge is a branch out of a block that can run. */
static inline bool is_taken(const Flow *flow, const CfgEdge *edge) {
  return edge->is_branch && is_reached(&flow->dominators, edge->from);
}

static inline bool is_discard(uint32_t opcode) {
  return opcode == OpKill || opcode == OpTerminateInvocation;
}

static inline bool is_function_end(uint32_t terminator) {
  return !opcode_is(terminator, CLASS(BRANCH)) && !is_discard(terminator) &&
         terminator != OpUnreachable;
}

/* Whether some path from a block gets to the function's end. */
static inline bool goes_on(const Flow *flow, uint32_t block) {
  return is_reached(&flow->post_dominators, block + 1);
}

/* The first block where all such paths meet again, or 0 for the end. For a block that goes on. */
static inline uint32_t meeting_after(const Flow *flow, uint32_t block) {
  return flow->post_dominators.nodes[block + 1].parent - 1;
}

static inline bool is_in_loop(const Flow *flow, uint32_t block, uint32_t header) {
  const FlowBlock *own = &flow->blocks[flow->blocks[block].loop], *loop = &flow->blocks[header];
  return own->loop_number - loop->loop_number < loop->loop_count;
}

#endif
