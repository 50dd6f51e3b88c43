#include "validate/core/logical_pointers.h"

typedef enum { NEVER, IF_VARIABLE, ALWAYS } Permission;

/* This and the next are asked only about opcodes in Checker.pointer_groups. */
static Permission may_take_pointer(uint32_t opcode) {
  switch (opcode) {
  case OpFunctionCall:
  case OpArrayLength:
  case OpUntypedAccessChainKHR:
  case OpUntypedInBoundsAccessChainKHR:
  case OpUntypedArrayLengthKHR:
  case OpUntypedImageTexelPointerEXT:
  case OpRawAccessChainNV:
  case OpBufferPointerEXT:
  case OpPredicatedLoadINTEL:
  case OpPredicatedStoreINTEL:
  case OpEmitMeshTasksEXT:
  case OpEnqueueNodePayloadsAMDX:
  case OpNodePayloadArrayLengthAMDX:
  case OpIsNodePayloadValidAMDX:
  case OpFinishWritingNodePayloadAMDX: return ALWAYS;
  case OpUntypedVariableKHR:
  case OpSelect:
  case OpPhi:
  case OpReturnValue:
  case OpPtrAccessChain:
  case OpUntypedPtrAccessChainKHR:
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff: return IF_VARIABLE;
  default:
    return is_ext_inst(opcode) || opcode_is(opcode, CLASS(ATOMIC)) ||
                   in_group(opcode, GROUP_OBJECTS_IN_MEMORY)
               ? ALWAYS
               : NEVER;
  }
}

static Permission may_give_pointer(uint32_t opcode) {
  if (opcode == OpConstantFunctionPointerINTEL || opcode_is(opcode, CLASS(LOGICAL_POINTER)))
    return ALWAYS;
  return opcode == OpFunction || opcode_is(opcode, CLASS(LOGICAL_VARIABLE_POINTER)) ? IF_VARIABLE
                                                                                    : NEVER;
}

static void require_permission(Checker *c, Inst inst, const Type *pointer, Permission permission,
                               const char *verb) {
  if (permission == IF_VARIABLE) require_variable_pointer(c, inst, pointer, verb);
  if (permission == NEVER) {
    report(c, inst, RULE_POINTER_LOGICAL_USE, "%N cannot %s %T, which is a logical pointer", verb,
           pointer);
    note_legalization(c);
  }
}

void check_pointer_use(Checker *c, Inst inst) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  const bool has_type = shape->result_word == 2;
  if (inst.opcode == OpGraphEntryPointARM) return; /* it lists variables, as OpEntryPoint does */
  if (has_type && is_logical_pointer(result_type(c, inst)))
    require_permission(c, inst, result_type(c, inst), may_give_pointer(inst.opcode), "give");
  for (uint32_t word = has_type ? 3 : 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const Type *type = operand_type(c, inst, word);
    if (is_logical_pointer(type) && opcode_of(c->module, inst.words[word]) != OpFunction)
      require_permission(c, inst, type, may_take_pointer(inst.opcode), "take");
  }
}

/* Composites meet a pointer only if some composite type holds one. */
void choose_pointer_groups(Checker *c) {
  if (c->memory->restricted)
    c->pointer_groups = GROUP_MAY_MEET_POINTERS | (c->memory->has_pointer_parts ? GROUP_PARTS : 0);
}
