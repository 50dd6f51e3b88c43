#include "lint/graph.h"

bool graph_init(Graph *graph, Arena *arena, uint32_t value_count, uint32_t most_steps) {
  *graph = (Graph){.arena = arena, .steps_left = most_steps};
  const uint32_t capacity = value_count + value_count / 2 + 16;
  if (!(graph->nodes.items = ARENA_NEW(arena, Node, capacity))) return false;
  graph->nodes.count = value_count;
  graph->nodes.capacity = capacity;
  return LIST_ADD(arena, graph->edges, (Edge){0});
}

uint32_t graph_add_node(Graph *graph, Role role, uint32_t at, uint32_t block) {
  const Node node = {.at = at, .block = block, .role = (uint8_t)role};
  return take_step(graph) && LIST_ADD(graph->arena, graph->nodes, node) ? graph->nodes.count - 1
                                                                        : 0;
}

void graph_add_edge(Graph *graph, uint32_t from, uint32_t to, EdgeKind kind) {
  if (!from || !to || from == to || !take_step(graph)) return;
  Node *node = &graph->nodes.items[from];
  if (LIST_ADD(graph->arena, graph->edges, (Edge){to, node->first_edge, kind}))
    node->first_edge = graph->edges.count - 1;
}

void mark_dependents(Graph *graph, uint32_t parameter, uint32_t bit) {
  WordList *pending = &graph->pending;
  pending->count = 0;
  LIST_ADD(graph->arena, *pending, parameter);
  while (pending->count) {
    const uint32_t from = pending->items[--pending->count];
    FOR_EACH_EDGE_FROM(edge, graph, from) {
      Node *node = &graph->nodes.items[edge->to];
      if (edge->kind != EDGE_PLAIN || node->parameters & bit || node->stops ||
          node->role == ROLE_SHARED)
        continue;
      node->parameters |= bit;
      LIST_ADD(graph->arena, *pending, edge->to);
    }
  }
}

static void spread_from(Graph *graph, Groups group, Visit *visits, uint32_t visit) {
  const uint32_t from = node_of_visit(visit);
  const bool came_by_call = visit % 2;
  const bool is_told = graph->nodes.items[from].role >= ROLE_WRITTEN;
  const Visit onward = {visits[visit].origin, is_told ? visit : visits[visit].before};
  FOR_EACH_EDGE_FROM(edge, graph, from) {
    const Node *node = &graph->nodes.items[edge->to];
    if (node->stops & group || (edge->kind == EDGE_TO_CALLER && came_by_call)) continue;
    const uint32_t unbound = 2 * edge->to;
    const uint32_t next =
        unbound + (node->role != ROLE_SHARED && (came_by_call || edge->kind == EDGE_TO_CALLEE));
    if (visits[unbound].origin || visits[next].origin) continue;
    visits[next] = onward;
    LIST_ADD(graph->arena, graph->pending, next);
  }
}

void graph_spread(Graph *graph, Groups group, Visit *visits) {
  memset(visits, 0, 2 * sizeof *visits * graph->nodes.count);
  graph->pending.count = 0;
  for (uint32_t node = 1; node < graph->nodes.count; node++) {
    if (!(graph->nodes.items[node].arises & group)) continue;
    visits[(size_t)2 * node].origin = node;
    LIST_ADD(graph->arena, graph->pending, 2 * node);
  }
  for (uint32_t i = 0; i < graph->pending.count; i++)
    spread_from(graph, group, visits, graph->pending.items[i]);
}
