/* What a stage reads of its inputs, and the stores that the stage before can then do without. */
#include "rewrite/ports.h"

void add_span(Slots *slots, SlotSpan span) {
  for (uint32_t i = span.first; i < MOST_LOCATIONS && i - span.first < span.count; i++)
    slots->components[i] |= span.components;
}

bool has_any_of(const Slots *slots, SlotSpan span) {
  for (uint32_t i = span.first; i < MOST_LOCATIONS && i - span.first < span.count; i++)
    if (slots->components[i] & span.components) return true;
  return false;
}

static uint32_t lanes_of_shuffle(const Ir *ir, const Node *shuffle, uint32_t operand) {
  const uint32_t first = operand ? component_count(ir_type(ir, ir_operand(ir, shuffle, 0))) : 0;
  const uint32_t count = component_count(ir_type(ir, ir_operand(ir, shuffle, operand)));
  uint32_t lanes = 0;
  for (uint32_t i = 2; i < shuffle->count; i++) {
    const uint32_t lane = shuffle->operands[i] - first;
    if (lane < count && lane < EVERY_LANE) lanes |= 1u << lane;
  }
  return lanes;
}

uint32_t lanes_read(const Ports *ports, const Port *port, const PortAccess *load) {
  const uint32_t all = (1u << component_count(port->type)) - 1;
  uint32_t lanes = 0;
  if (load->lane != EVERY_LANE) return 1u << load->lane;
  FOR_EACH_USER(use, &ports->users, load->node) {
    const Node *user = ir_node(ports->ir, use->node);
    if (user->opcode == OpCompositeExtract && user->count == 2 && user->operands[1] < EVERY_LANE)
      lanes |= 1u << user->operands[1];
    else if (user->opcode == OpVectorShuffle)
      lanes |= lanes_of_shuffle(ports->ir, user, use->operand);
    else
      return all;
  }
  return lanes & all;
}

static uint32_t optional_built_ins(uint32_t built_in) {
  return built_in == ANY_BUILT_IN ? OPTIONAL_BUILT_INS
         : built_in < 32          ? OPTIONAL_BUILT_INS & 1u << built_in
                                  : 0;
}

static void add_access(Demand *demand, const Ports *inputs, const Port *port,
                       const PortAccess *access) {
  SlotSpan span = access->span;
  if (access->lane == EVERY_LANE) { /* the lowest bit is that of the first lane */
    const uint32_t lowest = span.components & (0u - span.components);
    span.components &= (uint8_t)(lanes_read(inputs, port, access) * lowest);
  }
  add_span(&demand->slots, span);
  demand->built_ins |= optional_built_ins(access->built_in);
}

/* Such a shader hands its inputs on without reading them. */
static bool passes_through(const Ir *ir) {
  FOR_EACH_IN_SECTION(capability, ir, SECTION_CAPABILITIES)
    if (ir_literal(capability, 0) == Capability_GeometryShaderPassthroughNV) return true;
  return false;
}

Demand demand_of(const Ports *inputs) {
  const bool is_rasterized = common_model(inputs->ir) == ExecutionModel_Fragment;
  Demand demand = {.built_ins = is_rasterized ? OPTIONAL_BUILT_INS : 0};
  bool needs_all = passes_through(inputs->ir);
  FOR_EACH_PORT(port, inputs) {
    needs_all |= !port->is_understood || port->variable->traits & TRAIT_LINKED;
    FOR_EACH_ACCESS(access, port) add_access(&demand, inputs, port, access);
  }
  if (needs_all) memset(&demand, UINT8_MAX, sizeof demand);
  return demand;
}

static bool is_demanded(const Port *port, const PortAccess *store, const Demand *demand) {
  if (!port->is_built_in) return has_any_of(&demand->slots, store->span);
  return store->built_in == ANY_BUILT_IN ||
         !(optional_built_ins(store->built_in) & ~demand->built_ins);
}

uint32_t remove_undemanded_stores(const Ports *outputs, const Demand *demand) {
  uint32_t removed = 0;
  FOR_EACH_PORT(port, outputs) {
    if (port->is_pinned) continue;
    FOR_EACH_ACCESS(store, port) {
      if (is_demanded(port, store, demand)) continue;
      ir_remove(outputs->ir, store->node);
      removed++;
    }
  }
  return removed;
}
