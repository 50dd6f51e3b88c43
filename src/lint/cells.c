/* Follows what local variables hold. Each write gives a variable's content a new node, and so does
 * each block where different contents meet. */
#include "grammar/effects.h"
#include "lint/linter.h"

/* The word that holds the pointer which the result is derived from, or 0. */
static uint32_t derivation_word(const Linter *linter, Inst inst) {
  if (opcode_is(inst.opcode, CLASS(ACCESS_CHAIN))) return chain_base_word(linter->module, inst);
  const bool may_copy =
      inst.opcode == OpCopyObject || inst.opcode == OpBitcast || inst.opcode == OpPtrCastToGeneric;
  return may_copy && is_kind(type_named(&linter->types, inst.words[1]), POINTER) ? 3 : 0;
}

uint32_t access_at(const Linter *linter, Inst inst, uint32_t word) {
  const Module *module = linter->module;
  const uint32_t cell = cell_of(linter, inst.words[word]);
  if (!cell || word == derivation_word(linter, inst) || is_non_semantic(module, inst) ||
      inst.opcode == OpLifetimeStart || inst.opcode == OpLifetimeStop)
    return 0;
  const bool is_whole = linter->cells.items[cell].id == inst.words[word];
  const Parameter *parameter = parameter_for(linter, inst, word);
  if (parameter && parameter->cell)
    return ACCESS_READ | (parameter->outcome ? ACCESS_WRITE | (is_whole ? ACCESS_REPLACE : 0) : 0);
  const bool is_extended = is_ext_inst(inst.opcode) && word >= FIRST_EXT_OPERAND;
  const Effects effects =
      is_extended ? ext_effects_of(def_of(module, inst.words[2])->ext_set, inst.words[4])
                  : effects_of(inst.opcode);
  const uint32_t place = is_extended ? word - FIRST_EXT_OPERAND : word;
  const bool reads = has_word(effects.reads, place), writes = has_word(effects.writes, place);
  if (reads && !writes) return ACCESS_READ;
  if (reads || !writes) return ACCESS_READ | ACCESS_WRITE; /* a pointer that escapes may do both */
  const bool replaces = is_whole && (inst.opcode == OpStore || inst.opcode == OpCopyMemory);
  return ACCESS_WRITE | (replaces ? ACCESS_REPLACE : 0);
}

uint32_t add_cell(Linter *linter, uint32_t id, uint32_t content) {
  if (!LIST_ADD(linter->arena, linter->cells, (Cell){.id = id, .content = content})) return 0;
  return linter->cell_by_slot[slot_of(linter->module, id)] = linter->cells.count - 1;
}

static void find_cells(Linter *linter, uint32_t block) {
  FOR_EACH_INST(inst, linter->module, block_span(linter, block)) {
    const uint32_t id = result_id(inst), base = derivation_word(linter, inst);
    if (!id) continue;
    Node *node = node_at(linter, value_node(linter, id));
    node->at = inst.at;
    node->block = linter->flow.cfg.base + block;
    if (base) {
      linter->cell_by_slot[slot_of(linter->module, id)] = cell_of(linter, inst.words[base]);
    } else if (is_variable(inst.opcode)) {
      const bool has_initializer = inst.count > (inst.opcode == OpVariable ? 4 : 5);
      add_cell(linter, id,
               graph_add_node(&linter->graph, has_initializer ? ROLE_GIVEN : ROLE_UNWRITTEN,
                              inst.at, 0));
    }
  }
}

static void find_accesses(Linter *linter, uint32_t block) {
  FOR_EACH_INST(inst, linter->module, block_span(linter, block)) {
    FOR_EACH_ID_WORD(word, linter->module, inst) {
      const uint32_t index = cell_of(linter, inst.words[word]);
      const uint32_t access = index >= linter->first_cell ? access_at(linter, inst, word) : 0;
      if (!access) continue;
      Cell *cell = &linter->cells.items[index];
      if (access != (ACCESS_WRITE | ACCESS_REPLACE) && cell->replaced_in != block)
        cell->spans_blocks = true;
      if (access & ACCESS_REPLACE) cell->replaced_in = block;
      if (access & ACCESS_WRITE && linter->flow.links.items[cell->writers].block != block)
        flow_add_to_list(&linter->flow, &linter->graph, &cell->writers, block);
    }
  }
}

static void queue_block(Linter *linter, uint32_t block, uint32_t cell) {
  if (linter->facts[block].last_queued == cell) return;
  linter->facts[block].last_queued = cell;
  LIST_ADD(linter->arena, linter->graph.pending, block);
}

/* Contents meet on the frontiers of the blocks that write, and on the frontiers of those. */
static void place_merges(Linter *linter, uint32_t cell) {
  const Flow *flow = &linter->flow;
  Graph *graph = &linter->graph;
  graph->pending.count = 0;
  FOR_EACH_LISTED(writer, flow, linter->cells.items[cell].writers)
  queue_block(linter, writer.block, cell);
  while (graph->pending.count) {
    const uint32_t block = graph->pending.items[--graph->pending.count];
    FOR_EACH_LISTED(meeting, flow, flow->blocks[block].frontier) {
      BlockFacts *facts = &linter->facts[meeting.block];
      if (!take_step(graph)) return;
      if (facts->last_merged == cell) continue;
      facts->last_merged = cell;
      const uint32_t node = graph_add_node(graph, ROLE_MERGED, 0, flow->cfg.base + meeting.block);
      if (LIST_ADD(linter->arena, linter->starts, (Content){cell, node, facts->starts}))
        facts->starts = linter->starts.count - 1;
      link_nodes(graph, way_in(linter, meeting.block), node);
      queue_block(linter, meeting.block, cell);
    }
  }
}

void place_contents(Linter *linter) {
  const Dominators *tree = &linter->flow.dominators;
  linter->starts.count = linter->changes.count = 0;
  LIST_ADD(linter->arena, linter->starts, (Content){0});
  for (uint32_t place = tree->reached; place; place--) find_cells(linter, tree->finished[place]);
  for (uint32_t place = tree->reached; place; place--) find_accesses(linter, tree->finished[place]);
  for (uint32_t cell = linter->first_cell; cell < linter->cells.count; cell++)
    if (linter->cells.items[cell].spans_blocks) place_merges(linter, cell);
}

static void change_content(Linter *linter, uint32_t cell, uint32_t node) {
  uint32_t *content = &linter->cells.items[cell].content;
  if (LIST_ADD(linter->arena, linter->changes, (Content){cell, *content, linter->block}))
    *content = node;
}

/* Blocks come in the order of the dominator tree. Changes in those that do not dominate the present
 * one are undone. */
void enter_contents(Linter *linter) {
  for (; linter->changes.count; linter->changes.count--) {
    const Content change = linter->changes.items[linter->changes.count - 1];
    if (dominates(&linter->flow.dominators, change.block, linter->block)) break;
    linter->cells.items[change.cell].content = change.node;
  }
  for (uint32_t i = linter->facts[linter->block].starts; i; i = linter->starts.items[i].block)
    change_content(linter, linter->starts.items[i].cell, linter->starts.items[i].node);
}

void pass_contents_on(Linter *linter) {
  FOR_EACH_EDGE_OUT(edge, &linter->flow.cfg, linter->block) {
    uint32_t i = edge->is_branch ? linter->facts[edge->to].starts : 0;
    for (; i && take_step(&linter->graph); i = linter->starts.items[i].block) {
      const Content start = linter->starts.items[i];
      link_use(linter, linter->cells.items[start.cell].content, start.node, edge->to);
    }
  }
}

void write_cell(Linter *linter, uint32_t cell, uint32_t node, bool replaces) {
  const uint32_t content = linter->cells.items[cell].content;
  if (cell < linter->first_cell) {
    link_nodes(&linter->graph, linter->facts[linter->block].runs, node);
    link_nodes(&linter->graph, node, content);
    return;
  }
  if (!replaces) link_use(linter, content, node, linter->block);
  change_content(linter, cell, node);
}
