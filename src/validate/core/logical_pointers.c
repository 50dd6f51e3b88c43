#include "validate/core/logical_pointers.h"

typedef enum { NEVER, IF_VARIABLE, ALWAYS } Permission;

/* Extensions whose instructions work on objects in memory, by how their names start. */
static const char pointer_families[][20] = {
    "OpRayQuery",          "OpHitObject",         "OpTrace",       "OpExecuteCallable",
    "OpReorderThreadWith", "OpCooperativeMatrix", "OpCooperativeV"};

static bool is_in_pointer_family(uint32_t opcode) {
  const char *name = opcode_name(opcode);
  for (size_t i = 0; i < COUNT_OF(pointer_families); i++)
    if (strncmp(name, pointer_families[i], strlen(pointer_families[i])) == 0) return true;
  return false;
}

/* This and the next are asked only about opcodes that are not settled; see the header. */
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
    return is_ext_inst(opcode) || opcode_is(opcode, CLASS(ATOMIC)) || is_in_pointer_family(opcode)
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
  if (inst.opcode == OpGraphEntryPointARM) return;
  if (has_type && is_logical_pointer(result_type(c, inst)))
    require_permission(c, inst, result_type(c, inst), may_give_pointer(inst.opcode), "give");
  for (uint32_t word = has_type ? 3 : 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const Type *type = operand_type(c, inst, word);
    if (is_logical_pointer(type) && opcode_of(c->module, inst.words[word]) != OpFunction)
      require_permission(c, inst, type, may_take_pointer(inst.opcode), "take");
  }
}

/* The bits of the opcodes from `first` through `last`, which are in one run of 64. */
#define OPCODES(first, last) (((uint64_t)2 << (last) % 64) - ((uint64_t)1 << (first) % 64))

/* The commonest instructions take any pointer, or have rules of their own that see to them. */
static const uint64_t settled_opcodes[4] = {
    OPCODES(OpNop, OpConstant) - OPCODES(OpExtInst, OpExtInst) +
        OPCODES(OpFunctionParameter, OpFunctionEnd) + OPCODES(OpVariable, OpCopyMemory),
    OPCODES(OpCopyMemorySized, OpInBoundsAccessChain) + OPCODES(OpCopyObject, OpQuantizeToF16) +
        OPCODES(OpSNegate, OpFNegate),
    OPCODES(OpIAdd, OpFUnordGreaterThanEqual) - OPCODES(OpSelect, OpSelect),
    OPCODES(OpShiftRightLogical, OpAtomicXor) + OPCODES(OpLoopMerge, OpReturn)};

void find_pointer_free_opcodes(Checker *c) {
  for (size_t i = 0; i < COUNT_OF(settled_opcodes); i++)
    c->pointer_free[i] = c->memory->restricted ? settled_opcodes[i] : UINT64_MAX;
  /* Composites meet a pointer only if some composite type holds one. */
  if (!c->memory->has_pointer_parts)
    c->pointer_free[1] |= OPCODES(OpVectorExtractDynamic, OpCompositeInsert);
}
