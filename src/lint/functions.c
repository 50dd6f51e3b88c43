/* Adds one function to the graph. */
#include "lint/linter.h"

void link_operand(Linter *linter, uint32_t id, uint32_t to) {
  /* A pointer to a whole cell is the same for all, whatever the cell holds. */
  if (!tracks_divergence(linter) || linter->cells.items[cell_of(linter, id)].id == id) return;
  const uint32_t from = value_node(linter, id);
  if (node_at(linter, from)->at && opcode_of(linter->module, id) != OpLabel)
    link_use(linter, from, to, linter->block);
}

static bool writes_a_cell(const Linter *linter, Inst inst) {
  FOR_EACH_ID_WORD(word, linter->module, inst)
    if (access_at(linter, inst, word) & ACCESS_WRITE) return true;
  return false;
}

/* The result, and whatever is written, depend on the operands and on whatever is read. */
static void link_instruction(Linter *linter, Inst inst) {
  const Module *module = linter->module;
  const uint32_t id = result_id(inst);
  const bool writes = writes_a_cell(linter, inst), updates = writes && is_update(linter, inst);
  const uint32_t written =
      writes ? add_node_here(linter, updates ? ROLE_UPDATED : ROLE_WRITTEN, inst.at) : 0;
  const uint32_t node = id ? value_node(linter, id) : written;
  if (node && tracks_divergence(linter) && (!id || mark_origin(linter, inst))) {
    FOR_EACH_ID_WORD(word, module, inst) {
      link_operand(linter, inst.words[word], node);
      if (access_at(linter, inst, word) & ACCESS_READ)
        link_use(linter, linter->cells.items[cell_of(linter, inst.words[word])].content, node,
                 linter->block);
    }
    if (inst.opcode == OpPhi) link_nodes(&linter->graph, way_in(linter, linter->block), node);
  }
  if (!writes) return;
  link_nodes(&linter->graph, node, written);
  FOR_EACH_ID_WORD(word, module, inst) {
    const uint32_t access = access_at(linter, inst, word);
    if (access & ACCESS_WRITE)
      write_cell(linter, cell_of(linter, inst.words[word]), written,
                 access & ACCESS_REPLACE && !updates);
  }
}

static Parameter *own_parameters(const Linter *linter) {
  return linter->parameters.items + linter->summary->first_parameter;
}

static void link_return(Linter *linter, Inst inst) {
  if (inst.opcode == OpReturnValue) link_operand(linter, inst.words[1], linter->summary->result);
  for (uint32_t i = 0; i < linter->summary->parameter_count && take_step(&linter->graph); i++) {
    const Parameter *parameter = &own_parameters(linter)[i];
    if (parameter->outcome)
      link_use(linter, linter->cells.items[parameter->cell].content, parameter->outcome,
               linter->block);
  }
}

static void visit_block(Linter *linter, uint32_t block) {
  linter->block = block;
  linter->survivors = linter->facts[block].survivors;
  enter_contents(linter);
  FOR_EACH_INST(inst, linter->module, block_span(linter, block)) {
    if (inst.opcode == OpLabel || is_non_semantic(linter->module, inst)) continue;
    if (is_on(linter, LINT_BOUNDS)) check_constant_indexes(linter, inst);
    if (is_on(linter, LINT_UNWRITTEN)) suspect_unwritten(linter, inst);
    if (tracks_divergence(linter)) suspect_divergence(linter, inst);
    if (inst.opcode == OpFunctionCall)
      link_call(linter, inst);
    else
      link_instruction(linter, inst);
    if (opcode_is(inst.opcode, CLASS(RETURN))) link_return(linter, inst);
    if (opcode_is(inst.opcode, CLASS(BLOCK_TERMINATOR))) leave_block(linter, inst);
  }
  pass_contents_on(linter);
}

/* A pointer parameter's node stands for what it points to as well. */
static void add_parameter(Linter *linter, Inst inst) {
  Parameter parameter = {.node = value_node(linter, inst.words[2])};
  const uint32_t storage = type_named(&linter->types, inst.words[1])->storage_class;
  node_at(linter, parameter.node)->at = inst.at;
  if (storage == StorageClass_Function || storage == StorageClass_Private) {
    const uint32_t content = graph_add_node(&linter->graph, ROLE_GIVEN, inst.at, 0);
    link_nodes(&linter->graph, parameter.node, content);
    parameter.cell = add_cell(linter, inst.words[2], content);
    linter->cells.items[parameter.cell].spans_blocks = true; /* the caller may read it */
  }
  linter->summary->parameter_count += LIST_ADD(linter->arena, linter->parameters, parameter);
}

static void add_outcomes(Linter *linter) {
  Graph *graph = &linter->graph;
  linter->summary->result = graph_add_node(graph, ROLE_PLAIN, 0, 0);
  link_nodes(graph, linter->way_out, linter->summary->result);
  for (uint32_t i = 0; i < linter->summary->parameter_count; i++) {
    Parameter *parameter = &own_parameters(linter)[i];
    if (!linter->cells.items[parameter->cell].writers) continue;
    parameter->outcome = graph_add_node(graph, ROLE_PLAIN, 0, 0);
    link_nodes(graph, linter->way_out, parameter->outcome);
  }
}

static void visit_blocks(Linter *linter, uint32_t *order) {
  const Dominators *tree = &linter->flow.dominators;
  for (uint32_t place = 1; place <= tree->reached; place++)
    order[tree->nodes[tree->finished[place]].first] = tree->finished[place];
  for (uint32_t place = 1; place <= tree->reached && !has_stopped(&linter->graph); place++)
    visit_block(linter, order[place]);
}

bool lint_function(Linter *linter, uint32_t function) {
  const Module *module = linter->module;
  const Function *body = &module->functions.items[function];
  if (!body->block_count) return true;
  if (!flow_analyze(&linter->flow, &linter->graph, module, function, tracks_divergence(linter)))
    return has_stopped(&linter->graph);
  const size_t slots = (size_t)linter->flow.cfg.count + 1;
  uint32_t *order = SCRATCH_RAW(linter->arena, &linter->order_memory, uint32_t, slots);
  linter->facts = SCRATCH_RAW(linter->arena, &linter->fact_memory, BlockFacts, slots);
  if (!order || !linter->facts) return true;
  memset(linter->facts, 0, slots * sizeof(BlockFacts));
  linter->first_cell = linter->cells.count;
  linter->summary = &linter->summaries[function];
  linter->summary->first_parameter = linter->parameters.count;
  const Span opening = {body->span.begin, module->blocks.items[body->first_block].label};
  FOR_EACH_INST(inst, module, opening)
    if (inst.opcode == OpFunctionParameter) add_parameter(linter, inst);
  link_control(linter);
  place_contents(linter);
  add_outcomes(linter);
  visit_blocks(linter, order);
  for (uint32_t i = 0; i < linter->summary->parameter_count; i++)
    mark_dependents(&linter->graph, own_parameters(linter)[i].node, parameter_bit(i));
  linter->summary->is_known = true;
  return true;
}
