/* Which instructions may take a logical pointer, and which may give one. */
#include "validate/core/memory.h"

#include "validate/core/logical_pointers.def"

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

static Permission may_take_pointer(uint32_t opcode) {
  switch (opcode) {
  case OpLoad:
  case OpStore:
  case OpCopyMemory:
  case OpCopyMemorySized:
  case OpCopyObject:
  case OpFunctionCall:
  case OpArrayLength:
  case OpImageTexelPointer:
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
  case OpVariable:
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
  if (opcode == OpUndef || opcode_is(opcode, CLASS(LOGICAL_POINTER))) return ALWAYS;
  return opcode == OpFunction || opcode_is(opcode, CLASS(LOGICAL_VARIABLE_POINTER)) ? IF_VARIABLE
                                                                                    : NEVER;
}

static void require_permission(Checker *c, Inst inst, const Type *pointer, Permission permission,
                               const char *verb) {
  if (permission == IF_VARIABLE) require_variable_pointer(c, inst, pointer, verb);
  if (permission == NEVER)
    report(c, inst, RULE_POINTER_LOGICAL_USE, "%N cannot %s %T, which is a logical pointer", verb,
           pointer);
}

static void check_pointer_use(Checker *c, Inst inst) {
  const bool has_type = shape_of(inst.opcode)->result_word == 2;
  if (has_type && is_logical_pointer(result_type(c, inst)))
    require_permission(c, inst, result_type(c, inst), may_give_pointer(inst.opcode), "give");
  if (inst.opcode == OpLoad || inst.opcode == OpFunctionCall) return;
  for (uint32_t word = has_type ? 3 : 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const Type *type = operand_type(c, inst, word);
    if (is_logical_pointer(type) && opcode_of(c->module, inst.words[word]) != OpFunction)
      require_permission(c, inst, type, may_take_pointer(inst.opcode), "take");
  }
}

/* The commonest instructions either take any pointer, or have rules that refuse them all. */
static inline bool is_settled(Inst inst) {
  const uint32_t opcode = inst.opcode;
  return opcode == OpStore || opcode == OpAccessChain || opcode == OpInBoundsAccessChain ||
         opcode == OpExtInst || opcode == OpConstant || opcode == OpLine ||
         (opcode == OpVariable && inst.count == 4) ||
         (opcode >= OpTypeVoid && opcode <= OpTypeFunction) ||
         (opcode >= OpSNegate && opcode <= OpFwidthCoarse && opcode != OpSelect) ||
         (opcode >= OpLoopMerge && opcode <= OpReturn);
}

void check_logical_pointers(Checker *c) {
  const Span *sections = c->module->sections;
  const Span span = {sections[SECTION_GLOBALS].begin, c->module->binary.count};
  if (!c->memory->restricted || !span.begin) return;
  FOR_EACH_INST(inst, c->module, span)
    if (!is_settled(inst) && shape_of(inst.opcode)->section != SECTION_GRAPHS)
      check_pointer_use(c, inst);
}
