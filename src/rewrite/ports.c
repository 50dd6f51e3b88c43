#include "rewrite/ports.h"

enum { MOST_DEPTH = 8, MOST_BLOCK_MEMBERS = 128, TOO_MANY = MOST_LOCATIONS + 1, ALL_FOUR = 15 };

#define NO_LOCATION UINT32_MAX

uint32_t common_model(const Ir *ir) {
  const Node *section = ir_section(ir, SECTION_ENTRY_POINTS);
  const uint32_t model = ir_literal(ir_first(ir, section), ENTRY_MODEL);
  FOR_EACH_CHILD(entry_point, ir, section)
    if (entry_point->opcode != OpEntryPoint || ir_literal(entry_point, ENTRY_MODEL) != model)
      return NO_MODEL;
  return section->first ? model : NO_MODEL;
}

/* A block has it if its members do. */
static bool port_has(const Ir *ir, const Node *variable, uint32_t decoration) {
  const Node *type = ir_pointee(ir, variable);
  if (type->opcode == OpTypeArray) type = ir_operand(ir, type, 0);
  return ir_has_decoration(ir, variable, decoration) ||
         (type->count <= MOST_BLOCK_MEMBERS &&
          ir_exists(ir_find_decoration(ir, type, 0, decoration)));
}

bool is_arrayed_port(const Ir *ir, uint32_t model, const Node *variable) {
  const bool is_input = ir_storage(ir, variable) == StorageClass_Input;
  if (ir_pointee(ir, variable)->opcode != OpTypeArray) return false;
  switch (model) {
  case ExecutionModel_TessellationControl: return !port_has(ir, variable, Decoration_Patch);
  case ExecutionModel_TessellationEvaluation:
    return is_input && !port_has(ir, variable, Decoration_Patch);
  case ExecutionModel_Geometry: return is_input;
  case ExecutionModel_Fragment: return is_input && port_has(ir, variable, Decoration_PerVertexKHR);
  case ExecutionModel_MeshNV:
  case ExecutionModel_MeshEXT: return !is_input && !port_has(ir, variable, Decoration_PerTaskNV);
  default: return false;
  }
}

static uint32_t locations_at_depth(const Ir *ir, const Node *type, uint32_t depth) {
  const uint64_t parts = ir_part_count(ir, type);
  uint64_t count = 0;
  if (is_scalar_type(type) || is_pointer_type(type)) return 1;
  if (type->opcode == OpTypeVector)
    return parts > 2 && scalar_width(ir_operand(ir, type, 0)) > 32 ? 2 : 1;
  if (depth == MOST_DEPTH || !parts || parts > MOST_LOCATIONS) return TOO_MANY;
  if (type->opcode != OpTypeStruct)
    count = parts * locations_at_depth(ir, ir_operand(ir, type, 0), depth + 1);
  else
    for (uint32_t i = 0; i < parts && count < TOO_MANY; i++)
      count += locations_at_depth(ir, ir_operand(ir, type, i), depth + 1);
  return count < TOO_MANY ? (uint32_t)count : TOO_MANY;
}

uint32_t locations_taken(const Ir *ir, const Node *type) { return locations_at_depth(ir, type, 0); }

static bool has_lanes(const Ir *ir, Node *type) {
  return scalar_width(ir_component_type(ir, type)) == 32 && component_count(type) <= 4;
}

/* Where a port, or a part of one, starts. */
typedef struct {
  uint32_t location, component, built_in;
} Seat;

static SlotSpan span_at(const Ir *ir, Node *type, Seat seat) {
  if (seat.location >= MOST_LOCATIONS) return (SlotSpan){0};
  SlotSpan span = {seat.location, locations_taken(ir, type), ALL_FOUR};
  for (int i = 0; i < MOST_DEPTH && type->opcode == OpTypeArray; i++)
    type = ir_operand(ir, type, 0);
  if (has_lanes(ir, type) && seat.component < 4)
    span.components &= (uint8_t)(((1u << component_count(type)) - 1) << seat.component);
  return span;
}

/* What a pointer into a port points to. */
typedef struct {
  Node *pointer, *type, *vertex;
  Seat seat;
  SlotSpan span;
  uint32_t lane;
  bool lacks_vertex; /* the next index chooses one */
  bool is_whole;     /* no index has gone into the port's type */
  bool is_vague;     /* an index was no constant, so the span can shrink no more */
} Part;

typedef struct {
  Ports *ports;
  Port *port;
  Seat members[MOST_BLOCK_MEMBERS]; /* of a port that is a struct */
  LIST(Part) waiting;
} Tracer;

static void note_seat(Seat *seat, const Node *note) {
  const uint32_t decoration = note_decoration(note);
  if (decoration == Decoration_Location) seat->location = note_value(note);
  if (decoration == Decoration_Component) seat->component = note_value(note);
  if (decoration == Decoration_BuiltIn) seat->built_in = note_value(note);
}

static bool is_known(SlotSpan span) {
  return span.count && span.first + span.count <= MOST_LOCATIONS;
}

/* Gives the span around all the members, which is empty if one of theirs is not known. */
static SlotSpan seat_members(Tracer *tracer, const Node *type, uint32_t next) {
  const Ir *ir = tracer->ports->ir;
  uint32_t first = MOST_LOCATIONS, end = 0;
  for (uint32_t i = 0; i < type->count; i++)
    tracer->members[i] = (Seat){NO_LOCATION, 0, NO_BUILT_IN};
  FOR_EACH_NOTE(note, ir, type) {
    if (note->opcode == OpGroupMemberDecorate || note_decoration(note) == Decoration_PerViewNV)
      return (SlotSpan){0};
    if (note_member(note) < type->count) note_seat(&tracer->members[note_member(note)], note);
  }
  for (uint32_t i = 0; i < type->count; i++) {
    Seat *seat = &tracer->members[i];
    if (seat->location == NO_LOCATION) seat->location = next;
    const SlotSpan span = span_at(ir, ir_operand(ir, type, i), *seat);
    if (!is_known(span)) return (SlotSpan){0};
    next = span.first + span.count;
    if (span.first < first) first = span.first;
    if (next > end) end = next;
  }
  return (SlotSpan){first, end ? end - first : 0, ALL_FOUR};
}

static void step_into(const Tracer *tracer, Part *part, Node *index) {
  const Ir *ir = tracer->ports->ir;
  const Node *type = part->type;
  uint64_t number;
  if (part->lacks_vertex) {
    part->lacks_vertex = false;
    part->vertex = index;
    return;
  }
  part->is_vague |= !ir_scalar_bits(ir, index, &number) || number >= ir_part_count(ir, type) ||
                    number >= MOST_LOCATIONS;
  part->lane = UNKNOWN_LANE;
  if (part->is_vague) return;
  const bool was_whole = part->is_whole;
  part->is_whole = false;
  part->type = ir_part_type(ir, type, number);
  if (type->opcode == OpTypeVector) {
    part->is_vague = scalar_width(part->type) != 32 || type->operands[1] > 4;
    if (part->is_vague) return;
    if (was_whole) part->lane = (uint32_t)number;
    part->seat.component += (uint32_t)number;
  } else if (type->opcode == OpTypeStruct && was_whole) {
    part->seat = tracer->members[number];
  } else if (part->seat.location < MOST_LOCATIONS) {
    for (uint32_t i = 0; i < number; i++)
      part->seat.location += locations_taken(ir, ir_part_type(ir, type, i));
  }
  part->span = span_at(ir, part->type, part->seat);
}

static AccessKind kind_of(const Node *user, uint32_t operand) {
  const bool is_load = user->opcode == OpLoad;
  if (operand || (!is_load && user->opcode != OpStore) ||
      ir_literal(user, is_load ? 1 : 2) & MemoryAccess_Volatile)
    return PORT_OTHER_USE;
  return is_load ? PORT_LOAD : PORT_STORE;
}

static void trace_uses(Tracer *tracer, Part part) {
  Ir *ir = tracer->ports->ir;
  Port *port = tracer->port;
  FOR_EACH_USER(use, &tracer->ports->users, part.pointer) {
    Node *user = ir_node(ir, use->node);
    if (user->opcode == OpEntryPoint || (ir_is_global(user) && ir_is_debug_info(user))) continue;
    if (!use->operand && (user->opcode == OpAccessChain || user->opcode == OpInBoundsAccessChain)) {
      Part inner = part;
      inner.pointer = user;
      for (uint32_t i = 1; i < user->count; i++) step_into(tracer, &inner, ir_operand(ir, user, i));
      LIST_ADD(ir->arena, tracer->waiting, inner);
      LIST_ADD(ir->arena, port->chains, user->self);
      continue;
    }
    const AccessKind kind = kind_of(user, use->operand);
    const bool has_lane = kind != PORT_OTHER_USE && !part.lacks_vertex;
    port->is_pinned |= kind != PORT_STORE;
    LIST_ADD(ir->arena, port->accesses,
             (PortAccess){user, kind, part.span, part.seat.built_in, part.vertex,
                          has_lane ? part.lane : UNKNOWN_LANE});
  }
}

static Seat seat_of(const Ir *ir, const Node *variable) {
  static const uint8_t kinds[] = {Decoration_Location, Decoration_Component, Decoration_BuiltIn};
  Seat seat = {NO_LOCATION, 0, NO_BUILT_IN};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    const Node *note = ir_find_decoration(ir, variable, NO_MEMBER, kinds[i]);
    if (ir_exists(note)) note_seat(&seat, note);
  }
  return seat;
}

static void trace_port(Tracer *tracer, Port *port, uint32_t model) {
  Ir *ir = tracer->ports->ir;
  Node *variable = port->variable, *type = ir_pointee(ir, variable);
  Seat seat = seat_of(ir, variable);
  tracer->port = port;
  port->is_arrayed = is_arrayed_port(ir, model, variable);
  port->type = type = port->is_arrayed ? ir_operand(ir, type, 0) : type;
  const bool is_struct = type->opcode == OpTypeStruct;
  if (!ir_exists(type) || (is_struct && type->count > MOST_BLOCK_MEMBERS)) return;
  if (type->traits & TRAIT_BUILT_IN) seat.built_in = ANY_BUILT_IN;
  port->is_built_in = seat.built_in != NO_BUILT_IN;
  port->span = is_struct ? seat_members(tracer, type, seat.location) : span_at(ir, type, seat);
  port->is_understood =
      port->is_built_in ||
      (is_known(port->span) && !ir_has_decoration(ir, variable, Decoration_PerViewNV));
  /* Transform feedback captures what has an Offset. */
  port->is_pinned = (variable->traits | type->traits) & (TRAIT_LAID_OUT | TRAIT_LINKED) ||
                    ir_has_decoration(ir, variable, Decoration_XfbBuffer);
  if (!port->is_understood) return;
  LIST_ADD(ir->arena, tracer->waiting,
           (Part){.pointer = variable,
                  .type = type,
                  .seat = seat,
                  .span = port->span,
                  .lane = has_lanes(ir, type) ? EVERY_LANE : UNKNOWN_LANE,
                  .lacks_vertex = port->is_arrayed,
                  .is_whole = true});
  while (tracer->waiting.count) trace_uses(tracer, tracer->waiting.items[--tracer->waiting.count]);
}

bool find_ports(Ports *ports, Ir *ir, uint32_t storage) {
  const uint32_t model = common_model(ir);
  *ports = (Ports){.ir = ir};
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (is_variable(global->opcode) && ir_storage(ir, global) == storage)
      LIST_ADD(ir->arena, ports->list, (Port){.variable = global});
  if (model == NO_MODEL || ports->list.count > MOST_PORTS || !ir_find_users(&ports->users, ir))
    return false;
  Tracer tracer = {.ports = ports};
  FOR_EACH_PORT(port, ports) trace_port(&tracer, port, model);
  return !ir_failed(ir);
}

Node *port_pointer_type(Ir *ir, const Port *port, const Node *type) {
  if (port->is_arrayed)
    type = ir_intern(ir, OpTypeArray, NULL,
                     OPERANDS(as_id(type), ir_get(ir_pointee(ir, port->variable), 1)));
  return ir_pointer_type(ir, ir_storage(ir, port->variable), type);
}
