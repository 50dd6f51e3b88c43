/* What depends on what, across a whole module.
 *
 * A node is a value, the content of a variable at some point, or a fact about control flow. An edge
 * says that where its first node differs between invocations, so may its second. Node 0 means
 * none, and the nodes up to the module's slot count are the values of its ids. */
#ifndef LINT_GRAPH_H
#define LINT_GRAPH_H

#include "base/arena.h"

/* Among which invocations a node may differ. None implies another: a flat input differs in a
 * subgroup, and not in a quad. */
typedef uint8_t Groups;
enum {
  IN_QUAD = 1 << 0,
  IN_SUBGROUP = 1 << 1,
  IN_WORKGROUP = 1 << 2,
  EVERYWHERE = IN_QUAD | IN_SUBGROUP | IN_WORKGROUP
};

typedef enum {
  ROLE_PLAIN,
  ROLE_SHARED,    /* a global variable, with all that any function stores in it */
  ROLE_UNWRITTEN, /* a local variable's content: at first */
  ROLE_GIVEN,     /* the same, from an initializer or from the caller */
  ROLE_MERGED,    /* where paths meet */
  /* A finding's notes tell of the rest. */
  ROLE_WRITTEN, /* after a write */
  ROLE_UPDATED, /* after one that is computed from the content before it, as by "+=" */
  ROLE_INPUT,   /* a load of a stage's input */
  ROLE_ARGUMENT,
  ROLE_BRANCH,    /* which way it goes */
  ROLE_CALL,      /* whether it is made */
  ROLE_LOOP_EXIT, /* in which round the loop is left */
  ROLE_DISCARD    /* who is left after it */
} Role;

/* What enters a function from a call goes back only to that call, by edges that the function's
 * summary gave it. Only what arises inside takes the edges to all callers. */
typedef enum { EDGE_PLAIN, EDGE_TO_CALLEE, EDGE_TO_CALLER } EdgeKind;

typedef struct {
  uint32_t at;    /* the instruction that it is about, or 0 */
  uint32_t block; /* where it is made, as an index in Module.blocks, or 0 */
  uint32_t first_edge;
  uint32_t parameters; /* those of its function that it depends on; see parameter_bit */
  uint8_t role;
  Groups arises; /* where it differs of itself */
  Groups stops;  /* where it is the same, whatever it depends on */
} Node;

typedef struct {
  uint32_t to;
  unsigned next : 30; /* out of the same node, or 0 */
  unsigned kind : 2;
} Edge;

typedef struct {
  Arena *arena;
  LIST(Node) nodes;
  LIST(Edge) edges;
  WordList pending;
  uint32_t steps_left; /* some shapes of control flow need a graph of quadratic size */
} Graph;

enum { LAST_PARAMETER_BIT = 31 };

/* The last bit stands for all later parameters too. */
static inline uint32_t parameter_bit(uint32_t index) {
  return 1u << (index < LAST_PARAMETER_BIT ? index : LAST_PARAMETER_BIT);
}

static inline bool has_stopped(const Graph *graph) {
  return !graph->steps_left || graph->arena->failed;
}

/* False once the graph has stopped. */
static inline bool take_step(Graph *graph) {
  if (has_stopped(graph)) return false;
  graph->steps_left--;
  return true;
}

/* False if memory ran out. */
bool graph_init(Graph *graph, Arena *arena, uint32_t value_count, uint32_t most_steps);

/* 0 once the graph has stopped. */
uint32_t graph_add_node(Graph *graph, Role role, uint32_t at, uint32_t block);

/* Does nothing if either node is 0. */
void graph_add_edge(Graph *graph, uint32_t from, uint32_t to, EdgeKind kind);

static inline void link_nodes(Graph *graph, uint32_t from, uint32_t to) {
  graph_add_edge(graph, from, to, EDGE_PLAIN);
}

#define FOR_EACH_EDGE_FROM(edge, graph, node)                                                      \
  for (const Edge *edge = (graph)->edges.items + (graph)->nodes.items[node].first_edge;            \
       (edge)->to; (edge) = (graph)->edges.items + (edge)->next)

/* Marks what depends on a parameter, inside its function. */
void mark_dependents(Graph *graph, uint32_t parameter, uint32_t bit);

/* How a difference gets to a node, by a shortest path. All zeros if none does. */
typedef struct {
  uint32_t origin; /* a node */
  uint32_t before; /* the last visit on the way that a note tells of, or 0 */
} Visit;

/* Two visits for each node: of a difference that may go back to any caller, and of one that came
 * in through a call. */
static inline uint32_t node_of_visit(uint32_t visit) { return visit / 2; }

/* The visit that reached a node, or 0. */
static inline uint32_t visit_to(const Visit *visits, uint32_t node) {
  return visits[(size_t)2 * node].origin ? 2 * node
         : visits[2 * node + 1].origin   ? 2 * node + 1
                                         : 0;
}

/* Follows the differences in one group from wherever they arise. `visits` has room for all. */
void graph_spread(Graph *graph, Groups group, Visit *visits);

#endif
