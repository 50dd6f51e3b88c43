/* What a pointer that is chosen at run time may point to.
 *
 * Pointers flow through a graph. Each id has a node for its own value and one for the pointers
 * kept in the memory that it points to; a function's node stands for what it returns. Facts spread
 * along the edges, and each node changes only a few times, so the cost is linear. */
#include "validate/core/memory.h"

#include "validate/core/variable_pointers.def"

#define MANY_BUFFERS UINT32_MAX

typedef struct {
  uint32_t from, to;
  uint32_t next_out, next_in; /* edges with the same `from`, and with the same `to` */
} Edge;

typedef struct {
  uint32_t first_out, first_in;
  uint32_t buffer;  /* the variable that it points into, 0 for none, or MANY_BUFFERS */
  bool varies;      /* it is a variable pointer */
  bool feeds;       /* it is one, or flows into one */
  bool indexes;     /* it is an access chain, with a target of its own */
  bool block_array; /* it may point to an array of blocks */
} Node;

typedef struct {
  Checker *c;
  Node *nodes;
  LIST(Edge) edges;  /* entry 0 ends a run */
  WordList pointers; /* offsets of the instructions that give or look through a pointer */
  WordList changed;  /* nodes whose facts have yet to spread */
} Flow;

static uint32_t value_node(const Flow *flow, uint32_t id) { return slot_of(flow->c->module, id); }

static uint32_t memory_node(const Flow *flow, uint32_t id) {
  const Inst base = base_pointer(flow->c, id);
  return flow->c->module->ids.slot_count + value_node(flow, result_id(base));
}

static void connect(Flow *flow, uint32_t from, uint32_t to) {
  Node *nodes = flow->nodes;
  const Edge edge = {from, to, nodes[from].first_out, nodes[to].first_in};
  if (LIST_ADD(flow->c->arena, flow->edges, edge))
    nodes[from].first_out = nodes[to].first_in = flow->edges.count - 1;
}

static void connect_value(Flow *flow, uint32_t id, uint32_t to) {
  if (is_logical_pointer(type_of(&flow->c->types, id))) connect(flow, value_node(flow, id), to);
}

static void connect_arguments(Flow *flow, Inst call) {
  const Module *module = flow->c->module;
  Inst parameter = next_inst(module, inst_of(module, call.words[3]));
  for (uint32_t word = 4; word < call.count && parameter.opcode == OpFunctionParameter; word++) {
    const uint32_t argument = call.words[word], id = parameter.words[2];
    connect_value(flow, argument, value_node(flow, id));
    if (type_of(&flow->c->types, id)->element->traits & HAS_LOGICAL_POINTER) {
      connect(flow, memory_node(flow, argument), memory_node(flow, id));
      connect(flow, memory_node(flow, id), memory_node(flow, argument));
    }
    parameter = next_inst(module, parameter);
  }
}

static bool makes_variable_pointer(uint32_t opcode) {
  return opcode_is(opcode, CLASS(LOGICAL_VARIABLE_POINTER)) &&
         !opcode_is(opcode, CLASS(LOGICAL_POINTER));
}

/* The type that a pointer instruction leads to, if known. Tells whether its way meets a matrix. */
static const Type *target_of(const Checker *c, Inst inst, bool *meets_matrix) {
  if (is_variable(inst.opcode)) return variable_data_type(&c->types, inst);
  if (!opcode_is(inst.opcode, CLASS(ACCESS_CHAIN)) || inst.opcode == OpRawAccessChainNV)
    return result_type(c, inst)->element;
  const Type *type = indexed_type(&c->types, inst);
  *meets_matrix = type->kind == MATRIX;
  for (uint32_t word = first_index_word(inst); word < inst.count; word++) {
    uint64_t member = 0;
    int_constant(&c->types, inst.words[word], &member);
    type = member_type(&c->types, type, (uint32_t)member);
    *meets_matrix |= type->kind == MATRIX;
  }
  return type;
}

static void add_pointer(Flow *flow, Inst inst) {
  const uint32_t node = value_node(flow, inst.words[2]);
  Node *facts = &flow->nodes[node];
  bool meets_matrix;
  facts->varies = facts->feeds = makes_variable_pointer(inst.opcode);
  facts->indexes = base_word(inst.opcode) && inst.opcode != OpCopyObject;
  facts->block_array = is_block_array(flow->c, target_of(flow->c, inst, &meets_matrix));
  if (is_variable(inst.opcode)) {
    const uint32_t initializer = inst.opcode == OpVariable ? 4 : 5;
    facts->buffer = inst.words[2];
    if (initializer < inst.count)
      connect_value(flow, inst.words[initializer], memory_node(flow, inst.words[2]));
  } else if (inst.opcode == OpLoad) {
    connect(flow, memory_node(flow, inst.words[3]), node);
  } else if (inst.opcode == OpSelect || inst.opcode == OpPhi) {
    for (uint32_t word = 3; word < inst.count; word++) connect_value(flow, inst.words[word], node);
  } else if (inst.opcode == OpFunctionCall) {
    connect_value(flow, inst.words[3], node);
  } else if (base_word(inst.opcode)) {
    connect_value(flow, inst.words[base_word(inst.opcode)], node);
  }
  LIST_ADD(flow->c->arena, flow->changed, node);
}

/* The word of the pointer that an instruction looks through, or 0. */
static uint32_t accessed_word(uint32_t opcode) {
  return opcode == OpStore                             ? 1
         : opcode == OpLoad || opcode == OpArrayLength ? 3
         : opcode == OpUntypedArrayLengthKHR           ? 4
                                                       : 0;
}

static bool gives_pointer(const Checker *c, Inst inst) {
  return shape_of(inst.opcode)->result_word == 2 && inst.opcode != OpFunction &&
         is_logical_pointer(result_type(c, inst));
}

static void build_graph(Flow *flow) {
  Checker *c = flow->c;
  uint32_t function = 0;
  FOR_EACH_INST(inst, c->module, whole_module(c->module)) {
    if (inst.opcode == OpFunction) function = value_node(flow, inst.words[2]);
    if (inst.opcode == OpReturnValue) connect_value(flow, inst.words[1], function);
    if (inst.opcode == OpFunctionCall) connect_arguments(flow, inst);
    if (inst.opcode == OpStore && is_logical_pointer(operand_type(c, inst, 2)))
      connect_value(flow, inst.words[2], memory_node(flow, inst.words[1]));
    if (gives_pointer(c, inst)) add_pointer(flow, inst);
    if (gives_pointer(c, inst) || accessed_word(inst.opcode))
      LIST_ADD(c->arena, flow->pointers, inst.at);
  }
}

static bool take_in(Node *to, const Node *from) {
  const Node before = *to;
  to->varies |= from->varies;
  to->feeds |= from->varies;
  to->block_array |= from->block_array && !to->indexes;
  if (from->buffer && from->buffer != to->buffer)
    to->buffer = to->buffer ? MANY_BUFFERS : from->buffer;
  return to->varies != before.varies || to->buffer != before.buffer ||
         to->block_array != before.block_array;
}

static void spread(Flow *flow) {
  const Edge *edges = flow->edges.items;
  Node *nodes = flow->nodes;
  while (flow->changed.count) {
    const Node *node = &nodes[flow->changed.items[--flow->changed.count]];
    for (uint32_t i = node->first_out; i; i = edges[i].next_out)
      if (take_in(&nodes[edges[i].to], node)) LIST_ADD(flow->c->arena, flow->changed, edges[i].to);
    for (uint32_t i = node->feeds ? node->first_in : 0; i; i = edges[i].next_in) {
      if (!nodes[edges[i].from].feeds) LIST_ADD(flow->c->arena, flow->changed, edges[i].from);
      nodes[edges[i].from].feeds = true;
    }
  }
}

static void forbid_matrix(Checker *c, Inst inst, uint32_t id, const Type *target) {
  if (target->contains & MATRIX)
    report(c, inst, RULE_POINTER_VARIABLE_TARGET,
           "%I is a variable pointer, so it cannot point to a matrix or to what holds one, as %T",
           id, target);
}

static void check_pointer(Checker *c, Inst inst, const Node *node) {
  const uint32_t id = inst.words[2];
  bool meets_matrix = false;
  target_of(c, inst, &meets_matrix);
  if (meets_matrix)
    report(c, inst, RULE_POINTER_VARIABLE_TARGET,
           "%I points to or into a matrix, so it cannot be or become a variable pointer", id);
  if (!node->varies) return;
  forbid_matrix(c, inst, id, result_type(c, inst)->element);
  if (node->block_array)
    report(c, inst, RULE_POINTER_VARIABLE_TARGET,
           "%I is a variable pointer, so it cannot point to an array of blocks", id);
  if (node->buffer == MANY_BUFFERS && (inst.opcode == OpSelect || inst.opcode == OpPhi) &&
      !declares(c, Capability_VariablePointers))
    report(c, inst, RULE_POINTER_VARIABLE_BUFFER,
           "%N chooses between pointers into different buffers; add OpCapability VariablePointers");
}

static void check_access(Checker *c, Inst inst, uint32_t word) {
  if (inst.opcode != OpLoad && inst.opcode != OpStore)
    report(c, inst, RULE_POINTER_VARIABLE_LENGTH,
           "%N cannot measure through %I, a variable pointer", inst.words[word]);
  else if (operand_type(c, inst, word)->kind == UNTYPED_POINTER)
    forbid_matrix(c, inst, inst.words[word], operand_type(c, inst, 2));
}

void check_variable_pointers(Checker *c) {
  if (!declares(c, Capability_VariablePointersStorageBuffer) || !c->memory->restricted) return;
  Flow flow = {.c = c, .nodes = ARENA_NEW(c->arena, Node, (size_t)2 * c->module->ids.slot_count)};
  if (!flow.nodes || !LIST_ADD(c->arena, flow.edges, (Edge){0})) return;
  build_graph(&flow);
  spread(&flow);
  for (uint32_t i = 0; i < flow.pointers.count; i++) {
    const Inst inst = inst_at(c->module, flow.pointers.items[i]);
    const uint32_t word = accessed_word(inst.opcode);
    if (word && flow.nodes[value_node(&flow, inst.words[word])].varies) check_access(c, inst, word);
    const Node *node = &flow.nodes[value_node(&flow, result_id(inst))];
    if (node->feeds && gives_pointer(c, inst)) check_pointer(c, inst, node);
  }
}
