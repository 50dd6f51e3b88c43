#include "validate/extensions/graphs.h"

#include "base/string_hash.h"
#include "validate/expect.h"

#include "validate/extensions/graphs.def"

/* The inputs, or the outputs, that one graph has used. Each map gives the offset of a use. */
typedef struct {
  IntMap any, whole; /* by index */
  IntMap elements;   /* by index and element */
} UsedPorts;

typedef struct {
  IntMap constants, entry_names; /* these give offsets too */
  IntMap ends;                   /* by graph id */
  const Type *type;              /* of the graph that the pass is in */
  uint32_t end;
  UsedPorts inputs, outputs;
} Graphs;

enum { FIRST_PORT_TYPE = 3 };

static Graphs *graphs_of(Checker *c) {
  static const char key = 0;
  return kept_state(c, &key, sizeof(Graphs));
}

/* Records `inst` under a key, and gives the instruction that was there first, or no_inst. */
static Inst earlier_claim(Checker *c, IntMap *map, uint64_t key, Inst inst) {
  uint32_t *first = int_map_at(c->arena, map, key);
  if (first && *first) return inst_at(c->module, *first);
  if (first) *first = inst.at;
  return no_inst(c->module);
}

/* The inputs and outputs together. */
static uint32_t port_count(const Checker *c, const Type *graph) {
  return type_inst(&c->types, graph).count - (uint32_t)FIRST_PORT_TYPE;
}

static const Type *port_type(const Checker *c, const Type *graph, uint32_t port) {
  return type_named(&c->types, graph->words[FIRST_PORT_TYPE + port]);
}

void check_graph_type(Checker *c, Inst inst) {
  const uint32_t ports = inst.count - (uint32_t)FIRST_PORT_TYPE;
  if (ports <= inst.words[2])
    report(c, inst, RULE_GRAPH_TYPE,
           "%N must list the types of %u inputs and at least one output, but lists %u",
           inst.words[2], ports);
  for (uint32_t word = FIRST_PORT_TYPE; word < inst.count; word++) {
    const Type *type = type_named(&c->types, inst.words[word]);
    if ((is_kind(type, ARRAY) ? type->element : type)->kind != TENSOR)
      report(c, inst, RULE_GRAPH_TYPE, "%O of %N must be a tensor type or an array of one", word);
  }
}

void check_graph_constant(Checker *c, Inst inst) {
  expect_result(c, inst, TENSOR);
  Graphs *graphs = graphs_of(c);
  if (!graphs) return;
  const Inst earlier = earlier_claim(c, &graphs->constants, inst.words[3], inst);
  if (!earlier.at) return;
  report(c, inst, RULE_GRAPH_CONSTANT_ID, "graph constant %u is declared twice", inst.words[3]);
  note(c, earlier, "it is first declared");
}

static void check_graph_interface(Checker *c, Inst inst, uint32_t first, const Type *graph) {
  if (inst.count - first != port_count(c, graph)) {
    report(c, inst, RULE_GRAPH_INTERFACE,
           "%I has %u inputs and outputs, but its entry point lists %u variables", inst.words[1],
           port_count(c, graph), inst.count - first);
    return;
  }
  for (uint32_t word = first; word < inst.count; word++) {
    const Inst variable = inst_of(c->module, inst.words[word]);
    const Type *held = variable_data_type(&c->types, variable);
    const Type *wanted = port_type(c, graph, word - first);
    if (variable.opcode != OpVariable || variable.words[3] != StorageClass_UniformConstant)
      report(c, inst, RULE_GRAPH_INTERFACE, "%O of %N must be an OpVariable in UniformConstant",
             word);
    else if (held != wanted)
      report(c, inst, RULE_GRAPH_INTERFACE, "%O of %N must hold %T to fit the graph, but holds %T",
             word, wanted, held);
  }
}

void check_graph_entry_point(Checker *c, Inst inst) {
  Graphs *graphs = graphs_of(c);
  if (!graphs) return;
  const char *name = string_at(c->module, inst, 2);
  const Inst earlier = earlier_claim(c, &graphs->entry_names, hash_string(name), inst);
  const Type *type = operand_type(c, inst, 1);
  if (earlier.at && !strcmp(string_at(c->module, earlier, 2), name)) {
    report(c, inst, RULE_GRAPH_ENTRY_POINT, "two graph entry points are named \"%s\"", name);
    note(c, earlier, "the first is");
  } else if (opcode_of(c->module, inst.words[1]) != OpGraphARM) {
    report(c, inst, RULE_GRAPH_ENTRY_POINT, "%O of %N must be an OpGraphARM, but is %P", 1,
           opcode_of(c->module, inst.words[1]));
  } else if (type->opcode == OpTypeGraphARM) {
    check_graph_interface(c, inst, 3 + (uint32_t)strlen(name) / 4, type);
  }
}

void check_graph_entry_exists(Checker *c) {
  if (!declares(c, Capability_GraphARM)) return;
  FOR_EACH_INST(inst, c->module, c->module->sections[SECTION_GRAPHS])
    if (inst.opcode == OpGraphEntryPointARM) return;
  report(c, no_inst(c->module), RULE_GRAPH_ENTRY_POINT,
         "the module declares GraphARM, but has no OpGraphEntryPointARM");
}

/* The offset at which a graph stops, whether or not it is closed properly. */
static uint32_t graph_end(Checker *c, Graphs *graphs, Inst graph) {
  uint32_t *end = int_map_at(c->arena, &graphs->ends, graph.words[2]);
  if (!end) return 0;
  if (*end) return *end;
  Inst inst = next_inst(c->module, graph);
  while (inst.at && inst.opcode != OpGraphEndARM && inst.opcode != OpGraphARM)
    inst = next_inst(c->module, inst);
  return *end = inst.at ? inst.at : c->module->binary.count;
}

bool graph_defines(Checker *c, uint32_t graph_id, uint32_t id) {
  Graphs *graphs = graphs_of(c);
  const Inst graph = inst_of(c->module, graph_id);
  const uint32_t at = def_of(c->module, id)->at;
  return graphs && graph.opcode == OpGraphARM && at >= graph.at && at < graph_end(c, graphs, graph);
}

void check_graph(Checker *c, Inst inst) {
  const Type *type = result_type(c, inst);
  Graphs *graphs = graphs_of(c);
  if (type->opcode != OpTypeGraphARM) {
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be a graph type, but is %T", type);
  } else if (graphs && type->words[2] <= port_count(c, type)) {
    graphs->type = type;
    graphs->end = graph_end(c, graphs, inst);
    memset(&graphs->inputs, 0, sizeof graphs->inputs);
    memset(&graphs->outputs, 0, sizeof graphs->outputs);
  }
}

static void check_port_indices(Checker *c, Inst inst, uint32_t first) {
  for (uint32_t word = first; word < inst.count && word < first + 2; word++) {
    expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, 32, 0});
    if (c->vulkan && !is_constant(c->module, inst.words[word]))
      report_vuid(c, inst, RULE_GRAPH_INDEX_CONSTANT, inst.opcode == OpGraphInputARM ? 9931 : 9932,
                  "%O of %N must be a constant under Vulkan, but comes from %P", word,
                  opcode_of(c->module, inst.words[word]));
  }
}

static void claim_port(Checker *c, Inst inst, UsedPorts *used, uint32_t index,
                       uint32_t element_word) {
  uint32_t element;
  Inst earlier = earlier_claim(c, &used->any, index, inst);
  if (element_word >= inst.count) {
    earlier_claim(c, &used->whole, index, inst);
  } else if (!int_map_get(&used->whole, index)) {
    if (!int32_constant(&c->types, inst.words[element_word], &element)) return;
    earlier = earlier_claim(c, &used->elements, pair_key(index, element), inst);
  }
  if (!earlier.at) return;
  report(c, inst, RULE_GRAPH_INDEX_REPEATED, "%N uses index %u again, and not for another element",
         index);
  note(c, earlier, "it is used before");
}

/* Checks the indices from `word` on. Gives the type that they pick, or NULL if it is not known. */
static const Type *picked_type(Checker *c, Inst inst, uint32_t word) {
  check_port_indices(c, inst, word);
  Graphs *graphs = graphs_of(c);
  uint32_t index, element;
  if (!graphs || inst.at >= graphs->end || !int32_constant(&c->types, inst.words[word], &index))
    return NULL;
  const bool is_input = inst.opcode == OpGraphInputARM;
  const char *port = is_input ? "input" : "output";
  const uint32_t inputs = graphs->type->words[2];
  const uint32_t count = is_input ? inputs : port_count(c, graphs->type) - inputs;
  if (index >= count) {
    report(c, inst, RULE_GRAPH_INDEX, "there is no %s %u in a graph that has %u", port, index,
           count);
    return NULL;
  }
  claim_port(c, inst, is_input ? &graphs->inputs : &graphs->outputs, index, word + 1);
  const Type *type = port_type(c, graphs->type, is_input ? index : inputs + index);
  if (inst.count == word + 1) return type;
  if (!is_kind(type, ARRAY))
    report(c, inst, RULE_GRAPH_INDEX, "%N picks an element of %s %u, but that is %T", port, index,
           type);
  else if (type->count && int32_constant(&c->types, inst.words[word + 1], &element) &&
           element >= type->count)
    report(c, inst, RULE_GRAPH_INDEX, "element %u is outside %s %u, which is %T", element, port,
           index, type);
  return type->element;
}

void check_graph_input(Checker *c, Inst inst) {
  const Type *type = picked_type(c, inst, 3);
  if (type) expect_result_is(c, inst, type, "as the graph's type says");
}

void check_graph_output(Checker *c, Inst inst) {
  const Type *type = picked_type(c, inst, 2);
  const Type *value = operand_type(c, inst, 1);
  if (type && value != type)
    report(c, inst, RULE_TYPE_MISMATCH, "%O of %N must be %T, as the graph's type says, but is %T",
           1, type, value);
}
