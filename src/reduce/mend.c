/* Repairs what a cut leaves behind. */
#include "ir/interfaces.h"
#include "reduce/cutter.h"

/* The facts of a type. That of a composite is the least of its parts'. */
enum { HAS_NO_STAND_IN, HAS_UNDEF, HAS_ZERO };

/* Only uses that come before their definitions need more than one round. */
enum { MOST_ROUNDS = 8 };

void keep_operands(Node *node, uint32_t first, bool (*keeps)(const void *user, uint32_t index),
                   const void *user) {
  uint32_t kept = first;
  for (uint32_t i = first; i < node->count; i++)
    if (keeps(user, i - first)) ir_set(node, kept++, ir_get(node, i));
  ir_truncate(node, kept);
}

/* A shader may be allowed to load and store small numbers, and nothing else. */
static bool is_storage_only(const Module *module, const Node *number) {
  const uint32_t width = scalar_width(number);
  const uint32_t capability = width == 8                      ? Capability_Int8
                              : number->opcode == OpTypeFloat ? Capability_Float16
                                                              : Capability_Int16;
  return width < 32 && has_capability(module, Capability_Shader) &&
         !has_capability(module, capability);
}

static uint32_t least_of_parts(const Ir *ir, const Node *type, uint32_t count) {
  uint32_t least = HAS_ZERO;
  for (uint32_t i = 0; i < count; i++) {
    const Node *part = ir_operand(ir, type, i);
    const uint32_t facts = opcode_is(part->opcode, CLASS(TYPE)) ? part->facts : HAS_NO_STAND_IN;
    if (facts < least) least = facts;
  }
  return least;
}

static uint32_t classify(const Cutter *cutter, const Node *type) {
  const Module *module = &cutter->job->module;
  switch (type->opcode) {
  case OpTypeBool: return HAS_ZERO;
  case OpTypeInt:
  case OpTypeFloat: return is_storage_only(module, type) ? HAS_NO_STAND_IN : HAS_ZERO;
  case OpTypeVector:
  case OpTypeMatrix:
  case OpTypeArray: return least_of_parts(cutter->ir, type, 1);
  case OpTypeStruct: return least_of_parts(cutter->ir, type, type->count);
  case OpTypePointer:
  case OpTypeUntypedPointerKHR:
    return ir_literal(type, POINTER_STORAGE) == StorageClass_PhysicalStorageBuffer ? HAS_UNDEF
           : has_capability(module, Capability_Addresses)                          ? HAS_ZERO
                                                          : HAS_NO_STAND_IN;
  case OpTypeVoid:
  case OpTypeFunction:
  case OpTypeRuntimeArray: return HAS_NO_STAND_IN;
  default: return HAS_UNDEF;
  }
}

void classify_types(Cutter *cutter) {
  FOR_EACH_IN_SECTION(type, cutter->ir, SECTION_GLOBALS)
    if (opcode_is(type->opcode, CLASS(TYPE))) type->facts = classify(cutter, type);
}

Node *stand_in(Ir *ir, const Node *type) {
  if (!opcode_is(type->opcode, CLASS(TYPE)) || ir_is_removed(type) || !type->facts)
    return ir_none(ir);
  return ir_intern(ir, type->facts == HAS_ZERO ? OpConstantNull : OpUndef, type, NO_OPERANDS);
}

/* `seen` holds, by block, the last phi that is still to name it. */
static void fit_phi(Cutter *cutter, Node *phi, const FlowBlock *block, Ref *seen) {
  Ir *ir = cutter->ir;
  const Flow *flow = &cutter->flow;
  uint32_t kept = 0;
  FOR_EACH_PARENT(parent, flow, block) seen[parent] = phi->self;
  for (uint32_t i = 1; i < phi->count; i += 2) {
    const uint32_t parent = flow_number(flow, ir_operand(ir, phi, i));
    if (seen[parent] != phi->self) continue;
    seen[parent] = 0;
    ir_set(phi, kept++, ir_get(phi, i - 1));
    ir_set(phi, kept++, ir_get(phi, i));
  }
  ir_truncate(phi, kept);
  FOR_EACH_PARENT(parent, flow, block) {
    if (seen[parent] != phi->self) continue;
    const Node *value = stand_in(ir, ir_type(ir, phi));
    if (!ir_exists(value)) ir_remove(ir, phi);
    ir_add_to_phi(ir, phi, value, flow->blocks[parent].label);
  }
  if (phi->count == 2) ir_replace(ir, phi, ir_operand(ir, phi, 0));
  if (phi->count <= 2) ir_remove(ir, phi);
}

void mend_flow(Cutter *cutter, Node *function) {
  Ir *ir = cutter->ir;
  const Flow *flow = &cutter->flow;
  if (!flow_build(&cutter->flow, ir, function)) return;
  Ref *seen = ARENA_NEW(ir->arena, Ref, (size_t)flow->count + 1);
  if (!seen) return;
  FOR_EACH_CHILD(block, ir, function)
    if (!flow_number(flow, block)) ir_remove(ir, block);
  for (uint32_t number = ENTRY_BLOCK; number <= flow->count; number++) {
    const FlowBlock *block = &flow->blocks[number];
    ir_append(ir, function, block->label); /* it may have a new dominator, which must come first */
    FOR_EACH_PHI(phi, ir, block->label) fit_phi(cutter, phi, block, seen);
  }
}

/* False if the node cannot stay. */
static bool mend_operands(Ir *ir, Node *node, bool takes_stand_ins) {
  if (ir_is_removed(ir_type(ir, node))) return false;
  FOR_EACH_ID(i, node) {
    const Node *operand = ir_operand(ir, node, i);
    if (!ir_is_removed(operand)) continue;
    if (node->opcode == OpVariable) {
      ir_truncate(node, VARIABLE_INITIALIZER);
      return true;
    }
    if (!takes_stand_ins || operand->opcode == OpFunction) return false;
    const Node *value = stand_in(ir, ir_type(ir, operand));
    if (!ir_exists(value)) return false;
    ir_set(node, i, as_id(value));
  }
  return true;
}

static bool mend_function(Ir *ir, const Node *function) {
  bool has_removed = false;
  FOR_EACH_CHILD(block, ir, function)
    FOR_EACH_CHILD(node, ir, block) {
      if (mend_operands(ir, node, true)) continue;
      has_removed = true;
      if (node->next)
        ir_remove(ir, node);
      else
        ir_rewrite(ir, node, OpUnreachable, NO_OPERANDS);
    }
  return has_removed;
}

static bool mend_section(Ir *ir, uint32_t section) {
  bool has_removed = false;
  FOR_EACH_IN_SECTION(node, ir, section) {
    if (!mend_operands(ir, node, node->opcode == OpConstantComposite)) {
      ir_remove(ir, node);
      has_removed = true;
    } else if (node->opcode == OpFunction) {
      has_removed |= mend_function(ir, node);
    }
  }
  return has_removed;
}

static void mend_entry_points(Ir *ir) {
  ir_unlist_removed(ir);
  mend_section(ir, SECTION_ENTRY_POINTS);
  FOR_EACH_FUNCTION(function, ir) function->mark = false;
  FOR_EACH_IN_SECTION(entry, ir, SECTION_ENTRY_POINTS)
    FOR_EACH_ID(i, entry) ir_operand(ir, entry, i)->mark = true;
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES)
    if (!ir_operand(ir, mode, 0)->mark || !mend_operands(ir, mode, false)) ir_remove(ir, mode);
}

void mend_module(Ir *ir) {
  bool has_removed = true;
  mend_section(ir, SECTION_SOURCE);
  for (uint32_t round = 0; round < MOST_ROUNDS && has_removed; round++) {
    has_removed = false;
    for (uint32_t section = SECTION_GLOBALS; section <= SECTION_PLACES; section++)
      has_removed |= mend_section(ir, section);
  }
  mend_entry_points(ir);
}
