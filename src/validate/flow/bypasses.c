#include "validate/flow/bypasses.h"

enum { FREE_STEPS = 1 << 20, STEPS_PER_WORD = 4 };

typedef struct {
  uint32_t visit;        /* the last search to come here */
  const CfgEdge *onward; /* on a shortest way to where the backward search began */
} Trace;

typedef struct {
  Trace *traces; /* by node */
  uint32_t *queue, queued;
  uint32_t visit;
  int64_t steps_left;
} Search;

static void enqueue(Search *search, uint32_t node) {
  search->traces[node].visit = search->visit;
  search->queue[search->queued++] = node;
}

static bool is_visited(const Search *search, uint32_t node) {
  return search->traces[node].visit == search->visit;
}

/* NULL if memory or the budget has run out. */
static Search *start_search(Checker *c, uint32_t node) {
  static const char key = 0;
  Search *search = kept_state(c, &key, sizeof *search);
  if (search && !search->visit) {
    search->traces = ARENA_NEW(c->arena, Trace, c->module->blocks.count);
    search->queue = ARENA_RAW(c->arena, uint32_t, c->module->blocks.count);
    search->steps_left = FREE_STEPS + (int64_t)STEPS_PER_WORD * c->module->binary.count;
  }
  if (!search || c->arena->failed || search->steps_left < 0) return NULL;
  search->visit++;
  search->queued = 0;
  enqueue(search, node);
  return search;
}

/* Goes backward from the search's start to the nearest block that dominates `avoided`, where the
 * ways to the two part. Gives that block, or 0. */
static uint32_t find_fork(const Checker *c, Search *search, Paths paths, uint32_t avoided) {
  const Dominators *tree = paths == BRANCH_PATHS ? &c->flow->plain : &c->flow->structural;
  for (uint32_t done = 0; done < search->queued; done++) {
    const uint32_t node = search->queue[done];
    if (node == ENTRY_NODE || dominates(tree, node, avoided)) return node;
    FOR_EACH_EDGE_IN(edge, &c->flow->cfg, node) {
      search->steps_left--;
      if ((paths == BRANCH_PATHS && !edge->is_branch) || edge->from == avoided ||
          !is_reached(tree, edge->from) || is_visited(search, edge->from))
        continue;
      enqueue(search, edge->from);
      search->traces[edge->from].onward = edge;
    }
  }
  return 0;
}

void note_bypass(Checker *c, uint32_t avoided, uint32_t node) {
  Search *search = c->findings.latest && plain_dominators(c) ? start_search(c, node) : NULL;
  const uint32_t fork = search ? find_fork(c, search, BRANCH_PATHS, avoided) : 0;
  if (!fork || fork == node) return;
  Steps path = {0};
  for (uint32_t step = fork; step != node; step = search->traces[step].onward->to)
    add_step(&path, label_id(c, step));
  add_step(&path, label_id(c, node));
  note(c, terminator_inst(c, fork), "the path %L misses %I; it turns off", &path,
       label_id(c, avoided));
}

/* Visits what the search's start leads to, short of going round a loop or past its merge block. */
static void visit_construct(const Checker *c, Search *search, uint32_t header) {
  const Cfg *cfg = &c->flow->cfg;
  for (uint32_t done = 0; done < search->queued; done++) {
    if (search->queue[done] == cfg->nodes[header].merge) continue;
    FOR_EACH_EDGE_OUT(edge, cfg, search->queue[done]) {
      search->steps_left--;
      if (!is_visited(search, edge->to) && !dominates(&c->flow->structural, edge->to, header))
        enqueue(search, edge->to);
    }
  }
}

const CfgEdge *find_side_entry(Checker *c, uint32_t header, uint32_t node) {
  Search *search = start_search(c, node);
  const uint32_t fork = search ? find_fork(c, search, STRUCTURED_PATHS, header) : 0;
  if (!fork || fork == node || !start_search(c, header)) return NULL;
  visit_construct(c, search, header);
  const CfgEdge *edge = search->traces[fork].onward;
  while (edge->to != node && !is_visited(search, edge->to)) edge = search->traces[edge->to].onward;
  return edge->is_branch ? edge : NULL;
}
