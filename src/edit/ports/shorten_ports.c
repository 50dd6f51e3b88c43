/* Cuts the unused elements and members off the ends of inputs and outputs. */
#include "edit/ports/edits.h"
#include "rewrite/ports.h"

/* The parts up to the last one that is used, and at least one; 0 if any may be used. */
static uint64_t parts_needed(const Ports *ports, const Port *port) {
  const Ir *ir = ports->ir;
  uint64_t needed = 1, index;
  FOR_EACH_USER(use, &ports->users, port->variable) {
    const Node *user = ir_node(ir, use->node);
    if (user->opcode == OpEntryPoint || (ir_is_global(user) && ir_is_debug_info(user))) continue;
    if ((user->opcode != OpAccessChain && user->opcode != OpInBoundsAccessChain) ||
        !ir_scalar_bits(ir, ir_operand(ir, user, 1u + port->is_arrayed), &index) ||
        index >= UINT32_MAX)
      return 0;
    if (index >= needed) needed = index + 1;
  }
  return needed;
}

/* Other variables may have the same type, so the shorter one is a copy. */
static Node *shorter_struct(Ir *ir, const Node *type, uint32_t count) {
  Node *shorter = ir_copy(ir, type);
  ir_truncate(shorter, count);
  FOR_EACH_NOTE(note, ir, type)
    if (note_member(note) == NO_MEMBER || note_member(note) < count)
      ir_copy_note(ir, note, shorter);
  return ir_unique(ir, shorter);
}

static void shorten(Job *job, uint32_t storage) {
  Ir *ir = &job->ir;
  const uint32_t model = common_model(ir);
  /* Between two stages an array's length is part of what has to match. */
  const bool shortens_arrays =
      model == (storage == StorageClass_Input ? ExecutionModel_Vertex : ExecutionModel_Fragment);
  Ports ports;
  if (model > ExecutionModel_Fragment || !find_ports(&ports, ir, storage)) return;
  FOR_EACH_PORT(port, &ports) {
    Node *variable = port->variable, *type = port->type;
    const bool is_struct = type->opcode == OpTypeStruct;
    if ((!is_struct && !(type->opcode == OpTypeArray && shortens_arrays)) ||
        variable->count > VARIABLE_INITIALIZER || variable->traits & TRAIT_LINKED)
      continue;
    const uint64_t needed = parts_needed(&ports, port);
    if (!needed || needed >= ir_part_count(ir, type) || has_outgrown(job)) continue;
    type = is_struct ? shorter_struct(ir, type, (uint32_t)needed)
                     : ir_intern(ir, OpTypeArray, NULL,
                                 OPERANDS(ir_get(type, 0), as_id(ir_uint(ir, (uint32_t)needed))));
    ir_set_type(variable, port_pointer_type(ir, port, type));
  }
}

void shorten_inputs(Job *job, const char *argument) {
  (void)argument;
  shorten(job, StorageClass_Input);
}

void shorten_vertex_inputs(Job *job, const char *argument) {
  if (common_model(&job->ir) == ExecutionModel_Vertex) shorten_inputs(job, argument);
}

void shorten_outputs(Job *job, const char *argument) {
  (void)argument;
  shorten(job, StorageClass_Output);
}
