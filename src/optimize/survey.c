/* What a module allows, and facts about its types and its memory. */
#include "analysis/calls.h"
#include "optimize/optimizer.h"

enum { MOST_CHAIN_STEPS = 32 };

static bool declares(const Optimizer *o, uint32_t capability) {
  return has_capability(&o->job->module, capability);
}

static uint32_t number_facts(const Optimizer *o, const Node *type) {
  const uint32_t width = scalar_width(type);
  const bool is_float = type->opcode == OpTypeFloat;
  if ((is_float && type->count > 1) || (width != 8 && width != 16 && width != 32 && width != 64))
    return FACT_EXOTIC | FACT_STORAGE_ONLY;
  const uint32_t needed = width == 8 ? Capability_Int8
                          : is_float ? Capability_Float16
                                     : Capability_Int16;
  return width < 32 && !declares(o, needed) ? FACT_STORAGE_ONLY : 0;
}

static uint32_t facts_of_type(const Optimizer *o, const Node *type) {
  const Ir *ir = o->ir;
  uint32_t facts = type->traits & TRAIT_VOLATILE ? FACT_VOLATILE : 0;
  switch (type->opcode) {
  case OpTypeBool: return facts;
  case OpTypeInt:
  case OpTypeFloat: return facts | number_facts(o, type);
  case OpTypeVector:
  case OpTypeMatrix:
  case OpTypeArray: return facts | type_facts(o, ir_operand(ir, type, 0));
  case OpTypeRuntimeArray: return facts | type_facts(o, ir_operand(ir, type, 0)) | FACT_EXOTIC;
  case OpTypeStruct:
    FOR_EACH_ID(i, type) facts |= type_facts(o, ir_operand(ir, type, i));
    return facts | (type->traits & TRAIT_BLOCK ? FACT_BLOCK : 0) |
           (type->traits & TRAIT_BUFFER_BLOCK ? FACT_BUFFER_BLOCK : 0);
  case OpTypeVoid:
  case OpTypeFunction:
  case OpTypeCooperativeMatrixKHR:
  case OpTypeCooperativeMatrixNV:
  case OpTypeVectorIdEXT: return facts | FACT_EXOTIC;
  default: return facts | FACT_EXOTIC | FACT_HANDLE;
  }
}

static bool is_constant_storage(uint32_t storage) {
  return storage == StorageClass_UniformConstant || storage == StorageClass_Input ||
         storage == StorageClass_PushConstant || storage == StorageClass_ShaderRecordBufferKHR;
}

/* A demote changes the one, and tracing a ray may move an invocation to another subgroup. */
static bool is_changing_built_in(const Optimizer *o, const Node *variable) {
  const Node *note = ir_find_decoration(o->ir, variable, NO_MEMBER, Decoration_BuiltIn);
  if (!ir_exists(note)) return false;
  if (note_value(note) == BuiltIn_HelperInvocation)
    return declares(o, Capability_DemoteToHelperInvocation);
  return stages_where_volatile(note_value(note)) &&
         (declares(o, Capability_RayTracingKHR) || declares(o, Capability_RayTracingNV));
}

void survey_variable(const Optimizer *o, Node *variable) {
  const uint32_t storage = ir_storage(o->ir, variable);
  const uint32_t of_type = variable->opcode == OpVariable
                               ? type_facts(o, ir_pointee(o->ir, variable))
                               : type_facts(o, ir_operand(o->ir, variable, 1));
  const bool is_volatile = variable->traits & TRAIT_VOLATILE || of_type & FACT_VOLATILE ||
                           is_changing_built_in(o, variable);
  const bool is_unaliased = storage == StorageClass_Function || storage == StorageClass_Private ||
                            variable->traits & TRAIT_RESTRICT;
  const bool is_constant = is_constant_storage(storage) ||
                           (storage == StorageClass_Uniform && variable->opcode == OpVariable &&
                            !(of_type & FACT_BUFFER_BLOCK)) ||
                           (variable->traits & TRAIT_NON_WRITABLE && is_unaliased);
  variable->facts = (uint8_t)((of_type & FACT_BLOCK) | (is_volatile   ? FACT_VOLATILE
                                                        : is_constant ? FACT_READ_ONLY
                                                                      : 0));
}

static void survey_floats(Optimizer *o, bool has_invariants) {
  static const uint16_t controls[] = {
      Capability_DenormPreserve,  Capability_DenormFlushToZero, Capability_SignedZeroInfNanPreserve,
      Capability_RoundingModeRTE, Capability_RoundingModeRTZ,   Capability_FloatControls2};
  /* What feeds an invariant output must come out the same in every shader that has the same code,
   * whatever else each shader holds. */
  o->has_loose_floats = !declares(o, Capability_Kernel) && !has_invariants;
  for (size_t i = 0; i < COUNT_OF(controls); i++)
    if (declares(o, controls[i])) o->has_loose_floats = false;
  o->doubts_rounding = declares(o, Capability_RoundingModeRTZ) ||
                       declares(o, Capability_RoundToInfinityINTEL) ||
                       declares(o, Capability_FunctionFloatControlINTEL);
  o->fold_mode = (FoldMode){.is_strict = !o->has_loose_floats, .avoids_denormals = true};
}

void survey_globals(Optimizer *o) {
  const Ir *ir = o->ir;
  const Module *module = &o->job->module;
  o->is_structured = declares(o, Capability_Shader);
  o->has_physical_pointers = module->addressing_model == AddressingModel_Physical32 ||
                             module->addressing_model == AddressingModel_Physical64;
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS) o->has_debug_info |= is_debug_set(import->set);
  bool has_invariants = false;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    const uint32_t decoration = note_decoration(note);
    has_invariants |= decoration == Decoration_Invariant;
    o->has_volatile |= decoration == Decoration_Volatile || decoration == Decoration_Coherent;
  }
  survey_floats(o, has_invariants);
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) {
    if (is_variable(node->opcode)) {
      survey_variable(o, node);
      o->has_volatile |= node->facts & FACT_VOLATILE;
    } else if (opcode_is(node->opcode, CLASS(TYPE))) {
      node->facts = (uint8_t)facts_of_type(o, node);
    }
  }
}

Node *root_of(const Optimizer *o, Node *pointer) {
  for (uint32_t steps = 0;
       steps < MOST_CHAIN_STEPS && (is_chain(pointer) || pointer->opcode == OpCopyObject); steps++)
    pointer = ir_operand(o->ir, pointer, 0);
  return pointer;
}

bool is_volatile_access(const Optimizer *o, const Node *access) {
  if (!has_plain_operands(access)) return true;
  if (!o->has_volatile) return false;
  const Node *root = root_of(o, ir_operand(o->ir, access, 0));
  return root->opcode != OpVariable || root->facts & FACT_VOLATILE || root->traits & TRAIT_VOLATILE;
}

bool is_read_only(const Optimizer *o, Node *pointer) {
  const Node *root = root_of(o, pointer);
  if (is_variable(root->opcode)) return root->facts & FACT_READ_ONLY;
  return !o->has_volatile && is_constant_storage(ir_storage(o->ir, pointer));
}
