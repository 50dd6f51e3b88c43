#include "lint/flow.h"

void flow_add_to_list(Flow *flow, Graph *graph, uint32_t *list, uint32_t block) {
  if (take_step(graph) && LIST_ADD(graph->arena, flow->links, (BlockLink){block, *list}))
    *list = flow->links.count - 1;
}

/* The frontiers of the reversed graph are the controllers. */
static void find_frontiers(Flow *flow, Graph *graph, bool is_reversed) {
  const Cfg *cfg = is_reversed ? &flow->reversed : &flow->cfg;
  const Dominators *tree = is_reversed ? &flow->post_dominators : &flow->dominators;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++) {
    FOR_EACH_EDGE_IN(edge, cfg, node) {
      if (!edge->is_branch || !is_reached(tree, edge->from)) continue;
      for (uint32_t above = edge->from; above != tree->nodes[node].parent && !has_stopped(graph);
           above = tree->nodes[above].parent) {
        FlowBlock *block = &flow->blocks[above - is_reversed];
        uint32_t *list = is_reversed ? &block->controllers : &block->frontier;
        if (flow->links.items[*list].block == node - is_reversed) break;
        flow_add_to_list(flow, graph, list, node - is_reversed);
      }
    }
  }
}

static bool reverse(Flow *flow, Arena *arena) {
  const Cfg *cfg = &flow->cfg;
  if (!cfg_start(&flow->reversed, arena, cfg->count + 1)) return false;
  for (uint32_t block = ENTRY_NODE; block <= cfg->count; block++)
    if (is_reached(&flow->dominators, block) && is_function_end(cfg->nodes[block].terminator))
      cfg_add_edge(&flow->reversed, arena, ENTRY_NODE, block + 1, true);
  for (uint32_t block = ENTRY_NODE; block <= cfg->count; block++)
    FOR_EACH_EDGE_IN(edge, cfg, block)
      if (is_taken(flow, edge))
        cfg_add_edge(&flow->reversed, arena, block + 1, edge->from + 1, true);
  return !arena->failed &&
         dominators_build(&flow->post_dominators, arena, &flow->reversed, BRANCH_PATHS);
}

/* The header of the outermost loop around a block that is known so far, or else the block. */
static uint32_t outermost(FlowBlock *blocks, uint32_t block) {
  uint32_t top = block;
  while (blocks[top].outermost_known) top = blocks[top].outermost_known;
  for (uint32_t next; block != top; block = next) {
    next = blocks[block].outermost_known;
    blocks[block].outermost_known = top;
  }
  return top;
}

static void push_parents(const Flow *flow, Graph *graph, uint32_t block, uint32_t header) {
  FOR_EACH_EDGE_IN(edge, &flow->cfg, block)
    if (edge->is_branch && dominates(&flow->dominators, header, edge->from))
      LIST_ADD(graph->arena, graph->pending, edge->from);
}

/* Walks back from the branches to a header. The loops inside are known, and count as one block. */
static void find_loop(Flow *flow, Graph *graph, uint32_t header) {
  FlowBlock *blocks = flow->blocks;
  WordList *pending = &graph->pending;
  pending->count = 0;
  push_parents(flow, graph, header, header);
  if (!pending->count) return;
  blocks[header].loop = header;
  blocks[header].loop_count = 1;
  while (pending->count) {
    const uint32_t block = outermost(blocks, pending->items[--pending->count]);
    if (block == header) continue;
    blocks[block].outermost_known = header;
    if (blocks[block].loop) {
      blocks[block].outer_loop = header;
      blocks[block].loop_number = blocks[header].loop_count; /* from its outer loop's, for now */
      blocks[header].loop_count += blocks[block].loop_count;
    } else {
      blocks[block].loop = header;
    }
    push_parents(flow, graph, block, header);
  }
}

static void find_loops(Flow *flow, Graph *graph) {
  const Dominators *tree = &flow->dominators;
  for (uint32_t place = 1; place <= tree->reached; place++)
    find_loop(flow, graph, tree->finished[place]);
  for (uint32_t place = tree->reached, next_number = 1; place; place--) {
    FlowBlock *block = &flow->blocks[tree->finished[place]];
    if (block->outer_loop) {
      block->loop_number += flow->blocks[block->outer_loop].loop_number;
    } else if (block->loop_count) {
      block->loop_number = next_number;
      next_number += block->loop_count;
    }
  }
}

bool flow_analyze(Flow *flow, Graph *graph, const Module *module, uint32_t function, bool in_full) {
  Arena *arena = graph->arena;
  if (!cfg_build(&flow->cfg, arena, module, function) ||
      !dominators_build(&flow->dominators, arena, &flow->cfg, BRANCH_PATHS))
    return false;
  const size_t slots = (size_t)flow->cfg.count + 1;
  flow->blocks = SCRATCH_RAW(arena, &flow->block_memory, FlowBlock, slots);
  flow->links.count = 0;
  if (!flow->blocks || !LIST_ADD(arena, flow->links, (BlockLink){0})) return false;
  memset(flow->blocks, 0, slots * sizeof(FlowBlock));
  find_frontiers(flow, graph, false);
  if (in_full && reverse(flow, arena)) {
    find_frontiers(flow, graph, true);
    find_loops(flow, graph);
  }
  return !has_stopped(graph);
}
