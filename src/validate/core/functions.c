/* Functions, their parameters, calls and linkage. */
#include "validate/core/memory.h"

#include "validate/core/functions.def"

static bool may_name_function(const Checker *c, Inst user) {
  switch (user.opcode) {
  case OpFunctionCall:
  case OpEntryPoint:
  case OpConditionalEntryPointINTEL:
  case OpExecutionMode:
  case OpExecutionModeId:
  case OpName:
  case OpDecorate:
  case OpDecorateId:
  case OpDecorateString:
  case OpGroupDecorate:
  case OpConstantFunctionPointerINTEL:
  case OpEnqueueKernel:
  case OpGetKernelNDrangeSubGroupCount:
  case OpGetKernelNDrangeMaxSubGroupSize:
  case OpGetKernelWorkGroupSize:
  case OpGetKernelPreferredWorkGroupSizeMultiple:
  case OpGetKernelLocalSizeForSubgroupCount:
  case OpGetKernelMaxNumSubgroups:
  case OpCooperativeMatrixPerElementOpEXT:
  case OpCooperativeMatrixReduceEXT:
  case OpCooperativeMatrixLoadTensorNV: return true;
  case OpExtInst:
  case OpExtInstWithForwardRefsKHR: {
    const uint32_t set = def_of(c->module, user.words[2])->ext_set;
    return set_only_describes(set);
  }
  default: return false;
  }
}

static void check_function_use(Checker *c, Inst user, uint32_t word) {
  if (may_name_function(c, user)) return;
  report(c, user, RULE_FUNCTION_AS_VALUE, "%O of %N is a function, which it cannot take", word);
  note_definition(c, user.words[word]);
}

void watch_functions(Checker *c) {
  for (uint32_t i = 1; i < c->module->functions.count; i++)
    watch_id(c, c->module->functions.items[i].id, check_function_use);
}

/* The linkage type is the decoration's last word, after the name. */
static bool is_imported(const Module *module, uint32_t id) {
  const Decoration *linkage = find_decoration(module, id, Decoration_LinkageAttributes);
  if (!linkage) return false;
  const Inst inst = inst_at(module, linkage->at);
  return inst.words[inst.count - 1] == LinkageType_Import;
}

static void check_linkage(Checker *c, Inst inst) {
  const Function *function = &c->module->functions.items[c->function];
  const uint32_t id = inst.words[2];
  const bool imported = is_imported(c->module, id);
  if (!function->block_count && !imported)
    report(c, inst, RULE_LINKAGE_IMPORT,
           "%I has no body, so it needs a LinkageAttributes decoration with Import", id);
  else if (function->block_count && imported)
    report(c, inst, RULE_LINKAGE_IMPORT, "%I is imported, but has a body", id);
  else if (function->first_entry_point &&
           has_decoration(c->module, id, Decoration_LinkageAttributes))
    report(c, inst, RULE_LINKAGE_ENTRY_POINT,
           "%I is an entry point, so it cannot have LinkageAttributes", id);
}

void check_imported_variables(Checker *c) {
  if (!declares(c, Capability_Linkage)) return;
  for (uint32_t i = 0; i < c->module->variables.count; i++) {
    const Inst inst = inst_at(c->module, c->module->variables.items[i]);
    if (inst.count > (inst.opcode == OpVariable ? 4 : 5) && is_imported(c->module, inst.words[2]))
      report(c, inst, RULE_LINKAGE_IMPORT, "%I is imported, but has an initializer", inst.words[2]);
  }
}

/* The none type if the function names no sound one, which is reported at the function. */
static const Type *signature_of(const Checker *c, Inst function) {
  const Type *type = type_named(&c->types, function.words[4]);
  return type->kind == FUNCTION_TYPE && !(type->traits & HAS_BROKEN_PART) ? type : c->types.all;
}

void check_function(Checker *c, Inst inst) {
  const Type *type = type_named(&c->types, inst.words[4]);
  if (type->kind == FUNCTION_TYPE)
    expect_result_is(c, inst, type->element, "the return type in its function type");
  else
    report(c, inst, RULE_FUNCTION_TYPE, "%O must be OpTypeFunction, but is %P", 4,
           opcode_of(c->module, inst.words[4]));
  check_linkage(c, inst);
}

/* Counts on from the last parameter that was checked, so that none is passed twice. */
static uint32_t parameter_index(Checker *c, Inst inst, Inst function) {
  MemoryState *memory = c->memory;
  if (memory->last_parameter < function.at) {
    memory->last_parameter = function.at;
    memory->parameter_index = 0;
  }
  const Span since = {memory->last_parameter, inst.at};
  FOR_EACH_INST(earlier, c->module, since)
    memory->parameter_index += earlier.opcode == OpFunctionParameter;
  memory->last_parameter = inst.at;
  return memory->parameter_index;
}

void check_function_parameter(Checker *c, Inst inst) {
  if (!c->function) return;
  const Inst function = inst_at(c->module, c->module->functions.items[c->function].span.begin);
  const Type *signature = signature_of(c, function);
  const uint32_t index = parameter_index(c, inst, function);
  if (index < signature->count)
    expect_result_is(c, inst, parameter_type(&c->types, signature, index),
                     "as in its function's type");
  else if (index == signature->count && signature->kind)
    report(c, inst, RULE_FUNCTION_PARAMETER_COUNT, "%I has more parameters than the %u of its type",
           function.words[2], signature->count);
}

static void check_pointer_argument(Checker *c, Inst inst, uint32_t word, const Type *pointer) {
  const uint32_t source = opcode_of(c->module, inst.words[word]);
  switch (pointer->storage_class) {
  case StorageClass_UniformConstant: return;
  case StorageClass_StorageBuffer: require_variable_pointer(c, inst, pointer, "pass"); return;
  case StorageClass_Workgroup:
    if (declares(c, Capability_VariablePointers)) return;
    break;
  case StorageClass_Function:
  case StorageClass_Private:
  case StorageClass_TileImageEXT:
  case StorageClass_ShaderRecordBufferKHR:
  case StorageClass_AtomicCounter: break;
  default:
    report(c, inst, RULE_FUNCTION_POINTER_ARGUMENT,
           "argument %I points to %E memory, which cannot be passed under logical addressing",
           inst.words[word], SPVK_KIND_StorageClass, pointer->storage_class);
    note_legalization(c);
    return;
  }
  if (is_variable(source) || source == OpFunctionParameter) return;
  report(c, inst, RULE_FUNCTION_POINTER_ARGUMENT,
         "argument %I must be a variable or a parameter, but comes from %P", inst.words[word],
         source);
  note_definition(c, inst.words[word]);
  note_legalization(c);
}

static bool has_decorations_of(const Module *module, const Holder *holder, const Holder *model) {
  FOR_EACH_DECORATION(wanted, module, model) {
    const Decoration *found = find_held(module, holder, wanted->kind);
    if (!found || found->value != wanted->value) return false;
  }
  return true;
}

/* Each pair is compared once in a validation: a pair that differs has been reported by then. */
static bool keeps_decorations(Checker *c, const Type *argument, const Type *parameter) {
  const Module *module = c->module;
  const uint32_t given = argument->element->id, wanted = parameter->element->id;
  uint32_t *seen =
      int_map_at(c->arena, &c->memory->compared, pair_key(argument->id, parameter->id));
  if (!seen || (*seen)++) return true;
  for (uint32_t i = 0; parameter->element->kind == STRUCT && i < parameter->element->count; i++)
    if (!has_decorations_of(module, member_holder(module, given, i),
                            member_holder(module, wanted, i)))
      return false;
  return has_decorations_of(module, holder_of(module, given), holder_of(module, wanted)) &&
         has_decorations_of(module, holder_of(module, argument->id),
                            holder_of(module, parameter->id));
}

/* Legalization inlines every call, which mends a pointer to another struct of the same shape. */
static COLD void check_unlike_argument(Checker *c, Inst inst, uint32_t word,
                                       const Type *parameter) {
  const Type *argument = operand_type(c, inst, word);
  const bool is_mendable =
      argument->kind == TYPED_POINTER && parameter->kind == TYPED_POINTER &&
      (argument->element == parameter->element ||
       types_match_logically(&c->matching, argument->element, parameter->element)) &&
      keeps_decorations(c, argument, parameter);
  if (is_mendable && has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) return;
  wrong_type(c, inst, word, parameter, "the type of its parameter");
  if (is_mendable) note_legalization(c);
}

void check_function_call(Checker *c, Inst inst) {
  const Inst callee = inst_of(c->module, inst.words[3]);
  if (callee.opcode != OpFunction) {
    report(c, inst, RULE_FUNCTION_CALLEE, "%N must call a function, but %I is %P", inst.words[3],
           callee.opcode);
    return;
  }
  const Type *signature = signature_of(c, callee);
  expect_result_is(c, inst, result_type(c, callee), "the function's return type");
  if (!signature->kind) return;
  if (inst.count - 4u != signature->count) {
    report(c, inst, RULE_FUNCTION_ARGUMENT_COUNT, "%I takes %u arguments, but is given %u",
           inst.words[3], signature->count, inst.count - 4u);
    note_definition(c, inst.words[3]);
    return;
  }
  for (uint32_t word = 4; word < inst.count; word++) {
    const Type *argument = operand_type(c, inst, word);
    const Type *parameter = parameter_type(&c->types, signature, word - 4);
    if (UNLIKELY(argument != parameter)) check_unlike_argument(c, inst, word, parameter);
    if (is_logical_pointer(parameter) && c->memory->restricted)
      check_pointer_argument(c, inst, word, parameter);
  }
}
