/* Which blocks lie on every path to which, in m log n steps for m edges.
 *
 * A Dominators starts as all zeros, and reuses its memory for each graph that it is built for. */
#ifndef ANALYSIS_DOMINATORS_H
#define ANALYSIS_DOMINATORS_H

#include "analysis/cfg.h"

/* The edges that a path may take. Structural dominance implies the plain sort. */
typedef enum { BRANCH_PATHS, STRUCTURED_PATHS } Paths;

/* All zeros for a node that no path reaches. */
typedef struct {
  uint32_t parent;      /* the immediate dominator; 0 for the entry */
  uint32_t first, size; /* its number in the tree, from 1, and how many its subtree takes */
  uint32_t finish;      /* from 1, when the search left it. Only a back edge does not lower it. */
} DomNode;

typedef struct {
  DomNode *nodes;
  uint32_t *finished; /* the nodes by `finish`. Read backwards, dominators come first. */
  uint32_t reached;
  Scratch node_memory, order_memory, work_memory;
} Dominators;

/* False if memory ran out. */
bool dominators_build(Dominators *tree, Arena *arena, const Cfg *cfg, Paths paths);

static inline bool is_reached(const Dominators *tree, uint32_t node) {
  return tree->nodes[node].first;
}

/* A node dominates itself. False if either is not reached. */
static inline bool dominates(const Dominators *tree, uint32_t above, uint32_t below) {
  return tree->nodes[below].first - tree->nodes[above].first < tree->nodes[above].size;
}

/* For an edge out of a node that is reached: whether it closes a cycle. */
static inline bool leads_back(const Dominators *tree, const CfgEdge *edge) {
  return tree->nodes[edge->to].finish >= tree->nodes[edge->from].finish;
}

#endif
