/* Dominators of random graphs, against the definition: A dominates B if B is out of reach without
 * A. */
#include "analysis/dominators.h"
#include "check.h"

enum { MOST_NODES = 40, GRAPHS = 1500, CHAIN_LENGTH = 100000 };

static uint64_t reached_without(const Cfg *cfg, Paths paths, uint32_t removed) {
  uint64_t reached = removed == ENTRY_NODE ? 0 : 1u << ENTRY_NODE;
  for (uint64_t before = 0; before != reached;) {
    before = reached;
    for (uint32_t i = 1; i < cfg->edges.count; i++) {
      const CfgEdge *edge = &cfg->edges.items[i];
      if (reached >> edge->from & 1 && edge->to != removed &&
          (edge->is_branch || paths == STRUCTURED_PATHS))
        reached |= (uint64_t)1 << edge->to;
    }
  }
  return reached;
}

/* Edges to nearby nodes make the tree deep, and the others make the graph irreducible. */
static void make_graph(Cfg *cfg, Arena *arena, uint64_t *random) {
  const uint32_t count = 1 + random_below(random, MOST_NODES), spread = 2 + random_below(random, 8);
  ASSERT(cfg_start(cfg, arena, count));
  for (uint32_t from = 1; from <= count; from++)
    for (uint32_t left = 1 + random_below(random, 3); left; left--) {
      const uint32_t step = random_below(random, random_below(random, 4) ? spread : count);
      ASSERT(cfg_add_edge(cfg, arena, from, 1 + (from + step) % count, random_below(random, 5)));
    }
}

static void compare_with_definition(const Dominators *tree, const Cfg *cfg, Paths paths) {
  const uint64_t reached = reached_without(cfg, paths, 0);
  ASSERT(tree->reached == count_bits(reached));
  for (uint32_t above = 1; above <= cfg->count; above++) {
    const uint64_t dominated = reached & ~reached_without(cfg, paths, above);
    ASSERT(is_reached(tree, above) == (reached >> above & 1));
    for (uint32_t below = 1; below <= cfg->count; below++) {
      ASSERT(dominates(tree, above, below) == (dominated >> below & 1));
      if (above == below || !(dominated >> below & 1)) continue;
      const uint32_t parent = tree->nodes[below].parent;
      ASSERT(parent != below && dominates(tree, above, parent) && dominates(tree, parent, below));
      ASSERT(tree->nodes[above].finish > tree->nodes[below].finish);
    }
  }
}

/* Each link may also skip to the end or go back to the start, which needs long compressions. */
static void test_long_chain(Dominators *tree, Cfg *cfg, Arena *arena) {
  ASSERT(cfg_start(cfg, arena, CHAIN_LENGTH));
  for (uint32_t from = 1; from < CHAIN_LENGTH; from++)
    ASSERT(cfg_add_edge(cfg, arena, from, from + 1, true) &&
           cfg_add_edge(cfg, arena, from, CHAIN_LENGTH, true) &&
           cfg_add_edge(cfg, arena, from, 2, true));
  ASSERT(dominators_build(tree, arena, cfg, BRANCH_PATHS));
  ASSERT(tree->nodes[CHAIN_LENGTH].parent == ENTRY_NODE);
  ASSERT(tree->nodes[CHAIN_LENGTH - 1].parent == CHAIN_LENGTH - 2);
  ASSERT(dominates(tree, 2, CHAIN_LENGTH - 1) && !dominates(tree, 2, CHAIN_LENGTH));
}

int main(void) {
  Arena arena;
  Cfg cfg = {0};
  Dominators tree = {0};
  uint64_t random = 1;
  arena_init(&arena, NULL, NULL);
  for (uint32_t i = 0; i < GRAPHS; i++) {
    const Paths paths = i % 2 ? BRANCH_PATHS : STRUCTURED_PATHS;
    make_graph(&cfg, &arena, &random);
    if (ASSERT(dominators_build(&tree, &arena, &cfg, paths)))
      compare_with_definition(&tree, &cfg, paths);
  }
  test_long_chain(&tree, &cfg, &arena);
  arena_release(&arena);
  return test_result();
}
