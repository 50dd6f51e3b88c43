/* The control-flow graph of one function.
 *
 * Its nodes are the function's blocks, numbered from 1 in module order; 0 means none. Beside the
 * branches it has the edges that merge instructions declare. A Cfg starts as all zeros, and reuses
 * its memory for each function that it is built for. */
#ifndef ANALYSIS_CFG_H
#define ANALYSIS_CFG_H

#include "base/scratch.h"
#include "module/module.h"

enum { ENTRY_NODE = 1 };

typedef struct {
  uint32_t from, to;
  uint32_t next_in; /* the next edge with the same `to`, or 0 */
  bool is_branch;   /* otherwise it leads to a merge block or a continue target */
} CfgEdge;

typedef struct {
  uint32_t first_out, end_out; /* a range of edges: merge, continue, then each branch target once */
  uint32_t first_in;           /* an edge, or 0 */
  uint32_t parent_count;       /* of the distinct blocks that branch here */
  uint32_t last_parent;
  uint32_t merge, continue_target; /* what its merge instruction names */
  uint32_t terminator;             /* an opcode */
} CfgNode;

typedef struct {
  uint32_t count;
  uint32_t base; /* add it to a node to get its index in Module.blocks */
  CfgNode *nodes;
  LIST(CfgEdge) edges; /* entry 0 means none */
  Scratch memory;
} Cfg;

/* False if memory ran out, or if the function has no sound graph: a block lacks its terminator, a
 * merge instruction is out of place, or a target is no block of the function. */
bool cfg_build(Cfg *cfg, Arena *arena, const Module *module, uint32_t function);

/* For a graph that comes from no module. Add all the edges out of a node in one run. Both are
 * false if memory ran out. */
bool cfg_start(Cfg *cfg, Arena *arena, uint32_t count);
bool cfg_add_edge(Cfg *cfg, Arena *arena, uint32_t from, uint32_t to, bool is_branch);

/* The node that a label opens, or 0 for any other id. */
static inline uint32_t cfg_node_of(const Cfg *cfg, const Module *module, uint32_t id) {
  const Def *def = def_of(module, id);
  const uint32_t node = def->index - cfg->base;
  return def->opcode == OpLabel && node - 1 < cfg->count ? node : 0;
}

static inline const Block *cfg_block(const Cfg *cfg, const Module *module, uint32_t node) {
  return &module->blocks.items[cfg->base + node];
}

#define FOR_EACH_EDGE_OUT(edge, cfg, node)                                                         \
  for (const CfgEdge *edge = (cfg)->edges.items + (cfg)->nodes[node].first_out,                    \
                     *edge##_end = (cfg)->edges.items + (cfg)->nodes[node].end_out;                \
       (edge) < edge##_end; (edge)++)

#define FOR_EACH_EDGE_IN(edge, cfg, node)                                                          \
  for (const CfgEdge *edge = (cfg)->edges.items + (cfg)->nodes[node].first_in; (edge)->to;         \
       (edge) = (cfg)->edges.items + (edge)->next_in)

/* The words of one literal and its label in an OpSwitch. The first label is at 2 + this. */
static inline uint32_t switch_stride(const Module *module, Inst inst) {
  uint32_t word = 4;
  while (word < inst.count && !is_id_word(module, inst, word)) word++;
  return word - 2;
}

/* Whether a merge instruction can declare a terminator's construct. */
static inline bool merge_suits(uint32_t merge, uint32_t terminator) {
  return terminator == OpBranchConditional ||
         terminator == (merge == OpLoopMerge ? OpBranch : OpSwitch);
}

#endif
