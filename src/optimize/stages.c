#include "optimize/stages.h"

#include "ir/interfaces.h"

/* The one port that overlaps a span. NULL if there is none, or if there may be more. */
static Port *sole_port_at(const Ports *ports, SlotSpan span) {
  Port *found = NULL;
  FOR_EACH_PORT(port, ports) {
    if (port->is_understood && !spans_overlap(port->span, span)) continue;
    if (found || !port->is_understood) return NULL;
    found = port;
  }
  return found;
}

static bool has_only(const Port *port, AccessKind kind) {
  FOR_EACH_ACCESS(access, port)
    if (access->kind != kind || access->lane == UNKNOWN_LANE) return false;
  return port->accesses.count && port->variable->count <= VARIABLE_INITIALIZER;
}

static uint32_t first_component(SlotSpan span) { return span.components & (0u - span.components); }

/* The output that feeds an input, if both are scalars or vectors that are used in plain ways. */
static Port *partner_of(const Boundary *boundary, const Port *input) {
  const Ir *before = boundary->outputs.ir, *after = boundary->inputs.ir;
  if (!has_only(input, PORT_LOAD) || input->variable->traits & TRAIT_LINKED ||
      ir_has_decoration(after, input->variable, Decoration_PassthroughNV))
    return NULL;
  Port *output = sole_port_at(&boundary->outputs, input->span);
  if (!output || output->is_pinned || !has_only(output, PORT_STORE) ||
      sole_port_at(&boundary->inputs, output->span) != input)
    return NULL;
  const bool fits = first_component(output->span) == first_component(input->span) &&
                    component_count(output->type) >= component_count(input->type) &&
                    ir_component_type(before, output->type)->opcode ==
                        ir_component_type(after, input->type)->opcode &&
                    ir_has_decoration(before, output->variable, Decoration_Patch) ==
                        ir_has_decoration(after, input->variable, Decoration_Patch);
  return fits ? output : NULL;
}

/* Constants. */

/* Moves to the operand that a component of a construction or a shuffle comes from. */
static const Node *operand_with_lane(const Ir *ir, const Node *vector, uint32_t *lane) {
  for (uint32_t i = 0; ir_is_id(vector, i); i++) {
    const Node *operand = ir_operand(ir, vector, i);
    const uint32_t count = component_count(ir_type(ir, operand));
    if (*lane < count) return operand;
    *lane -= count;
  }
  return ir_none(ir);
}

static bool lane_bits(const Ir *ir, const Node *value, uint32_t lane, uint64_t *bits) {
  enum { MOST_STEPS = 8 };
  for (int step = 0; step < MOST_STEPS; step++) {
    if (ir_scalar_bits(ir, value, bits)) return true;
    switch (value->opcode) {
    case OpConstantNull: return true;
    case OpVectorShuffle:
      lane = ir_literal(value, 2 + lane);
      value = operand_with_lane(ir, value, &lane);
      break;
    case OpConstantComposite:
    case OpCompositeConstruct: value = operand_with_lane(ir, value, &lane); break;
    case OpCompositeInsert: value = ir_operand(ir, value, ir_literal(value, 2) != lane); break;
    default: return false;
    }
  }
  return false;
}

/* Where no store runs the output is undefined, so it may as well be the constant there too. */
static bool is_constant_lane(const Ir *ir, const Port *output, uint32_t lane, uint64_t *bits) {
  bool is_stored = false;
  FOR_EACH_ACCESS(store, output) {
    uint64_t stored;
    if (store->lane != lane && store->lane != EVERY_LANE) continue;
    if (!lane_bits(ir, ir_operand(ir, store->node, 1), lane, &stored) ||
        (is_stored && stored != *bits))
      return false;
    is_stored = true;
    *bits = stored;
  }
  return is_stored;
}

/* Puts a copy of a load before it, so that the load itself can become something else. */
static Node *repeat_load(Ir *ir, Node *load) {
  Node *copy = ir_put(cursor_before(ir, load), ir_copy(ir, load));
  ir_copy_decorations(ir, load, copy);
  return copy;
}

/* `lanes` says which of `bits` are known. */
static void use_constants(Ir *ir, const Port *input, const PortAccess *load, uint32_t lanes,
                          const uint64_t *bits) {
  const Node *scalar = ir_component_type(ir, input->type);
  const uint32_t count = component_count(input->type);
  if (load->lane != EVERY_LANE || count == 1) {
    ir_replace(ir, load->node, ir_scalar(ir, scalar, bits[load->lane % EVERY_LANE]));
    return;
  }
  Operand parts[EVERY_LANE];
  for (uint32_t i = 0; i < count; i++)
    parts[i] = as_id(ir_scalar(ir, scalar, lanes >> i & 1 ? bits[i] : 0));
  Node *constant = ir_intern(ir, OpConstantComposite, input->type, (Operands){parts, count});
  if (lanes == (1u << count) - 1) {
    ir_replace(ir, load->node, constant);
    return;
  }
  ir_rewrite(ir, load->node, OpVectorShuffle,
             OPERANDS(as_id(repeat_load(ir, load->node)), as_id(constant)));
  for (uint32_t i = 0; i < count; i++)
    ir_add(ir, load->node, as_literal(lanes >> i & 1 ? count + i : i));
}

uint32_t forward_constants(const Boundary *boundary) {
  uint32_t changed = 0;
  FOR_EACH_PORT(input, &boundary->inputs) {
    const Port *output = partner_of(boundary, input);
    uint64_t bits[EVERY_LANE] = {0};
    uint32_t lanes = 0;
    for (uint32_t i = 0; output && i < component_count(input->type); i++)
      lanes |= (uint32_t)is_constant_lane(boundary->outputs.ir, output, i, &bits[i]) << i;
    if (!lanes) continue;
    FOR_EACH_ACCESS(load, input) {
      if (!(lanes_read(&boundary->inputs, input, load) & lanes)) continue;
      use_constants(boundary->inputs.ir, input, load, lanes, bits);
      changed++;
    }
  }
  return changed;
}

/* Narrowing. `lanes` has a bit for each component that stays. */

static uint32_t count_below(uint32_t lanes, uint32_t lane) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < lane; i++) count += lanes >> i & 1;
  return count;
}

static void remove_chains(Ir *ir, const Port *port) {
  for (uint32_t i = 0; i < port->chains.count; i++)
    ir_remove(ir, ir_node(ir, port->chains.items[i]));
}

static void repoint(Ir *ir, const Port *port, const PortAccess *access, Node *narrow,
                    uint32_t lanes) {
  const bool picks_lane = access->lane != EVERY_LANE && narrow->opcode == OpTypeVector;
  Node *pointer = port->variable;
  if (access->vertex || picks_lane) {
    const Node *pointee = picks_lane ? ir_component_type(ir, narrow) : narrow;
    pointer =
        ir_emit(cursor_before(ir, access->node), OpAccessChain,
                ir_pointer_type(ir, ir_storage(ir, pointer), pointee), OPERANDS(as_id(pointer)));
    if (access->vertex) ir_add(ir, pointer, as_id(access->vertex));
    if (picks_lane) ir_add(ir, pointer, as_id(ir_uint(ir, count_below(lanes, access->lane))));
  }
  ir_set(access->node, 0, as_id(pointer));
}

static void narrow_store(Ir *ir, Node *store, const Node *narrow, uint32_t lanes) {
  const Operand value = ir_get(store, 1);
  const Cursor cursor = cursor_before(ir, store);
  Node *part = narrow->opcode == OpTypeVector
                   ? ir_emit(cursor, OpVectorShuffle, narrow, OPERANDS(value, value))
                   : ir_emit(cursor, OpCompositeExtract, narrow, OPERANDS(value));
  for (uint32_t i = 0; i < EVERY_LANE; i++)
    if (lanes >> i & 1) ir_add(ir, part, as_literal(i));
  ir_set(store, 1, as_id(part));
}

/* The components that nothing reads repeat the first one. */
static void narrow_load(Ir *ir, Node *load, uint32_t count, const Node *narrow, uint32_t lanes) {
  const bool is_vector = narrow->opcode == OpTypeVector;
  Node *part = repeat_load(ir, load);
  ir_set_type(part, narrow);
  if (is_vector)
    ir_rewrite(ir, load, OpVectorShuffle, OPERANDS(as_id(part), as_id(part)));
  else
    ir_rewrite(ir, load, OpCompositeConstruct, NO_OPERANDS);
  for (uint32_t i = 0; i < count; i++)
    ir_add(ir, load,
           is_vector ? as_literal(lanes >> i & 1 ? count_below(lanes, i) : 0) : as_id(part));
}

static void narrow_port(Ir *ir, const Port *port, uint32_t lanes) {
  const uint32_t count = component_count(port->type), kept = count_below(lanes, EVERY_LANE);
  if (kept == count) return;
  Node *narrow = ir_vector_type(ir, ir_component_type(ir, port->type), kept);
  ir_set_type(port->variable, port_pointer_type(ir, port, narrow));
  FOR_EACH_ACCESS(access, port) {
    if (ir_is_removed(access->node)) continue;
    repoint(ir, port, access, narrow, lanes);
    if (access->lane != EVERY_LANE) continue;
    if (access->kind == PORT_STORE)
      narrow_store(ir, access->node, narrow, lanes);
    else
      narrow_load(ir, access->node, count, narrow, lanes);
  }
  remove_chains(ir, port);
}

uint32_t narrow_vectors(const Boundary *boundary) {
  uint32_t removed = 0;
  FOR_EACH_PORT(input, &boundary->inputs) {
    const Port *output = partner_of(boundary, input);
    uint32_t lanes = 0;
    if (!output) continue;
    FOR_EACH_ACCESS(load, input) lanes |= lanes_read(&boundary->inputs, input, load);
    if (!lanes) continue;
    narrow_port(boundary->outputs.ir, output, lanes);
    narrow_port(boundary->inputs.ir, input, lanes);
    removed += component_count(output->type) - count_below(lanes, EVERY_LANE);
  }
  return removed;
}

/* Whole outputs. */

static bool is_idle(const Port *output) {
  FOR_EACH_ACCESS(store, output)
    if (!ir_is_removed(store->node)) return false;
  return output->is_understood && !output->is_built_in && !output->is_pinned;
}

uint32_t unlist_unmatched_outputs(const Boundary *boundary) {
  Ir *ir = boundary->outputs.ir;
  Node *entry_point = ir_first(ir, ir_section(ir, SECTION_ENTRY_POINTS));
  Slots declared = {0};
  FOR_EACH_PORT(input, &boundary->inputs) {
    if (!input->is_understood) return 0;
    add_span(&declared, input->span);
  }
  FOR_EACH_ID(i, entry_point) ir_operand(ir, entry_point, i)->mark = false;
  FOR_EACH_PORT(output, &boundary->outputs) {
    output->variable->mark = is_idle(output) && !has_any_of(&declared, output->span);
    if (output->variable->mark) remove_chains(ir, output);
  }
  const uint32_t count = entry_point->count;
  uint32_t kept = ir_interface_start(entry_point);
  for (uint32_t i = kept; i < count; i++)
    if (!ir_operand(ir, entry_point, i)->mark) ir_set(entry_point, kept++, ir_get(entry_point, i));
  ir_truncate(entry_point, kept);
  return count - kept;
}
