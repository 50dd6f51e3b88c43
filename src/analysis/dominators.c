/* The method of Lengauer and Tarjan, with path compression. */
#include "analysis/dominators.h"

/* Indexed by the order in which the search finds nodes, as are all the fields but the first two. */
typedef struct {
  uint32_t node;
  uint32_t next_edge;
  uint32_t parent;    /* in the search */
  uint32_t ancestor;  /* the same, shortened by compression */
  uint32_t semi;      /* the semidominator */
  uint32_t best;      /* the one with the lowest `semi` on the way to `ancestor` */
  uint32_t dominator; /* while it waits in a bucket: the next one there */
  uint32_t bucket;    /* the first one that has this as its `semi`, and waits */
} Visit;

static Visit new_visit(const Cfg *cfg, uint32_t node, uint32_t number, uint32_t parent) {
  return (Visit){node, cfg->nodes[node].first_out, parent, parent, number, number, 0, 0};
}

/* Until the tree is numbered, DomNode.first holds a node's place among the visits. */
static void search(Dominators *tree, Visit *visits, const Cfg *cfg, Paths paths) {
  uint32_t found = 1, finished = 0;
  visits[1] = new_visit(cfg, ENTRY_NODE, 1, 0);
  tree->nodes[ENTRY_NODE].first = 1;
  for (uint32_t current = 1; current;) {
    Visit *visit = &visits[current];
    if (visit->next_edge == cfg->nodes[visit->node].end_out) {
      tree->finished[++finished] = visit->node;
      tree->nodes[visit->node].finish = finished;
      current = visit->parent;
      continue;
    }
    const CfgEdge *edge = &cfg->edges.items[visit->next_edge++];
    if (tree->nodes[edge->to].first || !(edge->is_branch || paths == STRUCTURED_PATHS)) continue;
    tree->nodes[edge->to].first = ++found;
    visits[found] = new_visit(cfg, edge->to, found, current);
    current = found;
  }
  tree->reached = found;
}

/* Turning the links round on the way up takes the place of a stack. */
static void compress(Visit *visits, uint32_t start, uint32_t root_limit) {
  uint32_t below = 0, top = start;
  while (visits[top].ancestor > root_limit) {
    const uint32_t above = visits[top].ancestor;
    visits[top].ancestor = below;
    below = top;
    top = above;
  }
  while (below) {
    Visit *visit = &visits[below];
    const uint32_t next = visit->ancestor;
    if (visits[visits[top].best].semi < visits[visit->best].semi) visit->best = visits[top].best;
    visit->ancestor = visits[top].ancestor;
    top = below;
    below = next;
  }
}

/* The visit with the lowest semidominator, from `start` up to the first that is not yet linked. */
static inline uint32_t best_above(Visit *visits, uint32_t start, uint32_t root_limit) {
  if (visits[start].ancestor > root_limit) compress(visits, start, root_limit);
  return visits[start].best;
}

static void find_dominators(const Dominators *tree, Visit *visits, const Cfg *cfg, Paths paths) {
  for (uint32_t current = tree->reached; current; current--) {
    Visit *visit = &visits[current];
    for (uint32_t waiting = visit->bucket, next; waiting; waiting = next) {
      const uint32_t best = best_above(visits, waiting, current);
      next = visits[waiting].dominator;
      visits[waiting].dominator = visits[best].semi < current ? best : current;
    }
    FOR_EACH_EDGE_IN(edge, cfg, visit->node) {
      uint32_t semi = tree->nodes[edge->from].first;
      if (!semi || !(edge->is_branch || paths == STRUCTURED_PATHS)) continue;
      if (semi > current) semi = visits[best_above(visits, semi, current)].semi;
      if (semi < visit->semi) visit->semi = semi;
    }
    if (visit->semi == visit->parent || current == 1) {
      visit->dominator = visit->parent;
    } else {
      visit->dominator = visits[visit->semi].bucket;
      visits[visit->semi].bucket = current;
    }
  }
  for (uint32_t current = 2; current <= tree->reached; current++) {
    Visit *visit = &visits[current];
    if (visit->dominator != visit->semi) visit->dominator = visits[visit->dominator].dominator;
  }
}

static void number_tree(Dominators *tree, Visit *visits) {
  for (uint32_t current = tree->reached; current > 1; current--) {
    DomNode *node = &tree->nodes[visits[current].node];
    node->parent = visits[visits[current].dominator].node;
    tree->nodes[node->parent].size += ++node->size;
  }
  tree->nodes[ENTRY_NODE].size++;
  visits[1].best = 2; /* from here on: the next number that is free in its subtree */
  for (uint32_t current = 2; current <= tree->reached; current++) {
    DomNode *node = &tree->nodes[visits[current].node];
    uint32_t *next_free = &visits[visits[current].dominator].best;
    node->first = *next_free;
    *next_free += node->size;
    visits[current].best = node->first + 1;
  }
}

bool dominators_build(Dominators *tree, Arena *arena, const Cfg *cfg, Paths paths) {
  const size_t slots = (size_t)cfg->count + 1;
  Visit *visits = SCRATCH_RAW(arena, &tree->work_memory, Visit, slots);
  tree->nodes = SCRATCH_RAW(arena, &tree->node_memory, DomNode, slots);
  tree->finished = SCRATCH_RAW(arena, &tree->order_memory, uint32_t, slots);
  if (!visits || !tree->nodes || !tree->finished) return false;
  memset(tree->nodes, 0, slots * sizeof(DomNode));
  search(tree, visits, cfg, paths);
  find_dominators(tree, visits, cfg, paths);
  number_tree(tree, visits);
  return true;
}
