/* Links a call by its callee's summary, so that one caller's arguments never reach another. */
#include "lint/linter.h"

enum { FIRST_ARGUMENT = 4 };

/* NULL for a function that has no body, or that is part of a cycle of calls. */
static const Summary *callee_summary(const Linter *linter, Inst call) {
  const Summary *summary = &linter->summaries[function_index(linter->module, call.words[3])];
  return summary->is_known && FIRST_ARGUMENT + summary->parameter_count == call.count ? summary
                                                                                      : NULL;
}

/* NULL unless the word is an argument in a call of a function that is known. */
const Parameter *parameter_for(const Linter *linter, Inst call, uint32_t word) {
  if (call.opcode != OpFunctionCall || word < FIRST_ARGUMENT) return NULL;
  const Summary *summary = callee_summary(linter, call);
  return summary ? &linter->parameters.items[summary->first_parameter + word - FIRST_ARGUMENT]
                 : NULL;
}

/* The arguments' nodes are a run from `first`. With no `inside`, the callee is unknown, and the
 * outcome depends on them all. */
static void link_outcome(Linter *linter, Inst call, uint32_t first, uint32_t inside,
                         uint32_t outcome) {
  Graph *graph = &linter->graph;
  const uint32_t parameters = inside ? node_at(linter, inside)->parameters : UINT32_MAX;
  graph_add_edge(graph, inside, outcome, EDGE_TO_CALLER);
  for (uint32_t i = 0; FIRST_ARGUMENT + i < call.count && !has_stopped(graph); i++) {
    if (parameters & parameter_bit(i))
      link_nodes(graph, first + i, outcome);
    else if (i >= LAST_PARAMETER_BIT)
      break;
  }
}

/* Gives the first one's node. */
static uint32_t link_arguments(Linter *linter, Inst call) {
  const uint32_t first = linter->graph.nodes.count;
  for (uint32_t word = FIRST_ARGUMENT; word < call.count; word++)
    add_node_here(linter, ROLE_ARGUMENT, call.at);
  for (uint32_t word = FIRST_ARGUMENT; word < call.count && !has_stopped(&linter->graph); word++) {
    const uint32_t node = first + word - FIRST_ARGUMENT, cell = cell_of(linter, call.words[word]);
    const Parameter *parameter = parameter_for(linter, call, word);
    link_operand(linter, call.words[word], node);
    if (cell) link_use(linter, linter->cells.items[cell].content, node, linter->block);
    if (parameter) graph_add_edge(&linter->graph, node, parameter->node, EDGE_TO_CALLEE);
  }
  return first;
}

static void link_entry(Linter *linter, Inst call, uint32_t first, const Summary *callee) {
  Graph *graph = &linter->graph;
  const uint32_t made = graph_add_node(graph, ROLE_CALL, call.at, 0);
  link_nodes(graph, linter->facts[linter->block].runs, made);
  graph_add_edge(graph, made, callee->runs, EDGE_TO_CALLEE);
  graph_add_edge(graph, linter->survivors, callee->survivors_before, EDGE_TO_CALLEE);
  if (!callee->may_discard) return;
  const uint32_t left = graph_add_node(graph, ROLE_DISCARD, call.at, 0);
  const uint32_t after = graph_add_node(graph, ROLE_PLAIN, 0, 0);
  link_nodes(graph, linter->facts[linter->block].runs, left);
  if (callee->survivors_after) link_outcome(linter, call, first, callee->survivors_after, left);
  link_nodes(graph, left, after);
  link_nodes(graph, linter->survivors, after);
  linter->survivors = after;
  linter->summary->may_discard = true;
}

void link_call(Linter *linter, Inst call) {
  const Summary *callee = callee_summary(linter, call);
  const bool in_full = tracks_divergence(linter);
  const uint32_t first = in_full ? link_arguments(linter, call) : 0;
  if (in_full) {
    link_outcome(linter, call, first, callee ? callee->result : 0,
                 value_node(linter, call.words[2]));
    if (callee) link_entry(linter, call, first, callee);
  }
  for (uint32_t word = FIRST_ARGUMENT; word < call.count; word++) {
    const uint32_t access = access_at(linter, call, word);
    if (!(access & ACCESS_WRITE)) continue;
    const Parameter *parameter = parameter_for(linter, call, word);
    const uint32_t written = add_node_here(linter, ROLE_WRITTEN, call.at);
    if (in_full) link_outcome(linter, call, first, parameter ? parameter->outcome : 0, written);
    link_operand(linter, call.words[word], written);
    write_cell(linter, cell_of(linter, call.words[word]), written, access & ACCESS_REPLACE);
  }
}
